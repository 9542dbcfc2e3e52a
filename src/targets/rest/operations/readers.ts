// Lists each kind with the agents that use it. One listing of agents tells that for all kinds but archives.
import pLimit from "p-limit";
import type { LiveFile, NamedId } from "../../../resources/live";
import type { Mark } from "../../../resources/marks";
import { messageOf } from "../../../schema/diagnostics";
import type { Readers } from "../../operating/contract";
import { type Items, namedId, ownershipOf, toConversationItem, type WireConversation } from "../../operating/items";
import { noneIfGone, type RestClient, statusOf } from "../client";
import { type AgentState, type Archive, type Block, type Folder, type McpServer, type Tool, toFile } from "../convert";
import { listFiles } from "../folder-files";
import { isBookkeeping, recordTag, SEEDS_KEY } from "../marks";
import { listAgents } from "../read-agents";
import { listTools } from "../read-tools";
import { blocksTagged, recordsAmong } from "../records";
import { listRepositoryFiles, readRepositories, sharedWith } from "../repositories";
import { mcpServerOf, toArchiveItem, toBlockItem, toFolderItem, toMcpServerItem, toToolItem } from "./to-items";

const PARALLEL = 8;

type Scope = readonly NamedId[] | undefined;
/** By the id of what they have attached. */
type Users = ReadonlyMap<string, readonly NamedId[]>;
type Relation = "blocks" | "tools" | "sources";

interface ModelRow {
  readonly handle?: string | null;
  readonly context_window?: number;
}

export type FolderFiles = ReadonlyMap<string, readonly LiveFile[]>;

/** A request a folder: the route that should give them all is shadowed by another in server 0.16. */
export async function filesByFolder(client: RestClient, folderIds: readonly string[]): Promise<FolderFiles> {
  const list = async (id: string): Promise<LiveFile[]> =>
    client.isCloud
      ? (await listRepositoryFiles(client, id)).names.map((name) => ({ id: `${id}:${name}`, name, failed: false }))
      : (await listFiles(client, id)).map(toFile);
  const read = async (id: string): Promise<[string, LiveFile[]]> => [id, await list(id).catch(noneIfGone)];
  return new Map(await pLimit(PARALLEL).map(new Set(folderIds), read));
}

/** On Cloud an agent's folders are its shared repositories, which take a request for each agent. */
export async function withFolders(client: RestClient, agents: AgentState[]): Promise<AgentState[]> {
  if (!client.isCloud) return agents;
  return pLimit(PARALLEL).map(agents, async (agent) => ({
    ...agent,
    sources: (await sharedWith(client, agent.id)) as AgentState["sources"],
  }));
}

export class RestReaders {
  public readonly byKind: Readers = {
    block: (scope) => this.blocks(scope),
    archive: (scope) => this.archives(scope),
    tool: () => this.tools(),
    folder: async (scope) => (await this.folders(scope)).map(({ folder }) => folder),
    file: (scope) => this.files(scope),
    mcp_server: () => this.mcpServers(),
    conversation: (scope) => this.conversations(scope),
    model: () => this.models(),
  };

  public constructor(private readonly client: RestClient) {}

