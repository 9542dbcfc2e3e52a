// Listings that deploys and operations share.
import { MARK_PREFIX } from "../../schema/shapes";
import type { RuntimeClient } from "./client";
import type { RuntimeAgent, RuntimeConversation } from "./protocol";

/** Pages are ordered by last activity and can shift, so a listing is one page. */
export const EVERYTHING = 1_000_000;

/** On the short-lived agents that lettaform makes for itself, such as locks. */
export const INTERNAL_TAG = `${MARK_PREFIX}internal`;

/** The user's agents, with all their tags. */
export async function listAgents(client: RuntimeClient): Promise<RuntimeAgent[]> {
  return withoutInternal(await listAllAgents(client));
}

export async function listAllAgents(client: RuntimeClient): Promise<RuntimeAgent[]> {
  return (await client.request("agent_list", { query: { limit: EVERYTHING } })).agents;
}

export function withoutInternal(agents: readonly RuntimeAgent[]): RuntimeAgent[] {
  return agents.filter((agent) => !agent.tags.includes(INTERNAL_TAG));
}

/** An agent's conversations, other than `default`. */
export async function listConversations(client: RuntimeClient, agentId: string): Promise<RuntimeConversation[]> {
  const query = { agent_id: agentId, include_hidden: true, limit: EVERYTHING };
  return (await client.request("conversation_list", { query })).conversations;
}

/** Makes every conversation see the committed memory. Otherwise one sees a change for a single turn. */
export async function recompile(client: RuntimeClient, agentId: string): Promise<void> {
  for (const { id } of [{ id: "default" }, ...(await listConversations(client, agentId))]) {
    await client.request("conversation_recompile", { conversation_id: id, body: { agent_id: agentId } });
  }
}
