// Writes an agent's blocks and files. A file is announced in the manifest before it is made, and leaves the manifest
// after it is removed, so a deploy can stop at any point.

import { posix } from "node:path";
import type { AgentWork, BlockWrite, FileWrite } from "../../resources/change";
import type { LiveBlock } from "../../resources/live";
import { hashOf } from "../../schema/values";
import { announcingMerge, changedSincePlan, type Entry, entryOf, settled } from "../memory-files";
import { blockPath, EMPTY_INDEX, INDEX_FILE, parseBlock, renderBlock } from "./block-file";
import type { Draft } from "./draft";
import type { AgentMemory } from "./memory";
import type { BlockEntry } from "./tags";

/** Only Markdown at the root reaches the prompt, so a kept block waits here as plain text. */
export const KEPT_FOLDER = ".lettaform/kept";

export function placeOf(block: LiveBlock): Pick<BlockEntry, "key" | "path"> {
  return block.native as Pick<BlockEntry, "key" | "path">;
}

export function newBlockEntry({ fields, mark, seed }: BlockWrite, isTaken: (key: string) => boolean): BlockEntry {
  const label = fields.label ?? "";
  const path = blockPath(label);
  let key = path;
  for (let count = 2; isTaken(key); count++) key = `${path}-${count}`;
  return { key, label, path, owner: mark.owner, hash: mark.hash, seed, pending: true };
}

export class MemoryWriter {
  public constructor(
    private readonly memory: AgentMemory,
    private readonly draft: Draft,
  ) {}

  /** Ends what an earlier deploy began: files that it wrote and did not commit, and moves. */
  public async finishEarlierWork(): Promise<void> {
    const { memory, draft } = this;
    await this.ensureIndex();
    await memory.commitIfUntracked(INDEX_FILE);
    for (const entry of [...draft.blocks.values(), ...draft.files.values()]) {
      if (!entry.pending) continue;
      if (await memory.read(entry.path)) await memory.commitIfUntracked(entry.path);
      else if ("key" in entry) draft.blocks.delete(entry.key as string);
      else draft.files.delete(entry.path);
    }
    for (const [key, entry] of draft.blocks) {
      if (!entry.merging) continue;
      const { value } = parseBlock(entry.label, (await memory.readText(entry.path)) ?? "");
      draft.blocks.set(key, settled(entry, hashOf(value)));
    }
    for (const [path, entry] of draft.files) {
      if (entry.merging) draft.files.set(path, settled(entry, hashOf((await memory.read(path)) ?? "")));
    }
    for (const entry of draft.blocks.values()) await this.endMove(entry);
  }

  public async ensureIndex(): Promise<void> {
    if (!(await this.memory.read(INDEX_FILE))) await this.memory.write(INDEX_FILE, EMPTY_INDEX);
  }

  /** What leaves goes first, to free its path and its share of the size limit. */
  public async writeBlocks({ deleteBlocks, writeBlocks }: AgentWork): Promise<void> {
    for (const { key, path } of deleteBlocks.map(placeOf)) {
      await this.memory.remove(path);
      this.draft.blocks.delete(key);
    }
    const rank = ({ live, mark }: BlockWrite): number => (mark.kept ? 0 : live ? 1 : 2);
    for (const write of writeBlocks.toSorted((one, other) => rank(one) - rank(other))) {
      await (write.live ? this.changeBlock(write, write.live) : this.addBlock(write));
    }
  }

  /** The runtime accepts Markdown in a folder only while the folder has its index. */
  public async writeFiles({ write, remove }: NonNullable<AgentWork["files"]>): Promise<void> {
    const rank = ({ path }: { path: string }): number => (isIndex(path) ? path.split("/").length : 1000);
    for (const { path } of remove.toSorted((one, other) => rank(other) - rank(one))) {
      if (!(isIndex(path) && (await this.isNeeded(path)))) await this.memory.remove(path);
      this.draft.files.delete(path);
    }
    for (const file of write.toSorted((one, other) => rank(one) - rank(other))) await this.writeFile(file);
  }

