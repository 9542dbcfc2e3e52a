// What inspection shows of a target's objects. Fields are picked one by one, so no secret travels by accident.
import type { NamedId } from "../../resources/live";
import type { Mark } from "../../resources/marks";
import type { BlockOwner } from "../../schema/shapes";

export interface Ownership {
  /** The stack that owns it. */
  readonly stack?: string;
  /** Its name in that stack: `agent/name` for what is private to an agent. */
  readonly declaredAs?: string;
  /** It left the code, and is kept for what an agent wrote in it. */
  readonly kept?: boolean;
  /** Its removal policy says that it outlives its agent. */
  readonly retained?: boolean;
}

export interface Item extends NamedId, Ownership {
  readonly description?: string;
  /** The agents that use it. */
  readonly agents?: readonly NamedId[];
}

export interface AttachedItem extends Item {
  readonly agents: readonly NamedId[];
}

export interface AgentLinks {
  readonly blocks: readonly string[];
  readonly tools: readonly string[];
  readonly folders: readonly string[];
  readonly mcpServers: readonly string[];
  readonly files?: number;
}

export interface AgentItem extends Item, Partial<AgentLinks> {
  readonly model?: string;
  readonly embedding?: string;
  readonly contextWindow?: number;
  readonly tags: readonly string[];
  readonly createdAt?: string;
  readonly lastActiveAt?: string;
}

export interface AgentDetails extends AgentItem {
  readonly maxTokens?: number;
  readonly temperature?: number;
  readonly archives?: readonly string[];
  /** Values are masked. */
  readonly secrets: Readonly<Record<string, string>>;
  readonly metadata?: Readonly<Record<string, unknown>>;
  readonly systemPrompt: string;
}

export interface BlockItem extends AttachedItem {
  readonly owner?: BlockOwner;
  readonly characters: number;
  readonly limit?: number;
  readonly readOnly?: boolean;
  /** Why a block that no agent has is still in use. */
  readonly heldBy?: string;
  readonly value: string;
  /** The declared text as last deployed. */
  readonly seed?: string;
  /** Where blocks are files: it was seeded, and the agent has since moved or deleted it. */
  readonly missing?: boolean;
}

export interface ArchiveItem extends AttachedItem {
  readonly embedding?: string;
}

export interface ToolItem extends AttachedItem {
  readonly origin: "builtin" | "custom" | "mcp";
  readonly requiresApproval: boolean;
  readonly source?: string;
}

export interface FolderItem extends AttachedItem {
  readonly embedding?: string;
  /** Why it may be in use although no agent here has it. */
  readonly heldBy?: string;
  readonly files: readonly string[];
}

export interface FileItem extends AttachedItem {
  readonly folders: readonly string[];
  readonly size?: number;
}

export interface McpServerItem extends AttachedItem {
  readonly transport: string;
  /** The URL, or the command with its arguments; what looks like a secret is masked. */
  readonly address: string;
  /** Values are masked. */
  readonly headers: Readonly<Record<string, string>>;
  readonly env: Readonly<Record<string, string>>;
  readonly tools: readonly string[];
}

export interface ConversationItem extends AttachedItem {
  readonly createdAt?: string;
  readonly lastActiveAt?: string;
}

export interface ModelItem extends Item {
  readonly type: "chat" | "embedding";
  readonly contextWindow?: number;
}

export interface Items {
  readonly agent: AgentItem;
  readonly block: BlockItem;
  readonly archive: ArchiveItem;
  readonly tool: ToolItem;
  readonly folder: FolderItem;
  readonly file: FileItem;
  readonly mcp_server: McpServerItem;
  readonly conversation: ConversationItem;
  readonly model: ModelItem;
}

export type ItemKind = keyof Items;

export interface Passage {
  readonly id?: string;
  readonly text: string;
  readonly tags: readonly string[];
  readonly metadata?: Readonly<Record<string, unknown>>;
  readonly createdAt?: string;
}

/** A file as one agent sees it. */
export interface AgentFile extends NamedId {
  readonly folder: string;
  /** It is open in the agent's context. Absent where files are never held open. */
  readonly open?: boolean;
}

export interface ContextUsage {
  readonly limit?: number;
  readonly used: number;
  /** Tokens, by what takes them. */
  readonly parts: Readonly<Record<string, number>>;
  readonly messages?: number;
}

const UNREADABLE = "(unreadable mark)";

/** One damaged or newer mark must neither hide a whole listing nor make its object look unowned. */
export function ownershipOf(readMark: () => Mark | undefined): Ownership {
  try {
    const mark = readMark();
    if (!mark) return {};
    const retained = mark.removalPolicy === "retain" || undefined;
    return { stack: mark.stack, declaredAs: mark.name, kept: mark.kept, retained };
  } catch {
    return { stack: UNREADABLE };
  }
}

export function namedId({ id, name }: NamedId): NamedId {
  return { id, name };
}

/** As both targets send it. */
export interface WireConversation {
  readonly id: string;
  readonly agent_id: string | null;
  readonly summary?: string | null;
  readonly created_at?: string | null;
  readonly last_message_at?: string | null;
}

export function toConversationItem(wire: WireConversation, agent: NamedId | undefined): ConversationItem {
  return {
    id: wire.id,
    name: wire.id,
    description: wire.summary ?? undefined,
    agents: agent ? [namedId(agent)] : [],
    createdAt: wire.created_at ?? undefined,
    lastActiveAt: wire.last_message_at ?? undefined,
  };
}
