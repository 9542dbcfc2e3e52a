import pLimit from "p-limit";
import type { NamedId } from "../../resources/live";
import type { Plan } from "../../resources/plan";
import { LettaformError } from "../../schema/diagnostics";
import type { TargetOperations } from "../../targets/operating/contract";
import { deadline, pollUntil } from "../../targets/operating/poll";
import type { Target } from "../../targets/target";
import type { RolloutOptions } from "./options";
import { agentsReached, listNames } from "./reach";

const DEFAULT_IDLE_SECONDS = 120;
const AGENTS_AT_ONCE = 4;

/** Waits until each agent that the plan would disturb has been seen idle. A busy fleet never is so all at once. */
export async function waitForIdleAgents(plan: Plan, target: Target, options: RolloutOptions): Promise<void> {
  const { idleTimeout = DEFAULT_IDLE_SECONDS } = options;
  let waiting = agentsToSpare(plan, options);
  if (waiting.length === 0) return;
  const operations = await target.operations();
  const signal = deadline(operations, idleTimeout);
  let told = 0;
  const look = async (): Promise<number> => {
    waiting = await busyAmong(operations, waiting);
    if (waiting.length > 0 && waiting.length !== told) {
      operations.context.emit({ type: "status", message: `Waiting for ${listNames(waiting)} to finish a turn` });
    }
    told = waiting.length;
    return told;
  };
  try {
    await pollUntil(look, (busy) => busy === 0, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    if (operations.context.signal?.aborted) throw new LettaformError("Interrupted before anything was written.");
    throw new LettaformError(`Still in a turn after ${idleTimeout} s: ${listNames(waiting)}. Nothing was changed.`, {
      hint: "Try again, stop the turn with `lettaform cancel-messages`, or pass --no-wait-for-idle.",
    });
  }
}

/** One look, without waiting. */
export async function areAgentsIdle(plan: Plan, target: Target, options: RolloutOptions): Promise<boolean> {
  const agents = agentsToSpare(plan, options);
  return agents.length === 0 || (await busyAmong(await target.operations(), agents)).length === 0;
}

function agentsToSpare(plan: Plan, { waitForIdle = true }: RolloutOptions): readonly NamedId[] {
  return waitForIdle ? agentsReached(plan).flatMap(({ live, disruptive }) => (disruptive ? [live] : [])) : [];
}

async function busyAmong({ runs, messaging }: TargetOperations, agents: readonly NamedId[]): Promise<NamedId[]> {
  if (!runs) {
    const busy = await pLimit(AGENTS_AT_ONCE).map(agents, (agent) => messaging.isBusy({ agent }));
    return agents.filter((_agent, index) => busy[index]);
  }
  const busy = new Set((await runs.underWay(agents)).map(({ agentId }) => agentId));
  return agents.filter(({ id }) => busy.has(id));
}
