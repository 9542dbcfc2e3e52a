// Unmarked copies. A copy that fails half-way is taken away again.
import { LettaformError } from "../../../schema/diagnostics";
import { agentOf } from "../../../schema/fleet";
import { hashOf, type SourceFile } from "../../../schema/values";
import type { AgentItem, BlockItem, FolderItem } from "../../operating/items";
import { type RestClient, statusOf } from "../client";
import { type AgentState, type FolderFile, setupOf, toFile } from "../convert";
import { uploadFiles } from "../folder-files";
import { withoutMarkMetadata, withoutMarkTags } from "../marks";
import { GIT_TAG, hasRepository, SYSTEM, servesGit } from "../memory-files";
import { awaitMirror, labelOf } from "../mirror";
import { deleteBlock } from "../records";
import { linkRepository, repositoriesOf } from "../repositories";
import { agentsUsing } from "../users";
import { sendOnce } from "./runs";
import { toBlockItem } from "./to-items";

export async function copyBlock(client: RestClient, source: BlockItem, label: string): Promise<string> {
  const { value, description, limit, readOnly } = source;
  return (
    await sendOnce(client, (letta) => letta.blocks.create({ label, value, description, limit, read_only: readOnly }))
  ).id;
}

/** Its private blocks and memory files are copied. Shared blocks, tools and folders are attached as they are. */
export async function copyAgent(client: RestClient, source: AgentItem, name: string): Promise<string> {
  const include = ["agent.tags", "agent.blocks", "agent.tools", "agent.sources", "agent.secrets"];
  const agent = await client.send((letta) => letta.get<AgentState>(`/v1/agents/${source.id}`, { query: { include } }));
  const git = hasRepository(agent) && (await servesGit(client)) ? await import("../git") : undefined;
  const files = await git?.withClone(client, agent.id, (clone) => clone.read(clone.tree.keys()));
  // The push makes these again. As blocks of a new repository they would move into the prompt.
  const mirrors = new Set([...(files?.keys() ?? [])].filter((path) => !path.startsWith(SYSTEM)).map(labelOf));
  const made: string[] = [];
  let copy: string | undefined;
  try {
    const block_ids: string[] = [];
    for (const row of agent.blocks.filter(({ label }) => !mirrors.has(label ?? ""))) {
      // Inside an agent a block comes without its tags, and so without its mark.
      const block = toBlockItem(await client.send((letta) => letta.blocks.retrieve(row.id ?? "")), []);
      const shared = await isShared(client, block);
      if (!shared) made.push(await copyBlock(client, block, block.name));
      block_ids.push(shared ? block.id : (made.at(-1) as string));
    }
    const tags = withoutMarkTags(agent.tags);
    const body = {
      ...setupOf(agent),
      name,
      max_files_open: agent.max_files_open,
      per_file_view_window_char_limit: agent.per_file_view_window_char_limit,
      message_buffer_autoclear: agent.message_buffer_autoclear,
      tags: files ? tags.filter((tag) => tag !== GIT_TAG) : tags,
      metadata: withoutMarkMetadata(agent.metadata),
      secrets: Object.fromEntries((agent.secrets ?? []).map(({ key, value }) => [key, value])),
      block_ids,
      tool_ids: agent.tools.map(({ id }) => id),
      folder_ids: agent.sources.map(({ id }) => id),
      include_base_tools: false,
      include_base_tool_rules: false,
    };
    const { id } = await sendOnce(client, (letta) => letta.post<AgentState>("/v1/agents/", { body }));
    copy = id;
    const folders = client.isCloud ? await repositoriesOf(client, agent.id) : [];
    for (const folder of folders) await linkRepository(client, id, folder, true);
    // As in a deploy, it is an update with the tag that makes the repository.
    if (files) await client.send((letta) => letta.agents.update(id, { tags }));
    if (files?.size) {
      await git?.withClone(client, id, (clone) => clone.push(files, `lettaform: copy the memory of ${agent.id}\n`));
      await awaitMirror(client, id, files);
    }
    if (files || folders.length > 0) await client.send((letta) => letta.agents.recompile(id));
    return id;
  } catch (error) {
    if (copy) await client.sendUnlessMissing((letta) => letta.agents.delete(copy as string));
    // After a lost reply the agent may exist, and then these are its memory.
    for (const id of made) {
      if ((await agentsUsing(client, "block", id)).length === 0) await deleteBlock(client, id);
    }
    throw error;
  }
}

async function isShared(client: RestClient, block: BlockItem): Promise<boolean> {
  if (block.declaredAs !== undefined) return agentOf(block.declaredAs) === undefined;
  return (await agentsUsing(client, "block", block.id)).length > 1;
}

/** The server keeps only the text that it extracted from a file, so that is what the copy holds. */
export async function copyFolder(client: RestClient, source: FolderItem, name: string): Promise<string> {
  if (client.isCloud)
    throw new LettaformError("On Letta Cloud a folder cannot be copied.", { hint: "Declare another." });
  const [{ embedding_config, instructions }, files] = await Promise.all([
    client.send((letta) => letta.folders.retrieve(source.id)),
    client.list<FolderFile>(`/v1/folders/${source.id}/files`, { include_content: true }),
  ]);
  const unread = files.find(({ content }) => !content);
  if (unread) throw new LettaformError(`The server holds no text for ${unread.file_name}, so it cannot be copied.`);
  const settings = { name, description: source.description, instructions, embedding_config };
  const { id } = await sendOnce(client, (letta) => letta.folders.create(settings)).catch((error: unknown) => {
    throw statusOf(error) === 409 ? new LettaformError(`There is already a folder named "${name}".`) : error;
  });
  try {
    const uploads = files.map((file) => ({ file: asSourceFile(file), replaces: [] }));
    const [failure] = (await uploadFiles(client, id, uploads)).failures;
    if (failure) throw new LettaformError(`The server could not take ${failure.join(": ")}`);
    return id;
  } catch (error) {
    await client.sendUnlessMissing((letta) => letta.folders.delete(id));
    throw error;
  }
}

function asSourceFile(file: FolderFile): SourceFile {
  const bytes = Buffer.from(file.content ?? "");
  const name = toFile(file).name.replace(/\.pdf$/i, "$&.txt");
  return { name, origin: name, hash: hashOf(bytes), size: bytes.length, isText: true, read: async () => bytes };
}
