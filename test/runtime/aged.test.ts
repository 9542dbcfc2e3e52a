// Agents as they are after months of use.
import { randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restore } from "../../src/sdk";
import { duplicateItem, listMessages } from "../../src/sdk/operations";
import { stepsOf } from "../support/backups";
import { useRuntime } from "../support/runtime";
import { callTool, SUMMARY } from "../support/script";
import { OneAgent, owned } from "./fleets";

const runtime = useRuntime();
const COMMIT = "git add -A && git commit -qm learned";
const MB = 1024 * 1024;

function sessionOf(remote: boolean) {
  const { context, remoteEnv } = runtime;
  return { ...context, env: { ...context.env, ...(remote && remoteEnv) }, target: { local: !remote || undefined } };
}

function savedOf(backup: string, path: string): string {
  return readFileSync(join(backup, "agents", readdirSync(join(backup, "agents"))[0], path), "utf8");
}

test.each([false, true])("what was compacted is shown and saved, in order (remote: %s)", async (remote) => {
  const agent = new OneAgent(runtime, { remote });
  const config = agent.config({});
  await agent.deploy(config);
  const body = { agent_id: agent.id, summary: "Orders" };
  const { id } = (await runtime.client.request("conversation_create", { body })).conversation;
  for (const conversation_id of ["default", id]) {
    await runtime.turn(agent.id, callTool("Bash", { command: "echo $((6*7))", description: "Sum" }), conversation_id);
    const compaction = { agent_id: agent.id, compaction_settings: { mode: "all" } };
    await runtime.client.request("conversation_compact", { conversation_id, body: compaction });
    await runtime.turn(agent.id, "Later.", conversation_id);
  }
  const shown = await listMessages(sessionOf(remote), agent.id, { all: true });
  expect(shown.map(({ role }) => role).join()).toBe("user,tool_call,tool_result,assistant,user,assistant");

  if (remote) {
    const key = Buffer.from(`default:${agent.id}`).toString("base64url");
    const log = join(runtime.context.cwd, ".lettaform/runtime/backend/conversations", key, "messages.jsonl");
    const whole = readFileSync(log);
    appendFileSync(log, `${" ".repeat(26 * MB)}\n`);
    const { errors } = await agent.attempt(config, { destroy: true, force: true });
    expect(JSON.stringify(errors)).toMatch(/left as it is.*larger than the 25 MB/);
    writeFileSync(log, whole);
  }

  const { backup = "" } = await agent.attempt(config, { destroy: true, force: true });
  for (const name of ["default", id]) {
    const lines = savedOf(backup, `transcripts/${name}.jsonl`).trim().split("\n");
    const said = lines.map((line) => JSON.parse(line)).filter(({ text }) => !text.startsWith("<system-reminder>"));
    expect(said).toMatchObject([
      { role: "user" },
      { role: "tool_call", tool: "Bash", text: expect.stringContaining("6*7") },
      { role: "tool_result", text: "42\n" },
      { role: "assistant" },
      { role: "system", text: SUMMARY },
      { role: "user", text: "Later." },
      { role: "assistant" },
    ]);
  }
  expect(JSON.parse(savedOf(backup, "entry.json")).transcripts[1].summary).toBe("Orders");
});

test.each([false, true])("a working tree is copied and restored as it was (remote: %s)", async (remote) => {
  const agent = new OneAgent(runtime, { remote });
  const config = agent.config({ memory: { notes: owned("agent", "Seed.\n") } });
  await agent.deploy(config);
  const committed = "echo Learned. >> notes.md && echo '*.log' > .gitignore && echo true > run.sh && chmod +x run.sh";
  const loose = "mkdir d && echo Draft. > d/idea.md && echo Ignored. > a.log && echo Odd. > 'a\\b.txt'";
  await runtime.shell(agent.id, `${committed} && ${COMMIT} && ${loose}`);
  // The runtime would refuse to commit it.
  appendFileSync(agent.path("notes.md"), "x".repeat(20_000));
  const paths = ["notes.md", ".gitignore", "run.sh", "d/idea.md", "a.log"];
  const before = paths.map((path) => agent.read(path));
  const expectWhole = async () => {
    expect(paths.map((path) => agent.read(path))).toEqual(before);
    expect(agent.read("a%5Cb.txt")).toBe("Odd.\n");
    if (!remote) expect(statSync(agent.path("run.sh")).mode & 0o100).toBe(0o100);
    expect(await runtime.promptSeenBy(agent.id)).toContain("Learned.");
  };

  agent.id = (await duplicateItem(sessionOf(remote), "agent", agent.name, `copy-of-${agent.name}`)).id;
  await expectWhole();

  const { backup = "" } = await agent.attempt(config, { destroy: true, force: true });
  expect(await restore(sessionOf(remote), backup)).toMatchObject([{ status: "restored" }]);
  expect((await agent.attempt(config)).plan.changes).toEqual([]);
  await expectWhole();
  expect(stepsOf((await restore(sessionOf(remote), backup))[0])).toEqual([]);
});

test("an App Server's large files are planned and saved", async () => {
  const agent = new OneAgent(runtime, { remote: true, env: { LETTAFORM_TIMEOUT_SECONDS: "60" } });
  agent.source("docs/big.pdf", randomBytes(5 * MB));
  const config = agent.config({ folders: ["folder.docs"] }, { "folder.docs": { files: [{ glob: "docs/*" }] } });
  await agent.deploy(config);
  const names = ["1.bin", "2.bin", "3.bin", "4.bin", "5.bin", "6.bin"];
  for (const name of names) writeFileSync(agent.path(name), "x".repeat(2 * MB));

  agent.source("docs/huge.pdf", Buffer.alloc(26 * MB));
  await expect(agent.plan(config)).rejects.toThrow(/larger than 25 MB/);
  const { backup = "" } = await agent.attempt(agent.config({}), { destroy: true, force: true });
  expect(names.map((name) => savedOf(backup, `files/${name}`).length)).toEqual(names.map(() => 2 * MB));
});

test("a deployed agent that was hidden is not made again", async () => {
  const agent = new OneAgent(runtime);
  const config = agent.config({ memory: { notes: owned("agent", "Seed.\n") } });
  await agent.deploy(config);
  await runtime.client.request("agent_update", { agent_id: agent.id, body: { hidden: true } });
  expect((await agent.plan(config)).changes).toEqual([]);

  const { backup = "" } = await agent.attempt(config, { destroy: true, force: true });
  expect(savedOf(backup, "blocks/notes.txt")).toBe("Seed.\n");
});
