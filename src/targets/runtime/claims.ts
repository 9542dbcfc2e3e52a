// A claim on a lock is an agent without memory: the one thing that the runtime makes, lists and deletes without git.
import { type ClaimStore, parseClaim } from "../lock";
import { EVERYTHING, INTERNAL_TAG } from "./agents";
import { isAgentGone, type RuntimeClient } from "./client";

export function claimStore(client: RuntimeClient, lock: string): ClaimStore {
  const tag = `${INTERNAL_TAG}:lock:${lock}`;
  return {
    async announce(claim) {
      const tags = [INTERNAL_TAG, tag, "memfs:disabled"];
      const body = { name: "lettaform lock", description: JSON.stringify(claim), tags };
      return (await client.request("agent_create", { body })).agent.id;
    },
    async list() {
      const { agents } = await client.request("agent_list", { query: { tags: [tag], limit: EVERYTHING } });
      return agents.map(({ id, description }) => ({ id, claim: parseClaim(description ?? "") }));
    },
    renew: (agent_id, claim) =>
      client.request("agent_update", { agent_id, body: { description: JSON.stringify(claim) } }),
    withdraw: (agent_id) =>
      client.request("agent_delete", { agent_id }).catch((error: unknown) => {
        if (!isAgentGone(error)) throw error;
      }),
  };
}
