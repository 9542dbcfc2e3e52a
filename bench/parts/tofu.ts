// 100 agents through OpenTofu, beside the native engine and 100 resources that do nothing.
import { delimiter } from "node:path";
import { CONDA_BIN, TOFU } from "../../test/support/paths";
import { CONSTRUCTS, timeLife, withFlags } from "../clients";
import type { Stopwatch } from "../stopwatch";
import { times } from "../workload";

export async function tofu(watch: Stopwatch): Promise<void> {
  const agents = 2 * watch.settings.agents;
  const inert = Object.fromEntries(times(agents, (index) => [`inert${index}`, { input: index }]));
  const project = watch.project({
    "main.tf.json": JSON.stringify({ resource: { terraform_data: inert } }),
    "apply.js": `for (const args of [["init"], ["apply", "-auto-approve"]])
      require("node:child_process").execFileSync(${JSON.stringify(TOFU)}, args);`,
  });
  await watch.time("First deploy", `${agents} terraform_data`, project, ["apply.js"]);

  const shape = { name: "tofu", agents };
  const life = { runs: watch.settings.slowRuns, lives: 1 };
  const env = { PATH: [project.env.PATH, CONDA_BIN].join(delimiter) };
  await timeLife(watch, CONSTRUCTS, shape, life);
  await timeLife(watch, { ...withFlags(CONSTRUCTS, "--engine tofu", "--engine", "tofu"), env }, shape, life);
}
