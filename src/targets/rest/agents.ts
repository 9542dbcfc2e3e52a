import type { AgentCreateParams, AgentUpdateParams } from "@letta-ai/letta-client/resources/agents/agents";
import { respellings } from "../../resources/agent-settings";
import type { AgentWork, Removal, Write } from "../../resources/change";
import type { LiveAgent } from "../../resources/live";
import type { AgentMark } from "../../resources/marks";
import { canonicalJson } from "../../schema/values";
import { blockBody, setBlockMark, storeBlock, writeBlock } from "./blocks";
import type { RestClient } from "./client";
import { type AgentNative, type AgentState, toAgent } from "./convert";
import { RestFeatures } from "./features";
import { looseningBlocks, whileDetached } from "./git-blocks";
import type { Handlers } from "./handlers";
import { attachLinks, bothLinks, detachLinks, isEmpty } from "./links";
import { MARK_KEY, markInMetadata, markTag, SEEDS_KEY, stackTag, withoutMarkMetadata } from "./marks";
import { GIT_TAG, hasRepository, touchesRepository, withSystemLabels, writeMemoryFiles } from "./memory-files";
import { mergeTemplate } from "./merge";
import { compactionBody, modelBody } from "./model-settings";
import { withProbe } from "./probe";
import { listAgents } from "./read-agents";
import { recompileAgent } from "./recompile";
import { deleteBlock } from "./records";

export async function writeAgent(handlers: Handlers, change: Write<"agent">): Promise<LiveAgent> {
  if (change.live && change.work.merge) return mergeTemplate(handlers, change.live, change.work);
  return change.live ? updateAgent(handlers, withSystemLabels(change), change.live) : createAgent(handlers, change);
}

export async function removeAgent({ client }: Handlers, { action, live, work }: Removal<"agent">): Promise<void> {
  // The agent goes last: its mark is what lets a rerun finish the job.
  await dropBlocks(client, work, live);
  if (action === "delete") {
    // Cloud does not promise that schedules go with their agent.
    const features = new RestFeatures(client);
    const schedules = client.isCloud && live.mark?.schedules ? await features.schedules(live.id) : [];
    for (const { id } of schedules) await features.removeSchedule(live.id, id);
    await client.sendUnlessMissing((letta) => letta.agents.delete(live.id));
  } else {
    const metadata = withoutMarkMetadata((live.native as AgentNative).metadata);
    await client.send((letta) => letta.agents.update(live.id, { tags: [...live.tags], metadata }));
  }
}

async function createAgent(handlers: Handlers, change: Write<"agent">): Promise<LiveAgent> {
  const { client } = handlers;
  const { desired, mark, work } = change;
  const { spec } = desired;
  // Blocks that outlived an earlier agent of this name come back, with their text.
  for (const write of work.writeBlocks) if (write.live) await storeBlock(client, write);
  await dropBlocks(client, work);
  const fresh = work.writeBlocks.filter(({ live }) => !live);
  const seeds = Object.fromEntries(fresh.flatMap(({ mark, seed }) => (seed === undefined ? [] : [[mark.hash, seed]])));
  // Repositories are made and attached by later requests, so until then the mark says unfinished.
  const linksLater = client.isCloud && work.attach.folders.length > 0;
  const pushes = touchesRepository(change);
  const body = {
    ...(await settingsBody(client, work, undefined)),
    tags: [...(work.tags ?? []).filter((tag) => tag !== GIT_TAG), stackTag(mark.stack)],
    metadata: { [MARK_KEY]: linksLater || pushes ? { ...mark, unfinished: true } : mark, [SEEDS_KEY]: seeds },
    memory_blocks: fresh.map((write) => blockBody({ ...write, seed: undefined })),
    block_ids: [...work.attach.blocks],
    folder_ids: client.isCloud ? undefined : [...work.attach.folders],
    tool_ids: work.attach.tools.map(({ id }) => id),
    include_base_tools: spec.base_tools ?? true,
    include_base_tool_rules: false,
  } as AgentCreateParams;

  let cutShort = false;
  const landed = async (): Promise<AgentState | undefined> => {
    const named = await listAgents(client, { name: desired.name, tags: [stackTag(mark.stack)] });
    const found = named.find(({ id, metadata }) => markInMetadata("agent", metadata, id)?.name === mark.name);
    cutShort = found !== undefined;
    // A create that fails leaves its blocks behind.
    if (!found && fresh.length > 0) {
      const debris = await client.list<{ id: string }>("/v1/blocks/", {
        tags: fresh.map((write) => markTag(write.mark)),
        connected_to_agents_count_lt: 1,
      });
      await Promise.all(debris.map(({ id }) => deleteBlock(client, id)));
    }
    return found;
  };
  const agent = toAgent(await client.create((letta) => letta.agents.create(body), landed));
  const { archive, folders } = work.attach;
  await attachLinks(handlers, agent.id, {
    blocks: [],
    tools: [],
    folders: cutShort || linksLater ? folders : [],
    archive,
  });
  if (linksLater && !pushes) await recompileAgent(client, agent.id);
  return finish(client, change, pushes ? await writeMemoryFiles(client, agent, work.files, work.tags) : agent);
}

