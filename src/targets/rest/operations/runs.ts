import { randomUUID } from "node:crypto";
import type Letta from "@letta-ai/letta-client";
import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import { isRecord } from "../../../schema/values";
import { readHistory } from "../../backups/holdings";
import type { Runs, Thread } from "../../operating/contract";
import { isRunTerminal, type Message, type Run, toMessages, type WireMessage } from "../../operating/messages";
import { noneIfGone, type RestClient, statusOf } from "../client";

interface WireRun {
  readonly id: string;
  readonly agent_id: string;
  readonly conversation_id?: string | null;
  readonly status: string;
  readonly stop_reason?: string | null;
  readonly metadata?: { readonly error?: unknown; readonly run_type?: string } | null;
  readonly background?: boolean | null;
  readonly created_at?: string;
  readonly completed_at?: string | null;
}

const LARGEST_PAGE = 200;
const LARGEST_SELF_HOSTED_PAGE = 1000;
/** More would not fit in a URL. */
const MOST_AGENTS_NAMED = 50;
/** Well above the server's own time limits for a model and a tool. */
const LONGEST_STEP_MS = 60 * 60 * 1000;
const LONGEST_TURN_MS = 24 * LONGEST_STEP_MS;
const LISTING_ATTEMPTS = 4;

export function userMessage(text: string): object {
  return { role: "user", content: text, otid: randomUUID() };
}

/** For a request that makes the agent act. After a lost reply no one knows if it did, so it is not repeated. */
export function sendOnce<T>(client: RestClient, request: (letta: Letta) => PromiseLike<T>): Promise<T> {
  let fault: unknown;
  return client.create(
    (letta) =>
      Promise.resolve(request(letta)).catch((error: unknown) => {
        fault = error;
        throw error;
      }),
    () => Promise.reject(client.explain(fault)),
  );
}

/** Newest first. With no conversation named, server 0.16 lists the messages of all, without saying which is whose. */
export async function messagePage(
  client: RestClient,
  agentId: string,
  conversation_id: string | undefined,
  limit: number,
  before?: string,
): Promise<WireMessage[]> {
  const query = { conversation_id, order: "desc", limit, before };
  const page = await client.page<WireMessage>(`/v1/agents/${agentId}/messages`, query);
  // Server 0.16 picks the newest messages and then lists them oldest first, against its own reference.
  return (page[0]?.date ?? "") > (page.at(-1)?.date ?? "") ? page : page.reverse();
}

export class RestRuns implements Runs {
  public constructor(private readonly client: RestClient) {}

  public start(thread: Thread, text: string, maxSteps?: number): Promise<Run> {
    return this.startWith(thread, userMessage(text), maxSteps);
  }

  public async startWith({ agent, conversationId }: Thread, message: object, maxSteps?: number): Promise<Run> {
    if (conversationId) {
      throw new LettaformError("Letta starts background runs only in an agent's default conversation.", {
        hint: "Wait for the reply.",
      });
    }
    const body = { messages: [message], max_steps: maxSteps };
    const path = `/v1/agents/${agent.id}/messages/async`;
    return toRun(await sendOnce(this.client, (letta) => letta.post<WireRun>(path, { body })));
  }

  public async list({ agent, limit }: { agent?: NamedId; limit: number }): Promise<Run[]> {
    return Promise.all((await this.newest({ agent_id: agent?.id }, limit)).map((run) => this.settled(run)));
  }

  /** A run's status cannot tell: a restart leaves runs open for ever, as does a conversation's unstreamed message. */
  public async underWay(agents?: readonly NamedId[], conversationId?: string): Promise<Run[]> {
    const now = Date.now();
    const ids = agents && new Set(agents.map(({ id }) => id));
    const named = ids && ids.size <= MOST_AGENTS_NAMED && !this.client.isCloud ? [...ids] : undefined;
    const query = { active: true, agent_ids: named, agent_id: agents?.length === 1 ? agents[0]?.id : undefined };
    const open = (await this.newest(query, Number.POSITIVE_INFINITY, now - LONGEST_TURN_MS))
      .filter((run) => !run.stop_reason && (ids?.has(run.agent_id) ?? true))
      .filter(
        (run) => !conversationId || (!isInDefault(run) && (run.conversation_id ?? conversationId) === conversationId),
      );
    const silentSince = now - LONGEST_STEP_MS;
    const isDoubtful = (run: WireRun): boolean => mayStayOpen(run) || startOf(run) < silentSince;
    // Steps cannot be listed in bulk, so messages rule out most of these runs first.
    const owners = [...new Set(open.filter(isDoubtful).map(({ agent_id }) => agent_id))];
    const recent = await Promise.all(owners.map((id) => this.messagesSince(id, silentSince)));
    const lastWords = new Map(recent.flat().map((message) => [message.run_id, message.message_type]));
    const stirring = open.filter((run) => {
      const last = lastWords.get(run.id);
      return last ? !(mayStayOpen(run) && last === "assistant_message") : startOf(run) >= silentSince;
    });
    return (await Promise.all(stirring.map((run) => this.settled(run)))).filter((run) => !isRunTerminal(run));
  }

