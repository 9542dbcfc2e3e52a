// Read, plan, approve, lock, apply. A plan and a deploy take the same path.
import { checkAvailability } from "../resources/availability";
import type { PlanOptions } from "../resources/change";
import { type Plan, planFleet } from "../resources/plan";
import { spreadTemplate } from "../resources/template";
import { planTemplate } from "../resources/template-plan";
import { WorldIndex } from "../resources/world-index";
import { type Diagnostic, isError, LettaformError, throwOnErrors } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import type { Fleet, FleetConfig } from "../schema/fleet";
import { loadFleet } from "../sources/load";
import type { Target } from "../targets/target";
import { applyPlan, type Outcome } from "./apply";
import { areAgentsIdle, waitForIdleAgents } from "./rollout/idle";
import type { RolloutOptions } from "./rollout/options";
import { selectAgents } from "./selection";
import { type PlanSummary, summarize } from "./summary";

export interface ApplyOptions extends PlanOptions, RolloutOptions {
  readonly parallelism?: number;
  /** Asked about a plan that has changes, and again if the target moves before it is locked. Default: yes. */
  readonly approve?: (plan: PlanSummary, again?: boolean) => boolean | Promise<boolean>;
}

/** A fleet that has passed every check that needs no reading. */
export interface Prepared {
  readonly fleet: Fleet;
  readonly diagnostics: readonly Diagnostic[];
  /** Says what will follow a plan's writes. */
  readonly describe?: (plan: Plan) => readonly Diagnostic[];
}

export async function prepare(
  config: FleetConfig,
  target: Target,
  context: RunContext,
  options: PlanOptions,
): Promise<Prepared> {
  // Destroying must work when the files and secrets are gone.
  const loaded = await loadFleet(
    options.destroy ? { ...config, declarations: [], lookups: [], partial: false } : config,
    context.env,
  );
  const { fleet: adapted, diagnostics: refusals } = await target.adapt(
    config.onlyAgents ? selectAgents(loaded.fleet, config.onlyAgents) : loaded.fleet,
    options,
  );
  const fleet = config.templateFor ? spreadTemplate(adapted, config.templateFor) : adapted;
  const diagnostics = [...loaded.diagnostics, ...refusals];
  if (diagnostics.some(isError) && !fleet.template && target.address.kind === "rest") {
    // Unknown models and tools belong in the same list. If the server cannot say, the list stands without them.
    const world = await target.read(fleet, options).catch(() => undefined);
    if (world) checkAvailability(fleet, new WorldIndex(world, fleet.stack), diagnostics, options);
  }
  throwOnErrors(diagnostics);
  return { fleet, diagnostics };
}

/** Writes nothing. Throws when the plan must not go ahead. */
export async function makePlan(
  { fleet, diagnostics: earlier, describe }: Prepared,
  target: Target,
  options: PlanOptions,
): Promise<Plan> {
  // A template needs to see as much of others' agents as adoption does.
  const world = await target.read(fleet, fleet.template ? { ...options, adopt: true } : options);
  const plan = (fleet.template ? planTemplate : planFleet)(fleet, world, options);
  const diagnostics = [...earlier, ...plan.diagnostics];
  throwOnErrors(diagnostics);
  return { ...plan, diagnostics: [...diagnostics, ...(describe?.(plan) ?? [])] };
}

export interface Deployment {
  /** The plan that was applied, or declined. */
  readonly plan: Plan;
  /** Absent when the plan was declined. */
  readonly outcome?: Outcome;
}

export async function deployPrepared(
  prepared: Prepared,
  target: Target,
  context: RunContext,
  options: ApplyOptions,
): Promise<Deployment> {
  const { approve = () => true } = options;
  const shown = await makePlan(prepared, target, options);
  const tidy = ({ scope }: Plan): Promise<void> => target.clearClaims(scope.index.world.abandonedClaims ?? []);
  if (shown.changes.length === 0) {
    await tidy(shown);
    return { plan: shown, outcome: await applyPlan(shown, target, context) };
  }
  const summary = summarize(shown, target.label);
  if (!(await approve(summary))) return { plan: shown };
  if (context.signal?.aborted) throw new LettaformError("Interrupted before anything was written.");

  // This look goes beside the lock's round trips. It counts only while the reading does.
  const idle = target.stillHolds && areAgentsIdle(shown, target, options).catch(() => false);
  return target.withLock(prepared.fleet.stack, async () => {
    // Another deploy may have ended between our reading and our lock.
    const undisturbed = (await idle) && (await target.stillHolds?.(shown.scope.index.world));
    if (!undisturbed) await waitForIdleAgents(shown, target, options);
    const plan = undisturbed ? shown : await makePlan(prepared, target, options);
    const current = summarize(plan, target.label);
    if (plan.changes.length > 0 && !sameChanges(current, summary) && !(await approve(current, true))) return { plan };
    await tidy(plan);
    return { plan, outcome: await applyPlan(plan, target, context, options.parallelism) };
  });
}

export function sameChanges(a: PlanSummary, b: PlanSummary): boolean {
  const listed = ({ changes }: PlanSummary): string =>
    changes
      .map((change) => JSON.stringify(change))
      .sort()
      .join();
  return listed(a) === listed(b);
}
