// What operations ask of a target. An optional member is a concept that some target lacks.

import type { NamedId } from "../../resources/live";
import type { RunContext } from "../../schema/events";
import type { Backups } from "../backups/backups";
import type { AgentDetails, AgentFile, AgentItem, ContextUsage, ItemKind, Items, Passage } from "./items";
import type { Compaction, Message, Run } from "./messages";

export interface TargetOperations {
  readonly context: RunContext;
  /** The target's label. */
  readonly label: string;
  readonly backups: Backups;
  readonly inventory: Inventory;
  readonly messaging: Messaging;
  readonly lifecycle: Lifecycle;
  readonly runs?: Runs;
  readonly archives?: Archives;
  readonly agentFiles?: AgentFiles;
}

export interface AgentQuery {
  readonly id?: string;
  readonly name?: string;
  /** All of them. */
  readonly tags?: readonly string[];
  /** Also those that the server leaves out of its listings. */
  readonly hidden?: boolean;
  /** Also say what each has attached. */
  readonly links?: boolean;
  /** With `links`, count their files, which takes a request a folder. */
  readonly fileCounts?: boolean;
}

/** With `agents`, a reader may leave out what none of them uses. */
export type Readers = {
  readonly [K in Exclude<ItemKind, "agent">]?: (agents?: readonly AgentItem[]) => Promise<Items[K][]>;
};

export interface Inventory {
  readonly readers: Readers;
  agents(query: AgentQuery): Promise<AgentItem[]>;
  agentDetails(agent: NamedId): Promise<AgentDetails>;
  filesOf(agent: AgentItem): Promise<AgentFile[]>;
  /** Where memory is files: those that are not blocks, yet have a seed. */
  seededFiles?(agents: readonly AgentItem[]): Promise<Items["block"][]>;
  contextOf?(agent: NamedId, conversationId?: string): Promise<ContextUsage>;
  /** Proves that the target answers and accepts our key. */
  version(): Promise<string | undefined>;
}

/** An agent's default conversation, or another. */
export interface Thread {
  readonly agent: NamedId;
  readonly conversationId?: string;
}

export const PERMISSION_MODES = ["strict", "standard", "acceptEdits", "unrestricted"] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export interface ToolRequest {
  readonly agent: NamedId;
  readonly tool: string;
  /** As JSON. */
  readonly input: string;
}

export interface TurnOptions {
  /** On REST: start a run and poll it, follow it as it goes, or hold one request open. */
  readonly delivery: "poll" | "stream" | "sync";
  readonly permissionMode: PermissionMode;
  readonly approve: (request: ToolRequest) => Promise<boolean>;
  readonly onText?: (text: string) => void;
  /** Told the run's id, so that a caller who stops waiting can name it. */
  readonly onRun?: (id: string) => void;
  readonly maxSteps?: number;
  /** On the runtime, offer the agent no tools. */
  readonly withoutTools?: boolean;
  readonly signal: AbortSignal;
}

export interface Turn {
  readonly run: Run;
  readonly messages: readonly Message[];
}

export interface Messaging {
  /** Sends a message and waits for the end of the turn, answering each request for approval. */
  send(thread: Thread, text: string, options: TurnOptions): Promise<Turn>;
  /** A page of history, newest first. `before` is the id of a message. */
  history(thread: Thread, limit: number, before?: string): Promise<Message[]>;
  isBusy(thread: Thread): Promise<boolean>;
  /** Returns the ids of what it stopped. */
  cancel(thread: Thread, runIds?: readonly string[]): Promise<string[]>;
  compact(thread: Thread, model?: string): Promise<Compaction>;
  recompile(thread: Thread): Promise<void>;
  createConversation(agent: NamedId): Promise<string>;
  reset?(agent: NamedId, addDefault: boolean): Promise<void>;
}

export interface Runs {
  /** Sends a message and returns at once. */
  start(thread: Thread, text: string, maxSteps?: number): Promise<Run>;
  /** Newest first. */
  list(query: { agent?: NamedId; limit: number }): Promise<Run[]>;
  /** The turns in progress, of these agents or of all. Newest first. */
  underWay(agents?: readonly NamedId[]): Promise<Run[]>;
  get(id: string): Promise<Run>;
  messages(id: string): Promise<Message[]>;
  /** False when the target cannot. */
  remove(id: string): Promise<boolean>;
}

export interface AgentChanges {
  readonly name?: string;
  readonly description?: string;
  readonly model?: string;
  readonly system?: string;
  readonly contextWindow?: number;
  readonly embedding?: string;
  readonly timezone?: string;
  /** The whole list. Marks and the target's own tags stay. */
  readonly tags?: readonly string[];
  readonly addTools?: readonly NamedId[];
  readonly removeTools?: readonly NamedId[];
}

export interface NewAgent extends AgentChanges {
  readonly name: string;
  readonly model: string;
}

export type RemovableKind = "agent" | "block" | "archive" | "folder" | "tool" | "mcp_server";
export type CopyableKind = "agent" | "block" | "archive" | "folder";

export interface NoteCopying {
  readonly isNew: boolean;
  /** Paths to leave out. */
  readonly except: readonly string[];
}

export interface Lifecycle {
  /** Returns the new agent's id. */
  createAgent(agent: NewAgent): Promise<string>;
  updateAgent(agent: NamedId, changes: AgentChanges): Promise<void>;
  /** Each makes an unmarked copy, without passages, and returns its id. */
  readonly copiers: { readonly [K in CopyableKind]?: (source: Items[K], name: string) => Promise<string> };
  /** Where memory is files: copies those that no deploy put there, and over a new agent's seeds what became of them. */
  copyNotes?(from: NamedId, to: NamedId, how: NoteCopying): Promise<void>;
  /** Call these only through `removeAll` in operations/removal.ts. */
  readonly removers: { readonly [K in RemovableKind]?: (id: string) => Promise<void> };
  /** The ids of all agents that use it now, those that listings hide included. */
  usersOf(kind: RemovableKind, item: Items[RemovableKind]): Promise<string[]>;
}

export interface PassageQuery {
  /** Search by meaning. */
  readonly query?: string;
  readonly limit?: number;
}

export interface Archives {
  /** Newest first, or best first for a query. */
  passagesOf(agent: NamedId, query: PassageQuery): Promise<Passage[]>;
  /** All of them, oldest first. */
  read(archive: Items["archive"]): Promise<Passage[]>;
  create(name: string, embedding?: string): Promise<string>;
  insert(archiveId: string, passages: readonly Passage[]): Promise<void>;
  attach(agentId: string, archiveId: string): Promise<void>;
}

export interface ImportSettings {
  readonly name?: string;
  readonly model?: string;
  readonly embedding?: string;
}

/** A Letta agent file (.af), as far as we look into it. */
export interface AgentFileData {
  readonly agents: readonly Readonly<Record<string, unknown>>[];
  readonly [section: string]: unknown;
}

export interface AgentFiles {
  /** Without marks or secrets. */
  export(agent: NamedId): Promise<AgentFileData>;
  /** Returns the first agent's id. It leaves no mark, and changes nothing that the target has. */
  import(file: AgentFileData, settings: ImportSettings): Promise<string>;
}
