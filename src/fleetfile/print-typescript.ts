// Prints a program as an app, laid out as Prettier and Biome would. Users' text is only ever a literal or a comment.
import { call, construct, data, type Entry, type Expression, name, namesIn, SCOPE, type Statement } from "./program";

const WIDTH = 120;
const UNSEEN = /[\p{Cc}\p{Cs}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFEFF]/gu;

export function printApp(stack: string, statements: readonly Statement[], header: readonly string[]): string {
  const app: Statement = { variable: "app", expression: construct("App") };
  const fleet: Statement = { variable: SCOPE, expression: construct("FleetStack", name("app"), data(stack)) };
  const body = [fleet, ...statements];
  const used = new Set(body.flatMap(({ expression }) => namesIn(expression)));
  const imports = [...used].filter((each) => /^[A-Z]/.test(each)).sort();
  const list = `import { ${imports.join(", ")} } from "lettaform";`;
  const text = (statement: Statement): string => printStatement(statement, used);
  const paragraphs = [
    [
      ...commentLines(header, ""),
      'import { App } from "cdktf";',
      list.length <= WIDTH ? list : `import {\n${imports.map((each) => `  ${each},\n`).join("")}} from "lettaform";`,
    ].join("\n"),
    `${text(app)}\n${text(fleet)}`,
  ];
  // Statements of one line go together.
  let wasShort = false;
  for (const printed of statements.map(text)) {
    const isShort = !printed.includes("\n");
    paragraphs.push(isShort && wasShort ? `${paragraphs.pop()}\n${printed}` : printed);
    wasShort = isShort;
  }
  return `${[...paragraphs, text({ expression: call("app.synth") })].join("\n\n")}\n`;
}

function printStatement({ expression, variable, comments = [] }: Statement, used: ReadonlySet<string>): string {
  const start = variable && used.has(variable) ? `const ${variable} = ` : "";
  return [...commentLines(comments, ""), `${start}${print(expression, "", start.length + 1)};`].join("\n");
}

function commentLines(comments: readonly string[], indent: string): string[] {
  return comments.map((comment) => {
    const text = comment.replace(UNSEEN, (character) => (character === "\t" ? " " : escaped(character)));
    // Compilers take orders from comments such as @ts-nocheck and @__PURE__.
    const inert = text.replace(/[@#](?=ts-|__[A-Z]|jsx|\s*source(Mapping)?URL)/g, "$&\\");
    return `${indent}// ${inert}`.trimEnd();
  });
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(UNSEEN, escaped);
}

function printText(text: string): string {
  if (!text.trimEnd().includes("\n")) return quoted(text);
  const body = text
    .replace(/[\\`]|\$\{/g, "\\$&")
    .replace(UNSEEN, (character) => ("\n\t".includes(character) ? character : escaped(character)))
    // Editors trim the ends of lines.
    .replace(/[ \t](?=\n)/g, escaped);
  return `\`${body}\``;
}

function startOf({ key, value, spread }: Entry): string {
  if (key === undefined) return spread ? "..." : "";
  if (value.type === "name" && value.path.join(".") === key) return "";
  if (key === "__proto__") return `[${quoted(key)}]: `;
  return `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key)}: `;
}

/** On one line, if nothing in it needs more. */
function flat(expression: Expression): string | undefined {
  if (expression.type === "name") return expression.path.join(".");
  if (expression.type === "literal") {
    const text = typeof expression.value === "string" ? printText(expression.value) : String(expression.value);
    return text.includes("\n") ? undefined : text;
  }
  const parts = entriesOf(expression).map((entry) => {
    const value = entry.comments?.length ? undefined : flat(entry.value);
    return value && startOf(entry) + value;
  });
  if (parts.includes(undefined)) return undefined;
  const [open, close] = bracketsOf(expression);
  const pad = expression.type === "object" && parts.length > 0 ? " " : "";
  return `${open}${pad}${parts.join(", ")}${pad}${close}`;
}

type Compound = Extract<Expression, { type: "call" | "array" | "object" }>;

function entriesOf(expression: Compound): readonly Entry[] {
  return expression.type === "call" ? expression.args.map((value) => ({ value })) : expression.entries;
}

function bracketsOf(expression: Compound): [string, string] {
  if (expression.type === "call") return [`${expression.isNew ? "new " : ""}${expression.callee.join(".")}(`, ")"];
  return expression.type === "array" ? ["[", "]"] : ["{", "}"];
}

/** `taken` is the room that the rest of its line needs. */
function print(expression: Expression, indent: string, taken: number): string {
  if (expression.type === "name") return expression.path.join(".");
  if (expression.type === "literal") return flat(expression) ?? printText(expression.value as string);
  const line = flat(expression);
  if (line !== undefined && indent.length + taken + line.length <= WIDTH) return line;
  const [open, close] = bracketsOf(expression);
  if (expression.type === "call") {
    // A last argument of several lines stays on the call's own line.
    const last = expression.args.at(-1);
    const before = expression.args.slice(0, -1).map(flat);
    const start = open + before.map((arg) => `${arg}, `).join("");
    const hugs = last?.type === "object" || last?.type === "array" || (last?.type === "literal" && !flat(last));
    if (last && hugs && !before.includes(undefined) && indent.length + taken + start.length <= WIDTH) {
      return `${start}${print(last, indent, WIDTH)}${close}`;
    }
  }
  const inner = `${indent}  `;
  const lines = entriesOf(expression).flatMap((entry) => [
    ...commentLines(entry.comments ?? [], inner),
    `${inner}${startOf(entry)}${print(entry.value, inner, startOf(entry).length + 1)},`,
  ]);
  return [open, ...lines, indent + close].join("\n");
}
