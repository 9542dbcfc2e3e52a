// A plan as a file, and whether a new plan is still that one. docs/backups.md describes the format.
import * as z from "zod/mini";
import type { Diagnostic } from "../schema/diagnostics";
import { canonicalJson, pendingId, showPending } from "../schema/values";
import { parseStored } from "../targets/stored";
import type { PlanSummary } from "./summary";

export const PLAN_VERSION = 1;
export const PLAN_FORMAT = "lettaform plan";

const text = z.string();
const maybeText = z.optional(text);
const flag = z.optional(z.boolean());
const texts = z.optional(z.readonly(z.array(text)));
const CHANGE = z.object({
  action: text,
  kind: text,
  name: text,
  id: maybeText,
  digest: maybeText,
  differences: z.readonly(
    z.array(z.object({ field: text, before: maybeText, after: maybeText, drift: flag, note: maybeText })),
  ),
});
const OPTIONS = z.object({
  adopt: flag,
  force: flag,
  bestEffort: flag,
  destroy: flag,
  skipFirstMessage: flag,
  prefer: z.optional(z.enum(["code", "agent"])),
  engine: z.optional(z.enum(["native", "tofu", "terraform"])),
  stacks: texts,
  recalibrate: flag,
  recalibrateMessage: maybeText,
  recalibrateTags: texts,
  recalibrateMatch: maybeText,
  compact: flag,
  compactTags: texts,
  compactMatch: maybeText,
  freshContext: flag,
  freshContextTags: texts,
  freshContextMatch: maybeText,
});
const SAVED_PLAN = z.object({
  format: z.literal(PLAN_FORMAT),
  version: z.literal(PLAN_VERSION),
  options: OPTIONS,
  /** Only their names: any of them may be a secret. */
  variables: z.array(text),
  stacks: z.array(z.object({ stack: text, target: text, changes: z.readonly(z.array(CHANGE)) })),
});

/** The options that decide what a deploy does, and so belong to its plan. */
export const SAVED_OPTIONS = Object.keys(OPTIONS.shape) as (keyof SavedPlan["options"])[];

export type SavedPlan = z.infer<typeof SAVED_PLAN>;
type SavedChange = z.infer<typeof CHANGE>;

export function formatPlan(
  plans: readonly PlanSummary[],
  options: SavedPlan["options"] & { readonly variables?: object },
): string {
  const variables = Object.keys(options.variables ?? {});
  // Parsing drops every member that the format does not have.
  const saved = SAVED_PLAN.parse({ format: PLAN_FORMAT, version: PLAN_VERSION, options, variables, stacks: plans });
  return `${JSON.stringify(saved, undefined, 2)}\n`;
}

export function parsePlan(json: string, where: string): SavedPlan {
  return parseStored(json, SAVED_PLAN, where, "a saved plan", PLAN_VERSION);
}

/** How a plan differs from the saved one. `newIds` did not exist when that was made. */
export function departures(saved: SavedPlan, now: PlanSummary, newIds: readonly string[] = []): Diagnostic[] {
  const problem = (message: string): Diagnostic => ({ severity: "error", where: now.stack, message });
  const namesakes = saved.stacks.filter(({ stack }) => stack === now.stack);
  const reviewed = namesakes.find(({ target }) => target === now.target);
  if (!namesakes[0]) return [problem("The saved plan does not have this stack.")];
  if (!reviewed) return [problem(`The saved plan is for ${namesakes[0].target}, but the target is ${now.target}.`)];

  const before = new Map(reviewed.changes.map((change) => [keyOf(change), change]));
  const after = new Map(now.changes.map((change) => [keyOf(change), change as SavedChange]));
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const [was, is] = [before.get(key), after.get(key)];
    const { kind, name } = (was ?? is) as SavedChange;
    const departure = !was
      ? `would now need the change "${is?.action}", which the saved plan does not have`
      : !is
        ? `no longer needs the saved plan's "${was.action}"`
        : departureOf(was, is, newIds);
    return departure ? problem(`The ${kind.replace("_", " ")} "${name}" ${departure}.`) : [];
  });
}

/** An adoption and a removal may share a name. */
function keyOf(change: Pick<SavedChange, "kind" | "name" | "digest">): string {
  return `${change.kind} ${change.name} ${change.digest === undefined}`;
}

function departureOf(was: SavedChange, is: SavedChange, newIds: readonly string[]): string | undefined {
  if (was.action !== is.action) return `would now need the change "${is.action}", not "${was.action}"`;
  if (was.id !== is.id) return "is now another object on the target";
  const unknown = showPending(pendingId(""));
  const lines = ({ differences }: SavedChange): Map<string, string> =>
    new Map(
      differences.map((difference) => [
        newIds.reduce((line, id) => line.replaceAll(id, unknown), canonicalJson(difference)),
        difference.field,
      ]),
    );
  const [before, after] = [lines(was), lines(is)];
  const fields = [...before, ...after].flatMap(([line, field]) => (before.has(line) && after.has(line) ? [] : field));
  if (fields.length > 0) return `has changed, in the code or on the target: ${[...new Set(fields)].join(", ")}`;
  // Once ids are filled in the digest differs, and it was compared before they were.
  return was.digest === is.digest || newIds.length > 0 ? undefined : "has changed in the code";
}
