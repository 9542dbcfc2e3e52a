// 50 agents on the embedded runtime, which each command starts and stops. Its calls are not counted as requests.
import { embeddedEnv, installTestRuntime, RUNTIME_MODEL } from "../../test/support/embedded";
import { MODEL } from "../../test/support/letta";
import { startModel } from "../../test/support/model";
import type { Project } from "../../test/support/project";
import { BARE, timeLife, withFlags, yaml } from "../clients";
import { timeOperations } from "../operations";
import { cli, type Stopwatch } from "../stopwatch";
import { projectFiles } from "../workload";

export async function runtime(watch: Stopwatch): Promise<void> {
  await installTestRuntime();
  const model = await startModel();
  const shape = { name: "local", agents: watch.settings.agents, model: RUNTIME_MODEL, memoryOnly: true };
  const life = { runs: watch.settings.slowRuns, lives: 1, target: embeddedEnv(model.url) };
  const deploy = ["bare-runtime.js"];
  await timeLife(watch, { ...BARE, deploy, plan: deploy, destroy: [...deploy, "destroy"] }, shape, life);
  const client = yaml(shape.name);
  const meanwhile = async (project: Project): Promise<void> => {
    await timeOperations(watch, project, shape.name, "", ["--local"]);
    const route = ["--from", "local", "--to", watch.proxyUrl, "--model", `${RUNTIME_MODEL}=${MODEL}`];
    const migrate = cli("migrate", "-f", "fleet.yml", "--stack", shape.name, ...route, "--auto-approve");
    await watch.time("migrate to REST", "lettaform", project, migrate);
    await watch.prepare(watch.project(projectFiles(shape)), BARE.destroy);
  };
  await timeLife(watch, withFlags(client, client.name, "--local"), shape, { ...life, meanwhile });
  await model.stop();
}
