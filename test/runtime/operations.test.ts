import { existsSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { deployConfig, planConfig } from "../../src/sdk/fleet";
import * as sdk from "../../src/sdk/operations";
import { exportYaml } from "../../src/sdk/yaml-transfer";
import { RuntimeClient } from "../../src/targets/runtime/client";
import { mcpCommand } from "../support/mcp";
import { Project } from "../support/project";
import { OTHER_RUNTIME_MODEL, RUNTIME_MODEL, useRuntime } from "../support/runtime";
import { callTool, DEFAULT_REPLY, failWith, SUMMARY, say, sayAfter } from "../support/script";

describe("operations on the runtime", () => {
  const runtime = useRuntime();
  let project: Project;
  let session: Parameters<typeof sdk.sendMessage>[0];
  let id: string;
  const cli = (...args: string[]) => project.cli(args);
  const json = async (...args: string[]) => JSON.parse((await cli(...args, "-o", "json")).stdout);
  const shell = (command: string) => callTool("Bash", { command, description: "A test" });

  beforeAll(async () => {
    project = new Project({}, runtime.remoteEnv);
    session = { ...runtime.context, target: { local: true } };
    const memory_blocks = [{ label: "notes", value: "Nothing yet.", description: "Notes" }];
    const body = { name: "triage", model: RUNTIME_MODEL, system: "Help.", tags: ["a", "b"], memory_blocks };
    id = (await runtime.client.request("agent_create", { body })).agent.id;
  });
  afterAll(() => project?.remove());

  test("an agent that is deleted before its memory is listed is left out", async () => {
    const remote = { ...session, env: { ...session.env, ...runtime.remoteEnv }, target: {} };
    const body = { name: "goes", model: RUNTIME_MODEL };
    const agent_id = (await runtime.client.request("agent_create", { body })).agent.id;
    // It goes once all three commands have listed it.
    const { request } = RuntimeClient.prototype;
    const deletion = Promise.withResolvers();
    let waiting = 3;
    const spy = vi.spyOn(RuntimeClient.prototype, "request").mockImplementation(async function (type, fields, timeout) {
      if (type === "list_memory" && fields.agent_id === agent_id) {
        if (--waiting === 0) deletion.resolve(request.call(this, "agent_delete", { agent_id }));
        await deletion.promise;
      }
      return request.call(this, type, fields, timeout);
    });
    onTestFinished(() => spy.mockRestore());
    const found = await Promise.all([
      sdk.listItems(remote, "block"),
      sdk.listItems(remote, "agent", { wide: true }),
      exportYaml(remote),
    ]);
    expect(found).toMatchObject([[{ name: "notes" }], [{ id }], { agents: 1 }]);
  });

  test("agents, blocks and models are listed, and secrets masked", async () => {
    await runtime.client.request("secret_apply", { agent_id: id, set: { CRM_TOKEN: "hush-hush" }, unset: [] });
    expect(await json("get", "agents", "--tags", "a,b")).toMatchObject([{ id, name: "triage", tags: ["a", "b"] }]);
    expect(await json("get", "agents", "--tags", "a,c")).toEqual([]);
    expect(await json("report", "memory", "triage")).toMatchObject([{ label: "notes", characters: 12 }]);
    expect(await json("describe", "agent", id)).toMatchObject({
      blocks: ["notes"],
      secrets: { CRM_TOKEN: "(sensitive)" },
    });
    expect((await json("get", "models")).map(({ name }) => name)).toContain(RUNTIME_MODEL);
    expect((await json("health")).version).toContain("Letta Code");
  });

  test("a question about a tool call is withdrawn when the turn ends", async () => {
    let asked: AbortSignal | undefined;
    const approve = (_request: unknown, signal: AbortSignal) => {
      asked = signal;
      void sdk.cancelMessages(session, "unanswered");
      return new Promise<boolean>(() => {});
    };
    // With no model named, it gets the one that the other agents use.
    await sdk.createAgent(session, "unanswered");
    expect(await json("describe", "agent", "unanswered")).toMatchObject({ model: RUNTIME_MODEL });
    expect((await sdk.sendMessage(session, "unanswered", shell("true"), { approve })).status).not.toBe("completed");
    expect(asked?.aborted).toBe(true);
    await sdk.deleteItem(session, "agent", "unanswered", { force: true });
  });

  test.each([null, "Strict"])("the permission mode %s is refused", async (permissionMode) => {
    await expect(sdk.sendMessage(session, "triage", "Hi", { permissionMode })).rejects.toThrow("permission mode");
  });

  test("a reply is printed, streamed or not, and kept in the history", async () => {
    for (const flags of [[], ["--stream"]]) {
      expect(await cli("send", "triage", say("你好 \x1b[2Jworld"), ...flags)).toMatchObject({
        code: 0,
        stdout: "你好 \\u001b[2Jworld\n",
      });
    }
    expect((await json("messages", "triage", "--all")).map(({ role }) => role)).toEqual([
      "user",
      "assistant",
      "user",
      "assistant",
    ]);
    expect(await cli("send", "triage", failWith())).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("A scripted failure"),
    });
  });

  test("no shell command runs unapproved, not even one that only reads", async () => {
    const touch = shell(`touch ${project.path("ran")}`);
    expect((await cli("send", "triage", touch)).stderr).toContain("was denied Bash");
    expect((await sdk.sendMessage(session, id, shell("ls"))).denied).toEqual(["Bash"]);
    expect(existsSync(project.path("ran"))).toBe(false);

    await cli("send", "triage", touch, "--permission-mode", "unrestricted");
    expect(existsSync(project.path("ran"))).toBe(true);
    // The runtime remembers a conversation's last mode.
    expect((await sdk.sendMessage(session, id, shell("ls"))).denied).toEqual(["Bash"]);
    const approved = await sdk.sendMessage(session, id, shell("echo $((6 * 7))"), { approve: async () => true });
    expect(approved.messages.find(({ role }) => role === "tool_result").text).toContain("42");
  });

  test("a turn is waited for, cancelled, or stopped at the time limit", async () => {
    const slow = sdk.sendMessage(session, id, sayAfter(6000));
    const compact = () => sdk.compactMessages(session, id, { timeout: 0.1 });
    const operations = await runtime.target.operations();
    await vi.waitFor(
      async () => expect(await operations.messaging.isBusy({ agent: { id, name: "" } })).toBe(true),
      60_000,
    );
    await expect(compact()).rejects.toThrow("still busy");
    expect(await sdk.cancelMessages(session, id)).toHaveLength(1);
    expect((await slow).status).toBe("cancelled");
    expect((await sdk.sendMessage(session, id, sayAfter(3000), { timeout: 0.5 })).status).toBe("timeout");
    expect((await sdk.sendMessage(session, id, "again")).reply).toBe(DEFAULT_REPLY);
    expect((await sdk.compactMessages(session, id)).summary).toContain(SUMMARY);
  });

  test("an agent is made, changed, copied with what it learned, and deleted", async () => {
    await json("create", "agent", "scratch", "-m", RUNTIME_MODEL, "-c", "20000", "-s", "First.", "--tags", "x");
    const made = await json("update", "agent", "scratch", "-m", OTHER_RUNTIME_MODEL, "-s", "Second.");
    expect(await json("describe", "agent", "scratch")).toMatchObject({
      model: OTHER_RUNTIME_MODEL,
      contextWindow: 20_000,
      systemPrompt: "Second.",
      tags: ["x"],
    });
    expect(await runtime.promptSeenBy(made.id)).toMatch(/Second\.[\s\S]*memory/i);

    await runtime.shell(id, "echo ' Likes tea.' >> notes.md && git commit -qam Learn");
    const copy = await json("duplicate", "agent", "triage", "twin");
    expect(await runtime.promptSeenBy(copy.id)).toContain("Likes tea.");
    const results = await json("send", "--all", "t*", say("Here."), "--confirm");
    expect(results.map(({ agent, reply }) => `${agent.name}: ${reply}`)).toEqual(["triage: Here.", "twin: Here."]);

    await json("delete-all", "agents", "--pattern", "^(TWIN|scr)", "--force");
    expect(await json("get", "agents")).toMatchObject([{ name: "triage" }]);
  });

  test("a deployed agent shows its stack, what it learned, and is copied without marks", async () => {
    project.write({ "docs/returns.md": "Five days.", "docs/prices.txt": "Ten." });
    const block = (owner: string, text: string) => ({ owner, description: "A block", content: { text } });
    const memory = { notes: block("agent", "One.\n"), gone: block("agent", "Two."), rules: block("code", "Be kind.") };
    const resources = {
      manuals: ["folder", { name: "manuals", files: [{ glob: "docs/*" }] }],
      crm: ["mcp_server", { name: "crm", transport: "stdio", ...mcpCommand("find"), env: { KEY: "hush-hush" } }],
      clerk: [
        "agent",
        { name: "clerk", model: RUNTIME_MODEL, memory, folders: ["manuals"], tools: [{ mcp_server: "crm" }] },
      ],
    };
    const declarations = Object.entries(resources).map(([key, [kind, config]]) => ({
      key,
      kind,
      config,
      origin: { where: key },
    }));
    const fleet = { stack: "shop", root: project.dir, declarations, lookups: [] } as never;
    expect((await deployConfig(session, fleet)).errors).toEqual([]);
    const clerk = await json("describe", "agent", "clerk");
    expect(clerk).toMatchObject({
      stack: "shop",
      tags: [],
      blocks: ["gone", "notes", "rules"],
      folders: ["manuals"],
      files: 2,
    });
    expect(await json("learned")).toEqual([]);
    const servers = await sdk.listItems(session, "mcp_server");
    expect(servers).toMatchObject([{ name: "crm", stack: "shop", env: { KEY: "(sensitive)" } }]);

    const own = "printf -- '---\\nname: Own\\ndescription: Mine\\n---\\nMy idea.' > own.md";
    await runtime.shell(
      clerk.id,
      `echo Tea. >> notes.md && rm gone.md && ${own} && git add -A && git commit -qm Learn`,
    );
    const learned = [
      { label: "gone", missing: true },
      { label: "notes", diff: expect.arrayContaining([" One.", "+Tea."]) },
      { label: "own", seed: "", value: "My idea." },
    ];
    expect(await json("learned", "clerk")).toMatchObject(learned);
    expect(await sdk.listLearned(session)).toMatchObject(learned);

    await sdk.updateAgent(session, "clerk", { tags: ["extra"] });
    await sdk.duplicateItem(session, "agent", "clerk", "clerk-copy");
    const copy = await sdk.describeItem(session, "agent", "clerk-copy");
    expect(copy).toMatchObject({ tags: ["extra"], blocks: ["notes", "own", "rules"], files: 2 });
    expect(copy.stack).toBeUndefined();
    expect((await planConfig(session, fleet)).plan.changes).toEqual([]);
    await sdk.deleteAll(session, "agent", { pattern: "^clerk", force: true });
    expect(await json("get", "agents")).toMatchObject([{ name: "triage" }]);
  });

  test("what the runtime lacks is refused in one line", async () => {
    const commands = [
      "runs",
      "get tools",
      "get archival triage",
      "context triage",
      "reset-messages triage",
      "cleanup all",
    ];
    for (const command of [...commands, "export agent triage", "send triage hi --no-wait"]) {
      const { code, stderr } = await cli(...command.split(" "));
      expect([code, stderr], command).toEqual([
        1,
        expect.stringMatching(/^Error: The Letta Code runtime has no .*\n$/),
      ]);
    }
  });
});
