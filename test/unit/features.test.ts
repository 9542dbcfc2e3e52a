import fc from "fast-check";
import { expect, test } from "vitest";
import * as lettaform from "../../constructs";
import { run } from "../../src/fleetfile/program";
import { readFleetFile } from "../../src/fleetfile/read";
import { SecretReferences } from "../../src/fleetfile/secret-references";
import { toProgram } from "../../src/fleetfile/to-constructs";
import { declaredFiles } from "../../src/resources/agent-files";
import { describeDiagnostic } from "../../src/schema/diagnostics";
import { checkCron } from "../../src/schema/features";
import { ofKind } from "../../src/schema/fleet";
import { loadFleet } from "../../src/sources/load";
import { SKILL } from "../scenarios/features";
import { type Files, Project } from "../support/project";
import { configsOf, newStack } from "../support/stacks";

const { Agent, FleetStack, ModelProvider, Secret } = lettaform;

const YAML = `global-secrets:
  shared: { value: literal-secret }
  OWN: { from_env: GLOBAL }
providers:
  - { name: mine, provider_type: anthropic, api_key: { from_env: KEY } }
agents:
  - name: a
    llm_config: { model: mine/m }
    secrets: { own: { from_env: UNSET, preserve_existing: true } }
    schedules: [{ name: once, at: 2099-01-31T09:00:00Z, message: Hello }]
    conversations: [{ summary: Billing, isolated_blocks: [human] }]
    memory:
      mode: memfs
      template_dir: template
      files: [{ to: b.md, value: "Hi {{WHO}}", template_vars: { WHO: 7 } }]
      skills: [{ from_dir: review }]
      from_blocks: [{ block: human, to: human.md, extract_section: Facts }]
      preserve_existing_paths: [system/a.md, skills/review/notes.md]
      prune_paths: [old.md]
      verify: { smoke_prompt: Ready? }
`;
const FILES = {
  "template/system/a.md": "\uFEFFA\r\n",
  "template/b.md": "Overridden.",
  "template/README.md": "Left out.",
  "template/c.txt": "Left out.",
  "review/SKILL.md": SKILL,
  "review/notes.md": "Notes.",
  "review/node_modules/x.js": "",
};

function read(text: string, files: Files = {}) {
  return readFleetFile({ path: "fleet.yml" }, { cwd: new Project({ "fleet.yml": text, ...files }).dir }).fleet;
}

test("lettactl's keys become files with owners, secrets and a provider that the agent waits for", async () => {
  const { fleet, diagnostics } = await loadFleet(read(YAML, FILES), { KEY: "key" });
  expect(diagnostics).toEqual([]);
  const [agent] = ofKind(fleet.resources, "agent");
  const files = declaredFiles(agent.spec).map(({ path, owner, content }) => [
    path,
    owner,
    typeof content === "string" ? content : "(copied)",
  ]);
  expect(files.sort()).toEqual([
    ["b.md", "code", "Hi 7"],
    ["human.md", "agent", ""],
    ["skills/review/SKILL.md", "code", "(copied)"],
    ["skills/review/notes.md", "agent", "Notes."],
    ["system/a.md", "agent", "A\n"],
  ]);
  expect(Object.entries(agent.spec.secrets).map(([name, value]) => [name, value.reveal()])).toEqual([
    ["SHARED", "literal-secret"],
    ["OWN", ""],
  ]);
  expect(agent.dependsOn).toEqual(["model_provider.mine"]);
});

test("they import as constructs with the same attributes, and no secret", () => {
  const fleet = read(YAML, FILES);
  new SecretReferences(fleet.declarations);
  const stack = newStack();
  run(toProgram(fleet, { folder: fleet.root }), lettaform, stack);
  const configs = configsOf(stack);
  const [provider, agent] = fleet.declarations.map(({ config }) => config);
  expect(configs["letta_agent.a"]).toMatchObject({ ...agent, model_providers: ["letta_model_provider.mine"] });
  expect(configs["letta_model_provider.mine"]).toEqual(provider);
  expect(JSON.stringify(configs)).not.toContain("literal-secret");
});

test("each fault is named at its line", async () => {
  const text = `agents:
  - name: a
    llm_config: { model: m }
    schedules:
      - { name: s, cron: "@daily", message: Hi }
      - { name: t, at: "2099-02-30T09:00:00Z", message: Hi }
    memory:
      files: [{ to: .git/config, value: x }]
      skills: [{ from_dir: absent }]
`;
  const { diagnostics } = await loadFleet(read(text), {});
  expect(diagnostics.map(describeDiagnostic).sort()).toEqual([
    expect.stringMatching(/^fleet.yml:5:.*five fields/),
    expect.stringMatching(/^fleet.yml:6:.*date and time/),
    expect.stringMatching(/^fleet.yml:8:.*not a path inside/),
    expect.stringMatching(/^fleet.yml:9:.*absent does not exist/),
  ]);
});

test("a stack's secrets and providers reach its agents, in whichever order they are made", () => {
  const stack = new FleetStack(newStack().node.root, "wide", {
    secrets: { A: Secret.fromEnv("ALL"), B: Secret.fromEnv("ALL") },
  });
  new Agent(stack, "one", { model: "mine/m" }).addSecret("B", Secret.fromEnv("OWN"));
  new ModelProvider(stack, "mine");
  new Agent(stack, "two", { model: "other/m" });
  const configs = configsOf(stack);
  expect(configs["letta_agent.one"]).toMatchObject({
    secrets: { A: { env: "ALL" }, B: { env: "OWN" } },
    model_providers: ["letta_model_provider.mine"],
  });
  expect(configs["letta_agent.two"].secrets).toEqual({ A: { env: "ALL" }, B: { env: "ALL" } });
  expect(configs["letta_agent.two"].model_providers).toBeUndefined();
});

test("cron text passes just when each number is in its field's range", () => {
  const value = fc.integer({ min: 0, max: 62 });
  fc.assert(
    fc.property(
      fc.constantFrom([0, 0, 59], [1, 0, 23], [2, 1, 31], [3, 1, 12], [4, 0, 7]),
      value,
      value,
      ([field, least, most], from, to) => {
        const cron = ["*", "*", "*", "*", "*"].with(field, `${from},${from}-${to}/2`).join(" ");
        expect(checkCron(cron) === undefined).toBe(least <= from && from <= to && to <= most);
      },
    ),
    { seed: 7 },
  );
});
