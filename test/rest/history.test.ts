import { statSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { applyYaml } from "../../src/sdk";
import * as sdk from "../../src/sdk/operations";
import { filesBelow, yamlAgent } from "../support/backups";
import { MODEL, modelRequests, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { callTool, DEFAULT_REPLY, failWith, SUMMARY, script } from "../support/script";
import { describeRest } from "../support/suites";

const HOUR_MS = 3_600_000;

describeRest("history and open runs", () => {
  const corner = useCorner();
  const { letta } = corner;
  const memory_blocks = [{ label: "notes", value: "Nothing." }];
  const tell = (agent: string, text: string, conversationId?: string) =>
    sdk.sendMessage(corner.session, agent, text, { delivery: "sync", conversationId });
  const tellUnstreamed = (conversation: string, input: string) =>
    letta.post(`/v1/conversations/${conversation}/messages`, { body: { input, streaming: false } });
  const fork = async (agent_id: string, source = "default") =>
    (await letta.post<{ id: string }>(`/v1/conversations/${source}/fork`, { query: { agent_id } })).id;
  const textsOf = (messages, wanted = "user") => messages.filter(({ role }) => role === wanted).map(({ text }) => text);
  const shown = async (agent: string, conversationId?: string) =>
    textsOf(await sdk.listMessages(corner.session, agent, { conversationId, all: true }));

  /** Deletes the agent, and gives the transcripts that were saved, by thread. */
  async function savedOnDelete(name: string) {
    await sdk.deleteAll(corner.session, "agent", { pattern: name, force: true });
    const files = filesBelow(corner.project.path(".lettaform/backups"));
    const own = files.filter(({ path }) => path.includes(name) && path.endsWith(".jsonl"));
    const rowsOf = (text = "") => text.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    return Object.fromEntries(own.map(({ path, text }) => [basename(path, ".jsonl"), rowsOf(text)]));
  }

  test("the default thread and its fork each keep what they share, after a compaction too", async () => {
    const { id, name } = await corner.agent("forked");
    await tell(id, "shared");
    const forked = await fork(id);
    expect([await shown(id), await shown(id, forked)]).toEqual([["shared"], ["shared"]]);
    await tell(id, "in the fork", forked);
    await sdk.compactMessages(corner.session, id);
    await tell(id, "later");
    const expected = [
      ["shared", "later"],
      ["shared", "in the fork"],
    ];
    expect([await shown(id), await shown(id, forked)]).toEqual(expected);
    const saved = await savedOnDelete(name);
    expect([textsOf(saved.default), textsOf(saved[forked])]).toEqual(expected);
    expect(textsOf(saved.default, "system").join()).toContain(SUMMARY);
  });

  test("a fork keeps the history of a deleted conversation, and no message outlives its threads unsaved", async () => {
    const { id, name } = await corner.agent("orphans");
    const original = await sdk.createConversation(corner.session, id);
    await tell(id, "in default");
    await tellUnstreamed(original, "inherited");
    const forked = await fork(id, original);
    for (const gone of [original, await fork(id)]) await letta.delete(`/v1/conversations/${gone}`);
    expect([await shown(id), await shown(id, forked)]).toEqual([["in default"], ["inherited"]]);
    const saved = await savedOnDelete(name);
    expect([textsOf(saved.default), textsOf(saved[forked])]).toEqual([["in default"], ["inherited"]]);
  });

  test("as on Cloud, a fork has the history that it was forked with", async () => {
    const { id } = await corner.agent("cloud");
    await tell(id, "shared");
    const conversationId = await fork(id);
    const session = { ...corner.session, env: { ...corner.session.env, LETTAFORM_CLOUD: "1" } };
    expect(textsOf(await sdk.listMessages(session, id, { conversationId }))).toEqual(["shared"]);
    await sdk.exportAgent(session, id, { file: "cloud.af" });
    const { transcripts } = JSON.parse(corner.project.read("cloud.transcripts.json"));
    expect(textsOf(transcripts[1].messages)).toEqual(["shared"]);
  });

  test("a backup has every part of a message, every result of parallel calls, and approvals", async () => {
    const { id, name } = await corner.agent("parts", {
      memory_blocks,
      model_settings: { provider_type: "openai", parallel_tool_calls: true },
    });
    const calls = ["first-label", "second-label"].map((label) => ({ label, new_string: "x" }));
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "aW1hZ2U=" } };
    const texts = ["<system-reminder>A note.</system-reminder>One.", callTool("memory_insert", calls)];
    const content = [...texts.map((text) => ({ type: "text", text })), image];
    await letta.post(`/v1/agents/${id}/messages`, { body: { messages: [{ role: "user", content }] } });
    await letta.agents.update(id, { tool_rules: [{ type: "requires_approval", tool_name: "memory_insert" }] });
    await tell(id, callTool("memory_insert", calls[0]));

    const saved = (await savedOnDelete(name)).default;
    const having = (wanted: string) => saved.filter(({ role }) => role === wanted);
    expect(having("user")[0]).toMatchObject({
      text: `One.\n${texts[1]}\n[image]`,
      details: { attachments: [{ source: { data: image.source.data } }] },
    });
    expect(textsOf(saved, "system").join()).toContain("A note.");
    const made = having("tool_call");
    expect(made.map(({ text }) => JSON.parse(text))).toEqual([...calls, calls[0]]);
    expect(having("tool_result").map(({ callId }) => callId)).toEqual(made.map(({ callId }) => callId));
    expect(textsOf(saved, "tool_result")[1]).toContain("second-label");
    expect(having("approval")).toMatchObject([{ callId: made[2].callId, text: expect.stringMatching(/^Denied: /) }]);
  });

  test("an export has every conversation in full beside it, without secrets; an import has the context", async () => {
    const secret = unique("hush");
    const { id, name } = await corner.agent("exported", { secrets: { CRM_TOKEN: secret } });
    const aside = await sdk.createConversation(corner.session, id);
    await tell(id, "compacted");
    await sdk.compactMessages(corner.session, id);
    await Promise.all([tell(id, `recent ${secret}`), tell(id, "aside", aside)]);
    const { stderr } = await corner.cli("export", "agent", name, "-o", "whole.af");
    expect(stderr).toMatch(/messages to .*whole\.transcripts\.json\.\nAn import brings back only/);
    const { version, transcripts } = JSON.parse(corner.project.read("whole.transcripts.json"));
    expect([version, ...transcripts.map(({ name, messages }) => [name, ...textsOf(messages)])]).toEqual([
      1,
      ["default", "compacted", "recent (sensitive)"],
      [aside, "aside"],
    ]);
    expect(statSync(corner.project.path("whole.transcripts.json")).mode & 0o777).toBe(0o600);
    expect(corner.project.read("whole.af")).not.toContain(secret);
    const imported = await sdk.importAgent(corner.session, "whole.af", { appendCopy: true });
    expect(await shown(imported.id)).toEqual(["recent (sensitive)"]);
  });

  test("a conversation's unstreamed turn holds up a deploy only while it lasts", async () => {
    const name = corner.name("open");
    const deploy = (value: string) => {
      const agent = yamlAgent(name, MODEL, { system_prompt: { value }, tags: [corner.tag] });
      return applyYaml(corner.session, { config: { agents: [agent] } }, { stack: name, idleTimeout: 0.5 });
    };
    await deploy("One.");
    const conversationId = await sdk.createConversation(corner.session, name);
    const { runId, reply } = await tell(name, "ours", conversationId);
    expect(reply).toBe(DEFAULT_REPLY);
    await expect.poll(async () => (await letta.runs.retrieve(runId)).status, { timeout: 60_000 }).toBe("completed");

    await tellUnstreamed(conversationId, "an app's");
    const [ended] = await sdk.listRuns(corner.session, { agent: name });
    expect(ended).toMatchObject({ status: "created", stopReason: "end_turn" });
    await expect(tellUnstreamed(conversationId, failWith())).rejects.toThrow();
    await deploy("Two.");

    // Its first step has ended, and its second outlasts the test.
    const nonce = unique("busy");
    const steps = script(
      { tool: "memory_insert", args: { label: "none", new_string: "x" } },
      { say: "", delayMs: 50_000 },
    );
    tellUnstreamed(conversationId, `${nonce} ${steps}`).catch(() => undefined);
    await expect.poll(async () => (await modelRequests(nonce)).length, { timeout: 60_000 }).toBeGreaterThan(1);
    await expect(deploy("Three.")).rejects.toThrow("Still in a turn");
    await expect(sdk.recompile(corner.session, name, { conversationId, timeout: 0.1 })).rejects.toThrow("still busy");
  });

  test("runs that a restart left open end after a silent hour, and thousands of open runs cost pages", async () => {
    const { id } = await corner.agent("stale");
    const ago = (hours: number) => new Date(Date.now() - hours * HOUR_MS).toISOString();
    const run = (name: string, hours: number, status = "running") => ({
      id: name,
      agent_id: id,
      status,
      created_at: ago(hours),
    });
    const many = (count: number, hours: number) =>
      Array.from({ length: count }, (_, index) => run(`open-${hours}-${index}`, hours, "created"));
    const answered = many(20, 0.5);
    const runs = [run("new", 0), ...answered, run("long", 2), run("crashed", 3), ...many(1500, 4), ...many(5000, 25)];
    const said = (run_id: string, hours: number) => ({
      id: run_id,
      run_id,
      date: ago(hours),
      message_type: "assistant_message",
    });
    const messages = [said("crashed", 2), said("long", 0.6), ...answered.map((each) => said(each.id, 0.5))];
    corner.proxy.intercept = ({ path, query }) => {
      if (path.endsWith("/messages")) return { status: 200, body: messages };
      const start = runs.findIndex(({ id }) => id === query.get("before")) + 1;
      const body = runs.slice(start, start + Number(query.get("limit")));
      return path === "/v1/runs/" ? { status: 200, body } : undefined;
    };
    const active = await sdk.listRuns(corner.session, { agent: id, active: true });
    expect(active.map(({ id }) => id)).toEqual(["new", "long"]);
    expect(corner.proxy.requests.filter(({ path }) => /runs|messages/.test(path))).toHaveLength(3);
  });
});
