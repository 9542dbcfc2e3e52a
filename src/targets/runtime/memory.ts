// One agent's memory repository. Reads show the working tree, while the model sees HEAD.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chmod, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { LettaformError } from "../../schema/diagnostics";
import { markdownProblem } from "./adapt-memory";
import { type RuntimeClient, RuntimeRefusal } from "./client";
import { type Connection, embeddedFolder, filesBelow, memoryFolder, readFromDisk, unlessAbsent } from "./disk";

/** Reading is mostly waiting, but starts a few git subprocesses for each agent. */
export const AGENTS_READ_AT_ONCE = 16;
const ATTEMPTS = 6;
const SLOW_LISTING_MS = 2000;
/** The runtime returns a committed file as text, and none over 1 MB. */
const LARGEST_CHECKED = 500_000;
const CONTENDED = /\.lock|cannot lock|another git|timed? ?out/i;

export class AgentMemory {
  private readonly client: RuntimeClient;
  /** The runtime answers an agent's first read with six git subprocesses, so an embedded one's files are read here. */
  public readonly folder?: string;
  private firstRead?: Promise<unknown>;

  public constructor(
    private readonly connection: Connection,
    public readonly agentId: string,
  ) {
    this.client = connection.client;
    this.folder = embeddedFolder(connection, agentId);
  }

  /** An App Server drops answers, or hangs up, once they pass 4 MB together. So it reads the rest from its disk. */
  public async read(path: string, isSmall = path.endsWith(".md")): Promise<Buffer | undefined> {
    if (this.folder || !isSmall) return readFromDisk(this.connection, await this.placeOf(path));
    // The first read has the runtime set the repository up, and must not meet another.
    if (this.firstRead) await this.firstRead;
    const reply = this.client.request("read_memory_file", { agent_id: this.agentId, path, encoding: "base64" });
    this.firstRead ??= reply.catch(() => undefined);
    const file = await unlessAbsent(reply);
    return file && Buffer.from(file.content, "base64");
  }

  /** An App Server does not tell. */
  public async isExecutable(path: string): Promise<boolean> {
    const stats = this.folder ? await unlessAbsent(stat(join(this.folder, path))) : undefined;
    return Boolean(stats && stats.mode & 0o100);
  }

  public async readText(path: string): Promise<string | undefined> {
    return (await this.read(path))?.toString();
  }

