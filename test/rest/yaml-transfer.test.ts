import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { applyYaml, planYaml } from "../../src/sdk/yaml";
import { exportYaml } from "../../src/sdk/yaml-transfer";
import { EMBEDDING, LETTA_URL, lettaClient, MODEL, unique } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";
import { program } from "../support/stacks";
import { describeRest } from "../support/suites";
import { agentYaml, beyondOwnership, FLEET, sessionOf, toolSource, writeFleet } from "../support/yaml";

const letta = lettaClient();
const AWKWARD = 'Line `one` ${x} %{if} "q" \\n */\n  indented 世界 \n';
const TOKEN = "token-that-must-not-leak";

async function planOf(project: Project, cwd: string, ...flags: string[]) {
  const { code, stdout, stderr } = await project.cli(["plan", "-o", "json", ...flags], { cwd });
  expect(code, stderr).toBe(0);
  const data = JSON.parse(stdout);
  return (data.stacks ?? data)[0];
}

describeRest("from YAML and live agents to code and YAML", () => {
  const [prefix, stack, tool, remote] = [unique("fleet"), unique("stack"), unique("look", "_"), unique("find", "_")];
  const project = new Project(
    {
      [`tools/${tool}.py`]: toolSource(tool),
      "docs/a [1].md": "# A\n",
      "docs/b.txt": "B",
      "prompt.md": "\nYou help.\n",
    },
    { LETTA_BASE_URL: LETTA_URL, CRM_SECRET: TOKEN },
  );
  const session = sessionOf(project);
  const notes = { name: `${prefix}-notes`, files: ["docs/b.txt"] };

  beforeAll(async () => {
    writeFleet(project, {
      shared_blocks: [{ name: "policy", agent_owned: false, value: AWKWARD, read_only: true }],
      shared_folders: [{ name: prefix, files: ["docs/*.md"] }],
      shared_archives: [{ name: "cases" }],
      mcp_servers: [{ name: prefix, ...mcpCommand(remote), env: { SIGNED: "${CRM_SECRET}", REGION: "north" } }],
      agents: [
        agentYaml(`${prefix}-a`, {
          description: AWKWARD,
          llm_config: { model: MODEL, temperature: 0.3 },
          reasoning: true,
          system_prompt: { from_file: "prompt.md" },
          tags: ["t"],
          memory_blocks: [
            { name: "human", value: "Seed." },
            { name: "style", agent_owned: "merge", value: "Brief.\n" },
          ],
          shared_blocks: ["policy"],
          shared_folders: [prefix],
          shared_archives: ["cases"],
          folders: [notes],
          tools: [{ name: tool, requires_approval: true, return_char_limit: 100 }],
          mcp_tools: [{ server: prefix, tools: "all" }],
          tool_rules: [{ type: "max_count_per_step", tool_name: tool, max_count_limit: 2 }],
          compaction_settings: { mode: "all" },
        }),
        agentYaml(`${prefix}-b`, {
          shared_blocks: ["policy"],
          shared_archives: ["cases"],
          folders: [notes],
          removal_policy: "retain",
        }),
        agentYaml(`${prefix}-c`, {
          folders: [{ ...notes, private: true }],
          archives: [{ name: "own" }],
          include_base_tools: false,
          tools: [],
        }),
      ],
    });
    expect((await applyYaml(session, FLEET, { stack })).errors).toEqual([]);
    const [agent] = (await letta.agents.list({ name: `${prefix}-a`, include: ["agent.blocks"] })).items;
    for (const { id, label } of agent.blocks)
      if (label !== "policy") await letta.blocks.update(id, { value: "Learned." });
  }, 180_000);

  it("exports YAML that keeps sharing and ownership, and plans no change", async () => {
    const { file } = await exportYaml(session, { match: `${prefix}-*`, file: "exported/all.yml" });
    expect((await planYaml(session, { path: file }, { stack })).plan.changes).toEqual([]);
    const text = project.read("exported/all.yml");
    expect(text).not.toContain(TOKEN);
    expect(parse(text)).toMatchObject({
      shared_blocks: [{ name: "policy", agent_owned: false, value: AWKWARD }],
      mcp_servers: [{ env: { SIGNED: "${CRM_SECRET}", REGION: "north" } }],
    });
    expect(parse(text).agents[0].memory_blocks).toContainEqual({ name: "human", agent_owned: true, value: "Learned." });
    await expect(exportYaml(session, { match: `${prefix}-*`, file })).rejects.toThrow(/exists/);
  });

  it("imports the YAML, and the server, as code that passes strict checks and plans no change", async () => {
    expect((await project.cli(["import", "fleet.yml", "--out", "app/main.ts", "--stack", stack])).code).toBe(0);
    expect(
      (await project.cli(["import", "--from-server", "--match", `${prefix}-*`, "--out", "live/main.ts"])).code,
    ).toBe(0);
    for (const folder of ["app", "live"]) {
      expect(project.read(`${folder}/main.ts`)).not.toContain(TOKEN);
      const checked = await project.run(join(ROOT, "node_modules/.bin/tsc"), ["-p", folder, "--noUnusedLocals"]);
      expect(checked).toMatchObject({ code: 0, stdout: "" });
      expect((await planOf(project, folder)).changes).toEqual([]);
    }
    expect(project.read(`live/tools/${tool}.py`)).toBe(toolSource(tool));
    expect(await project.cli(["import", "fleet.yml", "--out", "app/main.ts"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--force"),
    });
  });

  it("includes the file in an app, with no change and with its constructs at hand", async () => {
    project.write({
      "cdktf.json": JSON.stringify({ language: "typescript", app: "npx tsx included.ts" }),
      "included.ts": program(`const fleet = new FleetStack(app, "${stack}");
const file = new (require("lettaform").FleetFile)(fleet, "yaml", { path: "fleet.yml" });
new Agent(fleet, "extra", { name: "${prefix}-d", model: "${MODEL}", sharedBlocks: [file.sharedBlock("policy")] });`),
    });
    expect((await planOf(project, ".")).changes).toMatchObject([{ action: "create", name: `${prefix}-d` }]);
  });

  it("takes over from the default stack with no other change", async () => {
    const [name, policy] = [unique("plain"), unique("policy")];
    const other = new Project({ "a.txt": "A" }, { LETTA_BASE_URL: LETTA_URL });
    const common = {
      shared_blocks: [policy],
      folders: [{ name, files: ["a.txt"] }],
      memory_blocks: [{ name: "human" }],
    };
    writeFleet(other, {
      shared_blocks: [{ name: policy }],
      agents: [agentYaml(`${name}-a`, common), agentYaml(`${name}-b`, common)],
    });
    await applyYaml(sessionOf(other), FLEET);
    await other.cli(["import", "fleet.yml", "--out", `${name}/main.ts`]);
    expect(other.read(`${name}/main.ts`)).toContain("new SharedFolder");
    expect(beyondOwnership(await planOf(other, name, "--adopt"))).toEqual([]);
  });

  it("keeps names from the server inside the output folder", async () => {
    const name = unique("odd");
    const folder = await letta.folders.create({ name: `../../${name}`, embedding: EMBEDDING });
    await letta.folders.files.upload(folder.id, {
      file: new File(["x"], "x.txt", { type: "text/plain" }),
      name: "../../../x.txt",
    });
    await letta.agents.create({
      name,
      model: MODEL,
      folder_ids: [folder.id],
      memory_blocks: [{ label: "a/../../../../up", value: "Text" }],
    });
    const other = new Project({}, { LETTA_BASE_URL: LETTA_URL });
    expect((await other.cli(["import", "--from-server", "--match", name, "--out", "a/b/main.ts"])).code).toBe(0);
    const written = readdirSync(other.dir, { recursive: true });
    expect(written.filter((path) => path !== "a" && !path.startsWith("a/b"))).toEqual([]);
    expect(written).toContain(`a/b/memory/${name}/a_.._.._.._.._up.md`);
  });
});
