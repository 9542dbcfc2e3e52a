// Calibration and canaries, as both targets must do them.
import { expect, onTestFinished, test } from "vitest";
import { Lettaform } from "../../src/sdk";
import { unique } from "../support/letta";
import { Project } from "../support/project";
import { failWith, say, sayAfter } from "../support/script";
import type { Server } from "./harness";

export function bench(server: Server, files = {}) {
  const project = new Project(files);
  const stack = unique("rollout", "_");
  const events = [];
  const env = { ...project.env, ...server.env(project) };
  const client = new Lettaform({ root: project.dir, env, onProgress: (event) => events.push(event) });
  const n = (name: string) => `${stack}_${name}`;
  onTestFinished(async () => {
    for (const canary of [true, false]) {
      await client.destroy({ config: { agents: [] } }, { stack, canary, force: true, waitForIdle: false });
    }
    project.remove();
  });
  return {
    project,
    env,
    stack,
    client,
    events,
    n,
    agent: (name: string, more = {}) => ({
      name: n(name),
      llm_config: { model: server.models[0] },
      tools: [],
      ...more,
    }),
    deploy: (config, options = {}) => client.deploy({ config }, { stack, ...options }),
    pending: async (config, options = {}) => (await client.plan({ config }, { stack, ...options })).changes,
    /** What users have said to it. */
    heard: async (name: string) =>
      (await client.listMessages(name, { all: true })).filter(({ role }) => role === "user").map(({ text }) => text),
  };
}

export const block = (name: string, value: string, agent_owned: boolean | "merge") => ({ name, value, agent_owned });

export function rolloutTests(server: Server): void {
  test("a first message goes once, never when skipped, and never to an adopted agent", async () => {
    const { agent, deploy, pending, heard, n } = bench(server);
    const [a, skipped, adopted] = ["a", "skipped", "adopted"].map((name) => agent(name, { first_message: "Boot." }));
    await deploy({ agents: [a] });
    await deploy({ agents: [a, skipped] }, { skipFirstMessage: true });
    await server.makeAgent(n("adopted"), {});
    const fleet = { agents: [{ ...a, first_message: "Boot again.", description: "new" }, skipped, adopted] };
    await deploy(fleet, { adopt: true });
    expect(await pending(fleet)).toEqual([]);
    expect(await Promise.all([a, skipped, adopted].map(({ name }) => heard(name)))).toEqual([["Boot."], [], []]);
  });

  test("a first message that failed shows in the next plan, and the next deploy sends it", async () => {
    const { agent, deploy, pending, heard, n } = bench(server);
    const failing = deploy({ agents: [agent("a", { first_message: failWith(400) })] });
    await expect(failing).rejects.toThrow(/first message failed/);
    const { id } = await server.agent(n("a"));
    const fleet = { agents: [agent("a", { first_message: "Boot." })] };
    expect(await pending(fleet)).toMatchObject([{ action: "update", differences: [{ field: "first_message" }] }]);
    await deploy(fleet);
    expect(await pending(fleet)).toEqual([]);
    expect((await heard(id)).filter((text) => text === "Boot.")).toHaveLength(1);
  });

  test("calibration reaches the agents that changed, through a shared block too, and no others", async () => {
    const { agent, deploy, heard, client, n } = bench(server);
    const fleet = (policy: string, prompt: string) => ({
      shared_blocks: [block("policy", policy, false)],
      agents: [
        agent("sharer", { shared_blocks: ["policy"], tags: ["role:support"] }),
        agent("edited", { system_prompt: prompt }),
        agent("still"),
      ],
    });
    const reached = async (...given) =>
      (await deploy(...given)).calibrated
        .map(({ agent, steps }) => `${agent.name.slice(n("").length)} ${steps}`)
        .sort();
    expect(await reached(fleet("1", "A"), { recalibrate: true })).toEqual([]);
    expect(await reached(fleet("2", "B"), { recalibrateMessage: "Look again.", compact: true })).toEqual([
      "edited compact,recalibrate",
      "sharer compact,recalibrate",
    ]);
    expect(await heard(n("sharer"))).toEqual(["Look again."]);
    expect(await reached(fleet("2", "B"), { recalibrate: true })).toEqual([]);
    expect(await reached(fleet("3", "C"), { recalibrateTags: ["role:support"], compactMatch: "*_ed*" })).toEqual([
      "edited compact",
      "sharer recalibrate",
    ]);
    expect(await client.listMessages(n("still"))).toEqual([]);
  });

  test("a disruptive change waits for a turn to end, up to a limit", async () => {
    const { agent, deploy, client, events, n } = bench(server);
    const fleet = (system_prompt: string) => ({ agents: [agent("a", { system_prompt })] });
    await deploy(fleet("One"));
    const turn = client.send(n("a"), sayAfter(6000, "Done"));
    // Until the turn has begun, the change goes through; another is then tried.
    for (let round = 0; ; round++) {
      const error = await deploy(fleet(`Try ${round}`), { idleTimeout: 0.2 }).then(() => undefined, String);
      if (error === undefined && round < 20) continue;
      expect(error).toMatch(/Still in a turn/);
      break;
    }
    expect(events).toContainEqual({ type: "status", message: `Waiting for ${n("a")} to finish a turn` });
    await deploy(fleet("Two"));
    expect((await client.listMessages(n("a"))).at(-1)).toMatchObject({ text: "Done" });
    expect(await turn).toMatchObject({ status: "completed", reply: "Done" });
    expect((await server.agent(n("a"))).prompt).toContain("Two");
  });

  test("a canary starts from learned memory, leaves production alone, and is promoted only if its checks pass", async () => {
    const { agent, deploy, pending, heard, n } = bench(server);
    const fleet = (version: string, reply = "fine") => ({
      shared_blocks: [block("policy", `policy ${version}`, false)],
      agents: [
        agent("a", {
          system_prompt: `prompt ${version}`,
          tags: ["tenant:acme"],
          memory_blocks: [block("notes", "seed", true), block("plan", `head ${version}\n\n\ntail`, "merge")],
          shared_blocks: ["policy"],
          first_message: "Boot.",
          checks: [{ message: say(reply), pattern: "(?i)^FINE$" }],
        }),
      ],
    });
    await deploy(fleet("1"));
    await server.learn(n("a"), "notes", "likes tea");
    await server.learn(n("a"), "plan", "my own step");
    const before = await server.agent(n("a"));

    const name = `CANARY-${n("a")}`;
    await deploy(fleet("2"), { canary: true });
    const canary = await server.agent(name);
    expect(canary.memory).toEqual({
      notes: before.memory.notes,
      plan: before.memory.plan.replace("head 1", "head 2"),
      policy: "policy 2",
    });
    expect(canary.tags).toEqual(["CANARY-tenant:acme"]);
    expect(await heard(name)).toEqual([]);
    expect(await pending(fleet("2"), { canary: true })).toEqual([]);
    await server.learn(name, "notes", "only the canary");
    const promotion = { canary: true, promote: true, cleanup: true };
    await expect(deploy(fleet("2", "wrong"), promotion)).rejects.toThrow(/1 of 1 checks failed/);
    expect(await server.agent(n("a"))).toEqual(before);

    expect((await deploy(fleet("2"), promotion)).checks).toMatchObject([{ passed: true, reply: "fine" }]);
    expect(await server.agent(n("a"))).toMatchObject({ id: before.id, memory: canary.memory, prompt: canary.prompt });
    expect(await server.agent(name)).toBeUndefined();
  });
}
