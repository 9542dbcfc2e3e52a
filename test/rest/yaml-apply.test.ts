import { expect, it, onTestFinished } from "vitest";
import { applyYaml, planYaml } from "../../src/sdk/yaml";
import { EMBEDDING, LETTA_URL, lettaClient, MODEL, promptSeenBy, unique } from "../support/letta";
import { Project } from "../support/project";
import { startProxy } from "../support/proxy";
import { describeRest } from "../support/suites";
import { agentYaml, FLEET, sessionOf, toolSource, writeFleet } from "../support/yaml";

const letta = lettaClient();
const newProject = (files = {}) => new Project(files, { LETTA_BASE_URL: LETTA_URL });
const include = ["agent.blocks", "agent.tools", "agent.tags", "agent.sources"] as const;
const find = async (name: string) => (await letta.agents.list({ name, include: [...include] })).items[0];
const textOf = (agent, label: string) => agent.blocks.find((block) => block.label === label)?.value;

describeRest("apply", () => {
  it("filters, writes a manifest, and deletes an agent only with --stack, --prune agents and --force", async () => {
    const [one, two, stack] = [unique("one"), unique("two"), unique("stack")];
    const project = newProject();
    const apply = (...flags: string[]) => project.cli(["apply", "-f", "fleet.yml", "--stack", stack, ...flags]);
    const first = agentYaml(one, { tags: ["a", "b"], memory_blocks: [{ name: "notes" }] });
    writeFleet(project, { agents: [{ ...first, archives: [{ name: "log" }] }, agentYaml(two, { tags: ["a"] })] });

    expect((await apply("--dry-run", "--detailed-exitcode")).code).toBe(2);
    expect(await apply("--scope", "a,b", "--manifest", "-q")).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(await find(two)).toBeUndefined();
    const agent = await find(one);
    expect(agent.tools.map(({ name }) => name)).toContain("web_search");
    const [listed] = JSON.parse(project.read("fleet.manifest.json")).agents;
    expect(listed).toMatchObject({
      id: agent.id,
      blocks: [{ id: agent.blocks[0].id, shared: false }],
      archives: [{ name: "log" }],
    });
    expect((await apply("--agent", "two")).code).toBe(0);

    writeFleet(project, { agents: [first] });
    expect(await apply("--force")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--prune agents and --force"),
    });
    expect((await apply("--prune", "agents")).code).toBe(1);
    expect(await find(two)).toBeDefined();
    expect((await apply("--prune", "agents", "--force")).code).toBe(0);
    expect(await find(two)).toBeUndefined();
    expect((await letta.archives.list({ agent_id: agent.id })).items).toEqual([]);
    expect((await letta.archives.retrieve(listed.archives[0].id)).name).toBe("log");
    expect((await apply("--dry-run", "--detailed-exitcode")).code).toBe(0);
  });

  it("asks each question once, though it asks before it has read the file, and never waits to refuse one", async () => {
    const proxy = await startProxy(LETTA_URL);
    onTestFinished(proxy.stop);
    const project = new Project({}, { LETTA_BASE_URL: proxy.url });
    const apply = (stack: string) => project.cli(["apply", "-f", "fleet.yml", "--stack", stack, "-q"]);
    const name = unique("ahead");
    writeFleet(project, { agents: [agentYaml(name)] });
    expect((await apply(name)).code).toBe(0);
    proxy.reset();
    expect((await apply(name)).code).toBe(0);
    const asked = proxy.requests.map(({ path, query }) => `${path}?${query}`);
    expect(asked).toEqual([...new Set(asked)]);

    proxy.intercept = () => "hang";
    project.write({ "fleet.yml": "agents: [" });
    expect(await apply(name)).toMatchObject({ code: 1, stderr: expect.stringContaining("fleet.yml:1") });
  });

  it("shares top-level names between files of the default stack, and nothing inside an agent", async () => {
    const [one, two, policy, docs] = [unique("one"), unique("two"), unique("policy"), unique("docs")];
    const session = sessionOf(newProject({ "a.txt": "A" }));
    for (const name of [one, two]) {
      const agents = [agentYaml(name, { shared_blocks: [policy], folders: [{ name: docs, files: ["a.txt"] }] })];
      expect((await applyYaml(session, { config: { shared_blocks: [{ name: policy }], agents } })).status).toBe(
        "deployed",
      );
    }
    const [a, b] = await Promise.all([find(one), find(two)]);
    expect(a.blocks[0].id).toBe(b.blocks[0].id);
    expect(a.sources[0].id).not.toBe(b.sources[0].id);
  });

  it("keeps a folder that agents share when the first of them moves or goes", async () => {
    const [one, two, docs, stack] = [unique("one"), unique("two"), unique("docs"), unique("stack")];
    const session = sessionOf(newProject({ "a.txt": "A" }));
    const options = { stack, force: true, pruneAgents: true };
    const held = [];
    for (const names of [[one, two], [two, one], [one]]) {
      const config = { agents: names.map((name) => agentYaml(name, { folders: [{ name: docs, files: ["a.txt"] }] })) };
      expect((await applyYaml(session, { config }, options)).status).toBe("deployed");
      expect((await planYaml(session, { config }, options)).plan.changes).toEqual([]);
      const [{ id, name }] = (await find(one)).sources;
      held.push([id, name, (await letta.folders.files.list(id)).items.map((file) => file.id)]);
    }
    expect(held).toEqual([held[0], held[0], held[0]]);
  });

  it("brings an agent's kept blocks along from the default stack", async () => {
    const [name, stack] = [unique("mover"), unique("stack")];
    const session = sessionOf(newProject());
    const fleet = (...labels: string[]) => ({
      config: { agents: [agentYaml(name, { memory_blocks: labels.map((label) => ({ name: label, value: "Seed" })) })] },
    });
    await applyYaml(session, fleet("soon", "later", "left"));
    for (const { id } of (await find(name)).blocks) await letta.blocks.update(id, { value: "Learned" });
    await applyYaml(session, fleet("left"));
    await applyYaml(session, fleet("soon"), { stack, adopt: true });
    expect((await planYaml(session, fleet("soon"), { stack })).plan.changes).toEqual([]);
    await applyYaml(session, fleet("soon", "later"), { stack });
    const agent = await find(name);
    expect(["soon", "later", "left"].map((label) => textOf(agent, label))).toEqual(["Learned", "Learned", "Learned"]);
    const left = await letta.blocks.retrieve(agent.blocks.find(({ label }) => label === "left").id);
    expect(left.tags).toEqual([]);
  });

  it("keeps an archive for its agent through adoption and a rename", async () => {
    const [name, renamed, stack] = [unique("old"), unique("new"), unique("stack")];
    const session = sessionOf(newProject());
    const apply = (agent: object, options = {}) => applyYaml(session, { config: { agents: [agent] } }, options);
    const archives = [{ name: "log" }];
    const held = async (agent: string) => (await letta.archives.list({ agent_id: (await find(agent)).id })).items;
    await apply(agentYaml(name, { archives }));
    const [{ id }] = await held(name);
    await apply(agentYaml(name), { force: true });
    await apply(agentYaml(name), { stack, adopt: true });
    await apply(agentYaml(renamed, { renamed_from: name }), { stack });
    expect((await apply(agentYaml(renamed, { renamed_from: name }), { stack })).plan.changes).toEqual([]);
    await apply(agentYaml(renamed, { archives }), { stack });
    expect(await held(renamed)).toMatchObject([{ id }]);

    // The former name now belongs to someone else, whose archive must stay theirs.
    await apply(agentYaml(name, { archives }));
    const { plan } = await apply(agentYaml(renamed, { renamed_from: name }), { stack, adopt: true, force: true });
    expect(plan.changes.map(({ id }) => id)).not.toContain((await held(name))[0].id);
  });

  it("attaches to an agent that it does not own, and changes nothing else", async () => {
    const [name, stack] = [unique("foreign"), unique("stack")];
    const before = await letta.agents.create({ name, model: MODEL, description: "Mine", tags: ["t"] });
    const session = sessionOf(newProject());
    const label = unique("policy");
    const fleet = (entry: object) => ({
      config: {
        shared_blocks: [{ name: label, value: "P" }],
        attachments: [{ agent: name, shared_blocks: [label], ...entry }],
      },
    });
    await applyYaml(session, fleet({}));
    const { plan } = await applyYaml(session, fleet({}), { stack, adopt: true });
    expect(plan.changes.map(({ action }) => action)).toEqual(["adopt", "adopt"]);
    await applyYaml(session, fleet({ name: "renamed" }), { stack });
    const after = await find(name);
    expect(textOf(after, label)).toBe("P");
    expect(after).toMatchObject({ description: "Mine", tags: ["t"], metadata: before.metadata });
    await applyYaml(session, fleet({ name: "renamed", shared_blocks: [] }), { stack });
    expect((await find(name)).blocks).toEqual([]);
  });

  it("reports the file's faults together with those of its contents", async () => {
    const project = newProject();
    writeFleet(project, {
      agents: [agentYaml("a.b", { colour: 1 }), agentYaml("c", { system_prompt: { from_file: "gone.md" } })],
    });
    const { code, stderr } = await project.cli(["validate", "-f", "fleet.yml"], { env: { LETTA_BASE_URL: undefined } });
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /fleet.yml:2:11: "a.b" is not a valid name.*fleet.yml:7:5: Unknown key "colour".*fleet.yml:14:7: .*gone.md/s,
    );
  });
});

