// What follows a deploy for the agents that it changed: a fresh or compacted context, then a message.
import pLimit from "p-limit";
import picomatch from "picomatch";
import { compactMessages, resetMessages } from "../../operations/messages";
import { need } from "../../operations/select";
import { sendToEach } from "../../operations/send";
import type { NamedId } from "../../resources/live";
import type { Plan } from "../../resources/plan";
import { type Diagnostic, LettaformError, messageOf } from "../../schema/diagnostics";
import type { TargetOperations } from "../../targets/operating/contract";
import type { Outcome } from "../apply";
import type { RolloutOptions } from "./options";
import { agentsReached, listNames, type Reached } from "./reach";

export type CalibrationStep = "fresh-context" | "compact" | "recalibrate";

export interface CalibrationResult {
  readonly agent: NamedId;
  /** Those that were done. */
  readonly steps: readonly CalibrationStep[];
  /** Absent when it was not waited for. */
  readonly reply?: string;
  readonly runId?: string;
  /** Why the next step was not done. */
  readonly error?: string;
}

const AGENTS_AT_ONCE = 5;
const DEFAULT_MESSAGE =
  "A deploy has just changed your configuration. Read your instructions and memory again, look over your tools, " +
  "and say briefly what your role is now.";

const ANNOUNCEMENTS: Readonly<Record<CalibrationStep, string>> = {
  "fresh-context": "After the deploy, the default conversation is emptied for",
  compact: "After the deploy, the default conversation is summarized for",
  recalibrate: "After the deploy, the recalibration message goes to",
};

/** Refuses, before any write, what the target could not do afterwards. */
export function checkCalibration({ messaging, runs }: TargetOperations, options: RolloutOptions): void {
  const steps = askedSteps(options);
  if (steps.has("fresh-context")) need(messaging.reset, "way to empty a conversation", "Use --compact.");
  if (steps.has("recalibrate") && options.wait === false) need(runs, "background runs", "Leave out --no-wait.");
}

export function describeCalibration(plan: Plan, options: RolloutOptions): Diagnostic[] {
  const duties = dutiesOf(plan, options);
  return [...askedSteps(options).keys()].map((step) => {
    const agents = duties.filter(({ steps }) => steps.includes(step));
    const emptied = step === "compact" && duties.some(({ steps }) => steps.includes("fresh-context"));
    const message =
      agents.length > 0
        ? `${ANNOUNCEMENTS[step]} ${listNames(agents)}.`
        : `--${step} reaches no agent: none that it selects has changed${emptied ? " and keeps its context" : ""}.`;
    return { severity: "notice", message };
  });
}

/** An agent with a change that failed is left for the deploy that finishes it. */
export function calibrate(
  operations: TargetOperations,
  plan: Plan,
  outcome: Outcome,
  options: RolloutOptions,
): Promise<CalibrationResult[]> {
  const done = new Set(outcome.done);
  const duties = dutiesOf(plan, options).filter(({ changes }) => changes.every((change) => done.has(change)));
  return pLimit(AGENTS_AT_ONCE).map(duties, async ({ live: { id }, name, steps }) => {
    let result: CalibrationResult = { agent: { id, name }, steps: [] };
    try {
      for (const step of steps) {
        if (operations.context.signal?.aborted) throw new LettaformError("Interrupted.");
        operations.context.emit({ type: "status", message: `${name}: ${step}` });
        const answer = await take(step, result.agent, operations, options);
        result = { ...result, ...answer, steps: [...result.steps, step] };
      }
      return result;
    } catch (error) {
      return { ...result, error: plan.fleet.redact(`--${steps[result.steps.length]} failed. ${messageOf(error)}`) };
    }
  });
}

async function take(
  step: CalibrationStep,
  agent: NamedId,
  operations: TargetOperations,
  options: RolloutOptions,
): Promise<Pick<CalibrationResult, "reply" | "runId">> {
  if (step === "recalibrate") {
    const { recalibrateMessage = DEFAULT_MESSAGE, wait } = options;
    const [sent] = await sendToEach(operations, [agent], recalibrateMessage, { wait, withoutTools: true });
    if (sent?.error) throw new LettaformError(sent.error);
    return { reply: wait === false ? undefined : sent?.reply, runId: sent?.runId };
  }
  const idle = { waitForIdle: options.waitForIdle, timeout: options.idleTimeout };
  if (step === "fresh-context") await resetMessages(operations, agent.id, idle);
  else if (await hasTalkToSummarize(operations, agent)) await compactMessages(operations, agent.id, idle);
  return {};
}

/** Both targets fail when asked to summarize nothing. */
async function hasTalkToSummarize({ messaging }: TargetOperations, agent: NamedId): Promise<boolean> {
  const [latest] = await messaging.history({ agent }, 1);
  return latest !== undefined && latest.role !== "system";
}

function dutiesOf(plan: Plan, options: RolloutOptions): (Reached & { readonly steps: CalibrationStep[] })[] {
  const asked = [...askedSteps(options)];
  return agentsReached(plan).flatMap((agent) => {
    const steps = asked.filter(([, selects]) => !agent.deleted && selects(agent)).map(([step]) => step);
    const needed = steps.filter((step) => step !== "compact" || !steps.includes("fresh-context"));
    return needed.length > 0 ? [{ ...agent, steps: needed }] : [];
  });
}

/** In the order that they are taken. */
function askedSteps(options: RolloutOptions): Map<CalibrationStep, (agent: Reached) => boolean> {
  const steps = new Map<CalibrationStep, (agent: Reached) => boolean>();
  const add = (step: CalibrationStep, on?: boolean, tags?: readonly string[], match?: string): void => {
    if (!(on ?? (tags || match))) return;
    const matches = picomatch(match ?? "*", { dot: true, bash: true });
    steps.set(step, (agent) => matches(agent.name) && (tags ?? []).every((tag) => agent.tags.includes(tag)));
  };
  const { recalibrate = options.recalibrateMessage === undefined ? undefined : true } = options;
  add("fresh-context", options.freshContext, options.freshContextTags, options.freshContextMatch);
  add("compact", options.compact, options.compactTags, options.compactMatch);
  add("recalibrate", recalibrate, options.recalibrateTags, options.recalibrateMatch);
  return steps;
}
