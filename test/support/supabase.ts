import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { type Running, sendJson, serve } from "./http";

export const SERVICE_ROLE_KEY = "test-service-role-key";
export const ANON_KEY = "test-anon-key";

/** Contents by path, by bucket. A test may change it while the server runs. */
export type Buckets = Record<string, Record<string, string | Buffer>>;

export interface Storage extends Running {
  requests: { method: string; path: string; key: string }[];
}

interface ListOptions {
  prefix?: string;
  search?: string;
  limit?: number;
  offset?: number;
}

/**
 * Stands in for Supabase storage: list and download. The anon key sees `serviceOnly` buckets as empty, the way
 * row-level security hides objects. A bucket that does not exist lists as empty too.
 */
export async function startStorage(buckets: Buckets, serviceOnly: string[] = []): Promise<Storage> {
  const requests: Storage["requests"] = [];
  const server = await serve(({ request, response, url, body }) => {
    const { method = "GET" } = request;
    const path = decodeURIComponent(url.pathname);
    const key = request.headers.authorization?.replace(/^Bearer /, "") ?? "";
    requests.push({ method, path, key });
    if (key !== SERVICE_ROLE_KEY && key !== ANON_KEY)
      return refuse(response, 403, "Unauthorized", "Invalid Compact JWS");
    const visible = (bucket: string): Buckets[string] =>
      key === ANON_KEY && serviceOnly.includes(bucket) ? {} : (buckets[bucket] ?? {});

    const listed = /^\/storage\/v1\/object\/list\/([^/]+)$/.exec(path)?.[1];
    if (method === "POST" && listed) return sendJson(response, 200, list(visible(listed), JSON.parse(body.toString())));

    const [, bucket, name] = /^\/storage\/v1\/object\/(?:authenticated\/)?([^/]+)\/(.+)$/.exec(path) ?? [];
    if (method !== "GET" || !bucket || !name) return sendJson(response, 404, { message: `No route ${method} ${path}` });
    if (!buckets[bucket]) return refuse(response, 404, "Bucket not found", "Bucket not found");
    const content = visible(bucket)[name];
    if (content === undefined) return refuse(response, 404, "not_found", "Object not found");
    response.writeHead(200, { "content-type": "application/octet-stream" }).end(content);
  });
  return { ...server, requests };
}

// Storage answers 400 and puts the real status in the body.
function refuse(response: ServerResponse, statusCode: number, error: string, message: string): void {
  sendJson(response, 400, { statusCode: String(statusCode), error, message });
}

// One level at a time: folders first, each with a null id, then files.
function list(files: Buckets[string], { prefix = "", search = "", limit = 100, offset = 0 }: ListOptions): object[] {
  const folder = prefix === "" || prefix.endsWith("/") ? prefix : `${prefix}/`;
  const folders = new Set<string>();
  const entries: object[] = [];
  for (const [path, content] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (!path.startsWith(folder + search)) continue;
    const [name = "", ...deeper] = path.slice(folder.length).split("/");
    const hash = createHash("md5").update(content).digest("hex");
    if (deeper.length > 0) folders.add(name);
    else entries.push({ name, id: hash, metadata: { eTag: `"${hash}"`, size: Buffer.byteLength(content) } });
  }
  return [...[...folders].map((name) => ({ name, id: null, metadata: null })), ...entries].slice(
    offset,
    offset + limit,
  );
}
