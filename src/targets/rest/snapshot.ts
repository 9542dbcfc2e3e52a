// Reads agents with all that they hold, for exports and manifests.

import type { Live, LiveAgent, LiveFolder } from "../../resources/live";
import { isUsedBy } from "../../resources/model-provider";
import { isRecord } from "../../schema/values";
import type { Snapshot, SnapshotFile } from "../snapshot";
import { noneIfGone, type Query, type RestClient } from "./client";
import * as convert from "./convert";
import { RestFeatures } from "./features";
import { recordTag, SEEDS_KEY } from "./marks";
import { declaredLabel, manifestOf, readMemory } from "./memory-files";
import { readProviders } from "./providers";
import { countAgents } from "./read-agents";
import { blocksTagged, recordsAmong } from "./records";
import { readRepositories, readRepositoryFile, readRepositoryFiles, repositoriesOf } from "./repositories";
import { agentsUsing } from "./users";

/** Up to this many agents are asked for one by one; for more, listings are cheaper. */
const FEW = 12;

export async function readSnapshot(client: RestClient, agentIds: readonly string[]): Promise<Snapshot> {
  const [total = 0, someArchives] = await Promise.all([
    agentIds.length > FEW ? countAgents(client) : undefined,
    agentIds.length > FEW ? client.page("/v1/archives/", { limit: 1 }) : undefined,
  ]);
  // An agent costs the server three times as much alone as in a listing, which would be of all agents.
  const states = await retrieveAll<convert.AgentState>(client, "/v1/agents/", agentIds, Math.max(FEW, total / 3), {
    include: convert.AGENT_RELATIONS,
    show_hidden_agents: true,
  });
  const agents = await Promise.all(states.map((state) => withExtras(client, convert.toAgent(state))));
  const idsOf = (links: "blocks" | "folders"): string[] => [...new Set(agents.flatMap((agent) => agent[links]))];
  const tools = new Map<string, Live<"tool">>();
  for (const [position, state] of states.entries()) {
    for (const tool of state.tools ?? []) {
      if (!tools.get(tool.id)?.mark) tools.set(tool.id, convert.toTool(tool, agents[position]?.mark?.stack ?? ""));
    }
  }
  const holders = someArchives?.length === 0 ? [] : agents;
  const [blocks, folders, archives, servers, providers] = await Promise.all([
    readBlocks(client, idsOf("blocks"), states),
    readFolders(client, idsOf("folders")),
    Promise.all(holders.map(({ id }) => client.page<convert.Archive>("/v1/archives/", { agent_id: id }))),
    [...tools.values()].some(({ origin }) => origin === "mcp") ? readMcpServers(client) : [],
    providersOf(client, agents),
  ]);
  const distinct = new Map(archives.flat().map((archive) => [archive.id, convert.toArchive(archive)]));
  const stores = await Promise.all(
    [...folders, ...distinct.values()].map(async (store) =>
      store.mark ? store : { ...store, usedBy: await agentsUsing(client, store.kind, store.id).catch(noneIfGone) },
    ),
  );
  const linked = agents.map((agent, position): LiveAgent => ({ ...agent, archive: archives[position]?.[0]?.id }));
  const firstMessages = states.flatMap(({ id, metadata }) => {
    const message = metadata?.["lettactl.firstMessage"];
    return typeof message === "string" ? [[id, message] as const] : [];
  });
  return {
    objects: [...linked, ...blocks, ...stores, ...tools.values(), ...servers, ...providers],
    firstMessages: new Map(firstMessages),
    readFiles: (folder) =>
      readFiles(client, folder).catch(async (error: unknown) =>
        (await readFolders(client, [folder.id])).length === 0 ? [] : Promise.reject(error),
      ),
    readMemoryFiles: async (agent) => {
      const entries = manifestOf(agent).filter(({ kept }) => !kept);
      const held = await readMemory(
        client,
        agent.id,
        entries.map(({ path }) => path),
      );
      return entries.map((entry) => ({ ...entry, bytes: held.get(entry.path) }));
    },
  };
}

async function withExtras(client: RestClient, agent: LiveAgent): Promise<LiveAgent> {
  const [schedules, folders] = await Promise.all([
    agent.mark?.schedules && new RestFeatures(client).schedules(agent.id),
    client.isCloud ? repositoriesOf(client, agent.id) : agent.folders,
  ]);
  return { ...agent, schedules, folders };
}

