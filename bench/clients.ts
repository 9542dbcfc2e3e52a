// The ways to deploy the workload, each as Node's arguments, and the life of a fleet under one of them.
import { join } from "node:path";
import type { Project } from "../test/support/project";
import { cli, repeat, type Stopwatch } from "./stopwatch";
import { projectFiles, type Shape } from "./workload";

export interface Client {
  readonly name: string;
  readonly deploy: string[];
  readonly plan: string[];
  readonly destroy: string[];
  /** Its fleet is removed by another client, which is not timed. */
  readonly cannotDestroy?: boolean;
  readonly env?: NodeJS.ProcessEnv;
}

export const BARE: Client = {
  name: "bare client",
  deploy: ["bare-rest.js"],
  plan: ["bare-rest.js"],
  destroy: ["bare-rest.js", "destroy"],
};

export const CONSTRUCTS: Client = {
  name: "lettaform deploy",
  deploy: cli("deploy", "--auto-approve"),
  plan: cli("plan", "--detailed-exitcode"),
  destroy: cli("destroy", "--auto-approve", "--force"),
};

export const SDK: Client = {
  name: "SDK",
  deploy: ["sdk-user.js", "deploy", "sdk"],
  plan: ["sdk-user.js", "plan", "sdk"],
  destroy: ["sdk-user.js", "destroy", "sdk"],
};

export function withFlags({ deploy, plan, destroy }: Client, name: string, ...flags: string[]): Client {
  return { name, deploy: [...deploy, ...flags], plan: [...plan, ...flags], destroy: [...destroy, ...flags] };
}

export function yaml(stack: string): Client {
  const deploy = cli("apply", "-f", "fleet.yml", "--stack", stack);
  const destroy = cli("apply", "-f", "empty.yml", "--stack", stack, "--prune", "agents", "--force");
  return { name: "lettaform apply", deploy, plan: [...deploy, "--dry-run", "--detailed-exitcode"], destroy };
}

export function peer(folder: string): Client {
  const deploy = [join(folder, "dist/index.js"), "apply", "-f", "fleet.yml"];
  const env = { LETTA_API_KEY: "test" };
  return { name: "lettactl", deploy, plan: [...deploy, "--dry-run"], destroy: BARE.destroy, cannotDestroy: true, env };
}

export interface Life {
  /** Goes before the name of each job. */
  readonly prefix?: string;
  readonly runs: number;
  /** How often the fleet is created and destroyed. */
  readonly lives: number;
  /** The environment that names the target. Default: the REST server. */
  readonly target?: NodeJS.ProcessEnv;
  /** Further jobs for while the fleet stands. */
  readonly meanwhile?: (project: Project) => Promise<void>;
}

export async function timeLife(watch: Stopwatch, client: Client, shape: Shape, life: Life): Promise<void> {
  const project = watch.project(projectFiles(shape), life.target);
  Object.assign(project.env, client.env);
  const time = (job: string, args: string[]): Promise<string> =>
    watch.time((life.prefix ?? "") + job, client.name, project, args);
  await repeat(life.lives, async (round) => {
    await time("First deploy", client.deploy);
    if (round === 1) {
      await repeat(life.runs, async (revision) => {
        await time("Unchanged deploy", client.deploy);
        await time("Plan", client.plan);
        project.write(projectFiles({ ...shape, revision }));
        await time("One block edited", client.deploy);
      });
      await life.meanwhile?.(project);
    }
    await (client.cannotDestroy ? watch.prepare(project, client.destroy) : time("Destroy", client.destroy));
  });
}
