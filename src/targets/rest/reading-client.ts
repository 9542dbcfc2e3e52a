// The client of one reading. It asks each question once, and can ask them all again at once to see whether the reading holds.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../schema/values";
import { ReadCache } from "../read-cache";
import { type Query, RestClient, type Row } from "./client";
import { LOCK_LABEL } from "./marks";

/**
 * Not all is asked again: see `forMarked` and `withoutRelations`. Any deploy shows all the same, since it changes a mark.
 * Some changes by hand do not, so a reading that has lain for longer than this, as during a question, is not vouched for.
 */
const RECENT_MS = 3000;

export class ReadingClient extends RestClient {
  private readonly checks: (() => Promise<boolean>)[] = [];
  private readonly started = performance.now();
  private lastAnswer = this.started;
  private pending = 0;

  public constructor(
    private readonly plain: RestClient,
    private readonly cache = new ReadCache(),
  ) {
    super(plain.address, plain.context);
  }

  /** For what belongs to a marked object, such as a folder's files. It takes a request for each, and is not asked again. */
  public forMarked(): RestClient {
    return new ReadingClient(this.plain, this.cache);
  }

  /** One that knows none of this one's answers. */
  public afresh(): ReadingClient {
    return new ReadingClient(this.plain);
  }

  /** A reading that took long would be no fresher for being made again. */
  public isRecent(): boolean {
    const allowed = Math.max(RECENT_MS, this.lastAnswer - this.started);
    return this.pending > 0 || performance.now() - this.lastAnswer <= allowed;
  }

  public async stillHolds(): Promise<boolean> {
    return this.isRecent() && (await Promise.all(this.checks.map((check) => check()))).every(Boolean);
  }

  public override send<T>(request: (letta: RestClient["letta"]) => PromiseLike<T>): Promise<T> {
    return this.note(() => this.plain.send(request));
  }

  public override get<T>(path: string, query: Query = {}): Promise<T> {
    return this.cache.once([path, query], () => this.note(() => this.plain.get<T>(path, query)));
  }

  public override list<T extends Row>(path: string, query: Query = {}): Promise<T[]> {
    const ask = (asked: Query) => (): Promise<T[]> => this.plain.list(path, asked);
    return this.cache.once(["all", path, query], () => this.note(ask(query), ask(withoutRelations(query))));
  }

  public override models(): ReturnType<RestClient["models"]> {
    return this.plain.models();
  }

  public override embeddings(): ReturnType<RestClient["embeddings"]> {
    return this.plain.embeddings();
  }

  private note<T>(ask: () => Promise<T>, askAgain: () => Promise<unknown> = ask): Promise<T> {
    this.pending++;
    const answer = ask().finally(() => {
      this.pending--;
      this.lastAnswer = performance.now();
    });
    this.checks.push(async () => isDeepStrictEqual(await outcomeOf(askAgain()), await outcomeOf(answer)));
    return answer;
  }
}

/** Tools and blocks are nine tenths of the work of listing agents. The stack's blocks have a listing of their own. */
function withoutRelations(query: Query): Query {
  if (!Array.isArray(query.include)) return query;
  const kept = query.include.filter((name) => name !== "agent.tools" && name !== "agent.blocks");
  // With none named, all may come.
  return { ...query, include: kept.length > 0 ? kept : ["agent.identities"] };
}

function outcomeOf(answer: Promise<unknown>): Promise<unknown> {
  return answer.then(
    (body) => (Array.isArray(body) ? body.filter((row) => row?.label !== LOCK_LABEL).map(comparable) : body),
    // A refusal, such as "not found", is an answer. Any other failure equals nothing.
    (error: unknown) => (isRecord(error) && Number(error.status) < 500 ? error.status : Symbol()),
  );
}

/** An agent's relations come in any order. */
function comparable(row: unknown): unknown {
  if (!isRecord(row) || !("llm_config" in row)) return row;
  const { tools: _tools, memory: _memory, blocks: _blocks, sources, tags, ...rest } = row;
  const sorted = (items: unknown): string[] => ((items ?? []) as unknown[]).map((item) => JSON.stringify(item)).sort();
  return [rest, ...[sources, tags].map(sorted)];
}
