import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";
import { CONDA_BIN, CONDA_PREFIX, PYTHON, SERVERS } from "./paths";

const CONDA_PACKAGES = [
  "python=3.12",
  "postgresql",
  "pgvector",
  "uv",
  "opentofu",
  "terraform",
  "terraform-provider-random",
  "terraform-provider-local",
];

// Letta leaves most of its dependencies unbounded. The cut-off gives it those of its own time.
const PYPI_PACKAGES = ["--exclude-newer=2026-05-20", "letta[server]==0.16.8", "asyncpg", "pgvector", "pg8000"];

const STAMP_FILE = join(CONDA_PREFIX, "lettaform-stamp.json");
const STAMP = JSON.stringify({ version: 1, prefix: CONDA_PREFIX, CONDA_PACKAGES, PYPI_PACKAGES });

const run = promisify(execFile);

export function isInstalled(): boolean {
  return existsSync(STAMP_FILE) && readFileSync(STAMP_FILE, "utf8") === STAMP;
}

export function canInstall(): boolean {
  return isInstalled() || spawnSync("micromamba", ["--version"]).status === 0;
}

/** Installs the servers and tools into .servers/, once, however many processes ask. */
export async function install(): Promise<void> {
  if (isInstalled()) return;
  if (!canInstall()) throw new Error("micromamba is not on PATH. It installs PostgreSQL and Python for Letta.");
  mkdirSync(SERVERS, { recursive: true });
  const release = await lock(SERVERS, {
    lockfilePath: join(SERVERS, "install.lock"),
    stale: 60_000,
    retries: { retries: 1800, factor: 1, minTimeout: 1000 },
  });
  try {
    if (isInstalled()) return;
    console.error(`Installing the test servers into ${SERVERS}`);
    rmSync(CONDA_PREFIX, { recursive: true, force: true });
    const channel = ["--override-channels", "-c", "conda-forge"];
    await run("micromamba", ["create", "-y", "-q", "-p", CONDA_PREFIX, ...channel, ...CONDA_PACKAGES]);
    await run(join(CONDA_BIN, "uv"), ["pip", "install", "-q", "--native-tls", "--python", PYTHON, ...PYPI_PACKAGES]);
    writeFileSync(STAMP_FILE, STAMP);
  } finally {
    await release();
  }
}
