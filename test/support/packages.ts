// Copies of lettaform as users get it, and what the packaging tests install beside it.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { ROOT, SERVERS } from "./paths";

export function scratchFolder(): string {
  return mkdtempSync(join(process.env.LETTAFORM_TEST_TMP ?? tmpdir(), "package-"));
}

/** Runs a tool with this machine's settings, which say where packages come from, on the given Node. */
export async function runTool(command: string, args: string[], cwd: string, node = process.execPath): Promise<string> {
  const env = {
    ...process.env,
    PATH: [dirname(node), process.env.PATH].join(delimiter),
    npm_config_update_notifier: "false",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_prefer_offline: "true",
  };
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout.trim();
}

/** A folder in .servers/ that a command fills, once for each spelling of that command. */
export async function installed(name: string, command: string, args: string[]): Promise<string> {
  const folder = join(SERVERS, name);
  const [stampFile, stamp] = [join(folder, "lettaform-stamp.json"), JSON.stringify({ version: 1, command, args })];
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await runTool(command, args, folder);
  writeFileSync(stampFile, stamp);
  return folder;
}

/** The built package. It has no scripts, as `npm pack` would run the build again under the other tests. */
export function copyBuild(folder = scratchFolder()): string {
  const { scripts: _scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of [...manifest.files, "LICENSE"]) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return folder;
}

/** A new repository with the sources as they are now, committed or not. */
export async function copyRepository(): Promise<string> {
  const folder = scratchFolder();
  const filter = (path: string) => !/^(\.git|\.servers|\.lettaform|node_modules|lib|dist)$/.test(relative(ROOT, path));
  cpSync(ROOT, folder, { recursive: true, filter });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    [...identity, "commit", "-qm", "Sources"],
  ]) {
    await runTool("git", args, folder);
  }
  return folder;
}
