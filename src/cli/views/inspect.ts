import type { AgentDescription, Overview } from "../../operations/inspect";
import { KINDS, type KindInfo, kindsWith, shortTime } from "../../operations/kinds";
import { isRecord } from "../../schema/values";
import type { AgentFile, ContextUsage, Item, ItemKind, Passage } from "../../targets/operating/items";
import { log, paint, print } from "../terminal";
import { block, type OutputFlags, printFields, printSection, show, showTable } from "./output";
import { cut, oneLine, printTable, type StyledColumn } from "./table";

const PREVIEW_WIDTH = 76;

/** A column that is empty in every row says nothing. */
function columnsOf(kind: ItemKind, items: readonly Item[]): StyledColumn<Item>[] {
  const { columns } = KINDS[kind] as KindInfo;
  return columns.filter(
    (column) => column.title === "STACK" || items.some((item) => (column.value(item) ?? "") !== ""),
  );
}

export function showItems(flags: OutputFlags, kind: ItemKind, items: readonly Item[]): Promise<void> {
  return showTable(flags, columnsOf(kind, items), items, `No ${KINDS[kind].plural}.`);
}

export function showOverview(flags: OutputFlags, overview: Overview): Promise<void> {
  const kinds = kindsWith().filter((kind) => overview[kind]);
  return show(flags, Object.fromEntries(kinds.map((kind) => [KINDS[kind].plural, overview[kind]])), () => {
    for (const kind of kinds) {
      const items: readonly Item[] = overview[kind] ?? [];
      print(paint("cyan", `${kind === kinds[0] ? "" : "\n"}${KINDS[kind].plural} (${items.length})`));
      if (items.length > 0) printTable(columnsOf(kind, items), items, flags.output === "wide");
    }
  });
}

/** Members that hold documents, and so go below the others. */
const DOCUMENTS = ["systemPrompt", "value", "source"];
const NOT_AS_FIELDS = [...DOCUMENTS, "name", "id", "stack", "seed", "metadata", "recentMessages", "recentPassages"];

function titleOf(member: string): string {
  const words = member.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^mcp/, "MCP");
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/ at$/, "");
}

function fieldOf(member: string, value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map((entry) => (isRecord(entry) ? entry.name : entry)).join(", ") || "none";
  if (isRecord(value))
    return Object.entries(value)
      .map(([name, masked]) => `${name}=${masked}`)
      .join(", ");
  if (typeof value === "boolean") return value ? "yes" : undefined;
  if (value === undefined) return undefined;
  return member.endsWith("At") ? `${shortTime(String(value))} UTC` : String(value);
}

export function showDescription(
  flags: OutputFlags,
  item: Item & Partial<Pick<AgentDescription, "metadata" | "recentMessages" | "recentPassages">>,
): Promise<void> {
  return show(flags, item, () => {
    const members = Object.entries(item).filter(([member, value]) => member !== "declaredAs" || value !== item.name);
    printFields([
      ["Name", item.name],
      ["ID", item.id],
      ["Stack", item.stack ?? "none"],
      ...members
        .filter(([member]) => !NOT_AS_FIELDS.includes(member))
        .map(([member, value]) => [titleOf(member), fieldOf(member, value)] as const),
    ]);
    for (const [member, text] of members)
      if (DOCUMENTS.includes(member)) printSection(titleOf(member), String(text ?? ""));
    const { metadata = {}, recentMessages = [], recentPassages = [] } = item;
    const previews = (texts: string[]): string => texts.map((text) => cut(oneLine(text), PREVIEW_WIDTH)).join("\n");
    printSection(
      "Metadata",
      previews(Object.entries(metadata).map(([key, value]) => `${key}: ${JSON.stringify(value)}`)),
    );
    printSection("Recent messages", previews(recentMessages.map(({ role, tool, text }) => `${tool ?? role}: ${text}`)));
    printSection("Recent passages", previews(recentPassages.map(({ text }) => text)));
  });
}

export function showPassages(flags: OutputFlags & { readonly full?: boolean }, passages: Passage[]): Promise<void> {
  const columns: StyledColumn<Passage>[] = [
    { title: "CREATED", value: (passage) => shortTime(passage.createdAt) },
    { title: "TEXT", value: (passage) => passage.text, elastic: true },
    { title: "TAGS", value: (passage) => passage.tags.join(","), elastic: true },
    { title: "ID", value: (passage) => passage.id, wide: true },
  ];
  if (!flags.full) return showTable(flags, columns, passages, "No passages.");
  return show(flags, passages, () => {
    if (passages.length === 0) log("No passages.");
    for (const { createdAt, tags, text } of passages) {
      print(`${paint("dim", oneLine(`${shortTime(createdAt)} ${tags.join(",")}`))}\n${block(text, "  ")}`);
    }
  });
}

export function showAgentFiles(flags: OutputFlags, files: readonly AgentFile[]): Promise<void> {
  const columns: StyledColumn<AgentFile>[] = [
    { title: "NAME", value: (file) => file.name },
    { title: "FOLDER", value: (file) => file.folder, elastic: true },
    { title: "STATE", value: ({ open }) => (open === undefined ? undefined : open ? "open" : "closed") },
    { title: "ID", value: (file) => file.id, wide: true },
  ];
  return showTable(flags, columns, files, "No files.");
}

export function showContext(flags: OutputFlags, usage: ContextUsage): Promise<void> {
  const { used, limit, parts } = usage;
  return show(flags, usage, () => {
    const columns: StyledColumn<[string, number]>[] = [
      { title: "PART", value: ([part]) => titleOf(part).toLowerCase() },
      { title: "TOKENS", value: ([, tokens]) => tokens },
      { title: "OF WINDOW", value: ([, tokens]) => limit && `${((tokens * 100) / limit).toFixed(1)}%` },
    ];
    printTable(columns, [...Object.entries(parts).filter(([, tokens]) => tokens > 0), ["total", used]]);
    if (limit) print(`\nThe window is ${limit} tokens; ${Math.max(0, limit - used)} are free.`);
  });
}
