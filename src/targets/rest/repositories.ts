// On Letta Cloud a folder is a shared memory repository, which agents get read-only. Its mark is in a record.
import { setTimeout as sleep } from "node:timers/promises";
import type { Removal, Write } from "../../resources/change";
import type { LiveFile, LiveFolder } from "../../resources/live";
import type { FolderEntry, FolderMark } from "../../resources/marks";
import { LettaformError } from "../../schema/diagnostics";
import { hashOf } from "../../schema/values";
import { type RestClient, statusOf } from "./client";
import type { Block } from "./convert";
import { recordTag } from "./marks";
import { listAgents } from "./read-agents";
import { recompileAgent } from "./recompile";
import { blocksTagged, deleteBlock, recordsAmong, writeRecord } from "./records";

const PATH = "/v1/repositories";
const PAGE_SIZE = 50;
const LONGEST_NAME = 64;
/** Room for the names and hashes of 2,000 files. */
const RECORD_LIMIT = 1_000_000;
const VISIBLE_WITHIN_POLLS = 50;

interface Repository {
  readonly id: string;
  readonly name: string;
}

/** What a record's metadata says of its repository. `ref` is the commit at which its mark was true. */
interface Place {
  readonly name?: string;
  readonly id?: string;
  readonly ref?: string;
}

interface Native extends Place {
  readonly record?: string;
}

/** Pages go by offset, so a deletion shifts a row out of sight. Each page therefore has to begin with a known one. */
async function listRepositories(client: RestClient): Promise<Repository[]> {
  const found = new Map<string, Repository>();
  for (let offset = 0; ; ) {
    const query = { limit: PAGE_SIZE, offset };
    const page = await client.get<{ repositories: Repository[]; has_next_page?: boolean }>(PATH, query);
    if (offset > 0 && !found.has(page.repositories[0]?.id ?? "")) {
      offset = Math.max(0, offset - PAGE_SIZE / 2);
      continue;
    }
    for (const repository of page.repositories) found.set(repository.id, repository);
    if (!page.has_next_page || page.repositories.length < 2) return [...found.values()];
    offset += page.repositories.length - 1;
  }
}

/** Every repository, without its files. A record whose repository is not there stands for an empty one. */
export async function readRepositories(client: RestClient): Promise<LiveFolder[]> {
  const [repositories, blocks] = await Promise.all([
    listRepositories(client),
    blocksTagged(client, recordTag("folder")),
  ]);
  const placeOf = (id: string): Place => (blocks.find((block: Block) => block.id === id)?.metadata ?? {}) as Place;
  const folders = new Map<string, LiveFolder>();
  const put = ({ id, name }: Repository, mark?: FolderMark, native: Native = {}): unknown =>
    folders.set(id, { kind: "folder", id, name, mark, description: "", files: [], native });
  for (const repository of repositories) put(repository, undefined, repository);
  for (const { id: record, mark } of recordsAmong("folder", blocks)) {
    const place = placeOf(record);
    const repository = repositories.find(({ id, name }) => (place.id ? id === place.id : name === place.name));
    if (repository) put(repository, mark, { ...place, id: repository.id, record });
    else put({ id: record, name: place.name ?? mark.name }, { ...mark, unfinished: true }, { record });
  }
  return [...folders.values()];
}

/** A file's id is the hash of its text. Texts are read only when the repository has moved since the last deploy. */
export async function readRepositoryFiles(client: RestClient, { mark, native }: LiveFolder): Promise<LiveFile[]> {
  const { id, ref: deployedAt } = native as Native;
  if (!id) return [];
  const { names, ref } = await listRepositoryFiles(client, id);
  return Promise.all(
    names.map(async (name) => {
      if (name.endsWith("/")) return { id: name, name, failed: false };
      const known = ref === deployedAt && mark && Object.hasOwn(mark.files, name) ? mark.files[name]?.hash : undefined;
      const hash = known || hashOf(await readRepositoryFile(client, id, name));
      return { id: hash, name, hash, failed: false };
    }),
  );
}

export async function readRepositoryFile(client: RestClient, id: string, path: string): Promise<string> {
  return (
    await client.send((letta) => letta.get<{ content: string }>(`${PATH}/${id}/files/content`, { query: { path } }))
  ).content;
}

export async function listRepositoryFiles(client: RestClient, id: string): Promise<{ names: string[]; ref: string }> {
  type Listing = { files: { path: string; type: string }[]; ref: string };
  const { files, ref } = await client.get<Listing>(`${PATH}/${id}/files`);
  // We make no folders in it, so one that is there is someone else's.
  return { names: files.map(({ path, type }) => (type === "file" ? path : `${path}/`)), ref };
}

