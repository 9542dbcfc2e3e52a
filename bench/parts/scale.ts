// Fleets of growing size, and a small stack beside the largest.
import { BARE, timeLife, yaml } from "../clients";
import type { Stopwatch } from "../stopwatch";

export async function scale(watch: Stopwatch): Promise<void> {
  const { sizes, slowRuns: runs } = watch.settings;
  const small = (place: string): Promise<void> =>
    timeLife(watch, yaml("small"), { name: "small", agents: 5 }, { prefix: `5 agents ${place}: `, runs, lives: 1 });
  await small("alone");
  for (const agents of sizes) {
    const shape = { name: "scale", agents };
    const life = { prefix: `${agents} agents: `, runs: agents > 100 ? 1 : runs, lives: 1 };
    const meanwhile = agents === Math.max(...sizes) ? () => small(`beside ${agents}`) : undefined;
    await timeLife(watch, BARE, shape, life);
    await timeLife(watch, yaml(shape.name), shape, { ...life, meanwhile });
  }
}
