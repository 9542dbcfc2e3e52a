// The blocks and archives that exist apart from agents, for backups.
import type { LiveBlock } from "../../resources/live";
import type { AgentMark, Mark } from "../../resources/marks";
import { agentOf } from "../../schema/fleet";
import {
  type HeldArchive,
  type HeldBlock,
  type HeldConversation,
  type SecretSink,
  type SharedStore,
  toHeldBlock,
} from "../backups/holdings";
import { namedId, type Passage } from "../operating/items";
import { noneIfGone, type RestClient } from "./client";
import { type AgentState, type Archive, type Block, isMasked, toArchive, toBlock } from "./convert";
import { descriptionWithMark, isBookkeeping, markInMetadata, stackTag } from "./marks";
import { RestArchives } from "./operations/archives";
import { sendOnce } from "./operations/runs";
import { listAgents } from "./read-agents";
import { blocksTagged } from "./records";

const OWN_ID = /^(block|archive)-[\da-f-]{36}$/;

interface Conversation {
  readonly id: string;
  readonly summary?: string | null;
  readonly isolated_block_ids?: readonly string[] | null;
}

function orElse<T>(read: () => T, fallback: () => T): T {
  try {
    return read();
  } catch {
    return fallback();
  }
}

/** A damaged mark must not stand between a text and its backup. */
export const readableMark = {
  agent: ({ metadata, id }: AgentState): AgentMark | undefined =>
    orElse(
      () => markInMetadata("agent", metadata, id),
      () => undefined,
    ),
  block: (block: Block): LiveBlock =>
    orElse(
      () => toBlock(block),
      () => toBlock({ ...block, tags: [] }),
    ),
  archive: (archive: Archive): ReturnType<typeof toArchive> =>
    orElse(
      () => toArchive(archive),
      () => toArchive({ ...archive, description: "" }),
    ),
};

export function tellSecrets({ secrets }: AgentState, onSecret: SecretSink): void {
  for (const { value } of secrets ?? []) if (!isMasked(value)) onSecret(value);
}

function sameIdentity(one: Mark | undefined, other: Mark): boolean {
  return one?.stack === other.stack && one.name === other.name;
}

export class RestSharedStore implements SharedStore {
  private readonly stackBlocks = new Map<string, Promise<Map<string, LiveBlock>>>();
  private orphans?: Promise<Block[]>;
  private readonly archives: RestArchives;

  public constructor(
    private readonly client: RestClient,
    private readonly onSecret: SecretSink,
  ) {
    this.archives = new RestArchives(client);
  }

  /** By id, listed once. Good for marks, and for the text of what no agent has. */
  public blocksOf(stack: string): Promise<Map<string, LiveBlock>> {
    const listing =
      this.stackBlocks.get(stack) ??
      blocksTagged(this.client, stackTag(stack)).then(
        (rows) => new Map(rows.filter((row) => !isBookkeeping(row)).map((row) => [row.id, readableMark.block(row)])),
      );
    this.stackBlocks.set(stack, listing);
    return listing;
  }

  public async ownedBy(stack: string): ReturnType<SharedStore["ownedBy"]> {
    const [blocks, archives, agents] = await Promise.all([
      this.blocksOf(stack),
      this.listArchives(),
      listAgents(this.client, { tags: [stackTag(stack)], include: ["agent.tags"] }),
    ]);
    const agentNames = new Set(agents.flatMap((agent) => readableMark.agent(agent)?.name ?? []));
    return {
      blocks: [...blocks.values()].flatMap(({ id, mark }) =>
        agentNames.has(agentOf(mark?.name ?? "") ?? "") ? [] : id,
      ),
      archives: archives.flatMap(({ id, mark }) => (mark?.stack === stack ? id : [])),
    };
  }

  public async readBlock({ id, mark }: Pick<HeldBlock, "id" | "mark">): Promise<HeldBlock | undefined> {
    const [block] = await this.withUsers<Block>("block", id);
    if (block) return toHeldBlock(readableMark.block(block));
    const heir = mark && [...(await this.blocksOf(mark.stack)).values()].find((each) => sameIdentity(each.mark, mark));
    return heir && this.readBlock({ id: heir.id });
  }

