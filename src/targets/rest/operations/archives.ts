import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import type { Archives, PassageQuery } from "../../operating/contract";
import type { ArchiveItem, Passage } from "../../operating/items";
import { noneIfGone, type RestClient } from "../client";
import { withProbe } from "../probe";
import { sendOnce } from "./runs";

interface WirePassage {
  readonly id: string;
  readonly text: string;
  readonly tags?: readonly string[] | null;
  readonly metadata?: Passage["metadata"] | null;
  readonly created_at?: string | null;
}

/** The search route's cap. Passages come with their vectors, so larger pages would be heavy anyway. */
const PAGE_SIZE = 100;
const SEARCH_RESULTS = 10;
const BATCH_SIZE = 50;
/** For an agent that never gets a message. Spelt out, it needs no model that the server knows. */
const NO_MODEL = { model: "none", model_endpoint_type: "openai", context_window: 32_000 } as const;

export class RestArchives implements Archives {
  public constructor(private readonly client: RestClient) {}

  public async passagesOf(agent: NamedId, { query, limit }: PassageQuery): Promise<Passage[]> {
    const path = `/v1/agents/${agent.id}/archival-memory`;
    if (query !== undefined) {
      const { results } = await this.client.send((letta) =>
        letta.agents.passages.search(agent.id, { query, top_k: limit ?? SEARCH_RESULTS }),
      );
      return results.map(({ id, content, tags, timestamp }) =>
        toPassage({ id, text: content, tags, created_at: timestamp }),
      );
    }
    if (limit !== undefined && limit <= PAGE_SIZE) {
      return (await this.client.page<WirePassage>(path, { ascending: false, limit })).map(toPassage);
    }
    // The cursor holds only in ascending order.
    return (await this.client.list<WirePassage>(path, { ascending: true })).map(toPassage).reverse().slice(0, limit);
  }

  public async read(archive: ArchiveItem): Promise<Passage[]> {
    for (const agent of archive.agents) {
      const passages = await this.readThrough(agent, archive);
      if (passages) return passages;
    }
    const passages =
      (await this.search(archive)) ??
      (await withProbe(this.client, archive, { llm_config: NO_MODEL }, async (probe) => {
        await this.attach(probe.id, archive.id);
        return this.readThrough(probe, archive);
      }));
    if (passages) return passages;
    throw new LettaformError(`The archive "${archive.name}" changed while it was read.`, {
      hint: "Run the command again.",
    });
  }

  /** Undefined if the agent was deleted meanwhile, or lost the archive: the listing then ends early without a word. */
  private async readThrough(agent: NamedId, archive: NamedId): Promise<Passage[] | undefined> {
    const listed = await this.passagesOf(agent, {}).catch(noneIfGone);
    const held = await this.client.page<NamedId>("/v1/archives/", { agent_id: agent.id }).catch(noneIfGone);
    return held.some(({ id }) => id === archive.id) ? listed.reverse() : undefined;
  }

  /** The only route that needs no agent. It pages by date, so it gives undefined if a whole page shares one. */
  private async search({ id: archive_id }: NamedId): Promise<Passage[] | undefined> {
    const passages = new Map<string | undefined, Passage>();
    for (let start_date: string | undefined; ; ) {
      const body = { archive_id, limit: PAGE_SIZE, start_date };
      const page = await this.client.send((letta) =>
        letta.post<{ passage: WirePassage }[]>("/v1/passages/search", { body }),
      );
      const known = passages.size;
      for (const { passage } of page) passages.set(passage.id, toPassage(passage));
      if (page.length < PAGE_SIZE) return [...passages.values()];
      if (passages.size === known) return undefined;
      start_date = page.at(-1)?.passage.created_at ?? undefined;
    }
  }

  public async create(name: string, embedding?: string, description?: string): Promise<string> {
    return (await sendOnce(this.client, (letta) => letta.archives.create({ name, embedding, description }))).id;
  }

  public async insert(archiveId: string, passages: readonly Passage[]): Promise<void> {
    const path = `/v1/archives/${archiveId}/passages`;
    const bodies = passages.map(({ text, tags, metadata, createdAt }) => ({
      text,
      tags,
      metadata,
      created_at: createdAt,
    }));
    // The batch route fails on an archive that has no embedding.
    const { embedding_config: batched } = await this.client.send((letta) => letta.archives.retrieve(archiveId));
    while (bodies.length > 0) {
      const body = batched ? { passages: bodies.splice(0, BATCH_SIZE) } : bodies.shift();
      await sendOnce(this.client, (letta) => letta.post(batched ? `${path}/batch` : path, { body }));
    }
  }

  public async attach(agentId: string, archiveId: string): Promise<void> {
    await this.client.send((letta) => letta.agents.archives.attach(archiveId, { agent_id: agentId }));
  }
}

function toPassage({ id, text, tags, metadata, created_at }: WirePassage): Passage {
  const passage = { id, text, tags: tags ?? [], createdAt: created_at ?? undefined };
  return metadata && Object.keys(metadata).length > 0 ? { ...passage, metadata } : passage;
}