describeRest("apply --match", () => {
  it("merges a template into owned and unowned agents, takes nothing from them, and converges", async () => {
    const [prefix, stack, tool, shared] = [unique("user"), unique("stack"), unique("probe", "_"), unique("news")];
    const project = newProject({ [`tools/${tool}.py`]: toolSource(tool), "a.txt": "A" });
    const session = sessionOf(project);
    const owned = { agents: [agentYaml(`${prefix}-owned`, { description: "Owned", tags: ["own"] })] };
    await applyYaml(session, { config: owned }, { stack });
    const loose = await letta.agents.create({
      name: `${prefix}-loose`,
      model: MODEL,
      embedding: EMBEDDING,
      description: "Loose",
      tags: ["own"],
      memory_blocks: [
        { label: "human", value: "Learned." },
        { label: "faq", value: "Learned too." },
      ],
    });
    const conversation = await letta.conversations.create({ agent_id: loose.id });
    const marks = (await find(`${prefix}-owned`)).metadata;
    const template = (rules: string, ...more: object[]) =>
      writeFleet(project, {
        shared_blocks: [{ name: shared, agent_owned: false, value: rules }],
        agents: [
          {
            name: "template",
            description: "A template",
            embedding: EMBEDDING,
            reasoning: true,
            system_prompt: { value: "New prompt." },
            tags: ["merged"],
            tools: [tool],
            shared_blocks: [shared],
            folders: [{ name: prefix, files: ["a.txt"] }],
            archives: [{ name: "log" }],
            memory_blocks: [
              { name: "human", value: "Seed." },
              { name: "rules", agent_owned: false, value: rules },
              ...more,
            ],
          },
        ],
      });
    const match = { match: `${prefix}-*` };

    template("Rules 1");
    expect((await applyYaml(session, FLEET, match)).errors).toEqual([]);
    expect((await planYaml(session, FLEET, match)).plan.changes).toEqual([]);
    const [a, b] = await Promise.all([find(`${prefix}-loose`), find(`${prefix}-owned`)]);
    expect([a.description, a.tags.sort(), a.metadata ?? {}]).toEqual(["Loose", ["merged", "own"], {}]);
    expect([b.description, b.metadata]).toEqual(["Owned", marks]);
    expect([textOf(a, "human"), textOf(b, "human")]).toEqual(["Learned.", "Seed."]);
    expect(a.tools.map(({ name }) => name)).toContain(tool);
    const archives = await Promise.all([a, b].map(({ id }) => letta.archives.list({ agent_id: id })));
    expect(new Set(archives.flatMap(({ items }) => items.map(({ id }) => id))).size).toBe(2);
    expect(await promptSeenBy(loose.id, conversation.id)).toMatch(/New prompt.*Rules 1/s);
    expect((await planYaml(session, { config: owned }, { stack })).plan.changes).toEqual([]);

    // What it wrote itself it may write again, but not what an agent outside the pattern shares.
    template("Rules 2");
    const { plan } = await applyYaml(session, FLEET, { match: `${prefix}-loose` });
    expect(plan.diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("do not match use it")]);
    const narrowed = await find(`${prefix}-loose`);
    expect([textOf(narrowed, "rules"), textOf(narrowed, shared)]).toEqual(["Rules 2", "Rules 1"]);

    template("Rules 2", { name: "faq", agent_owned: false, value: "Official." });
    await expect(applyYaml(session, FLEET, match)).rejects.toThrow(/would overwrite text.*--force/s);
    await applyYaml(session, FLEET, { ...match, force: true });
    const forced = await find(`${prefix}-loose`);
    expect([textOf(forced, "faq"), textOf(forced, shared)]).toEqual(["Official.", "Rules 2"]);
    expect((await planYaml(session, FLEET, match)).plan.changes).toEqual([]);
  });
});
