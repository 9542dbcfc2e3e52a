// The REST client, with the retries, paging and errors that every caller needs.
import { setTimeout as sleep } from "node:timers/promises";
import Letta, { APIConnectionError, APIError } from "@letta-ai/letta-client";
import type { EmbeddingModel, Model } from "@letta-ai/letta-client/resources/models/models";
import pLimit from "p-limit";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { isRecord } from "../../schema/values";
import type { TargetAddress } from "../target";
import { answerTimeoutMs } from "../timeout";

export type RestAddress = Extract<TargetAddress, { kind: "rest" }>;
export type Query = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export type Row = { readonly id?: string } | string;

const REQUESTS_AT_ONCE = 16;
const ATTEMPTS = 4;
const RATE_LIMITED_ATTEMPTS = 12;
const LONGEST_WAIT_MS = 60_000;
const PAGE_SIZE = 1000;
/** Letta Cloud refuses larger pages. Agents, at 34 KB each, always come in these. */
const CAPPED_PAGE_SIZE = 200;
const ALL_AT_ONCE = 1_000_000;
const AGENTS = "/v1/agents/";
/** A page this short is the last one even if the server quietly caps pages. */
const SURELY_LAST_BELOW = 10;

/** A request that failed. `status` is absent when no answer came. */
export class RestError extends LettaformError {
  public constructor(
    message: string,
    public readonly status: number | undefined,
    options: ErrorOptions & { hint?: string },
  ) {
    super(message, options);
  }
}

export class RestClient {
  /** Call it through `send` or `create`: its own retries are off, since they double objects. */
  public readonly letta: Letta;
  private capsPages: boolean;
  private modelList?: Promise<Model[]>;
  private embeddingList?: Promise<EmbeddingModel[]>;
  private readonly inFlight = pLimit(REQUESTS_AT_ONCE);

  public constructor(
    public readonly address: RestAddress,
    public readonly context: RunContext,
  ) {
    this.capsPages = this.isCloud;
    this.letta = new Letta({
      baseURL: address.url,
      apiKey: address.apiKey ?? null,
      projectID: address.projectId ?? null,
      project: address.project ?? null,
      maxRetries: 0,
      timeout: answerTimeoutMs(context),
      logLevel: "off",
      fetch: (url, init) => {
        context.emit({ type: "debug", message: `${init?.method} ${String(url).slice(address.url.length)}` });
        return fetch(url, init);
      },
    });
  }

  /** Behind a proxy Cloud has another host name, so `LETTAFORM_CLOUD` can say. */
  public get isCloud(): boolean {
    if (/^(1|true)$/i.test(this.context.env.LETTAFORM_CLOUD ?? "")) return true;
    return /(^|\.)letta\.com$/.test(new URL(this.address.url).hostname);
  }

  /** Sends a request that is safe to repeat, and retries passing faults. */
  public send<T>(request: (letta: Letta) => PromiseLike<T>): Promise<T> {
    return this.create(request, async () => undefined);
  }

