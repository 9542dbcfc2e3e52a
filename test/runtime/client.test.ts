import { expect, test } from "vitest";
import { RuntimeClient, RuntimeRefusal } from "../../src/targets/runtime/client";
import { freePort } from "../support/http";
import { RUNTIME_MODEL, useRuntime } from "../support/runtime";

const runtime = useRuntime();
const connect = (url: string, token?: string) => RuntimeClient.connect({ url, token, label: url }, runtime.context);

test("joins a chunked listing, and hears a turn's events", async () => {
  const memory_blocks = [..."abcdefg"].map((label) => ({ label, value: `text of ${label}` }));
  const { agent } = await runtime.client.request("agent_create", { body: { model: RUNTIME_MODEL, memory_blocks } });
  const { entries } = await runtime.client.request("list_memory", { agent_id: agent.id });
  expect(entries).toHaveLength(8);
  expect(await runtime.promptSeenBy(agent.id)).toContain("text of g");
});

test("a refusal and a silence are errors", async () => {
  await expect(runtime.client.request("agent_retrieve", { agent_id: "agent-none" })).rejects.toThrow(RuntimeRefusal);
  await expect(runtime.client.request("no_such_command", {}, 200)).rejects.toThrow(/^No answer to no_such_command/);
});

test("says in one line that the token is wrong or missing, or that nothing listens", async () => {
  const url = runtime.remoteEnv.LETTA_BASE_URL;
  await expect(connect(url, "wrong")).rejects.toThrow(/^ws:\S+ refused the token\.[^\n]*$/);
  await expect(connect(url)).rejects.toThrow(/^ws:\S+ needs a token\.[^\n]*$/);
  await expect(connect(`ws://127.0.0.1:${await freePort()}`)).rejects.toThrow(/^Cannot reach \S+ \(ECONNREFUSED\)/);
});

test("a request fails at once when the connection has gone", async () => {
  const client = await connect(runtime.remoteEnv.LETTA_BASE_URL, runtime.remoteEnv.LETTA_API_KEY);
  const unanswered = expect(client.request("no_such_command")).rejects.toThrow("was lost");
  await client.close();
  await unanswered;
  await expect(client.request("app_server_info")).rejects.toThrow("was lost");
});
