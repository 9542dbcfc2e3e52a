import type { FolderUpdateParams } from "@letta-ai/letta-client/resources/folders/folders";
import type { Removal, Write } from "../../resources/change";
import type { LiveFolder } from "../../resources/live";
import type { FolderMark } from "../../resources/marks";
import { LettaformError } from "../../schema/diagnostics";
import { hashOf } from "../../schema/values";
import { type RestClient, statusOf } from "./client";
import { type Folder, toFolder } from "./convert";
import { deleteFile, uploadFiles } from "./folder-files";
import { MARK_KEY, withoutMarkMetadata } from "./marks";
import { recompileAgent } from "./recompile";
import { agentsUsing } from "./users";

export async function writeFolder(client: RestClient, change: Write<"folder">): Promise<LiveFolder> {
  const { live, mark, work } = change;
  // Files that leave stay in the mark until they are gone.
  const underWay: FolderMark = { ...mark, files: { ...live?.mark?.files, ...mark.files }, unfinished: live && true };
  const folder = live
    ? await updateFolder(client, change, live, underWay)
    : await createFolder(client, change, underWay);
  if (!live && work.upload.length === 0) return folder;

  await Promise.all(work.remove.map(({ id }) => deleteFile(client, folder.id, id)));
  const { ids, failures } = await uploadFiles(client, folder.id, work.upload);
  const files = new Map(Object.entries(mark.files));
  for (const { file } of work.upload) {
    const id = ids.get(file.name);
    if (id) files.set(file.name, { id, hash: file.hash });
  }
  if (live) {
    const agentIds = await agentsUsing(client, "folder", folder.id);
    const uploaded = new Set(live.mark?.unfinished ? [...files.values()].map(({ id }) => id) : ids.values());
    await Promise.all(
      agentIds.map((agentId) => closeFiles(client, agentId, uploaded).then(() => recompileAgent(client, agentId))),
    );
  }
  const written = await patch(client, folder, { ...mark, files: Object.fromEntries(files) }, {});
  if (failures.size === 0) return written;
  throw new LettaformError(
    [...failures].map(([name, reason]) => ({ severity: "error", message: `${name} was not uploaded. ${reason}` })),
  );
}

export async function removeFolder(client: RestClient, { action, live }: Removal<"folder">): Promise<void> {
  if (action === "delete") await client.sendUnlessMissing((letta) => letta.folders.delete(live.id));
  else await patch(client, live, undefined, {});
}

function createFolder(client: RestClient, change: Write<"folder">, mark: FolderMark): Promise<LiveFolder> {
  const { description, embedding, embedding_config } = change.desired.spec;
  const body = {
    description,
    metadata: { [MARK_KEY]: mark },
    ...(embedding_config ? { embedding_config: JSON.parse(embedding_config) } : { embedding }),
  };
  return underFreeName(change, async (name) => {
    const landed = async (): Promise<Folder | undefined> =>
      (await client.list<Folder>("/v1/folders/", { name })).find((folder) => {
        const found = toFolder(folder).mark;
        return found?.stack === mark.stack && found.name === mark.name;
      });
    return toFolder(await client.create((letta) => letta.folders.create({ ...body, name }), landed));
  });
}

async function updateFolder(
  client: RestClient,
  change: Write<"folder">,
  live: LiveFolder,
  mark: FolderMark,
): Promise<LiveFolder> {
  const { spec } = change.desired;
  const body: FolderUpdateParams = {
    description: spec.description ?? "",
    embedding_config: change.work.embeddingConfig as FolderUpdateParams["embedding_config"],
  };
  if (change.differences.some(({ field }) => field === "embedding")) {
    body.embedding_config = (await client.embeddings()).find(
      ({ handle }) => handle === spec.embedding,
    ) as FolderUpdateParams["embedding_config"];
  }
  const renamed = live.mark !== undefined && live.mark.name.split("/").at(-1) !== spec.name;
  return renamed
    ? underFreeName(change, (name) => patch(client, live, mark, { ...body, name }))
    : patch(client, live, mark, body);
}

/** Folder names are server-wide. */
function underFreeName(
  { desired, mark }: Write<"folder">,
  write: (name: string) => Promise<LiveFolder>,
): Promise<LiveFolder> {
  const attempt = (name: string, others: readonly string[]): Promise<LiveFolder> =>
    write(name).catch((error: unknown) =>
      statusOf(error) === 409 && others[0] ? attempt(others[0], others.slice(1)) : Promise.reject(error),
    );
  // A folder that the stack once released may hold the first qualified name too.
  const qualified = ["", Date.now()].map(
    (salt) => `${desired.spec.name}-${hashOf(`${mark.stack}/${mark.name}${salt}`).slice(0, 6)}`,
  );
  return attempt(desired.spec.name, qualified);
}

async function patch(
  client: RestClient,
  live: LiveFolder,
  mark: FolderMark | undefined,
  body: FolderUpdateParams,
): Promise<LiveFolder> {
  const metadata = { ...withoutMarkMetadata(live.native as Folder["metadata"]), ...(mark && { [MARK_KEY]: mark }) };
  return toFolder(await client.send((letta) => letta.folders.update(live.id, { ...body, metadata })));
}

/** The server opens an uploaded file in the context of every agent that has the folder. */
async function closeFiles(client: RestClient, agent_id: string, fileIds: ReadonlySet<string>): Promise<void> {
  if (fileIds.size === 0) return;
  const { files } = await client.send((letta) =>
    letta.get<{ files: { file_id: string }[] }>(`/v1/agents/${agent_id}/files`, { query: { is_open: true } }),
  );
  for (const { file_id } of files) {
    if (fileIds.has(file_id))
      await client.sendUnlessMissing((letta) => letta.agents.files.close(file_id, { agent_id }));
  }
}
