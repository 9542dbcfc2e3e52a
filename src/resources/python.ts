// Finds the tool in a Python source. Tools are upserted by name, so a surprise would overwrite one.

const STRINGS_AND_COMMENTS =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;
const DEFINITION = /^def[ \t]+([\p{L}\p{N}_]+)/gmu;
const NESTED = new RegExp(`${STRINGS_AND_COMMENTS.source}|^([ \\t]+)def(?=[ \\t])`, "gm");

export interface ToolName {
  readonly name?: string;
  readonly problem?: string;
}

export function toolNameOf(source: string): ToolName {
  const code = source.replace(STRINGS_AND_COMMENTS, (match) => (match.startsWith("#") ? "" : '""'));
  const last = [...code.matchAll(DEFINITION)].at(-1);
  if (!last) return { problem: "The source defines no function with `def` at the top level." };
  const name = last[1];
  return hasDocstring(code.slice(last.index))
    ? { name }
    : { name, problem: `The function "${name}" needs a docstring.` };
}

/**
 * The server derives a schema from the last function that it meets, and meets nested ones last. It passes over those
 * that are `async`, so in this copy of the source it finds the tool.
 */
export function withNestedHidden(source: string): string {
  return source.replace(NESTED, (match, indent?: string) => (indent ? `${indent}async def` : match));
}

function hasDocstring(definition: string): boolean {
  let depth = 0;
  for (const { 0: character, index } of definition.matchAll(/[()[\]{}:]/g)) {
    if (character === ":" && depth === 0) return /^\s*[rRuU]?""/.test(definition.slice(index + 1));
    if (character !== ":") depth += "([{".includes(character) ? 1 : -1;
  }
  return false;
}
