// Fleets of growing size, and a small stack beside the largest.

import type { Project } from "../../test/support/project";
import { BARE, timeLife, yaml } from "../clients";
import { repeat, type Stopwatch } from "../stopwatch";

export async function scale(watch: Stopwatch): Promise<void> {
  const { sizes, slowRuns: runs } = watch.settings;
  const small = (place: string): Promise<void> =>
    timeLife(watch, yaml("small"), { name: "small", agents: 5 }, { prefix: `5 agents ${place}: `, runs, lives: 1 });
  await small("alone");
  for (const agents of sizes) {
    const shape = { name: "scale", agents };
    const life = { prefix: `${agents} agents: `, runs, lives: 1 };
    const client = yaml(shape.name);
    if (agents < Math.max(...sizes)) {
      await timeLife(watch, BARE, shape, life);
      await timeLife(watch, client, shape, life);
      continue;
    }
    // The largest fleet takes minutes to make, so the bare client reads ours.
    const meanwhile = async (project: Project): Promise<void> => {
      await repeat(runs, async () => {
        await watch.time(`${life.prefix}Plan`, BARE.name, project, BARE.plan);
        await watch.time(`${life.prefix}Plan`, client.name, project, client.plan);
      });
      await small(`beside ${agents}`);
    };
    await timeLife(watch, client, shape, { ...life, runs: 1, meanwhile });
  }
}
