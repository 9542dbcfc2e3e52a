// The runtime has no bulk read of memory, so blocks, folders and files cost a listing an agent.
import pLimit from "p-limit";
import type { NamedId } from "../../../resources/live";
import type { AgentQuery, Inventory, Readers } from "../../operating/contract";
import {
  type AgentDetails,
  type AgentFile,
  type AgentItem,
  type AgentLinks,
  type BlockItem,
  type McpServerItem,
  type ModelItem,
  namedId,
  ownershipOf,
  toConversationItem,
} from "../../operating/items";
import { maskAddress, maskValues } from "../../operating/masking";
import { listAgents, listConversations } from "../agents";
import { unlessGone } from "../client";
import type { Connection } from "../disk";
import { McpSettings } from "../mcp";
import { AGENTS_READ_AT_ONCE } from "../memory";
import type { RuntimeAgent } from "../protocol";
import { settingsOf } from "../settings";
import { markOf, RUNTIME_TAGS, withoutMarks } from "../tags";
import { MemoryView } from "./memory-items";

type Scope = readonly NamedId[] | undefined;

export function usersTags({ tags }: RuntimeAgent): string[] {
  return withoutMarks(tags).filter((tag) => !RUNTIME_TAGS.includes(tag));
}

export class RuntimeInventory implements Inventory {
  public readonly readers: Readers;

  public constructor(private readonly connection: Connection) {
    const { client, embedded } = connection;
    this.readers = {
      block: (scope) => this.fromEach(scope, (view) => view.blocks()),
      folder: (scope) => this.fromEach(scope, (view) => view.folders()),
      file: (scope) => this.fromEach(scope, (view) => view.files()),
      conversation: (scope) =>
        this.fromEach(scope, async ({ agent }) =>
          (await listConversations(client, agent.id)).map((wire) => toConversationItem(wire, agent)),
        ),
      model: () => this.models(),
      ...(embedded && { mcp_server: (scope) => this.mcpServers(new McpSettings(embedded, client.context), scope) }),
    };
  }

  public async agents({ id, name, tags = [], fileCounts }: AgentQuery): Promise<AgentItem[]> {
    const agents = (await listAgents(this.connection))
      .filter((agent) => (id ?? agent.id) === agent.id && (name ?? agent.name) === agent.name)
      .filter((agent) => tags.every((tag) => agent.tags.includes(tag)));
    if (!fileCounts) return agents.map(toAgentItem);
    const linked = await pLimit(AGENTS_READ_AT_ONCE).map(agents, async (agent) => {
      const links = await unlessGone(this.linksOf(agent));
      return links ? [{ ...toAgentItem(agent), ...links }] : [];
    });
    return linked.flat();
  }

  public async agentDetails({ id: agent_id }: NamedId): Promise<AgentDetails> {
    const { client } = this.connection;
    const { agent } = await client.request("agent_retrieve", { agent_id });
    const [links, { secrets }] = await Promise.all([this.linksOf(agent), client.request("secret_list", { agent_id })]);
    const { max_tokens: maxTokens, temperature, system_prompt: systemPrompt = "" } = settingsOf(agent);
    const masked = maskValues(secrets.map(({ key }) => key));
    return { ...toAgentItem(agent), maxTokens, temperature, ...links, secrets: masked, systemPrompt };
  }

  public async filesOf(agent: AgentItem): Promise<AgentFile[]> {
    const files = await this.fromEach([agent], (view) => view.files());
    return files.map(({ id, name, folders }) => ({ id, name, folder: folders.join(",") }));
  }

  public seededFiles(agents: readonly AgentItem[]): Promise<BlockItem[]> {
    return this.fromEach(agents, (view) => view.seededFiles());
  }

  public async version(): Promise<string> {
    return `Letta Code ${(await this.connection.client.request("app_server_info")).letta_code_version}`;
  }

  private async linksOf(agent: RuntimeAgent): Promise<Partial<AgentLinks>> {
    const view = new MemoryView(this.connection, agent);
    const [blocks, folders] = await Promise.all([view.blocks(), view.folders()]);
    return {
      blocks: blocks
        .filter(({ missing, kept }) => !missing && !kept)
        .map(({ name }) => name)
        .sort(),
      folders: folders.map(({ name }) => name),
      mcpServers: view.manifest.mcpServers.map(({ name }) => name),
      files: folders.reduce((sum, { files }) => sum + files.length, 0),
    };
  }

  private async fromEach<T>(scope: Scope, read: (view: MemoryView) => Promise<T[]>): Promise<T[]> {
    const ids = new Set(scope?.map(({ id }) => id));
    const agents = (await listAgents(this.connection)).filter(({ id }) => !scope || ids.has(id));
    agents.sort((a, b) => (a.name < b.name ? -1 : 1));
    const found = await pLimit(AGENTS_READ_AT_ONCE).map(agents, (agent) =>
      unlessGone(read(new MemoryView(this.connection, agent))),
    );
    return found.flatMap((items) => items ?? []);
  }

  private async mcpServers(settings: McpSettings, scope: Scope): Promise<McpServerItem[]> {
    const configs = await settings.readAll();
    return this.fromEach(scope, async ({ agent, manifest, ownership }) =>
      (configs.get(agent.id) ?? []).map(({ name, transport = "stdio", url, command, args, headers = {}, env = {} }) => {
        const deployed = manifest.mcpServers.find((server) => server.name === name);
        return {
          id: `${agent.id}:${name}`,
          name,
          stack: deployed && ownership.stack,
          agents: [namedId(agent)],
          transport,
          address: maskAddress(url, command, args),
          headers: maskValues(Object.keys(headers)),
          env: maskValues(Object.keys(env)),
          tools: deployed?.tools ?? [],
        };
      }),
    );
  }

  private async models(): Promise<ModelItem[]> {
    const { entries } = await this.connection.client.request("list_models");
    // The runtime lists a model once for each level of reasoning.
    const models = new Map<string, ModelItem>();
    for (const { handle, updateArgs } of entries as { handle: string; updateArgs?: { context_window?: number } }[]) {
      models.set(handle, { id: handle, name: handle, type: "chat", contextWindow: updateArgs?.context_window });
    }
    return [...models.values()];
  }
}

function toAgentItem(agent: RuntimeAgent): AgentItem {
  const { description, model, context_window: contextWindow } = settingsOf(agent);
  return {
    id: agent.id,
    name: agent.name,
    ...ownershipOf(() => markOf(agent)),
    description,
    model,
    contextWindow,
    tags: usersTags(agent).sort(),
    lastActiveAt: agent.last_run_completion,
  };
}
