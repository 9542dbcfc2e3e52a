// Named remotes, kept in the user's configuration folder.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { LettaformError, messageOf, suggest } from "../schema/diagnostics";
import type { Environment } from "../schema/events";

export interface Remote {
  readonly url: string;
  readonly apiKey?: string;
  readonly projectId?: string;
  readonly project?: string;
}

export interface RemotesFile {
  readonly version: 1;
  readonly current?: string;
  readonly remotes: Readonly<Record<string, Remote>>;
}

export function remotesPath(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), ".config"), "lettaform", "remotes.json");
}

export function readRemotes(env: Environment): RemotesFile {
  const path = remotesPath(env);
  if (!existsSync(path)) return { version: 1, remotes: {} };
  try {
    const file = JSON.parse(readFileSync(path, "utf8")) as RemotesFile;
    if (file.version !== 1 || !file.remotes) throw new Error("this lettaform reads only version 1");
    return file;
  } catch (error) {
    // A syntax error quotes the file, which holds keys.
    throw new LettaformError(
      `Cannot read ${path}: ${error instanceof SyntaxError ? "it is not JSON" : messageOf(error)}.`,
    );
  }
}

export function namedRemote(name: string, env: Environment): Remote {
  const { remotes } = readRemotes(env);
  const remote = Object.hasOwn(remotes, name) ? remotes[name] : undefined;
  if (remote) return remote;
  throw new LettaformError(`There is no remote named "${name}".`, {
    hint: suggest(name, Object.keys(remotes)) ?? "Add it with `lettaform remote add`.",
  });
}

export function currentRemote(env: Environment): Remote | undefined {
  const { current } = readRemotes(env);
  return current === undefined ? undefined : namedRemote(current, env);
}
