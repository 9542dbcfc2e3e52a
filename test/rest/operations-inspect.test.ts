import { toFile } from "@letta-ai/letta-client";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { parse } from "yaml";
import * as sdk from "../../src/sdk/operations";
import { EMBEDDING, unique } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { useCorner } from "../support/operations";
import { describeRest } from "../support/suites";

describeRest("inspection", () => {
  const corner = useCorner();
  const { letta, cli, json, name, tag } = corner;
  const hostile = "no \x1b]0;title\x07 \x9b \u202e 客户\nnext";
  const secret = unique("hush");
  const names = (items) => items.map((item) => item.name);
  let server: { id: string };

  beforeAll(async () => {
    const shared = await letta.blocks.create({ label: name("policy"), value: "x".repeat(85), limit: 100 });
    await letta.blocks.create({ label: name("orphan"), value: "alone" });
    const folders = [];
    for (const stem of ["docs", "more"]) {
      const { id } = await letta.folders.create({ name: name(stem), embedding: EMBEDDING });
      const file = await letta.folders.files.upload(id, {
        file: await toFile(Buffer.from("Returns."), `${name("f")}.txt`),
      });
      await vi.waitFor(
        async () =>
          expect((await letta.folders.files.retrieve(file.id, { folder_id: id })).processing_status).toBe("completed"),
        { timeout: 120_000, interval: 200 },
      );
      folders.push(id);
    }
    const common = { block_ids: [shared.id], memory_blocks: [{ label: "notes", value: hostile, limit: 1000 }] };
    const first = await corner.agent("a", {
      ...common,
      tags: [tag, name("vip")],
      description: hostile,
      folder_ids: folders,
      secrets: { CRM_TOKEN: secret },
      metadata: { "lettactl.lettabotConfig": { channels: { telegram: { token: secret } } }, team: "qa" },
    });
    await corner.agent("b", { ...common, folder_ids: folders.slice(0, 1) });
    for (const text of ["Refunds take five days.", "The office cat is orange."]) {
      await letta.agents.passages.create(first.id, { text });
    }
    server = await letta.mcpServers.create({
      server_name: name("crm"),
      config: { mcp_server_type: "stdio", ...mcpCommand(unique("find", "_")), env: { KEY: secret } },
    });
  });
  afterAll(() => server && letta.mcpServers.delete(server.id));

  test("agents are filtered by all the given tags", async () => {
    expect(names(await json("get", "agents", "--tags", tag))).toEqual([name("a"), name("b")]);
    expect(await json("get", "agents", "--tags", `${tag},${name("vip")}`)).toMatchObject([
      { name: name("a"), blocks: [name("policy"), "notes"], folders: [name("docs"), name("more")] },
    ]);
    expect((await cli("get", "agents", name("a"), "--tags", tag, "-o", "wide")).stdout).toMatch(/ 2 +6 +2 +2 +0 /);
    expect(await json("get", "agents", "--tags", name("none"))).toEqual([]);
  });

  test("what is attached, shared and orphaned", async () => {
    const list = async (kind, options) => names(await sdk.listItems(corner.session, kind, { query: tag, ...options }));
    expect(names(await json("get", "blocks", "-a", name("b")))).toEqual([name("policy"), "notes"]);
    expect(await list("block", { shared: true })).toEqual([name("policy")]);
    expect(await list("block", { orphaned: true })).toEqual([name("orphan")]);
    expect(await list("folder", { shared: true })).toEqual([name("docs")]);
    expect(await list("archive", { agent: name("a") })).toEqual([`${name("a")}'s Archive`]);
    expect(await list("tool", { agent: name("a"), query: "" })).toContain("open_files");
    expect([await list("file", {}), await list("file", { wide: true })].map(({ length }) => length)).toEqual([1, 2]);
    expect(await json("describe", "file", `${name("f")}.txt`)).toMatchObject({ folders: [name("docs"), name("more")] });
    expect(await json("files", name("b"))).toMatchObject([{ name: `${name("f")}.txt`, folder: name("docs") }]);
  });

  test("passages are listed newest first, and searched by meaning", async () => {
    expect((await json("get", "archival", name("a")))[0].text).toContain("cat");
    expect((await json("get", "archival", name("a"), "--query", "refunds days"))[0].text).toContain("Refunds");
  });

  test("no format shows a secret or a control character, and data reads back exactly", async () => {
    for (const format of ["table", "json", "yaml"]) {
      const [agent, mcp] = await Promise.all([
        cli("describe", "agent", name("a"), "-o", format),
        cli("describe", "mcp-servers", name("crm"), "-o", format),
      ]);
      expect(agent.stdout).toContain("CRM_TOKEN");
      expect(mcp.stdout).toContain("KEY");
      expect(agent.stdout + mcp.stdout).not.toContain(secret);
      expect(agent.stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
      if (format !== "table")
        expect(parse(agent.stdout)).toMatchObject({ description: hostile, metadata: { team: "qa" } });
    }
    const everything = await cli("get", "all", "--tags", tag, "-o", "wide");
    expect([everything.code, everything.stdout]).toEqual([0, expect.not.stringMatching(/(?!\n)[\p{Cc}\u202e]/u)]);
  });

  test("an unknown name suggests the nearest, and an ambiguous one lists the ids", async () => {
    expect((await cli("describe", "agent", `${name("a")}a`)).stderr).toContain(`Did you mean "${name("a")}"?`);
    const twins = await Promise.all([1, 2].map(() => corner.agent("twin")));
    const { code, stderr } = await cli("send", name("twin"), "hi");
    expect([code, ...twins.map(({ id }) => stderr.includes(id))]).toEqual([1, true, true]);
    expect((await json("describe", "agent", twins[0].id)).id).toBe(twins[0].id);
  });

  test("the memory report shows a shared block once", async () => {
    expect(await json("report", "memory", "--match", name("[ab]"))).toMatchObject([
      { label: "notes", agents: [name("a")], shared: false },
      { label: "notes", agents: [name("b")], shared: false },
      { label: name("policy"), agents: [name("a"), name("b")], shared: true, fillPercent: 85 },
    ]);
    const { stdout } = await cli("report", "memory", name("a"));
    expect(stdout).toMatch(/^BLOCK /);
    expect(stdout).toMatch(/policy\* +█{9}░ 85%/);
  });

  test("analysis asks before it spends, and shows what the agent found", async () => {
    expect((await cli("report", "memory", "--tags", tag, "--analyze")).stderr).toContain("--confirm");
    const findings = JSON.stringify({ blocks: [{ label: "notes", topics: 3, split: true }], stale: ["Old prices"] });
    const reply = (messages) => messages.map((message) => ({ ...message, content: findings }));
    corner.proxy.intercept = ({ path }) => (/runs\/.*\/messages/.test(path) ? { reply } : undefined);
    const { stdout } = await cli("report", "memory", name("b"), "--analyze");
    expect(stdout).toMatch(/notes +3 +- +yes[\s\S]*Stale:\n {2}- Old prices/);
  });

  test("context adds up", async () => {
    expect((await corner.cli("context", name("b"), "--conversation-id", "conv-0")).stderr).toContain("no conversation");
    const { used, limit, parts } = await json("context", name("b"));
    expect([used > 0, used < limit, parts.memoryBlocks > 0]).toEqual([true, true, true]);
  });

  test("500 agents cost pages, not a request each", async () => {
    const [model] = (await letta.agents.list({ name: name("b"), include: ["agent.blocks", "agent.tags"] })).items;
    const fleet = Array.from({ length: 500 }, (_, index) => ({ ...model, id: `agent-${index}`, name: `n${index}` }));
    corner.proxy.intercept = ({ path, query }) => {
      if (path !== "/v1/agents/") return undefined;
      const start = fleet.findIndex(({ id }) => id === query.get("after")) + 1;
      return { status: 200, body: fleet.slice(start, start + 200) };
    };
    expect(await json("get", "agents")).toHaveLength(500);
    expect((await json("report", "memory", "--all"))[0].agents).toHaveLength(500);
    expect(corner.proxy.requests.length).toBeLessThan(20);
  });
});
