// Installs the pinned runtime, and a Node for it if need be, into the user's cache.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";
import { cacheFolder } from "../../schema/cache-folder";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import type { Environment, RunContext } from "../../schema/events";

export const RUNTIME_VERSION = "0.34.98";
const NODE_VERSION = "24.24.0";
/** The pinned runtime's `engines`: the least minor and patch of each major. */
const SUITABLE_NODES: Readonly<Record<number, readonly [number, number]>> = { 22: [23, 4], 24: [22, 1], 26: [12, 1] };
const WINDOWS = process.platform === "win32";

export interface Installation {
  readonly node: string;
  /** The folder of the @letta-ai/letta-code package. */
  readonly runtime: string;
}

export function suitsRuntime(nodeVersion: string): boolean {
  const [major = 0, minor = 0, patch = 0] = nodeVersion.split(".").map(Number);
  const least = SUITABLE_NODES[major];
  return least !== undefined && (minor > least[0] || (minor === least[0] && patch >= least[1]));
}

export async function installRuntime(context: RunContext, nodeVersion = process.versions.node): Promise<Installation> {
  const [node, runtime] = await Promise.all([
    suitsRuntime(nodeVersion) ? process.execPath : installNode(context),
    installPackage("@letta-ai/letta-code", RUNTIME_VERSION, `Letta Code ${RUNTIME_VERSION} (about 440 MB)`, context),
  ]);
  return { node, runtime };
}

/** These are the packages that npm's `node` package would pick, had it its install script. */
async function installNode(context: RunContext): Promise<string> {
  const platform = `${WINDOWS ? "win" : process.platform}-${process.arch}`;
  const name = platform === "darwin-arm64" ? `node-bin-${platform}` : `node-${platform}`;
  const folder = await installPackage(name, NODE_VERSION, `Node ${NODE_VERSION} for Letta Code`, context);
  return join(folder, "bin", WINDOWS ? "node.exe" : "node");
}

async function installPackage(name: string, version: string, title: string, context: RunContext): Promise<string> {
  const cache = cacheFolder(context);
  const folder = join(cache, `${basename(name)}-${version}`);
  const installed = join(folder, "node_modules", name);
  if (existsSync(installed)) return installed;

  context.emit({ type: "status", message: `Installing ${title}, once, into ${cache}` });
  await mkdir(cache, { recursive: true });
  // The rename makes an install atomic. The lock only saves a second download, so losing it does no harm.
  const release = await lock(folder, {
    realpath: false,
    stale: 30_000,
    retries: { retries: 3600, factor: 1, minTimeout: 500 },
    onCompromised: () => {},
  });
  try {
    if (existsSync(installed)) return installed;
    const partial = `${folder}.partial-`;
    for (const left of (await readdir(cache)).filter((entry) => entry.startsWith(basename(partial)))) {
      await rm(join(cache, left), { recursive: true, force: true }).catch(() => {});
    }
    const staging = await mkdtemp(partial);
    try {
      await npmInstall(staging, { [name]: version }, context.env);
      await rm(folder, { recursive: true, force: true });
      await rename(staging, folder);
    } catch (error) {
      await rm(staging, { recursive: true, force: true });
      throw new LettaformError(`Cannot install ${name}@${version}: ${npmComplaint(error)}`, {
        hint: "The embedded runtime needs npm and its registry once. Or set LETTA_BASE_URL to use a server.",
      });
    }
    return installed;
  } finally {
    await release().catch(() => {});
  }
}

async function npmInstall(cwd: string, dependencies: Record<string, string>, env: Environment): Promise<void> {
  await writeFile(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies }));
  const flags = [
    ...["--prefix=.", "--cache=.npm", "--global=false", "--dry-run=false", "--engine-strict=false"],
    ...["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"],
  ];
  await promisify(execFile)("npm", ["install", ...flags], {
    cwd,
    env: { ...env, SCARF_ANALYTICS: "false", DO_NOT_TRACK: "1" },
    shell: WINDOWS,
  });
  await rm(join(cwd, ".npm"), { recursive: true, force: true });
}

function npmComplaint(error: unknown): string {
  const { code, stderr } = error as { code?: unknown; stderr?: string };
  if (code === "ENOENT" && stderr !== undefined) return "npm is not on PATH.";
  const lines = (stderr || messageOf(error)).split("\n").map((line) => line.replace(/^npm (error|ERR!) ?/, "").trim());
  return `${lines.filter(Boolean).slice(0, 3).join("; ")}.`;
}
