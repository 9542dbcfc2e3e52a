// What is particular to the runtime. The scenario table covers what it shares with REST.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { Draft } from "../../src/targets/runtime/draft";
import { markOf } from "../../src/targets/runtime/tags";
import { serve } from "../support/http";
import { mcpCommand } from "../support/mcp";
import { receivedBy } from "../support/model";
import { OTHER_RUNTIME_MODEL, useRuntime } from "../support/runtime";
import { OneAgent, owned } from "./fleets";

const runtime = useRuntime();
const retrieve = async ({ id }: OneAgent) => (await runtime.client.request("agent_retrieve", { agent_id: id })).agent;
const git = (agent: OneAgent, ...args: string[]) => execFileSync("git", args, { cwd: agent.path(), encoding: "utf8" });

describe.for([
  { name: "embedded", remote: false },
  { name: "remote", remote: true },
])("$name", ({ remote }) => {
  test("what the agent commits, leaves uncommitted or moves survives, and old conversations keep the change", async () => {
    const agent = new OneAgent(runtime, { remote });
    const version = (n: number) =>
      agent.config(
        {
          system_prompt: { text: "You sort mail." },
          memory: {
            notes: owned("agent", `notes ${n}\n`),
            draft: owned("agent", "draft\n"),
            moved: owned("agent", "seed\n"),
          },
          shared_blocks: ["block.policy"],
        },
        { "block.policy": owned("code", `policy ${n}`) },
      );
    const first = await agent.deploy(version(1));
    const { conversation } = await runtime.client.request("conversation_create", { body: { agent_id: agent.id } });
    await runtime.shell(
      agent.id,
      "echo learned >> notes.md && git mv moved.md elsewhere.md && git commit -qam Learn && echo unsaved >> draft.md",
    );
    expect((await agent.plan(version(1))).changes).toEqual([]);

    const second = await agent.deploy(version(2));
    expect(second.resources).toEqual(first.resources);
    expect(second.resources.map(({ id }) => typeof id)).toEqual(["string", "string"]);
    expect(agent.read("draft.md")).toMatch(/draft\nunsaved\n$/);
    expect(existsSync(agent.path("moved.md"))).toBe(false);
    for (const id of ["default", "default", conversation.id, conversation.id]) {
      const prompt = await runtime.promptSeenBy(agent.id, id);
      expect(prompt).toMatch(/^You sort mail\..*MEMORY_DIR.*notes 1\nlearned.*policy 2/s);
      expect(prompt).not.toMatch(/policy 1|lettaform/);
    }
    const { agents } = await runtime.client.request("agent_list", { query: { tags: ["lettaform:internal"] } });
    expect(agents).toEqual([]);
  });

  test("a folder arrives byte for byte, and only our files leave with it", async () => {
    const agent = new OneAgent(runtime, { remote });
    const binary = Buffer.from([0, 255, 13, 10, 128]);
    const long = `# No frontmatter\n${"x".repeat(30_000)}\n`;
    agent.source("docs/scan [1].pdf", binary);
    agent.source("docs/guide.md", long);
    const config = agent.config({ folders: ["folder.manuals"] }, { "folder.manuals": { files: [{ glob: "docs/*" }] } });
    await agent.deploy(config);
    expect(readFileSync(agent.path("manuals/scan [1].pdf"))).toEqual(binary);
    expect(git(agent, "show", "HEAD:manuals/guide.md.txt")).toBe(long);
    expect(agent.read("manuals/MEMORY.md")).toContain("guide.md.txt");
    expect(await runtime.promptSeenBy(agent.id)).toContain("manuals/MEMORY.md");

    writeFileSync(agent.path("manuals/guide.md.txt"), "scribbled");
    expect((await agent.plan(config)).changes[0]).toMatchObject({
      differences: [{ drift: true }],
      losses: [{ kind: "file" }],
    });
    await runtime.shell(
      agent.id,
      "printf -- '---\\nname: n\\ndescription: d\\n---\\nmine' > manuals/mine.md && git add -A && git commit -qm Mine",
    );
    await agent.deploy(agent.config({}));
    expect(git(agent, "ls-files", "manuals")).toBe("manuals/MEMORY.md\nmanuals/mine.md\n");
  });
});

