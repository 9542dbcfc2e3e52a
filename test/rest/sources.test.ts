// Buckets, and the requests that register HTTP MCP servers.
import { afterEach, expect, onTestFinished, test } from "vitest";
import { useRestServer } from "../scenarios/rest-server";
import { workbench } from "../scenarios/workbench";
import { EMBEDDING, MODEL } from "../support/letta";
import { describeRest } from "../support/suites";
import { ANON_KEY, SERVICE_ROLE_KEY, startStorage } from "../support/supabase";

describeRest("what comes from elsewhere", () => {
  const server = useRestServer();
  afterEach(() => server.proxy.reset());

  test("texts and files come from a bucket, by real globs over every page, with the service-role key", async () => {
    const filler = Object.fromEntries(Array.from({ length: 1100 }, (_, index) => [`docs/filler-${index}.log`, "x"]));
    const content = {
      ...filler,
      "prompt.md": "\uFEFFBe brief.\r\n",
      "docs/z #1 é.md": "Last",
      "docs/deep/b.md": "Deep",
    };
    const storage = await startStorage({ private: content }, ["private"]);
    onTestFinished(() => storage.stop());
    const keys = { SUPABASE_URL: storage.url, SUPABASE_ANON_KEY: ANON_KEY };
    const fleet = {
      "folder.docs": { embedding: EMBEDDING, files: [{ bucket: { name: "private", path: "docs/**/*.md" } }] },
      "agent.a": {
        model: MODEL,
        system_prompt: { bucket: { name: "private", path: "prompt.md" } },
        folders: ["folder.docs"],
      },
    };
    await expect(workbench(server, {}, keys).plan(fleet)).rejects.toThrow(/No file matches.*SUPABASE_SERVICE_ROLE_KEY/);

    const { n, deploy, plan } = workbench(server, {}, { ...keys, SUPABASE_SERVICE_ROLE_KEY: SERVICE_ROLE_KEY });
    await deploy(fleet);
    expect((await server.agent(n("a")))?.prompt).toBe("Be brief.\n");
    expect(await server.filesOf(n("a"))).toEqual({ "b.md": "Deep", "z #1 é.md": "Last" });
    content["docs/deep/b.md"] = "Deeper";
    expect((await plan(fleet)).changes).toMatchObject([
      { kind: "folder", differences: [{ note: "b.md is uploaded again" }] },
    ]);
  });

  // The server refuses to call loopback, so these stop at what we send: nothing reaches it.
  test.for([
    ["streamable_http", {}, { auth_header: "Authorization", auth_token: "Bearer planted" }],
    ["sse", { auth_header: "X-Key" }, { custom_headers: { "X-Key": "planted" } }],
    [
      "streamable_http",
      { headers: { "X-Team": "a" } },
      { custom_headers: { Authorization: "Bearer planted", "X-Team": "a" } },
    ],
  ] as const)("an MCP server over %s with %j is sent its token", async ([transport, more, credentials]) => {
    const { n, attempt } = workbench(server, {}, { TOKEN: "planted" });
    server.proxy.intercept = ({ method, path, body }) => {
      if (path === "/v1/tools/mcp/servers/test") return { status: 200, body: { tools: [] } };
      return method === "POST" && path === "/v1/mcp-servers/"
        ? { status: 400, body: { detail: JSON.stringify(body) } }
        : undefined;
    };
    const result = await attempt({
      "mcp_server.crm": { transport, url: "https://crm.invalid/mcp", token: { env: "TOKEN" }, ...more },
    });
    expect(server.proxy.writes().find(({ path }) => path === "/v1/mcp-servers/")?.body).toEqual({
      server_name: n("crm"),
      config: { mcp_server_type: transport, server_url: "https://crm.invalid/mcp", ...credentials },
    });
    expect(result.errors).toHaveLength(1);
    expect(JSON.stringify(result)).not.toContain("planted");
    expect(await server.inventory(n(""))).toEqual([]);
  });
});
