// Letta's agent files. The server would copy marks, and overwrite tools and MCP servers of the same name.
import { toFile } from "@letta-ai/letta-client";
import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import { isRecord, REDACTED } from "../../../schema/values";
import type { AgentFileData, AgentFiles, ImportSettings } from "../../operating/contract";
import { maskArguments, maskMetadata, maskUrl } from "../../operating/masking";
import type { RestClient } from "../client";
import { withoutMarkMetadata, withoutMarkTags } from "../marks";
import { sendOnce } from "./runs";

type Entry = Readonly<Record<string, unknown>>;

export class RestAgentFiles implements AgentFiles {
  public constructor(private readonly client: RestClient) {}

  public async export(agent: NamedId): Promise<AgentFileData> {
    const reply = await this.client.send((letta) => letta.get<unknown>(`/v1/agents/${agent.id}/export`));
    const file = withoutMarks((typeof reply === "string" ? JSON.parse(reply) : reply) as AgentFileData);
    return {
      ...file,
      agents: file.agents.map((entry) => ({ ...entry, metadata: maskMetadata(recordOf(entry.metadata)) })),
      mcp_servers: entriesOf(file.mcp_servers).map(maskServer),
    };
  }

  public async import(given: AgentFileData, { name, model, embedding }: ImportSettings): Promise<string> {
    const file = withoutMarks(given);
    const tools = await this.importableTools(entriesOf(file.tools));
    const toolIds = new Set(tools.map(({ id }) => id));
    // The server would give one name to every agent of the file, companions included.
    const agents = file.agents.map((agent, index) => ({
      ...this.withoutSecrets(agent),
      name: index === 0 ? name : agent.name,
      tool_ids: Array.isArray(agent.tool_ids) ? agent.tool_ids.filter((id) => toolIds.has(id)) : undefined,
    }));
    const upload = await toFile(Buffer.from(JSON.stringify({ ...file, agents, tools, mcp_servers: [] })), "agent.af");
    const settings = { model, embedding, override_existing_tools: false, append_copy_suffix: false };
    const { agent_ids } = await sendOnce(this.client, (letta) =>
      letta.agents.importFile({ file: upload, ...settings }),
    );
    const [id] = agent_ids;
    if (id === undefined) throw new LettaformError("The server imported no agent.");
    return id;
  }

  /** A file holds no MCP credentials, so its servers are not registered, and their tools must be there already. */
  private async importableTools(tools: readonly Entry[]): Promise<Entry[]> {
    const live = await this.client.list<{ id: string; name: string; source_code?: string | null }>("/v1/tools/");
    const existing = new Map<unknown, (typeof live)[number]>(live.map((tool) => [tool.name, tool]));
    return tools.filter(({ name, tool_type, source_code }) => {
      const found = existing.get(name);
      if (found && tool_type === "custom" && (found.source_code ?? "") !== (source_code ?? "")) {
        this.warn(`The server has another tool named ${name}. The agent gets that one, unchanged.`);
      }
      if (found || tool_type !== "external_mcp") return true;
      this.warn(`The MCP tool ${name} is left out: no server here offers it.`);
      return false;
    });
  }

  private withoutSecrets(agent: Entry): Entry {
    const names = Object.keys({ ...recordOf(agent.secrets), ...recordOf(agent.tool_exec_environment_variables) });
    if (names.length > 0) this.warn(`Set the secrets of ${agent.name} again: ${names.join(", ")}.`);
    const metadata = Object.entries(recordOf(agent.metadata)).filter(([, value]) => value !== REDACTED);
    return { ...agent, metadata: Object.fromEntries(metadata), secrets: {}, tool_exec_environment_variables: {} };
  }

  private warn(message: string): void {
    this.client.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  }
}

function recordOf(value: unknown): Entry {
  return isRecord(value) ? value : {};
}

function entriesOf(section: unknown): Entry[] {
  return Array.isArray(section) ? section.filter(isRecord) : [];
}

function withoutMarks(file: AgentFileData): AgentFileData {
  const unmarked = (entry: Entry): Entry => ({
    ...entry,
    ...(Array.isArray(entry.tags) && { tags: withoutMarkTags(entry.tags) }),
    ...(isRecord(entry.metadata) && { metadata: withoutMarkMetadata(entry.metadata) }),
    ...(isRecord(entry.metadata_) && { metadata_: withoutMarkMetadata(entry.metadata_) }),
  });
  const sections = ["agents", "blocks", "sources", "tools"].map((key) => [key, entriesOf(file[key]).map(unmarked)]);
  return { ...file, ...Object.fromEntries(sections) };
}

function maskServer(server: Entry): Entry {
  const { server_url: url, stdio_config: stdio } = server;
  const args = recordOf(stdio).args;
  return {
    ...server,
    server_url: typeof url === "string" ? maskUrl(url) : url,
    stdio_config: Array.isArray(args) ? { ...recordOf(stdio), args: maskArguments(args) } : stdio,
  };
}
