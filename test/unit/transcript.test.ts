// When a reading is vouched for under the lock, and when it must be made again.
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { RestClient } from "../../src/targets/rest/client";
import { Transcript } from "../../src/targets/rest/transcript";
import { sendJson, serve } from "../support/http";

afterEach(() => vi.useRealTimers());

const agent = (id: number, more = {}) => ({ id: `agent-${id}`, llm_config: {}, tags: ["a", "b"], ...more });

async function recorded() {
  vi.useFakeTimers({ toFake: ["performance"] });
  const answers: Record<string, unknown> = {
    "/v1/agents/": Array.from({ length: 50 }, (_, id) => agent(id)),
    "/v1/agents/count": 50,
    "/v1/blocks/": [{ id: "block-1", value: "One." }],
  };
  const asked: URL[] = [];
  const server = await serve(({ url, response }) => {
    asked.push(url);
    const answer = url.searchParams.has("after") ? [] : answers[url.pathname];
    sendJson(response, answer ? 200 : 404, answer ?? {});
  });
  onTestFinished(server.stop);
  const client = new RestClient({ kind: "rest", url: server.url }, { env: {}, cwd: ".", emit() {} });
  const transcript = new Transcript();
  await transcript.record(async () => {
    await client.list("/v1/agents/", { include: ["agent.tools", "agent.tags"] }, 50);
    await client.list("/v1/blocks/");
    await client.sendUnlessMissing((letta) => letta.get("/v1/blocks/block-2"));
  });
  return { answers, asked, transcript };
}

test("a quiet server is asked once more, without tools, and our own claim is no change", async () => {
  const { answers, asked, transcript } = await recorded();
  expect(asked.splice(0)).toHaveLength(4);
  answers["/v1/blocks/"] = [
    { id: "block-1", value: "One." },
    { id: "block-9", label: "lettaform_lock" },
  ];
  answers["/v1/agents/"] = Array.from({ length: 50 }, (_, id) => agent(id, { tags: ["b", "a"] }));
  expect(await transcript.stillHolds()).toBe(true);
  expect(asked).toHaveLength(4);
  expect(asked.join()).not.toContain("agent.tools");
});

test.for<[string, string, unknown]>([
  ["a block's text", "/v1/blocks/", [{ id: "block-1", value: "Learned." }]],
  ["an agent", "/v1/agents/", Array.from({ length: 50 }, (_, id) => agent(id, id ? {} : { updated_at: "now" }))],
  ["what was not found", "/v1/blocks/block-2", { id: "block-2" }],
  ["a listing that now fails", "/v1/blocks/", undefined],
])("a change to %s is noticed", async ([, path, answer]) => {
  const { answers, transcript } = await recorded();
  answers[path] = answer;
  expect(await transcript.stillHolds()).toBe(false);
});

test("a reading from before a pause is not vouched for", async () => {
  const { transcript } = await recorded();
  vi.advanceTimersByTime(5000);
  expect(await transcript.stillHolds()).toBe(false);
});