  /** Sends a request that must not land twice. After a fault, `findLanded` is asked before it is sent again. */
  public async create<T>(
    request: (letta: Letta) => PromiseLike<T>,
    findLanded: () => Promise<T | undefined>,
  ): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.inFlight(() => request(this.letta));
      } catch (error) {
        const wait = retryDelay(error, attempt);
        if (wait === undefined) throw this.explain(error);
        await sleep(wait);
        const landed = statusOf(error) === 429 ? undefined : await findLanded();
        if (landed !== undefined) return landed;
      }
    }
  }

  /** As `send`, but "not found" gives undefined. */
  public async sendUnlessMissing<T>(request: (letta: Letta) => PromiseLike<T>): Promise<T | undefined> {
    try {
      return await this.send(request);
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  /** The server's models, read once. */
  public models(): Promise<Model[]> {
    this.modelList ??= this.page<Model>("/v1/models/");
    return this.modelList;
  }

  /** A provider has changed. */
  public forgetModels(): void {
    this.modelList = undefined;
    this.embeddingList = undefined;
  }

  public embeddings(): Promise<EmbeddingModel[]> {
    this.embeddingList ??= this.page<EmbeddingModel>("/v1/models/embedding");
    return this.embeddingList;
  }

  /** Caps are round numbers, so a page of any other length is the last, and needs no request to prove it. */
  public isLastPage(length: number): boolean {
    return length < SURELY_LAST_BELOW || length % 5 !== 0;
  }

  public get<T>(path: string, query: Query = {}): Promise<T> {
    return this.send((letta) => letta.get<T>(path, { query }));
  }

  /** One page of a listing. */
  public async page<T>(path: string, query: Query = {}): Promise<T[]> {
    const rows = await this.get<unknown>(path, query);
    if (!Array.isArray(rows))
      throw new LettaformError(`${this.address.url} did not answer ${path} with a list. Is it a Letta server?`);
    return rows as T[];
  }

  /** A whole listing, each row once. */
  public async list<T extends Row>(path: string, query: Query = {}): Promise<T[]> {
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const rows = await this.pages<T>(path, query);
      if (rows) return [...rows];
    }
    throw new LettaformError(`The listing of ${path} changed while it was read.`, { hint: "Run the command again." });
  }

  /** Undefined if the cursor's row was deleted between two pages. Some routes then answer 404, and others start over. */
  private async pages<T extends Row>(path: string, query: Query): Promise<Iterable<T> | undefined> {
    // A count beside the first page spares the request that would prove a round number of agents to be all.
    const counts = path === AGENTS && query.name === undefined;
    const total = counts ? this.get<unknown>(`${path}count`, { ...query, include: undefined }).catch(() => -1) : -1;
    const rows = new Map<string | undefined, T>();
    const idOf = (row: T): string | undefined => (typeof row === "string" ? row : row.id);
    let after: string | undefined;
    let longest = 0;
    for (;;) {
      const page = await this.largestPage<T>(path, after ? { ...query, after } : query).catch((error: unknown) =>
        after && isMissing(error) ? undefined : Promise.reject(error),
      );
      if (!page) return undefined;
      const known = rows.size;
      for (const row of page) rows.set(idOf(row), row);
      const last = page.at(-1);
      if (last === undefined || page.length < longest || this.isLastPage(page.length)) return rows.values();
      // After a full page the count proves nothing: it may have been taken after a deletion.
      const hasRoom = page.length < this.limitFor(path, query);
      if (hasRoom && rows.size === (await total)) return rows.values();
      // Some routes take no cursor, and give their only page again.
      if (rows.size === known) return hasRoom && known === page.length ? rows.values() : undefined;
      longest = page.length;
      after = idOf(last);
    }
  }

  private limitFor(path: string, query: Query): number {
    if (path === AGENTS || this.capsPages) return CAPPED_PAGE_SIZE;
    return cursorSkipsRows(path, query) ? ALL_AT_ONCE : PAGE_SIZE;
  }

  private async largestPage<T>(path: string, query: Query): Promise<T[]> {
    const limit = this.limitFor(path, query);
    try {
      return await this.page<T>(path, { ...query, limit });
    } catch (error) {
      if (statusOf(error) !== 422 || limit === CAPPED_PAGE_SIZE) throw error;
      this.capsPages = true;
      return this.largestPage(path, query);
    }
  }

  public explain(error: unknown): unknown {
    const { url, apiKey } = this.address;
    if (error instanceof APIConnectionError) {
      return new RestError(`Cannot reach ${url} (${causeOf(error)}).`, undefined, {
        hint: "Check the URL, and that the server is running.",
      });
    }
    if (!(error instanceof APIError)) return error;
    if (error.status === 401) {
      return new RestError(`${url} ${apiKey ? "refused the API key" : "needs an API key"}.`, 401, {
        hint: "Check LETTA_API_KEY, or the remote's key.",
      });
    }
    const detail = detailOf(error.error) ?? error.message;
    const safe = apiKey ? detail.replaceAll(apiKey, "(sensitive)") : detail;
    return new RestError(`The server answered ${error.status}: ${safe}`, error.status, {});
  }
}

/** Server 0.16 sorts these one way, and applies the cursor another. */
function cursorSkipsRows(path: string, query: Query): boolean {
  return /^\/v1\/archives\/.+\/agents$/.test(path) || Object.keys(query).some((key) => key.startsWith("connected_to"));
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof APIError || error instanceof RestError ? error.status : undefined;
}

/** Tools and MCP servers that are gone answer 400, as does a block that someone else deletes at the same moment. */
export function isMissing(error: unknown): boolean {
  return statusOf(error) === 404 || (statusOf(error) === 400 && /not found|0 were matched/i.test(messageOf(error)));
}

/** For what was listed a moment ago, and has been deleted since. */
export function noneIfGone(error: unknown): never[] {
  if (statusOf(error) === 404) return [];
  throw error;
}

function retryDelay(error: unknown, attempt: number): number | undefined {
  if (!(error instanceof APIError)) return undefined;
  const backoff = Math.min(100 * 3 ** (attempt - 1), 5000) * (0.75 + Math.random() / 2);
  if (error.status === 429) {
    const header = error.headers?.get("retry-after") ?? "";
    const asked = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
    return attempt >= RATE_LIMITED_ATTEMPTS || asked > LONGEST_WAIT_MS ? undefined : Math.max(asked || 0, backoff);
  }
  const contended =
    error.status === 409 && /concurrent|another transaction|deadlock|lock/i.test(error.message.replace(/block/gi, ""));
  const passing = error.status === undefined || error.status === 408 || error.status >= 500 || contended;
  return passing && attempt < ATTEMPTS ? backoff : undefined;
}

function causeOf(error: Error): string {
  return error.cause instanceof Error ? causeOf(error.cause) : ((error as NodeJS.ErrnoException).code ?? error.message);
}

/** A validation error echoes the request, secrets included, so only its messages are kept. */
function detailOf(body: unknown): string | undefined {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return body.map(detailOf).join("; ");
  if (!isRecord(body)) return undefined;
  if (Array.isArray(body.loc)) return `${body.loc.slice(1).join(".")}: ${String(body.msg)}`;
  return detailOf(body.detail ?? body.message ?? body.error)?.slice(0, 2000);
}
