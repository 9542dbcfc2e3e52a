// Stacks that lettaform hands over, through the CLI.
import { chmodSync, cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lockEntry } from "../../src/schema/launcher";
import { useRestServer } from "../scenarios/rest-server";
import { MODEL, unique } from "../support/letta";
import { ROOT } from "../support/paths";
import { startPostgres } from "../support/postgres";
import type { Project } from "../support/project";
import { describeWithTools } from "../support/suites";
import { APPLY, appFiles, DEPLOY, newProject, ok, refused } from "./support";

const agent = (id: string, name: string, more = "") =>
  `const ${id} = new Agent(fleet, "${id}", { name: "${name}", model: "${MODEL}", memory: { notes: { owner: Owner.AGENT } }, ${more} });\n`;

async function deploy(project: Project, ...flags: string[]) {
  const { stdout, stderr } = await ok(project.cli([...DEPLOY, "-o", "json", ...flags]));
  const results = JSON.parse(stdout);
  const changes = results.flatMap(({ plan }) =>
    plan.changes.map(({ action, kind, name }) => `${action} ${kind} ${name}`),
  );
  return { stderr, changes: changes.sort(), outputs: Object.assign({}, ...results.map(({ outputs }) => outputs)) };
}

describeWithTools("a mixed stack", () => {
  const server = useRestServer();

  test("the example goes random, agent, local file", async () => {
    const project = newProject({}, { mirror: true, env: { TF_VAR_model: MODEL } });
    const name = unique("concierge");
    cpSync(join(ROOT, "examples/mixed"), project.dir, { recursive: true });
    project.write({
      "main.ts": project
        .read("main.ts")
        .replace('"hotel"', `"${unique("hotel")}"`)
        .replace('"concierge"', `"${name}"`),
    });

    const bare = { env: { PATH: dirname(process.execPath) } };
    expect(await refused(project.cli(["plan"], bare))).toMatch(
      /needs OpenTofu or Terraform, because .*settings uses the resource local_file/,
    );
    const plan = await project.cli(["plan", "--detailed-exitcode"]);
    expect(plan).toMatchObject({ code: 2, stderr: expect.stringContaining("goes to OpenTofu, because") });
    expect(plan.stdout).toMatch(/memory.persona.content +\(known after deploy\)/);

    const { outputs, changes } = await deploy(project);
    expect(changes).toEqual([
      `create agent ${name}`,
      "create resource local_file.settings",
      "create resource random_pet.nickname",
    ]);
    expect(await server.agent(name)).toMatchObject({
      id: outputs.concierge_id,
      memory: { persona: expect.stringMatching(/^Guests call me \w+-\w+\.$/) },
    });
    expect(project.read("concierge.env")).toBe(`AGENT_ID=${outputs.concierge_id}\n`);
    expect((await ok(project.cli(["output", "--raw", "concierge_id"]))).stdout.trim()).toBe(outputs.concierge_id);
    await ok(project.cli(["plan", "--detailed-exitcode"]));

    expect(await refused(project.cli(["destroy", "--auto-approve"]))).toContain("would lose what it has learned");
    await ok(project.cli(["destroy", "--auto-approve", "--force"]));
    expect([await server.agent(name), existsSync(project.path("concierge.env"))]).toEqual([undefined, false]);
  });

  test("moves to Terraform and back with ids and learned text, and orphans nothing", async () => {
    const suffix = unique("", "_");
    const [stack, name] = [`main${suffix}`, `a${suffix}`];
    const app = (block: string, more = "") =>
      appFiles(`const fleet = new FleetStack(app, "${stack}");
        ${agent("a", name, `sharedBlocks: [new SharedBlock(fleet, "${block}", { owner: Owner.CODE })]`)} ${more}`);
    const project = newProject(app("one"));
    await deploy(project);
    await server.learn(name, "notes", "Learned.");
    const { id, memory } = (await server.agent(name)) ?? expect.fail();
    const expectKept = async (block: string) => {
      expect(await server.agent(name)).toMatchObject({ id, memory: { notes: memory.notes } });
      expect(await server.inventory(suffix)).toEqual(["agent a", "block notes", `block ${block}`]);
    };

    project.write(app("two", 'other(fleet, "terraform_data", "extra");'));
    expect((await deploy(project)).changes).toEqual([
      "create block two",
      "create resource terraform_data.extra",
      "delete block one",
      `update agent ${name}`,
    ]);
    await expectKept("two");

    project.write(app("two"));
    expect(await refused(project.cli([...DEPLOY, "--engine", "native"]))).toContain("still holds terraform_data.extra");
    expect(await refused(newProject(app("two")).cli(DEPLOY))).toContain("last deployed through OpenTofu or Terraform");
    expect(await deploy(project)).toMatchObject({
      changes: ["delete resource terraform_data.extra"],
      stderr: expect.stringContaining("its state is kept there"),
    });

    project.write(app("three"));
    expect((await deploy(project, "--engine", "native")).changes).toEqual([
      "create block three",
      "delete block two",
      `update agent ${name}`,
    ]);
    await expectKept("three");
    expect(await deploy(project)).toMatchObject({ changes: [], stderr: "" });
  });

  test("values cross between a fleet stack and an infrastructure stack both ways", async () => {
    const name = unique("a");
    const project = newProject(
      appFiles(`const infra = new TerraformStack(app, "infra");
        const pet = other(infra, "random_pet", "pet").getStringAttribute("id");
        new TerraformOutput(infra, "nickname", { value: pet });
        const fleet = new FleetStack(app, "${unique("fleet")}");
        ${agent("a", name, "description: 'I am ' + pet")}
        other(new TerraformStack(app, "edge"), "local_file", "out", { filename: process.cwd() + "/id", content: a.id });`),
      { mirror: true },
    );
    expect(await refused(project.cli([...DEPLOY, "edge"]))).toContain("has not deployed yet");
    const { outputs } = await deploy(project);
    expect(await server.agent(name)).toMatchObject({ description: `I am ${outputs.nickname}`, id: project.read("id") });
    await ok(project.cli(["plan", "--detailed-exitcode"]));
    await ok(project.cli(["destroy", "--auto-approve", "--force"]));
    expect([await server.agent(name), existsSync(project.path("id"))]).toEqual([undefined, false]);
  });

  test("a name that only Terraform knows is planned as unknown, and renames the agent when it changes", async () => {
    const name = unique("a");
    const app = (version: number) =>
      appFiles(`const fleet = new FleetStack(app, "${name}");
        const name = other(fleet, "terraform_data", "name", { input: "${name}-${version}" }).getStringAttribute("output");
        new Agent(fleet, "a", { name, model: "${MODEL}", memory: { notes: { owner: Owner.AGENT } } });`);
    const project = newProject(app(1));
    expect((await deploy(project)).changes).toContain("create agent (known after deploy)");
    const before = await server.agent(`${name}-1`);
    project.write(app(2));
    expect((await deploy(project)).changes).toContain(`update agent ${name}-1`);
    expect(await server.agent(`${name}-2`)).toEqual(before ?? expect.fail());
  });

  test("a seed that is not known when planning is merged once it is", async () => {
    const name = unique("a");
    const app = (hour: number) =>
      appFiles(`const fleet = new FleetStack(app, "${name}");
        const hour = other(fleet, "terraform_data", "hour", { input: "${hour}" }).getStringAttribute("output");
        const content = Content.fromText("Open at " + hour + ".\\n\\nClose at 5.");
        new Agent(fleet, "${name}", { model: "${MODEL}", memory: { hours: { owner: Owner.MERGE, content } } });`);
    const project = newProject(app(9));
    await deploy(project);
    const value = "Open at 9.\n\nClose at 6.";
    await server.letta.agents.blocks.update("hours", { agent_id: (await server.state(name)).id, value });
    project.write(app(8));
    expect((await deploy(project)).changes).toContain(`update agent ${name}`);
    expect((await server.agent(name))?.memory.hours).toBe("Open at 8.\n\nClose at 6.");
  });

  test("an agent whose only change is not known when planning is recalibrated, if it does change", async () => {
    const name = unique("a");
    const app = (version: number) =>
      appFiles(`const fleet = new FleetStack(app, "${name}");
        const text = (id, input) => Content.fromText(other(fleet, "terraform_data", id, { input, triggers_replace: ${version} }).getStringAttribute("output"));
        const [moving, still] = [text("moving", "Rule ${version}."), text("still", "Rule.")];
        const rules = new SharedBlock(fleet, "rules", { owner: Owner.CODE, content: moving });
        ${agent("own", `${name}-own`, "systemPrompt: moving")}
        ${agent("shared", `${name}-shared`, `sharedBlocks: [rules], description: other(fleet, 'terraform_data', 'd', { input: 'D', triggers_replace: ${version} }).getStringAttribute('output')`)}
        ${agent("same", `${name}-same`, "systemPrompt: still")}`);
    const project = newProject(app(1));
    await deploy(project);
    project.write(app(2));
    const { stdout, stderr } = await ok(project.cli([...DEPLOY, "--recalibrate"]));
    expect(stdout.match(/\w+(?=: recalibrated)/g)?.sort()).toEqual(["own", "shared"]);
    expect(stdout + stderr).toContain(`message goes to ${name}-own, ${name}-same, ${name}-shared.`);
  });

  test("a canary is deployed beside it, and production is left as it is", async () => {
    const name = unique("a");
    const project = newProject(
      appFiles(
        `const fleet = new FleetStack(app, "${unique("fleet")}"); ${agent("a", name, 'description: Fn.upper("new")')}`,
      ),
    );
    await deploy(project, "--canary");
    expect([await server.agent(name), await server.agent(`CANARY-${name}`)]).toMatchObject([
      undefined,
      { description: "NEW" },
    ]);
    await deploy(project, "--canary", "--promote", "--cleanup");
    expect([await server.agent(name), await server.agent(`CANARY-${name}`)]).toMatchObject([
      { description: "NEW" },
      undefined,
    ]);
  });

  test("two deploys at once share a state in PostgreSQL", async () => {
    const folder = mkdtempSync(join(tmpdir(), "lettaform-state-"));
    chmodSync(folder, 0o755);
    const postgres = await startPostgres(folder);
    onTestFinished(async () => {
      await postgres.stop();
      rmSync(folder, { recursive: true, force: true });
    });
    const name = unique("a");
    const files = appFiles(`const fleet = new FleetStack(app, "${unique("fleet")}");
      new PgBackend(fleet, { connStr: "${postgres.url}" });
      ${agent("a", name, 'description: other(fleet, "terraform_data", "once").getStringAttribute("id")')}
      new TerraformOutput(fleet, "agent_id", { value: a.id });`);
    const [one, two] = [newProject(files), newProject(files)];
    // The backend makes its table on first use, and cannot do that twice at once.
    await ok(one.cli(["plan"]));
    const results = await Promise.all([deploy(one), deploy(two)]);
    const { id } = (await server.agent(name)) ?? expect.fail();
    expect(results.map(({ outputs }) => outputs.agent_id)).toEqual([id, id]);
    expect(results.flatMap(({ changes }) => changes)).toEqual([
      `create agent ${name}`,
      "create resource terraform_data.once",
    ]);
  });

  test("after synth plain Terraform works in the stack's folder, and goes on when lettaform is installed anew", async () => {
    const [stack, name] = [unique("fleet"), unique("a")];
    const project = newProject(appFiles(`const fleet = new FleetStack(app, "${stack}"); ${agent("a", name)}`));
    const cwd = `cdktf.out/stacks/${stack}`;
    await ok(project.cli(["synth"]));
    await ok(project.run("terraform", ["init", "-lockfile=readonly"], { cwd }));
    await ok(project.run("terraform", APPLY, { cwd }));
    expect(await server.agent(name)).toBeDefined();
    await ok(project.cli(["plan", "--detailed-exitcode", "--engine", "terraform"]));

    cpSync(join(ROOT, "dist"), project.path("upgraded"), { recursive: true });
    const script = `${cwd}/terraform.d/lettaform.sh`;
    project.write({ [script]: project.read(script).replace(join(ROOT, "dist"), project.path("upgraded")) });
    await ok(project.run("terraform", ["init", "-lockfile=readonly"], { cwd }));
    await ok(project.run("terraform", ["plan", "-detailed-exitcode"], { cwd }));
    // Users' lock files hold this hash.
    expect(lockEntry()).toContain("h1:wwqzh6pSGXYawXN4D4evIRcY34SAdY27EupI8YRCsVE=");
  });
});
