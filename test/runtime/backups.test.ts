import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { makePlan, prepare } from "../../src/engine/deploy";
import type { Write } from "../../src/resources/change";
import { forceUnlock, restore } from "../../src/sdk";
import { listAgents } from "../../src/targets/runtime/agents";
import { stepsOf, textBelow } from "../support/backups";
import { useRuntime } from "../support/runtime";
import { OneAgent, owned } from "./fleets";

const runtime = useRuntime();
const COMMIT = "git add -A && git commit -qm learned";

function sessionOf(remote: boolean) {
  const { context, remoteEnv } = runtime;
  return { ...context, env: { ...context.env, ...(remote && remoteEnv) }, target: { local: !remote || undefined } };
}

test.each([false, true])("a destroyed agent comes back with every file (remote: %s)", async (remote) => {
  const agent = new OneAgent(runtime, { remote });
  const memory = { notes: owned("agent", "Seed.\n"), rules: owned("code", "Rule."), dropped: owned("agent", "Gone.") };
  const config = agent.config({ memory });
  await agent.deploy(config);
  const secret = "hunter2-s3cret";
  // Before it is a secret, or the runtime would cut it itself.
  await runtime.turn(agent.id, `The token is ${secret}`);
  await runtime.client.request("secret_apply", { agent_id: agent.id, set: { TOKEN: secret }, unset: [] });
  const made =
    "printf -- '---\\nname: Mine\\ndescription: Own\\n---\\nMy file' > mine.md && mkdir d && printf '\\377\\0' > d/é.bin";
  await runtime.shell(agent.id, `echo Learned. >> notes.md && rm dropped.md && ${made} && ${COMMIT}`);
  const paths = ["notes.md", "rules.md", "mine.md", "d/é.bin"];
  const before = paths.map((path) => agent.read(path));

  const { backup = "" } = await agent.attempt(config, { destroy: true, force: true });
  expect(textBelow(backup)).toContain("The token is (sensitive)");
  expect(textBelow(backup)).not.toContain(secret);
  const [restored] = await restore(sessionOf(remote), backup);
  expect(restored?.status).toBe("restored");
  expect((await agent.attempt(config)).plan.changes).toEqual([]);
  expect((await listAgents({ client: runtime.client })).filter(({ name }) => name === agent.name)).toHaveLength(1);
  expect(paths.map((path) => agent.read(path))).toEqual(before);
  expect(existsSync(agent.path("dropped.md"))).toBe(false);
  expect(await runtime.promptSeenBy(agent.id)).toContain("Learned.");
  expect(stepsOf((await restore(sessionOf(remote), backup))[0])).toEqual([]);
});

test("a merge is not written over text that moved after the plan, and is saved when it is written", async () => {
  const agent = new OneAgent(runtime);
  const seeded = (seed: string) =>
    agent.config({ memory: { notes: owned("merge", seed) }, memory_files: { "a.txt": owned("code", "Code.") } });
  await agent.deploy(seeded("Open at 9.\n"));
  await runtime.shell(agent.id, `echo First. >> notes.md && ${COMMIT}`);
  const { target, context } = runtime;
  const plan = await makePlan(await prepare(seeded("Open at 8.\n"), target, context, {}), target, {});
  await runtime.shell(agent.id, "echo Uncommitted. >> notes.md && echo Drift. > a.txt");
  await expect(target.write(plan.changes[0] as Write)).rejects.toThrow(/did not allow for/);
  expect(agent.read("notes.md")).toContain("Open at 9.\nFirst.\nUncommitted.\n");

  const { backup = "" } = await agent.deploy(seeded("Open at 8.\n"));
  expect(agent.read("notes.md")).toContain("Open at 8.\nFirst.\nUncommitted.\n");
  expect(stepsOf((await restore(sessionOf(false), backup))[0])).toEqual([
    "overwrite block notes",
    "overwrite file a.txt",
  ]);
  expect([agent.read("notes.md"), agent.read("a.txt")]).toEqual([expect.stringContaining("Open at 9."), "Drift.\n"]);

  await runtime.shell(agent.id, `sed -i.old 's/at 9/at 10/' notes.md && rm notes.md.old && ${COMMIT}`);
  await expect(agent.plan(seeded("Open at 7.\n"))).rejects.toThrow(/conflicts with what the agent wrote/);
  await agent.deploy(seeded("Open at 7.\n"), { prefer: "code" });
  expect(agent.read("notes.md")).toContain("Open at 7.\nFirst.\nUncommitted.\n");
});

test("force-unlock clears a lock", async () => {
  const claims = runtime.target.claimsOn("stuck");
  await claims.announce({ v: 1, token: "t", user: "ann", host: "far", pid: 1, since: 0, expires: Date.now() + 1e7 });
  expect(await forceUnlock(sessionOf(true), { stacks: ["stuck"] })).toMatchObject([{ cleared: true }]);
  expect(await claims.list()).toEqual([]);
});
