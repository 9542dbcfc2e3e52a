// An agent's memory repository on REST, as a bare clone that lasts for one reading or one commit.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { LettaformError } from "../../schema/diagnostics";
import type { Environment } from "../../schema/events";
import { answerTimeoutMs } from "../timeout";
import { type RestClient, statusOf } from "./client";

const ATTEMPTS = 6;
const CLONES_AT_ONCE = pLimit(6);
const LARGEST_OUTPUT = 1024 * 1024 * 1024;
/** The agent pushed first, or the server is busy. */
const PASSING =
  /rejected|cannot lock|failed to update ref|\b(408|429|5\d\d)\b|hung up|empty reply|recv failure|reset by/i;

class GitFailure extends LettaformError {
  public constructor(
    message: string,
    public readonly passing: boolean,
  ) {
    super(message);
  }
}

/** Runs `work` on a fresh clone, and again on a newer one if its push is refused. */
export function withClone<T>(client: RestClient, agentId: string, work: (clone: Clone) => Promise<T>): Promise<T> {
  return CLONES_AT_ONCE(async () => {
    for (let attempt = 1; ; attempt++) {
      const folder = await mkdtemp(join(tmpdir(), "lettaform-git-"));
      try {
        return await work(await new Clone(client, agentId, folder).load());
      } catch (error) {
        if (!(error instanceof GitFailure && error.passing) || attempt === ATTEMPTS) throw error;
        if (/\b429\b/.test(error.message)) await outwaitRateLimit(client, agentId);
        await sleep(100 * 2 ** attempt * (0.5 + Math.random()));
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    }
  });
}

/** Git does not show `Retry-After`, so the client asks in its place, and heeds it. */
async function outwaitRateLimit(client: RestClient, agentId: string): Promise<void> {
  const request = { query: { service: "git-upload-pack" }, headers: { Authorization: credentialsOf(client) } };
  await client
    .send((letta) => letta.get(`/v1/git/${agentId}/state.git/info/refs`, request))
    .catch((error: unknown) => statusOf(error) === 429 && Promise.reject(error));
}

export class Clone {
  /** The mode and blob of each path at the head. */
  public readonly tree = new Map<string, { readonly mode: string; readonly blob: string }>();
  private branch = "refs/heads/main";
  private head?: string;

  public constructor(
    private readonly client: RestClient,
    private readonly agentId: string,
    private readonly folder: string,
  ) {}

  public async load(): Promise<this> {
    const url = `${this.client.address.url}/v1/git/${this.agentId}/state.git`;
    this.client.context.emit({ type: "debug", message: `git clone ${url}` });
    await this.git(["clone", "--bare", "--quiet", "--template=", "--origin=origin", url, "."]);
    const refs = (await this.git(["for-each-ref", "--format=%(HEAD)%(refname) %(objectname)", "refs/heads"]))
      .toString()
      .split("\n");
    const ref = refs.find((line) => line.startsWith("*")) ?? refs.find((line) => line.startsWith(` ${this.branch} `));
    if (!ref) return this;
    [this.branch, this.head] = ref.slice(1).split(" ") as [string, string];
    for (const line of (await this.git(["ls-tree", "-rz", this.head])).toString().split("\0")) {
      const [, mode = "", blob = "", path] = /^(\d+) blob (\w+)\t(.*)$/s.exec(line) ?? [];
      if (path !== undefined) this.tree.set(path, { mode, blob });
    }
    return this;
  }

  /** The bytes of those of the paths that exist. */
  public async read(paths: Iterable<string>): Promise<Map<string, Buffer>> {
    const present = [...new Set(paths)].filter((path) => this.tree.has(path));
    const files = new Map<string, Buffer>();
    if (present.length === 0) return files;
    const blobs = present.map((path) => `${this.tree.get(path)?.blob}\n`).join("");
    const output = await this.git(["cat-file", "--batch=%(objectsize)"], Buffer.from(blobs));
    let at = 0;
    for (const path of present) {
      const start = output.indexOf("\n", at) + 1;
      const end = start + Number(output.subarray(at, start).toString());
      files.set(path, output.subarray(start, end));
      at = end + 1;
    }
    return files;
  }

  /** Makes one commit on top of the head, and pushes it. Undefined deletes a path. */
  public async push(changes: ReadonlyMap<string, Buffer | undefined>, message: string): Promise<void> {
    const data = (bytes: Buffer): (string | Buffer)[] => [`data ${bytes.length}\n`, bytes, "\n"];
    const stream = [
      `commit ${this.branch}\ncommitter lettaform <lettaform@localhost> now\n`,
      ...data(Buffer.from(message)),
      this.head ? `from ${this.head}\n` : "",
      // A memory path holds no control characters, so JSON quotes it as git does.
      ...[...changes]
        .sort(([, one], [, other]) => Number(one !== undefined) - Number(other !== undefined))
        .flatMap(([path, bytes]) => {
          const mode = this.tree.get(path)?.mode === "100755" ? "100755" : "100644";
          return bytes ? [`M ${mode} inline ${JSON.stringify(path)}\n`, ...data(bytes)] : `D ${JSON.stringify(path)}\n`;
        }),
    ];
    await this.git(
      ["fast-import", "--quiet", "--date-format=now"],
      Buffer.concat(stream.map((part) => Buffer.from(part))),
    );
    await this.git(["push", "--quiet", "origin", `${this.branch}:${this.branch}`]);
  }

  private git(args: readonly string[], input?: Buffer): Promise<Buffer> {
    const { client, folder: cwd } = this;
    const timeout = answerTimeoutMs(client.context);
    const options = {
      cwd,
      env: gitEnvironment(client),
      encoding: "buffer",
      maxBuffer: LARGEST_OUTPUT,
      timeout,
    } as const;
    return new Promise((resolve, reject) => {
      const child = execFile("git", args, options, (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        if (error.code === "ENOENT") return reject(new LettaformError("Memory files need git, which is not on PATH."));
        const said = stderr
          .toString()
          .replaceAll(/'https?:\S+'/g, "the repository")
          .trim()
          .slice(0, 1000);
        const reason = error.killed ? "it timed out." : said;
        reject(new GitFailure(`git ${args[0]} failed for ${this.agentId}: ${reason}`, PASSING.test(said)));
      });
      child.stdin?.on("error", () => {}).end(input);
    });
  }
}

function credentialsOf({ address: { apiKey }, isCloud }: RestClient): string | undefined {
  return apiKey && (isCloud ? `Basic ${Buffer.from(`letta:${apiKey}`).toString("base64")}` : `Bearer ${apiKey}`);
}

/** The key reaches git through its environment alone: it is in no URL, argument or file. */
function gitEnvironment(client: RestClient): Environment {
  const { apiKey, projectId, project } = client.address;
  const headers = [
    apiKey && `Authorization: ${credentialsOf(client)}`,
    projectId && `X-Project-Id: ${projectId}`,
    project && `X-Project: ${project}`,
  ];
  const settings = [
    ...headers.flatMap((header) => (header ? [["http.extraHeader", header]] : [])),
    ["http.followRedirects", "false"],
    ["safe.bareRepository", "all"],
  ];
  // The user's own settings could trace the key, rewrite the URL or run hooks.
  const inherited = Object.entries(client.context.env).filter(
    ([name]) => !/^GIT_(?!SSL_|EXEC_PATH$)|^SSH_ASKPASS$/.test(name),
  );
  return Object.fromEntries([
    ...inherited,
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
    ["GIT_CONFIG_COUNT", String(settings.length)],
    ["GIT_CONFIG_GLOBAL", devNull],
    ["GIT_TERMINAL_PROMPT", "0"],
    ["LC_ALL", "C"],
  ]);
}