async function readFolders(client: RestClient, ids: readonly string[]): Promise<LiveFolder[]> {
  if (!client.isCloud)
    return (await retrieveAll<convert.Folder>(client, "/v1/folders/", ids, FEW)).map(convert.toFolder);
  return ids.length > 0 ? (await readRepositories(client)).filter(({ id }) => ids.includes(id)) : [];
}

/** Those that the agents use, and that their stacks own. */
async function providersOf(client: RestClient, agents: readonly LiveAgent[]): Promise<Live[]> {
  if (!agents.some(({ mark }) => mark)) return [];
  const records = await blocksTagged(client, recordTag("model_provider"));
  return (await readProviders(client, { partial: true, resources: [] }, records)).filter((provider) =>
    isUsedBy(provider, agents),
  );
}

/** Those that still exist. */
async function retrieveAll<T extends { readonly id: string }>(
  client: RestClient,
  path: string,
  ids: readonly string[],
  few: number,
  query: Query = {},
): Promise<T[]> {
  if (ids.length <= few) {
    const found = ids.map((id) => client.get<T>(path + id, query).then((item) => [item], noneIfGone));
    return (await Promise.all(found)).flat();
  }
  const listed = new Map((await client.list<T>(path, query)).map((item) => [item.id, item]));
  // Listings leave out what is hidden.
  const unlisted = ids.filter((id) => !listed.has(id));
  return [
    ...ids.flatMap((id) => listed.get(id) ?? []),
    ...(await retrieveAll<T>(client, path, unlisted, Infinity, query)),
  ];
}

/** Inside an agent a block lacks its tags, and so its mark. */
async function readBlocks(
  client: RestClient,
  ids: readonly string[],
  agents: readonly convert.AgentState[],
): Promise<Live[]> {
  const seeds = new Map(
    agents.flatMap(({ metadata }) => (isRecord(metadata?.[SEEDS_KEY]) ? Object.entries(metadata[SEEDS_KEY]) : [])),
  );
  const blocks = (await retrieveAll<convert.Block>(client, "/v1/blocks/", ids, 4 * FEW))
    .map(convert.toBlock)
    .map((block) => (block.mark ? { ...block, name: declaredLabel(block) } : block));
  const query = { connected_to_agents_count_gt: 1 };
  const shared = blocks.some(({ mark }) => !mark) ? await client.list<convert.Block>("/v1/blocks/", query) : [];
  const sharedIds = new Set(shared.map(({ id }) => id));
  return Promise.all(
    blocks.map(async (block) => ({
      ...block,
      seed: block.seed ?? (seeds.get(block.mark?.hash ?? "") as string | undefined),
      usedBy: !block.mark && sharedIds.has(block.id) ? await agentsUsing(client, "block", block.id) : undefined,
    })),
  );
}

async function readMcpServers(client: RestClient): Promise<Live[]> {
  const [servers, blocks] = await Promise.all([
    client.page<convert.McpServer>("/v1/mcp-servers/"),
    blocksTagged(client, recordTag("mcp_server")),
  ]);
  const records = recordsAmong("mcp_server", blocks);
  return Promise.all(
    servers.map(async (server) => ({
      ...convert.toMcpServer(server, await client.page<convert.Tool>(`/v1/mcp-servers/${server.id}/tools`)),
      mark: records.find(({ mark }) => mark.id === server.id)?.mark,
    })),
  );
}

/** The server keeps only a file's text, which is the file itself just when the sizes agree. */
async function readFiles(client: RestClient, folder: LiveFolder): Promise<SnapshotFile[]> {
  if (client.isCloud) {
    return Promise.all(
      (await readRepositoryFiles(client, folder))
        .filter(({ hash }) => hash)
        .map(async ({ name }) => ({
          name,
          content: Buffer.from(await readRepositoryFile(client, folder.id, name)),
        })),
    );
  }
  // Asked for alone, a file that has been deleted since its listing answers 500.
  const files = await client.list<convert.FolderFile>(`/v1/folders/${folder.id}/files`, { include_content: true });
  return files.map((file) => {
    const { name, size, failed } = convert.toFile(file);
    const content = Buffer.from(file.content ?? "");
    return failed || /\.pdf$/i.test(name) || content.length !== size ? { name } : { name, content };
  });
}
