// Reads a file that lettaform wrote earlier, and that anything may have happened to since.
import { readFileSync, statSync } from "node:fs";
import type { ZodMiniType } from "zod/mini";
import { LettaformError, messageOf } from "../schema/diagnostics";
import { isRecord } from "../schema/values";

const LARGEST = 500 * 1024 * 1024;

export function readStored(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > LARGEST) throw new Error(`it is over the limit of ${LARGEST / 2 ** 20} MiB`);
    return readFileSync(path);
  } catch (error) {
    const absent = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new LettaformError(`Cannot read ${path}: ${absent ? "it does not exist" : messageOf(error)}.`);
  }
}

/** `what` is as in "a saved plan". With `version`, the JSON must say that it is of that one. */
export function parseStored<T>(json: string, shape: ZodMiniType<T>, where: string, what: string, version?: number): T {
  let stored: unknown;
  try {
    stored = JSON.parse(json.replace(/^\uFEFF/, ""));
  } catch {
    throw new LettaformError(`${where} is not ${what}: it is not JSON.`);
  }
  if (version && isRecord(stored) && typeof stored.version === "number" && stored.version > version) {
    throw new LettaformError(`${where} has format version ${stored.version}; this lettaform reads ${version}.`, {
      hint: "Upgrade lettaform.",
    });
  }
  const parsed = shape.safeParse(stored);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join(".").slice(0, 200);
  throw new LettaformError(`${where} is not ${what}${field ? `: ${field} is missing or wrong` : ""}.`);
}
