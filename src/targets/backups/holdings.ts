// What agents have written, in terms that are the same for every target and for a backup.
import { holdsDeployed } from "../../resources/agent-files";
import type { LiveAgent, LiveBlock, LiveMemoryFile } from "../../resources/live";
import type { AgentMark, BlockMark, FileMark, Mark } from "../../resources/marks";
import { hashOf } from "../../schema/values";
import type { Passage } from "../operating/items";
import type { Message } from "../operating/messages";

export interface HeldBlock
  extends Pick<LiveBlock, "id" | "name" | "value" | "description" | "limit" | "readOnly" | "seed" | "missing"> {
  readonly mark?: BlockMark;
  /** It is kept for its agent, which does not see it. */
  readonly detached?: boolean;
  /** Where blocks are files: its path, and the frontmatter above its text. */
  readonly path?: string;
  readonly header?: string;
  /** The whole file as the model sees it, if the agent has changed it since its last commit. */
  readonly committed?: string;
}

export interface HeldFile {
  /** Its path in the agent's memory. */
  readonly name: string;
  readonly bytes: Buffer;
  readonly mark?: FileMark;
  readonly seed?: string;
  readonly missing?: boolean;
  readonly executable?: boolean;
  /** It is as the target makes it for every agent. */
  readonly stock?: boolean;
}

export interface HeldArchive {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly mark?: Mark<"archive">;
  readonly embedding?: string;
  /** Only where it has no handle. */
  readonly embeddingConfig?: Readonly<Record<string, unknown>>;
  /** Oldest first. */
  readonly passages: readonly Passage[];
}

export interface HeldConversation {
  /** Its id, or `default`. */
  readonly name: string;
  readonly summary?: string;
  /** Its own copies of the agent's blocks. */
  readonly blocks?: readonly HeldBlock[];
}

export interface Transcript extends HeldConversation {
  readonly messages: readonly Message[];
}

/** What makes the agent again, on a target of the same kind. */
export interface AgentSetup {
  readonly for: "rest" | "runtime";
  readonly body: Readonly<Record<string, unknown>>;
  readonly tags: readonly string[];
  readonly tools: readonly string[];
  readonly folders: readonly string[];
}

export interface HeldAgent {
  readonly id: string;
  readonly name: string;
  readonly mark?: AgentMark;
  /** Absent when only part of the agent was saved. */
  readonly setup?: AgentSetup;
  readonly blocks: readonly HeldBlock[];
  readonly files: readonly HeldFile[];
  /** Its archive's id. */
  readonly archive?: string;
  readonly transcripts: readonly Transcript[];
}

export interface Holdings {
  readonly agents: readonly HeldAgent[];
  /** Those saved for their own sake, not as part of an agent. */
  readonly blocks: readonly HeldBlock[];
  readonly archives: readonly HeldArchive[];
}

/** Told every secret that a reading comes across. */
export type SecretSink = (value: string) => void;

/** Reads what agents wrote, and writes it back. Every reading is fresh, and gives undefined for what is gone. */
export interface MemoryStore {
  readonly kind: AgentSetup["for"];
  /** Without its transcripts. `planned` spares the requests that it can answer. */
  readAgent(id: string, planned?: LiveAgent): Promise<HeldAgent | undefined>;
  /** Only these parts of an agent. */
  reread(
    agent: LiveAgent,
    blocks: readonly LiveBlock[],
    files: readonly LiveMemoryFile[],
  ): Promise<Pick<HeldAgent, "blocks" | "files">>;
  /** `lastChance` says that the agent is about to be deleted. */
  readTranscripts(agentId: string, lastChance?: boolean): Promise<Transcript[]>;
  /** With its mark, and no memory. `lacks` names what it had and the target no longer holds. */
  createAgent(agent: HeldAgent, setup: AgentSetup): Promise<{ id: string; lacks: string[] }>;
  /** Why the agent has no room for this block in place of `live`. */
  refusal?(agent: HeldAgent, block: HeldBlock, live?: HeldBlock): string | undefined;
  /** Throws if the text is no longer `live`'s. Returns the block's id. */
  putBlock(agentId: string | undefined, block: HeldBlock, live?: HeldBlock): Promise<string>;
  /** Makes every conversation see the agent's memory. `ids` says what now stands for each id in its mark. */
  settle(agentId: string, ids: ReadonlyMap<string, string>): Promise<void>;
  /** Why the agent cannot have this file, which `source` had. */
  fileRefusal(agent: HeldAgent, file: HeldFile, source: HeldAgent): Promise<string | undefined>;
  putFile(agentId: string, file: HeldFile, live?: HeldFile): Promise<void>;
  /** Where blocks and archives exist apart from agents. */
  readonly shared?: SharedStore;
}