  private messagesSince(agentId: string, since: number): Promise<WireMessage[]> {
    return readHistory(async (limit, before) => {
      const page = await messagePage(this.client, agentId, undefined, limit, before).catch(noneIfGone);
      return page.filter(({ date }) => Date.parse(date ?? "") >= since);
    });
  }

  /** The ids of all the runs of the agent's default conversation. */
  public async inDefault(agent_id: string): Promise<string[]> {
    return (await this.newest({ agent_id }, Number.POSITIVE_INFINITY)).filter(isInDefault).map(({ id }) => id);
  }

  private async newest(filter: object, limit: number, since = 0, attempt = 1): Promise<WireRun[]> {
    // Server 0.16 takes these cursors by time, whatever the order.
    const [cursor, largest] = this.client.isCloud ? ["after", LARGEST_PAGE] : ["before", LARGEST_SELF_HOSTED_PAGE];
    const runs = new Map<string, WireRun>();
    for (let after: string | undefined; runs.size < limit; ) {
      const size = Math.min(limit - runs.size, largest);
      const page = await this.client.page<WireRun>("/v1/runs/", {
        ...filter,
        order: "desc",
        limit: size,
        [cursor]: after,
      });
      // A cursor that went with its agent is ignored, and the listing starts over.
      if (attempt < LISTING_ATTEMPTS && page.some(({ id }) => runs.has(id))) {
        return this.newest(filter, limit, since, attempt + 1);
      }
      const known = runs.size;
      for (const run of page) if (startOf(run) >= since) runs.set(run.id, run);
      if (runs.size - known < size) break;
      after = page.at(-1)?.id;
    }
    return [...runs.values()];
  }

  private async settled(run: WireRun): Promise<Run> {
    if (!mayStayOpen(run)) return toRun(run);
    const query = { order: "desc", limit: 1 };
    const [last] = await this.client
      .page<Pick<WireRun, "stop_reason">>(`/v1/runs/${run.id}/steps`, query)
      .catch(noneIfGone);
    return toRun({ ...run, stop_reason: run.stop_reason ?? last?.stop_reason });
  }

  public async get(id: string): Promise<Run> {
    try {
      return await this.settled((await this.client.send((letta) => letta.runs.retrieve(id))) as WireRun);
    } catch (error) {
      if (![400, 404, 422].includes(statusOf(error) ?? 0)) throw error;
      throw new LettaformError(`There is no run "${id}".`, { hint: "List them with `lettaform runs`." });
    }
  }

  public async messages(id: string): Promise<Message[]> {
    return (await this.wireMessages(id)).flatMap(toMessages);
  }

  public async wireMessages(id: string): Promise<WireMessage[]> {
    const path = `/v1/runs/${encodeURIComponent(id)}/messages`;
    const all: WireMessage[] = [];
    // The limit counts stored messages, and one of those may give several entries with one id: `list` would drop some.
    for (;;) {
      const query = { order: "asc", limit: LARGEST_PAGE, after: all.at(-1)?.id };
      const page = await this.client.page<WireMessage>(path, query);
      const known = new Set(all.map((message) => message.id));
      const fresh = page.filter((message) => !known.has(message.id));
      all.push(...fresh);
      if (fresh.length < LARGEST_PAGE / 2) return all;
    }
  }

  public async remove(id: string): Promise<boolean> {
    try {
      await sendOnce(this.client, (letta) => letta.delete(`/v1/runs/${encodeURIComponent(id)}`));
      return true;
    } catch (error) {
      // Server 0.16.8 fails on every such request.
      if (statusOf(error) === 500) return false;
      throw error;
    }
  }
}

function startOf({ created_at }: WireRun): number {
  return created_at ? Date.parse(created_at) : Date.now();
}

/** Its status may never say that it has ended. Any other run's does, and also covers a summary after the last step. */
function mayStayOpen({ status, background }: WireRun): boolean {
  return status === "created" && !background;
}

/** The run of an unstreamed message does not name its conversation. */
function isInDefault({ conversation_id, metadata }: WireRun): boolean {
  return !conversation_id && metadata?.run_type !== "send_conversation_message";
}

function toRun(run: WireRun): Run {
  const error = run.metadata?.error;
  const reason = isRecord(error) ? (error.detail ?? error.message) : error;
  return {
    id: run.id,
    agentId: run.agent_id,
    conversationId: run.conversation_id ?? undefined,
    status: run.status,
    stopReason: run.stop_reason ?? undefined,
    error: typeof reason === "string" ? reason : undefined,
    createdAt: run.created_at,
    // Server 0.16 leaves the zone off this one.
    completedAt: run.completed_at?.replace(/(?<=T[\d:.]+)$/, "Z"),
  };
}
