import { expect, it } from "vitest";
import { applyYaml, planYaml } from "../../src/sdk/yaml";
import { exportYaml } from "../../src/sdk/yaml-transfer";
import { EMBEDDING, LETTA_URL, lettaClient, MODEL, promptSeenBy, unique } from "../support/letta";
import { Project } from "../support/project";
import { describeRest } from "../support/suites";
import { agentYaml, beyondOwnership, FLEET, sessionOf, toolSource, writeFleet } from "../support/yaml";

const letta = lettaClient();
const LETTACTL = { "lettactl.model": MODEL, "lettactl.embedding": EMBEDDING, "lettactl.firstMessage": "Hello" };

const block = (label: string, value: string) =>
  letta.blocks.create({ label, value, description: "About", limit: 2000 });
const blockYaml = (name: string, more: object) => ({ name, description: "About", limit: 2000, ...more });

/** As lettactl 1.0.1 creates one: no mark, and blocks made beforehand. */
function lettactlAgent(name: string, blocks: { id: string }[], more: object = {}) {
  return letta.agents.create({
    name,
    system: "You help.",
    model: MODEL,
    embedding: EMBEDDING,
    context_window_limit: 32000,
    reasoning: true,
    block_ids: blocks.map(({ id }) => id),
    metadata: LETTACTL,
    ...more,
  });
}

async function folderWith(name: string, files: Record<string, string>) {
  const folder = await letta.folders.create({ name, embedding: EMBEDDING });
  for (const [file, text] of Object.entries(files)) {
    await letta.folders.files.upload(folder.id, { file: new File([text], file, { type: "text/plain" }) });
  }
  await expect
    .poll(async () => (await filesOf(folder)).every((file) => file.processing_status === "completed"), {
      timeout: 60_000,
    })
    .toBe(true);
  return folder;
}

const filesOf = async ({ id }) => (await letta.folders.files.list(id)).items;
const stateOf = ({ id }) =>
  letta.agents.retrieve(id, { include: ["agent.blocks", "agent.tools", "agent.sources", "agent.tags"] });
const idsOf = (items) => items.map(({ id }) => id).sort();

