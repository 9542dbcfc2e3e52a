// One reading of the server for one fleet: a few bulk listings, then only what the plan turns out to need.

import { unversioned } from "../../resources/claims";
import { ARCHIVAL_TOOLS, BASE_TOOLS } from "../../resources/links";
import type { Live, LiveAgent, LiveBlock, World } from "../../resources/live";
import { WorldIndex } from "../../resources/world-index";
import { agentOf, DEFAULT_STACK, type Fleet, ofKind } from "../../schema/fleet";
import type { Kind, LookupKind } from "../../schema/resources";
import { isPending, isRecord } from "../../schema/values";
import type { ReadOptions } from "../target";
import { isMissing, type RestClient, statusOf } from "./client";
import {
  AGENT_RELATIONS,
  type AgentNative,
  type AgentState,
  type Archive,
  type Block,
  type Folder,
  type McpServer,
  type Tool,
  toAgent,
  toArchive,
  toBlock,
  toFolder,
  toMcpServer,
  toTool,
} from "./convert";
import { readFolderFiles } from "./folder-files";
import { isBookkeeping, recordTag, SEEDS_KEY, stackTag } from "./marks";
import { readProviders } from "./providers";
import { readAgentFeatures, readCloudFolders, restoreLabels } from "./read-features";
import { abandonedAmong, blocksTagged, recordsAmong } from "./records";
import { readArchiveLinks, readUsers } from "./users";

/** Up to this many agents are asked for by name; for more, one listing of all is cheaper. */
const FEW_NAMES = 12;
const NAMES_PER_QUERY = 40;

export class Reading {
  private readonly objects = new Map<string, Live>();
  /** Blocks as they come inside agents, where they lack their tags. */
  private readonly embeddedBlocks = new Map<string, Block>();

  public constructor(
    public readonly client: RestClient,
    public readonly fleet: Fleet,
    public readonly options: ReadOptions,
  ) {}

  public async run(): Promise<World> {
    const stackBlocks = blocksTagged(this.client, stackTag(this.fleet.stack));
    const agents = this.readAgents(stackBlocks);
    const archives = this.readArchives();
    const [models, embeddings] = await Promise.all([
      agents.then(() => this.readModels()),
      Promise.all([agents, archives, this.readFolders(agents, stackBlocks)]).then(() => this.readEmbeddings()),
      Promise.all([stackBlocks, agents]).then(([blocks]) => this.readBlocks(blocks)),
      Promise.all([this.readCustomTools(), agents]).then(() => this.readNamedTools()),
      stackBlocks.then((blocks) => this.readMcpServers(blocks)),
      stackBlocks.then(async (blocks) => {
        for (const live of await readProviders(this.client, this.fleet, blocks)) this.put(live);
      }),
      agents.then(() => readAgentFeatures(this)),
      Promise.all([agents, archives]).then(() => readArchiveLinks(this)),
    ]);
    restoreLabels(this);
    await readUsers(this);
    return {
      objects: [...this.objects.values()],
      models,
      embeddings,
      foldersAreRepositories: this.client.isCloud,
      abandonedClaims: abandonedAmong(await stackBlocks),
    };
  }

  public index(): WorldIndex {
    return new WorldIndex({ objects: [...this.objects.values()] }, this.fleet.stack);
  }

  public all<K extends Kind>(kind: K): Live<K>[] {
    return [...this.objects.values()].filter((live) => live.kind === kind) as Live<K>[];
  }

  public amend<K extends Kind>(id: string, fields: Partial<Live<K>>): void {
    const live = this.objects.get(id);
    if (live) this.objects.set(id, { ...live, ...fields } as Live);
  }

  /** The live agents that declared ones may stand for, ours or not, with what is declared. */
  public declaredAgents(): { live: LiveAgent; desired: Fleet["resources"][number] & { kind: "agent" } }[] {
    const byName = new Map(
      ofKind(this.fleet.resources, "agent").flatMap((desired) =>
        [desired.name, ...desired.formerNames].map((name) => [name, desired] as const),
      ),
    );
    return this.all("agent").flatMap((live) => {
      const desired = byName.get(live.mark?.stack === this.fleet.stack ? live.mark.name : unversioned(live.name));
      return desired ? [{ live, desired }] : [];
    });
  }

