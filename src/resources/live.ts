// What a target holds, in terms that are the same for every target.

import type { Kind, ToolRuleSpec } from "../schema/resources";
import type { SecretValue } from "../schema/values";
import type { LiveFeatures } from "./agent-features";
import type { FileMark, Mark } from "./marks";

interface LiveObject<K extends Kind> {
  readonly kind: K;
  readonly id: string;
  /** Its name on the target; for a block, its label. */
  readonly name: string;
  /** Whichever stack's mark it carries. */
  readonly mark?: Mark<K>;
  /** Ids of all agents that use it. Read only for what may be removed or adopted. */
  readonly usedBy?: readonly string[];
}

/** An agent's plain settings, named as in the schema. A target leaves out those that it does not report. */
export interface AgentSettings {
  readonly name?: string;
  readonly description?: string;
  readonly model?: string;
  readonly context_window?: number;
  readonly max_tokens?: number;
  readonly temperature?: number;
  readonly reasoning?: boolean;
  readonly embedding?: string;
  readonly system_prompt?: string;
  readonly compaction?: Readonly<Record<string, unknown>>;
}

export type EmbeddingConfig = Readonly<Record<string, unknown>>;

export interface NamedId {
  readonly id: string;
  readonly name: string;
}

export interface LiveAgent extends LiveObject<"agent">, LiveFeatures {
  readonly settings: AgentSettings;
  /** Without those that hold marks. */
  readonly tags: readonly string[];
  /** It has its mark, but has lost the tag by which its stack is listed. */
  readonly unlisted?: boolean;
  /** Ids of attached blocks. Each is among the world's objects. */
  readonly blocks: readonly string[];
  readonly folders: readonly string[];
  readonly archive?: string;
  readonly tools: readonly NamedId[];
  readonly rules: readonly ToolRuleSpec[];
  /** Where memory is files: those that we put there, and any at a declared path. */
  readonly files?: readonly LiveMemoryFile[];
  /** Whether its prompt holds the runtime's instructions on memory, where that can be switched. */
  readonly memoryInstructions?: boolean;
  /** Where each agent has its own. Ours have `tools`, the names declared; a vanished one has no `connection`. */
  readonly mcpServers?: readonly {
    readonly name: string;
    readonly tools?: readonly string[];
    readonly connection?: Readonly<Record<string, SecretValue>>;
  }[];
  /** A template was being merged into it, and its conversations may not have seen the result. */
  readonly mergeUnfinished?: boolean;
  /** Whatever else its target needs to update it. Never shown or saved. */
  readonly native?: unknown;
  readonly embeddingConfig?: EmbeddingConfig;
}

export interface LiveMemoryFile {
  readonly id: string;
  readonly path: string;
  readonly mark?: FileMark;
  readonly size: number;
  readonly hash: string;
  /** Read for a file that is declared as text. */
  readonly text?: string;
  readonly seed?: string;
  /** We put it there, and the agent has since moved or deleted it. */
  readonly missing?: boolean;
}

export interface LiveBlock extends LiveObject<"block"> {
  readonly value: string;
  readonly description: string;
  readonly limit?: number;
  readonly readOnly?: boolean;
  /** The declared text as last deployed, for a block that agents write. */
  readonly seed?: string;
  /** Where blocks are files: we seeded it, and the agent has since moved or deleted it. */
  readonly missing?: boolean;
  readonly native?: unknown;
}

export interface LiveFile extends NamedId {
  readonly size?: number;
  readonly failed: boolean;
  /** Known when the target could compare a file that no mark lists. */
  readonly hash?: string;
}

export interface LiveFolder extends LiveObject<"folder"> {
  readonly description: string;
  readonly embedding?: string;
  /** Read for the stack's own folders, and those that it may adopt. */
  readonly files: readonly LiveFile[];
  readonly native?: unknown;
  readonly embeddingConfig?: EmbeddingConfig;
}

export interface LiveArchive extends LiveObject<"archive"> {
  readonly description: string;
  readonly embedding?: string;
  readonly embeddingConfig?: EmbeddingConfig;
}

export interface LiveTool extends LiveObject<"tool"> {
  readonly origin: "builtin" | "custom" | "mcp";
  /** The other stacks that own it jointly. `mark` is the reading stack's own, if it has one. */
  readonly otherOwners: readonly string[];
  readonly source?: string;
  readonly description?: string;
  /** The server took the description from the source. */
  readonly describedByDocstring?: boolean;
  readonly pipRequirements: readonly string[];
  readonly requiresApproval: boolean;
  readonly returnCharLimit?: number;
  readonly native?: unknown;
}

export interface LiveMcpServer extends LiveObject<"mcp_server"> {
  /** `transport`, `url`, `command`, `args`, `headers.NAME` and `env.NAME`. Undefined where the server masks one. */
  readonly connection: Readonly<Record<string, SecretValue | undefined>>;
  readonly tools: readonly NamedId[];
  /** Only its record exists: a deploy stopped before creating it, or after deleting it. */
  readonly missing?: boolean;
  readonly native?: unknown;
}

export interface LiveModelProvider extends LiveObject<"model_provider"> {
  readonly type: string;
  readonly base_url?: string;
  readonly region?: string;
  /** Undefined where the target does not give a key back. */
  readonly api_key?: SecretValue;
  readonly access_key?: SecretValue;
  /** Only its record exists. */
  readonly missing?: boolean;
  readonly native?: unknown;
}

export type LiveAttachment = LiveObject<"attachment">;

export interface LiveObjects {
  readonly agent: LiveAgent;
  readonly block: LiveBlock;
  readonly folder: LiveFolder;
  readonly archive: LiveArchive;
  readonly tool: LiveTool;
  readonly mcp_server: LiveMcpServer;
  readonly model_provider: LiveModelProvider;
  readonly attachment: LiveAttachment;
}

export type Live<K extends Kind = Kind> = LiveObjects[K];

/** One reading of a target: all that planning a fleet needs. */
export interface World {
  /**
   * The stack's own objects, whatever has a name that the fleet declares, uses or looks up, and the blocks, folders
   * and archives attached to those agents.
   */
  readonly objects: readonly Live[];
  /** Handles that the target accepts. Left out when it checks none, or when the fleet brings no new one. */
  readonly models?: readonly string[];
  readonly embeddings?: readonly string[];
  /** Ids of the stack's lock claims that a crashed deploy left behind. */
  readonly abandonedClaims?: readonly string[];
  /** A block's description shares a file with its text, so it cannot change without writing that text. */
  readonly blocksAreFiles?: boolean;
  /** Folders are not searched by embedding, and need none. */
  readonly foldersAreRepositories?: boolean;
}
