// One deploy, to production or to its canary, with what follows the writes. Most deploys load none of that code.
import type { Plan } from "../../resources/plan";
import { type Diagnostic, messageOf } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import type { FleetConfig } from "../../schema/fleet";
import type { Target } from "../../targets/target";
import { type ApplyOptions, type Deployment, type Prepared, prepare } from "../deploy";
import { limitRemoval } from "../partial-removal";
import type { CalibrationResult } from "./calibration";
import type { CheckResult } from "./canary";
import { asksForCalibration } from "./options";

export interface RolloutReport {
  /** The changed agents that were recalibrated, compacted or given a fresh context. */
  readonly calibrated?: readonly CalibrationResult[];
  /** Of a promotion. */
  readonly checks?: readonly CheckResult[];
}

/** With a `status`, the deploy has failed although its plan was applied. */
type Ending = RolloutReport & { readonly status?: "failed"; readonly errors?: readonly Diagnostic[] };

export interface Stage {
  readonly prepared: Prepared;
  readonly options: ApplyOptions;
  finish(deployment: Deployment): Promise<Ending>;
}

export async function prepareStage(
  config: FleetConfig,
  target: Target,
  context: RunContext,
  given: ApplyOptions,
): Promise<Stage> {
  const calibration = asksForCalibration(given) ? await import("./calibration") : undefined;
  const canaries = given.canary ? await import("./canary") : undefined;
  calibration?.checkCalibration(await target.operations(), given);
  const canary = await canaries?.prepareCanary(config, target, context, given);
  const { prepared, options } = canary ?? {
    prepared: await prepareProduction(config, target, context, given),
    options: given,
  };
  const describe = (plan: Plan): Diagnostic[] => calibration?.describeCalibration(plan, options) ?? [];

  const finish = async ({ plan, outcome }: Deployment): Promise<Ending> => {
    if (!outcome) return {};
    const complete = outcome.failed.length + outcome.skipped.length === 0;
    try {
      if (complete) await canary?.copyLearned(plan);
    } catch (error) {
      const message = plan.fleet.redact(`Could not copy what production has learned. ${messageOf(error)}`);
      return { status: "failed", errors: [{ severity: "error", message, hint: "Run it again to finish." }] };
    }
    const calibrated = await calibration?.calibrate(await target.operations(), plan, outcome, options);
    if (!canaries || !complete || !options.promote) return { calibrated };
    const checks = await canaries.runChecks(await target.operations(), plan);
    const failed = checks.filter(({ passed }) => !passed).length;
    if (failed === 0) return { checks };
    const message = `${failed} of ${checks.length} checks failed, so nothing was promoted.`;
    return { checks, status: "failed", errors: [{ severity: "error", message }] };
  };
  return { prepared: { ...prepared, describe }, options, finish };
}

async function prepareProduction(
  config: FleetConfig,
  target: Target,
  context: RunContext,
  options: ApplyOptions,
): Promise<Prepared> {
  const prepared = await prepare(config, target, context, options);
  return options.destroy ? { ...prepared, fleet: await limitRemoval(prepared.fleet, config, target) } : prepared;
}
