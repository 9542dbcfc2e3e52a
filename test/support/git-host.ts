// Agents' repositories, served by the real `git http-backend`.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Exchange } from "./http";

const ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };

export class GitHost {
  private readonly root = mkdtempSync(join(process.env.LETTAFORM_TEST_TMP ?? tmpdir(), "git-host-"));
  /** Runs once, as the next push arrives and before git sees it. */
  beforePush?: () => void;

  /** Whether it is new. */
  create(agentId: string): boolean {
    if (existsSync(this.path(agentId))) return false;
    execFileSync("git", ["init", "-q", "--bare", "--template=", "-b", "main", this.path(agentId)], { env: ENV });
    return true;
  }

  read(agentId: string, path: string): string | undefined {
    const { status, stdout } = spawnSync("git", ["-C", this.path(agentId), "show", `main:${path}`], { env: ENV });
    return status === 0 ? stdout.toString() : undefined;
  }

  /** The subjects of its commits, oldest first. */
  log(agentId: string): string[] {
    const output = execFileSync("git", ["-C", this.path(agentId), "log", "--reverse", "--format=%s"], { env: ENV });
    return output.toString().trim().split("\n");
  }

  /** Commits as the agent would. */
  commit(agentId: string, files: Record<string, string>): void {
    const work = mkdtempSync(join(this.root, "work-"));
    const git = (...args: string[]) => execFileSync("git", args, { cwd: work, env: ENV, stdio: "ignore" });
    git("clone", "-q", this.path(agentId), ".");
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(work, path)), { recursive: true });
      writeFileSync(join(work, path), text);
    }
    git("add", "-A");
    git("-c", "user.name=agent", "-c", "user.email=agent@localhost", "commit", "-qm", "Learn");
    git("push", "-q", "origin", "HEAD:main");
  }

  /** `path` is `/AGENT/state.git/...`. */
  answer({ request, response, url, body }: Exchange, path: string): void {
    if (request.method === "POST" && path.endsWith("git-receive-pack")) {
      const hook = this.beforePush;
      this.beforePush = undefined;
      hook?.();
    }
    const env = {
      ...ENV,
      GIT_PROJECT_ROOT: this.root,
      GIT_HTTP_EXPORT_ALL: "1",
      REMOTE_USER: "letta",
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers["content-type"],
      CONTENT_LENGTH: String(body.length),
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const { stdout } = spawnSync("git", ["http-backend"], { env, input: body, maxBuffer: 2 ** 28 });
    const end = stdout.indexOf("\r\n\r\n");
    const lines = stdout.subarray(0, end).toString().split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
    response.writeHead(Number.parseInt(Status, 10), headers).end(stdout.subarray(end + 4));
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }

  private path(agentId: string): string {
    return join(this.root, agentId, "state.git");
  }
}
