import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TerraformOutput } from "cdktf";
import { expect, test } from "vitest";
import { Agent, Content, FleetStack, Owner, SharedBlock } from "../../constructs";
import { appOutputs, deployApp, destroyApp } from "../../src/sdk";
import { EMBEDDING, LETTA_URL, lettaClient, MODEL, promptSeenBy, unique } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { ROOT } from "../support/paths";
import { type Files, Project } from "../support/project";
import { startProxy } from "../support/proxy";
import { newApp, program } from "../support/stacks";
import { describeRest } from "../support/suites";

const client = lettaClient();
const DEPLOY = ["deploy", "--auto-approve"];
const DESTROY = ["destroy", "--auto-approve", "--force"];

function projectWith(body: string, files: Files = {}, env: NodeJS.ProcessEnv = {}): Project {
  const app = { "cdktf.json": '{"app": "npx tsx main.ts"}', "main.ts": program(body) };
  return new Project({ ...app, ...files }, { LETTA_BASE_URL: LETTA_URL, ...env });
}

/** Deploys, checks that the next plan is empty, and returns each stack's outputs. */
async function deploy(project: Project, ...flags: string[]) {
  const deployed = await project.cli([...DEPLOY, "-o", "json", ...flags]);
  expect(deployed, deployed.stderr).toMatchObject({ code: 0 });
  const plan = await project.cli(["plan", "--detailed-exitcode", ...flags]);
  expect(plan, plan.stdout).toMatchObject({ code: 0 });
  return Object.assign({}, ...JSON.parse(deployed.stdout).map(({ outputs }) => outputs));
}

function blockOf(agent_id: string, label: string) {
  return client.agents.blocks.retrieve(label, { agent_id });
}

