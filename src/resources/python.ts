// Predicts the name that the server gives a Python tool. Tools are upserted by name, so a surprise would overwrite one.

const STRINGS_AND_COMMENTS =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;
const DEFINITION = /^([ \t]*)def[ \t]+([\p{L}\p{N}_]+)/gmu;

export interface ToolName {
  readonly name?: string;
  readonly problem?: string;
  readonly hint?: string;
}

export function toolNameOf(source: string): ToolName {
  const code = source.replace(STRINGS_AND_COMMENTS, (match) => (match.startsWith("#") ? "" : '""'));
  const definitions = [...code.matchAll(DEFINITION)];
  // The server walks the syntax tree breadth first and takes the last function that it meets.
  const nested = definitions.findLast(([, indent]) => indent !== "");
  if (nested) {
    return {
      problem: `Letta would take the nested function "${nested[2]}" for the tool.`,
      hint: "Define helpers at the top level, above the tool's own function.",
    };
  }
  const last = definitions.at(-1);
  if (!last) return { problem: "The source defines no function with `def`." };
  const name = last[2];
  return hasDocstring(code.slice(last.index))
    ? { name }
    : { name, problem: `The function "${name}" needs a docstring.` };
}

function hasDocstring(definition: string): boolean {
  let depth = 0;
  for (const { 0: character, index } of definition.matchAll(/[()[\]{}:]/g)) {
    if (character === ":" && depth === 0) return /^\s*[rRuU]?""/.test(definition.slice(index + 1));
    if (character !== ":") depth += "([{".includes(character) ? 1 : -1;
  }
  return false;
}
