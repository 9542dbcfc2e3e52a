// One result, in the format that was asked for.
import { clearStatus, log, paint, print, printable, printJson } from "../terminal";
import { oneLine, pad, printTable, type StyledColumn } from "./table";

export type Format = "table" | "wide" | "json" | "yaml";

export interface OutputFlags {
  readonly output?: Format;
}

export function isData({ output }: OutputFlags): boolean {
  return output === "json" || output === "yaml";
}

export async function show(flags: OutputFlags, data: unknown, forPeople: () => void): Promise<void> {
  clearStatus();
  if (flags.output === "json") printJson(data);
  else if (flags.output === "yaml") print(await toYaml(data));
  else forPeople();
}

export function showTable<T>(
  flags: OutputFlags,
  columns: readonly StyledColumn<T>[],
  rows: readonly T[],
  whenEmpty: string,
): Promise<void> {
  return show(flags, rows, () =>
    rows.length > 0 ? printTable(columns, rows, flags.output === "wide") : log(whenEmpty),
  );
}

async function toYaml(data: unknown): Promise<string> {
  const { Document, visit } = await import("yaml");
  const document = new Document(data, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  // Only between double quotes do the escapes that `printable` writes read back as the same text.
  visit(document, {
    Scalar: (_key, node) => {
      if (typeof node.value === "string" && printable(node.value) !== node.value) node.type = "QUOTE_DOUBLE";
    },
  });
  return printable(document.toString({ lineWidth: 0 })).replace(/\n$/, "");
}

/** Someone's text, safe to print, over as many lines as it has. */
export function block(text: string, indent = ""): string {
  return printable(text.replaceAll("\r\n", "\n")).replace(/^(?=.)/gm, indent);
}

export function count(number: number, singular: string, plural = `${singular}s`): string {
  return `${number} ${number === 1 ? singular : plural}`;
}

export type Fields = readonly (readonly [string, string | number | undefined])[];

export function printFields(fields: Fields): void {
  const given = fields.filter(([, value]) => value !== undefined && value !== "");
  const width = Math.max(...given.map(([title]) => title.length)) + 3;
  for (const [title, value] of given) print(paint("bold", pad(`${title}:`, width)) + oneLine(String(value)));
}

export function printSection(title: string, text: string): void {
  if (text !== "") print(`\n${paint("bold", `${title}:`)}\n${block(text.trimEnd(), "  ")}`);
}
