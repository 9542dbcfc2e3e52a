// Reads backups. People move and edit them, so nothing in one is taken on trust.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { type Mark, parseMark } from "../../resources/marks";
import { LettaformError, messageOf, suggest } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { checkMemoryPath } from "../../schema/shapes";
import { parseStored, readStored } from "../stored";
import { BACKUP_VERSION, backupsFolder, ENTRY_FILE, INCOMPLETE_FILE, REPLACED } from "./folder";
import type { BackupSummary, HeldAgent, HeldArchive, HeldBlock, Holdings } from "./holdings";

const text = z.string();
const maybeText = z.optional(text);
const flag = z.optional(z.boolean());
const record = z.record(text, z.unknown());
/** Ids go into requests' paths. */
const id = text.check(z.regex(/^\w[\w-]*(:.*)?$/s));
const memoryPath = text.check(z.refine((path) => !checkMemoryPath(path)));
const mark = z.optional(record);

const BLOCK = {
  id,
  name: text,
  description: text,
  limit: z.optional(z.number()),
  readOnly: flag,
  mark,
  seed: maybeText,
  missing: flag,
  detached: flag,
  path: z.optional(memoryPath),
  header: maybeText,
  committed: maybeText,
  file: memoryPath,
};
const FILE = z.object({
  name: memoryPath,
  mark: z.optional(
    z.object({ owner: z.enum(["agent", "code", "merge"]), hash: text, kept: z.optional(z.literal(true)) }),
  ),
  seed: maybeText,
  missing: flag,
  stock: flag,
  executable: flag,
  file: memoryPath,
});
const SETUP = z.object({
  for: z.enum(["rest", "runtime"]),
  body: record,
  tags: z.array(text),
  tools: z.array(text),
  folders: z.array(id),
});
const HEAD = { version: z.literal(BACKUP_VERSION), target: text, savedAt: text, reason: text, id, name: text, mark };
const ENTRY = z.discriminatedUnion("kind", [
  z.object({
    ...HEAD,
    kind: z.literal("agent"),
    setup: z.optional(SETUP),
    blocks: z.array(z.object(BLOCK)),
    files: z.array(FILE),
    archive: z.optional(id),
    transcripts: z.array(
      z.object({ name: text, summary: maybeText, blocks: z.optional(z.array(z.object(BLOCK))), messages: z.number() }),
    ),
  }),
  z.object({ ...HEAD, ...BLOCK, kind: z.literal("block") }),
  z.object({
    ...HEAD,
    kind: z.literal("archive"),
    description: text,
    embedding: maybeText,
    embeddingConfig: z.optional(record),
    file: memoryPath,
  }),
]);
const PASSAGE = z.object({ text, tags: z.array(text), metadata: z.optional(record), createdAt: maybeText });

/** One saved object, without its texts. */
export type Entry = z.infer<typeof ENTRY> & { readonly folder: string };

/** Newest first. */
export function listBackups(context: Pick<RunContext, "cwd">): BackupSummary[] {
  const root = backupsFolder(context);
  const summaries = foldersIn(root).map((folder) => {
    try {
      return summarize(folder, readEntries(folder));
    } catch (error) {
      return { ...summarize(folder, []), problem: messageOf(error) };
    }
  });
  return summaries.sort((a, b) => ((a.savedAt ?? "") < (b.savedAt ?? "") ? 1 : -1));
}

/** `reference` is a backup's name, `latest`, or the path of its folder. */
export function findBackup(context: Pick<RunContext, "cwd">, reference: string): string {
  const named = [resolve(backupsFolder(context), reference), resolve(context.cwd, reference)].find(isFolder);
  if (named && reference && reference !== "latest") return named;
  const all = listBackups(context);
  // Otherwise running a restore a second time would undo the first.
  const latest = all.find(({ reasons }) => reasons.some((reason) => reason !== REPLACED));
  // Names start with their time. An older backup must not stand in for one that cannot be read.
  const damaged = all.find(
    ({ name, folder, problem }) => problem && name > (latest?.name ?? "") && entryFolders(folder).length > 0,
  );
  if (damaged && reference === "latest") return damaged.folder;
  if (latest && reference === "latest") {
    if (!latest.incomplete) return latest.folder;
    throw new LettaformError(`The latest backup, ${latest.name}, is incomplete.`, {
      hint: "Name it to restore what it holds, or name an earlier one. List them with `lettaform restore`.",
    });
  }
  throw new LettaformError(`There is no backup "${reference}".`, {
    hint:
      suggest(
        reference,
        all.map(({ name }) => name),
      ) ?? "List them with `lettaform restore`.",
  });
}

/** Oldest first. A folder without an entry file was cut short, and the change that it was for was not made. */
export function readEntries(backup: string): Entry[] {
  const entries = entryFolders(backup).map((folder) => {
    const path = join(folder, ENTRY_FILE);
    return { ...parseStored(readStored(path).toString(), ENTRY, path, "a backup's entry", BACKUP_VERSION), folder };
  });
  if (entries.length === 0) throw new LettaformError(`${backup} holds no backup.`);
  return entries.sort((a, b) => (a.savedAt < b.savedAt ? -1 : 1));
}