export async function writeRepository(
  client: RestClient,
  { desired, live, mark, work }: Write<"folder">,
): Promise<LiveFolder> {
  let { record, id } = (live?.native ?? {}) as Native;
  const name = id ? (live?.name ?? "") : await freeName(client, desired.spec.name, mark);
  const save = async (saved: FolderMark, ref?: string): Promise<void> => {
    record = await writeRecord(client, "folder", record, saved, { metadata: { name, id, ref }, limit: RECORD_LIMIT });
  };
  // Files that are about to go stay listed, so that a rerun knows them as ours.
  await save({ ...mark, files: { ...live?.mark?.files, ...mark.files }, unfinished: true });
  const existed = id !== undefined;
  if (!id) {
    const landed = async (): Promise<Repository | undefined> =>
      (await listRepositories(client)).find((each) => each.name === name);
    ({ id } = await client
      .create((letta) => letta.post<Repository>(PATH, { body: { name } }), landed)
      .catch(async (error: unknown) => {
        if ((statusOf(error) ?? 500) < 500) await deleteBlock(client, record as string);
        throw error;
      }));
  }

  // Each write is a commit on one branch.
  const files = `${PATH}/${id}/files`;
  for (const { name: path } of work.remove) {
    await client.sendUnlessMissing((letta) => letta.delete(`${files}/content`, { body: { path } }));
  }
  const uploaded: [string, FolderEntry][] = [];
  for (const { file, replaces } of work.upload) {
    const body = { path: file.name, content: (await file.read()).toString() };
    const repository = id;
    await client.create<unknown>(
      (letta) => letta.post(replaces.length > 0 ? `${files}/content` : files, { body }),
      async () =>
        replaces.length > 0
          ? undefined
          : (await listRepositoryFiles(client, repository)).names.find((each) => each === file.name),
    );
    uploaded.push([file.name, { id: file.hash, hash: file.hash }]);
  }
  // An agent's prompt lists the repository's files.
  const relisted = work.remove.length > 0 || work.upload.some(({ replaces }) => replaces.length === 0);
  if (existed && (relisted || live?.mark?.unfinished)) {
    await Promise.all((await agentsWithRepository(client, id)).map((agentId) => recompileAgent(client, agentId)));
  }
  const final = { ...mark, files: { ...mark.files, ...Object.fromEntries(uploaded) } };
  await save(final, (await listRepositoryFiles(client, id)).ref);
  return { kind: "folder", id, name, mark: final, description: "", files: [], native: { record, id } };
}

/** Names are unique in an organization, so a taken one is qualified. */
async function freeName(client: RestClient, wanted: string, { stack, name }: FolderMark): Promise<string> {
  const plain = wanted.replace(/[^A-Za-z0-9._-]+|^\.+/g, "-").slice(0, LONGEST_NAME);
  const taken = new Set(["memory", ...(await listRepositories(client)).map((each) => each.name)]);
  // Two of one deploy's folders may ask for one name at once, unless it is their whole identity.
  if (plain === name && !taken.has(plain)) return plain;
  const stem = `${plain.slice(0, LONGEST_NAME - 12)}-${hashOf(`${stack}/${name}`).slice(0, 8)}`;
  let free = stem;
  for (let count = 2; taken.has(free); count++) free = `${stem}-${count}`;
  return free;
}

export async function removeRepository(client: RestClient, { action, live }: Removal<"folder">): Promise<void> {
  const { id, record } = live.native as Native;
  if (action === "delete" && id) await client.sendUnlessMissing((letta) => letta.delete(`${PATH}/${id}`));
  if (record) await deleteBlock(client, record);
}

/** The ids of the shared repositories that an agent has. */
export async function repositoriesOf(client: RestClient, agentId: string): Promise<string[]> {
  return (await sharedWith(client, agentId)).map(({ id }) => id);
}

export async function sharedWith(client: RestClient, agentId: string): Promise<Repository[]> {
  type Listing = { repositories: (Repository & { is_primary: boolean })[] };
  const listing = await client
    .get<Listing>(`/v1/agents/${agentId}/repositories`)
    .catch((error: unknown) => (statusOf(error) === 404 ? undefined : Promise.reject(error)));
  return (listing?.repositories ?? []).filter(({ is_primary }) => !is_primary);
}

/** Nothing lists the agents of a repository, short of asking each. */
export async function agentsWithRepository(client: RestClient, id: string): Promise<string[]> {
  const agents = await listAgents(client, { include: ["agent.tags"] });
  const held = await Promise.all(agents.map((agent) => repositoriesOf(client, agent.id)));
  return agents.filter((_, position) => held[position]?.includes(id)).map((agent) => agent.id);
}

/** It returns once the change shows, since a recompile before then would miss it. */
export async function linkRepository(
  client: RestClient,
  agentId: string,
  id: string,
  attached: boolean,
): Promise<void> {
  const path = `/v1/agents/${agentId}/repositories`;
  const shows = async (): Promise<true | undefined> =>
    (await repositoriesOf(client, agentId)).includes(id) === attached || undefined;
  if (!attached) await client.sendUnlessMissing((letta) => letta.delete(`${path}/${id}`));
  else if (await shows()) return;
  else
    await client.create<unknown>(
      (letta) => letta.post(path, { body: { repository_id: id, permissions: "read" } }),
      shows,
    );
  for (let poll = 1; !(await shows()); poll++) {
    if (poll === VISIBLE_WITHIN_POLLS)
      throw new LettaformError(`Cloud does not show the change to the repository ${id}.`);
    await sleep(200);
  }
}
