// What the provider reads for one resource of a larger fleet.
import { expect, onTestFinished, test } from "vitest";
import { applyChange, planChange } from "../../src/provider/resources";
import { Pass, Run } from "../../src/provider/run";
import { useRestServer } from "../scenarios/rest-server";
import { EMBEDDING, MODEL, unique } from "../support/letta";
import { describeRest } from "../support/suites";
import { newProject } from "./support";

describeRest("the provider's reading", () => {
  const server = useRestServer();

  test("holds one agent of many, shares its requests with the next, and still finds two objects with one mark", async () => {
    const [stack, { dir, env }] = [unique("narrow"), newProject({})];
    const settings = { context: { env, cwd: dir, emit: () => {} }, folder: dir, flags: {}, options: {} };
    const run = await Run.open({ stack, base_url: server.proxy.url }, settings);
    onTestFinished(() => run.target.close());
    const archive = await applyChange(run, "archive", { name: stack, embedding: EMBEDDING }, undefined);
    const configs = [0, 1, 2, 3, 4, 5].map((index) => ({
      name: `${stack}-${index}`,
      model: MODEL,
      memory: { notes: { owner: "agent" } },
      archive: archive.reference,
      secrets: { TOKEN: { value: "s3cret-value" } },
    }));
    await Promise.all(configs.map((config) => applyChange(run, "agent", config, undefined)));
    const planFirst = async (count: number) => {
      run.pass = new Pass(run.newReading());
      server.proxy.reset();
      const planned = [];
      for (const config of configs.slice(0, count)) planned.push(await planChange(run, "agent", config, undefined));
      return { planned, requests: server.proxy.reads() };
    };
    const [some, all] = [await planFirst(4), await planFirst(6)];
    expect(all.planned.map(({ changes }) => changes)).toEqual(configs.map(() => false));
    expect(all.requests).toBe(some.requests);

    const [first, last] = [`${stack}-0`, `${stack}-5`];
    const { ours } = await run.pass.reading.of({}, false, [first]);
    expect(ours.map(({ mark }) => mark?.name).sort()).toEqual([stack, first, `${first}/notes`]);

    const { tags, metadata } = await server.state(last);
    const { world } = await run.pass.reading.forRemoval();
    await server.letta.agents.create({ name: unique("copy"), model: MODEL, tags, metadata });
    // Every answer of this reading came from the cache.
    expect(await run.target.stillHolds?.(world)).toBe(false);
    expect((await planFirst(1)).planned[0]?.diagnostics[0]?.message).toContain(`the mark of the agent "${last}"`);
  });
});