test("a block that leaves the code leaves the prompt, and comes back with its uncommitted text", async () => {
  const agent = new OneAgent(runtime);
  await agent.deploy(agent.config({ memory: { notes: owned("agent", "seed\n") } }));
  writeFileSync(agent.path("notes.md"), "unsaved-fact\n", { flag: "a" });
  await agent.deploy(agent.config({}));
  expect(await runtime.promptSeenBy(agent.id)).not.toContain("unsaved-fact");
  await agent.deploy(agent.config({ memory: { facts: owned("agent", "seed\n", { renamed_from: "notes" }) } }));
  expect(await runtime.promptSeenBy(agent.id)).toMatch(/<facts>.*seed\nunsaved-fact/s);
  expect(git(agent, "ls-files")).toBe("MEMORY.md\nfacts.md\n");
});

test("a half-made agent is finished, not made again", async () => {
  const agent = new OneAgent(runtime);
  const config = agent.config({
    memory: { written: owned("agent", "first-seed"), unwritten: owned("agent", "second-seed") },
  });
  await agent.deploy(config);
  // As a runtime killed during the create leaves it: marked unfinished, some files on disk, and no commit.
  const held = await retrieve(agent);
  const draft = new Draft(runtime.client, held, markOf(held) as never);
  for (const [key, entry] of draft.blocks) draft.blocks.set(key, { ...entry, pending: true });
  await draft.save();
  git(agent, "update-ref", "-d", "HEAD");
  git(agent, "read-tree", "--empty");
  rmSync(agent.path("unwritten.md"));

  const { plan } = await agent.deploy(config);
  expect(plan.changes).toMatchObject([{ action: "update", id: held.id }]);
  expect(await runtime.promptSeenBy(held.id)).toMatch(/second-seed.*first-seed/s);
});

test("a code-owned block that is right on disk and wrong at HEAD is drift", async () => {
  const agent = new OneAgent(runtime);
  const config = agent.config({ memory: { rules: owned("code", "the rules\n") } });
  await agent.deploy(config);
  await runtime.shell(
    agent.id,
    "echo loophole >> rules.md && git commit -qam Bend && git show HEAD~:rules.md > rules.md",
  );
  expect((await agent.deploy(config)).plan.changes[0]?.differences).toMatchObject([{ drift: true }]);
  expect(git(agent, "show", "HEAD:rules.md")).not.toContain("loophole");
});

test("a write that the runtime rejects fails, is undone, and lands on the next deploy", async () => {
  const agent = new OneAgent(runtime);
  await agent.deploy(agent.config({ memory: { rules: owned("code", "old") } }));
  writeFileSync(agent.path("staged.md"), "no frontmatter");
  git(agent, "add", "staged.md");
  const next = agent.config({ memory: { rules: owned("code", "new"), notes: owned("agent", "seed") } });
  expect((await agent.attempt(next)).errors).toMatchObject([
    { message: expect.stringContaining("did not commit rules.md") },
  ]);
  expect(agent.read("rules.md")).toMatch(/old$/);
  git(agent, "rm", "-qf", "staged.md");
  await agent.deploy(next);
  expect(await runtime.promptSeenBy(agent.id)).toMatch(/seed\n<\/notes>.*new\n<\/rules>/s);
});

