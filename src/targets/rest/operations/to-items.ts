// From the server's objects to what inspection shows.
import type { AgentState } from "@letta-ai/letta-client/resources/agents/agents";
import type { Archive } from "@letta-ai/letta-client/resources/archives/archives";
import type { BlockResponse } from "@letta-ai/letta-client/resources/blocks/blocks";
import type { Folder } from "@letta-ai/letta-client/resources/folders/folders";
import type { Tool } from "@letta-ai/letta-client/resources/tools";
import type { NamedId } from "../../../resources/live";
import { characterCount } from "../../../schema/values";
import type { AgentItem, ArchiveItem, BlockItem, FolderItem, McpServerItem, ToolItem } from "../../operating/items";
import { maskArguments, maskUrl, maskValues } from "../../operating/masking";
import { unmarkedTags } from "./unmarked";

export type { AgentState, Archive, BlockResponse, Folder, Tool };

type Users = readonly NamedId[];

export interface McpServerRow {
  readonly id: string;
  readonly server_name: string;
  readonly mcp_server_type: string;
  readonly server_url?: string;
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>> | null;
  readonly auth_header?: string | null;
  readonly auth_token?: string | null;
  readonly custom_headers?: Readonly<Record<string, string>> | null;
}

export function toAgentItem(agent: AgentState): AgentItem {
  return {
    id: agent.id,
    name: agent.name,
    description: agent.description ?? undefined,
    model: agent.llm_config?.handle ?? agent.model ?? agent.llm_config?.model,
    embedding: agent.embedding_config?.handle ?? agent.embedding ?? undefined,
    contextWindow: agent.llm_config?.context_window,
    tags: unmarkedTags(agent.tags).sort(),
    createdAt: agent.created_at ?? undefined,
    lastActiveAt: agent.last_run_completion ?? undefined,
  };
}

export function toBlockItem(block: BlockResponse, agents: Users): BlockItem {
  return {
    id: block.id,
    name: block.label ?? "",
    description: block.description ?? undefined,
    agents,
    characters: characterCount(block.value),
    limit: block.limit,
    readOnly: block.read_only,
    value: block.value,
  };
}

export function toArchiveItem(archive: Archive, agents: Users): ArchiveItem {
  return {
    id: archive.id,
    name: archive.name,
    description: archive.description ?? undefined,
    agents,
    embedding: archive.embedding_config?.handle ?? undefined,
  };
}

export function toToolItem(tool: Tool, agents: Users): ToolItem {
  const origin = tool.tool_type === "custom" ? "custom" : tool.tool_type === "external_mcp" ? "mcp" : "builtin";
  return {
    id: tool.id,
    name: tool.name ?? "",
    description: tool.description ?? undefined,
    agents,
    origin,
    requiresApproval: tool.default_requires_approval ?? false,
    source: origin === "custom" ? (tool.source_code ?? undefined) : undefined,
  };
}

export function toFolderItem(folder: Folder, agents: Users, files: readonly string[]): FolderItem {
  return {
    id: folder.id,
    name: folder.name,
    description: folder.description ?? undefined,
    agents,
    embedding: folder.embedding_config?.handle ?? undefined,
    files,
  };
}

/** The name of the MCP server that a tool came from, and its id where the tool records it. */
export function mcpServerOf(tool: Tool): { readonly name?: string; readonly id?: string } {
  const origin = tool.metadata_?.mcp as { server_id?: string } | undefined;
  return { name: tool.tags?.find((tag) => tag.startsWith("mcp:"))?.slice("mcp:".length), id: origin?.server_id };
}

export function toMcpServerItem(server: McpServerRow, agents: Users, tools: readonly string[]): McpServerItem {
  const { server_url: url, command = "", args = [] } = server;
  const authHeaders = server.auth_token ? [server.auth_header ?? "Authorization"] : [];
  return {
    id: server.id,
    name: server.server_name,
    agents,
    transport: server.mcp_server_type,
    address: url ? maskUrl(url) : maskArguments([command, ...args]).join(" "),
    headers: maskValues([...authHeaders, ...Object.keys(server.custom_headers ?? {})]),
    env: maskValues(Object.keys(server.env ?? {})),
    tools,
  };
}
