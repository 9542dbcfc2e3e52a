// Plans as a pull-request comment. Whatever a user or an agent wrote goes inside code, where it stays text.
import { describeDiagnostic } from "../schema/diagnostics";
import type { ChangeSummary, PlanSummary } from "../sdk/fleet";
import { count, renderChange, tally } from "./plan-view";
import { printable } from "./terminal";

/** GitHub takes comments of up to 65,536 characters. */
const ROOM_FOR_CHANGES = 48_000;
const ROOM_FOR_NOTES = 8000;
const LONGEST_LINE = 1000;
/** With more changes than this, they are folded away. */
const OPEN_UP_TO = 10;

export function plansAsMarkdown(plans: readonly PlanSummary[], full = false): string {
  const share = full ? Infinity : 1 / Math.max(1, plans.length);
  return plans.map((plan) => sectionsOf(plan, full, share).join("\n\n")).join("\n\n");
}

function sectionsOf(plan: PlanSummary, full: boolean, share: number): string[] {
  const { changes, diagnostics } = plan;
  const heading = `### Stack ${code(plan.stack)} on ${code(plan.target)}`;
  const said = diagnostics.map((each) => [
    `${each.severity === "notice" ? "Note" : "Warning"}: ${describeDiagnostic(each)}`,
  ]);
  const notes = said.length > 0 ? [fenced("text", within(said, ROOM_FOR_NOTES * share, "note"))] : [];
  if (changes.length === 0) return [heading, `No changes. ${count(plan.unchanged, "resource")} as declared.`, ...notes];

  // What loses memory comes first, so that it is never the part that is cut.
  const losing = changes.filter(({ losses }) => losses.length > 0);
  const ordered = [...new Set([...losing, ...changes])].map((change) => [...diffLines(change, full), ""]);
  return [
    heading,
    `**Plan:** ${tally(plan)}.`,
    ...(losing.length > 0
      ? [`> [!WARNING]\n> Learned memory is affected in ${count(losing.length, "resource")}, marked \`!\` below.`]
      : []),
    `<details${changes.length <= OPEN_UP_TO ? " open" : ""}><summary>${count(changes.length, "change")}</summary>`,
    fenced("diff", within(ordered, ROOM_FOR_CHANGES * share, "change")),
    "</details>",
    ...notes,
  ];
}

/** A diff is coloured by its first column, so signs move there. */
function diffLines(change: ChangeSummary, full: boolean): string[] {
  return renderChange(change, full, (_style, text) => text).map((line) => {
    const moved = line.replace(/^( {4}| {8})([-+!~])/, "$2$1");
    return full || moved.length <= LONGEST_LINE ? moved : `${moved.slice(0, LONGEST_LINE).toWellFormed()} ...`;
  });
}

/** As many of the entries' lines as fit. No one entry takes more than a quarter of the room. */
function within(entries: readonly (readonly string[])[], room: number, noun: string): string {
  let text = "";
  for (const [index, lines] of entries.entries()) {
    const whole = printable(lines.join("\n"));
    const longest = entries.length > 1 ? room / 4 : room - 100;
    const entry =
      whole.length > longest ? `${whole.slice(0, longest).toWellFormed()}\n... cut; -v prints it all\n` : whole;
    if (text.length + entry.length > room)
      return `${text}... ${count(entries.length - index, `more ${noun}`)}; -v prints all`;
    text += `${entry}\n`;
  }
  return text.trimEnd();
}

function fenced(language: string, text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function code(text: string): string {
  const plain = printable(text).replaceAll("\n", " ");
  const fence = backticksAround(plain, 1);
  return fence.length > 1 ? `${fence} ${plain} ${fence}` : `${fence}${plain}${fence}`;
}

/** More than any run in the text, which therefore cannot end the code. */
function backticksAround(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
