// 50 agents on the embedded runtime, which each command starts and stops, and on one that is 50 ms away.
// Its calls are not counted as requests.
import { join } from "node:path";
import { RuntimeTarget } from "../../src/targets/runtime/target";
import { embeddedEnv, installTestRuntime, RUNTIME_MODEL } from "../../test/support/embedded";
import { MODEL } from "../../test/support/letta";
import { startModel } from "../../test/support/model";
import type { Project } from "../../test/support/project";
import { BARE, timeLife, withFlags, yaml } from "../clients";
import { timeOperations } from "../operations";
import { startRelay } from "../relay";
import { cli, LATENCY_MS, type Stopwatch } from "../stopwatch";
import { projectFiles, type Shape } from "../workload";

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
  await remote(watch, shape, life.target);
  await model.stop();
}

async function remote(watch: Stopwatch, shape: Shape, modelEnv: NodeJS.ProcessEnv): Promise<void> {
  const { dir: cwd, env } = watch.project({}, modelEnv);
  const server = await RuntimeTarget.open(
    { kind: "embedded", dataFolder: join(cwd, ".lettaform") },
    { cwd, env, emit(): void {} },
  );
  const { url = "", token } = server.embedded ?? {};
  const relay = await startRelay(Number(new URL(url).port), LATENCY_MS);
  const target = { LETTA_BASE_URL: url.replace(/:\d+/, `:${relay.port}`), LETTA_API_KEY: token };
  const prefix = "Remote: ";
  const meanwhile = (project: Project): Promise<void> => timeOperations(watch, project, shape.name, prefix);
  await timeLife(watch, yaml(shape.name), shape, {
    prefix,
    runs: watch.settings.slowRuns,
    lives: 1,
    target,
    meanwhile,
  });
  relay.close();
  await server.close();
}
