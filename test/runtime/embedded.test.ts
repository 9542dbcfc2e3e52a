import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sendMessage } from "../../src/operations/send";
import { installRuntime, suitsRuntime } from "../../src/targets/runtime/install";
import { RuntimeTarget } from "../../src/targets/runtime/target";
import { type Running, serve } from "../support/http";
import { startModel } from "../support/model";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";
import { embeddedEnv, installTestRuntime, RUNTIME_MODEL } from "../support/runtime";
import { callTool } from "../support/script";

let model: Running;
beforeAll(async () => {
  await installTestRuntime();
  model = await startModel();
}, 900_000);
afterAll(() => model.stop());

const newProject = (env = {}) => new Project({}, { ...embeddedEnv(model.url), ...env });
const contextOf = (project: Project) => ({ env: project.env, cwd: project.dir, emit() {} });
const open = (project: Project) =>
  RuntimeTarget.open({ kind: "embedded", dataFolder: project.path(".lettaform") }, contextOf(project));

/** An ended process that nobody has reaped yet does not count. */
async function isRunning(project: Project, pid?: number): Promise<boolean> {
  return /^\s*[^Z\s]/.test((await project.run("ps", ["-o", "stat=", "-p", String(pid)])).stdout);
}

async function hold(project: Project) {
  const { child } = project.start(process.execPath, ["--import", "tsx", join(ROOT, "test/support/hold-runtime.ts")]);
  await expect.poll(() => existsSync(project.path(".lettaform/runtime/process.json")), { timeout: 60_000 }).toBe(true);
  return { child, pid: JSON.parse(project.read(".lettaform/runtime/process.json")).pid as number };
}

test("commands at once share one private runtime, which goes with the last of them", async () => {
  const project = newProject({ LETTA_API_KEY: "users-key", CRM_TOKEN: "crm-secret", ANTHROPIC_API_KEY: "model-key" });
  await project.run("git", ["init", "-q"]);
  const [first, second, third] = await Promise.all([open(project), open(project), open(project)]);
  const { pid, token = "", url } = first.embedded ?? {};
  expect([second.embedded?.pid, third.embedded?.pid]).toEqual([pid, pid]);
  expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:/);

  const { stdout: commandAndEnvironment } = await project.run("ps", ["eww", "-o", "args=", "-p", String(pid)]);
  expect(commandAndEnvironment).toContain("ANTHROPIC_API_KEY=model-key");
  for (const secret of [token, "users-key", "crm-secret"]) expect(commandAndEnvironment).not.toContain(secret);
  expect(statSync(project.path(".lettaform/runtime/process.json")).mode & 0o077).toBe(0);

  await Promise.all([first.close(), second.close()]);
  await third.client.request("agent_create", { body: { name: "lasting" } });
  await third.close();
  expect(existsSync(project.path(".lettaform/runtime/process.json"))).toBe(false);
  await expect.poll(() => isRunning(project, pid), { timeout: 30_000 }).toBe(false);
  expect(readdirSync(project.home)).toEqual([]);
  expect((await project.run("git", ["status", "--porcelain"])).stdout).toBe("");

  const again = await open(project);
  expect((await again.client.request("agent_list")).agents.map(({ name }) => name)).toEqual(["lasting"]);
  await again.close();
});

test("it outlives a killed starter while in use, and no longer", async () => {
  const project = newProject();
  const { child, pid } = await hold(project);
  const joined = await open(project);
  expect(joined.embedded?.pid).toBe(pid);
  child.kill("SIGKILL");
  await once(child, "exit");
  // Left to itself, the runtime checks each second whether its parent has gone.
  await sleep(2500);
  await joined.client.request("app_server_info");
  await joined.close();
  await expect.poll(() => isRunning(project, pid), { timeout: 30_000 }).toBe(false);
});

test("SIGKILL of its only user, even during the start, leaves no process", async () => {
  const project = newProject();
  const { child, pid } = await hold(project);
  child.kill("SIGKILL");
  await expect.poll(() => isRunning(project, pid), { timeout: 30_000 }).toBe(false);
});

test("an agent's background command ends with the runtime", async () => {
  const project = newProject();
  const target = await open(project);
  await target.client.request("agent_create", { body: { name: "busy", model: RUNTIME_MODEL } });
  const command = `echo $$ > ${project.path("pid")}; exec sleep 120`;
  const message = callTool("Bash", { command, description: "A test", run_in_background: true });
  await sendMessage(await target.operations(), "busy", message, { permissionMode: "unrestricted" });
  await expect.poll(() => existsSync(project.path("pid")) && project.read("pid"), { timeout: 30_000 }).toBeTruthy();
  const pid = Number(project.read("pid"));
  expect(await isRunning(project, pid)).toBe(true);
  await target.close();
  await expect.poll(() => isRunning(project, pid), { timeout: 30_000 }).toBe(false);
});

test("a runtime that was itself killed is replaced", async () => {
  const project = newProject();
  const killed = await open(project);
  process.kill(killed.embedded?.pid as number, "SIGKILL");
  await killed.client.closed;
  await killed.close();
  const next = await open(project);
  expect(next.embedded?.pid).not.toBe(killed.embedded?.pid);
  await next.close();
});

test("a data folder of a later version is refused", async () => {
  const project = newProject();
  project.write({ ".lettaform/version": "2\n" });
  await expect(open(project)).rejects.toThrow("has format version 2");
});

test("a failed install says why and leaves none of it in the cache", async () => {
  const registry = await serve(({ response }) => void response.writeHead(404).end());
  const project = newProject({ LETTAFORM_CACHE_DIR: "cache", npm_config_registry: registry.url });
  expect(await project.cli(["get", "agents"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Installing Letta Code.*\nError: Cannot install @letta-ai\/letta-code@.*E404/),
  });
  await registry.stop();
  expect(readdirSync(project.path("cache"))).toEqual(["compiled"]);
  expect(readdirSync(project.home)).toEqual([]);
});

test("an old Node gets one that suits the runtime", async () => {
  expect(["20.20.2", "22.23.3", "23.9.0", "24.16.0"].filter(suitsRuntime)).toEqual([]);
  await installTestRuntime("20.0.0");
  const project = newProject();
  const { node, runtime } = await installRuntime(contextOf(project), "20.0.0");
  expect(node).not.toBe(process.execPath);
  expect(suitsRuntime((await project.run(node, ["-p", "process.versions.node"])).stdout)).toBe(true);
  const { engines } = JSON.parse(readFileSync(join(runtime, "package.json"), "utf8"));
  const least = engines.node.match(/[\d.]+/g);
  expect(least.filter(suitsRuntime)).toEqual(least);
});
