import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { applyYaml, planYaml } from "../../src/sdk/yaml";
import { exportYaml } from "../../src/sdk/yaml-transfer";
import { Project } from "../support/project";
import { RUNTIME_MODEL, useRuntime } from "../support/runtime";
import { beyondOwnership, sessionOf } from "../support/yaml";

describe("YAML on the runtime", () => {
  const runtime = useRuntime();
  const agent = (name: string) => ({
    name,
    llm_config: { model: RUNTIME_MODEL, context_window: 128000 },
    system_prompt: { value: "You help." },
    memory_blocks: [{ name: "human", description: "The user", value: "Seed." }],
    shared_blocks: ["policy"],
    shared_folders: ["docs"],
  });
  const config = {
    shared_blocks: [{ name: "policy", agent_owned: false, value: "Be kind." }],
    shared_folders: [{ name: "docs", description: "Manuals", files: ["a.md"] }],
    agents: [agent("user-a"), agent("user-b")],
  };

  it("exports what is shared as shared, merges a template, and plans no change after either", async () => {
    const project = new Project({ "a.md": "# A\n" }, runtime.remoteEnv);
    const session = sessionOf(project);
    expect((await applyYaml(session, { config })).errors).toEqual([]);
    const body = { name: "user-loose", model: RUNTIME_MODEL, memory_blocks: [{ label: "human", value: "Learned." }] };
    const { agent: loose } = await runtime.client.request("agent_create", { body });

    const { file } = await exportYaml(session, { match: "user-?", file: "out/owned.yml" });
    expect(parse(project.read("out/owned.yml"))).toMatchObject({
      shared_blocks: config.shared_blocks,
      shared_folders: [{ name: "docs", description: "Manuals", files: ["documents/docs/a.md"] }],
    });
    expect((await planYaml(session, { path: file })).plan.changes).toEqual([]);
    const unowned = await exportYaml(session, { agent: "user-loose" });
    expect(project.read("user-loose.yml")).toContain("Learned.");
    expect(beyondOwnership((await planYaml(session, { path: unowned.file }, { adopt: true })).plan)).toEqual([]);

    const memory_blocks = [
      { name: "human", value: "Seed." },
      { name: "rules", agent_owned: false, value: "New rule." },
    ];
    const template = { config: { agents: [{ name: "template", tags: ["merged"], memory_blocks }] } };
    expect((await applyYaml(session, template, { match: "user-*" })).errors).toEqual([]);
    expect((await planYaml(session, template, { match: "user-*" })).plan.changes).toEqual([]);
    expect((await planYaml(session, { config })).plan.changes).toEqual([]);
    expect(await runtime.promptSeenBy(loose.id)).toMatch(/Learned\..*New rule\./s);
    const { agent: merged } = await runtime.client.request("agent_retrieve", { agent_id: loose.id });
    expect(merged.tags.filter((tag) => tag === "merged" || tag.startsWith("lettaform:"))).toEqual(["merged"]);
  });

  it("writes code for a live agent, which adopts it with what it learns meanwhile", async () => {
    const project = new Project({}, runtime.remoteEnv);
    const body = { name: "by-hand", model: RUNTIME_MODEL, memory_blocks: [{ label: "human", value: "Earlier." }] };
    const { id } = (await runtime.client.request("agent_create", { body })).agent;
    expect(await project.cli(["import", "--from-server", "--match", "by-hand"])).toMatchObject({ code: 0 });
    await runtime.shell(id, "echo Later. >> human.md && git commit -qam Learn");
    expect(await project.cli(["deploy", "--adopt", "--auto-approve"])).toMatchObject({ code: 0 });
    expect(await project.cli(["plan", "--detailed-exitcode"])).toMatchObject({ code: 0 });
    expect(await runtime.promptSeenBy(id)).toMatch(/Earlier\.\s*Later\./);
  });

  it("brings an agent's kept blocks along from the default stack", async () => {
    const session = sessionOf(new Project({}, runtime.remoteEnv));
    const fleet = (value: string, ...labels: string[]) => {
      const memory_blocks = labels.map((name) => ({ name, value: `${value} ${name}.` }));
      return { config: { agents: [{ name: "mover", llm_config: { model: RUNTIME_MODEL }, memory_blocks }] } };
    };
    const stack = "moved";
    await applyYaml(session, fleet("First", "soon", "later", "left"));
    await applyYaml(session, fleet("First", "left"));
    expect((await applyYaml(session, fleet("Second", "soon"), { stack, adopt: true })).errors).toEqual([]);
    expect((await planYaml(session, fleet("Second", "soon"), { stack })).plan.changes).toEqual([]);
    const { resources } = await applyYaml(session, fleet("Second", "soon", "later"), { stack });
    const prompt = await runtime.promptSeenBy(resources[0].id);
    for (const label of ["soon", "later", "left"]) expect(prompt).toContain(`First ${label}.`);
  });
});
