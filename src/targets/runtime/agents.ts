// Listings that deploys and operations share.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { MARK_PREFIX } from "../../schema/shapes";
import { type RuntimeClient, unlessGone } from "./client";
import { type Connection, filesBelow, unlessAbsent } from "./disk";
import type { RuntimeAgent, RuntimeConversation } from "./protocol";

/** Pages are ordered by last activity and can shift, so a listing is one page. */
export const EVERYTHING = 1_000_000;

/** On the short-lived agents that lettaform makes for itself, such as locks. */
export const INTERNAL_TAG = `${MARK_PREFIX}internal`;

/** The user's agents, with all their tags. */
export async function listAgents(connection: Connection): Promise<RuntimeAgent[]> {
  return withoutInternal(await listAllAgents(connection));
}

export async function listAllAgents(connection: Connection): Promise<RuntimeAgent[]> {
  const { client, embedded } = connection;
  const { agents } = await client.request("agent_list", { query: { limit: EVERYTHING } });
  if (!embedded) return agents;
  // No listing has hidden agents. Most are the runtime's own subagents, but one that is deployed must be found.
  const folder = join(embedded.folders.backend, "agents");
  const listed = new Set(agents.map(({ id }) => id));
  for (const file of await filesBelow(connection, folder)) {
    const agent_id = Buffer.from(/^([\w-]+)\.json$/.exec(file)?.[1] ?? "", "base64url").toString();
    if (!agent_id || listed.has(agent_id)) continue;
    if (!(await unlessAbsent(readFile(join(folder, file))))?.includes(`"${MARK_PREFIX}mark:`)) continue;
    const found = await unlessGone(client.request("agent_retrieve", { agent_id }));
    if (found) agents.push(found.agent);
  }
  return agents;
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
