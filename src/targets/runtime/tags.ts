// An agent's marks ride in its tags: they are sent with the request that creates it, cost no commit, and are out of
// reach of the agent's memory tools. One tag names the stack, one holds the mark, and one the manifest.

import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type AgentMark, parseMark } from "../../resources/marks";
import { LettaformError } from "../../schema/diagnostics";
import { MARK_PREFIX } from "../../schema/shapes";
import { isRecord } from "../../schema/values";
import { type Entry, isEntry, isFile } from "../memory-files";
import type { RuntimeAgent } from "./protocol";

const STACK = `${MARK_PREFIX}stack:`;
const MARK = `${MARK_PREFIX}mark:`;
const MANIFEST = `${MARK_PREFIX}manifest:`;
/** On an agent while a template is being merged into it. */
export const MERGING_TAG = `${MARK_PREFIX}merging`;
const MANIFEST_VERSION = 1;
const LARGEST_MANIFEST = 64 * 1024 * 1024;

/** The runtime adds these. The second comes at an agent's first turn, by a write that could undo one of ours. */
export const RUNTIME_TAGS = ["git-memory-enabled", "origin:letta-code"];

export interface BlockEntry extends Entry {
  /** Stays the same through relabelling. */
  readonly key: string;
  readonly label: string;
  /** The file that it was copied from, which is still to be removed. */
  readonly movedFrom?: { readonly path: string; readonly hash: string };
}

export interface Manifest {
  readonly blocks: readonly BlockEntry[];
  readonly files: readonly Entry[];
  readonly mcpServers: readonly { readonly name: string; readonly tools: readonly string[] }[];
}

export const EMPTY_MANIFEST: Manifest = { blocks: [], files: [], mcpServers: [] };

export function markTags(mark: AgentMark, manifest: Manifest): string[] {
  const packed = deflateRawSync(JSON.stringify({ ...manifest, v: MANIFEST_VERSION })).toString("base64url");
  return [STACK + mark.stack, MARK + JSON.stringify(mark), MANIFEST + packed];
}

export function withoutMarks(tags: readonly string[]): string[] {
  return tags.filter((tag) => !tag.startsWith(MARK_PREFIX));
}

export function stackOf(agent: RuntimeAgent): string | undefined {
  return tagged(agent, STACK);
}

export function markOf(agent: RuntimeAgent): AgentMark | undefined {
  const stored = tagged(agent, MARK);
  return stored === undefined ? undefined : parseMark("agent", stored, agent.id);
}

/** A damaged one stops the run. Without one every file is foreign, so neither case overwrites anything. */
export function manifestOf(agent: RuntimeAgent): Manifest {
  const packed = tagged(agent, MANIFEST);
  if (packed === undefined || tagged(agent, MARK) === undefined) return EMPTY_MANIFEST;
  const stored = unpack(packed);
  if (isRecord(stored) && stored.v === MANIFEST_VERSION && isManifest(stored)) return stored as unknown as Manifest;
  throw new LettaformError(`The lettaform manifest on ${agent.id} is damaged, or from a newer lettaform.`, {
    hint: `Upgrade lettaform, or remove the agent's "${MARK_PREFIX}" tags and deploy with --adopt.`,
  });
}

function tagged({ tags }: RuntimeAgent, prefix: string): string | undefined {
  return tags.find((tag) => tag.startsWith(prefix))?.slice(prefix.length);
}

function unpack(packed: string): unknown {
  try {
    return JSON.parse(
      inflateRawSync(Buffer.from(packed, "base64url"), { maxOutputLength: LARGEST_MANIFEST }).toString(),
    );
  } catch {
    return undefined;
  }
}

function isManifest({ blocks, files, mcpServers }: Record<string, unknown>): boolean {
  const every = (list: unknown, check: (item: Record<string, unknown>) => boolean): boolean =>
    Array.isArray(list) && list.every((item) => isRecord(item) && check(item));
  const isBlock = (entry: Record<string, unknown>): boolean =>
    isEntry(entry) &&
    [entry.key, entry.label].every((text) => typeof text === "string") &&
    (entry.movedFrom === undefined || every([entry.movedFrom], isFile));
  return (
    every(blocks, isBlock) &&
    every(files, isEntry) &&
    every(mcpServers, ({ name, tools }) => typeof name === "string" && Array.isArray(tools))
  );
}
