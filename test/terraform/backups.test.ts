import { expect, test } from "vitest";
import { textBelow } from "../support/backups";
import { LETTA_URL, lettaClient, MODEL, unique } from "../support/letta";
import { program } from "../support/stacks";
import { describeWithTools } from "../support/suites";
import { DEPLOY, newProject, ok } from "./support";

describeWithTools("backups and saved plans under OpenTofu", () => {
  test("a saved plan is checked, drift is saved, and the state takes up a restored agent", async () => {
    const [letta, name] = [lettaClient(), unique("tofu")];
    const body = `new Agent(new FleetStack(app, "${name}"), "${name}", { model: "${MODEL}", memory: {
      notes: { description: "Notes", owner: Owner.AGENT, content: Content.fromText("Seed.") },
      rules: { description: "Rules", owner: Owner.CODE, content: Content.fromText("Rule.") },
    } });`;
    const files = { "cdktf.json": '{"app": "npx tsx main.ts"}', "main.ts": program(body) };
    const project = newProject(files, { env: { LETTA_BASE_URL: LETTA_URL } });
    const ids = async () => (await letta.agents.list({ name })).items.map(({ id }) => id);
    await ok(project.cli(["deploy", "--engine", "tofu", "--auto-approve"]));
    const [agent_id = ""] = await ids();
    const write = (label: string, value: string) => letta.agents.blocks.update(label, { agent_id, value });

    await write("rules", "Drift 1.");
    await ok(project.cli(["plan", "--out", "a.plan"]));
    await write("rules", "Drift 2.");
    expect((await project.cli(["deploy", "--plan", "a.plan"])).stderr).toContain("The saved plan is stale");
    await write("rules", "Drift 1.");
    await write("notes", "Learned.");
    expect((await ok(project.cli(["deploy", "--plan", "a.plan"]))).stderr).toContain("Saving a backup in");
    expect(textBelow(project.path(".lettaform/backups"))).toContain("Drift 1.");

    await ok(project.cli(["delete", "agent", name, "--force"]));
    await ok(project.cli(["restore", "latest", "--auto-approve"]));
    await ok(project.cli(["deploy", "--auto-approve"]));
    const [restored = "", ...others] = await ids();
    expect([(await letta.agents.blocks.retrieve("notes", { agent_id: restored })).value, others]).toEqual([
      "Learned.",
      [],
    ]);
  });

  test("with a provider alias, both parts are recalibrated and saved, with a conversation's own blocks", async () => {
    const [letta, name] = [lettaClient(), unique("alias")];
    const body = `import { raw } from "lettaform";
      const fleet = new FleetStack(app, "${name}");
      const provider = new raw.provider.LettaProvider(fleet, "other", { alias: "other", stack: "${name}-other" });
      const description = process.env.VERSION;
      new raw.agent.Agent(fleet, "b", { name: "${name}-b", model: "${MODEL}", description, provider });
      new Agent(fleet, "${name}", { model: "${MODEL}", description, memory: { notes: { owner: Owner.AGENT } },
        conversations: [{ summary: "Apart", isolatedBlocks: ["notes"] }] });`;
    const files = { "cdktf.json": '{"app": "npx tsx main.ts"}', "main.ts": program(body) };
    const project = newProject(files, { env: { VERSION: "one" } });
    await ok(project.cli(DEPLOY));
    project.env.VERSION = "two";
    const { stdout } = await ok(project.cli([...DEPLOY, "--recalibrate"]));
    for (const agent of [name, `${name}-b`]) expect(stdout).toContain(`${agent}: recalibrated`);

    const agent_id = (await letta.agents.list({ name })).items[0]?.id;
    const [apart] = await letta.get<{ isolated_block_ids: string[] }[]>("/v1/conversations/", { query: { agent_id } });
    await letta.blocks.update(apart?.isolated_block_ids[0] ?? "", { value: "Learned apart." });
    expect((await ok(project.cli(["backup"]))).stdout).toContain(`Saved the stack ${name}-other`);
    expect(textBelow(project.path(".lettaform/backups"))).toContain("Learned apart.");
  });
});
