import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { RunContext } from "./events";

/** For what can be made again: the installed runtime, and compiled code. */
export function cacheFolder({ env, cwd }: Pick<RunContext, "env" | "cwd">): string {
  const shared = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), ".cache");
  return resolve(cwd, env.LETTAFORM_CACHE_DIR || join(shared, "lettaform"));
}

/** Node's default is the temporary folder, where other users can write. */
export function compileCacheFolder(context: Pick<RunContext, "env" | "cwd">): string {
  return join(cacheFolder(context), "compiled");
}
