// Runs the app's command, and turns what it prints into diagnostics.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { type Diagnostic, LettaformError } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { APP_PACKAGES } from "./app-packages";

const TSX_COMMAND = /^(?:npx +(?:(?:-y|--yes) +)?)?tsx +(?:([\w./@][\w./@-]*)|"([^"$`\\]+)"|'([^']+)')$/;
const ENTRY_FILE = /^([\w./@][\w./@-]*\.[cm]?[jt]s)$/;

export async function runApp(command: string, { cwd, env, emit, signal }: RunContext): Promise<void> {
  const entry = (TSX_COMMAND.exec(command) ?? ENTRY_FILE.exec(command))?.slice(1).find(Boolean);
  if (entry && !existsSync(resolve(cwd, entry))) throw new LettaformError(`The app's file ${entry} does not exist.`);
  emit({ type: "debug", message: `Running ${command}` });
  const PATH = [env.PATH, join(cwd, "node_modules/.bin")].filter(Boolean).join(delimiter);
  const child = entry
    ? spawn(process.execPath, nodeArguments(resolve(cwd, entry)), { cwd, signal, env })
    : spawn(command, { cwd, signal, shell: true, env: { ...env, PATH } });
  child.stdin.end();
  const [[code], stdout, stderr] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  if (stdout.trim()) emit({ type: "diagnostic", diagnostic: printed("notice", stdout) });
  if (code !== 0) {
    emit({ type: "debug", message: stderr });
    throw new LettaformError([describeFailure(command, stderr, cwd)]);
  }
  if (stderr.trim()) emit({ type: "diagnostic", diagnostic: printed("warning", stderr) });
}

function printed(severity: Diagnostic["severity"], output: string): Diagnostic {
  return { severity, message: `The app printed:\n${output.trimEnd()}` };
}

/** Loading our own tsx into Node saves the two processes that `npx tsx` starts first. */
function nodeArguments(entry: string): string[] {
  const manifest = require.resolve("lettaform/package.json");
  const tsx = resolvedFrom(manifest, "tsx") ?? resolvedFrom(entry, "tsx");
  if (!tsx) {
    throw new LettaformError("tsx, which runs TypeScript apps, is not installed.", {
      hint: "Install lettaform with its optional dependencies, or run `npm install tsx`.",
    });
  }
  const installed = APP_PACKAGES.every((name) => resolvedFrom(entry, name));
  const imports = installed ? [tsx] : [tsx, join(dirname(manifest), "dist/app-fallback.mjs")];
  // cdktf calls functions that Node has deprecated, which is nothing that the user can mend.
  return ["--no-deprecation", ...imports.flatMap((path) => ["--import", pathToFileURL(path).href]), entry];
}

function resolvedFrom(file: string, name: string): string | undefined {
  try {
    return createRequire(file).resolve(name);
  } catch {
    return undefined;
  }
}

const ERROR_LINE = /^\w*Error(?: \[\w+\])?: /m;
const FRAME = /^ +at (?:[^(\n]*\()?(?:file:\/\/)?(.+?):(\d+):(\d+)\)?(?: \{)?$/gm;
const LIBRARY = /node_modules|\/lib\/constructs\/|\/dist\/app-fallback/;
const MAX_LINES = 40;

/** For Node, the message and the user's own line; for another program, its last lines as they are. */
function describeFailure(command: string, stderr: string, cwd: string): Diagnostic {
  const start = stderr.search(ERROR_LINE);
  const end = start + stderr.slice(start).search(/^ +at |^Require stack:/m);
  if (start < 0 || end < start) {
    const lines = stderr.trimEnd().split("\n").slice(-MAX_LINES).join("\n");
    return { severity: "error", message: `The app (${command}) failed.${lines && `\n${lines}`}` };
  }
  const [, file, line, column] =
    [...stderr.slice(end).matchAll(FRAME)].find(([, path = ""]) => isAbsolute(path) && !LIBRARY.test(path)) ?? [];
  const message = stderr
    .slice(start, end)
    .replace(/^Error( \[\w+\])?: /, "")
    .replaceAll(`${cwd}/`, "")
    .trimEnd();
  return { severity: "error", where: file ? `${relative(cwd, file)}:${line}:${column}` : command, message };
}
