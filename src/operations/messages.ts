// An agent's conversations: reading them, and the changes that disturb a turn in progress.
import { LettaformError } from "../schema/diagnostics";
import type { TargetOperations, Thread } from "../targets/operating/contract";
import type { AgentItem } from "../targets/operating/items";
import type { Compaction, Message } from "../targets/operating/messages";
import { deadline, pollUntil } from "../targets/operating/poll";
import { findAgent, need, pick, readItems } from "./select";

const DEFAULT_LIMIT = 10;
const PAGE_SIZE = 100;
const IDLE_TIMEOUT_SECONDS = 120;

export interface ThreadOptions {
  readonly conversationId?: string;
}

export interface IdleOptions {
  /** Default: true. */
  readonly waitForIdle?: boolean;
  /** Seconds to wait for the agent to go idle. */
  readonly timeout?: number;
}

/** A conversation is looked up among the agent's own, so that a slip cannot reach another agent. */
export async function findThread(
  target: TargetOperations,
  reference: string,
  conversationId?: string,
): Promise<Thread & { readonly agent: AgentItem }> {
  const agent = await findAgent(target, reference);
  if (conversationId === undefined || conversationId === "default") return { agent };
  const conversations = await readItems(target, "conversation", [agent]);
  return { agent, conversationId: pick("conversation", conversations, conversationId).id };
}

export interface HistoryOptions extends ThreadOptions {
  readonly limit?: number;
  readonly all?: boolean;
  /** Include the system prompt and the target's own notes. */
  readonly system?: boolean;
}

/** The latest messages, oldest first. */
export async function listMessages(
  target: TargetOperations,
  agent: string,
  options: HistoryOptions = {},
): Promise<Message[]> {
  const thread = await findThread(target, agent, options.conversationId);
  const limit = options.all ? Number.POSITIVE_INFINITY : (options.limit ?? DEFAULT_LIMIT);
  const seen = new Set<string>();
  const messages: Message[] = [];
  for (let before: string | undefined; messages.length < limit; ) {
    const page = (await target.messaging.history(thread, PAGE_SIZE, before)).filter(({ id }) => !seen.has(id));
    if (page.length === 0) break;
    for (const { id } of page) seen.add(id);
    messages.push(...page.filter(({ role }) => options.system || role !== "system"));
    before = page.at(-1)?.id;
  }
  return messages.slice(0, limit).reverse();
}

export async function waitForIdle(target: TargetOperations, thread: Thread, options: IdleOptions = {}): Promise<void> {
  if (options.waitForIdle === false || !(await target.messaging.isBusy(thread))) return;
  const { timeout = IDLE_TIMEOUT_SECONDS } = options;
  target.context.emit({ type: "status", message: `Waiting for ${thread.agent.name} to finish its turn` });
  const signal = deadline(target, timeout);
  try {
    await pollUntil(
      () => target.messaging.isBusy(thread),
      (busy) => !busy,
      signal,
    );
  } catch (error) {
    if (!signal.aborted || target.context.signal?.aborted) throw error;
    throw new LettaformError(`${thread.agent.name} is still busy after ${timeout} s.`, {
      hint: "Stop it with `lettaform cancel-messages`, or pass --no-wait-for-idle.",
    });
  }
}

/** Empties the default conversation. Memory stays. */
export async function resetMessages(
  target: TargetOperations,
  agent: string,
  options: IdleOptions & { readonly addDefault?: boolean } = {},
): Promise<void> {
  const { messaging } = target;
  const reset = need(messaging.reset?.bind(messaging), "reset", "Start afresh with `lettaform create conversation`.");
  const thread = await findThread(target, agent);
  await waitForIdle(target, thread, options);
  await target.backups.beforeReset(thread.agent);
  await reset(thread.agent, options.addDefault ?? false);
}

export async function compactMessages(
  target: TargetOperations,
  agent: string,
  options: IdleOptions & ThreadOptions & { readonly model?: string } = {},
): Promise<Compaction> {
  const thread = await findThread(target, agent, options.conversationId);
  await waitForIdle(target, thread, options);
  return target.messaging.compact(thread, options.model);
}

/** Returns the ids of what it stopped. */
export async function cancelMessages(
  target: TargetOperations,
  agent: string,
  options: ThreadOptions & { readonly runIds?: readonly string[] } = {},
): Promise<string[]> {
  if (options.runIds?.length === 0) throw new LettaformError("The list of runs is empty.");
  const thread = await findThread(target, agent, options.conversationId);
  for (const id of options.runIds ?? []) {
    const run = await need(target.runs, "record of runs", "Leave the run ids out.").get(id);
    if (run.agentId !== thread.agent.id) throw new LettaformError(`${id} is not a run of ${thread.agent.name}.`);
  }
  return target.messaging.cancel(thread, options.runIds);
}

/** Rebuilds the prompt of one conversation, or of all. Returns their ids. */
export async function recompile(
  target: TargetOperations,
  reference: string,
  options: IdleOptions & ThreadOptions = {},
): Promise<string[]> {
  const thread = await findThread(target, reference, options.conversationId);
  await waitForIdle(target, thread, options);
  const others = options.conversationId ? [] : await readItems(target, "conversation", [thread.agent]);
  const threads = [thread, ...others.map(({ id }) => ({ ...thread, conversationId: id }))];
  for (const each of threads) await target.messaging.recompile(each);
  return threads.map(({ conversationId }) => conversationId ?? "default");
}

/** Starts a conversation with the agent's memory and no history. Returns its id. */
export async function createConversation(target: TargetOperations, agent: string): Promise<string> {
  return target.messaging.createConversation(await findAgent(target, agent));
}
