import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SecretValue } from "../../src/schema/values";
import { applyYaml, planYaml } from "../../src/sdk/yaml";
import { exportYaml } from "../../src/sdk/yaml-transfer";
import { RuntimeTarget } from "../../src/targets/runtime/target";
import { runtimeFeatures } from "../scenarios/feature-servers";
import { DESTROY, FEATURES, SECRETS, SKILL } from "../scenarios/features";
import { nativeDriver, runScenarios, sessionOf } from "../scenarios/harness";
import { learned } from "../scenarios/shorthand";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";
import { RUNTIME_MODEL, useRuntime } from "../support/runtime";
import { callTool } from "../support/script";

const runtime = useRuntime();

describe("secrets, schedules, memory files and providers on the runtime", () => {
  const server = runtimeFeatures(runtime);
  runScenarios([...SECRETS, ...FEATURES], server, nativeDriver);
  runScenarios(
    [
      {
        name: "an agent can use a provider that the same deploy connects, and sees what is under system/",
        steps: ({ n }) => {
          const provider = { name: "lmstudio", base_url: runtime.modelUrl, api_key: { env: "MODEL_KEY" } };
          const agent = {
            model: "lmstudio/gpt-4.1",
            memory_files: { "system/persona.md": learned("---\ndescription: Me\n---\nI am terse.") },
          };
          const connected = async () =>
            (await runtime.client.request("list_connect_providers", { target: "local" })).providers.find(
              ({ id }) => id === "lmstudio",
            )?.connected.base_url;
          return [
            { fleet: { "model_provider.p": { name: "mine", type: "anthropic" } }, refused: /Name it "anthropic"/ },
            {
              env: { MODEL_KEY: "first-key" },
              fleet: { "model_provider.p": provider, "agent.a": agent },
              check: async () => expect(await server.promptSeenBy(n("a"))).toContain("I am terse."),
            },
            { stack: "other", fleet: { "model_provider.p": provider }, refused: /belongs to the stack/ },
            { ...DESTROY, check: async () => expect(await connected()).toBeUndefined() },
          ];
        },
      },
    ],
    server,
    nativeDriver,
  );
});

test("the coding agent deploys, and under `serve` its schedule is refused the shell", async () => {
  const project = new Project({}, { ...runtime.embeddedEnv, GITHUB_TOKEN: "token-of-the-test" });
  onTestFinished(() => project.remove());
  cpSync(join(ROOT, "examples/coding-agent"), project.dir, { recursive: true });
  project.write({
    "prompts/morning.md": callTool("Bash", { command: `touch ${project.path("ran")}`, description: "A test" }),
  });
  const deployed = await project.cli(["deploy", "--local", "--auto-approve", "--var", `model=${RUNTIME_MODEL}`]);
  expect(deployed).toMatchObject({ code: 0 });
  expect(deployed.stdout + deployed.stderr).toContain("lettaform serve");
  expect(deployed.stdout + deployed.stderr).not.toContain("token-of-the-test");

  // The runtime has ended with the deploy, so this is also a restart.
  const { child, result } = project.start(process.execPath, [join(ROOT, "dist/cli.mjs"), "serve"]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => (output += chunk));
  await vi.waitFor(() => expect(output).toContain("1 active schedule"), { timeout: 120_000 });
  const context = { env: project.env, cwd: project.dir, emit() {} };
  const { client, ...target } = await RuntimeTarget.open(
    { kind: "embedded", dataFolder: project.path(".lettaform") },
    context,
  );
  const [task] = (await client.request("cron_list")).tasks;
  const agent_id = (await client.request("agent_list", { query: { name: "coder" } })).agents[0]?.id;
  expect((await client.request("secret_list", { agent_id })).secrets).toEqual([
    { key: "GITHUB_TOKEN", value: "token-of-the-test" },
  ]);
  expect(existsSync(project.path(`.lettaform/runtime/backend/memfs/${agent_id}/memory/skills/review/SKILL.md`))).toBe(
    true,
  );

  // The second run starts only if the first has ended.
  for (const runs of [1, 2]) {
    await client.request("cron_trigger", { task_id: task?.id });
    await vi.waitFor(() => expect(output.match(/"morning" asked for the tool Bash/g)).toHaveLength(runs), {
      timeout: 120_000,
    });
  }
  expect(existsSync(project.path("ran"))).toBe(false);
  await client.close();
  await target.embedded?.release();
  child.kill("SIGTERM");
  expect(await result).toMatchObject({ code: 0 });
}, 400_000);

test("the secrets of a deleted agent are cleared before another agent's are written", async () => {
  const { client, target } = runtime;
  const create = async (name: string) =>
    (await client.request("agent_create", { body: { name, model: RUNTIME_MODEL } })).agent.id;
  const [goes, stays] = [await create("goes"), await create("stays")];
  await client.request("secret_apply", { agent_id: goes, set: { OLD: "old-value" }, unset: [] });

  // The other write is asked for at the moment when the clearing is sent.
  const [request, order] = [client.request.bind(client), [] as string[]];
  let writing: Promise<void> | undefined;
  const spy = vi.spyOn(client, "request").mockImplementation(async (type, fields, timeout) => {
    if (type !== "secret_apply") return request(type, fields, timeout);
    order.push(`sent ${fields.agent_id}`);
    if (fields.agent_id === goes)
      writing = target.features.changeSecrets(stays, [["NEW", new SecretValue("new-value")]], []);
    return request(type, fields, timeout).finally(() => order.push(`done ${fields.agent_id}`));
  });
  onTestFinished(() => spy.mockRestore());
  await (await target.operations()).lifecycle.removers.agent?.(goes);
  await writing;
  expect(order).toEqual([`sent ${goes}`, `done ${goes}`, `sent ${stays}`, `done ${stays}`]);
  const held = await Promise.all([goes, stays].map((agent_id) => request("secret_list", { agent_id })));
  expect(held.map(({ secrets }) => secrets)).toEqual([[], [{ key: "NEW", value: "new-value" }]]);
});

test("a fleet file with all of them exports, and the export plans no change", async () => {
  const name = "exported";
  const fleet = `providers:
  - { name: llama-cpp, base_url: "${runtime.modelUrl}", api_key: { from_env: MODEL_KEY } }
agents:
  - name: ${name}
    llm_config: { model: llama-cpp/gpt-4.1 }
    secrets: { token: { value: literal-secret } }
    schedules: [{ name: daily, cron: "0 9 1 1 *", timezone: Europe/Paris, message: Report., unrestricted: true }]
    memory:
      files: [{ to: notes.txt, value: Notes., agent_owned: merge }, { to: data, from_dir: data }]
      skills: [{ from_dir: review }]
      verify: { smoke_prompt: Ready? }
`;
  const project = new Project({
    "fleet.yml": fleet,
    "review/SKILL.md": SKILL,
    "data/deep/a.bin": Buffer.from([0, 255]),
  });
  onTestFinished(() => project.remove());
  const session = sessionOf({ project, env: { ...runtime.remoteEnv, MODEL_KEY: "key-of-the-test" } });
  expect(await applyYaml(session, { path: "fleet.yml" }, { stack: name })).toMatchObject({ status: "deployed" });
  await exportYaml(session, { agent: name, file: "out/fleet.yml" });
  expect(project.read("out/fleet.yml")).not.toMatch(/literal-secret|key-of-the-test/);
  const env = { ...session.env, LLAMA_CPP_API_KEY: "key-of-the-test" };
  expect((await planYaml({ ...session, env }, { path: "out/fleet.yml" }, { stack: name })).plan).toMatchObject({
    changes: [],
    unchanged: 2,
  });
});
