import { expect, test } from "vitest";
import { textBelow } from "../support/backups";
import { LETTA_URL, lettaClient, MODEL, unique } from "../support/letta";
import { program } from "../support/stacks";
import { describeWithTools } from "../support/suites";
import { newProject, ok } from "./support";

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
});
