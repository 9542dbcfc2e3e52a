// A plan, for people.
import { structuredPatch } from "diff";
import type { ChangeSummary, PlanSummary } from "../sdk/fleet";
import { paint, printable, type Style } from "./terminal";

type Difference = ChangeSummary["differences"][number];
type Painter = (style: Style, text: string) => string;

const ACTIONS: Readonly<Record<ChangeSummary["action"], { sign: string; style: Style }>> = {
  create: { sign: "+", style: "green" },
  update: { sign: "~", style: "yellow" },
  adopt: { sign: "<", style: "cyan" },
  keep: { sign: "=", style: "cyan" },
  release: { sign: ">", style: "cyan" },
  delete: { sign: "-", style: "red" },
};
const SHORT_TEXT = 60;
/** Of text that is only added or only removed, this many lines are shown unless `full`. */
const PREVIEW_LINES = 3;
const LISTED_ENTRIES = 20;
const LONGEST_DIFF = 2000;

export interface ViewOptions {
  readonly full?: boolean;
  readonly stream?: NodeJS.WriteStream;
}

export function renderPlan(plan: PlanSummary, { full = false, stream = process.stdout }: ViewOptions = {}): string {
  const colour: Painter = (style, text) => paint(style, text, stream);
  const lines = [colour("bold", printable(`Stack ${plan.stack} on ${plan.target}`)), ""];
  if (plan.changes.length === 0)
    return [...lines, `No changes. ${count(plan.unchanged, "resource")} as declared.`].join("\n");
  for (const change of plan.changes) lines.push(...renderChange(change, full, colour), "");
  const losing = plan.changes.filter(({ losses }) => losses.length > 0).length;
  lines.push(`${colour("bold", "Plan:")} ${tally(plan)}.`);
  if (losing > 0)
    lines.push(colour("red", `Learned memory is affected in ${count(losing, "resource")}, marked ! above.`));
  return lines.join("\n");
}

export function tally({ changes, unchanged }: PlanSummary): string {
  const parts = Object.keys(ACTIONS).flatMap((action) => {
    const total = changes.filter((change) => change.action === action).length;
    return total > 0 ? `${total} to ${action}` : [];
  });
  return [...parts, ...(unchanged > 0 ? [`${unchanged} unchanged`] : [])].join(", ");
}

export function count(total: number, noun: string): string {
  return `${total} ${noun}${total === 1 ? "" : "s"}`;
}

export function renderChange(
  { action, kind, name, id, differences, losses }: ChangeSummary,
  full: boolean,
  colour: Painter,
): string[] {
  const { sign, style } = ACTIONS[action];
  const title = `${colour(style, `${sign} ${action}`)} ${kind.replace("_", " ")} ${colour("bold", printable(name))}`;
  const width = Math.min(32, Math.max(0, ...differences.map(({ field }) => field.length)));
  const seen = new Map<string, number>();
  const body = differences.flatMap((difference) => {
    const position = (seen.get(difference.field) ?? 0) + 1;
    seen.set(difference.field, position);
    // Additions only: what goes is always listed whole.
    if (full || position <= LISTED_ENTRIES || action !== "create")
      return renderDifference(difference, width, full, colour);
    return position === LISTED_ENTRIES + 1 ? [colour("dim", `  ... more ${difference.field}; -v lists them`)] : [];
  });
  const warnings = losses.map(({ description }) => colour("red", `! ${printable(description)}`));
  return [
    id ? `${title} ${colour("dim", printable(`(${id})`))}` : title,
    ...[...body, ...warnings].map((line) => `    ${line}`),
  ];
}

function renderDifference(
  { field, before, after, drift, note }: Difference,
  width: number,
  full: boolean,
  colour: Painter,
): string[] {
  const action =
    before === undefined && after !== undefined
      ? "create"
      : after === undefined && before !== undefined
        ? "delete"
        : "update";
  const head = `${colour(ACTIONS[action].style, ACTIONS[action].sign)} ${printable(field).padEnd(width)}`;
  const remarks = [drift && "drift: changed outside the code", note].filter(Boolean).join("; ");
  const sides = [before, after].filter((side) => side !== undefined);
  if (sides.length === 0) return [`${head}  ${printable(remarks)}`];
  const tail = remarks ? `  ${colour(drift ? "yellow" : "dim", printable(`(${remarks})`))}` : "";
  if (sides.every((side) => side.length <= SHORT_TEXT && !side.includes("\n"))) {
    const shown = sides.map((side) => printable(side === "" || side !== side.trim() ? JSON.stringify(side) : side));
    return [`${head}  ${shown.join(" -> ")}${tail}`];
  }
  const lines = lineDiff(before, after);
  const hidden = sides.length === 1 && !full ? Math.max(0, lines.length - PREVIEW_LINES) : 0;
  const shown = lines
    .slice(0, lines.length - hidden)
    .map((line) => colour(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "dim", printable(line)));
  if (hidden > 0) shown.push(colour("dim", `  ... ${count(hidden, "more line")}`));
  return [tail ? head + tail : head.trimEnd(), ...shown.map((line) => `    ${line}`)];
}

/** Each line starts with "+", "-" or a space. */
export function lineDiff(before: string | undefined, after: string | undefined): string[] {
  const whole = (sign: string, text: string | undefined): string[] =>
    text
      ?.replace(/\n$/, "")
      .split("\n")
      .map((line) => `${sign} ${line}`) ?? [];
  const ended = (text: string): string => (text.endsWith("\n") ? text : `${text}\n`);
  const patch =
    before &&
    after &&
    structuredPatch("", "", ended(before), ended(after), "", "", { context: 2, maxEditLength: LONGEST_DIFF });
  if (!patch) return [...whole("-", before), ...whole("+", after)];
  if (patch.hunks.length === 0) return ["  (only the final line break differs)"];
  return patch.hunks.flatMap((hunk, position) => [
    ...(position > 0 ? ["  ..."] : []),
    ...hunk.lines.map((line) => `${line[0]} ${line.slice(1)}`),
  ]);
}
