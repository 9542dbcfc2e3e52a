// Operations, and fleets of other shapes, on REST.
import { lettaClient } from "../../test/support/letta";
import type { Project } from "../../test/support/project";
import { BARE, CONSTRUCTS, timeLife, yaml } from "../clients";
import { timeOperations } from "../operations";
import { cli, repeat, type Stopwatch } from "../stopwatch";
import { projectFiles, type Shape } from "../workload";

export async function breadth(watch: Stopwatch): Promise<void> {
  const runs = watch.settings.slowRuns;
  const life = (prefix: string, shape: Shape, meanwhile?: (project: Project) => Promise<void>): Promise<void> =>
    timeLife(watch, yaml(shape.name), shape, { prefix, runs, lives: 1, meanwhile });
  const usual = watch.settings.agents;
  for (const agents of new Set([5, usual])) {
    const prefix = `${agents} agents: `;
    await life(prefix, { name: "plain", agents }, async (project) => {
      await timeOperations(watch, project, "plain", prefix);
      await watch.time(`${prefix}get agents`, BARE.name, project, [...BARE.deploy, "get"]);
      const sync = cli("send", "--tags", "plain", "Hello.", "--confirm", "--sync");
      await watch.time(`${prefix}send to all`, "lettaform --sync", project, sync);
      await watch.time(`${prefix}send to all`, BARE.name, project, [...BARE.deploy, "send"]);
      await watch.time(`${prefix}import YAML`, "lettaform", project, cli("import", "fleet.yml", "--out", "code.ts"));
    });
  }
  await life("Prompts of 55 KB: ", { name: "wordy", agents: usual, promptLines: 1000 });
  await life("An archive and a folder each: ", { name: "stores", agents: usual, privateStores: true });
  // `apply` keeps archives.
  const letta = lettaClient(watch.serverUrl);
  for (const { id, name } of (await letta.archives.list({ limit: 100_000 })).items)
    if (name.startsWith("stores-")) await letta.archives.delete(id);
  await conversations(watch, usual);
  await stacks(watch, Math.ceil(usual / 5));
}

async function conversations(watch: Stopwatch, count: number): Promise<void> {
  const shape = { name: "talker", agents: 1 };
  const client = yaml(shape.name);
  const project = watch.project(projectFiles(shape));
  await watch.prepare(project, client.deploy);
  const letta = lettaClient(watch.serverUrl);
  const [agent] = (await letta.agents.list({ tags: [shape.name] })).items;
  await repeat(count, async () => {
    const { id } = await letta.conversations.create({ agent_id: agent?.id ?? "" });
    await (await letta.conversations.messages.create(id, { input: "Hello." }).asResponse()).text();
  });
  project.write(projectFiles({ ...shape, revision: 1 }));
  await watch.time(`An agent with ${count} conversations: One block edited`, client.name, project, client.deploy);
  await watch.prepare(project, client.destroy);
}

async function stacks(watch: Stopwatch, count: number): Promise<void> {
  const shape = { name: "stacks", agents: 5 * count, stacks: count, memoryOnly: true };
  await timeLife(watch, CONSTRUCTS, shape, {
    prefix: `${count} stacks of 5 agents: `,
    runs: watch.settings.slowRuns,
    lives: 1,
  });
}
