// Reads what agents wrote, and writes it back.

import pLimit from "p-limit";
import type { LiveAgent, LiveBlock, LiveMemoryFile } from "../../resources/live";
import { type AgentMark, type FileMark, MARK_VERSION } from "../../resources/marks";
import { privateName } from "../../schema/fleet";
import { characterCount } from "../../schema/values";
import {
  type AgentSetup,
  type HeldAgent,
  type HeldBlock,
  type HeldFile,
  type MemoryStore,
  type SecretSink,
  type Transcript,
  toHeldBlock,
} from "../backups/holdings";
import { changedSincePlan, type Entry, FILES_AT_ONCE, fileMarkOf } from "../memory-files";
import { markdownProblem } from "./adapt-memory";
import { listConversations, recompile } from "./agents";
import {
  blockPath,
  EMPTY_INDEX,
  FILE_LIMIT,
  INDEX_FILE,
  oneLine,
  parseBlock,
  ROOT_LIMIT,
  renderBlock,
} from "./block-file";
import { unlessGone } from "./client";
import type { Connection } from "./disk";
import { wholeHistory } from "./history";
import { AgentMemory, plainPath } from "./memory";
import { usersTags } from "./operations/inventory";
import { isBlockPath, MemoryView } from "./operations/memory-items";
import type { RuntimeAgent } from "./protocol";
import {
  type BlockEntry,
  EMPTY_MANIFEST,
  type Manifest,
  manifestOf,
  markOf,
  markTags,
  RUNTIME_TAGS,
  withoutMarks,
} from "./tags";
import { KEPT_FOLDER, placeOf } from "./write-memory";

export class RuntimeMemoryStore implements MemoryStore {
  public readonly kind = "runtime";

  public constructor(
    private readonly connection: Connection,
    private readonly onSecret: SecretSink,
  ) {}

  public async readAgent(id: string): Promise<HeldAgent | undefined> {
    const agent = await unlessGone(this.retrieve(id));
    if (!agent) return undefined;
    await this.tellSecrets(id);
    const { memory, manifest, ownership } = new MemoryView(this.connection, agent);
    const mark = ownership.declaredAs === undefined ? undefined : markOf(agent);
    const blockEntries = new Map(manifest.blocks.map((entry) => [entry.path, entry]));
    const fileEntries = new Map(manifest.files.map((entry) => [entry.path, entry]));
    const paths = new Set([...blockEntries.keys(), ...fileEntries.keys(), ...(await memory.listAll())]);
    const isCommitted = memory.committedCheck();
    const blocks: HeldBlock[] = [];
    const files: HeldFile[] = [];
    const read = async (path: string): Promise<[string, Buffer | undefined, boolean]> => [
      plainPath(path),
      await memory.read(path),
      await memory.isExecutable(path),
    ];
    for (const [path, bytes, executable] of await pLimit(FILES_AT_ONCE).map([...paths].sort(), read)) {
      const entry = blockEntries.get(path) ?? fileEntries.get(path);
      if (!bytes && (!entry || entry.pending)) continue;
      if (blockEntries.has(path) || (!entry && isBlockPath(path))) {
        const committed = bytes && (await memory.committedUnder(path, bytes.toString(), isCommitted));
        blocks.push({ ...heldBlock(id, path, bytes, blockEntries.get(path), mark), committed });
        continue;
      }
      files.push({ ...heldFile(path, bytes, entry && fileMarkOf(entry), entry), executable: executable || undefined });
    }
    const { description, system, model, model_settings, compaction_settings } = agent;
    const body = { description, system, model, model_settings, compaction_settings };
    const setup: AgentSetup = { for: "runtime", body, tags: usersTags(agent), tools: [], folders: [] };
    return { id, name: agent.name, mark, setup, blocks, files, transcripts: [] };
  }

