// The blocks of an agent that has a repository. The server ignores a new label on one that is attached, fails an update
// that changes no file, and at the next push makes a block again from any file that was left behind.
import type { AgentWork, BlockWrite } from "../../resources/change";
import type { LiveAgent, LiveBlock } from "../../resources/live";
import type { RestClient } from "./client";
import { fileOfBlock, hasRepository } from "./memory-files";
import { awaitMirror } from "./mirror";

function changesFile({ fields }: BlockWrite): boolean {
  return fields.label === undefined && [fields.value, fields.description].some((field) => field !== undefined);
}

/** Removes the files of the blocks that leave or move, and returns the work with the others detached while they change. */
export async function looseningBlocks(client: RestClient, agent: LiveAgent, work: AgentWork): Promise<AgentWork> {
  if (!hasRepository(agent)) return work;
  const attached = work.writeBlocks.filter(({ live }) => live && agent.blocks.includes(live.id));
  const moving = attached.filter(
    ({ live, fields, mark }) => mark.kept || fileOf(live) !== fileOf({ name: fields.label ?? live?.name ?? "" }),
  );
  const leaving = [
    ...moving.map(({ live }) => live),
    ...work.deleteBlocks.filter(({ id }) => agent.blocks.includes(id)),
  ];
  if (leaving.length > 0) await removeFiles(client, agent.id, leaving.map(fileOf));

  const loose = attached.filter((write) => !changesFile(write));
  const idsOf = (writes: readonly BlockWrite[]): string[] => writes.flatMap(({ live }) => live?.id ?? []);
  return {
    ...work,
    detach: { ...work.detach, blocks: [...new Set([...work.detach.blocks, ...idsOf(loose)])] },
    attach: { ...work.attach, blocks: [...work.attach.blocks, ...idsOf(loose.filter(({ mark }) => !mark.kept))] },
  };
}

function fileOf(block: Pick<LiveBlock, "name"> | undefined): string {
  return fileOfBlock(block?.name ?? "");
}

/** Their texts stay in their blocks. */
async function removeFiles(client: RestClient, agentId: string, paths: readonly string[]): Promise<void> {
  const removed = await (await import("./git")).withClone(client, agentId, async (clone) => {
    const changes = new Map(paths.filter((path) => clone.tree.has(path)).map((path) => [path, undefined]));
    if (changes.size > 0) await clone.push(changes, "lettaform: remove the files of blocks\n");
    // With no Markdown left, the server leaves the blocks as they are.
    return [...clone.tree.keys()].some((path) => path.endsWith(".md") && !changes.has(path)) ? changes : new Map();
  });
  await awaitMirror(client, agentId, removed);
}

/** Runs a change to one block's tags alone. */
export async function whileDetached(
  client: RestClient,
  agent: LiveAgent,
  id: string,
  change: () => Promise<unknown>,
): Promise<void> {
  const cycles = hasRepository(agent) && agent.blocks.includes(id);
  if (cycles) await client.sendUnlessMissing((letta) => letta.agents.blocks.detach(id, { agent_id: agent.id }));
  try {
    await change();
  } finally {
    if (cycles) await client.send((letta) => letta.agents.blocks.attach(id, { agent_id: agent.id }));
  }
}
