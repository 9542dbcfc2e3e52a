// An agent's messages, thread by thread. A fork shares its source's messages, and server 0.16 then lists them under
// neither: its filter for the default thread drops them for good, and that for the fork has only what was said there.
import { LettaformError } from "../../schema/diagnostics";
import { type HeldConversation, readHistory, type Transcript } from "../backups/holdings";
import { type Message, toHistory, toMessages, type WireMessage } from "../operating/messages";
import { noneIfGone, type RestClient, statusOf } from "./client";
import { messagePage, RestRuns } from "./operations/runs";

const DEFAULT = "default";
const NO_LIMIT = 2 ** 31 - 1;
const ATTEMPTS = 4;

function idsOf(messages: readonly WireMessage[]): Set<string | undefined> {
  return new Set(messages.map(({ id }) => id));
}

export class RestHistory {
  public constructor(
    private readonly client: RestClient,
    private readonly agentId: string,
  ) {}

  /** Newest first. It may be shorter or longer than `limit`, and is empty only at the end. */
  public async page(thread: string | undefined, limit: number, before?: string): Promise<Message[]> {
    if (thread) return toHistory(await this.conversationPage(thread, limit, before));
    return toHistory(
      await (this.client.isCloud ? this.listed(DEFAULT, limit, before) : this.defaultPage(limit, before)),
    );
  }

  /** Every message is in one of them at least. None if nothing was ever said, which takes one request. */
  public async transcripts(list: () => Promise<HeldConversation[]>): Promise<Transcript[]> {
    const transcript = (thread: HeldConversation, messages: readonly WireMessage[]): Transcript => ({
      ...thread,
      messages: messages.flatMap(toMessages),
    });
    if (this.client.isCloud) {
      const read = async (name: string): Promise<WireMessage[]> => {
        const said = await this.whole(name);
        return name === DEFAULT ? said : [...(await this.inherited(name, said)), ...said];
      };
      const threads = [{ name: DEFAULT }, ...(await list())];
      return Promise.all(threads.map(async (each) => transcript(each, await read(each.name).catch(noneIfGone))));
    }
    const all = await this.whole().catch(noneIfGone);
    // Each thread starts with a system prompt.
    if (all.length <= 1 && all.every(({ message_type }) => message_type === "system_message")) return [];
    const conversations = await Promise.all(
      (await list()).map(async (each) => ({ each, ids: idsOf(await this.linked(each.name).catch(noneIfGone)) })),
    );
    const elsewhere = new Set(conversations.flatMap(({ ids }) => [...ids]));
    const shared = elsewhere.size > 0 ? idsOf(await this.saidInDefault(all).catch(noneIfGone)) : elsewhere;
    const rest = all.filter(({ id }) => shared.has(id) || !elsewhere.has(id));
    return [
      transcript({ name: DEFAULT }, rest),
      ...conversations.map(({ each, ids }) =>
        transcript(
          each,
          all.filter(({ id }) => ids.has(id)),
        ),
      ),
    ];
  }

  private async defaultPage(limit: number, before?: string): Promise<WireMessage[]> {
    const [own, mixed] = await Promise.all([
      this.listed(DEFAULT, limit, before),
      this.listed(undefined, limit, before),
    ]);
    const ids = idsOf(own);
    if (mixed.every(({ id }) => ids.has(id))) return own;
    // As far back as the page agrees with the context it lacks nothing, which spares reading every conversation.
    const context = before ? [] : await this.context();
    // What has left the context lies between the system prompt and the rest.
    if (context.length > 1) context.shift();
    const gap = [...ids].find((id) => id !== context.pop());
    const sure = own.findIndex(({ id }) => id === gap);
    if (own.length > 0 && sure !== 0) return sure < 0 ? own : own.slice(0, sure);
    const [all, unshared] = await Promise.all([this.whole(undefined, before), this.whole(DEFAULT, before)]);
    const wanted = idsOf([...unshared, ...(await this.saidInDefault(all))]);
    return all.filter(({ id }) => wanted.has(id)).reverse();
  }

  /** What was said in it, and then all that it was forked with. */
  private async conversationPage(conversation: string, limit: number, before?: string): Promise<WireMessage[]> {
    const own = await this.listed(conversation, limit, before);
    if (own.length > 0) return own;
    const said = await this.whole(conversation);
    return before && !idsOf(said).has(before) ? [] : (await this.inherited(conversation, said)).reverse();
  }

  /** Oldest first. */
  private async inherited(conversation: string, said: readonly WireMessage[]): Promise<WireMessage[]> {
    const ids = idsOf(said);
    const rest = (await this.linked(conversation)).filter(({ id }) => !ids.has(id));
    return rest.sort((a, b) => Date.parse(a.date ?? "") - Date.parse(b.date ?? ""));
  }

  /** A message does not name its thread, but its run does. One that has no run is known only while it is in context. */
  private async saidInDefault(messages: readonly WireMessage[]): Promise<WireMessage[]> {
    const [context, runs] = await Promise.all([this.context(), new RestRuns(this.client).inDefault(this.agentId)]);
    const known = new Set([...context, ...runs]);
    return messages.filter(({ id, run_id }) => known.has(id ?? "") || known.has(run_id ?? ""));
  }

  private async context(): Promise<string[]> {
    const path = `/v1/agents/${this.agentId}`;
    return (await this.client.get<{ message_ids?: string[] }>(path, { include: ["agent.tags"] })).message_ids ?? [];
  }

  /** In one page where that is allowed: a compaction gives two messages one position, and then cursors skip. */
  private linked(conversation: string): Promise<WireMessage[]> {
    const path = `/v1/conversations/${conversation}/messages`;
    if (!this.client.isCloud) return this.client.page(path, { order: "asc", limit: NO_LIMIT });
    return readHistory((limit, before) => this.client.page<WireMessage>(path, { order: "desc", limit, before }));
  }

  /** Oldest first. It starts over when the cursor's message goes with its conversation. */
  private async whole(thread?: string, end?: string): Promise<WireMessage[]> {
    for (let attempt = 1; ; attempt++) {
      let pages = 0;
      try {
        return await readHistory((limit, before = end) => {
          pages++;
          return this.listed(thread, limit, before);
        });
      } catch (error) {
        if (statusOf(error) !== 404 || pages === 1) throw error;
        if (attempt === ATTEMPTS) throw new LettaformError("The messages changed while they were read.");
      }
    }
  }

  private listed(thread: string | undefined, limit: number, before?: string): Promise<WireMessage[]> {
    return messagePage(this.client, this.agentId, thread, limit, before);
  }
}