  public async reread(
    { id }: LiveAgent,
    blocks: readonly LiveBlock[],
    files: readonly LiveMemoryFile[],
  ): ReturnType<MemoryStore["reread"]> {
    const memory = new AgentMemory(this.connection, id);
    await this.tellSecrets(id);
    const now = { blocks: [] as HeldBlock[], files: [] as HeldFile[] };
    for (const block of blocks) {
      const { path } = placeOf(block);
      now.blocks.push({ ...toHeldBlock(block), ...textOf(block.name, await memory.read(path)), path });
    }
    for (const file of files) now.files.push(heldFile(file.path, await memory.read(file.path), file.mark, file));
    return now;
  }

  public async readTranscripts(id: string, lastChance = false): Promise<Transcript[]> {
    const others = (await unlessGone(listConversations(this.connection.client, id))) ?? [];
    const transcripts: Transcript[] = [];
    for (const { id: name, summary } of [{ id: "default", summary: null }, ...others]) {
      const place = { connection: this.connection, agentId: id, conversationId: name };
      const messages = await unlessGone(wholeHistory(place, lastChance));
      if (messages?.length) transcripts.push({ name, summary: summary ?? undefined, messages });
    }
    return transcripts;
  }

  /** The manifest lists its memory from the start, so that no deploy seeds it again meanwhile. */
  public async createAgent(held: HeldAgent, setup: AgentSetup): ReturnType<MemoryStore["createAgent"]> {
    const manifest: Manifest = {
      ...EMPTY_MANIFEST,
      blocks: held.blocks.flatMap((block) => blockEntry(block, pathOf(block)) ?? []),
      files: held.files.flatMap((file) => fileEntry(file) ?? []),
    };
    const tags = [...new Set([...setup.tags, ...RUNTIME_TAGS]), ...(held.mark ? markTags(held.mark, manifest) : [])];
    const body = { ...setup.body, name: held.name, tags, memory_blocks: [] };
    return { id: (await this.connection.client.request("agent_create", { body })).agent.id, lacks: [] };
  }

  public refusal({ blocks, files }: HeldAgent, block: HeldBlock, live?: HeldBlock): string | undefined {
    const path = pathOf(live ?? block);
    if (!isBlockPath(path)) return undefined;
    const size = characterCount(committedOf(block));
    if (size > FILE_LIMIT) return `it takes ${size} characters, and the runtime allows ${FILE_LIMIT}`;
    const others = [
      ...blocks.filter((each) => each.id !== live?.id && !each.detached && !each.missing).map(committedOf),
      ...files.filter(({ name }) => name.endsWith(".md") && !name.includes("/")).map(({ bytes }) => bytes.toString()),
    ];
    const total = others.reduce((sum, text) => sum + characterCount(text), size);
    return total > ROOT_LIMIT ? `it would take the agent past the runtime's ${ROOT_LIMIT} characters` : undefined;
  }

  public async putBlock(agentId = "", block: HeldBlock, live?: HeldBlock): Promise<string> {
    const memory = new AgentMemory(this.connection, agentId);
    const path = pathOf(live ?? block);
    const now = textOf(block.name, await memory.read(path));
    if (!now.missing && now.value !== live?.value) throw changedSincePlan(path);
    if (block.missing) await memory.remove(path);
    else if (block.committed === undefined) await memory.write(path, fileOf(block));
    else await memory.putDraft(path, block.committed, Buffer.from(fileOf(block)));
    const entry = blockEntry(block, path);
    await this.amend(agentId, ({ blocks }) => {
      const earlier = blocks.find((each) => each.path === path);
      const named = entry && { ...entry, key: earlier?.key ?? entry.key };
      return (
        named && { blocks: earlier ? blocks.map((each) => (each === earlier ? named : each)) : [...blocks, named] }
      );
    });
    return live?.id ?? `${agentId}:${entry?.key ?? path}`;
  }

  /** What another runtime held, this one takes. */
  public async fileRefusal(agent: HeldAgent, file: HeldFile, source: HeldAgent): Promise<string | undefined> {
    if (source.setup?.for !== "rest") return undefined;
    const paths = new Set([...agent.files, ...source.files].map(({ name }) => name));
    return markdownProblem(file.name, file.bytes.toString(), paths);
  }