async function updateAgent(handlers: Handlers, change: Write<"agent">, live: LiveAgent): Promise<LiveAgent> {
  const { client } = handlers;
  const { mark } = change;
  const work = await looseningBlocks(client, live, change.work);
  const resumed = live.mark?.unfinished === true;
  const relinks = !isEmpty(work.attach) || !isEmpty(work.detach) || work.writeBlocks.some((write) => !write.live);
  const pushes = touchesRepository(change);
  const needsRecompile = resumed || pushes || relinks || work.settings.system_prompt !== undefined;

  // Taking away comes first, so that a tool never outlives its approval rule, and labels are free for what follows.
  const underWay: AgentMark = needsRecompile
    ? { ...mark, ...bothLinks(live.mark, mark), archive: live.mark?.archive ?? mark.archive, unfinished: true }
    : mark;
  await detachLinks(handlers, live.id, { blocks: [], folders: [], tools: work.detach.tools });
  let agent = live;
  const tagged = (live.native as AgentNative).tags?.includes(stackTag(mark.stack));
  if (
    !tagged ||
    work.tags ||
    work.rules ||
    work.embeddingConfig ||
    Object.keys(work.settings).length > 0 ||
    !sameMark(live.mark, underWay)
  ) {
    // A new repository takes in the agent's blocks, so its tag waits until they are as declared.
    const now = (work.tags ?? live.tags).filter((tag) => tag !== GIT_TAG || hasRepository(live));
    const tags = work.tags || !tagged ? [...now, stackTag(mark.stack)] : undefined;
    agent = await patch(client, live, underWay, { ...(await settingsBody(client, work, live)), tags });
  }
  await detachLinks(handlers, live.id, { ...work.detach, tools: [] });
  await dropBlocks(client, work);

  const created: string[] = [];
  for (const write of work.writeBlocks) {
    const block = needsRecompile ? await storeBlock(client, write) : await writeBlock(client, write, [live.id]);
    if (!write.live) created.push(block.id);
  }
  // A folder that a deploy left half attached is listed on the agent all the same.
  const folders = resumed ? (mark.folders ?? []) : work.attach.folders;
  await attachLinks(handlers, live.id, { ...work.attach, folders, blocks: [...work.attach.blocks, ...created] });
  if (pushes)
    agent = await writeMemoryFiles(client, { ...agent, files: live.files }, work.files, work.tags ?? live.tags);
  else if (needsRecompile) await recompileAgent(client, live.id);
  // A change of mode discards the prompt that came with it.
  const compaction = compactionBody(work.settings.compaction);
  if (compaction?.mode && compaction.prompt)
    agent = await patch(client, agent, underWay, { compaction_settings: compaction });
  return finish(client, change, agent);
}

/** Leaves the final mark, with whatever the server would not take as given. */
async function finish(client: RestClient, { desired, mark }: Write<"agent">, agent: LiveAgent): Promise<LiveAgent> {
  const respelled = respellings(desired.spec, agent.settings);
  for (const field of Object.keys(respelled ?? {}).filter((field) => !mark.respelled?.[field])) {
    const held = canonicalJson(agent.settings[field as keyof LiveAgent["settings"]]).slice(0, 200);
    const message = `The server does not allow this ${field} here, and holds ${held}.`;
    client.context.emit({
      type: "diagnostic",
      diagnostic: { severity: "warning", where: desired.origin.where, message },
    });
  }
  const final = { ...mark, respelled };
  return sameMark(agent.mark, final) ? agent : patch(client, agent, final, {});
}

/** Metadata is replaced whole, so it is read again first. */
export async function setAgentMark(client: RestClient, id: string, mark: AgentMark): Promise<LiveAgent> {
  return patch(client, toAgent(await client.send((letta) => letta.agents.retrieve(id))), mark, {});
}

async function patch(
  client: RestClient,
  live: LiveAgent,
  mark: AgentMark,
  body: AgentUpdateParams,
): Promise<LiveAgent> {
  const metadata = { ...(live.native as AgentNative).metadata, [MARK_KEY]: mark };
  return toAgent(await client.send((letta) => letta.agents.update(live.id, { ...body, metadata })));
}

export async function settingsBody(
  client: RestClient,
  { settings, rules, embeddingConfig }: AgentWork,
  live: LiveAgent | undefined,
): Promise<AgentUpdateParams> {
  return {
    name: settings.name,
    description: settings.description === null ? "" : settings.description,
    system:
      live && settings.system_prompt === null
        ? await stockPrompt(client, live, settings.model)
        : settings.system_prompt,
    embedding: settings.embedding,
    embedding_config: embeddingConfig as AgentUpdateParams["embedding_config"],
    compaction_settings: compactionBody(settings.compaction),
    tool_rules: rules as AgentUpdateParams["tool_rules"],
    ...(await modelBody(client, settings, live)),
  };
}

/** The server gives its own prompt only to a new agent. */
function stockPrompt(client: RestClient, live: LiveAgent, newModel?: string | null): Promise<string> {
  const settings = { agent_type: (live.native as AgentNative).agent_type, model: newModel ?? live.settings.model };
  return withProbe(client, { id: live.id, stack: live.mark?.stack }, settings, async ({ system }) => system);
}

async function dropBlocks(client: RestClient, work: AgentWork | undefined, agent?: LiveAgent): Promise<void> {
  if (agent && hasRepository(agent)) {
    // Each is a commit, and one repository takes one at a time.
    for (const { id } of work?.deleteBlocks ?? []) await deleteBlock(client, id);
    for (const block of work?.releaseBlocks ?? [])
      await whileDetached(client, agent, block.id, () => setBlockMark(client, block, undefined));
    return;
  }
  await Promise.all([
    ...(work?.deleteBlocks ?? []).map(({ id }) => deleteBlock(client, id)),
    ...(work?.releaseBlocks ?? []).map((block) => setBlockMark(client, block, undefined)),
  ]);
}

function sameMark(a: AgentMark | undefined, b: AgentMark): boolean {
  return canonicalJson(a) === canonicalJson(b);
}
