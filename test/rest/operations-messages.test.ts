import { expect, test } from "vitest";
import * as sdk from "../../src/sdk/operations";
import { modelRequests, promptSeenBy, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { callTool, DEFAULT_REPLY, failWith, SUMMARY, say, sayAfter } from "../support/script";
import { describeRest } from "../support/suites";

describeRest("messages and runs", () => {
  const corner = useCorner();
  const { letta, cli } = corner;
  const memory_blocks = [{ label: "notes", value: "Nothing." }];
  const remember = (text: string) => callTool("memory_insert", { label: "notes", new_string: text });
  const notesOf = async (agent_id: string) => (await letta.agents.blocks.retrieve("notes", { agent_id })).value;

  test("each way of sending prints the reply, with no control character", async () => {
    const { name } = await corner.agent("plain");
    for (const flags of [[], ["--stream"], ["--sync"]]) {
      expect(await cli("send", name, say("你好 \x1b[2Jworld"), ...flags)).toEqual({
        code: 0,
        stdout: "你好 \\u001b[2Jworld\n",
        stderr: "",
      });
    }
    const history = await corner.json("get", "messages", name, "-l", "3");
    expect(history.map(({ role }) => role)).toEqual(["assistant", "user", "assistant"]);
    expect(history[0].text).toBe("你好 \x1b[2Jworld");
  });

  test("a failed model, or a run cut at its step limit, is a failure", async () => {
    const { name } = await corner.agent("failing", { memory_blocks });
    for (const flags of [[], ["--stream"], ["--sync"]]) {
      const { code, stderr } = await cli("send", name, failWith(), ...flags);
      expect([code, stderr]).toEqual([1, expect.stringContaining("A scripted failure")]);
    }
    const cut = await sdk.sendMessage(corner.session, name, remember("x"), { maxSteps: 1 });
    expect(cut).toMatchObject({ status: "failed", stopReason: "max_steps" });
    expect((await corner.json("runs", "-a", name))[0]).toMatchObject({ status: "completed", outcome: "failed" });
  });

  test("a message whose reply is lost is not sent twice", async () => {
    const { name } = await corner.agent("lost");
    corner.proxy.intercept = ({ method }) => (method === "POST" ? "drop-reply" : undefined);
    await expect(sdk.sendMessage(corner.session, name, "hi")).rejects.toThrow("Cannot reach");
    expect(corner.proxy.writes()).toHaveLength(1);
  });

  test.each(["poll", "stream", "sync"] as const)("by %s, a guarded tool runs only when approved", async (delivery) => {
    const tool_rules = [{ type: "requires_approval", tool_name: "memory_insert" }];
    const { id } = await corner.agent(`guarded-${delivery}`, { memory_blocks, tool_rules });
    const denied = await sdk.sendMessage(corner.session, id, remember("first"), { delivery });
    expect(denied).toMatchObject({ status: "completed", denied: ["memory_insert"] });
    expect(await notesOf(id)).not.toContain("first");

    const asked = [];
    const approve = async (request) => asked.push(JSON.parse(request.input)) > 0;
    await sdk.sendMessage(corner.session, id, remember("second"), { delivery, approve });
    expect(asked).toMatchObject([{ new_string: "second" }]);
    expect(await notesOf(id)).toContain("second");
  });

  test("an agent left waiting for approval says so, and cancel-messages frees it", async () => {
    const tool_rules = [{ type: "requires_approval", tool_name: "memory_insert" }];
    const { name } = await corner.agent("stuck", { memory_blocks, tool_rules });
    const run = (await cli("send", name, remember("x"), "--no-wait")).stdout.trim();
    expect((await cli("run", run, "--wait")).code).toBe(1);
    expect((await cli("send", name, "hi")).stderr).toMatch(/approv/i);
    expect((await cli("cancel-messages", name)).stderr).toContain(run);
    expect((await cli("send", name, "hi")).stdout).toContain(DEFAULT_REPLY);
  });

  test("a run can be started, watched, waited for and deleted", async () => {
    const { name } = await corner.agent("slow");
    const late = await sdk.sendMessage(corner.session, name, sayAfter(4000, "Done."), { timeout: 1 });
    expect(late).toMatchObject({ status: "timeout", error: expect.stringContaining(late.runId) });
    expect(await sdk.listRuns(corner.session, { agent: name, active: true })).toMatchObject([{ id: late.runId }]);
    await expect(sdk.resetMessages(corner.session, name, { timeout: 0.1 })).rejects.toThrow("still busy");
    expect(await corner.json("run", late.runId, "--wait", "--messages")).toMatchObject([
      { role: "user" },
      { text: "Done." },
    ]);
    expect((await cli("run-delete", late.runId)).stderr).toContain("cannot delete runs");
    const second = await sdk.startRun(corner.session, name, sayAfter(10_000));
    expect(await sdk.deleteRun(corner.session, second.id)).toEqual({ cancelled: true, deleted: false });
    expect((await cli("get", "run", "run-0")).stderr).toContain("There is no run");
  });

  test("a bulk send asks first, and one failure does not stop the rest", async () => {
    const tags = [corner.tag, corner.name("bulk")];
    const agents = await Promise.all(["bulk-1", "bulk-2", "bulk-3"].map((stem) => corner.agent(stem, { tags })));
    const nonce = unique("bulk");
    expect((await cli("send", "--tags", tags.join(","), nonce)).stderr).toContain("--confirm");
    expect((await cli("send", "--tags", "", nonce, "--confirm")).stderr).toContain("empty");
    expect(corner.proxy.writes()).toEqual([]);

    corner.proxy.intercept = ({ path }) => (path.includes(agents[1].id) ? { status: 400 } : undefined);
    const { code, stdout } = await cli("send", "--all", corner.name("bulk-*"), nonce, "--confirm", "-o", "json");
    expect([code, ...JSON.parse(stdout).map(({ status }) => status)]).toEqual([1, "completed", "failed", "completed"]);
    expect(await modelRequests(nonce)).toHaveLength(2);
  });

  test("conversations keep their own history, and recompile reaches them all", async () => {
    const { id, name } = await corner.agent("threads");
    const conversationId = await sdk.createConversation(corner.session, name);
    expect((await sdk.sendMessage(corner.session, name, "aside", { conversationId })).reply).toBe(DEFAULT_REPLY);
    const texts = async (options = {}) =>
      (await sdk.listMessages(corner.session, name, options)).map(({ text }) => text);
    expect(await texts({ conversationId })).toEqual(["aside", DEFAULT_REPLY]);
    expect(await texts()).toEqual([]);
    expect(await corner.json("get", "conversations", name)).toMatchObject([{ id: conversationId }]);

    await letta.agents.update(id, { system: "A newer prompt." });
    expect((await cli("recompile", name)).stderr).toContain("2 conversations");
    expect(await promptSeenBy(id, conversationId)).toContain("A newer prompt.");
  });

  test("the whole history is read in order across pages, then compacted and reset", async () => {
    const said = Array.from({ length: 130 }, (_, index) => `message ${index}`);
    const initial_message_sequence = said.map((content) => ({
      role: "user",
      content,
    }));
    const { id, name } = await corner.agent("long", { initial_message_sequence });
    expect((await corner.json("messages", name, "--all")).map(({ text }) => text)).toEqual(said);
    expect((await corner.json("messages", name)).map(({ text }) => text)).toEqual(said.slice(-10));

    const { before, after, summary } = await corner.json("compact-messages", name);
    expect([after < before, summary]).toEqual([true, expect.stringContaining(SUMMARY)]);
    await cli("reset-messages", name);
    expect((await letta.agents.retrieve(id)).message_ids).toHaveLength(1);
  });
});