describeRest("adopting what lettactl deployed", () => {
  it("stops, then keeps every id, passage, conversation, learned text and leftover", async () => {
    const [one, two, docs, tool] = [unique("one"), unique("two"), unique("docs"), unique("lookup", "_")];
    const [policy, persona, otherPersona, rules, stale, folder, archive, { id: toolId }] = await Promise.all([
      block("policy", "Be kind."),
      block("persona__v__20251201-0a1b2c3d", "I learned this."),
      block("persona", "I am two."),
      block("rules", "One\r\nTwo\r\n"),
      block("stale", "Left over."),
      folderWith(docs, { "a.txt": "Line\r\n", "a_(1).txt": "An older copy." }),
      letta.archives.create({ name: "cases", embedding: EMBEDDING }),
      letta.tools.create({ source_code: toolSource(tool) }),
      // Another fleet's, with the same label.
      block("policy", "Not ours."),
    ]);
    const first = await lettactlAgent(one, [policy, persona, rules, stale], {
      tool_ids: [toolId],
      folder_ids: [folder.id],
      tags: ["by-hand"],
    });
    const second = await lettactlAgent(two, [policy, otherPersona], { folder_ids: [folder.id] });
    await letta.agents.archives.attach(archive.id, { agent_id: first.id });
    await letta.archives.passages.create(archive.id, { text: "A passage." });
    const conversation = await letta.conversations.create({ agent_id: first.id });
    const [before, filesBefore] = await Promise.all([stateOf(first), filesOf(folder)]);

    const project = new Project(
      { [`tools/${tool}.py`]: toolSource(tool), "a.txt": "Line\r\n", "rules.md": "One\r\nTwo\r\n" },
      { LETTA_BASE_URL: LETTA_URL },
    );
    const session = sessionOf(project);
    const stack = unique("adopted");
    const common = {
      system_prompt: { value: " You help.\n" },
      reasoning: true,
      shared_blocks: ["policy"],
      folders: [{ name: docs, files: ["a.txt"] }],
    };
    writeFleet(project, {
      shared_blocks: [blockYaml("policy", { agent_owned: false, value: "Be kind." })],
      agents: [
        agentYaml(one, {
          ...common,
          tools: ["tools/*"],
          archives: [{ name: "cases" }],
          memory_blocks: [
            blockYaml("persona", { value: "Seed." }),
            blockYaml("rules", { mutable: false, from_file: "rules.md" }),
          ],
        }),
        agentYaml(two, { ...common, memory_blocks: [blockYaml("persona", { value: "Seed." })] }),
      ],
    });

    const refused = await project.cli(["apply", "-f", "fleet.yml", "--stack", stack]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Run once with --adopt") });

    const exported = await exportYaml(session, { agents: [one, two], file: "out/live.yml" });
    expect(project.read("out/live.yml")).toContain("first_message: Hello");
    expect(beyondOwnership((await planYaml(session, { path: exported.file }, { stack, adopt: true })).plan)).toEqual(
      [],
    );

    const { status, plan } = await applyYaml(session, FLEET, { stack, adopt: true });
    expect(status).toBe("deployed");
    expect(beyondOwnership(plan)).toEqual([
      `${one} memory.persona.label persona`,
      `${one} memory.rules.content One\nTwo`,
      `${one} tools archival_memory_insert`,
      `${one} tools archival_memory_search`,
    ]);
    const after = await stateOf(first);
    expect(idsOf(after.blocks)).toEqual(idsOf(before.blocks));
    expect(idsOf(after.tools)).toEqual(expect.arrayContaining(idsOf(before.tools)));
    expect(idsOf(await filesOf(folder))).toEqual(idsOf(filesBefore));
    expect(idsOf((await stateOf(second)).sources)).toEqual([folder.id]);
    expect(after).toMatchObject({ metadata: LETTACTL, tags: expect.arrayContaining(["by-hand"]) });
    expect((await letta.agents.passages.list(first.id)).map(({ text }) => text)).toEqual(["A passage."]);
    expect(await promptSeenBy(first.id, conversation.id)).toContain("I learned this.");
    expect((await planYaml(session, FLEET, { stack })).plan.changes).toEqual([]);
  });

  it("reports what is ambiguous instead of guessing", async () => {
    const [one, two, outsider] = [unique("one"), unique("two"), unique("outsider")];
    const [mine, yours, pooled, archive] = await Promise.all([
      block("policy", "Mine."),
      block("policy", "Yours."),
      block("persona", "Pooled."),
      letta.archives.create({ name: "cases" }),
    ]);
    const agents = await Promise.all([
      lettactlAgent(one, [mine, pooled]),
      lettactlAgent(two, [yours, pooled]),
      lettactlAgent(outsider, []),
    ]);
    for (const { id } of [agents[0], agents[2]]) await letta.agents.archives.attach(archive.id, { agent_id: id });
    const session = sessionOf(new Project({}, { LETTA_BASE_URL: LETTA_URL }));
    const plan = (config: object) => planYaml(session, { config }, { stack: unique("s"), adopt: true });

    const sharing = [one, two].map((name) => agentYaml(name, { shared_blocks: ["policy"] }));
    await expect(plan({ shared_blocks: [{ name: "policy" }], agents: sharing })).rejects.toThrow(
      /"policy" is ambiguous/,
    );
    await expect(plan({ agents: [agentYaml(one, { memory_blocks: [{ name: "persona" }] })] })).rejects.toThrow(
      `also attached to ${agents[1].id}`,
    );
    await expect(plan({ agents: [agentYaml(one, { archives: [{ name: "cases" }] })] })).rejects.toThrow(
      `also attached to ${agents[2].id}`,
    );
  });
});
