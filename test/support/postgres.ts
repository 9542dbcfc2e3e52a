import { execFile, execFileSync, spawnSync } from "node:child_process";
import { chownSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startDaemon } from "./daemon";
import { freePort, type Running } from "./http";
import { installPostgresInto } from "./install";
import { CONDA_BIN } from "./paths";

const run = promisify(execFile);

/** Starts an empty PostgreSQL with its data in `folder`, which every user must be able to enter. */
export async function startPostgres(folder: string): Promise<Running> {
  const data = join(folder, "data");
  mkdirSync(data);
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? nobody() : undefined;
  if (user) chownSync(data, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { LC_ALL: "C" } };
  // That user cannot enter a checkout in root's home, and then gets a copy of its own.
  const reachable = spawnSync(join(CONDA_BIN, "postgres"), ["--version"], options).status === 0;
  const bin = reachable ? CONDA_BIN : await installPostgresInto(join(folder, "programs"));

  await run(join(bin, "initdb"), ["-D", data, "-U", "letta", "-A", "trust", "-E", "UTF8", "--no-sync"], options);
  const port = String(await freePort());
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "jit=off", "timezone=UTC"];
  const stop = await startDaemon(join(bin, "postgres"), ["-D", data, "-p", port, ...settings.map((s) => `--${s}`)], {
    ...options,
    log: join(folder, "postgres.log"),
    stopSignal: "SIGQUIT",
    isReady: () => run(join(CONDA_BIN, "pg_isready"), ["-h", "127.0.0.1", "-p", port, "-U", "letta"]).then(() => true),
  });
  return { url: `postgresql://letta:letta@127.0.0.1:${port}/postgres?sslmode=disable`, stop };
}

function nobody(): { uid: number; gid: number } {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}
