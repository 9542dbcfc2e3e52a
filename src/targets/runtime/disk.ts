// The runtime's own files, for what its commands on agents and memory leave out.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { LettaformError } from "../../schema/diagnostics";
import { type RuntimeClient, RuntimeRefusal } from "./client";
import type { EmbeddedRuntime } from "./embedded";

export interface Connection {
  readonly client: RuntimeClient;
  readonly embedded?: EmbeddedRuntime;
}

export class FileTooLarge extends LettaformError {}

/** An App Server refuses a connection's third read, and has no room to send two large files at once. */
const readers = new WeakMap<RuntimeClient, LimitFunction>();
const folderPatterns = new WeakMap<RuntimeClient, Promise<string[]>>();

export function unlessAbsent<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => {
    const reason = error instanceof RuntimeRefusal ? error.reason : (error as NodeJS.ErrnoException).code;
    return /\b(ENOENT|ENOTDIR)\b/.test(reason ?? "") ? undefined : Promise.reject(error);
  });
}

export function embeddedFolder({ embedded }: Connection, agentId: string): string | undefined {
  return embedded && join(embedded.folders.backend, "memfs", agentId, "memory");
}

/** Where the runtime's machine has the agent's memory. */
export async function memoryFolder(connection: Connection, agentId: string): Promise<string> {
  const { client } = connection;
  const local = embeddedFolder(connection, agentId);
  if (local) return local;
  const pattern = folderPatterns.get(client) ?? askForFolder(client, agentId);
  folderPatterns.set(client, pattern);
  return (await pattern).join(agentId);
}

/** Its path, split at the agent's id. No command returns it, but a sync replays it. */
async function askForFolder(client: RuntimeClient, agent_id: string): Promise<string[]> {
  let folder: string | undefined;
  const stopListening = client.subscribe(({ device_status }) => {
    const told = (device_status as { memory_directory?: string } | undefined)?.memory_directory;
    if (told?.includes(agent_id)) folder = told;
  });
  const runtime = { agent_id, conversation_id: "default" };
  await client.request("sync", { runtime, recover_approvals: false, force_device_status: true }).finally(stopListening);
  if (!folder) throw new LettaformError(`The runtime did not say where it keeps the memory of ${agent_id}.`);
  return folder.split(agent_id);
}

export async function readFromDisk({ client, embedded }: Connection, path: string): Promise<Buffer | undefined> {
  if (embedded) return unlessAbsent(readFile(path));
  const inTurn = readers.get(client) ?? pLimit(1);
  readers.set(client, inTurn);
  try {
    const reply = await unlessAbsent(inTurn(() => client.request("read_file", { path, encoding: "base64" })));
    return reply && Buffer.from(reply.content, "base64");
  } catch (error) {
    if (!(error instanceof RuntimeRefusal && /too large/.test(error.reason))) throw error;
    throw new FileTooLarge(`${path} is larger than the 25 MB that an App Server sends.`, {
      hint: "On that machine, move it somewhere safe. Then run the command again.",
    });
  }
}

/** The regular files below a folder, without git's own. */
export async function filesBelow(connection: Connection, root: string, prefix = ""): Promise<string[]> {
  const { files = [], folders = [] } = (await unlessAbsent(listFolder(connection, `${root}/${prefix}`))) ?? {};
  const paths = files.filter((name) => name !== ".git").map((name) => prefix + name);
  for (const name of folders) {
    if (name !== ".git") paths.push(...(await filesBelow(connection, root, `${prefix}${name}/`)));
  }
  return paths;
}

async function listFolder({ client, embedded }: Connection, path: string): Promise<Record<string, string[]>> {
  if (!embedded) {
    const { files, folders } = await client.request("list_in_directory", { path, include_files: true });
    return { files, folders };
  }
  const entries = await readdir(path, { withFileTypes: true });
  return {
    files: entries.filter((entry) => entry.isFile()).map(({ name }) => name),
    folders: entries.filter((entry) => entry.isDirectory()).map(({ name }) => name),
  };
}
