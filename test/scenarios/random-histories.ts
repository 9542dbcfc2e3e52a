// Random sequences of edits, renames, removals, learning and drift keep the promises.
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Resources, Server } from "./harness";
import { text } from "./shorthand";
import { FULL_PROOF, SEED, workbench } from "./workbench";

const slot = fc.nat(1);
const label = fc.constantFrom("x", "y");
const event = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      is: fc.constant("declare block"),
      slot,
      label,
      owner: fc.constantFrom("agent", "merge", "code"),
    }),
  },
  { weight: 2, arbitrary: fc.record({ is: fc.constant("drop block"), slot, label }) },
  { weight: 3, arbitrary: fc.record({ is: fc.constant("learn"), slot, label }) },
  fc.record({ is: fc.constantFrom("rename", "edit", "drift", "tag by hand"), slot }),
);

interface ModelAgent {
  name: string;
  former?: string;
  description: string;
  blocks: Map<string, { owner: string; seed: string }>;
  /** By label: lines that the agent wrote in a block that was its to write. */
  learned: Map<string, string[]>;
  tags: string[];
  id?: string;
}

export function testRandomHistories(server: Server, sample: { runs: number; rounds: number }): void {
  const { runs, rounds } = FULL_PROOF ? { runs: 30, rounds: 12 } : sample;
  const history = fc.array(fc.array(event, { minLength: 1, maxLength: 3 }), { minLength: rounds, maxLength: rounds });

  test.for(fc.sample(history, { seed: SEED, numRuns: runs }).map((each, index) => [index, each] as const))(
    "random history %i keeps the promises",
    async ([, batches]) => {
      const { n, deploy, plan } = workbench(server);
      const agents: ModelAgent[] = ["a", "b"].map((name) => ({
        name,
        description: "0",
        blocks: new Map([["x", { owner: "agent", seed: "seed 0" }]]),
        learned: new Map(),
        tags: [],
      }));
      const fleet = (): Resources =>
        Object.fromEntries(
          agents.map(({ name, former, description, blocks }) => [
            `agent.${name}`,
            {
              model: server.models[0],
              description,
              renamed_from: former && n(former),
              memory: Object.fromEntries(
                [...blocks].map(([key, { owner, seed }]) => [key, { owner, content: text(seed) }]),
              ),
            },
          ]),
        );

      let tick = 0;
      for (const batch of [[], ...batches]) {
        const deployed = agents.map(({ name, blocks }) => ({ name: n(name), blocks: new Map(blocks) }));
        for (const happening of batch) {
          const [agent, live] = [agents[happening.slot], deployed[happening.slot]];
          if (!agent || !live) continue;
          tick++;
          if (happening.is === "declare block")
            agent.blocks.set(happening.label, { owner: happening.owner, seed: `seed ${tick}` });
          if (happening.is === "drop block") agent.blocks.delete(happening.label);
          if (happening.is === "edit") agent.description = String(tick);
          if (happening.is === "rename" && n(agent.name) === live.name)
            [agent.former, agent.name] = [agent.name, `r${tick}`];
          if (happening.is === "drift") await server.editAgent(live.name, { description: "drifted" });
          if (happening.is === "tag by hand")
            await server.editAgent(live.name, { addTag: `t${agent.tags.push(`t${agent.tags.length + 1}`)}` });
          if (happening.is === "learn" && live.blocks.has(happening.label)) {
            await server.learn(live.name, happening.label, `fact ${tick}.`);
            if (live.blocks.get(happening.label)?.owner === "code") continue;
            agent.learned.set(happening.label, [...(agent.learned.get(happening.label) ?? []), `fact ${tick}.`]);
          }
        }

        // Taking learned text for the code must be refused; the history then leaves it with the agent.
        const taken = agents.flatMap(({ blocks, learned }) =>
          [...blocks].filter(([key, { owner }]) => owner === "code" && learned.has(key)),
        );
        if (taken.length > 0) await expect(plan(fleet())).rejects.toThrow(/would overwrite text/);
        for (const [, block] of taken) block.owner = "agent";
        const options = { prefer: "agent", force: true } as const;
        const shown = await plan(fleet(), options);
        expect((await deploy(fleet(), options)).plan.changes).toEqual(shown.changes);
        expect((await plan(fleet())).changes).toEqual([]);

        for (const agent of agents) {
          const view = (await server.agent(n(agent.name))) ?? expect.fail(`${agent.name} is gone`);
          agent.id ??= view.id;
          expect(view).toMatchObject({ id: agent.id, description: agent.description, tags: [...agent.tags].sort() });
          expect(Object.keys(view.memory).sort()).toEqual([...agent.blocks.keys()].sort());
          for (const [key, { owner, seed }] of agent.blocks) {
            if (owner === "code") expect(view.memory[key]).toBe(seed);
            for (const fact of agent.learned.get(key) ?? []) expect(view.memory[key]).toContain(fact);
          }
        }
      }
    },
  );
}
