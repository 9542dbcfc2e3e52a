import { LettaformError } from "../schema/diagnostics";
import type { Runs, TargetOperations } from "../targets/operating/contract";
import { getEffectiveRunStatus, isRunTerminal, type Message, type Run } from "../targets/operating/messages";
import { deadline, pollUntil } from "../targets/operating/poll";
import { findAgent, need } from "./select";

export const DEFAULT_TIMEOUT_SECONDS = 600;
const DEFAULT_LIMIT = 20;

function runsOf(target: TargetOperations): Runs {
  return need(target.runs, "record of runs", "See `lettaform messages`.");
}

/** Why a run did not succeed. */
export function explainRun(run: Run): string | undefined {
  const status = getEffectiveRunStatus(run);
  if (status === "cancelled") return "The run was cancelled.";
  if (status !== "failed") return undefined;
  if (run.stopReason === "max_steps") return "The agent reached its limit on steps.";
  if (run.stopReason === "requires_approval") {
    return "The agent is waiting for approval of a tool call. `lettaform cancel-messages` denies it.";
  }
  return run.error ?? `The run stopped with ${run.stopReason ?? "an error"}.`;
}

export interface ListRunsOptions {
  readonly agent?: string;
  readonly active?: boolean;
  readonly limit?: number;
}

/** Newest first. */
export async function listRuns(
  target: TargetOperations,
  { agent, active, limit = DEFAULT_LIMIT }: ListRunsOptions = {},
): Promise<(Run & { readonly agentName?: string })[]> {
  const runs = runsOf(target);
  const one = agent === undefined ? undefined : await findAgent(target, agent);
  const [found, agents] = await Promise.all([
    active ? runs.underWay(one && [one]) : runs.list({ agent: one, limit }),
    one ? [one] : target.inventory.agents({}),
  ]);
  const names = new Map(agents.map(({ id, name }) => [id, name]));
  return found.slice(0, limit).map((run) => ({ ...run, agentName: names.get(run.agentId) }));
}

export function getRun(target: TargetOperations, id: string): Promise<Run> {
  return runsOf(target).get(id);
}

export function getRunMessages(target: TargetOperations, id: string): Promise<Message[]> {
  return runsOf(target).messages(id);
}

/** `timeout` is in seconds. */
export async function waitForRun(
  target: TargetOperations,
  id: string,
  { timeout = DEFAULT_TIMEOUT_SECONDS }: { readonly timeout?: number } = {},
): Promise<Run> {
  const signal = deadline(target, timeout);
  try {
    return await pollUntil(() => getRun(target, id), isRunTerminal, signal);
  } catch (error) {
    if (!signal.aborted || target.context.signal?.aborted) throw error;
    throw new LettaformError(`${id} did not end within ${timeout} s.`);
  }
}

/** Cancels the run if it has not ended, then deletes its record. It fails only if it could do neither. */
export async function deleteRun(
  target: TargetOperations,
  id: string,
): Promise<{ readonly cancelled: boolean; readonly deleted: boolean }> {
  const { agentId } = await getRun(target, id);
  const cancelled = (await target.messaging.cancel({ agent: { id: agentId, name: agentId } }, [id])).length > 0;
  const deleted = await runsOf(target).remove(id);
  if (cancelled || deleted) return { cancelled, deleted };
  throw new LettaformError(`${id} has ended, and the server failed to delete its record.`, {
    hint: "Letta 0.16.8 cannot delete runs.",
  });
}
