// A stand-in for Letta Cloud: the real server, behind Cloud's published differences and Cloud's own routes.
import { createHash, randomUUID } from "node:crypto";
import { GitHost } from "./git-host";
import { type Exchange, type Running, sendJson, serve } from "./http";
import { lettaClient } from "./letta";

export const CLOUD_KEY = "sk-let-stand-in-0123456789";
export const CLOUD_PROJECT = "project-stand-in";

type Answer = [status: number, body: unknown];
// biome-ignore lint/suspicious/noExplicitAny: a request's JSON, as it came.
type Body = any;

export interface Cloud extends Running {
  git: GitHost;
  /** Answer with masks in place of secrets' values. */
  masks: boolean;
  /** By agent id. */
  vaults: Map<string, Map<string, string>>;
}

export async function startCloud(target: string): Promise<Cloud> {
  const git = new GitHost();
  const routes = new CloudRoutes();
  const server = await serve(async (exchange) => {
    const { request, response, url } = exchange;
    const isGit = url.pathname.startsWith("/v1/git/");
    const credentials = isGit ? `Basic ${Buffer.from(`letta:${CLOUD_KEY}`).toString("base64")}` : `Bearer ${CLOUD_KEY}`;
    if (request.headers.authorization !== credentials) return sendJson(response, 401, { detail: "Unauthorized" });
    if (request.headers["x-project-id"] !== CLOUD_PROJECT) return sendJson(response, 403, { detail: "Wrong project" });
    if (isGit) return git.answer(exchange, url.pathname.slice("/v1/git".length));
    const body = exchange.body.length > 0 ? JSON.parse(exchange.body.toString()) : undefined;
    const method = request.method ?? "GET";
    const answer = difference(method, url, body) ?? routes.answer(method, url, body, cloud.masks);
    const [status, reply] = answer ?? (await forward(target, exchange, body, git));
    if (reply instanceof Buffer) response.writeHead(status, { "content-type": "text/event-stream" }).end(reply);
    else sendJson(response, status, reply);
  });
  const stop = () => server.stop().then(() => git.remove());
  const cloud: Cloud = { url: server.url, stop, git, masks: false, vaults: routes.vaults };
  return cloud;
}

function difference(method: string, { pathname, searchParams }: URL, body: Body): Answer | undefined {
  if (/^\/v1\/(folders|sources|agents\/[^/]+\/(folders|files))/.test(pathname) || body?.folder_ids?.length)
    return [400, { detail: "This API route is deprecated and no longer supported on the Letta API." }];
  if (Number(searchParams.get("limit")) > 200) return [422, { detail: "The limit is at most 200." }];
  return method === "PATCH" && body?.llm_config ? [400, { detail: "llm_config is not supported." }] : undefined;
}

async function forward(
  target: string,
  { request, url, body: bytes }: Exchange,
  body: Body,
  git: GitHost,
): Promise<Answer> {
  const reply = await fetch(target + url.pathname + url.search, {
    method: request.method,
    headers: { "content-type": "application/json", "user-agent": request.headers["user-agent"] ?? "" },
    body: bytes.length > 0 ? new Uint8Array(bytes) : undefined,
  });
  const text = await reply.text();
  if (reply.headers.get("content-type")?.includes("event-stream")) return [reply.status, Buffer.from(text)];
  const answer = text === "" ? null : JSON.parse(text);
  const isAgents = reply.ok && /^\/v1\/agents\/?(agent-[^/]+)?$/.test(url.pathname);
  if (isAgents && request.method === "GET" && !url.searchParams.getAll("include").includes("agent.tags")) {
    for (const agent of [answer].flat()) agent.tags = [];
  }
  if (isAgents && request.method === "PATCH" && body.tags?.includes("git-memory-enabled"))
    await enableGit(target, answer.id, git);
  return [reply.status, answer];
}

/** As the server does beside a memfs service: at first it moves blocks under system/, and it commits those that git lacks. */
async function enableGit(target: string, id: string, git: GitHost): Promise<void> {
  const letta = lettaClient(target);
  const isNew = git.create(id);
  const files: Record<string, string> = {};
  for (const block of (await letta.agents.retrieve(id, { include: ["agent.blocks"] })).blocks) {
    const label = isNew && !block.label?.startsWith("system/") ? `system/${block.label}` : block.label;
    if (label !== block.label) await letta.blocks.update(block.id ?? "", { label });
    if (git.read(id, `${label}.md`) === undefined) files[`${label}.md`] = block.value;
  }
  if (Object.keys(files).length > 0) git.commit(id, files);
}

