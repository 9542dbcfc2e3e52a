import { KINDS } from "../../operations/kinds";
import type { RemovalEntry } from "../../operations/removal";
import type { Style } from "../terminal";
import { type OutputFlags, showTable } from "./output";
import type { StyledColumn } from "./table";

const STYLES: Readonly<Record<RemovalEntry["outcome"], Style>> = {
  pending: "red",
  deleted: "red",
  kept: "green",
  failed: "yellow",
};

export function showRemoval(flags: OutputFlags, entries: readonly RemovalEntry[]): Promise<void> {
  const isPreview = entries.some(({ outcome }) => outcome === "pending");
  const verbs: Partial<Record<RemovalEntry["outcome"], string>> = isPreview ? { pending: "delete", kept: "keep" } : {};
  const columns: StyledColumn<RemovalEntry>[] = [
    {
      title: isPreview ? "WOULD" : "RESULT",
      value: ({ outcome }) => verbs[outcome] ?? outcome,
      style: ({ outcome }) => STYLES[outcome],
    },
    { title: "KIND", value: (entry) => KINDS[entry.kind].singular },
    { title: "NAME", value: (entry) => entry.name },
    { title: "STACK", value: (entry) => entry.stack, elastic: true },
    { title: "NOTE", value: (entry) => entry.note, elastic: true },
    { title: "ID", value: (entry) => entry.id, wide: true },
  ];
  return showTable(flags, columns, entries, "Nothing to delete.");
}
