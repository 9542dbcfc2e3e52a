// From the server's objects to what inspection shows.
import type { NamedId } from "../../../resources/live";
import type { Mark } from "../../../resources/marks";
import { characterCount } from "../../../schema/values";
import {
  type AgentItem,
  type ArchiveItem,
  type BlockItem,
  type FolderItem,
  type McpServerItem,
  ownershipOf,
  type ToolItem,
} from "../../operating/items";
import { maskAddress, maskValues } from "../../operating/masking";
import { type AgentState, type Archive, type Block, type Folder, type McpServer, type Tool, toBlock } from "../convert";
import { markInMetadata, marksInTags, splitDescription, withoutMarkTags } from "../marks";

type Users = readonly NamedId[];

export function toAgentItem(agent: AgentState): AgentItem {
  return {
    id: agent.id,
    name: agent.name,
    ...ownershipOf(() => markInMetadata("agent", agent.metadata, agent.id)),
    description: agent.description ?? undefined,
    model: agent.llm_config?.handle ?? agent.model ?? agent.llm_config?.model,
    embedding: agent.embedding_config?.handle ?? agent.embedding ?? undefined,
    contextWindow: agent.llm_config?.context_window,
    tags: withoutMarkTags(agent.tags).sort(),
    createdAt: agent.created_at ?? undefined,
    lastActiveAt: agent.last_run_completion ?? undefined,
  };
}

/** `seeds` are those that agents hold for the blocks made with them, by hash. */
export function toBlockItem(block: Block, agents: Users, seeds: Readonly<Record<string, unknown>> = {}): BlockItem {
  const { id, name, description, limit, readOnly, value, seed: own } = toBlock({ ...block, tags: [] });
  let mark: Mark<"block"> | undefined;
  const ownership = ownershipOf(() => {
    [mark] = marksInTags("block", block.tags, id);
    return mark;
  });
  const seed = mark && mark.owner !== "code" ? (own ?? seeds[mark.hash]) : undefined;
  return {
    id,
    name,
    ...ownership,
    description,
    agents,
    owner: mark?.owner,
    characters: characterCount(value),
    limit,
    readOnly,
    value,
    seed: typeof seed === "string" ? seed : undefined,
  };
}

export function toArchiveItem({ id, name, description, embedding_config }: Archive, agents: Users): ArchiveItem {
  let plain: string | undefined;
  const ownership = ownershipOf(() => {
    const split = splitDescription(description, id);
    plain = split.description;
    return split.mark;
  });
  return { id, name, ...ownership, description: plain, agents, embedding: embedding_config?.handle ?? undefined };
}

export function toToolItem(tool: Tool, agents: Users): ToolItem {
  const origin = tool.tool_type === "custom" ? "custom" : tool.tool_type === "external_mcp" ? "mcp" : "builtin";
  const jointMark = (): Mark<"tool"> | undefined => {
    const marks = marksInTags("tool", tool.tags, tool.id);
    return (
      marks[0] && {
        ...marks[0],
        stack: marks
          .map(({ stack }) => stack)
          .sort()
          .join(","),
      }
    );
  };
  return {
    id: tool.id,
    name: tool.name ?? "",
    ...ownershipOf(jointMark),
    description: tool.description ?? undefined,
    agents,
    origin,
    requiresApproval: tool.default_requires_approval ?? false,
    source: origin === "custom" ? (tool.source_code ?? undefined) : undefined,
  };
}

export function toFolderItem(folder: Folder): Omit<FolderItem, "agents" | "files"> {
  return {
    id: folder.id,
    name: folder.name,
    ...ownershipOf(() => markInMetadata("folder", folder.metadata, folder.id)),
    description: folder.description ?? undefined,
    embedding: folder.embedding_config?.handle ?? undefined,
  };
}

/** The name of the MCP server that a tool came from, and its id where the tool records it. */
export function mcpServerOf(tool: Tool): { readonly name?: string; readonly id?: string } {
  const origin = tool.metadata_?.mcp as { server_id?: string } | undefined;
  return { name: tool.tags?.find((tag) => tag.startsWith("mcp:"))?.slice("mcp:".length), id: origin?.server_id };
}

export function toMcpServerItem(
  server: McpServer,
  readMark: () => Mark | undefined,
  agents: Users,
  tools: readonly string[],
): McpServerItem {
  return {
    id: server.id,
    name: server.server_name,
    ...ownershipOf(readMark),
    agents,
    transport: server.mcp_server_type,
    address: maskAddress(server.server_url, server.command, server.args),
    headers: maskValues([...(server.auth_token ? ["Authorization"] : []), ...Object.keys(server.custom_headers ?? {})]),
    env: maskValues(Object.keys(server.env ?? {})),
    tools,
  };
}
