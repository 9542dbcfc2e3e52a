// The built provider, as plain OpenTofu and Terraform launch it: with mutual TLS, and no registry.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { installProvider } from "../../src/sdk";
import { useRestServer } from "../scenarios/rest-server";
import { python } from "../scenarios/shorthand";
import { EMBEDDING, MODEL, unique } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { ROOT } from "../support/paths";
import type { Project } from "../support/project";
import { describeWithTools } from "../support/suites";
import { APPLY, type Engine, hcl, newProject, ok, refused } from "./support";

const NO_CHANGES = ["plan", "-detailed-exitcode", "-no-color"];

describeWithTools("HCL", () => {
  const server = useRestServer();

  async function configured(body: string, engine: Engine = "tofu", env = {}) {
    const stack = unique("hcl");
    const project = newProject(hcl(stack, body), { env: { LETTA_BASE_URL: server.proxy.url, ...env } });
    installProvider({ env: project.env, cwd: project.dir });
    const run = (args: string[], env = {}) => project.run(engine, args, { env });
    await ok(run(["init"]));
    onTestFinished(() => server.proxy.reset());
    return { project, run, stack, edit: (text: string) => project.write(hcl(stack, text)) };
  }
  const agent = (address: string, name: string, more = "") => `resource "letta_agent" "${address}" {
    name = "${name}"
    model = "${MODEL}"
    memory = { notes = { owner = "agent", content = { text = "Seed." } } }
    ${more}
  }\n`;
  const saved = async (project: Project, file: string) =>
    project.read("terraform.tfstate") + (await ok(project.run("tofu", ["show", "-json", file]))).stdout;

  test("the example deploys after `provider install`, and learned text is neither drift nor in the state", async () => {
    const hotel = unique("h");
    const project = newProject(
      {},
      { env: { TF_VAR_stack: unique("hotels"), TF_VAR_model: MODEL, TF_VAR_hotels: `["${hotel}"]` } },
    );
    cpSync(join(ROOT, "examples/hcl"), project.dir, { recursive: true });
    expect((await ok(project.cli(["provider", "install"]))).stdout).toContain("lettaform.invalid/lettaform/letta");
    await ok(project.run("tofu", ["init"]));
    await ok(project.run("tofu", APPLY));
    const name = `concierge-${hotel}`;
    await server.learn(name, "guests", "Ana likes figs.");
    await ok(project.run("tofu", NO_CHANGES));

    await server.learn(name, "rules", "Cats too.");
    project.write({ "prompts/concierge.md": "Be curt." });
    const { stdout } = await ok(project.run("tofu", ["plan", "-no-color", "-out=saved"]));
    expect(stdout).toMatch(/Changes to the block "rules"[\s\S]*~ content \(drift/);
    expect(stdout).toContain("~ system_prompt");
    expect(stdout + (await saved(project, "saved"))).not.toMatch(/figs|Cats/);
    await ok(project.run("tofu", ["apply", "saved"]));
    expect(await server.agent(name)).toMatchObject({
      prompt: "Be curt.",
      memory: { guests: expect.stringContaining("figs"), rules: expect.not.stringContaining("Cats") },
    });

    const destroy = ["destroy", "-auto-approve", "-no-color"];
    expect(await refused(project.run("tofu", destroy))).toMatch(/would lose what it has learned.*LETTAFORM_FORCE=1/);
    await ok(project.run("tofu", destroy, { env: { LETTAFORM_FORCE: "1" } }));
    expect(await server.agent(name)).toBeUndefined();
  });

  test("every mistake is reported at its attribute", async () => {
    const { run } = await configured(`resource "letta_agent" "a" {
      name = "a/b"
      model = "m"
      temperature = 2.5
      memory = {
        notes = { owner = "agnet" }
      }
    }`);
    const { diagnostics } = JSON.parse((await run(["validate", "-json"])).stdout);
    expect(
      diagnostics.map(({ snippet, summary }) => `${snippet.code.trim().split(" ")[0]}: ${summary}`).sort(),
    ).toEqual([
      "memory: memory.notes.owner: It must be one of agent, code, merge.",
      expect.stringMatching(/^name: "a\/b" is not a valid name/),
      "temperature: It must be at most 2, not 2.5.",
    ]);
  });

  test("a new name or a new address keeps the agent, even one that may be destroyed", async () => {
    const [first, second] = [unique("first"), unique("second")];
    const policy = 'removal_policy = "destroy"\ntemperature = 0.1';
    const { run, edit } = await configured(agent("a", first, policy));
    await ok(run(APPLY));
    await server.learn(first, "notes", "Learned.");
    const before = await server.agent(first);
    edit(agent("a", second, policy));
    await ok(run(APPLY));
    edit(agent("b", second, policy));
    expect((await ok(run(APPLY))).stdout).toContain("still declared at another address");
    expect(await server.agent(second)).toEqual(before);
    await ok(run(NO_CHANGES));

    edit(agent("b", second, policy) + agent("c", second));
    expect(await refused(run(APPLY))).toContain("is declared twice");
  });

  test("a replaced block is attached in the same apply, and a tool follows its function's name", async () => {
    const [name, first, second] = [unique("a"), unique("first", "_"), unique("second", "_")];
    const { project, run } = await configured(
      `${agent("a", name, "shared_blocks = [letta_block.b.reference]\ntools = [{ tool = letta_tool.t.reference }]")}
      resource "letta_tool" "t" {
        source = { file = "tool.py" }
      }
      resource "letta_block" "b" {
        name = "b"
        owner = "code"
      }`,
    );
    project.write({ "tool.py": python(first).source.text });
    await ok(run(APPLY));
    project.write({ "tool.py": python(second).source.text });
    await ok(run([...APPLY, "-replace=letta_block.b"]));
    await ok(run(NO_CHANGES));
    expect([await server.toolsOf(name), await server.list("/v1/tools/", { name: first })]).toEqual([[second], []]);
    expect((await server.agent(name))?.memory).toHaveProperty("b");
  });

  test("a replacement keeps each object, with what was learned", async () => {
    const [name, other] = [unique("a"), unique("b")];
    const code = (
      first: string,
    ) => `${agent("a", first, 'removal_policy = "destroy"\nshared_blocks = [letta_block.b.reference]\narchive = letta_archive.c.reference')}
      ${agent("retained", other, 'removal_policy = "retain"')}
      resource "letta_block" "b" {
        name = "diary"
        owner = "agent"
      }
      resource "letta_archive" "c" {
        name = "${name}"
        embedding = "${EMBEDDING}"
        removal_policy = "destroy"
      }`;
    const { project, run, edit } = await configured(code(name));
    await ok(run(APPLY));
    await server.learn(name, "diary", "Learned.");
    const ids = () => JSON.parse(project.read("terraform.tfstate")).resources.map((r) => r.instances[0].attributes.id);
    const held = async () => [ids(), await server.agent(name), await server.agent(other)];
    const before = await held();
    await ok(run(["taint", "letta_agent.a"]));
    const replace = ["letta_agent.retained", "letta_block.b", "letta_archive.c"].map((each) => `-replace=${each}`);
    const { stdout } = await ok(run([...APPLY, ...replace]));
    expect(await held()).toEqual(before);
    expect(stdout).toContain("is kept as it is");

    edit(code(`${name}-2`));
    expect(await refused(run([...APPLY, "-replace=letta_agent.a"]))).toContain("Apply the new name first");
    await ok(run(["taint", "letta_agent.a"]));
    expect(await refused(run(APPLY))).toContain("Apply the new name first");
    expect(await held()).toEqual(before);
  });

  test("an attachment that is replaced, renamed, moved or overlapped leaves the links that the code declares", async () => {
    const name = unique("host");
    await server.makeAgent(name, { notes: "Mine." });
    const attachment = (address: string, id: string, blocks: string[], more = "") =>
      `resource "letta_attachment" "${address}" {
        name = "${id}"
        agent = data.letta_agent.host.reference
        shared_blocks = [${blocks.map((label) => `letta_block.b["${label}"].reference`)}]
        ${more}
      }\n`;
    const rest = `data "letta_agent" "host" {
        name = "${name}"
      }
      resource "letta_block" "b" {
        for_each = toset(["x", "y"])
        name = each.key
        owner = "code"
      }\n`;
    const { run, edit } = await configured(rest);
    const apply = async (attachments: string, ...flags: string[]) => {
      edit(rest + attachments);
      server.proxy.reset();
      await ok(run([...APPLY, ...flags]));
      const detached = server.proxy.writes().filter(({ path }) => path.includes("/detach/")).length;
      return [
        Object.keys((await server.agent(name))?.memory ?? {})
          .sort()
          .join(),
        detached,
      ];
    };
    await apply(attachment("a", "a", ["x"]));
    expect(await apply(attachment("a", "a", ["x"]), "-replace=letta_attachment.a")).toEqual(["notes,x", 0]);
    expect(await apply(attachment("a", "renamed", ["x"]))).toEqual(["notes,x", 0]);
    const two = attachment("b", "b", ["x"]) + attachment("c", "c", ["x", "y"]);
    expect(await apply(two)).toEqual(["notes,x,y", 0]);
    expect((await apply(attachment("b", "b", ["x", "y"]) + attachment("c", "c", [])))[0]).toBe("notes,x,y");
    expect((await apply(attachment("c", "c", ["y"])))[0]).toBe("notes,y");
  });

  test("a tool stays with one address when the other's function is renamed", async () => {
    const [first, second] = [unique("first", "_"), unique("second", "_")];
    const { project, run } = await configured(`resource "letta_tool" "t" {
      count = 2
      source = { file = "\${count.index}.py" }
    }`);
    project.write({ "0.py": python(first).source.text, "1.py": python(first).source.text });
    await ok(run(APPLY));
    project.write({ "0.py": python(second).source.text });
    await ok(run(APPLY));
    for (const name of [first, second]) expect(await server.list("/v1/tools/", { name })).toHaveLength(1);
  });

  test("imports by name and by id, and adopts with the text intact", async () => {
    const name = unique("handmade");
    await server.makeAgent(name, { notes: "Mine." });
    const { id } = await server.state(name);
    const block = await server.letta.blocks.create({ label: "rules", value: "Ours." });
    await server.letta.agents.blocks.attach(block.id, { agent_id: id });
    const { run } = await configured(
      `${agent("a", name, "shared_blocks = [letta_block.rules.reference]")}
      resource "letta_block" "rules" {
        name = "rules"
        owner = "agent"
      }
      import {
        to = letta_block.rules
        id = "${block.id}"
      }`,
      "terraform",
    );
    expect(await refused(run(["import", "-no-color", "letta_agent.a", "nobody"]))).toContain('no agent named "nobody"');
    await ok(run(["import", "letta_agent.a", name]));
    await ok(run(APPLY));
    await ok(run(NO_CHANGES));
    expect(await server.agent(name)).toMatchObject({ id, memory: { notes: "Mine.", rules: "Ours." } });
    expect((await server.state(name)).blocks.map((each) => each.id)).toContain(block.id);
  });

  test("a write-only secret reaches the server, is rotated, and is in no state or plan", async () => {
    const [name, old, fresh] = [unique("crm"), unique("s3cret"), unique("s3cret")];
    const { command, args } = mcpCommand(unique("find", "_"));
    const { project, run } = await configured(`variable "token" {
        sensitive = true
        ephemeral = true
      }
      resource "letta_mcp_server" "crm" {
        name = "${name}"
        transport = "stdio"
        command = "${command}"
        args = ${JSON.stringify(args)}
        secret_env = { TOKEN = { value = var.token } }
      }`);
    await ok(run(APPLY, { TF_VAR_token: old }));
    const { stdout } = await ok(run(["plan", "-no-color", "-out=saved"], { TF_VAR_token: fresh }));
    expect(stdout).toContain("~ env.TOKEN");
    await ok(run(["apply", "saved"], { TF_VAR_token: fresh }));
    expect(stdout + (await saved(project, "saved"))).not.toContain("s3cret");
    const servers = await server.list<{ server_name: string }>("/v1/mcp-servers/");
    expect(servers.find(({ server_name }) => server_name === name)).toMatchObject({ env: { TOKEN: fresh } });
    await ok(run(["destroy", "-auto-approve"], { TF_VAR_token: fresh }));
  });

  test("a state with other attributes is upgraded, and a newer one refused", async () => {
    const { project, run } = await configured('resource "letta_block" "b" {\n name = "b"\n owner = "code"\n}');
    await ok(run(APPLY));
    const state = JSON.parse(project.read("terraform.tfstate"));
    const [instance] = state.resources[0].instances;
    instance.attributes = { ...instance.attributes, description: undefined, retired: "x" };
    project.write({ "terraform.tfstate": JSON.stringify(state) });
    await ok(run(NO_CHANGES));
    instance.schema_version = 99;
    project.write({ "terraform.tfstate": JSON.stringify(state) });
    expect(await refused(run(NO_CHANGES))).toMatch(/newer/);
  });

  test("forty agents cost no more reads than a few", async () => {
    const prefix = unique("many");
    const { run } = await configured(agent("a", `${prefix}-\${count.index}`, "count = 40\nbase_tools = false"));
    const reads = async (args: string[], env = {}) => {
      server.proxy.reset();
      await ok(run(args, env));
      return server.proxy.reads();
    };
    // A plan and an apply, each of which asks for up to twelve agents by name.
    expect(await reads(APPLY)).toBeLessThan(50);
    expect(await reads(NO_CHANGES)).toBeLessThan(12);
    // Each agent is read for its backup, but they are not listed for each.
    await reads(["destroy", "-auto-approve"], { LETTAFORM_FORCE: "1" });
    expect(server.proxy.requests.filter(({ path }) => path === "/v1/agents/").length).toBeLessThan(12);
  });

  test("the provider ends when Terraform is killed", async () => {
    const { project } = await configured(agent("a", unique("never")));
    server.proxy.reset();
    server.proxy.intercept = () => "hang";
    const { child } = project.start("tofu", ["plan"]);
    await vi.waitUntil(() => server.proxy.requests.length > 0, { timeout: 120_000 });
    const running = () =>
      execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" })
        .split("\n")
        .map((line) => line.trim().split(/ +/))
        .filter(([, , status]) => !status?.startsWith("Z"));
    const providers = running().flatMap(([pid, parent]) => (parent === String(child.pid) ? [pid] : []));
    expect(providers).toHaveLength(1);
    child.kill("SIGKILL");
    await vi.waitUntil(() => !running().some(([pid]) => providers.includes(pid)), { timeout: 60_000, interval: 200 });
  });
});
