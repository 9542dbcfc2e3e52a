// Start-up, synthesis, and the headline's fleet through constructs and the SDK.
import { CONSTRUCTS, SDK, timeLife } from "../clients";
import { cli, repeat, type Stopwatch } from "../stopwatch";
import { projectFiles } from "../workload";

export async function constructs(watch: Stopwatch): Promise<void> {
  const { runs, slowRuns } = watch.settings;
  const shape = { name: "typed", agents: watch.settings.agents };
  const project = watch.project({ ...projectFiles(shape), "idle.ts": 'import { App } from "cdktf";\nvoid App;\n' });
  await repeat(3 * runs, async () => {
    await watch.time("Start", "node -e 0", project, ["-e", "0"]);
    await watch.time("Start", "lettaform --help", project, cli("--help"));
  });
  // The first run fills tsx's cache.
  await watch.prepare(project, cli("synth"));
  await repeat(runs, async () => {
    await watch.time("Load cdktf and tsx", "node", project, ["--import", "tsx", "idle.ts"]);
    await watch.time(`Synthesize ${shape.agents} agents`, "the app alone", project, ["--import", "tsx", "main.ts"]);
    await watch.time(`Synthesize ${shape.agents} agents`, "lettaform synth", project, cli("synth"));
  });
  for (const agents of [20 * shape.agents, 200 * shape.agents]) {
    project.write(projectFiles({ ...shape, agents }));
    await repeat(slowRuns, () => watch.time(`Synthesize ${agents} agents`, "lettaform synth", project, cli("synth")));
  }
  await timeLife(watch, CONSTRUCTS, shape, { runs, lives: 1 });
  await timeLife(watch, SDK, { ...shape, name: "sdk" }, { runs, lives: 1 });
}
