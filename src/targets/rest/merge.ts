// Merges a template into an agent. Its marks, and those of its blocks, stay as they are.
import type { AgentWork, BlockWrite } from "../../resources/change";
import type { LiveAgent } from "../../resources/live";
import { LettaformError } from "../../schema/diagnostics";
import { MARK_PREFIX } from "../../schema/shapes";
import { settingsBody } from "./agents";
import { blockBody } from "./blocks";
import type { RestClient } from "./client";
import { type AgentNative, type Block, toAgent } from "./convert";
import type { Handlers } from "./handlers";
import { attachLinks } from "./links";
import { MERGING_KEY } from "./marks";
import { recompileAgent } from "./recompile";

export async function mergeTemplate(handlers: Handlers, live: LiveAgent, work: AgentWork): Promise<LiveAgent> {
  const { client } = handlers;
  const native = live.native as AgentNative;
  const { [MERGING_KEY]: _, ...metadata } = native.metadata ?? {};
  const tags = work.tags && [...work.tags, ...native.tags.filter((tag) => tag.startsWith(MARK_PREFIX))];
  const body = { ...(await settingsBody(client, work, live)), tags, metadata: { ...metadata, [MERGING_KEY]: true } };
  await client.send((letta) => letta.agents.update(live.id, body));
  const created: string[] = [];
  for (const write of work.writeBlocks) {
    if (write.live) await updateBlock(client, write, write.live.id);
    else created.push((await createBlock(client, write, live.id)).id);
  }
  await attachLinks(handlers, live.id, { ...work.attach, blocks: [...work.attach.blocks, ...created] });
  await recompileAgent(client, live.id);
  return toAgent(await client.send((letta) => letta.agents.update(live.id, { metadata })));
}

async function updateBlock(client: RestClient, write: BlockWrite, id: string): Promise<void> {
  const now = await client.send((letta) => letta.blocks.retrieve(id));
  if (write.fields.value !== undefined && now.value !== write.live?.value) {
    throw new LettaformError(`An agent wrote to the block "${now.label}" after the plan, so it was not written.`);
  }
  await client.send((letta) => letta.blocks.update(id, { ...blockBody(write), tags: undefined }));
}

/** The tag is no mark. It lets a rerun find a block that was made and not yet attached. */
async function createBlock(client: RestClient, write: BlockWrite, agentId: string): Promise<Block> {
  const tags = [`template:${agentId}:${write.fields.label}`];
  const landed = async (): Promise<Block | undefined> =>
    (await client.list<Block>("/v1/blocks/", { tags, connected_to_agents_count_lt: 1 }))[0];
  return (await landed()) ?? client.create((letta) => letta.blocks.create({ ...blockBody(write), tags }), landed);
}
