import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyYaml, migrate, planYaml } from "../../src/sdk";
import { listAgents } from "../../src/targets/runtime/agents";
import { stepsOf, textBelow, yamlAgent, yamlBlock } from "../support/backups";
import { EMBEDDING, LETTA_URL, MODEL, promptSeenBy, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { Project } from "../support/project";
import { startProxy } from "../support/proxy";
import { RUNTIME_MODEL, useRuntime } from "../support/runtime";
import { describeRest } from "../support/suites";

const COMMIT = "git add -A && git commit -qm learned";

describeRest("migrate", () => {
  const corner = useCorner();
  const runtime = useRuntime();
  const { letta } = corner;
  const onRuntime = async (name: string) =>
    (await listAgents({ client: runtime.client })).find((agent) => agent.name === name);
  const onRest = async (name: string) => (await letta.agents.list({ name })).items[0]?.id ?? "";
  const local = () => ({ ...runtime.context, target: { local: true } });

  test("from REST to the runtime, again and again", async () => {
    const [stack, name] = [unique("moved"), unique("agent")];
    const fleetWith = (seed: string) => {
      const memory_blocks = ["notes", "other", "huge"].map((label) => yamlBlock(label, "Seed."));
      memory_blocks.push(yamlBlock("merged", seed, "merge"));
      const more = { embedding: EMBEDDING, archives: [{ name: "cases" }], memory_blocks };
      return { config: { agents: [yamlAgent(name, MODEL, more)] } };
    };
    await applyYaml(corner.session, fleetWith("Open at 9."), { stack });
    const agent_id = await onRest(name);
    const learn = (label: string, value: string) => letta.agents.blocks.update(label, { agent_id, value });
    await learn("notes", "Notes 1.");
    await learn("other", "Other 1.");
    await learn("huge", "x".repeat(30_000));
    await learn("merged", "Open at 9.\nSam likes tea.");
    await letta.agents.passages.create(agent_id, { text: "A passage." });

    corner.proxy.reset();
    const fleet = fleetWith("Open at 8.");
    const session = { ...local(), env: { ...runtime.context.env, LETTA_API_KEY: "for-another-server" } };
    const options = { fleet, stack, from: corner.proxy.url, to: "local", models: { [MODEL]: RUNTIME_MODEL } };
    await expect(migrate(session, { ...options, models: { "a/b": "c/d" } })).rejects.toThrow(/No agent has the model/);
    const first = await migrate(session, options);
    expect(first.status).toBe("migrated");
    expect(stepsOf(first).filter((step) => step.startsWith("leave"))).toEqual([
      "leave archive cases",
      "leave block huge",
    ]);
    expect(textBelow(first.backup)).toContain("A passage.");
    expect(corner.proxy.writes()).toEqual([]);
    expect(JSON.stringify(corner.proxy.requests.map(({ headers }) => headers))).not.toContain("for-another-server");
    expect((await planYaml(local(), fleet, { stack, bestEffort: true })).plan.changes).toEqual([]);
    const id = (await onRuntime(name))?.id ?? "";
    expect(await runtime.promptSeenBy(id)).toMatch(/Open at 8\.\nSam likes tea\./);

    await runtime.shell(id, `echo ' New home.' >> other.md && ${COMMIT}`);
    await learn("notes", "Notes 2.");
    await learn("other", "Other 2.");
    const second = await migrate(session, options);
    expect(second.status).toBe("migrated");
    expect(stepsOf(second)).toEqual([
      "leave archive cases",
      "leave block huge",
      "leave block other",
      "overwrite block notes",
    ]);
    expect(await runtime.promptSeenBy(id)).toMatch(/Notes 2\..*Other 1\. New home\./s);
  });

  test("a conversation's own block is carried to REST, and listed where the runtime cannot hold it", async () => {
    const [stack, name] = [unique("moved"), unique("agent")];
    const memory_blocks = [{ label: "notes", value: "Seed." }];
    const { id } = await letta.agents.create({ name, model: MODEL, memory_blocks });
    const body = { summary: "Billing", isolated_block_labels: ["notes"] };
    const old = await letta.post("/v1/conversations/", { query: { agent_id: id }, body });
    await letta.blocks.update(old.isolated_block_ids[0], { value: "Pays late." });
    const conversations = [{ summary: "Billing", isolated_blocks: ["notes"] }];
    const agent = yamlAgent(name, MODEL, { memory_blocks: [yamlBlock("notes", "Seed.")], conversations });
    const options = { fleet: { config: { agents: [agent] } }, stack, from: LETTA_URL };
    const copy = 'block notes in the conversation "Billing"';
    const toRuntime = await migrate(local(), { ...options, to: "local", models: { [MODEL]: RUNTIME_MODEL } });
    expect(stepsOf(toRuntime)).toContain(`leave ${copy}`);

    // One server stands for both, and the new side is not shown the old agent.
    const reply = (rows: { id: string }[]) => rows.filter((row) => row.id !== id);
    corner.proxy.intercept = ({ method, path }) => (method === "GET" && path === "/v1/agents/" ? { reply } : undefined);
    expect(stepsOf(await migrate(local(), { ...options, to: corner.proxy.url }))).toContain(`overwrite ${copy}`);
    const [heir] = reply((await letta.agents.list({ name })).items);
    const moved = await letta.get("/v1/conversations/", { query: { agent_id: heir?.id } });
    expect(moved).toHaveLength(1);
    expect((await letta.blocks.retrieve(moved[0].isolated_block_ids[0])).value).toBe("Pays late.");
  });

  test("from a runtime to another, and to REST", async () => {
    const [stack, name] = [unique("moved"), unique("agent")];
    const memory_blocks = [yamlBlock("notes", "Seed.\n"), yamlBlock("rules", "Rule.", false)];
    const fleet = { config: { agents: [yamlAgent(name, RUNTIME_MODEL, { memory_blocks })] } };
    await applyYaml(local(), fleet, { stack });
    const made =
      "printf -- '---\\nname: Mine\\ndescription: Own\\n---\\nMy file' > mine.md && mkdir d && echo Data > d/a.txt";
    await runtime.shell((await onRuntime(name))?.id ?? "", `echo Learned. >> notes.md && ${made} && ${COMMIT}`);

    const { LETTA_BASE_URL: from, LETTA_API_KEY: key } = runtime.remoteEnv;
    const project = new Project({ "fleet.yml": JSON.stringify(fleet.config) }, runtime.embeddedEnv);
    const flags = ["-f", "fleet.yml", "--stack", stack];
    const moved = await project.cli(["migrate", ...flags, "--from", from, "--to", "local", "--auto-approve"], {
      env: { LETTAFORM_FROM_API_KEY: key },
    });
    expect(moved, moved.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining("the plan is now empty") });
    const memfs = join(project.dir, ".lettaform/runtime/backend/memfs");
    const [folder = ""] = readdirSync(memfs).filter((id) => existsSync(join(memfs, id, "memory/notes.md")));
    const held = ["notes.md", "mine.md", "d/a.txt"].map((path) =>
      readFileSync(join(memfs, folder, "memory", path), "utf8"),
    );
    expect(held).toEqual([
      expect.stringMatching(/Seed\.\nLearned\.\n$/),
      expect.stringMatching(/^---\nname: Mine\n/),
      "Data\n",
    ]);

    const options = {
      fleet,
      stack,
      from: "local",
      to: corner.proxy.url,
      models: { "openai-compatible/*": "openai-proxy/*" },
    };
    const toRest = await migrate(local(), options);
    expect([toRest.status, stepsOf(toRest)]).toEqual([
      "migrated",
      ["create block mine", "leave file d/a.txt", "overwrite block notes"],
    ]);
    expect(await promptSeenBy(await onRest(name))).toMatch(/(?=.*Learned\.)(?=.*My file)/s);
    expect((await planYaml(corner.session, fleet, { stack })).plan.changes).toEqual([]);
    expect(stepsOf(await migrate(local(), options))).toEqual(["leave file d/a.txt"]);
  });

  // One server stands for both: the old fleet has no marks, and the new side is not shown it.
  test("from an unmarked fleet on REST to REST, a rerun doubles no passage", async () => {
    const [stack, name, team] = [unique("moved"), unique("agent"), unique("team", "_")];
    const memory_blocks = [{ label: team, value: "Learned together." }];
    const { id } = await letta.agents.create({ name, model: MODEL, embedding: EMBEDDING, memory_blocks });
    for (const text of ["twice", "twice", "once"]) await letta.agents.passages.create(id, { text });
    const agents =
      (keep: (agent: { id: string }) => boolean) =>
      ({ method, path }: { method: string; path: string }) =>
        method === "GET" && path === "/v1/agents/"
          ? { reply: (rows: { id: string }[]) => rows.filter(keep) }
          : undefined;
    const old = await startProxy(LETTA_URL);
    old.intercept = agents((agent) => agent.id === id);
    let cut = false;
    corner.proxy.intercept = (request) => {
      if (cut || !request.path.endsWith("/passages/batch")) return agents((agent) => agent.id !== id)(request);
      cut = true;
      return "drop-reply";
    };
    const more = { embedding: EMBEDDING, archives: [{ name: "cases" }], shared_blocks: [team] };
    const fleet = { config: { shared_blocks: [yamlBlock(team, "Seed.")], agents: [yamlAgent(name, MODEL, more)] } };
    const options = { fleet, stack, from: old.url, to: corner.proxy.url };
    expect((await migrate(corner.session, options)).status).toBe("failed");
    await letta.agents.passages.create(id, { text: "later" });
    expect((await migrate(corner.session, options)).status).toBe("migrated");
    await old.stop();
    const agent_id = (await letta.agents.list({ name })).items.find((agent) => agent.id !== id)?.id ?? "";
    expect((await letta.agents.passages.list(agent_id, {})).map(({ text }) => text).sort()).toEqual([
      "later",
      "once",
      "twice",
      "twice",
    ]);
    expect((await letta.agents.blocks.retrieve(team, { agent_id })).value).toBe("Learned together.");
    expect(old.writes()).toEqual([]);
  });
});
