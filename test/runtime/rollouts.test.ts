import { expect, test } from "vitest";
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

test("a canary gets the files that the agent made for itself", async () => {
  const { agent, deploy, n } = bench(server);
  const fleet = { agents: [agent("a", { memory_blocks: [block("notes", "seed", true)] })] };
  await deploy(fleet);
  const note = "---\\nname: ideas\\ndescription: Mine\\n---\\nsell kites";
  const { id } = await server.agent(n("a"));
  await runtime.shell(id, `printf -- '${note}' > ideas.md && git add -A && git commit -qm Note`);
  await deploy(fleet, { canary: true });
  expect(await server.promptSeenBy(`CANARY-${n("a")}`)).toContain("sell kites");
});
