// Reads what agents wrote, and writes it back.

import type { LiveAgent, LiveBlock, LiveMemoryFile } from "../../resources/live";
import { markList } from "../../resources/scope";
import { LettaformError } from "../../schema/diagnostics";
import { agentOf } from "../../schema/fleet";
import { canonicalJson, isRecord } from "../../schema/values";
import {
  type AgentSetup,
  type HeldAgent,
  type HeldBlock,
  type HeldFile,
  type MemoryStore,
  type SecretSink,
  type Transcript,
  toHeldBlock,
} from "../backups/holdings";
import type { RestClient } from "./client";
import { AGENT_RELATIONS, type AgentState, type Block, setupOf, toBlock } from "./convert";
import { backUpFiles, restoreFile } from "./file-backups";
import { RestHistory } from "./history";
import { blockTags, MARK_KEY, markTag, SEED_KEY, SEEDS_KEY, stackTag, withoutMarkTags } from "./marks";
import { GIT_TAG, hasRepository, servesGit } from "./memory-files";
import { listAgents } from "./read-agents";
import { toolsNamed } from "./read-tools";
import { recompileAgent, recompileConversations } from "./recompile";
import { blocksTagged } from "./records";
import { RestSharedStore, readableMark, tellSecrets } from "./shared-store";

export class RestMemoryStore implements MemoryStore {
  public readonly kind = "rest";
  public readonly shared: RestSharedStore;

  public constructor(
    private readonly client: RestClient,
    private readonly onSecret: SecretSink,
  ) {
    this.shared = new RestSharedStore(client, onSecret);
  }

  public async readAgent(id: string, planned?: LiveAgent): Promise<HeldAgent | undefined> {
    const agent = await this.retrieve(id, planned ? ["agent.blocks", "agent.sources", "agent.tags"] : AGENT_RELATIONS);
    if (!agent) return undefined;
    const mark = readableMark.agent(agent);
    const tools = (planned ?? agent).tools.map(({ name }) => name ?? "");
    // The server gives an archive only to an agent that inserts a passage.
    const trustsPlan = planned && (mark?.archive || !tools.includes("archival_memory_insert"));
    const [marked, archive] = await Promise.all([
      mark ? this.shared.blocksOf(mark.stack) : new Map<string, LiveBlock>(),
      trustsPlan ? mark?.archive : this.archiveOf(id),
    ]);
    // Inside an agent a block comes without its tags, and so without its mark.
    const seeds = agent.metadata?.[SEEDS_KEY];
    const attached = (agent.blocks as Block[]).map((row): HeldBlock => {
      const block = { ...toBlock({ ...row, tags: [] }), mark: marked.get(row.id)?.mark };
      const seed = block.seed ?? (isRecord(seeds) ? seeds[block.mark?.hash ?? ""] : undefined);
      return toHeldBlock({ ...block, seed: typeof seed === "string" ? seed : undefined });
    });
    const detached = [...marked.values()]
      .filter((block) => agentOf(block.mark?.name ?? "") === mark?.name && !attached.some(({ id }) => id === block.id))
      .map((block) => ({ ...toHeldBlock(block), detached: true }));
    const setup: AgentSetup = {
      for: "rest",
      body: { ...setupOf(agent), hidden: agent.hidden },
      tags: withoutMarkTags(agent.tags),
      tools,
      folders: agent.sources.map((folder) => folder.id),
    };
    const blocks = [...attached, ...detached];
    const files = await backUpFiles(this.client, agent, undefined);
    return { id, name: agent.name, mark, setup, blocks, files, archive, transcripts: [] };
  }

  public async reread(
    { id }: LiveAgent,
    planned: readonly LiveBlock[],
    files: readonly LiveMemoryFile[],
  ): ReturnType<MemoryStore["reread"]> {
    const agent = await this.retrieve(id, ["agent.blocks", "agent.tags"]);
    const rows = agent?.blocks ?? [];
    const blocks = planned.map((block) => ({
      ...toHeldBlock(block),
      value: rows.find((row) => row.id === block.id)?.value ?? block.value,
    }));
    const paths = files.map(({ path }) => path);
    return { blocks, files: agent && paths.length > 0 ? await backUpFiles(this.client, agent, paths) : [] };
  }

  /** Giving an agent a repository would change how its blocks work, which is for the code to ask for. */
  public async fileRefusal({ setup }: HeldAgent): Promise<string | undefined> {
    const holdsFiles = setup && hasRepository(setup) && (await servesGit(this.client));
    return holdsFiles ? undefined : "the agent has no memory files on this target";
  }

