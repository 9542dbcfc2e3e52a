// Unmarked copies. A copy that fails half-way is taken away again.
import { toFile } from "@letta-ai/letta-client";
import pLimit from "p-limit";
import { LettaformError } from "../../../schema/diagnostics";
import { agentOf } from "../../../schema/fleet";
import type { AgentItem, BlockItem, FolderItem } from "../../operating/items";
import { pollUntil } from "../../operating/poll";
import type { RestClient } from "../client";
import { sendOnce } from "./runs";
import { type AgentState, type BlockResponse, toBlockItem } from "./to-items";
import { unmarkedMetadata, unmarkedTags } from "./unmarked";

const PARALLEL = 4;

interface FileRow {
  readonly id: string;
  readonly file_name: string;
  readonly processing_status?: string;
  readonly error_message?: string | null;
  readonly content?: string | null;
}

export async function copyBlock(client: RestClient, source: BlockItem, label: string): Promise<string> {
  const { value, description, limit, readOnly } = source;
  return (
    await sendOnce(client, (letta) => letta.blocks.create({ label, value, description, limit, read_only: readOnly }))
  ).id;
}

/** Its private blocks are copied. Shared blocks, tools and folders are attached as they are. */
export async function copyAgent(client: RestClient, source: AgentItem, name: string): Promise<string> {
  const include = ["agent.tags", "agent.blocks", "agent.tools", "agent.sources", "agent.secrets"];
  const agent = await client.send((letta) => letta.get<AgentState>(`/v1/agents/${source.id}`, { query: { include } }));
  const made: string[] = [];
  try {
    const block_ids: string[] = [];
    for (const row of agent.blocks) {
      const block = toBlockItem(row as BlockResponse, []);
      const shared = await isShared(client, block);
      if (!shared) made.push(await copyBlock(client, block, block.name));
      block_ids.push(shared ? block.id : (made.at(-1) as string));
    }
    const body = {
      name,
      description: agent.description,
      system: agent.system,
      agent_type: agent.agent_type,
      llm_config: agent.llm_config,
      embedding_config: agent.embedding_config,
      compaction_settings: agent.compaction_settings,
      timezone: agent.timezone,
      max_files_open: agent.max_files_open,
      per_file_view_window_char_limit: agent.per_file_view_window_char_limit,
      message_buffer_autoclear: agent.message_buffer_autoclear,
      tags: unmarkedTags(agent.tags),
      metadata: unmarkedMetadata(agent.metadata),
      secrets: Object.fromEntries((agent.secrets ?? []).map(({ key, value }) => [key, value])),
      block_ids,
      tool_ids: agent.tools.map(({ id }) => id),
      folder_ids: agent.sources.map(({ id }) => id),
      tool_rules: agent.tool_rules,
      include_base_tools: false,
      include_base_tool_rules: false,
    };
    return (await sendOnce(client, (letta) => letta.post<AgentState>("/v1/agents/", { body }))).id;
  } catch (error) {
    // After a lost reply the agent may exist, and then these are its memory.
    for (const id of made) {
      const users = await client.page(`/v1/blocks/${id}/agents`, { limit: 1 });
      if (users.length === 0) await client.sendUnlessMissing((letta) => letta.blocks.delete(id));
    }
    throw error;
  }
}

async function isShared(client: RestClient, block: BlockItem): Promise<boolean> {
  if (block.declaredAs !== undefined) return agentOf(block.declaredAs) === undefined;
  return (await client.page(`/v1/blocks/${block.id}/agents`, { limit: 2, include: ["agent.tags"] })).length > 1;
}

/** The server keeps only the text that it extracted from a file, so that is what the copy holds. */
export async function copyFolder(client: RestClient, source: FolderItem, name: string): Promise<string> {
  const [{ embedding_config, instructions }, files] = await Promise.all([
    client.send((letta) => letta.folders.retrieve(source.id)),
    client.list<FileRow>(`/v1/folders/${source.id}/files`, { include_content: true }),
  ]);
  const unread = files.find(({ content }) => !content);
  if (unread) throw new LettaformError(`The server holds no text for ${unread.file_name}, so it cannot be copied.`);
  const settings = { name, description: source.description, instructions, embedding_config };
  const { id } = await sendOnce(client, (letta) => letta.folders.create(settings));
  try {
    await pLimit(PARALLEL).map(files, (file) => copyFile(client, file, id));
    return id;
  } catch (error) {
    await client.sendUnlessMissing((letta) => letta.folders.delete(id));
    throw error;
  }
}

async function copyFile(client: RestClient, { file_name, content }: FileRow, folderId: string): Promise<void> {
  const name = file_name.replace(/\.pdf$/i, "$&.txt");
  const file = await toFile(Buffer.from(content ?? ""), name, { type: "text/plain" });
  const { id } = await sendOnce(client, (letta) => letta.folders.files.upload(folderId, { file, name }));
  const { processing_status, error_message } = await pollUntil(
    () => client.send((letta) => letta.get<FileRow>(`/v1/folders/${folderId}/files/${id}`)),
    (row) => row.processing_status === "completed" || row.processing_status === "error",
    client.context.signal,
  );
  if (processing_status === "error") throw new LettaformError(`The server could not process ${name}: ${error_message}`);
}
