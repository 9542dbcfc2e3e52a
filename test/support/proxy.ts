import { once } from "node:events";
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type Running, sendJson, serve } from "./http";

export interface Recorded {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** Parsed if it is JSON, otherwise text; undefined if empty. */
  body: unknown;
}

export type Interception =
  /** Cut the connection before the request reaches the server. */
  | "fail"
  /** Let the server do the work, then cut the connection. */
  | "drop-reply"
  /** Never answer. */
  | "hang"
  /** Answer in the server's place. */
  | { status: number; body?: unknown; headers?: Record<string, string> }
  /** Change parts of the request, the JSON of the reply, or both. */
  | { request?: Partial<Recorded>; reply?: (body: never) => unknown };

export interface RecordingProxy extends Running {
  /** Every request as the client sent it, in order of arrival. */
  requests: Recorded[];
  /** Those that were not GET or HEAD. */
  writes(): Recorded[];
  /** How many GETs there were. A listing that other tests fill counts once, however it was paged. */
  reads(): number;
  latencyMs: number;
  /** Asked about each request, with its index in `requests`. Returning nothing passes it on. */
  intercept?: (request: Recorded, index: number) => Interception | undefined | Promise<Interception | undefined>;
  /** Forgets the requests, the latency and the interceptor. */
  reset(): void;
}

/** Starts an HTTP proxy in front of `target`. */
export async function startProxy(target: string): Promise<RecordingProxy> {
  const server = await serve(async ({ request, response, url, body }) => {
    const { method = "GET", headers } = request;
    const recorded = { method, path: url.pathname, query: url.searchParams, headers, body: parse(body, headers) };
    const index = proxy.requests.push(recorded) - 1;
    const action = (await proxy.intercept?.(recorded, index)) ?? {};
    if (proxy.latencyMs) await sleep(proxy.latencyMs);

    if (action === "hang") return;
    if (action === "fail") return void response.destroy();
    if (action === "drop-reply") {
      await buffer(await forward(target, recorded, body));
      return void response.destroy();
    }
    if ("status" in action) {
      response.setHeaders(new Map(Object.entries(action.headers ?? {})));
      return sendJson(response, action.status, action.body ?? { detail: "Answered by the test proxy." });
    }
    const sent = action.request?.body === undefined ? body : Buffer.from(JSON.stringify(action.request.body));
    const reply = await forward(target, { ...recorded, ...action.request }, sent);
    const status = reply.statusCode ?? 502;
    if (!action.reply) return pipeline(reply, response.writeHead(status, reply.headers));
    sendJson(response, status, await action.reply(parse(await buffer(reply), reply.headers) as never));
  });
  const proxy: RecordingProxy = {
    ...server,
    requests: [],
    writes: () => proxy.requests.filter(({ method }) => method !== "GET" && method !== "HEAD"),
    reads: () => {
      const gets = proxy.requests.filter(({ method }) => method === "GET");
      return new Set(gets.map((request) => (isServerWide(request) ? request.path : request))).size;
    },
    latencyMs: 0,
    reset: () => void Object.assign(proxy, { requests: [], latencyMs: 0, intercept: undefined }),
  };
  return proxy;
}

function isServerWide({ path, query }: Recorded): boolean {
  const isFiltered = ["name", "names", "agent_id"].some((filter) => query.has(filter));
  return /^\/v1\/(folders|archives|tools)\/$/.test(path) && !isFiltered;
}

// The Host header stays the proxy's, so that the server's redirects lead back through it.
async function forward(target: string, request: Recorded, body: Buffer): Promise<IncomingMessage> {
  const { "transfer-encoding": _chunked, "accept-encoding": _compressed, ...headers } = request.headers;
  const outgoing = httpRequest(target, {
    method: request.method,
    path: request.query.size ? `${request.path}?${request.query}` : request.path,
    headers: { ...headers, "content-length": body.length },
  });
  const [reply] = await once(outgoing.end(body), "response");
  return reply;
}

function parse(body: Buffer, headers: IncomingHttpHeaders): unknown {
  if (body.length === 0) return undefined;
  return headers["content-type"]?.includes("json") ? JSON.parse(body.toString()) : body.toString();
}
