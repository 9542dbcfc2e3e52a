import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import type { Archives, PassageQuery } from "../../operating/contract";
import type { ArchiveItem, Passage } from "../../operating/items";
import { noneIfGone, type RestClient } from "../client";
import { sendOnce } from "./runs";

interface WirePassage {
  readonly id: string;
  readonly text: string;
  readonly tags?: readonly string[] | null;
  readonly created_at?: string | null;
}

/** The search route's cap. Passages come with their vectors, so larger pages would be heavy anyway. */
const PAGE_SIZE = 100;
const SEARCH_RESULTS = 10;
const BATCH_SIZE = 50;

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
      const listed = await this.passagesOf(agent, {}).catch(noneIfGone);
      // Through an agent that was deleted meanwhile, or lost the archive, the listing ends early without a word.
      const held = await this.client.page<NamedId>("/v1/archives/", { agent_id: agent.id }).catch(noneIfGone);
      if (held.some(({ id }) => id === archive.id)) return listed.reverse();
    }
    // Without an agent, only the search route lists passages, and it pages by date.
    const passages = new Map<string | undefined, Passage>();
    for (let start_date: string | undefined; ; ) {
      const body = { archive_id: archive.id, limit: PAGE_SIZE, start_date };
      const page = await this.client.send((letta) =>
        letta.post<{ passage: WirePassage }[]>("/v1/passages/search", { body }),
      );
      const known = passages.size;
      for (const { passage } of page) passages.set(passage.id, toPassage(passage));
      if (page.length < PAGE_SIZE) return [...passages.values()];
      if (passages.size === known) {
        throw new LettaformError(`The server cannot list all passages of "${archive.name}" while no agent has it.`, {
          hint: "Attach it to an agent first.",
        });
      }
      start_date = page.at(-1)?.passage.created_at ?? undefined;
    }
  }

  public async create(name: string, embedding?: string, description?: string): Promise<string> {
    return (await sendOnce(this.client, (letta) => letta.archives.create({ name, embedding, description }))).id;
  }

  public async insert(archiveId: string, passages: readonly Passage[]): Promise<void> {
    const path = `/v1/archives/${archiveId}/passages`;
    const bodies = passages.map(({ text, tags, createdAt }) => ({ text, tags, created_at: createdAt }));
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

function toPassage({ id, text, tags, created_at }: WirePassage): Passage {
  return { id, text, tags: tags ?? [], createdAt: created_at ?? undefined };
}
