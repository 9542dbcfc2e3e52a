// A stored change is not deployed until the model sees it, and each conversation keeps its own compiled prompt.
import { messageOf } from "../../schema/diagnostics";
import { type RestClient, statusOf } from "./client";

interface Conversation {
  readonly id: string;
  readonly agent_id: string;
}

const FIRST_PAGE = 200;

export async function recompileAgent(client: RestClient, agentId: string): Promise<void> {
  await Promise.all([
    client.send((letta) => letta.agents.recompile(agentId)),
    recompileConversations(client, [agentId]),
  ]);
}

/** The default thread is not among an agent's conversations. */
export async function recompileConversations(
  client: RestClient,
  agentIds: readonly string[] | Promise<readonly string[]>,
): Promise<void> {
  const conversations = await conversationsOf(client, await agentIds);
  await Promise.all(conversations.map(({ id }) => recompileConversation(client, id)));
}

export async function recompileConversation(client: RestClient, id: string): Promise<void> {
  try {
    await client.sendUnlessMissing((letta) => letta.conversations.recompile(id));
  } catch (error) {
    // One that has had no message yet is compiled when it gets its first.
    if (statusOf(error) !== 400 || !/in-context messages/.test(messageOf(error))) throw error;
  }
}

async function conversationsOf(client: RestClient, agentIds: readonly string[]): Promise<Conversation[]> {
  if (agentIds.length > 2) {
    const some = await client.page<Conversation>("/v1/conversations/", { limit: FIRST_PAGE });
    const wanted = new Set(agentIds);
    if (client.isLastPage(some.length)) return some.filter(({ agent_id }) => wanted.has(agent_id));
  }
  return (
    await Promise.all(agentIds.map((agent_id) => client.list<Conversation>("/v1/conversations/", { agent_id })))
  ).flat();
}
