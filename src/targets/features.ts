// Reads and writes an agent's secrets, schedules and conversations, on any target.
import type { LiveFeatures } from "../resources/agent-features";
import type { LiveSchedule } from "../resources/agent-schedules";
import type { LiveSecrets, SecretEntry } from "../resources/agent-secrets";
import type { Write } from "../resources/change";
import type { LiveAgent } from "../resources/live";
import { LettaformError, messageOf } from "../schema/diagnostics";
import type { ConversationSpec, MemoryCheckSpec, ScheduleSpec } from "../schema/features";
import type { Spec } from "../schema/resources";
import type { FirstMessageTarget } from "./first-message";
import { getEffectiveRunStatus } from "./operating/messages";
import { deadline } from "./operating/poll";

const CHECK_SECONDS = 300;

export interface FeatureStore {
  secrets(agentId: string): Promise<LiveSecrets>;
  /** Leaves the agent's other secrets as they are. */
  changeSecrets(agentId: string, set: readonly SecretEntry[], remove: readonly string[]): Promise<void>;
  schedules(agentId: string): Promise<LiveSchedule[]>;
  addSchedule(agentId: string, name: string, schedule: ScheduleSpec): Promise<void>;
  removeSchedule(agentId: string, id: string): Promise<void>;
  /** Their summaries. */
  conversations(agentId: string): Promise<string[]>;
  addConversation(agentId: string, conversation: ConversationSpec): Promise<unknown>;
  coreMemoryTokens?(agentId: string): Promise<number>;
}

/** It asks nothing about an agent that has none of them. */
export async function readFeatures(
  store: FeatureStore,
  { id, mark }: LiveAgent,
  spec: Partial<Spec<"agent">> = {},
): Promise<LiveFeatures> {
  const some = (...lists: (object | undefined)[]): boolean => lists.some((list) => Object.keys(list ?? {}).length > 0);
  const [secrets, schedules, conversations] = await Promise.all([
    some(spec.secrets, mark?.secrets) ? store.secrets(id) : undefined,
    some(spec.schedules, mark?.schedules) ? store.schedules(id) : undefined,
    some(spec.conversations) ? store.conversations(id) : undefined,
  ]);
  return { secrets, schedules, conversations };
}

/**
 * Wraps the writing of the agent and its mark. What goes or changes is done while the old mark still lists it, and what
 * comes is done once the new one does, so a deploy can stop at any point.
 */
export async function withFeatures(
  target: FirstMessageTarget,
  store: FeatureStore,
  { live, work: { features } }: Write<"agent">,
  writeAgent: () => Promise<LiveAgent>,
): Promise<LiveAgent> {
  if (!features) return writeAgent();
  const { secrets, schedules, conversations, memoryCheck } = features;
  if (live) {
    for (const id of schedules.remove) await store.removeSchedule(live.id, id);
    const { change, remove } = secrets;
    if (change.length + remove.length > 0) await store.changeSecrets(live.id, change, remove);
  }
  const agent = await writeAgent();
  if (secrets.add.length > 0) await store.changeSecrets(agent.id, secrets.add, []);
  for (const conversation of conversations) await store.addConversation(agent.id, conversation);
  for (const [name, schedule] of schedules.add) await store.addSchedule(agent.id, name, schedule);
  if (!memoryCheck || !agent.mark) return agent;
  await checkMemory(target, store, agent, memoryCheck).catch((error: unknown) => {
    throw new LettaformError(`Its files are in place, but its memory check failed: ${messageOf(error)}`, {
      hint: "The next deploy checks again.",
    });
  });
  return target.setMark(agent, { ...agent.mark, owesMemoryCheck: undefined });
}

async function checkMemory(
  target: FirstMessageTarget,
  store: FeatureStore,
  agent: LiveAgent,
  { message, core_memory_empty }: MemoryCheckSpec,
): Promise<void> {
  const tokens = core_memory_empty ? await store.coreMemoryTokens?.(agent.id) : undefined;
  if (tokens) throw new LettaformError(`Its core memory still holds ${tokens} tokens.`);
  if (message === undefined) return;
  const operations = await target.operations();
  const conversationId = await operations.messaging.createConversation(agent);
  const { run } = await operations.messaging.send({ agent, conversationId }, message, {
    delivery: "poll",
    permissionMode: "strict",
    withoutTools: true,
    approve: async () => false,
    signal: deadline(operations, CHECK_SECONDS),
  });
  if (getEffectiveRunStatus(run) !== "completed") {
    throw new LettaformError(run.error ?? `The run stopped with ${run.stopReason ?? run.status}.`);
  }
}
