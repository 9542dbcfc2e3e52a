import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import type { AgentQuery, Inventory, Readers } from "../../operating/contract";
import type { AgentDetails, AgentFile, AgentItem, AgentLinks, ContextUsage } from "../../operating/items";
import { maskMetadata, maskValues } from "../../operating/masking";
import { type RestClient, statusOf } from "../client";
import type { AgentState } from "../convert";
import { withoutMarkMetadata } from "../marks";
import { sharedWith } from "../repositories";
import { type FolderFiles, filesByFolder, RestReaders, withFolders } from "./readers";
import { mcpServerOf, toAgentItem } from "./to-items";

const LINKS = ["agent.blocks", "agent.tools", "agent.sources"];

const CONTEXT_PARTS = {
  systemPrompt: "num_tokens_system",
  memoryBlocks: "num_tokens_core_memory",
  memoryFiles: "num_tokens_memory_filesystem",
  folders: "num_tokens_directories",
  tools: "num_tokens_functions_definitions",
  toolRules: "num_tokens_tool_usage_rules",
  memoryMetadata: "num_tokens_external_memory_summary",
  summary: "num_tokens_summary_memory",
  messages: "num_tokens_messages",
} as const;

export class RestInventory implements Inventory {
  public readonly readers: Readers;

  public constructor(private readonly client: RestClient) {
    this.readers = new RestReaders(client).byKind;
  }

  public async agents({ id, name, tags, hidden, links, fileCounts }: AgentQuery): Promise<AgentItem[]> {
    const include = ["agent.tags", ...(links ? LINKS : [])];
    const query = { name, tags, match_all_tags: tags && true, show_hidden_agents: hidden, include };
    const listed = await (id ? this.byId(id, include) : this.client.list<AgentState>("/v1/agents/", query));
    if (!links) return listed.map(toAgentItem);
    const agents = await withFolders(this.client, listed);
    const files = fileCounts ? await this.filesFor(agents) : undefined;
    return agents.map((agent) => ({ ...toAgentItem(agent), ...linksOf(agent, files) }));
  }

  public async agentDetails({ id, name }: NamedId): Promise<AgentDetails> {
    const [[agent], archives] = await Promise.all([
      this.byId(id, ["agent.tags", "agent.secrets", ...LINKS]).then((found) => withFolders(this.client, found)),
      this.client.list<NamedId>("/v1/archives/", { agent_id: id }),
    ]);
    if (!agent) throw new LettaformError(`${name} has just been deleted.`);
    return {
      ...toAgentItem(agent),
      maxTokens: agent.llm_config?.max_tokens ?? undefined,
      temperature: agent.llm_config?.temperature,
      ...linksOf(agent, await this.filesFor([agent])),
      archives: archives.map((archive) => archive.name),
      secrets: maskValues((agent.secrets ?? []).map(({ key }) => key)),
      metadata: maskMetadata(withoutMarkMetadata(agent.metadata)),
      systemPrompt: agent.system,
    };
  }

  public async filesOf(agent: NamedId): Promise<AgentFile[]> {
    if (this.client.isCloud) {
      const folders = await sharedWith(this.client, agent.id);
      const held = await filesByFolder(
        this.client,
        folders.map(({ id }) => id),
      );
      return folders.flatMap(
        (folder) => held.get(folder.id)?.map(({ id, name }) => ({ id, name, folder: folder.name })) ?? [],
      );
    }
    const files = new Map<string, AgentFile>();
    for (let after: string | undefined; ; ) {
      // The cursor skips rows in descending order.
      const query = { limit: 1000, order: "asc", after };
      const page = await this.client.send((letta) =>
        letta.get<AgentFilesPage>(`/v1/agents/${agent.id}/files`, { query }),
      );
      const known = files.size;
      for (const { file_id: id, file_name: name, folder_name: folder, is_open: open } of page.files) {
        files.set(id, { id, name: name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : name, folder, open });
      }
      if (!page.has_more || files.size === known) return [...files.values()];
      after = page.next_cursor;
    }
  }

  public async contextOf(agent: NamedId, conversation_id?: string): Promise<ContextUsage> {
    const window = await this.client.send((letta) =>
      letta.get<Record<string, number>>(`/v1/agents/${agent.id}/context`, { query: { conversation_id } }),
    );
    return {
      limit: window.context_window_size_max,
      used: window.context_window_size_current ?? 0,
      parts: Object.fromEntries(Object.entries(CONTEXT_PARTS).map(([part, field]) => [part, window[field] ?? 0])),
      messages: window.num_messages,
    };
  }

  public async version(): Promise<string | undefined> {
    // The health route asks for no key.
    const [health] = await Promise.all([
      this.client.send((letta) => letta.get<{ version?: string }>("/v1/health/")),
      this.client.page("/v1/agents/", { limit: 1, include: ["agent.tags"] }),
    ]);
    return health.version;
  }

  private async byId(id: string, include: readonly string[]): Promise<AgentState[]> {
    try {
      const path = `/v1/agents/${encodeURIComponent(id)}`;
      return [await this.client.send((letta) => letta.get<AgentState>(path, { query: { include } }))];
    } catch (error) {
      // A real id that is refused in another way may still be an agent's, and must not pass for a deleted one.
      const absent = /^agent-[\da-f]{8}-[\da-f]{4}-4[\da-f-]{21}$/.test(id) ? [404] : [400, 404, 422];
      if (absent.includes(statusOf(error) ?? 0)) return [];
      throw error;
    }
  }

  private async filesFor(agents: readonly AgentState[]): Promise<FolderFiles> {
    return filesByFolder(
      this.client,
      agents.flatMap(({ sources = [] }) => sources.map(({ id }) => id)),
    );
  }
}

interface AgentFilesPage {
  readonly files: readonly { file_id: string; file_name: string; folder_name: string; is_open: boolean }[];
  readonly has_more: boolean;
  readonly next_cursor?: string;
}

function linksOf({ blocks = [], tools = [], sources = [] }: AgentState, files?: FolderFiles): AgentLinks {
  return {
    blocks: blocks.map(({ label }) => label ?? "").sort(),
    tools: tools.map(({ name }) => name ?? "").sort(),
    folders: sources.map(({ name }) => name).sort(),
    mcpServers: [...new Set(tools.flatMap((tool) => mcpServerOf(tool).name ?? []))].sort(),
    files: files && sources.reduce((sum, { id }) => sum + (files.get(id)?.length ?? 0), 0),
  };
}
