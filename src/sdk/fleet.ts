// Validate, plan and deploy one fleet, whatever it was written in.
import { type ApplyOptions, deployPrepared, makePlan } from "../engine/deploy";
import type { RolloutOptions } from "../engine/rollout/options";
import { prepareStage, type RolloutReport } from "../engine/rollout/stage";
import { type ChangeSummary, type PlanSummary, summarize, summarizeChange } from "../engine/summary";
import type { PlanOptions } from "../resources/change";
import { type Plan, planFleet } from "../resources/plan";
import type { Diagnostic } from "../schema/diagnostics";
import type { FleetConfig } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import { loadFleet } from "../sources/load";
import type { ChooseOptions } from "../targets/choose";
import { type Session, withTarget } from "./session";

export { rolloutOptions } from "../engine/rollout/options";
export type { ApplyOptions, ChangeSummary, PlanOptions, PlanSummary, RolloutOptions };

export interface DeployedResource {
  /** Its key in the fleet. */
  readonly key: string;
  readonly kind: Kind;
  readonly name: string;
  /** Absent while it does not exist. */
  readonly id?: string;
}

export interface PlanResult {
  readonly plan: PlanSummary;
  /** Everything declared or looked up. */
  readonly resources: readonly DeployedResource[];
}

export interface DeployResult extends PlanResult, RolloutReport {
  /** Only `deployed` means that the target holds what was declared. */
  readonly status: "deployed" | "declined" | "failed";
  readonly failed: readonly ChangeSummary[];
  readonly skipped: readonly ChangeSummary[];
  readonly errors: readonly Diagnostic[];
  /** The folder of the backup that it took, if it destroyed anything that an agent may have written. */
  readonly backup?: string;
}

export function planConfig(
  session: Session,
  config: FleetConfig,
  options: PlanOptions & RolloutOptions & ChooseOptions = {},
): Promise<PlanResult> {
  return withTarget(
    session,
    async (target) => {
      const stage = await prepareStage(config, target, session, options);
      const plan = await makePlan(stage.prepared, target, stage.options);
      return { plan: summarize(plan, target.label), resources: resourcesOf(plan, config) };
    },
    options,
  );
}

/** With `destroy`, removes the whole stack. Throws before any write; what fails after that is in the result. */
export function deployConfig(
  session: Session,
  config: FleetConfig,
  options: ApplyOptions & ChooseOptions = {},
): Promise<DeployResult> {
  return withTarget(
    session,
    async (target) => {
      const stage = await prepareStage(config, target, session, options);
      const { plan, outcome } = await deployPrepared(stage.prepared, target, session, stage.options);
      const { failed = [], skipped = [], diagnostics = [] } = outcome ?? {};
      return {
        status: !outcome ? "declined" : failed.length + skipped.length > 0 ? "failed" : "deployed",
        plan: summarize(plan, target.label),
        resources: resourcesOf(plan, config),
        failed: failed.map(summarizeChange),
        skipped: skipped.map(summarizeChange),
        errors: diagnostics,
        backup: target.backups.folder.used ? target.backups.folder.path : undefined,
        ...(await stage.finish({ plan, outcome })),
      };
    },
    options,
  );
}

/** What each key stands for on the target now. It needs no secret, and what would stop a plan does not stop it. */
export async function readResources(
  session: Session,
  config: FleetConfig,
  options: ChooseOptions = {},
): Promise<DeployedResource[]> {
  const loaded = await loadFleet(config, session.env, { offline: true });
  return withTarget(
    session,
    async (target) => {
      const { fleet } = await target.adapt(loaded.fleet, { bestEffort: true });
      return resourcesOf(planFleet(fleet, await target.read(fleet, {}), {}), config);
    },
    options,
  );
}

export function resourcesOf({ scope, fleet }: Plan, config: FleetConfig): DeployedResource[] {
  return [...config.declarations, ...config.lookups].flatMap(({ key, kind }) => {
    const { desired, live } = scope.bindings.get(key) ?? {};
    const inlined = fleet.inlined?.get(key);
    const name = desired?.name ?? live?.name ?? inlined?.name;
    const absent = live?.kind === "mcp_server" && live.missing;
    return name === undefined ? [] : [{ key, kind, name, id: absent ? undefined : (live?.id ?? inlined?.id) }];
  });
}
