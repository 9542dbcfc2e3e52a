// The options that say how a deploy reaches the agents, and the stages that they make of it.
import { LettaformError } from "../../schema/diagnostics";
import { checkAgentName } from "../../schema/shapes";

export const DEFAULT_CANARY_PREFIX = "CANARY-";

/** Each step reaches the agents that the deploy changed. Giving its message or a filter asks for the step. */
export interface CalibrationOptions {
  /** Tell them that they have changed. */
  readonly recalibrate?: boolean;
  readonly recalibrateMessage?: string;
  /** Only those with all of these tags. */
  readonly recalibrateTags?: readonly string[];
  /** Only those whose names match this glob. */
  readonly recalibrateMatch?: string;
  /** Summarize their default conversations. */
  readonly compact?: boolean;
  readonly compactTags?: readonly string[];
  readonly compactMatch?: string;
  /** Empty their default conversations. Memory stays. */
  readonly freshContext?: boolean;
  readonly freshContextTags?: readonly string[];
  readonly freshContextMatch?: string;
  /** False does not wait for the replies to `recalibrate`. */
  readonly wait?: boolean;
}

export interface RolloutOptions extends CalibrationOptions {
  /** Send no first message, now or later, to the agents that would get one. */
  readonly skipFirstMessage?: boolean;
  /** False changes agents that are in the middle of a turn. */
  readonly waitForIdle?: boolean;
  /** Seconds to wait for them. Default: 120. */
  readonly idleTimeout?: number;
  /** Deploy isolated copies of the agents, and leave production as it is. */
  readonly canary?: boolean;
  /** Default: `CANARY-`. */
  readonly canaryPrefix?: string;
  /** With `canary`: run the checks on the canaries, and if all pass, deploy to production. */
  readonly promote?: boolean;
  /** With `canary`: delete the canaries; with `promote` too, once that has succeeded. */
  readonly cleanup?: boolean;
}

const NO_CALIBRATION: { readonly [K in keyof Required<CalibrationOptions>]: undefined } = {
  recalibrate: undefined,
  recalibrateMessage: undefined,
  recalibrateTags: undefined,
  recalibrateMatch: undefined,
  compact: undefined,
  compactTags: undefined,
  compactMatch: undefined,
  freshContext: undefined,
  freshContextTags: undefined,
  freshContextMatch: undefined,
  wait: undefined,
};

export const ROLLOUT_KEYS: readonly (keyof RolloutOptions)[] = [
  ...(Object.keys(NO_CALIBRATION) as (keyof CalibrationOptions)[]),
  ...(["skipFirstMessage", "waitForIdle", "idleTimeout", "canary", "canaryPrefix", "promote", "cleanup"] as const),
];

/** Picks them out of a command's flags or a caller's options, and checks them. */
export function rolloutOptions(given: RolloutOptions): RolloutOptions {
  const { canary, canaryPrefix, promote, cleanup, recalibrateMessage } = given;
  if (!canary && (promote || cleanup || canaryPrefix !== undefined)) {
    throw new LettaformError("--promote, --cleanup and --canary-prefix need --canary.");
  }
  const problem = canaryPrefix === undefined ? undefined : checkAgentName(canaryPrefix);
  if (problem) throw new LettaformError(`The canary prefix starts agents' names. ${problem}`);
  if (recalibrateMessage?.trim() === "") throw new LettaformError("The recalibration message is empty.");
  // An unset shell variable must not select the whole fleet.
  if (ROLLOUT_KEYS.some((key) => /(Tags|Match)$/.test(key) && (given[key] as string | undefined)?.length === 0)) {
    throw new LettaformError("The filter on agents is empty.");
  }
  return Object.fromEntries(ROLLOUT_KEYS.map((key) => [key, given[key]]));
}

export function asksForCalibration(options: CalibrationOptions): boolean {
  return Object.keys(NO_CALIBRATION).some((key) => key !== "wait" && options[key as keyof CalibrationOptions]);
}

type Staged = RolloutOptions & { readonly destroy?: boolean };

/** The deploys to make, in order. In the first of a promotion `promote` is still set, and runs the checks. */
function stagesOf<T extends Staged>(options: T): T[] {
  const { canary, promote, cleanup } = rolloutOptions(options);
  if (!canary) return [options];
  if (promote && options.destroy) throw new LettaformError("A destroy has nothing to promote.");
  const removal = { ...options, ...NO_CALIBRATION, promote: false, cleanup: false, destroy: true };
  if (!promote) return [cleanup ? removal : options];
  const production = { ...options, canary: false, canaryPrefix: undefined, promote: false, cleanup: false };
  return [{ ...options, ...NO_CALIBRATION, cleanup: false }, production, ...(cleanup ? [removal] : [])];
}

/** The stage that a plan shows: of a promotion, the one that reaches production. */
export function plannedStage<T extends Staged>(options: T): T {
  const stages = stagesOf(options);
  return (stages[1] ?? stages[0]) as T;
}

/** Deploys stage by stage, and ends at the first that does not succeed. */
export async function inStages<T extends Staged, R extends { readonly status: string }>(
  options: T,
  deploy: (stage: T) => Promise<readonly R[]>,
): Promise<R[]> {
  const results: R[] = [];
  for (const stage of stagesOf(options)) {
    results.push(...(await deploy(stage)));
    if (results.some(({ status }) => status !== "deployed")) break;
  }
  return results;
}
