// The kinds of object that operations know, in one table. It is loaded at start-up, so it imports only types.
import type { AttachedItem, Item, ItemKind, Items } from "../targets/operating/items";

export interface Column<T> {
  readonly title: string;
  readonly value: (item: T) => string | number | undefined;
  /** Only in a wide table. */
  readonly wide?: boolean;
  /** It may be cut short to fit. */
  readonly elastic?: boolean;
  /** The width below which it would say nothing. */
  readonly narrowest?: number;
}

export interface KindInfo<T = Item> {
  readonly singular: string;
  readonly plural: string;
  /** A name for examples. */
  readonly sample: string;
  /** Agents attach it, so it may be shared or orphaned. */
  readonly attached?: boolean;
  /** `get all` lists it. */
  readonly inOverview?: boolean;
  readonly removable?: boolean;
  /** `cleanup` takes its orphans. */
  readonly swept?: boolean;
  readonly copyable?: boolean;
  readonly columns: readonly Column<T>[];
}

const name: Column<Item> = { title: "NAME", value: (item) => item.name };
const id: Column<Item> = { title: "ID", value: (item) => item.id, wide: true };
const stack: Column<Item> = {
  title: "STACK",
  value: (item) => (item.kept ? `${item.stack} (kept)` : item.stack),
  elastic: true,
};
const description: Column<Item> = { title: "DESCRIPTION", value: (item) => item.description, elastic: true };
const agents: Column<AttachedItem> = {
  title: "AGENTS",
  value: ({ agents }) => (agents.length > 1 ? `${agents.length} agents` : agents[0]?.name),
  elastic: true,
};
const embedding: Column<{ readonly embedding?: string }> = {
  title: "EMBEDDING",
  value: (item) => item.embedding,
  wide: true,
  elastic: true,
};

export function shortTime(time: string | undefined): string | undefined {
  return time?.slice(0, 16).replace("T", " ");
}

export const KINDS: { readonly [K in ItemKind]: KindInfo<Items[K]> } = {
  agent: {
    singular: "agent",
    plural: "agents",
    sample: "triage",
    inOverview: true,
    removable: true,
    copyable: true,
    columns: [
      name,
      { title: "MODEL", value: (agent) => agent.model, elastic: true, narrowest: 26 },
      stack,
      { title: "BLOCKS", value: (agent) => agent.blocks?.length, wide: true },
      { title: "TOOLS", value: (agent) => agent.tools?.length, wide: true },
      { title: "FOLDERS", value: (agent) => agent.folders?.length, wide: true },
      { title: "FILES", value: (agent) => agent.files, wide: true },
      { title: "MCP", value: (agent) => agent.mcpServers?.length, wide: true },
      { title: "TAGS", value: (agent) => agent.tags.join(","), elastic: true },
      description,
      id,
    ],
  },
  block: {
    singular: "block",
    plural: "blocks",
    sample: "policy",
    attached: true,
    inOverview: true,
    removable: true,
    swept: true,
    copyable: true,
    columns: [
      name,
      agents,
      { title: "OWNER", value: (block) => block.owner },
      { title: "SIZE", value: (block) => block.characters },
      { title: "LIMIT", value: (block) => block.limit, wide: true },
      stack,
      description,
      id,
    ],
  },
  archive: {
    singular: "archive",
    plural: "archives",
    sample: "cases",
    attached: true,
    inOverview: true,
    removable: true,
    swept: true,
    copyable: true,
    columns: [name, agents, stack, embedding, description, id],
  },
  tool: {
    singular: "tool",
    plural: "tools",
    sample: "lookup_order",
    attached: true,
    inOverview: true,
    removable: true,
    columns: [name, { title: "ORIGIN", value: (tool) => tool.origin }, agents, stack, description, id],
  },
  folder: {
    singular: "folder",
    plural: "folders",
    sample: "manuals",
    attached: true,
    inOverview: true,
    removable: true,
    swept: true,
    copyable: true,
    columns: [
      name,
      { title: "FILES", value: (folder) => folder.files.length },
      agents,
      stack,
      embedding,
      description,
      id,
    ],
  },
  file: {
    singular: "file",
    plural: "files",
    sample: "returns.md",
    attached: true,
    columns: [
      name,
      { title: "FOLDERS", value: (file) => file.folders.join(","), elastic: true },
      { title: "BYTES", value: (file) => file.size },
      agents,
      stack,
      id,
    ],
  },
  mcp_server: {
    singular: "mcp-server",
    plural: "mcp-servers",
    sample: "crm",
    attached: true,
    inOverview: true,
    removable: true,
    columns: [
      name,
      { title: "TRANSPORT", value: (server) => server.transport },
      { title: "TOOLS", value: (server) => server.tools.length },
      agents,
      stack,
      { title: "ADDRESS", value: (server) => server.address, elastic: true },
      id,
    ],
  },
  conversation: {
    singular: "conversation",
    plural: "conversations",
    sample: "conv-7f3a91c2",
    columns: [
      { ...id, wide: false },
      { ...agents, title: "AGENT" },
      { title: "CREATED", value: (conversation) => shortTime(conversation.createdAt), wide: true },
      { title: "LAST ACTIVE", value: (conversation) => shortTime(conversation.lastActiveAt) },
      { ...description, title: "SUMMARY" },
    ],
  },
  model: {
    singular: "model",
    plural: "models",
    sample: "openai/gpt-4.1",
    columns: [
      name,
      { title: "TYPE", value: (model) => model.type },
      { title: "CONTEXT", value: (model) => model.contextWindow },
      { ...description, wide: true },
    ],
  },
};

export function kindsWith<K extends ItemKind = ItemKind>(trait?: keyof KindInfo): K[] {
  return (Object.keys(KINDS) as K[]).filter((kind) => trait === undefined || KINDS[kind][trait]);
}
