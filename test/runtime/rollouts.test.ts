import { expect, test } from "vitest";
import { Lettaform } from "../../src/sdk";
import { bench, block, rolloutTests } from "../scenarios/rollouts";
import { runtimeServer } from "../scenarios/runtime-server";
import { useRuntime } from "../support/runtime";

const runtime = useRuntime();
const server = runtimeServer(runtime);
rolloutTests(server);

test("what the runtime cannot do after a deploy is refused before it", async () => {
  const { agent, deploy, n } = bench(server);
  const fleet = { agents: [agent("a")] };
  await expect(deploy(fleet, { freshContext: true })).rejects.toThrow(/--compact/);
  await expect(deploy(fleet, { recalibrate: true, wait: false })).rejects.toThrow(/--no-wait/);
  expect(await server.agent(n("a"))).toBeUndefined();
});

test("a canary gets the files that the agent made and the secrets that it has, and no schedule", async () => {
  const { agent, deploy, pending, stack, project, env, n } = bench(server);
  const secrets = { TOKEN: { from_env: "CRM_TOKEN", preserve_existing: true } };
  const schedules = [{ name: "daily", cron: "0 9 * * *", message: "Report." }];
  const fleet = { agents: [agent("a", { memory_blocks: [block("notes", "seed", true)], secrets, schedules })] };
  await new Lettaform({ root: project.dir, env: { ...env, CRM_TOKEN: "sk-kept" } }).deploy(
    { config: fleet },
    { stack },
  );
  const note = "---\\nname: ideas\\ndescription: Mine\\n---\\nsell kites";
  const { id } = await server.agent(n("a"));
  await runtime.shell(id, `printf -- '${note}' > ideas.md && git add -A && git commit -qm Note`);
  await deploy(fleet, { canary: true });
  expect(await pending(fleet, { canary: true })).toEqual([]);
  const name = `CANARY-${n("a")}`;
  expect(await server.promptSeenBy(name)).toContain("sell kites");
  const agent_id = (await server.agent(name)).id;
  const held = await runtime.client.request("secret_list", { agent_id });
  expect(held.secrets).toMatchObject([{ key: "TOKEN", value: "sk-kept" }]);
  const crons = (of: string) => runtime.client.request("cron_list", { agent_id: of });
  expect(await Promise.all([id, agent_id].map(crons))).toMatchObject([{ tasks: [{}] }, { tasks: [] }]);
});
