import type { BlockCreateParams } from "@letta-ai/letta-client/resources/blocks/blocks";
import type { BlockWrite, Removal } from "../../resources/change";
import type { LiveBlock } from "../../resources/live";
import type { BlockMark } from "../../resources/marks";
import { LettaformError } from "../../schema/diagnostics";
import type { RestClient } from "./client";
import { type Block, type BlockNative, toBlock } from "./convert";
import { blockTags, markTag, SEED_KEY, withoutMarkMetadata } from "./marks";
import { recompileConversations } from "./recompile";
import { blocksTagged, deleteBlock } from "./records";
import { agentsUsing } from "./users";

export function blockBody({ live, fields, mark, seed }: BlockWrite): BlockCreateParams {
  const { tags, metadata } = (live?.native ?? {}) as BlockNative;
  const { label, value, description, limit, readOnly } = fields;
  return {
    label: label as string,
    value: value as string,
    description,
    limit,
    read_only: readOnly,
    tags: blockTags(tags, mark),
    metadata: seed === undefined ? undefined : { ...metadata, [SEED_KEY]: seed },
  };
}

/** Stores a block. Its agents' conversations are the caller's to recompile. */
export async function storeBlock(client: RestClient, write: BlockWrite): Promise<LiveBlock> {
  const { live, mark, merged } = write;
  const body = blockBody(write);
  if (!live) {
    const landed = async (): Promise<Block | undefined> => (await blocksTagged(client, markTag(mark)))[0];
    return toBlock(await client.create((letta) => letta.blocks.create(body), landed));
  }
  /** Undefined while the merge still has to be written. */
  const mergeState = async (): Promise<Block | undefined> => {
    const now = await client.send((letta) => letta.blocks.retrieve(live.id));
    if (now.tags?.includes(markTag(mark))) return now;
    if (now.value === live.value) return undefined;
    throw new LettaformError(
      `An agent wrote to the block "${live.name}" after the merge was planned, so it was not written.`,
      { hint: "Deploy again." },
    );
  };
  const update = (letta: RestClient["letta"]): Promise<Block> => letta.blocks.update(live.id, body);
  return toBlock(
    merged ? ((await mergeState()) ?? (await client.create(update, mergeState))) : await client.send(update),
  );
}

/** Stores a block and makes every conversation see it. The block says so until that is done, for a rerun to finish. */
export async function writeBlock(client: RestClient, write: BlockWrite, users?: readonly string[]): Promise<LiveBlock> {
  const { live, fields, mark } = write;
  const reachesPrompt = live && (live.mark?.unfinished || Object.values(fields).some((value) => value !== undefined));
  if (!reachesPrompt) return storeBlock(client, write);
  const [stored, agentIds] = await Promise.all([
    storeBlock(client, { ...write, mark: { ...mark, unfinished: true } }),
    users ?? agentsUsing(client, "block", live.id),
  ]);
  // The write recompiles the default threads by itself, unless it is one that was cut short.
  const cutShort = live.mark?.unfinished ? agentIds : [];
  await Promise.all([
    recompileConversations(client, agentIds),
    ...cutShort.map((id) => client.send((letta) => letta.agents.recompile(id))),
  ]);
  return setBlockMark(client, stored, mark);
}

export async function removeBlock(client: RestClient, { action, live }: Removal<"block">): Promise<void> {
  if (action === "delete") await deleteBlock(client, live.id);
  else await setBlockMark(client, live, action === "keep" && live.mark ? { ...live.mark, kept: true } : undefined);
}

export async function setBlockMark(
  client: RestClient,
  live: LiveBlock,
  mark: BlockMark | undefined,
): Promise<LiveBlock> {
  const { tags, metadata } = live.native as BlockNative;
  const body = { tags: blockTags(tags, mark), metadata: mark ? undefined : withoutMarkMetadata(metadata) };
  return toBlock(await client.send((letta) => letta.blocks.update(live.id, body)));
}
