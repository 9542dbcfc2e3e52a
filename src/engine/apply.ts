// Applies a plan, in parallel along dependencies. A failure skips what depends on it, and nothing else.
import pLimit from "p-limit";
import { type Change, isWrite, type Removal, type Write } from "../resources/change";
import { failureOf } from "../resources/failure";
import { type Plan, planResource } from "../resources/plan";
import { type Diagnostic, throwOnErrors } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { identityOf } from "../schema/fleet";
import type { Target } from "../targets/target";

export const DEFAULT_PARALLELISM = 10;

export interface Outcome {
  readonly done: readonly Change[];
  readonly failed: readonly Change[];
  /** Not attempted, because something that they need failed or the run was interrupted. */
  readonly skipped: readonly Change[];
  readonly diagnostics: readonly Diagnostic[];
}

export async function applyPlan(
  plan: Plan,
  target: Target,
  context: RunContext,
  parallelism = DEFAULT_PARALLELISM,
): Promise<Outcome> {
  const outcome = {
    done: [] as Change[],
    failed: [] as Change[],
    skipped: [] as Change[],
    diagnostics: [] as Diagnostic[],
  };
  const limit = pLimit(parallelism);
  const prerequisitesOf = orderOf(plan);
  const results = new Map<Change, Promise<boolean>>();

  const report = (change: Change, state: "started" | "done" | "failed" | "skipped"): void => {
    if (state !== "started") outcome[state].push(change);
    const ended = outcome.done.length + outcome.failed.length + outcome.skipped.length;
    context.emit({
      type: "change",
      state,
      action: change.action,
      kind: change.kind,
      name: change.name,
      ended,
      total: plan.changes.length,
    });
  };
  const attempt = async (change: Change): Promise<"done" | "failed" | "skipped"> => {
    if (context.signal?.aborted) return "skipped";
    report(change, "started");
    try {
      await (isWrite(change) ? write(change, plan, target, prerequisitesOf(change).length > 0) : target.remove(change));
      return "done";
    } catch (error) {
      outcome.diagnostics.push(...failureOf(error, change, plan.fleet.redact).diagnostics);
      return "failed";
    }
  };
  const run = (change: Change): Promise<boolean> => {
    const result =
      results.get(change) ??
      Promise.all(prerequisitesOf(change).map(run)).then(async (met) => {
        const state = met.every(Boolean) ? await limit(attempt, change) : "skipped";
        report(change, state);
        return state === "done";
      });
    results.set(change, result);
    return result;
  };
  await Promise.all(plan.changes.map(run));
  return outcome;
}

async function write(planned: Write, { scope, fleet }: Plan, target: Target, waited: boolean): Promise<void> {
  // The same rules over the same reading give the same change, now with the ids that it waited for.
  const diagnostics: Diagnostic[] = [];
  const change = waited ? planResource(planned.desired, { ...scope, diagnostics }) : planned;
  throwOnErrors(diagnostics);
  if (!change) return;
  const live = await target.write(change);
  const namesakes =
    change.kind === "tool"
      ? fleet.resources.filter((other) => identityOf(other) === identityOf(change))
      : [change.desired];
  for (const desired of namesakes) scope.bindings.set(desired.key, { desired, live });
}

/** What must have succeeded before each change. */
function orderOf({ changes, scope }: Plan): (change: Change) => Change[] {
  const writes = new Map<string, Change>();
  const usersOf = new Map<string, Change[]>();
  for (const change of changes) {
    if (isWrite(change)) writes.set(identityOf(change), change);
    for (const id of heldBy(change))
      usersOf
        .set(id, usersOf.get(id) ?? [])
        .get(id)
        ?.push(change);
  }
  const early = earlyRemovals(changes);

  return (change) => {
    if (!isWrite(change)) return early.includes(change) ? [] : idsOf(change).flatMap((id) => usersOf.get(id) ?? []);
    const needed = change.desired.dependsOn.flatMap((key) => {
      const desired = scope.bindings.get(key)?.desired;
      return (desired && writes.get(identityOf(desired))) ?? [];
    });
    return change.kind === "mcp_server" ? [...needed, ...early] : needed;
  };
}

/** A new MCP server may offer the tools of one that goes, whose names must be free by then. */
export function earlyRemovals(changes: readonly Change[]): Change[] {
  const registers = changes.some(
    (change) => change.kind === "mcp_server" && isWrite(change) && change.work.connectionChanged,
  );
  return changes.filter(
    ({ action, kind }) => registers && action === "delete" && (kind === "mcp_server" || kind === "tool"),
  );
}

/** The ids of what an agent or attachment holds now, and must let go of before that is removed. */
function heldBy(change: Change): readonly string[] {
  const { live } = change;
  // Links that pass from one attachment to another must be in the new record before the old one goes.
  const heir = isWrite(change) && change.kind === "attachment" ? [`links of ${change.mark.agentId}`] : [];
  if (live?.kind === "agent")
    return [
      `user ${live.id}`,
      ...live.blocks,
      ...live.folders,
      ...live.tools.map(({ name }) => name),
      live.archive ?? live.mark?.archive ?? "",
    ];
  return live?.kind === "attachment"
    ? [...heir, ...(live.mark?.blocks ?? []), ...(live.mark?.folders ?? []), ...(live.mark?.tools ?? [])]
    : heir;
}

function idsOf({ live }: Removal): string[] {
  if (live.kind === "model_provider") return (live.usedBy ?? []).map((id) => `user ${id}`);
  if (live.kind === "attachment") return [`links of ${live.mark?.agentId}`];
  if (live.kind === "mcp_server") return live.tools.map(({ name }) => name);
  return [live.kind === "tool" ? live.name : live.id];
}