export interface SharedStore {
  /** The ids of the stack's shared blocks and archives, and of the blocks that outlived their agents. */
  ownedBy(stack: string): Promise<{ blocks: string[]; archives: string[] }>;
  /** By id, or else by mark. */
  readBlock(like: Pick<HeldBlock, "id" | "mark">): Promise<HeldBlock | undefined>;
  readArchive(like: Pick<HeldArchive, "id" | "mark">): Promise<HeldArchive | undefined>;
  /** The ids of the unmarked ones that no agent has, and that have its name and, for a block, its text. */
  orphansLike(saved: HeldBlock | HeldArchive): Promise<string[]>;
  /** Oldest first. */
  conversationsOf(agentId: string): Promise<HeldConversation[]>;
  /** With its own copies of the agent's blocks of these labels. */
  createConversation(agentId: string, summary: string, labels: readonly string[]): Promise<HeldConversation>;
  usersOf(kind: "block" | "archive", id: string): Promise<string[]>;
  createArchive(archive: HeldArchive): Promise<string>;
  addPassages(archiveId: string, passages: readonly Passage[]): Promise<void>;
  attach(kind: "block" | "archive", id: string, agentId: string): Promise<void>;
}

export function bytesOf(item: HeldBlock | HeldFile): Buffer {
  return "bytes" in item ? item.bytes : Buffer.from(item.value);
}

/** Whether it holds just what the code last put there. */
export function isPristine(item: HeldBlock | HeldFile): boolean {
  if ("stock" in item && item.stock) return true;
  const bytes = bytesOf(item);
  return !item.missing && holdsDeployed({ size: bytes.length, hash: hashOf(bytes) }, item.mark);
}

export function toHeldBlock(block: LiveBlock): HeldBlock {
  const { id, name, value, description, limit, readOnly, mark, seed, missing } = block;
  return { id, name, value, description, limit, readOnly, mark, seed, missing: missing || undefined };
}

const PAGE_SIZE = 200;
/** Some stored messages show as none, so only a page well under its size is surely the last. */
const SURELY_LAST_BELOW = 25;

/** A whole history, oldest first, from pages that are newest first. */
export async function readHistory<T extends { readonly id?: string }>(
  page: (limit: number, before?: string) => Promise<T[]>,
): Promise<T[]> {
  const seen = new Set<string | undefined>();
  const messages: T[] = [];
  for (;;) {
    const fresh = (await page(PAGE_SIZE, messages.at(-1)?.id)).filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    messages.push(...fresh);
    if (fresh.length < SURELY_LAST_BELOW) return messages.reverse();
  }
}

export interface BackupSummary {
  readonly name: string;
  readonly folder: string;
  readonly savedAt?: string;
  readonly targets: readonly string[];
  readonly stacks: readonly string[];
  /** Why its objects were saved. */
  readonly reasons: readonly string[];
  readonly agents: readonly string[];
  readonly blocks: readonly string[];
  readonly archives: readonly string[];
  /** It was asked for, and failed or was stopped before all was saved. */
  readonly incomplete: boolean;
  /** Why it cannot be read. */
  readonly problem?: string;
}
