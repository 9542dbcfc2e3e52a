// Which agents use an object. It costs requests, so it is read only where a decision hangs on it.

import { labelOf } from "../../resources/checks";
import type { Live, LiveAgent } from "../../resources/live";
import { leftovers } from "../../resources/removals";
import { agentOf, ofKind } from "../../schema/fleet";
import type { RestClient } from "./client";
import type { AgentState, Archive, Block } from "./convert";
import { stackTag } from "./marks";
import { countAgents, listAgents } from "./read-agents";
import type { Reading } from "./reading";
import { agentsWithRepository } from "./repositories";

export async function agentsUsing(
  client: RestClient,
  kind: "block" | "folder" | "archive",
  id: string,
): Promise<string[]> {
  const path = `/v1/${kind}s/${id}/agents`;
  if (kind === "folder") return client.isCloud ? agentsWithRepository(client, id) : client.list<string>(path);
  // Without `include` every relation of every agent may come along.
  return (await client.list<AgentState>(path, { include: ["agent.tags"] })).map((agent) => agent.id);
}

/** An agent's listing does not say which archive it has. */
export async function readArchiveLinks(reading: Reading): Promise<void> {
  const client = reading.client.forMarked();
  const agents = reading.declaredAgents().filter(({ live, desired }) => desired.spec.archive || live.mark?.archive);
  const shared = new Set(
    agents.flatMap(({ live: { id, mark } }) =>
      mark?.archive && reading.cache.tally(mark.archive, [id]) > 1 && reading.get("archive", mark.archive)
        ? mark.archive
        : [],
    ),
  );
  await Promise.all(
    [...shared].map(async (archive) => {
      for (const id of await agentsUsing(client, "archive", archive)) reading.amend<"agent">(id, { archive });
    }),
  );
  // For one agent this costs the server half as much.
  const unlinked = agents.filter(({ live }) => !reading.get("agent", live.id)?.archive);
  await Promise.all(
    unlinked.map(async ({ live }) => {
      const [archive] = await client.page<Archive>("/v1/archives/", { agent_id: live.id });
      reading.amend<"agent">(live.id, { archive: archive?.id });
    }),
  );
}

export async function readUsers(reading: Reading): Promise<void> {
  const { client, fleet } = reading;
  const index = reading.index();
  if (fleet.template) return readTemplateUsers(reading);
  const gone = leftovers(fleet, index);
  const privateBlocks = ofKind(gone, "agent").flatMap((agent) =>
    index.privateBlocks([agent.mark?.name ?? ""]).map((block) => ({ agent, block })),
  );
  const adoptable: Live[] = [];
  for (const { live: agent, desired } of reading.declaredAgents()) {
    const labels = desired.spec.memory ?? {};
    for (const block of index.privateBlocks([desired.name, ...desired.formerNames])) {
      if (block.mark?.owner === "code" && !Object.hasOwn(labels, block.name)) privateBlocks.push({ agent, block });
    }
    if (!reading.options.adopt) continue;
    const stores = [...index.all("folder", agent.folders), ...index.all("archive", [agent.archive])];
    adoptable.push(...stores.filter(({ mark }) => mark?.stack !== fleet.stack));
    adoptable.push(
      ...index
        .all("block", agent.blocks)
        .filter(({ mark }) => !mark || (mark.stack !== fleet.stack && agentOf(mark.name))),
    );
  }

  // One listing finds the few private blocks that someone has attached to a second agent.
  const query = { tags: [stackTag(fleet.stack)], connected_to_agents_count_gt: 1 };
  const [sharedRows, everyone] = await Promise.all([
    privateBlocks.length > 0 ? client.list<Block>("/v1/blocks/", query) : [],
    gone.some(({ mark }) => !mark?.kept) ? allAgentsIfRead(reading) : undefined,
  ]);
  const shared = new Set(sharedRows.map(({ id }) => id));
  const doubtful = privateBlocks
    .filter(({ agent, block }) => shared.has(block.id) || !agent.blocks.includes(block.id))
    .map(({ block }) => block);
  await Promise.all([
    ...[...new Set([...gone, ...doubtful, ...adoptable])].map(async ({ kind, id, mark, usedBy }) => {
      const settled = mark?.kept && !reading.options.destroy && gone.some((live) => live.id === id);
      if (usedBy || settled || (kind !== "block" && kind !== "folder" && kind !== "archive")) return;
      const known = kind === "block" ? everyone?.filter(({ blocks }) => blocks.includes(id)) : undefined;
      reading.amend(id, { usedBy: known?.map((agent) => agent.id) ?? (await agentsUsing(client, kind, id)) });
    }),
    readToolUsers(reading, gone, everyone),
  ]);
}

/** Where a stack has the server to itself, the reading shows already who has what. */
async function allAgentsIfRead(reading: Reading): Promise<LiveAgent[] | undefined> {
  const agents = reading.all("agent");
  return (await countAgents(reading.client)) === agents.length ? agents : undefined;
}

/** A template changes nothing that an agent outside its pattern uses. */
async function readTemplateUsers(reading: Reading): Promise<void> {
  const index = reading.index();
  const { resources } = reading.fleet;
  const agents = reading.declaredAgents();
  const labels = new Set([
    ...agents.flatMap(({ desired }) => Object.keys(desired.spec.memory ?? {})),
    ...ofKind(resources, "block").map(({ spec }) => labelOf(spec)),
  ]);
  const own = resources.flatMap(({ kind, name, formerNames }) => index.firstMarked(kind, [name, ...formerNames]) ?? []);
  const held = agents.flatMap(({ live }) => [
    ...index.all("block", live.blocks).filter(({ name }) => labels.has(name)),
    ...index.all("folder", live.folders),
  ]);
  const named = resources.flatMap(({ kind, name }) =>
    kind === "tool" || kind === "mcp_server" ? index.named(kind, name) : [],
  );
  await Promise.all([
    ...[...new Set([...own, ...held])].map(async ({ kind, id }) => {
      if (kind !== "block" && kind !== "folder" && kind !== "archive") return;
      reading.amend(id, { usedBy: await agentsUsing(reading.client, kind, id) });
    }),
    readToolUsers(reading, named),
  ]);
}

async function readToolUsers(reading: Reading, gone: readonly Live[], everyone?: LiveAgent[]): Promise<void> {
  const holders = gone.flatMap((live) => {
    if (live.kind === "tool" && live.otherOwners.length === 0) return [{ id: live.id, tools: [live.id] }];
    return live.kind === "mcp_server" && live.tools.length > 0
      ? [{ id: live.id, tools: live.tools.map(({ id }) => id) }]
      : [];
  });
  if (holders.length === 0) return;
  const wanted = holders.flatMap(({ tools }) => tools);
  const users = await usersOfTools(reading.client, wanted, everyone);
  for (const { id, tools } of holders)
    reading.amend(id, { usedBy: [...new Set(tools.flatMap((tool) => users.get(tool) ?? []))] });
}

/** Agent ids by tool id. Nothing lists the agents of a tool, short of listing them all. */
export async function usersOfTools(
  client: RestClient,
  toolIds: readonly string[],
  everyone?: readonly LiveAgent[],
): Promise<Map<string, string[]>> {
  const users = new Map<string, string[]>();
  const wanted = new Set(toolIds);
  for (const agent of everyone ?? (await listAgents(client, { include: ["agent.tools"] }))) {
    for (const { id } of agent.tools ?? [])
      if (wanted.has(id))
        users
          .set(id, users.get(id) ?? [])
          .get(id)
          ?.push(agent.id);
  }
  return users;
}
