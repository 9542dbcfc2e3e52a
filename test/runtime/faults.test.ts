// Cuts the connection at one request of a create, an update and a destroy on the runtime.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import WebSocket, { WebSocketServer } from "ws";
import type { Resources } from "../scenarios/harness";
import { runtimeServer } from "../scenarios/runtime-server";
import { coded, learned, merged, text } from "../scenarios/shorthand";
import { FULL_PROOF, SEED, workbench } from "../scenarios/workbench";
import { RUNTIME_MODEL as model, useRuntime } from "../support/runtime";

/** More than any of the three runs makes. */
const REQUESTS = 90;

const runtime = useRuntime();
const server = runtimeServer(runtime);

/** Passes requests on until the one at `cutAt`. That one and all after it are lost, or only their replies. */
async function startCutter() {
  const sockets = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const state = { cutAt: Infinity, lands: false, requests: 0, unanswered: new Set<string>() };
  sockets.on("connection", (client, { headers }) => {
    const upstream = new WebSocket(runtime.remoteEnv.LETTA_BASE_URL, {
      headers: { authorization: headers.authorization },
    });
    const opened = once(upstream, "open");
    onTestFinished(() => upstream.terminate());
    upstream.on("message", (data) => {
      state.unanswered.delete(JSON.parse(String(data)).request_id);
      if (client.readyState === WebSocket.OPEN) client.send(String(data));
    });
    client.on("message", async (data) => {
      const position = state.requests++;
      if (position >= state.cutAt) client.terminate();
      if (position > state.cutAt || (position === state.cutAt && !state.lands)) return;
      state.unanswered.add(JSON.parse(String(data)).request_id);
      await opened;
      upstream.send(String(data));
    });
  });
  await once(sockets, "listening");
  onTestFinished(() => sockets.close());
  return { state, url: `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}` };
}

const cases = FULL_PROOF
  ? [false, true].flatMap((lands) => Array.from({ length: REQUESTS }, (_, position) => ({ position, lands })))
  : fc.sample(fc.record({ position: fc.integer({ min: 48, max: 54 }), lands: fc.boolean() }), {
      seed: SEED,
      numRuns: 2,
    });

test.for(cases)(
  "a cut at request $position (it lands: $lands) doubles, leaks and loses nothing",
  async ({ position, lands }) => {
    const { state, url } = await startCutter();
    const { n, suffix, project, attempt, deploy, plan } = workbench(
      server,
      { "a.txt": "Alpha" },
      { LETTA_BASE_URL: url },
    );
    const underFault = async (fleet: Resources, options = {}) => {
      Object.assign(state, { cutAt: position, lands, requests: 0 });
      await attempt(fleet, options).catch(() => undefined);
      if (position === REQUESTS - 1) expect(state.requests, "REQUESTS must cover the run").toBeLessThan(REQUESTS);
      await expect.poll(() => state.unanswered.size, { timeout: 60_000 }).toBe(0);
      state.cutAt = Infinity;
      await deploy(fleet, options);
      expect((await plan(fleet, options)).changes).toEqual([]);
    };
    const left = async () =>
      (await runtime.client.request("agent_list", { query: { limit: 10_000 } })).agents
        .filter(({ tags }) => tags.some((tag) => tag.includes(suffix)))
        .map(({ name }) => name);
    const links = { model, shared_blocks: ["block.policy"], folders: ["folder.docs"] };
    const shared = (rules: string) => ({
      "block.policy": coded(rules, { label: "policy" }),
      "folder.docs": { files: [{ glob: "*.txt" }] },
    });

    await underFault({
      ...shared("Rules."),
      "agent.a": {
        ...links,
        memory: { notes: learned("Notes."), hours: merged("Open at 9.\nNo dogs."), own: coded("Own.") },
      },
    });
    expect(await left()).toEqual([n("a")]);
    const { id, memory } = (await server.agent(n("a"))) ?? expect.fail();
    expect(memory).toEqual({ notes: "Notes.", hours: "Open at 9.\nNo dogs.", own: "Own.", policy: "Rules." });

    await server.learn(n("a"), "notes", "Learned.");
    await server.learn(n("a"), "hours", "Sam is away.");
    const conversation = await server.converse(n("a"));
    project.write({ "a.txt": "Alpha two" });
    await underFault({
      ...shared("Rules two."),
      "agent.b": {
        ...links,
        renamed_from: n("a"),
        system_prompt: text("Prompt two."),
        memory: { notes: learned("Notes."), hours: merged("Open at 9."), extra: learned("Extra.") },
      },
    });
    expect(await left()).toEqual([n("b")]);
    expect(await server.agent(n("b"))).toMatchObject({ id });
    expect((await server.agent(n("b")))?.memory).toEqual({
      notes: "Notes.\nLearned.",
      hours: "Open at 9.\nSam is away.",
      extra: "Extra.",
      policy: "Rules two.",
    });
    // A conversation that was not recompiled sees a change for one turn only.
    await server.promptSeenBy(n("b"), conversation);
    const prompt = await server.promptSeenBy(n("b"), conversation);
    for (const fresh of ["Prompt two.", "Rules two.", "Extra.", "Open at 9.\nSam"]) expect(prompt).toContain(fresh);

    await underFault({}, { destroy: true, force: true });
    expect(await left()).toEqual([]);
  },
);
