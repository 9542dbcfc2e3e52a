// The commands that work on a deployed fleet, through the CLI and the SDK.
import type { Project } from "../test/support/project";
import { SDK } from "./clients";
import { cli, repeat, type Stopwatch } from "./stopwatch";

/** The fleet's stack and tag are `name`, and its agents are called `name-0` and so on. */
export async function timeOperations(
  watch: Stopwatch,
  project: Project,
  name: string,
  prefix: string,
  flags: string[] = [],
): Promise<void> {
  const time = async (job: string, ...args: string[]): Promise<void> => {
    await watch.time(prefix + job, "lettaform", project, cli(...args, ...flags));
    await watch.time(prefix + job, SDK.name, project, ["sdk-user.js", job, name, ...flags]);
  };
  await repeat(watch.settings.slowRuns, async () => {
    await time("get agents", "get", "agents");
    await time("get blocks", "get", "blocks");
    await time("describe agent", "describe", "agent", `${name}-0`);
    await time("report memory", "report", "memory", "--all");
  });
  await time("export agents", "export", "agents", "--tags", name, "--output", "exported/agents.yml");
  await time("import --from-server", "import", "--from-server", "--tags", name, "--out", "imported.ts", "--force");
  await time("send to all", "send", "--tags", name, "Hello.", "--confirm");
  await time("backup", "backup", "-f", "fleet.yml", "--stack", name);
}
