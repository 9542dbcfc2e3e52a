// 50 agents through `apply -f`, beside the floor and lettactl.
import { BARE, peer, timeLife, yaml } from "../clients";
import type { Stopwatch } from "../stopwatch";

export async function headline(watch: Stopwatch): Promise<void> {
  const { runs, slowRuns, peer: peerFolder } = watch.settings;
  const shape = { name: "headline", agents: watch.settings.agents };
  for (const client of [BARE, yaml(shape.name)]) await timeLife(watch, client, shape, { runs, lives: slowRuns });
  // Each of its runs takes most of a minute.
  if (peerFolder) await timeLife(watch, peer(peerFolder), shape, { runs: 1, lives: 1 });
}
