// Memory files on REST: a commit pushed to the agent's repository. The agent's metadata lists those that are ours.

import { declaredFiles, holdsDeployed } from "../../resources/agent-files";
import type { FileWork, Write } from "../../resources/change";
import { foldersOf } from "../../resources/file-sources";
import type { LiveAgent, LiveBlock, LiveMemoryFile } from "../../resources/live";
import { LettaformError } from "../../schema/diagnostics";
import type { Spec } from "../../schema/resources";
import { hashOf, isRecord } from "../../schema/values";
import { announcingMerge, changedSincePlan, type Entry, entryOf, isEntry, readFiles, settled } from "../memory-files";
import { type RestClient, statusOf } from "./client";
import { AGENT_RELATIONS, type AgentNative, toAgent } from "./convert";
import type { Clone } from "./git";
import { FILES_KEY } from "./marks";
import { awaitMirror } from "./mirror";
import { recompileAgent } from "./recompile";

export const GIT_TAG = "git-memory-enabled";
/** The server moves a block here when it gives the agent a repository. Only what is here reaches the prompt. */
export const SYSTEM = "system/";
const MANIFEST_VERSION = 1;

function inSystem(label: string): string {
  return label.startsWith(SYSTEM) ? label : SYSTEM + label;
}

/** Where a repository holds the block with this label. */
export function fileOfBlock(label: string): string {
  return `${inSystem(label)}.md`;
}

export function hasRepository({ tags }: Pick<LiveAgent, "tags">): boolean {
  return tags.includes(GIT_TAG);
}

export function manifestOf({ id, native }: Pick<LiveAgent, "id" | "native">): Entry[] {
  const stored = (native as AgentNative).metadata?.[FILES_KEY];
  if (stored == null) return [];
  const { v, files } = isRecord(stored) ? stored : { v: undefined, files: undefined };
  if (v === MANIFEST_VERSION && Array.isArray(files) && files.every((each) => isRecord(each) && isEntry(each))) {
    return files as Entry[];
  }
  throw new LettaformError(`The list of memory files on ${id} is damaged, or from a newer lettaform.`, {
    hint: `Upgrade lettaform, or remove "${FILES_KEY}" from the agent's metadata and deploy with --adopt.`,
  });
}

export const NO_GIT = "This server keeps no git repositories, which memory files and skills need.";

/** A self-hosted server has repositories only when it runs beside a memfs service. */
export async function servesGit(client: RestClient): Promise<boolean> {
  if (client.isCloud) return true;
  return client.letta.get("/v1/git/info/refs").then(
    () => true,
    (error: unknown) => statusOf(error) !== 501,
  );
}

export async function readMemory(
  client: RestClient,
  id: string,
  paths: readonly string[],
): Promise<Map<string, Buffer>> {
  if (paths.length === 0) return new Map();
  return (await import("./git")).withClone(client, id, (clone) => clone.read(paths));
}

export async function readMemoryFiles(
  client: RestClient,
  agent: LiveAgent,
  spec: Spec<"agent">,
): Promise<LiveMemoryFile[] | undefined> {
  const manifest = manifestOf(agent);
  const paths = [...[...manifest, ...declaredFiles(spec)].map(({ path }) => path), ...(spec.prune_paths ?? [])];
  if (paths.length === 0) return undefined;
  // Taking the tag off leaves the repository.
  const exists = hasRepository(agent) || manifest.some(({ pending }) => !pending);
  const files = await readMemory(client, agent.id, exists ? paths : []);
  // A file that was announced is ours only if it holds what we meant to push. The agent may have got there first.
  const ours = manifest.filter((entry) => {
    const bytes = entry.pending && files.get(entry.path);
    return !bytes || holdsDeployed({ size: bytes.length, hash: hashOf(bytes) }, entry);
  });
  return readFiles(agent.id, ours, spec, async (path) => files.get(path));
}

/** Our blocks go by their declared labels, wherever the server has moved them. */
export function declaredLabel({ name, mark }: LiveBlock): string {
  const label = mark?.name.slice(mark.name.indexOf("/") + 1);
  return name.startsWith(SYSTEM) && name !== label ? name.slice(SYSTEM.length) : name;
}

/** The change with its blocks labelled as an agent that has a repository needs them. */
export function withSystemLabels(change: Write<"agent">): Write<"agent"> {
  const { live, work } = change;
  if (!live || !hasRepository(live)) return change;
  const writeBlocks = work.writeBlocks.map((write) => {
    const { label } = write.fields;
    return label === undefined ? write : { ...write, fields: { ...write.fields, label: inSystem(label) } };
  });
  return { ...change, work: { ...work, writeBlocks } };
}

