// Backups, and what restoring one does, for people.
import type { BackupSummary, RestoreStep, StackBackup } from "../../sdk/backups";
import { count, lineDiff } from "../plan-view";
import { paint, printable, type Style } from "../terminal";
import { showTable } from "./output";
import type { StyledColumn } from "./table";

const SIGNS: Readonly<Record<RestoreStep["action"], [string, Style]>> = {
  create: ["+", "green"],
  add: ["+", "green"],
  attach: ["+", "green"],
  overwrite: ["~", "yellow"],
  remove: ["-", "red"],
  leave: ["!", "yellow"],
  fail: ["x", "red"],
};
const NEW_LINES_SHOWN = 3;

export function showBackups(asJson: boolean, backups: readonly BackupSummary[]): Promise<void> {
  const holds = ({ agents, blocks, archives, problem }: BackupSummary): string =>
    problem ??
    [...agents, ...blocks.map((name) => `block ${name}`), ...archives.map((name) => `archive ${name}`)].join(", ");
  const why = ({ reasons, incomplete, problem }: BackupSummary): string =>
    problem ? "unreadable" : [...reasons, ...(incomplete ? ["incomplete"] : [])].join(", ");
  const columns: StyledColumn<BackupSummary>[] = [
    { title: "NAME", value: ({ name }) => name },
    { title: "WHY", value: why },
    { title: "STACK", value: ({ stacks }) => stacks.join(", "), elastic: true },
    { title: "TARGET", value: ({ targets }) => targets.join(", ").replace(/ \(\/.*\)/, ""), elastic: true },
    { title: "HOLDS", value: holds, elastic: true },
  ];
  return showTable(
    { output: asJson ? "json" : undefined },
    columns,
    backups,
    "There are no backups in .lettaform/backups.",
  );
}

export function describeCounts({ agents, blocks, files, passages, messages }: StackBackup): string {
  const parts = Object.entries({ block: blocks, file: files, passage: passages, message: messages });
  return [count(agents, "agent"), ...parts.flatMap(([noun, total]) => (total > 0 ? count(total, noun) : []))].join(
    ", ",
  );
}

interface StepsView {
  readonly full?: boolean;
  /** Without the texts. */
  readonly brief?: boolean;
  readonly stream?: NodeJS.WriteStream;
}

export function renderSteps(steps: readonly RestoreStep[], { full, brief, stream }: StepsView): string {
  const colour = (style: Style, text: string): string => paint(style, printable(text), stream);
  const title = ({ kind, name, agent }: RestoreStep): string =>
    `${kind} ${name}${agent && kind !== "agent" ? ` of ${agent}` : ""}`.replaceAll("\n", " ");
  const done = steps
    .filter(({ action }) => action !== "leave")
    .flatMap((step) => {
      const { action, note, before, after } = step;
      const [sign, style] = SIGNS[action];
      const diff = brief ? [] : lineDiff(before, after);
      const hidden = before === undefined && !full ? Math.max(0, diff.length - NEW_LINES_SHOWN) : 0;
      const lines = [
        ...diff.slice(0, diff.length - hidden),
        ...(hidden > 0 ? [`  ... ${count(hidden, "more line")}`] : []),
      ];
      return [
        `${colour(style, `${sign} ${action}`)} ${printable(title(step))}${note ? colour("dim", `  (${note})`) : ""}`,
        ...lines.map((line) => `    ${colour(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "dim", line)}`),
      ];
    });
  const left = steps
    .filter(({ action }) => action === "leave")
    .map((step) => `${colour("yellow", "!")} ${printable(`${title(step)}: ${step.note}`)}`);
  return [done, left.length > 0 ? ["Only in the backup:", ...left] : []]
    .map((section) => section.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