test("a damaged or lost manifest overwrites nothing, and --adopt recovers", async () => {
  const agent = new OneAgent(runtime);
  const config = agent.config({ memory: { notes: owned("agent", "seed\n") } });
  await agent.deploy(config);
  writeFileSync(agent.path("notes.md"), "learned\n", { flag: "a" });
  const tags = (await retrieve(agent)).tags.filter((tag) => !tag.startsWith("lettaform:manifest:"));
  const retag = (tags: string[]) => runtime.client.request("agent_update", { agent_id: agent.id, body: { tags } });
  await retag([...tags, "lettaform:manifest:AAAA"]);
  await expect(agent.attempt(config)).rejects.toThrow("is damaged");
  await retag(tags);
  await expect(agent.attempt(config)).rejects.toThrow("--adopt");
  await agent.deploy(config, { adopt: true });
  expect(agent.read("notes.md")).toMatch(/seed\nlearned\n$/);
});

test("memory files follow their owners", async () => {
  const agent = new OneAgent(runtime);
  const version = (n: number) =>
    agent.config({
      memory_files: {
        "data/code.txt": owned("code", `code ${n}\n`),
        "data/agent.txt": owned("agent", `agent ${n}\n`),
        "data/merge.txt": owned("merge", `merge ${n}\n\nend\n`),
      },
    });
  await agent.deploy(version(1));
  for (const owner of ["code", "agent", "merge"])
    writeFileSync(agent.path(`data/${owner}.txt`), "mine\n", { flag: "a" });
  await agent.deploy(version(2));
  expect(agent.read("data/code.txt")).toBe("code 2\n");
  await agent.deploy(agent.config({}));
  expect(existsSync(agent.path("data/code.txt"))).toBe(false);
  await agent.deploy(version(2));
  expect(agent.read("data/agent.txt")).toBe("agent 1\nmine\n");
  expect(agent.read("data/merge.txt")).toBe("merge 2\n\nend\nmine\n");
  await expect(agent.plan(agent.config({ memory_files: { "../out": owned("code", "") } }))).rejects.toThrow(
    "inside the memory",
  );
});

test("settings survive a change of model, and the memory instructions can be switched", async () => {
  const agent = new OneAgent(runtime);
  const settings = { context_window: 128_000, temperature: 0.3, reasoning: false, system_prompt: { text: "Mine." } };
  await agent.deploy(agent.config({ ...settings, model: "openai/gpt-4.1", memory_instructions: false }));
  expect(await retrieve(agent)).toMatchObject({ system: "Mine.", model_settings: { context_window_limit: 127_999 } });
  await agent.deploy(agent.config({ ...settings, model: OTHER_RUNTIME_MODEL }));
  await runtime.turn(agent.id, `${agent.name}-first`);
  expect(await receivedBy(runtime.modelUrl, `${agent.name}-first`)).toMatchObject([
    { model: "gpt-4o-mini", temperature: 0.3 },
  ]);
  expect((await retrieve(agent)).system).toMatch(/^Mine\..*MEMORY_DIR/s);
  await agent.deploy(agent.config({}));
  await runtime.turn(agent.id, `${agent.name}-second`);
  expect((await receivedBy(runtime.modelUrl, `${agent.name}-second`))[0]).not.toHaveProperty("temperature");
});

test("what cannot work is refused with its place, or listed under best effort", async () => {
  const agent = new OneAgent(runtime, { remote: true });
  const config = agent.config(
    {
      embedding: "openai/text-embedding-3-small",
      memory: { huge: owned("code", "x".repeat(20_000)), memory: owned("agent", "fits", { limit: 50 }) },
      shared_blocks: ["block.board"],
      archive: "archive.cases",
      tools: [{ builtin: "web_search" }, { tool: "tool.add" }, { mcp_server: "mcp_server.crm" }],
    },
    {
      "block.board": owned("agent", "pinned"),
      "archive.cases": {},
      "tool.add": { source: { text: 'def add():\n    """Adds."""\n' } },
      "mcp_server.crm": { transport: "stdio", ...mcpCommand("find") },
    },
  );
  const places = [
    "block.board (owner)",
    "archive.cases",
    "tool.add",
    "mcp_server.crm",
    "agent.it (memory.huge)",
    "agent.it (tools.0)",
  ];
  const listed = (severity: string) => [
    ...places.map((where) => ({ where, severity })),
    { severity: "notice", message: expect.stringContaining("a block's limit, embedding") },
  ];
  await expect(agent.attempt(config)).rejects.toMatchObject({ diagnostics: listed("error") });
  expect((await agent.deploy(config, { bestEffort: true })).plan.diagnostics).toMatchObject(listed("warning"));
  expect(git(agent, "ls-files")).toBe("MEMORY.md\nboard.md\nmemory_block.md\n");
});