interface Repository {
  id: string;
  name: string;
  ref: string;
  files: Map<string, string>;
}

/** The routes of @letta-ai/letta-client, @letta-ai/letta-agent-sdk and Letta Code that only Cloud serves. */
class CloudRoutes {
  readonly vaults = new Map<string, Map<string, string>>();
  private readonly schedules = new Map<string, Map<string, object>>();
  private readonly links = new Map<string, Map<string, string>>();
  private readonly repositories = new Map<string, Repository>();

  answer(method: string, { pathname, searchParams: query }: URL, body: Body, masks: boolean): Answer | undefined {
    const [, , root, id = "", part, rest = ""] = pathname.split("/");
    if (root === "repositories")
      return this.repository(`${method} ${[part, rest].filter(Boolean).join("/")}`.trim(), id, query, body);
    if (root !== "agents") return undefined;
    const of = <T>(all: Map<string, Map<string, T>>) => all.set(id, all.get(id) ?? new Map()).get(id) as Map<string, T>;
    const removed = (all: Map<string, unknown>): Answer => (all.delete(rest) ? [200, { success: true }] : [404, {}]);
    switch (`${method} ${part}`) {
      case "GET secrets":
        return [200, Array.from(of(this.vaults), ([key, value]) => ({ key, value: masks ? "********" : value }))];
      case "PUT vault":
        of(this.vaults).set(rest, body.value);
        return [200, {}];
      case "DELETE vault":
        return removed(of(this.vaults));
      case "GET schedule": {
        // Pages of two, so that paging is exercised.
        const all = [...of(this.schedules).keys()];
        const start = all.indexOf(query.get("after") ?? "") + 1;
        const scheduled_messages = all.slice(start, start + 2).map((each) => of(this.schedules).get(each));
        return [200, { scheduled_messages, has_next_page: start + 2 < all.length }];
      }
      case "POST schedule": {
        const row = {
          id: `sched-${randomUUID()}`,
          agent_id: id,
          schedule: body.schedule,
          message: { messages: body.messages },
        };
        of(this.schedules).set(row.id, row);
        return [200, { id: row.id }];
      }
      case "DELETE schedule":
        return removed(of(this.schedules));
      case "GET repositories": {
        const linked = [...of(this.links)].filter(([each]) => this.repositories.has(each));
        const shared = linked.map(([each, permissions]) => ({
          id: each,
          name: this.repositories.get(each)?.name,
          permissions,
          is_primary: false,
        }));
        return [200, { repositories: [{ id: `repo-${id}`, name: "memory", is_primary: true }, ...shared] }];
      }
      case "POST repositories":
        if (!this.repositories.has(body.repository_id)) return [404, {}];
        of(this.links).set(body.repository_id, body.permissions ?? "read_write");
        return [200, { success: true }];
      case "DELETE repositories":
        return removed(of(this.links));
      default:
        return undefined;
    }
  }

  private repository(route: string, id: string, query: URLSearchParams, body: Body): Answer {
    const all = [...this.repositories.values()];
    if (!id && route === "GET") {
      const start = Number(query.get("offset"));
      return [
        200,
        {
          repositories: all.slice(start, start + 2).map(({ id, name }) => ({ id, name })),
          has_next_page: start + 2 < all.length,
        },
      ];
    }
    if (!id) {
      if (!/^[A-Za-z0-9._-]{1,64}$/.test(body.name)) return [400, { detail: "Invalid name." }];
      if (all.some(({ name }) => name === body.name)) return [409, { detail: "The name is taken." }];
      const created = { id: `repo-${randomUUID()}`, name: body.name };
      this.repositories.set(created.id, { ...created, ref: randomUUID(), files: new Map() });
      return [200, created];
    }
    const repository = this.repositories.get(id);
    if (!repository) return [404, {}];
    const { files, ref } = repository;
    const path = body?.path ?? query.get("path");
    if (route === "DELETE") return [200, { success: this.repositories.delete(id) }];
    if (route === "GET files") return [200, { ref, files: [...files.keys()].map((path) => ({ path, type: "file" })) }];
    if (files.has(path) === (route === "POST files")) return [files.has(path) ? 409 : 404, {}];
    if (route !== "GET files/content") repository.ref = randomUUID();
    if (route.startsWith("POST")) files.set(path, body.content);
    const content = files.get(path) ?? "";
    if (route === "DELETE files/content") files.delete(path);
    return [
      200,
      { path, content, content_sha256: createHash("sha256").update(content).digest("hex"), commit_sha: repository.ref },
    ];
  }
}