  public async putFile(agentId: string, file: HeldFile, live?: HeldFile): Promise<void> {
    const memory = new AgentMemory(this.connection, agentId);
    const now = await memory.read(file.name);
    if (now && !live?.bytes.equals(now)) throw changedSincePlan(file.name);
    if (file.missing) await memory.remove(file.name);
    else await memory.putBack(file.name, file.bytes, file.executable);
    const entry = fileEntry(file);
    await this.amend(
      agentId,
      ({ files }) => entry && { files: [...files.filter(({ path }) => path !== entry.path), entry] },
    );
  }

  public settle(agentId: string): Promise<void> {
    return recompile(this.connection.client, agentId);
  }

  private async amend(agent_id: string, change: (manifest: Manifest) => Partial<Manifest> | undefined): Promise<void> {
    const agent = await this.retrieve(agent_id);
    const mark = markOf(agent);
    const manifest = manifestOf(agent);
    const changed = mark && change(manifest);
    if (!changed) return;
    const tags = [...withoutMarks(agent.tags), ...markTags(mark, { ...manifest, ...changed })];
    await this.connection.client.request("agent_update", { agent_id, body: { tags } });
  }

  private async retrieve(agent_id: string): Promise<RuntimeAgent> {
    return (await this.connection.client.request("agent_retrieve", { agent_id })).agent;
  }

  private async tellSecrets(agent_id: string): Promise<void> {
    for (const { value } of (await this.connection.client.request("secret_list", { agent_id })).secrets) {
      this.onSecret(value);
    }
  }
}

function textOf(label: string, bytes?: Buffer): Pick<HeldBlock, "value" | "description" | "header" | "missing"> {
  const file = bytes?.toString() ?? "";
  const text = parseBlock(label, file);
  return { ...text, header: file.slice(0, file.length - text.value.length), missing: bytes ? undefined : true };
}

function heldBlock(agentId: string, path: string, bytes?: Buffer, entry?: BlockEntry, agent?: AgentMark): HeldBlock {
  const name = entry?.label ?? path.slice(0, -".md".length);
  const block = { id: `${agentId}:${entry?.key ?? path}`, name, path, ...textOf(name, bytes) };
  if (!entry || !agent) return block;
  const { owner, hash, kept, seed } = entry;
  const identity = { v: MARK_VERSION, stack: agent.stack, name: privateName(agent.name, name) } as const;
  return { ...block, mark: { ...identity, owner, hash, kept }, seed, detached: kept };
}

function heldFile(
  name: string,
  bytes: Buffer | undefined,
  mark?: FileMark,
  { seed }: { seed?: string } = {},
): HeldFile {
  const stock = !mark && name === INDEX_FILE && bytes?.toString() === EMPTY_INDEX;
  return {
    name,
    bytes: bytes ?? Buffer.alloc(0),
    mark,
    seed,
    missing: bytes ? undefined : true,
    stock: stock || undefined,
  };
}

function pathOf({ path, name, detached }: HeldBlock): string {
  return path ?? (detached ? `${KEPT_FOLDER}/${blockPath(name)}.txt` : blockPath(name));
}

function fileOf({ name, header, value, description }: HeldBlock): string {
  return header ? header + value : renderBlock(name, { value, description: oneLine(description) });
}

function committedOf(block: HeldBlock): string {
  return block.committed ?? fileOf(block);
}

function blockEntry({ name: label, mark, seed }: HeldBlock, path: string): BlockEntry | undefined {
  const key = path.startsWith(KEPT_FOLDER) ? path.slice(KEPT_FOLDER.length + 1, -".txt".length) : path;
  return mark && { key, label, path, owner: mark.owner, hash: mark.hash, kept: mark.kept, seed };
}

function fileEntry({ name: path, mark, seed }: HeldFile): Entry | undefined {
  return mark && { path, ...mark, seed };
}