function entryFolders(backup: string): string[] {
  return ["agents", "blocks", "archives"]
    .flatMap((kind) => foldersIn(join(backup, kind)))
    .filter((folder) => existsSync(join(folder, ENTRY_FILE)));
}

export function stackOf(entry: Entry): string | undefined {
  return typeof entry.mark?.stack === "string" ? entry.mark.stack : undefined;
}

/** Loads their texts. Messages are never put back, so they stay on disk. */
export function loadHoldings(entries: readonly Entry[]): Holdings {
  const agents = new Map<string, HeldAgent>();
  const blocks = new Map<string, HeldBlock>();
  const archives = new Map<string, HeldArchive>();
  for (const entry of entries) {
    const { folder, id, name } = entry;
    if (entry.kind === "block") blocks.set(id, blocks.get(id) ?? loadBlock(folder, entry));
    else if (entry.kind === "agent") agents.set(id, joined(agents.get(id), loadAgent(entry)));
    else {
      const { description, embedding, embeddingConfig, file } = entry;
      const passages = sideFile(folder, file)
        .toString()
        .split("\n")
        .flatMap((line, index) =>
          line.trim() ? parseStored(line, PASSAGE, `${join(folder, file)}:${index + 1}`, "a passage") : [],
        );
      const mark = markOf("archive", entry.mark, folder);
      archives.set(id, { id, name, description, mark, embedding, embeddingConfig, passages });
    }
  }
  return { agents: [...agents.values()], blocks: [...blocks.values()], archives: [...archives.values()] };
}

function loadAgent(entry: Entry & { kind: "agent" }): HeldAgent {
  const { folder, id, name, setup, archive } = entry;
  const blocks = entry.blocks.map((block) => loadBlock(folder, block));
  const files = entry.files.map(({ file, ...rest }) => ({ ...rest, bytes: sideFile(folder, file) }));
  const transcripts = entry.transcripts.map((saved) => ({
    ...saved,
    blocks: saved.blocks?.map((block) => loadBlock(folder, block)),
    messages: [],
  }));
  return { id, name, mark: markOf("agent", entry.mark, folder), setup, blocks, files, archive, transcripts };
}

function loadBlock(folder: string, { file, ...block }: z.infer<z.ZodMiniObject<typeof BLOCK>>): HeldBlock {
  return { ...block, mark: markOf("block", block.mark, folder), value: sideFile(folder, file).toString() };
}

/** A run may save one agent twice. The earlier text is the one from before the run. */
function joined(earlier: HeldAgent | undefined, later: HeldAgent): HeldAgent {
  if (!earlier) return later;
  const union = <T extends { readonly name: string }>(first: readonly T[], second: readonly T[]): T[] => [
    ...first,
    ...second.filter(({ name }) => !first.some((item) => item.name === name)),
  ];
  const whole = earlier.setup ? earlier : later;
  return {
    ...whole,
    blocks: union(earlier.blocks, later.blocks),
    files: union(earlier.files, later.files),
    transcripts: union(earlier.transcripts, later.transcripts),
  };
}

function markOf<K extends "agent" | "block" | "archive">(
  kind: K,
  stored: unknown,
  folder: string,
): Mark<K> | undefined {
  try {
    return stored === undefined ? undefined : parseMark(kind, stored, folder);
  } catch {
    throw new LettaformError(`${join(folder, ENTRY_FILE)} holds a damaged mark, or one from a newer lettaform.`);
  }
}

/** A link must not send some other file of this machine to the server. */
function sideFile(folder: string, file: string): Buffer {
  const path = join(folder, file);
  if (existsSync(path) && !realpathSync(path).startsWith(realpathSync(folder) + sep)) {
    throw new LettaformError(`${path} leads out of the backup.`);
  }
  return readStored(path);
}

function summarize(folder: string, entries: readonly Entry[]): BackupSummary {
  const distinct = (pick: (entry: Entry) => string | undefined | false): string[] =>
    [...new Set(entries.flatMap((entry) => pick(entry) || []))].sort();
  const [agents = [], blocks = [], archives = []] = ["agent", "block", "archive"].map((wanted) =>
    distinct(({ kind, name }) => kind === wanted && name),
  );
  return {
    name: basename(folder),
    folder,
    savedAt: entries[0]?.savedAt,
    targets: distinct(({ target }) => target),
    stacks: distinct(stackOf),
    reasons: distinct(({ reason }) => reason),
    agents,
    blocks,
    archives,
    incomplete: existsSync(join(folder, INCOMPLETE_FILE)),
  };
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function foldersIn(parent: string): string[] {
  const names = isFolder(parent) ? readdirSync(parent) : [];
  return names.map((name) => join(parent, name)).filter(isFolder);
}
