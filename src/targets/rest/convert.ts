// From the API's objects to the live model.
import type { AgentState } from "@letta-ai/letta-client/resources/agents/agents";
import type { Archive } from "@letta-ai/letta-client/resources/archives/archives";
import type { BlockResponse } from "@letta-ai/letta-client/resources/blocks/blocks";
import type { FileListResponse } from "@letta-ai/letta-client/resources/folders/files";
import type { Folder } from "@letta-ai/letta-client/resources/folders/folders";
import type { Tool } from "@letta-ai/letta-client/resources/tools";
import type {
  LiveAgent,
  LiveArchive,
  LiveBlock,
  LiveFile,
  LiveFolder,
  LiveMcpServer,
  LiveTool,
} from "../../resources/live";
import { flattenConnection } from "../../resources/mcp-server";
import type { ToolRuleSpec } from "../../schema/resources";
import {
  MERGING_KEY,
  markInMetadata,
  marksInTags,
  SEED_KEY,
  splitDescription,
  stackTag,
  withoutMarkTags,
} from "./marks";

export type { AgentState, Archive, BlockResponse as Block, FileListResponse as FolderFile, Folder, Tool };

export interface McpServer {
  readonly id: string;
  readonly server_name: string;
  readonly mcp_server_type: string;
  readonly server_url?: string;
  readonly auth_token?: string | null;
  readonly custom_headers?: Record<string, string> | null;
  readonly command?: string;
  readonly args?: string[];
  readonly env?: Record<string, string> | null;
}

/** What an update of an agent must send back. */
export type AgentNative = Pick<
  AgentState,
  | "agent_type"
  | "metadata"
  | "llm_config"
  | "model_settings"
  | "max_files_open"
  | "per_file_view_window_char_limit"
  | "tags"
>;

export const AGENT_RELATIONS = ["agent.blocks", "agent.tools", "agent.sources", "agent.tags"] as const;

export function toAgent(agent: AgentState): LiveAgent {
  const { id, name, llm_config, metadata, model_settings, max_files_open, per_file_view_window_char_limit, tags } =
    agent;
  const native: AgentNative = {
    agent_type: agent.agent_type,
    metadata,
    llm_config,
    model_settings,
    max_files_open,
    per_file_view_window_char_limit,
    tags,
  };
  const mark = markInMetadata("agent", metadata, id);
  return {
    kind: "agent",
    id,
    name,
    mark,
    unlisted: mark && !tags?.includes(stackTag(mark.stack)),
    // model_settings is no faithful echo; llm_config is what runs.
    settings: {
      name,
      description: agent.description ?? "",
      model: llm_config.handle ?? agent.model ?? undefined,
      context_window: llm_config.context_window,
      max_tokens: llm_config.max_tokens ?? undefined,
      temperature: llm_config.temperature,
      reasoning: llm_config.enable_reasoner,
      embedding: agent.embedding_config?.handle ?? agent.embedding ?? undefined,
      system_prompt: agent.system,
      compaction: { ...agent.compaction_settings },
    },
    embeddingConfig: agent.embedding_config ? { ...agent.embedding_config } : undefined,
    tags: withoutMarkTags(tags),
    blocks: (agent.blocks ?? []).map((block) => block.id ?? ""),
    folders: (agent.sources ?? []).map((folder) => folder.id),
    tools: (agent.tools ?? []).map((tool) => ({ id: tool.id, name: tool.name ?? "" })),
    mergeUnfinished: metadata?.[MERGING_KEY] === true,
    rules: (agent.tool_rules ?? []) as ToolRuleSpec[],
    native,
  };
}

export type BlockNative = Pick<BlockResponse, "tags" | "metadata">;

export function toBlock({ id, label, value, description, limit, read_only, tags, metadata }: BlockResponse): LiveBlock {
  const seed = metadata?.[SEED_KEY];
  const native: BlockNative = { tags, metadata };
  return {
    kind: "block",
    id,
    name: label ?? "",
    mark: marksInTags("block", tags, id)[0],
    value,
    description: description ?? "",
    limit,
    readOnly: read_only ?? false,
    seed: typeof seed === "string" ? seed : undefined,
    native,
  };
}

export function toFolder({ id, name, description, embedding_config, metadata }: Folder): LiveFolder {
  const mark = markInMetadata("folder", metadata, id);
  return {
    kind: "folder",
    id,
    name,
    mark,
    description: description ?? "",
    embedding: embedding_config.handle ?? undefined,
    embeddingConfig: { ...embedding_config },
    files: [],
    native: metadata,
  };
}

export function toFile({
  id = "",
  original_file_name,
  file_name,
  file_size,
  processing_status,
}: FileListResponse): LiveFile {
  return {
    id,
    name: original_file_name ?? file_name ?? "",
    size: file_size ?? undefined,
    failed: processing_status === "error",
  };
}

export function toArchive({ id, name, description, embedding_config }: Archive): LiveArchive {
  return {
    kind: "archive",
    id,
    name,
    ...splitDescription(description, id),
    embedding: embedding_config?.handle ?? undefined,
    embeddingConfig: embedding_config ? { ...embedding_config } : undefined,
  };
}

/** `stack` picks one mark from those of a jointly owned tool. */
export function toTool(tool: Tool, stack: string): LiveTool {
  const marks = marksInTags("tool", tool.tags, tool.id);
  const type = tool.tool_type ?? "custom";
  return {
    kind: "tool",
    id: tool.id,
    name: tool.name ?? "",
    mark: marks.find((mark) => mark.stack === stack),
    otherOwners: marks.map((mark) => mark.stack).filter((owner) => owner !== stack),
    origin: type === "custom" ? "custom" : type === "external_mcp" ? "mcp" : "builtin",
    source: tool.source_code ?? undefined,
    description: tool.description ?? undefined,
    describedByDocstring: tool.description === tool.json_schema?.description,
    pipRequirements: (tool.pip_requirements ?? []).map(({ name, version }) => (version ? `${name}==${version}` : name)),
    requiresApproval: tool.default_requires_approval ?? false,
    returnCharLimit: tool.return_char_limit,
    native: tool.tags,
  };
}

export function toMcpServer(server: McpServer, tools: readonly Tool[] = []): LiveMcpServer {
  const custom = server.custom_headers ?? {};
  // The server sends its token only when it has no custom headers.
  const headers = Object.keys(custom).length === 0 && server.auth_token ? { Authorization: server.auth_token } : custom;
  const { mcp_server_type: transport, server_url: url, command, args = [] } = server;
  const connection = Object.entries(
    flattenConnection({ transport, url, command, args, headers, env: server.env ?? {} }),
  );
  return {
    kind: "mcp_server",
    id: server.id,
    name: server.server_name,
    connection: Object.fromEntries(
      connection.map(([field, value]) => [field, isMasked(value.reveal()) ? undefined : value]),
    ),
    tools: tools.map((tool) => ({ id: tool.id, name: tool.name ?? "" })),
  };
}

export function isMasked(value: string | null | undefined): boolean {
  return value == null || /\*{3}|^<(encrypted|redacted)>$/i.test(value);
}

/** The settings that make another agent like this one. */
export function setupOf(agent: AgentState): Record<string, unknown> {
  const { description, system, agent_type, llm_config, embedding_config, compaction_settings, timezone, tool_rules } =
    agent;
  return { description, system, agent_type, llm_config, embedding_config, compaction_settings, timezone, tool_rules };
}