  private async addBlock(write: BlockWrite): Promise<void> {
    const entry = newBlockEntry(write, (key) => this.draft.blocks.has(key));
    const { value = "", description = "" } = write.fields;
    if (await this.memory.read(entry.path)) throw changedSincePlan(entry.path);
    this.draft.blocks.set(entry.key, entry);
    await this.draft.save();
    await this.memory.write(entry.path, renderBlock(entry.label, { value, description }));
    this.draft.blocks.set(entry.key, { ...entry, pending: undefined });
  }

  private async changeBlock({ fields, mark, seed, merged }: BlockWrite, live: LiveBlock): Promise<void> {
    const { memory, draft } = this;
    const from = placeOf(live);
    const label = fields.label ?? live.name;
    const wanted = mark.kept ? `${KEPT_FOLDER}/${from.key}.txt` : blockPath(label);
    // Where names ignore case, removing the old file would remove the new one.
    const path = wanted.toLowerCase() === from.path.toLowerCase() ? from.path : wanted;
    if (merged) await this.announceMerge(draft.blocks, from.key, fields.value ?? "", { hash: mark.hash, seed });
    const before = await memory.readText(from.path);
    const held = parseBlock(live.name, before ?? "");

    let file = before;
    if (fields.value !== undefined || fields.description !== undefined) {
      const agentsText = merged || live.mark?.owner !== "code";
      if (agentsText && held.value !== live.value) throw changedSincePlan(from.path);
      const { value = live.value, description = live.description } = fields;
      file = renderBlock(label, { value, description });
    }
    const moves = path !== from.path;
    if (moves && !mark.kept && ![undefined, file].includes(await memory.readText(path))) throw changedSincePlan(path);
    if (file !== undefined && (moves || file !== before || fields.value !== undefined)) await memory.write(path, file);

    const movedFrom = moves && before !== undefined ? { path: from.path, hash: hashOf(before) } : undefined;
    const { owner, hash, kept } = mark;
    const remembered = owner === "code" ? undefined : (seed ?? live.seed);
    const entry: BlockEntry = { key: from.key, label, path, owner, hash, kept, seed: remembered, movedFrom };
    draft.blocks.set(entry.key, entry);
    await draft.save();
    await this.endMove(entry);
  }

  private async announceMerge<E extends Entry>(
    entries: Map<string, E>,
    key: string,
    result: string | Buffer,
    after: Pick<Entry, "hash" | "seed">,
  ): Promise<void> {
    const entry = entries.get(key);
    if (!entry) return;
    entries.set(key, announcingMerge(entry, result, after));
    await this.draft.save();
  }

  private async endMove(entry: BlockEntry): Promise<void> {
    if (!entry.movedFrom) return;
    const { path, hash } = entry.movedFrom;
    const left = await this.memory.readText(path);
    // If the agent wrote to the old file after it was copied, that file stays, as the agent's own.
    if (left === undefined || hashOf(left) === hash) await this.memory.remove(path);
    this.draft.blocks.set(entry.key, { ...entry, movedFrom: undefined });
  }

  private async writeFile(write: FileWrite): Promise<void> {
    const { path, live, content } = write;
    const { memory, draft } = this;
    const entry = entryOf(write);
    if (content !== undefined) {
      const bytes = typeof content === "string" ? content : await content.read();
      if (live && entry.owner === "merge") await this.announceMerge(draft.files, path, bytes, entry);
      const held = live?.mark?.owner === "code" ? undefined : await memory.read(path);
      if (held && hashOf(held) !== live?.hash) throw changedSincePlan(path);
      if (!live) {
        draft.files.set(path, { ...entry, pending: true });
        await draft.save();
      }
      await memory.write(path, bytes);
    }
    draft.files.set(path, entry);
  }

  /** Whether the agent keeps notes of its own beside an index of ours. */
  private async isNeeded(index: string): Promise<boolean> {
    const folder = `${posix.dirname(index)}/`;
    return (await this.memory.list()).some((path) => path !== index && path.startsWith(folder) && path.endsWith(".md"));
  }
}

function isIndex(path: string): boolean {
  return posix.basename(path) === INDEX_FILE;
}
