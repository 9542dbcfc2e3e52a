import { toFile } from "@letta-ai/letta-client";
import { expect, it, onTestFinished } from "vitest";
import { EMBEDDING, LETTA_URL, lettaClient, MODEL, modelRequests, promptSeenBy, unique } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { tinyPdf } from "../support/pdf";
import { startProxy } from "../support/proxy";
import { callTool, DEFAULT_REPLY, EMBEDDING_FAILS, failWith, SUMMARY, say } from "../support/script";
import { describeRest } from "../support/suites";

const letta = lettaClient();

async function newAgent(extra = {}) {
  const agent = await letta.agents.create({ name: unique("fixture"), model: MODEL, ...extra });
  onTestFinished(async () => void (await letta.agents.delete(agent.id)));
  return agent;
}

async function send(agentId, input) {
  return (await letta.agents.messages.create(agentId, { input })).messages;
}

describeRest("the test server", () => {
  it("lets an agent edit its memory through a message", async () => {
    const agent = await newAgent({ memory_blocks: [{ label: "notes", value: "Nothing yet." }] });
    const edit = { label: "notes", old_string: "Nothing yet.", new_string: "Likes tea." };
    expect((await send(agent.id, callTool("memory_replace", edit, "Noted."))).at(-1).content).toBe("Noted.");
    expect((await letta.agents.blocks.retrieve("notes", { agent_id: agent.id })).value).toBe("Likes tea.");

    const conversation = await letta.conversations.create({ agent_id: agent.id });
    expect(await promptSeenBy(agent.id, conversation.id)).toContain("Likes tea.");
  });

  it("follows only the latest script, and shows what the model received", async () => {
    const agent = await newAgent({ system: "Be brief." });
    const nonce = unique("nonce");
    await expect(send(agent.id, failWith(400))).rejects.toThrow("A scripted failure");
    expect((await send(agent.id, nonce)).at(-1).content).toBe(DEFAULT_REPLY);
    expect(await modelRequests(nonce)).toMatchObject([{ model: "gpt-4.1" }]);
    expect(await promptSeenBy(agent.id)).toContain("Be brief.");
  });

  it("streams a reply in pieces", async () => {
    const agent = await newAgent();
    const request = { input: say("one two three"), streaming: true, stream_tokens: true };
    const pieces = [];
    for await (const event of await letta.agents.messages.create(agent.id, request)) {
      if (event.message_type === "assistant_message") pieces.push(event.content);
    }
    expect(pieces).toEqual(["one ", "two three"]);
  });

  it("compacts a conversation", async () => {
    const agent = await newAgent();
    for (const word of ["one", "two", "three"]) await send(agent.id, say(word));
    const result = await letta.agents.messages.compact(agent.id, { compaction_settings: { mode: "all" } });
    expect(result.summary).toContain(SUMMARY);
    expect(result.num_messages_after).toBeLessThan(result.num_messages_before);
    expect((await send(agent.id, say("still here"))).at(-1).content).toBe("still here");
  });

  it.each([
    ["notes.txt", Buffer.from("Refunds take five days."), { processing_status: "completed" }],
    ["manual.pdf", tinyPdf("Hold (both) keys."), { processing_status: "completed", content: /Hold \(both\) keys/ }],
    ["broken.txt", Buffer.from(EMBEDDING_FAILS), { processing_status: "error" }],
  ])("processes %s", async (name, bytes, { processing_status, content }) => {
    const folder = await letta.folders.create({ name: unique("fixture"), embedding: EMBEDDING });
    onTestFinished(async () => void (await letta.folders.delete(folder.id)));
    await letta.folders.files.upload(folder.id, { file: await toFile(bytes, name) });
    const read = async () => (await letta.folders.files.list(folder.id, { include_content: true })).items[0];
    await expect.poll(read, { timeout: 120_000, interval: 250 }).toMatchObject({ processing_status });
    if (content) expect((await read()).content).toMatch(content);
  });

  it("runs the tools of a stdio MCP server", async () => {
    const name = unique("report", "_");
    const config = { mcp_server_type: "stdio", ...mcpCommand(name), env: { REGION: "north" } };
    const server = await letta.mcpServers.create({ server_name: unique("fixture"), config });
    onTestFinished(async () => void (await letta.mcpServers.delete(server.id)));
    const tools = await letta.mcpServers.tools.list(server.id);
    expect(tools).toMatchObject([{ name }]);

    const agent = await newAgent({ tool_ids: [tools[0].id] });
    const messages = await send(agent.id, callTool(name, { variable: "REGION" }));
    expect(messages.find((message) => message.message_type === "tool_return_message").tool_return).toBe("REGION=north");
  });

  it("can be reached through a proxy that records and intercepts", async () => {
    const proxy = await startProxy(LETTA_URL);
    onTestFinished(proxy.stop);
    const block = await letta.blocks.create({ label: "notes", value: "old" });
    onTestFinished(async () => void (await letta.blocks.delete(block.id)));
    const stored = async () => (await letta.blocks.retrieve(block.id)).value;
    const update = (value, interception) => {
      proxy.intercept = () => interception;
      return lettaClient(proxy.url).blocks.update(
        block.id,
        { value },
        { timeout: interception === "hang" ? 200 : 60_000 },
      );
    };

    await expect(update("a", "fail")).rejects.toThrow("Connection error");
    await expect(update("b", { status: 429 })).rejects.toMatchObject({ status: 429 });
    expect(await stored()).toBe("old");
    await expect(update("c", "drop-reply")).rejects.toThrow("Connection error");
    expect(await stored()).toBe("c");
    const rewrite = { request: { body: { value: "swapped" } }, reply: (body) => ({ ...body, label: "other" }) };
    expect(await update("d", rewrite)).toMatchObject({ value: "swapped", label: "other" });
    expect(await update("e")).toMatchObject({ value: "e" });
    expect(proxy.writes().map(({ body }) => body.value)).toEqual(["a", "b", "c", "d", "e"]);
    await expect(update("f", "hang")).rejects.toThrow("timed out");

    proxy.reset();
    await fetch(`${proxy.url}/v1/agents?limit=1`);
    expect(proxy.requests.map(({ path, query }) => `${path}?${query}`)).toContain("/v1/agents/?limit=1");
  });
});
