// One reading of the server for one fleet: a few bulk listings, then only what the plan turns out to need.

import { unversioned } from "../../resources/claims";
import type { Live, LiveAgent, World } from "../../resources/live";
import { WorldIndex } from "../../resources/world-index";
import { type Fleet, ofKind } from "../../schema/fleet";
import type { Kind, LookupKind } from "../../schema/resources";
import { isPending } from "../../schema/values";
import { ReadCache } from "../read-cache";
import type { ReadOptions } from "../target";
import { isMissing, statusOf } from "./client";
import { type Archive, type Block, toArchive, toBlock } from "./convert";
import { stackTag } from "./marks";
import { readProviders } from "./providers";
import { readAgents } from "./read-agents";
import { readBlocks } from "./read-blocks";
import { readAgentFeatures, restoreLabels } from "./read-features";
import { readFolders } from "./read-folders";
import { readEmbeddings, readModels } from "./read-models";
import { readCustomTools, readMcpServers, readNamedTools } from "./read-tools";
import type { ReadingClient } from "./reading-client";
import { abandonedAmong, blocksTagged } from "./records";
import { readArchiveLinks, readUsers } from "./users";

const ATTEMPTS = 4;

/** Reads again when something is deleted between the listing that named it and the request about it. */
export async function readWhole(
  first: ReadingClient,
  fleet: Fleet,
  options: ReadOptions,
): Promise<[World, ReadingClient]> {
  for (let attempt = 1, client = first; ; attempt++, client = client.afresh()) {
    try {
      return [await new Reading(client, fleet, options).run(), client];
    } catch (error) {
      if (!isMissing(error) || attempt === ATTEMPTS) throw error;
    }
  }
}

export class Reading {
  private readonly objects = new Map<string, Live>();
  /** Blocks as they come inside agents, where they lack their tags. */
  public readonly embeddedBlocks = new Map<string, Block>();
  public readonly cache: ReadCache;

  public constructor(
    public readonly client: ReadingClient,
    public readonly fleet: Fleet,
    public readonly options: ReadOptions,
  ) {
    this.cache = options.cache ?? new ReadCache();
  }

  public async run(): Promise<World> {
    const stackBlocks = blocksTagged(this.client, stackTag(this.fleet.stack)).then((rows) =>
      this.narrow(rows, toBlock),
    );
    const agents = readAgents(this, stackBlocks);
    const archives = this.readArchives();
    const [models, embeddings] = await Promise.all([
      agents.then(() => readModels(this)),
      Promise.all([agents, archives, readFolders(this, agents, stackBlocks)]).then(() => readEmbeddings(this)),
      Promise.all([stackBlocks, agents]).then(([blocks]) => readBlocks(this, blocks)),
      Promise.all([readCustomTools(this), agents]).then(() => readNamedTools(this)),
      stackBlocks.then((blocks) => readMcpServers(this, blocks)),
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

  public narrow<T>(rows: T[], convert: (row: T) => Live): T[] {
    return this.cache.narrow(rows, this.fleet.stack, this.options.only, convert);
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

  public get<K extends Kind>(kind: K, id: string): Live<K> | undefined {
    const live = this.objects.get(id);
    return live?.kind === kind ? (live as Live<K>) : undefined;
  }

  public put(live: Live): void {
    this.objects.set(live.id, live);
  }

  public lookedUp(kind: LookupKind, by: "id" | "name"): string[] {
    return this.fleet.lookups
      .flatMap((lookup) => (lookup.kind === kind ? (lookup.config[by] ?? []) : []))
      .filter((text) => !isPending(text));
  }

  /** A malformed id answers 422, and names nothing either. */
  public async retrieve<T>(path: string, id: string, query = {}): Promise<T[]> {
    const found = await this.client
      .get<T>(`${path}${encodeURIComponent(id)}`, query)
      .catch((error: unknown) => (isMissing(error) || statusOf(error) === 422 ? undefined : Promise.reject(error)));
    return found ? [found] : [];
  }

  private async readArchives(): Promise<void> {
    for (const archive of this.narrow(await this.client.list<Archive>("/v1/archives/"), toArchive))
      this.put(toArchive(archive));
  }
}
