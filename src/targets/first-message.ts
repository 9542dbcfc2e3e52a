// Sends an agent's first message. It is part of writing the agent, so both drivers do it.
import type { Write } from "../resources/change";
import type { LiveAgent } from "../resources/live";
import type { AgentMark } from "../resources/marks";
import { LettaformError, messageOf } from "../schema/diagnostics";
import type { TargetOperations } from "./operating/contract";
import { getEffectiveRunStatus } from "./operating/messages";
import { deadline, pollUntil } from "./operating/poll";

const DEFAULT_TIMEOUT_SECONDS = 300;
const PAGE_SIZE = 100;

export interface FirstMessageTarget {
  operations(): Promise<TargetOperations>;
  /** Replaces the agent's mark, and nothing else. */
  setMark(agent: LiveAgent, mark: AgentMark): Promise<LiveAgent>;
}

/** `agent` is as the change left it, with a mark that says that the message is owed. */
export async function sendFirstMessage(
  target: FirstMessageTarget,
  { live, work: { firstMessage: text } }: Write<"agent">,
  agent: LiveAgent,
): Promise<LiveAgent> {
  if (text === undefined || !agent.mark) return agent;
  const operations = await target.operations();
  const seconds = Number(operations.context.env.LETTAFORM_FIRST_MESSAGE_SECONDS) || DEFAULT_TIMEOUT_SECONDS;
  const signal = deadline(operations, seconds);
  try {
    // An earlier deploy may have stopped between sending it and saying so.
    if (!live || !(await wasAnswered(operations, agent, text, signal))) await send(operations, agent, text, signal);
  } catch (error) {
    const stopped = operations.context.signal?.aborted ? "Interrupted." : `No reply within ${seconds} s.`;
    throw new LettaformError(
      `It is in place, but its first message failed: ${signal.aborted ? stopped : messageOf(error)}`,
      {
        hint: "The next deploy sends it, unless it has been answered by then. --skip-first-message gives it up.",
      },
    );
  }
  return target.setMark(agent, { ...agent.mark, owesFirstMessage: undefined });
}

async function send(operations: TargetOperations, agent: LiveAgent, text: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const { run } = await operations.messaging.send({ agent }, text, {
    delivery: "poll",
    permissionMode: "strict",
    withoutTools: true,
    approve: async () => false,
    signal,
  });
  if (getEffectiveRunStatus(run) === "completed") return;
  const reason = run.error ?? `The run stopped with ${run.stopReason ?? run.status}.`;
  if (!(await wasAnswered(operations, agent, text, signal))) throw new LettaformError(reason);
  const message = `${agent.name} acted on its first message, but did not finish: ${reason}`;
  operations.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
}

/** Whether the history holds the message, followed by something that the agent did. */
async function wasAnswered(
  { messaging }: TargetOperations,
  agent: LiveAgent,
  text: string,
  signal: AbortSignal,
): Promise<boolean> {
  // A turn reaches the history only as it ends.
  await pollUntil(
    () => messaging.isBusy({ agent }),
    (busy) => !busy,
    signal,
  );
  const seen = new Set<string>();
  let acted = false;
  for (let before: string | undefined; ; ) {
    const page = (await messaging.history({ agent }, PAGE_SIZE, before)).filter(({ id }) => !seen.has(id));
    if (page.length === 0) return false;
    for (const { id, role, text: said } of page) {
      seen.add(id);
      if (role === "user" && acted && said.trim() === text.trim()) return true;
      if (role !== "system") acted = role !== "user";
    }
    before = page.at(-1)?.id;
  }
}