  /** The text at HEAD. Git does not say plainly why it has none, so undefined is never grounds to overwrite. */
  public async readCommitted(path: string): Promise<string | undefined> {
    try {
      if (this.folder) return await this.git("cat-file", "blob", `HEAD:${path}`);
      const request = { agent_id: this.agentId, file_path: path, ref: "HEAD" };
      const { content } = await this.client.request("memory_file_at_ref", request);
      // Git takes an absent path that looks like a glob for one, and prints nothing.
      return content === "" && /[*?[]/.test(path) ? undefined : content;
    } catch (error) {
      if (error instanceof RuntimeRefusal || (error as { code?: unknown }).code === 128) return undefined;
      throw error;
    }
  }

  /** Says whether HEAD surely holds these bytes at a path. One subprocess serves all of an embedded agent's files. */
  public committedCheck(): (path: string, text: string) => Promise<boolean> {
    let tree: Promise<string> | undefined;
    return async (path, text) => {
      if (!this.folder) return false;
      tree ??= this.git("ls-tree", "-r", "-z", "HEAD").catch(() => "");
      const id = createHash("sha1")
        .update(`blob ${Buffer.byteLength(text)}\0${text}`)
        .digest("hex");
      return (await tree).includes(` blob ${id}\t${path}\0`);
    };
  }

  /** The paths of its Markdown files. */
  public async list(): Promise<string[]> {
    const agent = { agent_id: this.agentId };
    const listing = this.client.request("list_memory", agent);
    const answered = Promise.allSettled([listing]);
    // The runtime never answers this for a deleted agent, but does refuse to retrieve one.
    while (!(await Promise.race([answered, sleep(SLOW_LISTING_MS, false, { ref: false })])))
      await this.client.request("agent_retrieve", agent);
    return (await listing).entries.map((entry) => entry.relative_path.replaceAll("\\", "/"));
  }

  /** Every file, committed or not. */
  public async listAll(): Promise<string[]> {
    // An App Server checks the repository out when it is first listed.
    const markdown = this.folder ? [] : await this.list();
    const onDisk = await filesBelow(this.connection, await this.placeOf("."));
    return [...new Set([...markdown, ...onDisk])];
  }

  /** Writes a file that an agent made. One that git ignores, or a draft that breaks the rules, stays uncommitted. */
  public async putBack(path: string, bytes: Buffer, executable = false): Promise<void> {
    await this.write(path, bytes, async (reason) => {
      if (/ignored by one of your \.gitignore/.test(reason)) return true;
      // In the older layout these are the prompt, and no drafts.
      if (path.startsWith("system/") || !/validation/.test(reason)) return false;
      const problem = markdownProblem(path, bytes.toString(), new Set(await this.listAll()));
      const message = `${path} is written, but stays uncommitted and out of the prompt: ${problem}.`;
      if (problem) this.client.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
      return problem !== undefined;
    });
    if (!executable || !this.folder) return;
    await chmod(join(this.folder, path), 0o755);
    if ((await this.git("ls-files", "--", `:(literal)${path}`)) !== "") await this.commit(path, bytes);
  }

  /** The text at HEAD, if the agent has changed the file since. */
  public async committedUnder(
    path: string,
    text: string,
    isCommitted = this.committedCheck(),
  ): Promise<string | undefined> {
    const committed = (await isCommitted(path, text)) ? text : await this.readCommitted(path);
    return committed === undefined || sameLines(committed, text) ? undefined : committed;
  }

  /** Commits one text, and leaves the other above it, as the agent had. The runtime may have refused to commit that. */
  public async putDraft(path: string, committed: string, draft: Buffer): Promise<void> {
    await this.write(path, committed);
    const content = draft.toString("base64");
    await this.client.request("write_file", { path: await this.placeOf(path), content, encoding: "base64" });
  }

  /** Writes and commits a file, whatever it held. */
  public async write(
    path: string,
    content: Buffer | string,
    mayStayUncommitted?: (reason: string) => Promise<boolean>,
  ): Promise<void> {
    const bytes = Buffer.from(content);
    const before = await this.read(path);
    try {
      await this.commit(path, bytes);
    } catch (error) {
      if (!(error instanceof RuntimeRefusal)) throw error;
      if (await mayStayUncommitted?.(error.reason)) return;
      // A rejected write stays on disk, where it would read as deployed.
      await (before ? this.commit(path, before) : this.delete(path)).catch(() => {});
      throw new LettaformError(`The runtime did not commit ${path}: ${error.reason}`, {
        hint: "It also refuses when the agent's root files pass 65,536 characters in all, or one that it staged is invalid.",
      });
    }
    if (bytes.length === 0 || bytes.length > LARGEST_CHECKED) return;
    const committed = await this.readCommitted(path);
    if (committed === undefined || !sameLines(committed, bytes.toString())) {
      throw new LettaformError(`${path} was written, but the agent's last commit holds something else.`, {
        hint: "The agent may have been editing it. Deploy again.",
      });
    }
  }

  /** Commits a file that is on disk and in no commit, as it is. */
  public async commitIfUntracked(path: string): Promise<void> {
    if ((await this.readCommitted(path)) !== undefined) return;
    const content = await this.read(path);
    if (content && content.length <= LARGEST_CHECKED) await this.write(path, content);
  }

  public async remove(path: string): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      // Deleting a file that was never committed works, and is reported as a failure.
      await this.delete(path).catch((error: unknown) => {
        if (!(error instanceof RuntimeRefusal)) throw error;
      });
      const committed = await this.readCommitted(path);
      if (committed === undefined && !(await this.read(path))) return;
      if (attempt === ATTEMPTS) throw new LettaformError(`The runtime did not commit the removal of ${path}.`);
      // The runtime commits only the removal of a file that it finds on disk.
      if (committed !== undefined) await this.commit(path, Buffer.from(committed));
    }
  }

  private async placeOf(path: string): Promise<string> {
    return `${await memoryFolder(this.connection, this.agentId)}/${path}`;
  }

  private async git(...args: string[]): Promise<string> {
    const env = { PATH: this.client.context.env.PATH };
    return (await promisify(execFile)("git", ["--git-dir", join(this.folder ?? "", ".git"), ...args], { env })).stdout;
  }

  private async commit(path: string, bytes: Buffer): Promise<void> {
    const request = { agent_id: this.agentId, path, content: bytes.toString("base64"), encoding: "base64" };
    for (let attempt = 1; ; attempt++) {
      try {
        await this.client.request("write_memory_file", { ...request, commit_message: `lettaform: write ${path}` });
        return;
      } catch (error) {
        if (!(error instanceof RuntimeRefusal && CONTENDED.test(error.reason)) || attempt === ATTEMPTS) throw error;
        await sleep(100 * 2 ** attempt * Math.random());
      }
    }
  }

  private async delete(path: string): Promise<void> {
    const commit_message = `lettaform: remove ${path}`;
    await this.client.request("delete_memory_file", { agent_id: this.agentId, path, commit_message });
  }
}

/** The runtime cannot commit every name that an agent's shell can make. */
export function plainPath(path: string): string {
  return path.replace(/[\p{Cc}\\]|^:/gu, encodeURIComponent).replace(/^\.(?=\.)/, "%2E");
}

/** A server's git may be set to change line ends as it commits. */
export function sameLines(one: string, other: string): boolean {
  return one.replaceAll("\r\n", "\n") === other.replaceAll("\r\n", "\n");
}