  public async readArchive({ id, mark }: Pick<HeldArchive, "id" | "mark">): Promise<HeldArchive | undefined> {
    const [row, users] = await this.withUsers<Archive>("archive", id);
    if (!row) {
      const heir = mark && (await this.listArchives()).find((each) => sameIdentity(each.mark, mark));
      return heir && this.readArchive({ id: heir.id });
    }
    const { kind: _, ...archive } = readableMark.archive(row);
    return {
      ...archive,
      embeddingConfig: archive.embedding || !row.embedding_config ? undefined : { ...row.embedding_config },
      passages: await this.archives.read({
        id,
        name: row.name,
        stack: archive.mark?.stack,
        agents: users.map(namedId),
      }),
    };
  }

  public async orphansLike(saved: HeldBlock | HeldArchive): Promise<string[]> {
    if ("value" in saved) {
      this.orphans ??= this.client.list<Block>("/v1/blocks/", { connected_to_agents_count_lt: 1 });
      return (await this.orphans)
        .map(readableMark.block)
        .flatMap(({ id, name, value, mark }) => (!mark && name === saved.name && value === saved.value ? id : []));
    }
    const named = (await this.listArchives()).filter(({ name, mark }) => !mark && name === saved.name);
    const users = await Promise.all(named.map(({ id }) => this.usersOf("archive", id)));
    return named.flatMap(({ id }, index) => (users[index]?.length === 0 ? id : []));
  }

  public async conversationsOf(agent_id: string): Promise<HeldConversation[]> {
    const listed = await this.client.list<Conversation>("/v1/conversations/", { agent_id });
    return Promise.all(listed.reverse().map((conversation) => this.withOwnBlocks(conversation)));
  }

  public async createConversation(
    agent_id: string,
    summary: string,
    labels: readonly string[],
  ): Promise<HeldConversation> {
    const request = { query: { agent_id }, body: { summary, isolated_block_labels: labels } };
    return this.withOwnBlocks(
      await sendOnce(this.client, (letta) => letta.post<Conversation>("/v1/conversations/", request)),
    );
  }

  public async usersOf(kind: "block" | "archive", id: string): Promise<string[]> {
    return (await this.users(kind, id)).map((agent) => agent.id);
  }

  public async createArchive({ name, description, mark, embedding, embeddingConfig }: HeldArchive): Promise<string> {
    const marked = mark ? descriptionWithMark(description, mark) : description;
    const body = { name, description: marked, embedding, embedding_config: embeddingConfig };
    return (await sendOnce(this.client, (letta) => letta.post<Archive>("/v1/archives/", { body }))).id;
  }

  public addPassages(archiveId: string, passages: readonly Passage[]): Promise<void> {
    return this.archives.insert(archiveId, passages);
  }

  public async attach(kind: "block" | "archive", id: string, agent_id: string): Promise<void> {
    if (kind === "archive") await this.archives.attach(agent_id, id);
    else await this.client.send((letta) => letta.agents.blocks.attach(id, { agent_id }));
  }

  private async withOwnBlocks({ id, summary, isolated_block_ids }: Conversation): Promise<HeldConversation> {
    const blocks = await Promise.all((isolated_block_ids ?? []).map((block) => this.readBlock({ id: block })));
    return { name: id, summary: summary ?? undefined, blocks: blocks.filter((block) => block !== undefined) };
  }

  private async listArchives(): Promise<ReturnType<typeof toArchive>[]> {
    return (await this.client.list<Archive>("/v1/archives/")).map(readableMark.archive);
  }

  /** The users first: they say which secrets to cut, and the text should be the last thing read. */
  private async withUsers<T>(kind: "block" | "archive", id: string): Promise<[T | undefined, AgentState[]]> {
    if (!OWN_ID.test(id)) return [undefined, []];
    const users = await this.users(kind, id);
    return [await this.client.sendUnlessMissing((letta) => letta.get<T>(`/v1/${kind}s/${id}`)), users];
  }

  private async users(kind: "block" | "archive", id: string): Promise<AgentState[]> {
    const agents = await this.client
      .list<AgentState>(`/v1/${kind}s/${id}/agents`, { include: ["agent.secrets"] })
      .catch(noneIfGone);
    for (const agent of agents) tellSecrets(agent, this.onSecret);
    return agents;
  }
}