test("an agent calls an MCP tool, with a secret that rotates and is never shown", async () => {
  const withToken = (CRM_TOKEN: string) =>
    Object.assign(new OneAgent(runtime, { env: { CRM_TOKEN } }), { name: "mcp-user" });
  const server = { transport: "stdio", ...mcpCommand("find"), secret_env: { TOKEN: { env: "CRM_TOKEN" } } };
  const naming = (agent: OneAgent, name: string) =>
    agent.config({ tools: [{ mcp_server: "mcp_server.crm", names: [name] }] }, { "mcp_server.crm": server });
  const mistaken = withToken("token-zero");
  expect((await mistaken.attempt(naming(mistaken, "fnd"))).errors).toMatchObject([{ hint: 'Did you mean "find"?' }]);

  for (const token of ["token-one", "token-two"]) {
    const agent = withToken(token);
    const result = await agent.deploy(naming(agent, "find"));
    expect(JSON.stringify([result, await retrieve(agent)])).not.toMatch(/token-(one|two)/);
    await runtime.shell(agent.id, `letta mcp call mcp__crm__find --args '{"variable":"TOKEN"}' > ../answer 2>&1`);
    expect(agent.read("../answer")).toContain(`TOKEN=${token}`);
  }
  const agent = withToken("");
  await agent.deploy(agent.config({}));
  expect(readFileSync(`${runtime.target.embedded?.folders.config}/settings.json`, "utf8")).not.toContain("token-two");
});

test("an MCP server over HTTP gets its token, and a wrong one fails the deploy", async () => {
  const crm = await serve(async ({ request, response, body }) => {
    const { authorization } = request.headers;
    if (authorization !== "Bearer right-token") return void response.writeHead(403).end(`Refused ${authorization}`);
    const server = new McpServer({ name: "crm", version: "1.0.0" });
    server.registerTool("find", {}, () => ({ content: [{ type: "text", text: "found over HTTP" }] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, body.length > 0 ? JSON.parse(body.toString()) : undefined);
  });
  onTestFinished(() => crm.stop());
  const agent = new OneAgent(runtime, { env: { WRONG: "wrong-token", RIGHT: "right-token" } });
  const using = (env: string) =>
    agent.config(
      { tools: [{ mcp_server: "mcp_server.crm" }] },
      { "mcp_server.crm": { transport: "streamable_http", url: crm.url, token: { env } } },
    );
  const said = JSON.stringify((await agent.attempt(using("WRONG"))).errors);
  expect(said).toContain("Cannot list the tools");
  expect(said).not.toContain("wrong-token");
  await agent.deploy(using("RIGHT"));
  await runtime.shell(agent.id, "letta mcp call mcp__crm__find > ../answer 2>&1");
  expect(agent.read("../answer")).toContain("found over HTTP");
});

test("two deploys at once make one agent", async () => {
  const agent = new OneAgent(runtime);
  const results = await Promise.all([agent.attempt(agent.config({})), agent.attempt(agent.config({}))]);
  expect(results.map(({ status }) => status)).toEqual(["deployed", "deployed"]);
  expect((await runtime.client.request("agent_list", { query: { name: agent.name } })).agents).toHaveLength(1);
  await agent.deploy(agent.config({}), { destroy: true, force: true });
  expect((await runtime.client.request("agent_list", { query: { name: agent.name } })).agents).toEqual([]);
});
