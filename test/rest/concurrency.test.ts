// Deploys beside other deploys, and beside agents that are learning.
import { afterEach, expect, test } from "vitest";
import { useRestServer } from "../scenarios/rest-server";
import { coded, learned, merged, python, text } from "../scenarios/shorthand";
import { FULL_PROOF, workbench } from "../scenarios/workbench";
import { MODEL } from "../support/letta";
import { describeRest } from "../support/suites";

describeRest("deploying beside others", () => {
  const server = useRestServer();
  afterEach(() => server.proxy.reset());
  const claim = (stack: string, expires: number) =>
    server.letta.blocks.create({
      label: "lettaform_lock",
      tags: [`lettaform:stack:${stack}`, `lettaform:lock:stack:${stack}`],
      value: JSON.stringify({ v: 1, token: "t", user: "ci", host: "elsewhere", pid: 7, since: 0, expires }),
    });

  test("four deploys of one stack at once double nothing", async () => {
    const { n, suffix, deploy } = workbench(server);
    const fleet = {
      "block.s": learned("S.", { label: "s" }),
      "tool.t": python(n("t")),
      "agent.a": {
        model: MODEL,
        memory: { own: learned("Own.") },
        shared_blocks: ["block.s"],
        tools: [{ tool: "tool.t" }],
      },
    };
    await Promise.all([1, 2, 3, 4].map(() => deploy(fleet)));
    expect(await server.inventory(suffix)).toEqual(["agent a", "block own", "block s", "tool t"]);
  });

  test("stacks that share a tool come and go side by side, and the last takes it along", async () => {
    const { n, suffix, deploy } = workbench(server);
    const stacks = ["s1", "s2", "s3", "s4"];
    const fleet = (stack: string) => ({
      "tool.t": python(n("t")),
      [`agent.${stack}`]: { model: MODEL, tools: [{ tool: "tool.t" }] },
    });
    await Promise.all(stacks.map((stack) => deploy(fleet(stack), { stack })));
    for (const stack of stacks) expect((await deploy(fleet(stack), { stack })).plan.changes).toEqual([]);
    await Promise.all(stacks.map((stack) => deploy({}, { stack, destroy: true, force: true })));
    expect(await server.inventory(suffix, stacks)).toEqual([]);
  });

  test("a held lock names its holder, stops no plan, and expires", async () => {
    const { n, suffix, deploy, plan } = workbench(server, {}, { LETTAFORM_LOCK_WAIT_SECONDS: "0" });
    const fleet = { "agent.a": { model: MODEL } };
    const { id } = await claim(n("main"), Date.now() + 600_000);
    expect((await plan(fleet)).changes).toHaveLength(1);
    await expect(deploy(fleet)).rejects.toThrow(/is locked by ci@elsewhere \(process 7\)/);
    expect(await server.inventory(suffix)).toEqual(["block lettaform_lock"]);

    await server.letta.blocks.delete(id);
    await claim(n("main"), Date.now() - 1);
    await deploy(fleet);
    await claim(n("main"), Date.now() - 1);
    await deploy(fleet);
    expect(await server.inventory(suffix)).toEqual(["agent a"]);
  });

  test("a plan that the target has overtaken is asked about again", async () => {
    const { n, attempt, deploy } = workbench(server);
    await deploy({ "agent.a": { model: MODEL, memory: { rules: coded("One.") } } });
    const shown: (string | undefined)[] = [];
    const { status } = await attempt(
      { "agent.a": { model: MODEL, memory: { rules: coded("Two.") } } },
      {
        async approve(plan) {
          if (shown.push(plan.changes[0]?.differences[0]?.before) > 1) return false;
          await server.learn(n("a"), "rules", "Written meanwhile.");
          return true;
        },
      },
    );
    expect([status, shown]).toEqual(["declined", ["One.", "One.\nWritten meanwhile."]]);
    expect((await server.agent(n("a")))?.memory.rules).toBe("One.\nWritten meanwhile.");
  });

  test("a deploy that ends between another's plan and lock is noticed, if it only took a tool away", async () => {
    const { n, deploy } = workbench(server);
    const fleet = (rules: string, tools: object[]) => ({
      "agent.a": { model: MODEL, memory: { rules: coded(rules) } },
      "agent.b": { model: MODEL, tools },
    });
    const tools = [{ builtin: "fetch_webpage" }];
    await deploy(fleet("One.", tools));
    const shown: number[] = [];
    const approve = async (plan: { changes: readonly unknown[] }) => {
      if (shown.push(plan.changes.length) === 1) await deploy(fleet("One.", []));
      return true;
    };
    await deploy(fleet("Two.", tools), { approve });
    expect(shown).toEqual([1, 2]);
    expect((await server.state(n("b"))).tools.map(({ name }) => name)).toContain("fetch_webpage");
  });

  test("a merge is not written over text that moved after it was planned", async () => {
    const { n, attempt, deploy } = workbench(server);
    const fleet = (seed: string) => ({ "agent.a": { model: MODEL, memory: { hours: merged(seed) } } });
    await deploy(fleet("Open at 9."));
    // The agent's mark is written between the last reading and the block.
    server.proxy.intercept = async ({ method, path }) => {
      if (method !== "PATCH" || !path.startsWith("/v1/agents/")) return undefined;
      server.proxy.intercept = undefined;
      await server.learn(n("a"), "hours", "Sam is away.");
    };
    const changed = { "agent.a": { ...fleet("Open at 8.")["agent.a"], description: "Also changed." } };
    expect((await attempt(changed)).errors).toMatchObject([
      { message: expect.stringContaining("after the merge was planned") },
    ]);
    await deploy(changed);
    expect((await server.agent(n("a")))?.memory.hours).toBe("Open at 8.\nSam is away.");
  });

  test("nothing that an agent writes during many deploys is lost", { timeout: 1_800_000 }, async () => {
    const { n, deploy } = workbench(server);
    const fleet = (round: number) => ({
      "block.board": learned(`Seed ${round}`, { label: "board", description: `Board ${round}` }),
      "agent.a": {
        model: MODEL,
        system_prompt: text(`Prompt ${round}`),
        memory: {
          notes: learned(`Seed ${round}`, { description: `Notes ${round}`, limit: 90_000 + round }),
          [`rules${round % 2}`]: coded(`Rules ${round}`),
        },
        shared_blocks: ["block.board"],
      },
    });
    await deploy(fleet(0));
    const written = { notes: ["Seed 0"], board: ["Seed 0"] };
    let deploying = true;
    const learning = (async () => {
      for (let turn = 0; deploying; turn++) {
        const label = turn % 2 ? "notes" : "board";
        // The server may refuse a write that collides with ours; the agent is told so, and it does not count.
        await server.learn(n("a"), label, `fact-${turn}.`).then(
          () => written[label].push(`fact-${turn}.`),
          () => undefined,
        );
      }
    })();
    try {
      for (let round = 1; round <= (FULL_PROOF ? 100 : 6); round++) await deploy(fleet(round));
    } finally {
      deploying = false;
      await learning;
    }
    const { memory } = (await server.agent(n("a"))) ?? expect.fail();
    expect(written.notes.length).toBeGreaterThan(1);
    expect(memory.notes?.split("\n")).toEqual(expect.arrayContaining(written.notes));
    expect(memory.board?.split("\n")).toEqual(expect.arrayContaining(written.board));
  });
});