describeRest("an app, through the CLI", () => {
  test("deploys every kind of resource, with text as typed and the secret nowhere", async () => {
    const [stack, tool, mcpTool] = [unique("support"), unique("lookup_order", "_"), unique("find_customer", "_")];
    const secret = unique("s3cret");
    const typed = 'Costs $5, ${x}, $${y}, %{if}, "quotes", `ticks`, \\n, 支援 😀 $';
    const { command, args } = mcpCommand(mcpTool);
    const project = projectWith(
      `const fleet = new FleetStack(app, "${stack}");
      const policy = new SharedBlock(fleet, "policy", {
        description: "Refund rules", owner: Owner.CODE, content: Content.fromFile("memory/policy.md"),
      });
      const manuals = new SharedFolder(fleet, "manuals", { files: ["docs/**/*.md"], embedding: "${EMBEDDING}" });
      const crm = new McpServer(fleet, "crm-${stack}", {
        transport: McpTransport.stdio(${JSON.stringify(command)}, {
          args: ${JSON.stringify(args)},
          secretEnv: { A: Secret.fromEnv("CRM_TOKEN"), B: Secret.fromVariable(new TerraformVariable(fleet, "key", {})) },
        }),
      });
      const agent = new Agent(fleet, "triage", {
        name: "${stack}", model: "${MODEL}", contextWindow: 32_000, embedding: "${EMBEDDING}",
        systemPrompt: Content.fromFile("prompts/triage.md"),
        memory: { customer: { owner: Owner.AGENT, content: Content.fromText(${JSON.stringify(typed)} + policy.id) } },
        sharedBlocks: [policy], folders: [manuals], archive: new Archive(fleet, "cases"),
        tools: [Tool.builtin("web_search"), crm.tool("${mcpTool}"),
                new PythonTool(fleet, "lookup_order", { source: Content.fromFile("tools/lookup_order.py") })],
        tags: ["tenant:acme"],
      });
      new TerraformOutput(fleet, "agent", { value: agent.id });
      new TerraformOutput(fleet, "policy_id", { value: policy.id });`,
      {
        "memory/policy.md": "Refund within 30 days.",
        "prompts/triage.md": `Prompt: ${typed}`,
        "docs/deep/manual.md": "Turn it off and on.",
        "tools/lookup_order.py": `def ${tool}() -> str:\n    """Finds an order."""\n    return "found"\n`,
      },
      { CRM_TOKEN: secret, TF_VAR_key: `${secret}-2` },
    );
    const refused = await project.cli(["deploy"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--auto-approve") });
    const plan = await project.cli(["diff", "--detailed-exitcode", "-o", "json", "-v"]);
    expect(plan.code).toBe(2);
    expect(JSON.parse(plan.stdout)[0].changes.map(({ action }) => action)).toEqual(Array(6).fill("create"));

    const { agent, policy_id } = await deploy(project);
    expect((await blockOf(agent, "customer")).value).toBe(typed + policy_id);
    expect(await promptSeenBy(agent)).toContain(`Prompt: ${typed}`);
    const live = await client.agents.retrieve(agent, { include: ["agent.tools", "agent.tags", "agent.sources"] });
    expect(live.tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["web_search", tool, mcpTool, "archival_memory_search"]),
    );
    expect(live.sources).toHaveLength(1);
    const output = await project.cli(["output", "-o", "json"]);
    expect(JSON.parse(output.stdout)).toEqual({ [stack]: { agent, policy_id } });

    const destroyed = await project.cli([...DESTROY, "-v"], { env: { CRM_TOKEN: undefined, TF_VAR_key: undefined } });
    expect(destroyed, destroyed.stderr).toMatchObject({ code: 0 });
    await expect(client.agents.retrieve(agent)).rejects.toMatchObject({ status: 404 });
    const files = readdirSync(project.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
    expect(JSON.stringify([written, refused, plan, destroyed, live.metadata, live.tags])).not.toContain(secret);
  });

  test("reports bad input in any stack all at once, by construct path, and writes nothing", async () => {
    const proxy = await startProxy(LETTA_URL);
    const project = projectWith(
      `new Agent(new FleetStack(app, "${unique("good")}"), "${unique("good")}", { model: "${MODEL}" });
      const bad = new FleetStack(app, "bad");
      const team = new Construct(bad, "team");
      new Agent(team, "a", { model: "${MODEL}", systemPrompt: Content.fromFile("missing.md"), temprature: 1 });
      new Agent(team, "b", { name: "team-a", model: "${MODEL}", folders: [new SharedFolder(team, "docs", { files: ["*.pdf"] })] });
      new Agent(team, "c!", { model: new TerraformVariable(bad, "model", {}).stringValue,
        memory: { my_notes: { owner: Owner.CODE, limit: 2, content: Content.fromText("long") } } });
      new McpServer(bad, "crm", { transport: McpTransport.http("http://127.0.0.1:1", { token: Secret.fromEnv("UNSET") }) });`,
      {},
      { LETTA_BASE_URL: proxy.url },
    );
    const { code, stderr } = await project.cli(DEPLOY);
    expect(code).toBe(1);
    for (const problem of [
      /bad\/team\/a \(systemPrompt\): .*missing\.md/,
      /bad\/team\/a: Unknown prop "temprature". Did you mean "temperature"\?/,
      /bad\/team\/b \(name\): .*also declared at bad\/team\/a/,
      /bad\/team\/docs \(files\.0\): .*\*\.pdf/,
      /bad\/team\/c! \(name\): .*not a valid name/,
      /bad\/team\/c! \(memory\.my_notes\.content\): .*limit of 2/,
      /bad\/model: The variable has no value/,
      /bad\/crm \(token\): .*UNSET/,
    ]) {
      expect(stderr).toMatch(problem);
    }
    expect(stderr.match(/^Error:/gm)).toHaveLength(8);

    // What only the server can tell stops the first stack too.
    const stacks = [MODEL, "openai-proxy/no-such-model"].map(
      (model) => `new Agent(new FleetStack(app, "${unique("s")}"), "${unique("a")}", { model: "${model}" });`,
    );
    project.write({ "main.ts": program(stacks.join("\n")) });
    expect(await project.cli(DEPLOY)).toMatchObject({ code: 1, stderr: expect.stringContaining("no-such-model") });
    expect(proxy.writes()).toEqual([]);
    await proxy.stop();
  });

  test("keeps an agent that moves: at once if it has a name, and otherwise after renamedFrom", async () => {
    const [stack, named, unnamed] = [unique("moves"), unique("named"), unique("unnamed")];
    const fleet = (scope: string, extra = "") =>
      `const fleet = new FleetStack(app, "${stack}");
      const scope = ${scope};
      const props = { model: "${MODEL}", memory: { notes: { owner: Owner.AGENT } } };
      new TerraformOutput(fleet, "named", { value: new Agent(scope, "a", { ...props, name: "${named}" }).id });
      new TerraformOutput(fleet, "unnamed", { value: new Agent(scope, "${unnamed}", { ...props, ${extra} }).id });`;
    const project = projectWith(fleet("fleet"));
    const before = await deploy(project);
    for (const agent_id of [before.named, before.unnamed]) {
      await client.agents.blocks.update("notes", { agent_id, value: "learned" });
    }

    project.write({ "main.ts": program(fleet('new Construct(fleet, "team")')) });
    expect(await project.cli(DEPLOY)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`renamedFrom: "${unnamed}"`),
    });
    project.write({ "main.ts": program(fleet('new Construct(fleet, "team")', `renamedFrom: "${unnamed}"`)) });
    expect(await deploy(project)).toEqual(before);
    expect((await client.agents.retrieve(before.unnamed)).name).toBe(`team-${unnamed}`);
    for (const id of [before.named, before.unnamed]) expect((await blockOf(id, "notes")).value).toBe("learned");
    expect(await project.cli(DESTROY)).toMatchObject({ code: 0 });
  });

  test("deploys stacks in dependency order, and destroys them in reverse", async () => {
    const [team, base] = [unique("a-team"), unique("z-base")];
    const project = projectWith(
      `const team = new FleetStack(app, "${team}");
      const base = new FleetStack(app, "${base}");
      const policy = new SharedBlock(base, "policy", { owner: Owner.CODE, content: Content.fromText("Be kind.") });
      new SharedBlock(base, "${base}", { owner: Owner.CODE });
      const agent = new Agent(team, "${team}", { model: "${MODEL}", description: "Reads " + policy.id, sharedBlocks: [policy] });
      agent.addSharedBlock(SharedBlock.fromName(team, "by-name", "${base}"));
      new TerraformOutput(team, "agent", { value: agent.id });`,
    );
    const plan = await project.cli(["plan"]);
    expect(plan, plan.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining("Reads (known after deploy)") });
    expect(await project.cli([...DEPLOY, team])).toMatchObject({ code: 1, stderr: expect.stringContaining(base) });

    const { agent } = await deploy(project);
    const policy = await blockOf(agent, "policy");
    expect((await client.agents.retrieve(agent)).description).toBe(`Reads ${policy.id}`);
    expect(await project.cli(["plan", team, "--detailed-exitcode"])).toMatchObject({ code: 0 });

    const destroyed = await project.cli([...DESTROY, "-o", "json"]);
    expect(JSON.parse(destroyed.stdout).map(({ stack }) => stack)).toEqual([team, base]);
    await expect(client.blocks.retrieve(policy.id)).rejects.toMatchObject({ status: 404 });
  });

  test("reads a stack with nothing to do once, and still corrects the drift of the next", async () => {
    const stacks = [unique("one"), unique("two")];
    const proxy = await startProxy(LETTA_URL);
    const project = projectWith(
      `for (const name of ${JSON.stringify(stacks)}) {
        const stack = new FleetStack(app, name);
        const block = new SharedBlock(stack, name, { owner: Owner.CODE, content: Content.fromText("Be kind.") });
        new TerraformOutput(stack, "id", { value: block.id });
      }`,
      {},
      { LETTA_BASE_URL: proxy.url },
    );
    const { id } = await deploy(project);
    await client.blocks.update(id, { value: "Drifted." });
    proxy.reset();
    expect(await project.cli(DEPLOY)).toMatchObject({ code: 0 });
    const ofFirst = ({ path, query }) => path === "/v1/agents/" && query.get("tags")?.endsWith(stacks[0]);
    expect(proxy.requests.filter(ofFirst)).toHaveLength(1);
    expect((await client.blocks.retrieve(id)).value).toBe("Be kind.");
    await project.cli(DESTROY);
    await proxy.stop();
  });

  test("reads a stack again once an earlier one has written", async () => {
    const stacks = [unique("one"), unique("two")];
    const appWith = (...texts: string[]) => {
      const app = newApp();
      for (const [index, name] of stacks.entries()) {
        const stack = new FleetStack(app, name, { baseUrl: LETTA_URL });
        const block = new SharedBlock(stack, name, { owner: Owner.CODE, content: Content.fromText(texts[index]) });
        new TerraformOutput(stack, "id", { value: block.id });
      }
      return app;
    };
    const session = { env: {}, cwd: new Project({}).dir, emit() {}, target: {} };
    const [, { outputs }] = await deployApp(session, { app: appWith("Old.", "Kept.") });
    const approve = async ({ stack }) =>
      stack !== stacks[0] || Boolean(await client.blocks.update(outputs.id, { value: "Drifted." }));
    await deployApp(session, { app: appWith("New.", "Kept."), approve });
    expect((await client.blocks.retrieve(outputs.id)).value).toBe("Kept.");
    await destroyApp(session, { app: appWith("New.", "Kept."), force: true });
  });

  test.each([
    ["helpdesk", "triage_id", ["customer", "policy"]],
    ["tenants", "globex_support_id", ["account", "conduct"]],
  ])("deploys the example %s", async (name, output, labels) => {
    const project = new Project({}, { LETTA_BASE_URL: LETTA_URL });
    cpSync(join(ROOT, "examples", name), project.dir, { recursive: true });
    const outputs = await deploy(project, "--var", `model=${MODEL}`, "--var", `embedding=${EMBEDDING}`);
    const { items } = await client.agents.blocks.list(outputs[output]);
    expect(items.map(({ label }) => label).sort()).toEqual(labels);
    expect(await project.cli(DESTROY)).toMatchObject({ code: 0 });
  });

  test("the SDK takes an app in memory", async () => {
    const app = newApp();
    const stack = new FleetStack(app, unique("sdk"), { baseUrl: LETTA_URL });
    new TerraformOutput(stack, "id", { value: new Agent(stack, unique("sdk"), { model: MODEL }).id });
    const session = { env: {}, cwd: ROOT, emit() {}, target: {} };
    const [{ outputs }] = await deployApp(session, { app });
    expect((await client.agents.retrieve(outputs.id)).name).toMatch(/^sdk-/);
    expect(await appOutputs(session, { app })).toEqual({ [stack.node.id]: outputs });
    await destroyApp(session, { app, force: true });
    await expect(client.agents.retrieve(outputs.id)).rejects.toMatchObject({ status: 404 });
  });
});
