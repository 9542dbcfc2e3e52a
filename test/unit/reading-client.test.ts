// When a reading is vouched for under the lock, and when it must be made again.
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { RestClient } from "../../src/targets/rest/client";
import { ReadingClient } from "../../src/targets/rest/reading-client";
import { sendJson, serve } from "../support/http";

afterEach(() => vi.useRealTimers());

const agent = (id: number, more = {}) => ({ id: `agent-${id}`, llm_config: {}, tags: ["a", "b"], ...more });

async function recorded() {
  vi.useFakeTimers({ toFake: ["performance"] });
  const answers: Record<string, unknown> = {
    "/v1/agents/": Array.from({ length: 50 }, (_, id) => agent(id)),
    "/v1/agents/count": 50,
    "/v1/blocks/": [{ id: "block-1", value: "One." }],
    "/v1/folders/source-1/files": [],
  };
  const asked: URL[] = [];
  const server = await serve(({ url, response }) => {
    asked.push(url);
    const answer = url.searchParams.has("after") ? [] : answers[url.pathname];
    sendJson(response, answer ? 200 : 404, answer ?? {});
  });
  onTestFinished(server.stop);
  const client = new ReadingClient(new RestClient({ kind: "rest", url: server.url }, { env: {}, cwd: ".", emit() {} }));
  await client.list("/v1/agents/", { include: ["agent.tools", "agent.blocks", "agent.tags"] });
  await Promise.all([client.list("/v1/blocks/"), client.list("/v1/blocks/")]);
  await client.sendUnlessMissing((letta) => letta.get("/v1/blocks/block-2"));
  await client.forMarked().list("/v1/folders/source-1/files");
  return { answers, asked, client };
}

test("a quiet server is asked once more, for little, and our own claim is no change", async () => {
  const { answers, asked, client } = await recorded();
  expect(asked.splice(0)).toHaveLength(5);
  answers["/v1/blocks/"] = [
    { id: "block-1", value: "One." },
    { id: "block-9", label: "lettaform_lock" },
  ];
  answers["/v1/agents/"] = Array.from({ length: 50 }, (_, id) => agent(id, { tags: ["b", "a"] }));
  expect(await client.stillHolds()).toBe(true);
  expect(asked).toHaveLength(4);
  expect(asked.join()).not.toMatch(/agent.tools|agent.blocks|files/);
});

test.for<[string, string, unknown]>([
  ["a block's text", "/v1/blocks/", [{ id: "block-1", value: "Learned." }]],
  ["an agent", "/v1/agents/", Array.from({ length: 50 }, (_, id) => agent(id, id ? {} : { updated_at: "now" }))],
  ["what was not found", "/v1/blocks/block-2", { id: "block-2" }],
  ["a listing that now fails", "/v1/blocks/", undefined],
])("a change to %s is noticed", async ([, path, answer]) => {
  const { answers, client } = await recorded();
  answers[path] = answer;
  expect(await client.stillHolds()).toBe(false);
});

test("a reading from before a pause is not vouched for", async () => {
  const { client } = await recorded();
  vi.advanceTimersByTime(5000);
  expect(await client.stillHolds()).toBe(false);
});