  public put(live: Live): void {
    this.objects.set(live.id, live);
  }

  private lookedUp(kind: LookupKind, by: "id" | "name"): string[] {
    return this.fleet.lookups
      .flatMap((lookup) => (lookup.kind === kind ? (lookup.config[by] ?? []) : []))
      .filter((text) => !isPending(text));
  }

  /** A malformed id answers 422, and names nothing either. */
  private async retrieve<T>(path: string, id: string, query = {}): Promise<T[]> {
    const found = await this.client
      .get<T>(`${path}${encodeURIComponent(id)}`, query)
      .catch((error: unknown) => (isMissing(error) || statusOf(error) === 422 ? undefined : Promise.reject(error)));
    return found ? [found] : [];
  }

  private async readAgents(stackBlocks: Promise<Block[]>): Promise<void> {
    const list = (filter: object, expected?: number): Promise<AgentState[]> =>
      this.client.list("/v1/agents/", { include: AGENT_RELATIONS, ...filter, show_hidden_agents: true }, expected);
    const add = (agents: readonly AgentState[]): void => {
      for (const agent of agents) {
        this.put(toAgent(agent));
        for (const block of agent.blocks ?? []) this.embeddedBlocks.set(block.id ?? "", block as Block);
        for (const tool of agent.tools ?? []) if (!this.objects.has(tool.id)) this.put(toTool(tool, this.fleet.stack));
      }
    };
    const declared = ofKind(this.fleet.resources, "agent");
    const ours = list({ tags: [stackTag(this.fleet.stack)] }, this.options.cache ? 0 : declared.length);
    const [tagged, blocks] = await Promise.all([ours, stackBlocks]);
    add(tagged);

    const index = this.index();
    const missing = declared
      .map(({ name, formerNames }) => [name, ...formerNames])
      .filter((names) => !index.firstMarked("agent", names));
    const names = new Set([...missing.flat(), ...this.lookedUp("agent", "name")]);
    const ids = new Set([
      ...this.lookedUp("agent", "id"),
      ...recordsAmong("attachment", blocks).map(({ mark }) => mark.agentId),
    ]);
    const asked = this.options.cache?.agentNames ?? new Set();
    for (const name of names) asked.add(name);
    const isWanted = ({ name }: AgentState): boolean => names.has(name) || names.has(unversioned(name));
    // Without their relations agents cost the server a tenth as much, and as a rule none of them is wanted.
    const listAll = async (): Promise<AgentState[]> => {
      const wanted = new Set((await list({ include: ["agent.tags"] })).filter(isWanted).map(({ name }) => name));
      const filters = wanted.size > FEW_NAMES ? [{}] : [...wanted].map((name) => ({ name }));
      return (await Promise.all(filters.map((filter) => list(filter)))).flat().filter(isWanted);
    };
    if (missing.length > 0) this.expectNewAgents();
    const byName = async (): Promise<AgentState[]> => {
      const named = (await Promise.all([...names].map((name) => list({ name })))).flat();
      const isFound = (wanted: readonly string[]): boolean => named.some(({ name }) => wanted.includes(name));
      // Only a full listing finds lettactl's versioned names.
      return this.options.adopt && !missing.every(isFound) ? listAll() : named;
    };
    const found = await Promise.all([
      names.size > 0 && asked.size > FEW_NAMES ? listAll() : byName(),
      ...[...ids].map((id) => this.retrieve<AgentState>("/v1/agents/", id, { include: AGENT_RELATIONS })),
    ]);
    add(found.flat());
    add(await this.strayAgents(new Set(missing.flat()), blocks));
  }

