// What a deploy reads, and what it does when reading goes wrong.
import { afterEach, expect, test } from "vitest";
import { RestClient } from "../../src/targets/rest/client";
import type { Resources } from "../scenarios/harness";
import { useRestServer } from "../scenarios/rest-server";
import { coded, learned, python } from "../scenarios/shorthand";
import { workbench } from "../scenarios/workbench";
import { freePort } from "../support/http";
import { EMBEDDING, MODEL } from "../support/letta";
import type { Recorded } from "../support/proxy";
import { describeRest } from "../support/suites";

const withQuery = ({ query }: Recorded, changes: Record<string, string>) => {
  const changed = new URLSearchParams(query);
  for (const [key, value] of Object.entries(changes)) changed.set(key, value);
  return { request: { query: changed } };
};

describeRest("reading a server", () => {
  const server = useRestServer();
  afterEach(() => server.proxy.reset());

  test("50 agents that share 2 blocks, a tool and a folder are read in 7 requests, however it pages", async () => {
    const { n, deploy, plan } = workbench(server, { "a.md": "Alpha" });
    const fleet: Resources = {
      "block.one": coded("One."),
      "block.two": learned("Two."),
      "tool.t": python(n("t")),
      "folder.docs": { embedding: EMBEDDING, files: [{ glob: "a.md" }] },
    };
    for (let index = 0; index < 50; index++) {
      fleet[`agent.a${index}`] = {
        model: MODEL,
        memory: { notes: learned("Notes.") },
        shared_blocks: ["block.one", "block.two"],
        tools: [{ tool: "tool.t" }],
        folders: ["folder.docs"],
      };
    }
    await deploy(fleet);
    server.proxy.reset();
    await deploy(fleet);
    expect(server.proxy.writes()).toEqual([]);
    expect(server.proxy.reads()).toBeLessThanOrEqual(7);

    // Other tests fill the server-wide listings, so only the stack's own are cut into pages.
    const ours = ({ query }: Recorded) => query.has("tags");
    const pagings: Record<string, typeof server.proxy.intercept> = {
      "quietly in tens": (request) => (ours(request) ? withQuery(request, { limit: "10" }) : undefined),
      "with a cap of 200": ({ query }) => (Number(query.get("limit")) > 200 ? { status: 422 } : undefined),
      "with pages that overlap": (() => {
        const lastRows = new Map<string, unknown[]>();
        return (request: Recorded) => {
          if (!ours(request)) return undefined;
          const overlap = request.query.has("after") ? (lastRows.get(request.path) ?? []) : [];
          const reply = (rows: unknown[]) => {
            lastRows.set(request.path, rows.slice(-1));
            return [...overlap, ...rows].slice(0, 20);
          };
          return { ...withQuery(request, { limit: String(20 - overlap.length) }), reply };
        };
      })(),
    };
    for (const [paging, intercept] of Object.entries(pagings)) {
      server.proxy.intercept = intercept;
      expect(await plan(fleet), paging).toMatchObject({ changes: [], unchanged: 54 });
    }
    server.proxy.reset();
    await deploy({}, { destroy: true, force: true });
  });

  test.for(["/v1/agents/", "/v1/blocks/", "/v1/tools/", "/v1/folders/", "/v1/archives/"])(
    "a failed listing of %s stops the run",
    async (path) => {
      const { attempt } = workbench(server);
      server.proxy.intercept = (request) => (request.path === path ? { status: 403 } : undefined);
      await expect(attempt({ "agent.a": { model: MODEL } })).rejects.toThrow(/answered 403/);
      expect(server.proxy.writes()).toEqual([]);
    },
  );

  test("a listing outlives the deletion of the row that is its cursor", async () => {
    const name = workbench(server).n("paged");
    const made = await Promise.all(Array.from({ length: 10 }, () => server.letta.archives.create({ name })));
    const deleted: string[] = [];
    server.proxy.intercept = async ({ query }) => {
      const cursor = query.get("after");
      if (cursor && deleted.push(cursor)) await server.letta.archives.delete(cursor);
    };
    const client = new RestClient({ kind: "rest", url: server.proxy.url }, { env: {}, cwd: ".", emit() {} });
    const listed = await client.list<{ id: string }>("/v1/archives/", { name });
    expect(deleted).toHaveLength(1);
    expect([...listed.map(({ id }) => id), ...deleted].sort()).toEqual(made.map(({ id }) => id).sort());
    await Promise.all(listed.map(({ id }) => server.letta.archives.delete(id)));
  });

  test("what is deleted while a plan asks about it is planned as gone", async () => {
    const { n, deploy, plan } = workbench(server);
    await deploy({ "folder.docs": { embedding: EMBEDDING }, "block.rules": coded("Rules.") });
    server.proxy.intercept = async ({ path }) => {
      const [, id] = /^\/v1\/folders\/(.+)\/agents$/.exec(path) ?? [];
      if (id) await server.letta.folders.delete(id);
    };
    expect((await plan({}, { destroy: true })).changes).toMatchObject([{ action: "delete", name: n("rules") }]);
  });

  test("a fleet without folders deploys where the folder routes are retired", async () => {
    const { n, deploy } = workbench(server);
    server.proxy.intercept = ({ path }) => (path.startsWith("/v1/folders") ? { status: 400 } : undefined);
    await deploy({ "agent.a": { model: MODEL } });
    expect(await server.agent(n("a"))).toBeDefined();
  });

  test("a file that is too large for the server is refused, or fails in one line", async () => {
    const { attempt } = workbench(server, { "huge.md": Buffer.alloc(50 * 2 ** 20 + 1, "x\n"), "long.md": "Long." });
    const fleet = (glob: string) => ({ "folder.docs": { embedding: EMBEDDING, files: [{ glob }] } });
    await expect(attempt(fleet("huge.md"))).rejects.toThrow(/huge\.md is over the server's limit of 50 MiB/);
    expect(server.proxy.writes()).toEqual([]);

    // What the server says of 50 MB of text, after seven minutes.
    const error_message = `the number of query arguments cannot exceed 32767\n[SQL: ${"$1::VARCHAR, ".repeat(50_000)}]`;
    const failed = (row) =>
      row.processing_status === "completed" ? { processing_status: "error", error_message } : {};
    const reply = (rows: object[]) => rows.map((row) => ({ ...row, ...failed(row) }));
    server.proxy.intercept = ({ path }) => (path.endsWith("/files") ? { reply } : undefined);
    expect((await attempt(fleet("long.md"))).errors).toMatchObject([
      { message: expect.stringMatching(/^.*long\.md was not uploaded\. .*32,767 passages a file\. Split it\.$/) },
    ]);
  });

  test("a stack that has the server to itself knows who uses what without listing everyone", async () => {
    const { n, suffix, deploy } = workbench(server);
    await deploy({
      "block.used": coded("Used."),
      "block.spare": coded("Spare."),
      "tool.held": python(n("held")),
      "tool.idle": python(n("idle")),
      "agent.a": {
        model: MODEL,
        removal_policy: "retain",
        shared_blocks: ["block.used"],
        tools: [{ tool: "tool.held" }],
      },
    });
    server.proxy.reset();
    // Other tests share this server, so the count says otherwise.
    const ofAll = ({ query }: Recorded) => !query.has("tags");
    server.proxy.intercept = (request) =>
      request.path === "/v1/agents/count" && ofAll(request) ? { status: 200, body: 1 } : undefined;
    await deploy({}, { destroy: true });
    expect(server.proxy.requests.filter((request) => request.path === "/v1/agents/" && ofAll(request))).toEqual([]);
    expect(await server.inventory(suffix)).toEqual(["agent a", "tool held"]);
    expect((await server.state(n("a"))).blocks).toMatchObject([{ value: "Used." }]);
  });

  test("two objects with one mark stop the run", async () => {
    const { n, deploy, plan } = workbench(server);
    const fleet = { "agent.a": { model: MODEL } };
    await deploy(fleet);
    const { tags, metadata } = await server.state(n("a"));
    await server.letta.agents.create({ name: n("copy"), model: MODEL, tags, metadata });
    await expect(plan(fleet)).rejects.toThrow(/each carry the mark of the agent/);
  });

  test("an agent whose tags were replaced by hand is still ours", async () => {
    const { n, deploy, plan } = workbench(server);
    const fleet = { "agent.a": { model: MODEL } };
    await deploy(fleet);
    await server.letta.agents.update((await server.state(n("a"))).id, { tags: ["theirs"] });
    await deploy(fleet);
    expect((await server.agent(n("a")))?.tags).toEqual(["theirs"]);
    expect((await plan({}, { destroy: true, force: true })).changes).toMatchObject([
      { action: "delete", name: n("a") },
    ]);
  });

  test("an unreachable server and a wrong key each say so in one line", async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    await expect(workbench(server, {}, { LETTA_BASE_URL: url }).plan({})).rejects.toThrow(
      /^Cannot reach [^\n]+ECONNREFUSED[^\n]+$/,
    );
    server.proxy.intercept = () => ({ status: 401, body: { detail: "Bad key sk-planted" } });
    await expect(workbench(server, {}, { LETTA_API_KEY: "sk-planted" }).plan({})).rejects.toThrow(
      /^\S+ refused the API key\. Check [^\n]+ key\.$/,
    );
  });
});
