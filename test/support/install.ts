import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";
import { CONDA_BIN, CONDA_PREFIX, PYTHON, SERVERS } from "./paths";

const POSTGRES_PACKAGES = ["postgresql", "pgvector"];
const CONDA_PACKAGES = [
  "python=3.12",
  ...POSTGRES_PACKAGES,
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
    await createEnvironment(CONDA_PREFIX, CONDA_PACKAGES);
    await run(join(CONDA_BIN, "uv"), ["pip", "install", "-q", "--native-tls", "--python", PYTHON, ...PYPI_PACKAGES]);
    writeFileSync(STAMP_FILE, STAMP);
  } finally {
    await release();
  }
}

/** Installs PostgreSQL alone, and returns the folder of its programs. */
export async function installPostgresInto(prefix: string): Promise<string> {
  await createEnvironment(prefix, POSTGRES_PACKAGES);
  return join(prefix, "bin");
}

async function createEnvironment(prefix: string, packages: string[]): Promise<void> {
  await run("micromamba", [
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
}