  /** An agent that lost its tags by hand, and was renamed or has left the code, is found through its private blocks. */
  private async strayAgents(missing: ReadonlySet<string>, stackBlocks: readonly Block[]): Promise<AgentState[]> {
    const index = this.index();
    const traces = stackBlocks.filter((block) => {
      const mark = isBookkeeping(block) ? undefined : toBlock(block).mark;
      const agent = mark && !mark.kept ? agentOf(mark.name) : undefined;
      return agent !== undefined && !index.firstMarked("agent", [agent]) && (!this.fleet.partial || missing.has(agent));
    });
    const holders = await Promise.all(
      traces.map(({ id }) => this.client.list<AgentState>(`/v1/blocks/${id}/agents`, { include: AGENT_RELATIONS })),
    );
    return holders.flat().filter((agent) => toAgent(agent).mark?.stack === this.fleet.stack);
  }

  /** Asks early for what new agents need. A failure shows when the answer is awaited. */
  private expectNewAgents(): void {
    this.client.models().catch(() => undefined);
    if (this.fleet.resources.some(({ spec }) => "embedding" in spec)) this.client.embeddings().catch(() => undefined);
  }

  private async readBlocks(stackBlocks: readonly Block[]): Promise<void> {
    for (const { id, mark } of recordsAmong("attachment", stackBlocks))
      this.put({ kind: "attachment", id, name: mark.name, mark });
    const blocks = new Map(stackBlocks.filter((block) => !isBookkeeping(block)).map((block) => [block.id, block]));
    // Whose a foreign block is matters only when it holds a label that the fleet declares.
    const labels = new Set(
      this.fleet.resources.flatMap((desired) =>
        desired.kind === "agent"
          ? Object.keys(desired.spec.memory ?? {})
          : desired.kind === "block"
            ? (desired.spec.label ?? desired.name)
            : [],
      ),
    );
    const inTheWay = [...this.embeddedBlocks.values()].filter(
      ({ id, label }) =>
        !blocks.has(id) &&
        [label ?? "", label?.replace(/^system\//, "") ?? ""].some((each) => labels.has(unversioned(each))),
    );
    const found = await Promise.all([
      ...[...inTheWay.map(({ id }) => id), ...this.lookedUp("block", "id")].map((id) =>
        this.retrieve<Block>("/v1/blocks/", id),
      ),
      this.blocksBroughtFromDefault(),
      // The label filter refuses what is not ASCII.
      ...this.lookedUp("block", "name").map(async (label) =>
        (await this.client.list<Block>("/v1/blocks/", /^[\w/-]{1,50}$/.test(label) ? { label } : {})).filter(
          (block) => block.label === label,
        ),
      ),
    ]);
    for (const block of [...this.embeddedBlocks.values(), ...found.flat(), ...blocks.values()])
      this.put(toBlock(block));
    for (const agent of this.all("agent")) this.addSeeds(agent);
  }

  /** The private blocks of agents that are being adopted from the default stack. Some are attached to nothing. */
  private async blocksBroughtFromDefault(): Promise<Block[]> {
    if (!this.options.adopt || this.fleet.stack === DEFAULT_STACK) return [];
    const agents = new Set(
      this.declaredAgents().flatMap(({ live: { mark } }) => (mark?.stack === DEFAULT_STACK ? mark.name : [])),
    );
    if (agents.size === 0) return [];
    return (await blocksTagged(this.client, stackTag(DEFAULT_STACK))).filter(
      (block) => !isBookkeeping(block) && agents.has(agentOf(toBlock(block).mark?.name ?? "") ?? ""),
    );
  }

  private addSeeds(agent: LiveAgent): void {
    const seeds = (agent.native as AgentNative).metadata?.[SEEDS_KEY];
    if (!isRecord(seeds)) return;
    for (const id of agent.blocks) {
      const block = this.objects.get(id) as LiveBlock | undefined;
      const seed = seeds[block?.mark?.hash ?? ""];
      if (block?.seed === undefined && typeof seed === "string") this.amend<"block">(id, { seed });
    }
  }

  /** Tools cannot be listed by tag. */
  private async readCustomTools(): Promise<void> {
    const wanted = new Set(ofKind(this.fleet.resources, "tool").map(({ name }) => name));
    for (const tool of await this.client.list<Tool>("/v1/tools/", { tool_types: ["custom"] })) {
      const live = toTool(tool, this.fleet.stack);
      if (wanted.delete(live.name) || live.mark) this.put(live);
    }
    // A built-in or MCP tool may hold a declared name.
    for (const tool of await toolsNamed(this.client, [...wanted])) this.put(toTool(tool, this.fleet.stack));
  }

  private async readNamedTools(): Promise<void> {
    const known = new Set(this.all("tool").map(({ name }) => name));
    const index = this.index();
    const used = this.fleet.resources.flatMap((desired) => {
      if (desired.kind !== "agent" && desired.kind !== "attachment") return [];
      const live = index.firstMarked("agent", [desired.name, ...desired.formerNames]);
      return [
        ...(desired.spec.tools ?? []).flatMap(({ builtin, if_available }) =>
          builtin && !(if_available && live) ? builtin : [],
        ),
        ...(desired.kind === "agent" && desired.spec.archive ? ARCHIVAL_TOOLS : []),
        ...(live?.mark?.noBaseTools && desired.kind === "agent" && desired.spec.base_tools !== false ? BASE_TOOLS : []),
      ];
    });
    const names = [...new Set([...used, ...this.lookedUp("tool", "name")])].filter((name) => !known.has(name));
    const found = await Promise.all([
      toolsNamed(this.client, names),
      ...this.lookedUp("tool", "id").map((id) => this.retrieve<Tool>("/v1/tools/", id)),
    ]);
    // A name that is not there may be a slip, and the built-in tools give the suggestion.
    const declared = new Set(ofKind(this.fleet.resources, "tool").map(({ name }) => name));
    if (names.some((name) => !declared.has(name) && !found.flat().some((tool) => tool.name === name))) {
      found.push(await this.client.list<Tool>("/v1/tools/", { return_only_letta_tools: true }));
    }
    for (const tool of found.flat()) this.put(toTool(tool, this.fleet.stack));
  }

  private async readFolders(agents: Promise<void>, stackBlocks: Promise<Block[]>): Promise<void> {
    if (this.client.isCloud) return agents.then(async () => readCloudFolders(this, await stackBlocks));
    const needed =
      ofKind(this.fleet.resources, "folder").length > 0 || this.fleet.lookups.some(({ kind }) => kind === "folder");
    // Letta Cloud has retired its folder routes, which must not stop a fleet that has no folders.
    const folders = await this.client
      .list<Folder>("/v1/folders/")
      .catch((error: unknown) => (statusOf(error) === 400 && !needed ? [] : Promise.reject(error)));
    for (const folder of folders) this.put(toFolder(folder));
    const declared = new Map(
      ofKind(this.fleet.resources, "folder").flatMap((desired) =>
        [desired.name, ...desired.formerNames].map((name) => [name, desired] as const),
      ),
    );
    const read = (wanted: (folder: Live<"folder">) => boolean): Promise<unknown> =>
      Promise.all(
        this.all("folder")
          .filter(wanted)
          .map(async (folder) => {
            const desired =
              declared.get(folder.mark?.name ?? "") ??
              [...declared.values()].find(({ spec }) => spec.name === folder.name);
            this.amend<"folder">(folder.id, {
              files: await readFolderFiles(this.client, folder, desired?.spec.files ?? []),
            });
          }),
      );
    const { stack, partial } = this.fleet;
    const agentNames = new Set(
      ofKind(this.fleet.resources, "agent").flatMap(({ name, formerNames }) => [name, ...formerNames]),
    );
    const isConcerned = ({ mark }: Live<"folder">): boolean =>
      mark?.stack === stack && (!partial || declared.has(mark.name) || agentNames.has(agentOf(mark.name) ?? ""));
    await Promise.all([
      read(isConcerned),
      agents.then(() => {
        const attached = new Set([
          ...this.declaredAgents().flatMap(({ live }) => live.folders),
          ...this.lookedUp("folder", "id"),
        ]);
        // These may be adopted, or be filed under an agent that the fleet no longer names.
        const mayBeTaken = ({ mark }: Live<"folder">): boolean =>
          mark?.stack === stack ? agentOf(mark.name) !== undefined : this.options.adopt === true;
        return read((folder) => attached.has(folder.id) && !isConcerned(folder) && mayBeTaken(folder));
      }),
    ]);
  }

  private async readArchives(): Promise<void> {
    for (const archive of await this.client.list<Archive>("/v1/archives/")) this.put(toArchive(archive));
  }

  private async readMcpServers(stackBlocks: readonly Block[]): Promise<void> {
    const own = recordsAmong("mcp_server", stackBlocks);
    const declared = ofKind(this.fleet.resources, "mcp_server").flatMap(({ name, formerNames }) => [
      name,
      ...formerNames,
    ]);
    const ids = this.lookedUp("mcp_server", "id");
    const names = new Set([...declared, ...own.map(({ mark }) => mark.name), ...this.lookedUp("mcp_server", "name")]);
    if (names.size + ids.length === 0) return;
    const ownIds = new Set(own.map(({ mark }) => mark.id));
    const servers = (await this.client.page<McpServer>("/v1/mcp-servers/")).filter(
      ({ id, server_name }) => names.has(server_name) || ids.includes(id) || ownIds.has(id),
    );
    // A record names its server until it can hold the id.
    const isFor =
      (server: McpServer) =>
      ({ mark }: (typeof own)[number]): boolean =>
        mark.id ? mark.id === server.id : mark.name === server.server_name;
    const foreign = servers.some((server) => !own.some(isFor(server)));
    const [others, ...tools] = await Promise.all([
      foreign ? blocksTagged(this.client, recordTag("mcp_server")) : [],
      ...servers.map(({ id }) => this.client.page<Tool>(`/v1/mcp-servers/${id}/tools`)),
    ]);
    servers.forEach((server, position) => {
      const record = own.find(isFor(server)) ?? recordsAmong("mcp_server", others).find(isFor(server));
      this.put({ ...toMcpServer(server, tools[position]), mark: record?.mark, native: record?.id });
    });
    for (const { id, mark } of own.filter((record) => !servers.some((server) => isFor(server)(record)))) {
      this.put({ kind: "mcp_server", id, name: mark.name, mark, connection: {}, tools: [], missing: true, native: id });
    }
  }

  private async readModels(): Promise<string[] | undefined> {
    const index = this.index();
    const brought = ofKind(this.fleet.resources, "agent").some(({ name, formerNames, spec }) => {
      const { model, compaction } = index.firstMarked("agent", [name, ...formerNames])?.settings ?? {};
      return model !== spec.model || (spec.compaction?.model ?? compaction?.model) !== compaction?.model;
    });
    return brought ? (await this.client.models()).flatMap(({ handle }) => handle ?? []) : undefined;
  }

  private async readEmbeddings(): Promise<string[] | undefined> {
    const index = this.index();
    const brought = this.fleet.resources.some(({ kind, name, formerNames, spec }) => {
      const live = index.firstMarked(kind, [name, ...formerNames]);
      const held =
        live?.kind === "agent" ? live.settings.embedding : live && "embedding" in live ? live.embedding : undefined;
      return "embedding" in spec && spec.embedding !== undefined
        ? spec.embedding !== held
        : kind === "folder" && !live && !this.client.isCloud;
    });
    return brought ? (await this.client.embeddings()).flatMap(({ handle }) => handle ?? []) : undefined;
  }
}

export async function toolsNamed(client: RestClient, names: readonly string[]): Promise<Tool[]> {
  const batches = Array.from({ length: Math.ceil(names.length / NAMES_PER_QUERY) }, (_, batch) =>
    names.slice(batch * NAMES_PER_QUERY, (batch + 1) * NAMES_PER_QUERY),
  );
  return (await Promise.all(batches.map((batch) => client.list<Tool>("/v1/tools/", { names: batch })))).flat();
}
