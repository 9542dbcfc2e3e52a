import { randomUUID } from "node:crypto";
import type Letta from "@letta-ai/letta-client";
import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import { isRecord } from "../../../schema/values";
import type { Runs, Thread } from "../../operating/contract";
import { type Message, type Run, toMessages, type WireMessage } from "../../operating/messages";
import { type RestClient, statusOf } from "../client";

interface WireRun {
  readonly id: string;
  readonly agent_id: string;
  readonly conversation_id?: string | null;
  readonly status: string;
  readonly stop_reason?: string | null;
  readonly metadata?: { readonly error?: unknown } | null;
  readonly created_at?: string;
  readonly completed_at?: string | null;
}

const LARGEST_PAGE = 200;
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

  public async list(filter: { agent?: NamedId; active?: boolean; limit: number }, attempt = 1): Promise<Run[]> {
    const { agent, active, limit } = filter;
    // Server 0.16 takes these cursors by time, whatever the order.
    const cursor = this.client.isCloud ? "after" : "before";
    const runs = new Map<string, Run>();
    for (let after: string | undefined; runs.size < limit; ) {
      const size = Math.min(limit - runs.size, LARGEST_PAGE);
      const query = { agent_id: agent?.id, active, order: "desc", limit: size, [cursor]: after };
      const page = await this.client.page<WireRun>("/v1/runs/", query);
      // A cursor that went with its agent is ignored, and the listing starts over.
      if (attempt < LISTING_ATTEMPTS && page.some(({ id }) => runs.has(id))) return this.list(filter, attempt + 1);
      const known = runs.size;
      for (const run of page) runs.set(run.id, toRun(run));
      if (page.length < size || runs.size === known) break;
      after = page.at(-1)?.id;
    }
    return [...runs.values()];
  }

  public async get(id: string): Promise<Run> {
    try {
      return toRun((await this.client.send((letta) => letta.runs.retrieve(id))) as WireRun);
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