  /** Hidden agents count as users. */
  private async agentsWith(relation: Relation): Promise<AgentState[]> {
    const agents = await listAgents(this.client, { include: [`agent.${relation}`] });
    return agents.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private async users(relation: Relation): Promise<Users> {
    const agents = await this.agentsWith(relation);
    return usersAmong(relation === "sources" ? await withFolders(this.client, agents) : agents, relation);
  }

  private async blocks(scope: Scope): Promise<Items["block"][]> {
    const [listed, agents, conversations] = await Promise.all([
      this.client.list<Block>("/v1/blocks/"),
      this.agentsWith("blocks"),
      scope ? [] : this.client.list<WireConversation & { isolated_block_ids?: string[] }>("/v1/conversations/"),
    ]);
    const isolated = new Set(conversations.flatMap(({ isolated_block_ids = [] }) => isolated_block_ids));
    const attached = usersAmong(agents, "blocks");
    const seeds = Object.assign({}, ...agents.map(({ metadata }) => metadata?.[SEEDS_KEY]));
    // Hidden blocks show only inside their agents.
    const embedded = agents.flatMap((agent) => (agent.blocks ?? []) as Block[]);
    const blocks = new Map([...embedded, ...listed].map((block) => [block.id, block]));
    return [...blocks.values()]
      .filter((block) => !isBookkeeping(block))
      .map((block) => ({
        ...toBlockItem(block, attached.get(block.id) ?? [], seeds),
        heldBy: isolated.has(block.id) ? "a conversation" : block.is_template ? "a template" : undefined,
      }));
  }

  private async archives(scope: Scope): Promise<Items["archive"][]> {
    const agent_id = scope?.length === 1 ? scope[0]?.id : undefined;
    const archives = await this.client.list<Archive>("/v1/archives/", { agent_id });
    return pLimit(PARALLEL).map(archives, async (archive) => {
      const path = `/v1/archives/${archive.id}/agents`;
      const agents = await this.client.list<NamedId>(path, { include: ["agent.tags"] }).catch(noneIfGone);
      return toArchiveItem(archive, agents.map(namedId));
    });
  }

  private async tools(): Promise<Items["tool"][]> {
    const [tools, attached] = await Promise.all([this.client.list<Tool>("/v1/tools/"), this.users("tools")]);
    return tools.map((tool) => toToolItem(tool, attached.get(tool.id) ?? []));
  }

  private async folders(scope: Scope): Promise<{ folder: Items["folder"]; files: readonly LiveFile[] }[]> {
    const folders = await this.bareFolders();
    if (folders.length === 0) return [];
    const attached = await this.users("sources");
    const wanted = new Set(scope?.map(({ id }) => id));
    const used = folders.filter(({ id }) => !scope || attached.get(id)?.some((agent) => wanted.has(agent.id)));
    const byFolder = await filesByFolder(
      this.client,
      used.map(({ id }) => id),
    );
    return used.map((folder) => {
      const files = byFolder.get(folder.id) ?? [];
      const names = files.map(({ name }) => name).sort();
      return { folder: { ...folder, agents: attached.get(folder.id) ?? [], files: names }, files };
    });
  }

  private async bareFolders(): Promise<Omit<Items["folder"], "agents" | "files">[]> {
    if (this.client.isCloud) {
      // Repositories belong to the organization, and only this project's agents can be asked.
      const heldBy = "perhaps another project";
      const repositories = await readRepositories(this.client);
      return repositories.map(({ id, name, mark }) => ({ id, name, ...ownershipOf(() => mark), heldBy }));
    }
    const folders = await this.client.list<Folder>("/v1/folders/").catch((error: unknown) => {
      if (statusOf(error) !== 400) throw error;
      const message = `This server has retired folders. ${messageOf(error)}`;
      this.client.context.emit({ type: "diagnostic", diagnostic: { severity: "notice", message } });
      return [];
    });
    return folders.map(toFolderItem);
  }

  private async files(scope: Scope): Promise<Items["file"][]> {
    return (await this.folders(scope)).flatMap(({ folder: { name, stack, agents }, files }) =>
      files.map((file) => ({
        id: file.id,
        name: file.name,
        stack,
        agents,
        folders: [name],
        size: file.size,
      })),
    );
  }

  private async mcpServers(): Promise<Items["mcp_server"][]> {
    const servers = await this.client.page<McpServer>("/v1/mcp-servers/");
    if (servers.length === 0) return [];
    const [records, tools, attached] = await Promise.all([
      blocksTagged(this.client, recordTag("mcp_server")),
      listTools(this.client, { tool_types: ["external_mcp"] }),
      this.users("tools"),
    ]);
    return servers.map((server) => {
      const own = tools.filter((tool) => {
        const { id, name } = mcpServerOf(tool);
        return id ? id === server.id : name === server.server_name;
      });
      const agents = new Map(own.flatMap(({ id }) => attached.get(id) ?? []).map((agent) => [agent.id, agent]));
      // A record names its server until it can hold the id.
      const readMark = (): Mark | undefined =>
        recordsAmong("mcp_server", records)
          .map(({ mark }) => mark)
          .find(({ id, name }) => (id ? id === server.id : name === server.server_name));
      return toMcpServerItem(server, readMark, [...agents.values()], own.map(({ name }) => name ?? "").sort());
    });
  }

  private async conversations(scope: Scope): Promise<Items["conversation"][]> {
    const [conversations, agents] = await Promise.all([
      this.client.list<WireConversation>("/v1/conversations/", {
        agent_id: scope?.length === 1 ? scope[0]?.id : undefined,
      }),
      scope ?? this.client.list<NamedId>("/v1/agents/", { include: ["agent.tags"] }),
    ]);
    const byId = new Map(agents.map((agent) => [agent.id, agent]));
    return conversations.map((conversation) => toConversationItem(conversation, byId.get(conversation.agent_id ?? "")));
  }

  private async models(): Promise<Items["model"][]> {
    const read = async (type: Items["model"]["type"], path: string): Promise<Items["model"][]> =>
      (await this.client.page<ModelRow>(path)).flatMap(({ handle, context_window }) =>
        handle
          ? [{ id: type === "chat" ? handle : `${type}:${handle}`, name: handle, type, contextWindow: context_window }]
          : [],
      );
    return (await Promise.all([read("chat", "/v1/models/"), read("embedding", "/v1/models/embedding")])).flat();
  }
}

function usersAmong(agents: readonly AgentState[], relation: Relation): Users {
  const users = new Map<string, NamedId[]>();
  for (const agent of agents) {
    for (const { id = "" } of agent[relation] ?? []) {
      if (!users.has(id)) users.set(id, []);
      users.get(id)?.push(namedId(agent));
    }
  }
  return users;
}
