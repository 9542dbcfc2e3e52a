// A change is plain data: what a plan shows, and what a target's handler is told to write.

import type { Desired } from "../schema/fleet";
import type { Kind, ToolRuleSpec } from "../schema/resources";
import type { SecretValue, SourceFile } from "../schema/values";
import type { FeatureWork } from "./agent-features";
import type { AgentMcpServer } from "./agent-harness";
import type {
  AgentSettings,
  EmbeddingConfig,
  Live,
  LiveAgent,
  LiveBlock,
  LiveFile,
  LiveMemoryFile,
  NamedId,
} from "./live";
import type { BlockMark, FileMark, Mark } from "./marks";

/** `release` takes our mark off and leaves the object. `keep` leaves it marked, for when it is declared again. */
export type Action = "create" | "update" | "adopt" | "delete" | "release" | "keep";

/** One line of a plan. A missing `before` is an addition, a missing `after` a removal. */
export interface Difference {
  readonly field: string;
  readonly before?: string;
  readonly after?: string;
  /** The target moved away from what was last deployed; the code did not change. */
  readonly drift?: boolean;
  readonly note?: string;
}

/** Text that an agent may have written, and that the change destroys or overwrites. */
export interface Loss {
  readonly kind: "agent" | "block" | "archive" | "file";
  readonly id: string;
  readonly description: string;
}

export interface BlockFields {
  readonly label?: string;
  readonly value?: string;
  readonly description?: string;
  readonly limit?: number;
  readonly readOnly?: boolean;
}

export interface BlockWrite {
  /** Absent for a new block. */
  readonly live?: LiveBlock;
  /** Only what changes. */
  readonly fields: BlockFields;
  readonly mark: BlockMark;
  /** The declared text to remember, when that changes. */
  readonly seed?: string;
  /** The value was computed from the live text, and must not be written if that has moved. */
  readonly merged?: boolean;
}

/** Ids to attach or detach. Tools go by name too, as marks list them. */
export interface LinkSet {
  readonly blocks: readonly string[];
  readonly folders: readonly string[];
  readonly tools: readonly NamedId[];
  readonly archive?: string;
}

export interface LinkWork {
  readonly attach: LinkSet;
  readonly detach: LinkSet;
}

export interface AgentWork extends LinkWork {
  /** A template is merged into it: no mark, on it or its blocks, is written. */
  readonly merge?: true;
  /** Only what changes. Null, also as a member of `compaction`, goes back to the target's default. */
  readonly settings: { readonly [K in keyof AgentSettings]?: AgentSettings[K] | null };
  /** A raw configuration to set. */
  readonly embeddingConfig?: EmbeddingConfig;
  /** The whole new list, others' entries included; absent when unchanged. */
  readonly tags?: readonly string[];
  readonly rules?: readonly ToolRuleSpec[];
  /** Private blocks. A new one is attached as it is made. */
  readonly writeBlocks: readonly BlockWrite[];
  /** Private blocks that go: with the agent, or because they are code-owned. */
  readonly deleteBlocks: readonly LiveBlock[];
  readonly releaseBlocks: readonly LiveBlock[];
  readonly files?: FileWork;
  readonly features?: FeatureWork;
  readonly harness?: HarnessWork;
  /** To be sent once all else is done. */
  readonly firstMessage?: string;
}

export interface FileWrite {
  readonly path: string;
  readonly live?: LiveMemoryFile;
  /** Absent when only the mark changes. */
  readonly content?: string | SourceFile;
  readonly mark: FileMark;
  readonly seed?: string;
}

export interface FileWork {
  readonly write: readonly FileWrite[];
  readonly remove: readonly LiveMemoryFile[];
}

export interface HarnessWork {
  /** Absent when unchanged. */
  readonly memoryInstructions?: boolean;
  readonly setMcpServers: readonly (readonly [name: string, server: AgentMcpServer])[];
  readonly removeMcpServers: readonly string[];
}

export interface FolderWork {
  /** A raw configuration to set. */
  readonly embeddingConfig?: EmbeddingConfig;
  readonly upload: readonly { readonly file: SourceFile; readonly replaces: readonly LiveFile[] }[];
  readonly remove: readonly LiveFile[];
}

export interface AttachmentWork {
  /** One entry, or two when the attachment moves to another agent. */
  readonly agents: readonly (LinkWork & { readonly agent: LiveAgent })[];
}

export interface Work {
  readonly agent: AgentWork;
  readonly block: BlockWrite;
  readonly folder: FolderWork;
  readonly archive: undefined;
  readonly tool: { readonly definitionChanged: boolean; readonly otherOwners: readonly string[] };
  readonly mcp_server: {
    readonly connection: Readonly<Record<string, SecretValue>>;
    readonly connectionChanged: boolean;
  };
  readonly model_provider: undefined;
  readonly attachment: AttachmentWork;
}

interface ChangeOf<K extends Kind> {
  readonly kind: K;
  readonly name: string;
  readonly differences: readonly Difference[];
  readonly losses: readonly Loss[];
}

/** A change to something that the code declares. */
export type Write<K extends Kind = Kind> = {
  [P in K]: ChangeOf<P> & {
    readonly action: "create" | "update" | "adopt";
    readonly desired: Desired<P>;
    readonly live?: Live<P>;
    /** The mark to leave on it. */
    readonly mark: Mark<P>;
    readonly work: Work[P];
  };
}[K];

/** A change to something that left the code. */
export type Removal<K extends Kind = Kind> = {
  [P in K]: ChangeOf<P> & {
    readonly action: "delete" | "release" | "keep";
    readonly live: Live<P>;
    /** For an agent: its private blocks, which share its fate. For an attachment: what to detach. */
    readonly work?: Work[P];
  };
}[K];

export type Change<K extends Kind = Kind> = Write<K> | Removal<K>;

export function isWrite<K extends Kind>(change: Change<K>): change is Write<K> {
  return "desired" in change;
}

export interface PlanOptions {
  /** Take over unmarked objects, and those of the `default` stack. */
  readonly adopt?: boolean;
  /** Allow what loses learned memory. */
  readonly force?: boolean;
  /** `force` does not reach agents, and detaches a removed archive instead of deleting it. */
  readonly spareAgents?: boolean;
  readonly spareArchives?: boolean;
  /** Deploy what the target supports, and list the rest. */
  readonly bestEffort?: boolean;
  /** Who wins a merge conflict. */
  readonly prefer?: "code" | "agent";
  /** Send no first message, now or later, to the agents that would get one. */
  readonly skipFirstMessage?: boolean;
  /** `terraform` marks what it writes as held by Terraform's state; only `native` takes that back. */
  readonly driver?: "native" | "terraform";
  /** The seeds are another stack's live texts, so it is no news that one has changed. */
  readonly seedsAreCopies?: boolean;
  /** The handle that agents get on this target in place of each declared one. `a/*` maps a whole provider. */
  readonly models?: Readonly<Record<string, string>>;
  /** Remove everything that the stack owns. */
  readonly destroy?: boolean;
}
