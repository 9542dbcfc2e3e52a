import { expect, test } from "vitest";
import { Agent, Content, FleetStack, Owner, SharedBlock } from "../../constructs";
import { useRestServer } from "../scenarios/rest-server";
import { bench, block, rolloutTests } from "../scenarios/rollouts";
import { EMBEDDING, MODEL, modelRequests } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { say } from "../support/script";
import { newApp } from "../support/stacks";
import { describeRest } from "../support/suites";

describeRest("rollouts on REST", () => {
  const server = useRestServer();
  const { letta } = server;
  const tool = (name: string, result = "one") => ({
    name,
    source_code: `def ${name}() -> str:\n    """Answers."""\n    return "${result}"\n`,
  });
  rolloutTests(server);

  test("a first message whose reply was lost is not sent again", async () => {
    const { agent, deploy, pending, heard, n } = bench(server);
    const fleet = { agents: [agent("a", { first_message: "Boot." })] };
    server.proxy.intercept = ({ path }) => (path.endsWith("/messages/async") ? "drop-reply" : undefined);
    await expect(deploy(fleet)).rejects.toThrow(/first message failed/);
    server.proxy.reset();
    await deploy(fleet);
    expect([await heard(n("a")), await pending(fleet)]).toEqual([["Boot."], []]);
  });

  test("a changed tool counts, a fresh context keeps memory, and idleness costs no request per agent", async () => {
    const { agent, deploy, client, n } = bench(server);
    const fleet = (result: string, description = "") => ({
      agents: ["a", "b"].map((name) =>
        agent(name, { description, tools: [tool(n("t"), result)], memory_blocks: [block("notes", "", true)] }),
      ),
    });
    const looks = () => server.proxy.requests.filter(({ path }) => path.startsWith("/v1/runs")).length;
    server.proxy.reset();
    await deploy(fleet("one"));
    await deploy(fleet("one", "described"));
    expect(looks()).toBe(0);
    await deploy(fleet("two", "described"));
    expect(looks()).toBeGreaterThan(0);
    expect(server.proxy.requests.filter(({ path, query }) => /runs/.test(path) && query.has("agent_id"))).toEqual([]);

    await server.learn(n("a"), "notes", "likes tea");
    const { calibrated } = await deploy(fleet("three"), {
      freshContext: true,
      recalibrateMessage: n("new"),
      wait: false,
    });
    expect(calibrated).toMatchObject([{ steps: ["fresh-context", "recalibrate"], reply: undefined }, {}]);
    for (const { runId } of calibrated) await client.waitForRun(runId);
    const asked = (await modelRequests(n("new"))).map(({ messages }) => messages.map(({ role }) => role).join());
    expect(asked).toEqual(["system,user", "system,user"]);
    expect((await server.agent(n("a"))).memory.notes).toContain("likes tea");
  });

  test("a canary has copies of all that it could write, and no request of its life names production's", async () => {
    const { agent, deploy, client, stack, n } = bench(server, { "a.txt": "A guide." });
    const foreign = await letta.blocks.create({ label: n("foreign"), value: "theirs" });
    const fleet = (tools = [tool(n("old"))], args = [n("mcp")]) => ({
      shared_blocks: [block("board", "seed", true), { name: n("foreign"), existing: true }],
      mcp_servers: [{ name: n("server"), type: "stdio", ...mcpCommand(...args) }],
      agents: [
        agent("a", {
          embedding: EMBEDDING,
          shared_blocks: ["board", n("foreign")],
          folders: [{ name: n("docs"), files: ["a.txt"] }],
          archives: [{ name: n("cases") }],
          mcp_tools: [{ server: n("server") }],
          tools,
        }),
      ],
    });
    const { resources } = await deploy(fleet());
    const { id } = await server.state(n("a"));
    await server.learn(n("a"), "board", "likes tea");
    await letta.agents.passages.create(id, { text: "An old case." });
    const extra = await letta.blocks.create({ label: "extra", value: "attached by hand" });
    await letta.agents.blocks.attach(extra.id, { agent_id: id });
    const before = await server.agent(n("a"));
    const contents = await server.inventory(stack, [""]);

    server.proxy.reset();
    const canary = { canary: true };
    await expect(deploy(fleet([tool(n("old"), "two")]), canary)).rejects.toThrow(/tool's name is server-wide/);
    await expect(deploy(fleet(undefined, ["other"]), canary)).rejects.toThrow(/MCP server's tools/);
    expect(server.proxy.writes()).toEqual([]);

    const name = `CANARY-${n("a")}`;
    for (const result of ["one", "two"]) await deploy(fleet([tool(n("old")), tool(n("new"), result)]), canary);
    expect((await server.agent(name)).memory).toEqual(before.memory);
    expect(await server.toolsOf(name)).toEqual([n("mcp"), n("new"), n("old")]);
    expect(await server.filesOf(name)).toEqual({ "a.txt": "A guide." });
    expect(await client.listPassages(name)).toMatchObject([{ text: "An old case." }]);
    for (const label of ["board", n("foreign"), "extra"]) await server.learn(name, label, "only the canary");
    await deploy(fleet(), { canary: true, cleanup: true });

    const written = server.proxy.writes().map(({ path }) => path);
    expect(resources.filter((each) => written.some((path) => path.includes(each.id)))).toEqual([]);
    expect(await server.agent(n("a"))).toEqual(before);
    expect(await server.inventory(stack, [""])).toEqual(contents);
    expect(await server.list("/v1/blocks/", { tags: [`lettaform:stack:${stack}/canary`] })).toEqual([]);
    for (const each of [foreign, extra]) await letta.blocks.delete(each.id);
  });

  test("in the default stack, cleanup and destroy take only the file's own", async () => {
    const { agent, client, n } = bench(server);
    const file = (name: string) => ({
      config: {
        shared_blocks: [block(n("both"), "x", false), block(n(name), "y", false)],
        agents: [agent(name, { shared_blocks: [n("both"), n(name)] })],
      },
    });
    const gone = ({ plan }) => plan.changes.map(({ kind, name }) => `${kind} ${name.replace(n(""), "")}`).sort();
    for (const canary of [false, true]) for (const name of ["a", "b"]) await client.deploy(file(name), { canary });
    const cleanup = { canary: true, cleanup: true };
    expect(gone(await client.deploy(file("a"), cleanup))).toEqual(["agent CANARY-a", "block CANARY-a"]);
    expect(gone(await client.deploy(file("b"), cleanup))).toContain("block CANARY-both");
    await expect(client.destroy(file("a"))).rejects.toThrow(/--force/);
    expect(gone(await client.destroy(file("a"), { force: true }))).toEqual(["agent a", "block a"]);
    expect(gone(await client.destroy(file("b"), { force: true }))).toEqual(["agent b", "block b", "block both"]);
  });

  test("no stack of an app is promoted until every stack's checks have passed", async () => {
    const { client, stack, n } = bench(server);
    const app = (policy: string, reply: string) => {
      const built = newApp();
      const common = new FleetStack(built, stack);
      const shared = new SharedBlock(common, "policy", { owner: Owner.CODE, content: Content.fromText(policy) });
      const team = new FleetStack(built, n("team"));
      new Agent(team, n("a"), {
        model: MODEL,
        sharedBlocks: [SharedBlock.fromId(team, "policy", shared.id)],
        checks: [{ message: say(reply), pattern: "fine" }],
      });
      return built;
    };
    const promotion = { canary: true, promote: true, cleanup: true };
    await client.deploy(app("one", "fine"));
    await expect(client.deploy(app("two", "wrong"), promotion)).rejects.toThrow(/checks failed/);
    expect((await server.agent(`CANARY-${n("a")}`)).memory).toEqual({ policy: "two" });
    expect((await server.agent(n("a"))).memory).toEqual({ policy: "one" });
    expect(await client.deploy(app("two", "fine"), promotion)).toHaveLength(6);
    expect((await server.agent(n("a"))).memory).toEqual({ policy: "two" });
    expect(await server.agent(`CANARY-${n("a")}`)).toBeUndefined();
    await client.destroy(app("two", "fine"), { force: true });
  });

  test("apply takes the flags, and says which check failed", async () => {
    const { agent, project, env, stack, n } = bench(server);
    const checks = [{ message: say("no\u001b[2J"), pattern: "yes" }];
    project.write({ "agents.yml": JSON.stringify({ agents: [agent("a", { checks })] }) });
    const apply = (...flags: string[]) => project.cli(["apply", "--stack", stack, ...flags], { env });
    expect(await apply("--promote")).toMatchObject({ code: 1, stderr: expect.stringContaining("need --canary") });
    expect(await apply("--compact-match", "")).toMatchObject({ code: 1, stderr: expect.stringContaining("empty") });
    const { code, stderr } = await apply("--canary", "--promote");
    expect([code, stderr.includes("\u001b")]).toEqual([1, false]);
    expect(stderr).toMatch(/FAILED.*expected {2}\/yes\/.*got +"no.*nothing was promoted/s);
    expect(await server.agent(n("a"))).toBeUndefined();
  });
});
