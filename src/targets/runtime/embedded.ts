// Starts the embedded runtime of a data folder, or joins the one that is running.
import { spawn, spawnSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { lock } from "proper-lockfile";
import { compileCacheFolder } from "../../schema/cache-folder";
import { LettaformError } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { prepareDataFolder } from "../data-folder";
import { type RuntimeFolders, runtimeEnvironment, runtimeFolders } from "./environment";
import { type Installation, installRuntime } from "./install";
import { KEEPER_SOURCE } from "./keeper";
import { type KeeperMessage, Lease } from "./lease";

const START_MS = 120_000;
const JOIN_ATTEMPTS = 5;

/** What `process.json` says of the running process. Only the user can read it. */
interface ProcessState {
  readonly version: 1;
  /** The inode of its folder, which a move keeps and a copy does not. */
  readonly folder: number;
  readonly pid: number;
  /** The keeper's. */
  readonly port: number;
  readonly token: string;
}

interface Claim {
  readonly lease: Lease;
  readonly state: ProcessState;
  readonly started: boolean;
}

export class EmbeddedRuntime {
  private readonly inTurn = pLimit(1);

  private constructor(
    public readonly url: string,
    public readonly token: string,
    public readonly pid: number,
    public readonly folders: RuntimeFolders,
    public readonly installation: Installation,
    private readonly lease: Lease,
  ) {}

  /** The runtime stays up until everyone who opened it has called `release`, or died. */
  public static async open(dataFolder: string, context: RunContext): Promise<EmbeddedRuntime> {
    const installation = await installRuntime(context);
    prepareDataFolder(dataFolder);
    const folders = runtimeFolders(realpathSync(dataFolder));
    mkdirSync(folders.home, { recursive: true, mode: 0o700 });
    for (let attempt = 1; ; attempt++) {
      const { lease, state, started } = await claim(folders, installation, context);
      const answer = await lease.next(START_MS);
      if (answer === "silent") {
        throw new LettaformError(`The embedded runtime (process ${state.pid}) does not answer.`, {
          hint: `End that process, and see ${folders.log}.`,
        });
      }
      if (answer?.url) return new EmbeddedRuntime(answer.url, state.token, state.pid, folders, installation, lease);
      // The one that we joined was on its way out.
      if (started || attempt === JOIN_ATTEMPTS) throw failedStart(folders);
    }
  }

  /** Has the keeper do what the protocol has no command for. */
  public ask(request: object): Promise<KeeperMessage> {
    return this.inTurn(async () => {
      this.lease.say(request);
      const answer = await this.lease.next(START_MS);
      if (typeof answer !== "object") throw new LettaformError("The embedded runtime did not answer.");
      if (answer.error !== undefined) throw new LettaformError(answer.error);
      return answer;
    });
  }

  public release(): Promise<void> {
    return this.inTurn(() => this.lease.release());
  }
}

/** Two runtimes on one folder corrupt it, so looking and starting happen under a lock. */
async function claim(folders: RuntimeFolders, installation: Installation, context: RunContext): Promise<Claim> {
  const unlock = await lock(folders.state, {
    realpath: false,
    stale: 15_000,
    retries: { retries: START_MS / 50, factor: 1, minTimeout: 50 },
    onCompromised: () => {},
  });
  try {
    return (await joinRunning(folders)) ?? (await start(folders, installation, context));
  } finally {
    await unlock().catch(() => {});
  }
}

async function joinRunning(folders: RuntimeFolders): Promise<Claim | undefined> {
  const state = readState(folders.state);
  // A copy of the folder brings along the state of the original's process.
  if (state?.folder !== statSync(folders.root).ino || !isAlive(state.pid)) return undefined;
  const socket = connect(state.port, "127.0.0.1");
  const reached = await new Promise<boolean>((resolve) => {
    socket.once("connect", () => resolve(true)).once("error", () => resolve(false));
  });
  if (!reached) return undefined;
  const lease = new Lease(socket);
  lease.say({ token: state.token });
  return { lease, state, started: false };
}

async function start(folders: RuntimeFolders, { node, runtime }: Installation, context: RunContext): Promise<Claim> {
  const env = runtimeEnvironment(context.env, folders, node);
  if (spawnSync("git", ["--version"], { env }).error) {
    throw new LettaformError("The embedded runtime keeps memory in git, and git is not on PATH.");
  }
  context.emit({ type: "debug", message: `Starting the embedded runtime in ${folders.root}` });
  const keeper = join(folders.root, "keeper.mjs");
  writeFileSync(keeper, KEEPER_SOURCE);
  rmSync(folders.state, { force: true });
  const token = randomBytes(32).toString("base64url");
  const serve = ["server", "--listen", "ws://127.0.0.1:0", "--ws-auth", "capability-token"];
  const digest = ["--ws-token-sha256", createHash("sha256").update(token).digest("hex")];
  const log = openSync(folders.log, "w", 0o600);
  const child = spawn(node, ["--import", pathToFileURL(keeper).href, join(runtime, "letta.js"), ...serve, ...digest], {
    cwd: folders.home,
    env: {
      ...env,
      LETTAFORM_KEEPER_STATE: folders.state,
      LETTAFORM_KEEPER_CACHE: compileCacheFolder(context),
    },
    stdio: ["ignore", log, log, "pipe"],
    // Out of reach of Ctrl-C, which must let the writes in flight finish, and of this command's end.
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  child.on("error", (error) => writeFileSync(folders.log, error.message)).unref();

  const lease = new Lease(child.stdio[3] as Socket);
  const greeting = await lease.next(START_MS);
  if (typeof greeting !== "object" || !greeting.port || !child.pid) throw failedStart(folders);
  const folder = statSync(folders.root).ino;
  const state: ProcessState = { version: 1, folder, pid: child.pid, port: greeting.port, token };
  writeFileSync(`${folders.state}.new`, JSON.stringify(state), { mode: 0o600 });
  renameSync(`${folders.state}.new`, folders.state);
  return { lease, state, started: true };
}

function readState(path: string): ProcessState | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as ProcessState;
  } catch {
    return undefined;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function failedStart({ log }: RuntimeFolders): LettaformError {
  const reason = readFileSync(log, "utf8").match(/^.*(error|ENOENT|EACCES).*$/im)?.[0];
  return new LettaformError(`The embedded runtime did not start${reason ? `: ${reason.slice(0, 300)}` : "."}`, {
    hint: `See ${log}.`,
  });
}