  public putFile(agentId: string, file: HeldFile, live?: HeldFile): Promise<void> {
    return restoreFile(this.client, agentId, file, live);
  }

  public readTranscripts(agentId: string): Promise<Transcript[]> {
    return new RestHistory(this.client, agentId).transcripts(() => this.shared.conversationsOf(agentId));
  }

  public async createAgent({ name, mark }: HeldAgent, setup: AgentSetup): ReturnType<MemoryStore["createAgent"]> {
    const { client } = this;
    const named = (): Promise<AgentState[]> => listAgents(client, { name, include: ["agent.tags"] });
    const [tools, folders, namesakes] = await Promise.all([
      toolsNamed(client, setup.tools),
      Promise.all(setup.folders.map((id) => client.sendUnlessMissing((letta) => letta.folders.retrieve(id)))),
      named(),
    ]);
    const tags = [...setup.tags, ...(mark ? [stackTag(mark.stack)] : [])];
    const body = {
      ...setup.body,
      name,
      tags: tags.filter((tag) => tag !== GIT_TAG),
      metadata: mark && { [MARK_KEY]: mark },
      tool_ids: tools.map(({ id }) => id),
      folder_ids: folders.flatMap((folder) => folder?.id ?? []),
      include_base_tools: false,
      include_base_tool_rules: false,
    };
    const { id } = await client.create(
      (letta) => letta.post<AgentState>("/v1/agents/", { body }),
      async () => (await named()).find((agent) => !namesakes.some(({ id }) => id === agent.id)),
    );
    // As in a deploy, it is an update with the tag that makes the repository.
    if (hasRepository(setup) && (await servesGit(client)))
      await client.send((letta) => letta.agents.update(id, { tags }));
    const lacks = [
      ...setup.tools.filter((tool) => !tools.some(({ name }) => name === tool)).map((tool) => `the tool ${tool}`),
      ...setup.folders.filter((_, index) => !folders[index]).map((folder) => `the folder ${folder}`),
    ];
    return { id, lacks };
  }

  public async putBlock(_agentId: string | undefined, block: HeldBlock, live?: HeldBlock): Promise<string> {
    const { client } = this;
    const { name: label, value, description, limit, readOnly: read_only, mark, seed } = block;
    const seeded = seed === undefined ? undefined : { [SEED_KEY]: seed };
    if (!live) {
      const body = { label, value, description, limit, read_only, tags: blockTags([], mark), metadata: seeded };
      const landed = async (): Promise<Block | undefined> => mark && (await blocksTagged(client, markTag(mark)))[0];
      return (await client.create((letta) => letta.blocks.create(body), landed)).id;
    }
    const now = await client.send((letta) => letta.blocks.retrieve(live.id));
    if (now.value !== live.value) throw new LettaformError("An agent has just written to it. Run the command again.");
    const remarked = mark && canonicalJson(mark) !== canonicalJson(live.mark);
    const marks = remarked && { tags: blockTags(now.tags, mark), metadata: { ...now.metadata, ...seeded } };
    await client.send((letta) => letta.blocks.update(live.id, { value, ...marks }));
    await recompileConversations(client, this.shared.usersOf("block", live.id));
    return live.id;
  }

  public async settle(agentId: string, ids: ReadonlyMap<string, string>): Promise<void> {
    const agent = ids.size > 0 ? await this.retrieve(agentId, ["agent.tags"]) : undefined;
    const mark = agent && readableMark.agent(agent);
    const renewed = (id: string): string => ids.get(id) ?? id;
    const linked = mark && {
      ...mark,
      blocks: markList(mark.blocks?.map(renewed) ?? []),
      archive: mark.archive && renewed(mark.archive),
    };
    // Such an update also commits the blocks that the repository lacks, which a push would detach.
    const tags = agent && hasRepository(agent) ? agent.tags : undefined;
    if (tags || canonicalJson(linked) !== canonicalJson(mark)) {
      const metadata = linked && { ...agent?.metadata, [MARK_KEY]: linked };
      await this.client.send((letta) => letta.agents.update(agentId, { metadata, tags }));
    }
    await recompileAgent(this.client, agentId);
  }

  private async retrieve(id: string, relations: readonly string[]): Promise<AgentState | undefined> {
    const query = { include: [...relations, "agent.secrets"] };
    const agent = await this.client.sendUnlessMissing((letta) => letta.get<AgentState>(`/v1/agents/${id}`, { query }));
    if (agent) tellSecrets(agent, this.onSecret);
    return agent;
  }

  private async archiveOf(agent_id: string): Promise<string | undefined> {
    return (await this.client.page<{ id: string }>("/v1/archives/", { agent_id }))[0]?.id;
  }
}
