// What the targets share in reading memory files.

import pLimit from "p-limit";
import { declaredFiles } from "../resources/agent-files";
import type { FileWrite } from "../resources/change";
import type { LiveMemoryFile } from "../resources/live";
import type { FileMark } from "../resources/marks";
import { LettaformError } from "../schema/diagnostics";
import type { Spec } from "../schema/resources";
import { type BlockOwner, checkMemoryPath } from "../schema/shapes";
import { hashOf } from "../schema/values";

/** Of one agent. */
export const FILES_AT_ONCE = 8;

/** A file that we put in an agent's memory. */
export interface Entry {
  readonly path: string;
  readonly owner: BlockOwner;
  readonly hash: string;
  readonly seed?: string;
  readonly kept?: true;
  /** Announced, and perhaps not yet written: its absence is not the agent's doing. */
  readonly pending?: true;
  /** A merge that is announced, and perhaps not yet written: the hash of its result, and the entry's fields after it. */
  readonly merging?: { readonly result: string; readonly hash: string; readonly seed?: string };
}

export function announcingMerge<E extends Entry>(
  entry: E,
  result: string | Buffer,
  { hash, seed }: Pick<Entry, "hash" | "seed">,
): E {
  return { ...entry, merging: { result: hashOf(result), hash, seed } };
}

/** The entry, given the hash of the text that it now holds. A merge that was written must not be made a second time. */
export function settled<E extends Entry>(entry: E, held: string): E {
  const { merging } = entry;
  if (!merging) return entry;
  const written = held === merging.result;
  return { ...entry, merging: undefined, ...(written && { hash: merging.hash, seed: merging.seed }) };
}

export function isFile({ path, hash }: Record<string, unknown>): boolean {
  return typeof path === "string" && typeof hash === "string" && !checkMemoryPath(path);
}

export function isEntry(entry: Record<string, unknown>): boolean {
  return isFile(entry) && ["agent", "code", "merge"].includes(entry.owner as string);
}

export function fileMarkOf({ owner, hash, kept }: Entry): FileMark {
  return { owner, hash, kept };
}

export function entryOf({ path, live, mark, seed }: FileWrite): Entry {
  return { path, ...mark, seed: mark.owner === "code" ? undefined : (seed ?? live?.seed) };
}

/** The files that we put there, and any at a path that the code names. */
export async function readFiles(
  agentId: string,
  manifest: readonly Entry[],
  spec: Spec<"agent"> | undefined,
  read: (path: string) => Promise<Buffer | undefined>,
): Promise<LiveMemoryFile[]> {
  const declared = spec ? declaredFiles(spec) : [];
  const texts = new Set(declared.filter(({ content }) => typeof content === "string").map(({ path }) => path));
  const entries = new Map(manifest.map((entry) => [entry.path, entry]));
  const paths = new Set([...entries.keys(), ...declared.map((file) => file.path), ...(spec?.prune_paths ?? [])]);
  const files = await pLimit(FILES_AT_ONCE).map(paths, async (path): Promise<LiveMemoryFile | undefined> => {
    const [bytes, listed] = [await read(path), entries.get(path)];
    const hash = hashOf(bytes ?? "");
    const entry = listed && settled(listed, hash);
    if (!bytes && (!entry || entry.pending)) return undefined;
    return {
      id: `${agentId}:${path}`,
      path,
      mark: entry && fileMarkOf(entry),
      size: bytes?.length ?? 0,
      hash,
      text: texts.has(path) ? (bytes?.toString() ?? "") : undefined,
      seed: entry?.seed,
      missing: !bytes,
    };
  });
  return files.filter((file) => file !== undefined);
}

export function changedSincePlan(path: string): LettaformError {
  return new LettaformError(
    `The agent has written ${path}, which the plan did not allow for, so it was left as it is.`,
    { hint: "Plan again." },
  );
}