/** Whether the agent's repository must be made or changed. */
export function touchesRepository({ live, work }: Write<"agent">): boolean {
  if (work.files && hasChanges(work.files)) return true;
  if (!hasRepository({ tags: work.tags ?? live?.tags ?? [] })) return false;
  const gainsBlocks =
    work.attach.blocks.length > 0 || work.writeBlocks.some(({ fields }) => fields.label !== undefined);
  return !live || !hasRepository(live) || live.mark?.unfinished === true || gainsBlocks;
}

function hasChanges({ write, remove }: FileWork): boolean {
  return write.length + remove.length > 0;
}

/**
 * Call it while the agent's mark says unfinished. A new file is announced before it is pushed; `agent.files`, as planned,
 * says which earlier announcements came true.
 */
export async function writeMemoryFiles(
  client: RestClient,
  agent: LiveAgent,
  { write, remove }: FileWork = { write: [], remove: [] },
  wantedTags: readonly string[] = agent.tags,
): Promise<LiveAgent> {
  const landed = new Map(agent.files?.filter(({ mark }) => mark).map((file) => [file.path, file]));
  const entries = new Map<string, Entry>();
  for (const entry of manifestOf(agent)) {
    const file = landed.get(entry.path);
    if (file) entries.set(entry.path, { ...settled(entry, file.hash), pending: undefined });
    else if (!entry.pending || !agent.files) entries.set(entry.path, entry);
  }
  const save = async (withTag = false): Promise<LiveAgent> => {
    const { metadata, tags } = await client.send((letta) =>
      letta.agents.retrieve(agent.id, { include: ["agent.tags"] }),
    );
    const files = entries.size > 0 ? { v: MANIFEST_VERSION, files: [...entries.values()] } : undefined;
    const update = {
      tags: withTag ? [...new Set([...tags, GIT_TAG])] : undefined,
      metadata: { ...metadata, [FILES_KEY]: files },
    };
    return toAgent(
      await client.send((letta) => letta.agents.update(agent.id, update, { query: { include: AGENT_RELATIONS } })),
    );
  };
  for (const file of write) {
    const [before, after] = [entries.get(file.path), entryOf(file)];
    if (!file.live && after.hash) entries.set(file.path, { ...after, pending: true });
    else if (before && after.owner === "merge" && typeof file.content === "string") {
      entries.set(file.path, announcingMerge(before, file.content, after));
    }
  }
  // Sent with the tag, an update makes the repository and commits the blocks that it lacks. A push detaches those.
  await save(hasRepository({ tags: wantedTags }));

  const contents = new Map<string, Buffer | undefined>(remove.map(({ path }) => [path, undefined]));
  for (const { path, content } of write) {
    if (content !== undefined)
      contents.set(path, typeof content === "string" ? Buffer.from(content) : await content.read());
  }
  if (contents.size > 0) {
    const planned = new Map([
      ...write.map(({ path, live }) => [path, live] as const),
      ...remove.map((live) => [live.path, live] as const),
    ]);
    const hasMarkdown = await (await import("./git")).withClone(client, agent.id, (clone) =>
      commit(clone, contents, planned),
    );
    if (hasMarkdown) await awaitMirror(client, agent.id, contents);
  }
  await recompileAgent(client, agent.id);
  for (const { path } of remove) entries.delete(path);
  // A file with no hash in its mark is being restored as the agent's own.
  for (const file of write) if (file.mark.hash) entries.set(file.path, entryOf(file));
  return save();
}

/** The agent may have committed since the plan. What it wrote elsewhere stays; what it wrote here stops the deploy. */
async function commit(
  clone: Clone,
  contents: ReadonlyMap<string, Buffer | undefined>,
  planned: ReadonlyMap<string, LiveMemoryFile | undefined>,
): Promise<boolean> {
  const held = await clone.read(contents.keys());
  const staying = [...clone.tree.keys()].filter((path) => !contents.has(path));
  const [files, folders] = [new Set(staying), new Set(staying.flatMap(foldersOf))];
  const changes = new Map<string, Buffer | undefined>();
  for (const [path, bytes] of contents) {
    const now = held.get(path);
    if (bytes ? now?.equals(bytes) : !now) continue;
    if (now && hashOf(now) !== planned.get(path)?.hash) throw changedSincePlan(path);
    // Git would put a file in a folder's place, or a folder in a file's, without a word.
    const inTheWay = bytes && (folders.has(path) ? path : foldersOf(path).find((folder) => files.has(folder)));
    if (inTheWay) throw new LettaformError(`The agent's own "${inTheWay}" is in the way of the file "${path}".`);
    changes.set(path, bytes);
  }
  const summary = [...changes].map(([path, bytes]) => `${bytes ? "write" : "remove"} ${path}\n`).join("");
  if (changes.size > 0) await clone.push(changes, `lettaform: deploy memory files\n\n${summary}`);
  // With no Markdown left, the server leaves the blocks as they are.
  return [...staying, ...[...contents.keys()].filter((path) => contents.get(path))].some((path) =>
    path.endsWith(".md"),
  );
}
