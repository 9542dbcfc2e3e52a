import { statSync } from "node:fs";
import { toFile } from "@letta-ai/letta-client";
import { expect, test, vi } from "vitest";
import * as sdk from "../../src/sdk/operations";
import { EMBEDDING, MODEL, OTHER_MODEL, promptSeenBy, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { EMBEDDING_FAILS } from "../support/script";
import { describeRest } from "../support/suites";

describeRest("changes by hand", () => {
  const corner = useCorner();
  const { letta, cli, json, name, tag } = corner;
  const whole = (id: string) =>
    letta.agents.retrieve(id, { include: ["agent.blocks", "agent.tools", "agent.tags", "agent.secrets"] });
  const exists = (request: Promise<unknown>) =>
    request.then(
      () => true,
      () => false,
    );
  const passagesOf = async (agent: string) => (await sdk.listPassages(corner.session, agent)).map(({ text }) => text);
  const toolSource = (tool: string, result: string) =>
    `def ${tool}() -> str:\n    """Answers."""\n    return "${result}"\n`;

  test("an update changes what it names and nothing else, and the model sees it", async () => {
    const { id } = await json("create", "agent", name("hand"), "-m", MODEL, "-c", "20000", "--tags", tag, "-d", "Mine");
    await letta.agents.update(id, {
      model: MODEL,
      context_window_limit: 20_000,
      model_settings: { provider_type: "openai", temperature: 0.2, max_output_tokens: 999 },
    });
    const conversation = await sdk.createConversation(corner.session, id);
    await promptSeenBy(id, conversation);
    await json("update", "agent", name("hand"), "-m", OTHER_MODEL, "-s", "Be brief.", "--remove-tool", "memory_insert");
    const agent = await whole(id);
    expect(agent).toMatchObject({
      description: "Mine",
      tags: [tag],
      llm_config: { handle: OTHER_MODEL, context_window: 20_000, temperature: 0.2, max_tokens: 999 },
    });
    expect(agent.tools.map((tool) => tool.name)).not.toContain("memory_insert");
    expect(await promptSeenBy(id, conversation)).toContain("Be brief.");
  });

  test("bad input is refused before any write", async () => {
    await corner.agent("taken");
    corner.project.write({ "bad.af": "{", "other.af": "{}" });
    for (const [args, message] of [
      [["create", "agent", name("taken"), "-m", MODEL], "already an agent"],
      [["create", "agent", "a/b", "-m", MODEL], "not a valid name"],
      [["create", "agent", name("x"), "-m", MODEL, "--tags", "lettaform:x"], "reserved"],
      [["update", "agent", name("taken"), "-d", "x", "--add-tool", "web_serch"], 'Did you mean "web_search"?'],
      [["delete", "agent", name("taken")], "--force"],
      [["delete", "tool", "web_search", "--force"], "built in"],
      [["import", "bad.af"], "Cannot read"],
      [["import", "other.af"], "not an agent file"],
    ]) {
      expect(await cli(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    }
    expect(corner.proxy.writes()).toEqual([]);
  });

  test("deleting an agent keeps what another agent uses, even a hidden one", async () => {
    const shared = await letta.blocks.create({ label: name("shared"), value: "Both." });
    const folder = await letta.folders.create({ name: name("own"), embedding: EMBEDDING });
    const memory_blocks = [{ label: "notes", value: "Mine." }];
    const doomed = await corner.agent("doomed", { memory_blocks, block_ids: [shared.id], folder_ids: [folder.id] });
    const hidden = await corner.agent("hidden", { block_ids: [shared.id], hidden: true });
    await letta.agents.passages.create(doomed.id, { text: "A passage." });

    const preview = await json("delete-all", "agents", "--pattern", `^${name("DOOM")}`);
    expect(corner.proxy.writes()).toEqual([]);
    const result = await json("delete-all", "agents", "--pattern", `^${name("DOOM")}`, "--force");
    expect(result.map(({ id }) => id)).toEqual(preview.map(({ id }) => id));
    expect(result.map(({ kind, outcome }) => `${outcome} ${kind}`).sort()).toEqual([
      "deleted agent",
      "deleted archive",
      "deleted block",
      "deleted folder",
      "kept block",
    ]);
    expect(await exists(letta.agents.retrieve(doomed.id))).toBe(false);
    expect(await exists(letta.folders.retrieve(folder.id))).toBe(false);
    expect((await whole(hidden.id)).blocks).toMatchObject([{ id: shared.id }]);
    expect((await cli("delete", "block", shared.id, "--force")).stderr).toContain("uses it");
    await letta.agents.delete(hidden.id);
  });

  test("when the agent cannot be deleted, its memory stays", async () => {
    const { id, blocks } = await corner.agent("survivor", { memory_blocks: [{ label: "notes", value: "Mine." }] });
    corner.proxy.intercept = ({ method, path }) =>
      method === "DELETE" && path.includes(id) ? { status: 403 } : undefined;
    expect((await cli("delete", "agent", id, "--force")).code).toBe(1);
    expect(await exists(letta.blocks.retrieve(blocks[0].id))).toBe(true);
  });

  test("an agent is deleted on a server that has retired folders", async () => {
    const { id } = await corner.agent("cloudy");
    corner.proxy.intercept = ({ path }) => (path.startsWith("/v1/folders") ? { status: 400 } : undefined);
    expect(await json("delete", "agent", id, "--force")).toMatchObject([{ id, outcome: "deleted" }]);
  });

  test("a copy of an agent has its own private memory and passages, and shares what was shared", async () => {
    const shared = await letta.blocks.create({ label: name("common"), value: "Both." });
    await corner.agent("sibling", { block_ids: [shared.id] });
    const memory_blocks = [{ label: "notes", value: "Learned." }];
    const source = await corner.agent("source", { memory_blocks, block_ids: [shared.id], secrets: { K: "v" } });
    await letta.agents.passages.create(source.id, { text: "A passage." });

    const copy = await whole((await json("duplicate", "agent", source.name, name("copy"))).id);
    const notes = copy.blocks.find(({ label }) => label === "notes");
    expect(notes.value).toBe("Learned.");
    expect(source.blocks.map(({ id }) => id)).not.toContain(notes.id);
    expect(copy.blocks.map(({ id }) => id)).toContain(shared.id);
    expect(copy.tools.map(({ id }) => id).sort()).toEqual(source.tools.map(({ id }) => id).sort());
    expect(copy.secrets).toMatchObject([{ key: "K", value: "v" }]);
    await letta.agents.passages.create(copy.id, { text: "Only the copy's." });
    expect(await passagesOf(copy.id)).toEqual(["Only the copy's.", "A passage."]);
    expect(await passagesOf(source.id)).toEqual(["A passage."]);
  });

  test("a folder, and an archive that no agent has, are copied whole", async () => {
    const folder = await letta.folders.create({ name: name("docs"), embedding: EMBEDDING });
    const file = await letta.folders.files.upload(folder.id, { file: await toFile(Buffer.from("# 退货\n"), "a.md") });
    const status = async () =>
      (await letta.folders.files.retrieve(file.id, { folder_id: folder.id })).processing_status;
    await vi.waitFor(async () => expect(await status()).toBe("completed"), { timeout: 120_000, interval: 200 });
    const { id } = await sdk.duplicateItem(corner.session, "folder", folder.name, name("docs-copy"));
    expect((await letta.folders.files.list(id, { include_content: true })).items).toMatchObject([
      { file_name: "a.md", content: "# 退货\n" },
    ]);

    const archive = await letta.archives.create({ name: name("loose") });
    const texts = Array.from({ length: 110 }, (_, index) => `passage ${index}`);
    const passages = texts.map((text, index) => ({ text, created_at: new Date(1.7e12 + index * 1000).toISOString() }));
    for (const passage of passages) await letta.archives.passages.create(archive.id, passage);
    const copy = await sdk.duplicateItem(corner.session, "archive", archive.id, name("loose-copy"));
    const reader = await corner.agent("reader");
    await letta.agents.archives.attach(copy.id, { agent_id: reader.id });
    expect((await passagesOf(reader.id)).sort()).toEqual(texts.sort());
  });

  test("an export carries passages and no secret; an import overwrites no tool", async () => {
    const toolName = unique("answer", "_");
    const secret = unique("hush");
    const tool = await letta.tools.create({ source_code: toolSource(toolName, "old") });
    const source = await corner.agent("exported", {
      memory_blocks: [{ label: "notes", value: "Learned." }],
      tool_ids: [tool.id],
      secrets: { CRM_TOKEN: secret },
      metadata: { "lettactl.lettabotConfig": { token: secret } },
    });
    await letta.agents.passages.create(source.id, { text: "A passage.", tags: ["kept"] });
    expect((await cli("export", "agent", source.name, "-o", "out.af")).code).toBe(0);
    expect(corner.project.read("out.af")).not.toContain(secret);
    expect(statSync(corner.project.path("out.passages.json")).mode & 0o777).toBe(0o600);
    expect((await cli("export", "agent", source.name, "-o", "out.af")).stderr).toContain("exists");

    await letta.tools.upsert({ source_code: toolSource(toolName, "new") });
    corner.project.write({ "out.af": `\uFEFF${corner.project.read("out.af").replaceAll("\n", "\r\n")}` });
    expect((await cli("import", "out.af")).stderr).toContain("--append-copy");
    const imported = await sdk.importAgent(corner.session, "out.af", { appendCopy: true });
    expect(corner.warnings).toEqual([expect.stringContaining(toolName), expect.stringContaining("CRM_TOKEN")]);
    expect((await letta.tools.retrieve(tool.id)).source_code).toContain('"new"');
    expect(await whole(imported.id)).toMatchObject({
      name: `${source.name}_copy`,
      blocks: [{ value: "Learned." }],
      secrets: [],
    });
    expect(await sdk.listPassages(corner.session, imported.id)).toMatchObject([{ text: "A passage.", tags: ["kept"] }]);

    corner.project.write({
      "out.passages.json": corner.project.read("out.passages.json").replace("A passage.", EMBEDDING_FAILS),
    });
    await expect(sdk.importAgent(corner.session, "out.af", { name: name("broken") })).rejects.toThrow();
    expect((await letta.agents.list({ name: name("broken") })).items).toEqual([]);
    expect((await letta.archives.list({ name: `${name("broken")}'s Archive` })).items).toEqual([]);
  });
});
