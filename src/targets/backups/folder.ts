// Writes one run's backup. docs/backups.md describes the format.
import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { hashOf, mapStrings } from "../../schema/values";
import { prepareDataFolder } from "../data-folder";
import type { Censor } from "./censor";
import { type HeldAgent, type HeldArchive, type HeldBlock, type HeldFile, isPristine } from "./holdings";

export const BACKUP_VERSION = 1;
export const ENTRY_FILE = "entry.json";
/** The reason given for the text that a restore or a migration writes over. */
export const REPLACED = "replaced";
export const REQUESTED = "requested";
/** Lies in a requested backup until all is saved. An automatic one needs none: what it lacks was not changed. */
export const INCOMPLETE_FILE = "incomplete";
/** In code points, of which each may take four of a name's 255 bytes. */
const LONGEST_NAME = 50;

export function backupsFolder({ cwd }: Pick<RunContext, "cwd">): string {
  return join(cwd, ".lettaform", "backups");
}

function newRunName(): string {
  return `${new Date().toISOString().replace(/:|\.\d+/g, "")}-${randomBytes(2).toString("hex")}`;
}

/** All targets opened with the result, here or in a child process, save into one backup. */
export function asOneRun<T extends RunContext>(context: T): T {
  return { ...context, env: { ...context.env, LETTAFORM_RUN: context.env.LETTAFORM_RUN || newRunName() } };
}

/** One plain name inside a folder, whatever the server calls the thing. */
export function safeName(name: string): string {
  const plain = name.normalize("NFC").replace(/[^\p{L}\p{N}._-]|^\.|\.$/gu, "_");
  return [...plain]
    .slice(-LONGEST_NAME)
    .join("")
    .replace(/^\.|^$/, "_");
}

type Kind = "agent" | "block" | "archive";
/** Takes a side file, and returns its path in the entry. */
type Attach = (folder: string, name: string, content: string | Buffer) => string;

export class BackupFolder {
  public readonly name: string;
  public readonly path: string;
  /** Whether this target has saved anything in it. */
  public used = false;

  public constructor(
    private readonly context: RunContext,
    private readonly target: string,
    private readonly censor: Censor,
  ) {
    this.name = safeName(context.env.LETTAFORM_RUN || newRunName());
    this.path = join(backupsFolder(context), this.name);
  }

  public saveAgent({ blocks, files, transcripts, setup, ...agent }: HeldAgent, reason: string): Promise<void> {
    const { censor } = this;
    return this.save("agent", agent, reason, (attach) => ({
      setup: mapStrings(setup, censor.memory),
      blocks: blocks.map((block) => this.blockEntry(block, attach)),
      files: files.filter(isWorthSaving).map(({ bytes, seed, ...file }) => ({
        ...file,
        seed: seed && censor.memory(seed),
        file: attach("files", file.name, censor.bytes(bytes)),
      })),
      transcripts: transcripts.map(({ name, summary, blocks: own, messages }) => ({
        name,
        summary: summary && censor.memory(summary),
        blocks: own?.map((block) => this.blockEntry(block, attach, `conversations/${safeName(name)}`)),
        messages: messages.length,
        file: attach("transcripts", `${name}.jsonl`, jsonLines(messages.map(censor.message))),
      })),
    }));
  }

  public saveBlock(block: HeldBlock, reason: string): Promise<void> {
    return this.save("block", { id: block.id, name: block.name }, reason, (attach) => this.blockEntry(block, attach));
  }

  public saveArchive({ passages, description, ...archive }: HeldArchive, reason: string): Promise<void> {
    return this.save("archive", archive, reason, (attach) => ({
      description: this.censor.memory(description),
      file: attach("passages", "passages.jsonl", jsonLines(mapStrings(passages, this.censor.memory))),
    }));
  }

  private blockEntry(
    { value, description, header, seed, committed, ...block }: HeldBlock,
    attach: Attach,
    folder = "blocks",
  ): object {
    const { memory } = this.censor;
    const texts = mapStrings({ description, header, seed, committed }, memory);
    return { ...block, ...texts, file: attach(folder, `${block.name}.txt`, memory(value)) };
  }

  private async save(
    kind: Kind,
    identity: { readonly id: string; readonly name: string },
    reason: string,
    describe: (attach: Attach) => object,
  ): Promise<void> {
    const sideFiles = new Map<string, [path: string, content: string | Buffer]>();
    const details = describe((folder, name, content) => {
      const stem = kind === "agent" ? `${folder}/` : "";
      let path = stem + safeName(name);
      // Some file systems ignore case.
      for (let count = 2; sideFiles.has(path.toLowerCase()); count++) path = `${stem}${count}-${safeName(name)}`;
      sideFiles.set(path.toLowerCase(), [path, content]);
      return path;
    });
    const { target } = this;
    const entry = { version: BACKUP_VERSION, kind, target, savedAt: new Date(), reason, ...identity, ...details };
    try {
      const folder = await this.newEntryFolder(kind, `${safeName(identity.name)}-${hashOf(identity.id).slice(0, 6)}`);
      if (reason === REQUESTED) await writeFile(join(this.path, INCOMPLETE_FILE), "", { mode: 0o600 });
      for (const [path, content] of sideFiles.values()) await writePrivate(join(folder, path), content);
      // Last: an entry without it was cut short, and then its change was not made.
      await writePrivate(join(folder, ENTRY_FILE), `${JSON.stringify(entry, undefined, 2)}\n`);
      this.used = true;
    } catch (error) {
      throw new LettaformError(`The backup could not be written: ${messageOf(error)}`, {
        hint: `Make room in ${backupsFolder(this.context)}, or make it writable.`,
        cause: error,
      });
    }
  }

  private async newEntryFolder(kind: Kind, name: string): Promise<string> {
    prepareDataFolder(dirname(dirname(this.path)));
    if (await mkdir(this.path, { recursive: true, mode: 0o700 })) {
      const message = `Saving a backup in ${join(".lettaform", "backups", this.name)}.`;
      const hint = `\`lettaform restore ${this.name}\` puts its memory back.`;
      this.context.emit({ type: "diagnostic", diagnostic: { severity: "notice", message, hint } });
    }
    for (let count = 1; ; count++) {
      const folder = join(this.path, `${kind}s`, count === 1 ? name : `${name}-${count}`);
      await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
      try {
        await mkdir(folder, { mode: 0o700 });
        return folder;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }
}

/** The copies of a folder's files may be large, and a deploy brings them back. Notes beside them need their index. */
function isWorthSaving(file: HeldFile): boolean {
  return file.name.endsWith(".md") || file.mark?.owner !== "code" || !isPristine(file);
}

function jsonLines(rows: readonly object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

async function writePrivate(path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, content, { mode: 0o600, flag: "wx", flush: true });
}
