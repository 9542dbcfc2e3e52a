// The files of a folder: reading, and uploading so that a failure never costs the old version.
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { FolderWork } from "../../resources/change";
import { TRIAL_PREFIX } from "../../resources/folder";
import type { LiveFile, LiveFolder } from "../../resources/live";
import { messageOf } from "../../schema/diagnostics";
import { hashOf, plainText, type SourceFile } from "../../schema/values";
import type { RestClient } from "./client";
import { type FolderFile, toFile } from "./convert";

const UPLOADS_AT_ONCE = 8;
/** The server processes every upload at once, in the background. Given dozens, it can time some of them out. */
const PROCESSED_AT_ONCE = 16;
const PROCESSING_LIMIT_MS = 15 * 60_000;

export function listFiles(client: RestClient, folderId: string): Promise<FolderFile[]> {
  return client.list<FolderFile>(`/v1/folders/${folderId}/files`);
}

/** The server keeps no hash, so a declared file that our mark does not vouch for is compared by its text. */
export async function readFolderFiles(
  client: RestClient,
  folder: LiveFolder,
  declared: readonly SourceFile[],
): Promise<LiveFile[]> {
  const byName = new Map(declared.map((file) => [file.name, file]));
  const marked = new Map(Object.entries(folder.mark?.files ?? {}));
  return Promise.all(
    (await listFiles(client, folder.id)).map(async (stored) => {
      const file = toFile(stored);
      const source = byName.get(file.name);
      if (!source || marked.get(file.name)?.id === file.id || stored.processing_status !== "completed") return file;
      // A PDF comes back parsed, so its size is all there is to go by; good enough only for one that we never wrote.
      if (!source.isText)
        return !marked.has(file.name) && file.size === source.size ? { ...file, hash: source.hash } : file;
      const { content } = await client.send((letta) =>
        letta.folders.files.retrieve(file.id, { folder_id: folder.id, include_content: true }),
      );
      return { ...file, hash: hashOf(plainText(content ?? "")) };
    }),
  );
}

export function deleteFile(client: RestClient, folder_id: string, id: string): Promise<unknown> {
  return client.sendUnlessMissing((letta) => letta.folders.files.delete(id, { folder_id }));
}

export interface Uploaded {
  /** File ids by name. */
  readonly ids: Map<string, string>;
  /** What went wrong, by name. */
  readonly failures: Map<string, string>;
}

export async function uploadFiles(
  client: RestClient,
  folderId: string,
  uploads: FolderWork["upload"],
): Promise<Uploaded> {
  const failures = new Map<string, string>();
  const replacing = uploads.filter(({ replaces }) => replaces.some(({ failed }) => !failed)).map(({ file }) => file);
  // The server can only replace a file by deleting it first, and cannot rename one.
  const trials = await uploadAndWait(client, folderId, replacing, TRIAL_PREFIX, failures);
  const proven = uploads.filter(({ file }) => !failures.has(file.name));
  const outgoing = new Map(proven.map(({ file, replaces }) => [file, replaces]));
  const clear = (file: SourceFile): Promise<unknown> =>
    Promise.all((outgoing.get(file) ?? []).map(({ id }) => deleteFile(client, folderId, id)));
  const ids = await uploadAndWait(client, folderId, [...outgoing.keys()], "", failures, clear);
  await Promise.all([...trials].map(([name, id]) => ids.has(name) && deleteFile(client, folderId, id)));
  return { ids, failures };
}

async function uploadAndWait(
  client: RestClient,
  folderId: string,
  files: readonly SourceFile[],
  prefix: string,
  failures: Map<string, string>,
  before?: (file: SourceFile) => Promise<unknown>,
): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (let start = 0; start < files.length; start += PROCESSED_AT_ONCE) {
    const sent = new Map<string, string>();
    await pLimit(UPLOADS_AT_ONCE).map(files.slice(start, start + PROCESSED_AT_ONCE), async (file) => {
      try {
        const bytes = await file.read();
        await before?.(file);
        sent.set(file.name, await upload(client, folderId, prefix + file.name, bytes, file.isText));
      } catch (error) {
        failures.set(file.name, messageOf(error));
      }
    });
    const errors = await waitUntilProcessed(client, folderId, new Set(sent.values()));
    for (const [name, id] of sent) {
      const error = errors.get(id);
      if (error === undefined) {
        ids.set(name, id);
      } else {
        failures.set(name, error);
        await deleteFile(client, folderId, id);
      }
    }
  }
  return ids;
}

async function upload(
  client: RestClient,
  folderId: string,
  name: string,
  bytes: Buffer,
  isText: boolean,
): Promise<string> {
  // Sent as plain text, any name is accepted.
  const file = new File([bytes], name, { type: isText ? "text/plain" : "application/pdf" });
  const landed = async (): Promise<{ id?: string } | undefined> =>
    (await listFiles(client, folderId)).find((stored) => toFile(stored).name === name);
  const { id = "" } = await client.create<{ id?: string }>(
    (letta) => letta.folders.files.upload(folderId, { file, name, duplicate_handling: "error" }),
    landed,
  );
  return id;
}

/** Files just uploaded are the newest, so a large folder is seldom listed whole. */
async function listingWith(client: RestClient, folderId: string, ids: ReadonlySet<string>): Promise<FolderFile[]> {
  const query = { order: "desc", limit: PROCESSED_AT_ONCE };
  const newest = await client.page<FolderFile>(`/v1/folders/${folderId}/files`, query);
  return [...ids].every((id) => newest.some((file) => file.id === id)) ? newest : listFiles(client, folderId);
}

/** Returns the error of each file that failed. */
async function waitUntilProcessed(
  client: RestClient,
  folderId: string,
  waiting: Set<string>,
): Promise<Map<string, string>> {
  const errors = new Map<string, string>();
  let told = 0;
  let deadline = Date.now() + PROCESSING_LIMIT_MS;
  for (let pause = 30; waiting.size > 0 && Date.now() < deadline; pause = Math.min(pause * 1.4, 2000)) {
    await sleep(pause);
    const stored = new Map((await listingWith(client, folderId, waiting)).map((file) => [file.id, file]));
    for (const id of waiting) {
      const { processing_status = "error", error_message } = stored.get(id) ?? { error_message: "It vanished." };
      if (processing_status === "error") errors.set(id, reasonIn(error_message));
      if (processing_status !== "error" && processing_status !== "completed") continue;
      waiting.delete(id);
      deadline = Date.now() + PROCESSING_LIMIT_MS;
    }
    if (pause <= 1000 || waiting.size === 0 || waiting.size === told) continue;
    told = waiting.size;
    client.context.emit({ type: "status", message: `Waiting for the server to process ${told} more file(s).` });
  }
  for (const id of waiting) errors.set(id, "The server did not finish processing it.");
  return errors;
}

/** A database error goes on with its whole query, which can be a megabyte. */
function reasonIn(serverError: string | null | undefined): string {
  if (/cannot exceed 32767/.test(serverError ?? ""))
    return "The server holds at most 32,767 passages a file. Split it.";
  return serverError?.split("\n")[0]?.slice(0, 500) || "The server could not process it.";
}
