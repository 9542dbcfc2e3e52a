import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { findAgent } from "../../src/operations/select";
import { applyYaml, backUp, destroyYaml, forceUnlock, listBackups, planYaml, restore } from "../../src/sdk";
import { deleteItem, resetMessages } from "../../src/sdk/operations";
import { type Session, withTarget } from "../../src/sdk/session";
import { filesBelow, stepsOf, textBelow, yamlAgent, yamlBlock } from "../support/backups";
import { EMBEDDING, MODEL, promptSeenBy, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { Project } from "../support/project";
import { describeRest } from "../support/suites";

describeRest("backups on REST", () => {
  const corner = useCorner();
  const { letta } = corner;

  /** A stack of one agent, in a project of its own. */
  function stackOf(more: object = {}, top: object = {}) {
    const [stack, name] = [unique("saved"), unique("agent")];
    const session: Session = { ...corner.session, cwd: new Project().dir };
    const fleet = (memory_blocks: object[]) => ({
      config: { ...top, agents: [yamlAgent(name, MODEL, { embedding: EMBEDDING, memory_blocks, ...more })] },
    });
    const id = async () => (await letta.agents.list({ name })).items[0]?.id ?? "";
    return {
      stack,
      name,
      session,
      fleet,
      id,
      apply: (blocks: object[], options = {}) => applyYaml(session, fleet(blocks), { stack, ...options }),
      changes: async (blocks: object[]) => (await planYaml(session, fleet(blocks), { stack })).plan.changes,
      learn: async (label: string, value: string) => letta.agents.blocks.update(label, { agent_id: await id(), value }),
      value: async (label: string) => (await letta.agents.blocks.retrieve(label, { agent_id: await id() })).value,
      passages: async () => (await letta.agents.passages.list(await id(), {})).map(({ text }) => text).sort(),
    };
  }

  test("a hidden agent is saved and put back, with its passages' metadata, and no restore doubles it", async () => {
    const it = stackOf({ archives: [{ name: "cases", description: "Cases", embedding: EMBEDDING }] });
    const blocks = [yamlBlock("notes", "Seed.")];
    const { id } = await letta.agents.create({ name: it.name, model: MODEL, hidden: true });
    await it.apply(blocks, { adopt: true });
    const [archive] = (await letta.archives.list({ agent_id: id })).items;
    await letta.archives.passages.create(archive.id, { text: "A case.", metadata: { source: "mail" } });
    const { name, stacks } = await backUp(it.session, { fleet: it.fleet(blocks), stack: it.stack });
    expect(stacks).toMatchObject([{ agents: 1, passages: 1 }]);
    const found = await withTarget(it.session, async (target) => findAgent(await target.operations(), it.name));
    expect(found.id).toBe(id);

    await destroyYaml(it.session, it.fleet(blocks), { stack: it.stack, force: true });
    for (const _ of [1, 2]) await restore(it.session, name);
    const agents = await letta.get("/v1/agents/", { query: { name: it.name, show_hidden_agents: true } });
    expect(agents).toMatchObject([{ hidden: true }]);
    expect(await letta.agents.passages.list(agents[0].id, {})).toMatchObject([{ metadata: { source: "mail" } }]);
  });

  test("an archive that no agent has is saved whole, though its passages share a date", async () => {
    const { session } = stackOf();
    const { id } = await letta.archives.create({ name: unique("loose"), embedding: EMBEDDING });
    const passages = Array.from({ length: 101 }, (_, n) => ({ text: `Case ${n}`, created_at: "2026-01-01T00:00:00Z" }));
    await letta.post(`/v1/archives/${id}/passages/batch`, { body: { passages } });
    await withTarget(session, ({ backups }) => backups.beforeDeleting("archive", id, 0));
    expect(new Set(textBelow(listBackups(session)[0].folder).match(/Case \d+/g)).size).toBe(101);
    expect(await letta.get(`/v1/archives/${id}/agents`)).toEqual([]);
    await letta.archives.delete(id);
  });

  test("a backup that fails half-way does not pass for the latest", async () => {
    const it = stackOf({ archives: [{ name: "cases", description: "Cases", embedding: EMBEDDING }] });
    await it.apply([]);
    corner.proxy.intercept = ({ path }) => (path.endsWith("/archival-memory") ? { status: 403 } : undefined);
    await expect(backUp(it.session, { fleet: it.fleet([]), stack: it.stack })).rejects.toThrow(/403/);
    corner.proxy.reset();
    expect(listBackups(it.session)).toMatchObject([{ agents: [it.name], incomplete: true }]);
    await expect(restore(it.session, "latest")).rejects.toThrow(/is incomplete/);
    await backUp(it.session, { fleet: it.fleet([]), stack: it.stack });
    expect(await restore(it.session, "latest")).toMatchObject([{ status: "restored" }]);
  });

  test("what conversations learned in their own blocks is put back, in new ones where they are gone", async () => {
    const it = stackOf({ conversations: [{ summary: "Billing", isolated_blocks: ["notes"] }] });
    const blocks = [yamlBlock("notes", "Seed.")];
    const listed = async () => letta.get("/v1/conversations/", { query: { agent_id: await it.id(), order: "asc" } });
    const copies = async () => (await listed()).map(({ isolated_block_ids: [id] }) => id);
    const texts = async () => Promise.all((await copies()).map(async (id) => (await letta.blocks.retrieve(id)).value));
    const learn = async (...values: string[]) =>
      Promise.all((await copies()).map((id, at) => letta.blocks.update(id, { value: values[at] })));
    const restored = async (backup: string, options = {}) => stepsOf((await restore(it.session, backup, options))[0]);
    await it.apply(blocks);
    const request = { query: { agent_id: await it.id() }, body: { isolated_block_labels: ["notes"] } };
    const { id: nameless } = await letta.post("/v1/conversations/", request);
    const learned = ["Pays late. 支援", "Has no summary."];
    await learn(...learned);
    const { name: saved } = await backUp(it.session, { fleet: it.fleet(blocks), stack: it.stack });

    await learn("Forgotten.", learned[1]);
    const [first] = await restore(it.session, saved);
    expect(stepsOf(first)).toEqual(['overwrite block notes in the conversation "Billing"']);
    expect([await texts(), await it.value("notes")]).toEqual([learned, "Seed."]);
    await restore(it.session, first?.overwritten ?? "");
    expect(await texts()).toEqual(["Forgotten.", learned[1]]);

    // The deploy makes one of them again, with the seed.
    await destroyYaml(it.session, it.fleet([]), { stack: it.stack, force: true });
    await it.apply(blocks);
    const preview = await restored(saved, { dryRun: true });
    expect(preview).toContain(`create conversation Restored from ${nameless}`);
    expect([await restored(saved), await texts(), await restored(saved)]).toEqual([preview, learned, []]);

    // No message was ever sent, and the agent is gone.
    const { backup = "" } = await destroyYaml(it.session, it.fleet([]), { stack: it.stack, force: true });
    expect(await restored(backup, { dryRun: true })).toEqual(await restored(backup));
    expect([await texts(), await it.changes(blocks)]).toEqual([learned, []]);
  });

  test("a destroyed stack comes back whole, without its secret, and the next deploy takes it up", async () => {
    const team = unique("team", "_");
    const it = stackOf(
      { shared_blocks: [team], archives: [{ name: "cases" }] },
      { shared_blocks: [yamlBlock(team, "Nothing.")] },
    );
    const blocks = [yamlBlock("notes", "Seed."), yamlBlock("rules", "Rule 1.", false)];
    await it.apply([...blocks, yamlBlock("old", "Seed.")]);
    await it.learn("old", "Kept aside.");
    await it.apply(blocks);
    const [id, secret] = [await it.id(), `${unique("s3cret")}"x`];
    await letta.agents.update(id, { secrets: { TOKEN: secret, DEBUG: "true" } });
    await it.learn("notes", "It is true: 支援 😀\r\n");
    await it.learn(team, `The key is ${secret}`);
    for (const text of ["twice", "twice", "once"]) await letta.agents.passages.create(id, { text });
    await letta.agents.messages.create(id, { input: `In default ${JSON.stringify(secret)}` });
    const conversation = await letta.conversations.create({ agent_id: id });
    await promptSeenBy(id, conversation.id);

    const { backup = "", status } = await destroyYaml(it.session, it.fleet([]), { stack: it.stack, force: true });
    expect([status, await it.id()]).toEqual(["deployed", ""]);
    const files = filesBelow(backup);
    expect(files.filter(({ mode, text }) => mode !== (text === undefined ? 0o700 : 0o600))).toEqual([]);
    expect(textBelow(backup)).not.toContain(secret.slice(0, -2));
    expect(files.find(({ path }) => path.endsWith("default.jsonl"))?.text).toContain("In default");
    expect(files.find(({ path }) => path.endsWith(`${conversation.id}.jsonl`))?.text).toContain("probe-");
    expect(listBackups(it.session)).toMatchObject([{ name: basename(backup), reasons: ["deleted"] }]);

    corner.proxy.reset();
    const [preview] = await restore(it.session, "latest", { dryRun: true });
    expect(corner.proxy.writes().filter(({ path }) => !path.endsWith("/search"))).toEqual([]);
    const [restored] = await restore(it.session, "latest");
    expect(restored?.steps.filter(({ action }) => action === "fail")).toEqual([]);
    expect(stepsOf(restored)).toEqual(stepsOf(preview));
    expect(await it.changes(blocks)).toEqual([]);
    expect(await promptSeenBy(await it.id())).toContain("It is true: 支援 😀");
    expect([await it.value(team), await it.passages()]).toEqual(["The key is (sensitive)", ["once", "twice", "twice"]]);

    expect(stepsOf((await restore(it.session, "latest"))[0])).toEqual([]);
    await it.apply([...blocks, yamlBlock("old", "Seed.")]);
    expect(await it.value("old")).toBe("Kept aside.");
  });

  test("agents that shared a block share one again", async () => {
    const { session, stack } = stackOf();
    const [team, names] = [unique("team", "_"), [unique("a"), unique("b"), unique("c")]];
    const agents = names.map((name) => yamlAgent(name, MODEL, { embedding: EMBEDDING, shared_blocks: [team] }));
    const fleet = { config: { shared_blocks: [yamlBlock(team, "Seed.")], agents } };
    const shared = async () => (await letta.blocks.list({ label: team })).items;
    await applyYaml(session, fleet, { stack });
    await letta.blocks.update((await shared())[0]?.id ?? "", { value: "Learned together." });
    await destroyYaml(session, fleet, { stack, force: true });
    expect(await shared()).toEqual([]);
    await restore(session, "latest", { agent: names[0] });
    await restore(session, "latest");
    expect(await shared()).toMatchObject([{ value: "Learned together." }]);
    expect((await planYaml(session, fleet, { stack })).plan.changes).toEqual([]);
  });

  test("a merge, corrected drift and a change of owner are saved, and a restore can be undone", async () => {
    const it = stackOf();
    const blocks = (seed: string, owned: boolean) => [
      yamlBlock("merged", seed, "merge"),
      yamlBlock("rules", "Rule 1.", false),
      yamlBlock("notes", "Seed.", owned),
    ];
    expect((await it.apply(blocks("Open at 9.", true))).backup).toBeUndefined();
    const learned = { merged: "Open at 9.\nSam likes tea.", rules: "My rule.", notes: "My notes." };
    for (const [label, value] of Object.entries(learned)) await it.learn(label, value);
    const { backup } = await it.apply(blocks("Open at 8.", false), { force: true });
    await it.learn("merged", "Written since.");

    const [restored] = await restore(it.session, backup ?? "");
    for (const [label, value] of Object.entries(learned)) expect(await it.value(label)).toBe(value);
    expect(textBelow(restored?.overwritten)).toContain("Written since.");
    // The old seed and owner came back with the texts.
    await expect(it.changes(blocks("Open at 8.", false))).rejects.toThrow(/would overwrite text/);
    expect(stepsOf((await restore(it.session, "latest"))[0])).toEqual([]);
    await it.apply(blocks("Open at 8.", true));
    expect(await it.value("merged")).toBe("Open at 8.\nSam likes tea.");
    await restore(it.session, restored?.overwritten ?? "");
    expect(await it.value("merged")).toBe("Written since.");
  });

  test("what an agent writes after the plan is saved, and with no backup nothing is changed", async () => {
    const it = stackOf();
    await it.apply([yamlBlock("rules", "Rule 1.", false)]);
    const id = await it.id();
    corner.proxy.intercept = async ({ method, path }) => {
      if (method === "GET" && path === `/v1/agents/${id}`) await it.learn("rules", "At the last moment.");
      return undefined;
    };
    const { plan, backup } = await it.apply([yamlBlock("rules", "Rule 2.", false)]);
    expect(plan.changes[0]?.losses).toEqual([]);
    expect(textBelow(backup)).toContain("At the last moment.");

    corner.proxy.reset();
    await it.learn("rules", "Mine.");
    const blocked = { ...it.session, cwd: new Project({ ".lettaform/backups": "in the way" }).dir };
    const refused = await applyYaml(blocked, it.fleet([yamlBlock("rules", "Rule 3.", false)]), { stack: it.stack });
    expect(refused.errors[0]?.message).toMatch(/its backup failed/);
    expect((await destroyYaml(blocked, it.fleet([]), { stack: it.stack, force: true })).status).toBe("failed");
    expect(await deleteItem(blocked, "agent", id, { force: true })).toMatchObject([{ outcome: "failed" }, {}]);
    await expect(resetMessages(blocked, id)).rejects.toThrow(/its backup failed/);
    expect(await it.value("rules")).toBe("Mine.");

    corner.proxy.reset();
    await destroyYaml(it.session, it.fleet([]), { stack: it.stack, force: true });
    expect(corner.proxy.requests.filter(({ method, path }) => method === "GET" && path.includes(id))).toHaveLength(2);
  });

  test("deletions by hand and a reset are saved, whatever the names, and come back unmarked", async () => {
    const session = { ...corner.session, cwd: new Project().dir };
    const memory_blocks = ["../../out", "Notes", "notes"].map((label) => ({ label, value: `of ${label}` }));
    const shared = await letta.blocks.create({ label: "shared", value: "Then." });
    const { id, name } = await corner.agent("by hand", { memory_blocks, block_ids: [shared.id] });
    await corner.agent("other", { block_ids: [shared.id] });
    await letta.agents.passages.create(id, { text: "A passage." });
    await letta.agents.messages.create(id, { input: "Before the reset." });
    await resetMessages(session, id);
    expect(textBelow(listBackups(session)[0]?.folder)).toContain("Before the reset.");

    await deleteItem(session, "agent", id, { force: true });
    expect(readdirSync(session.cwd)).toEqual([".lettaform"]);
    await letta.blocks.update(shared.id, { value: "Now." });
    const [restored] = await restore(session, "latest", { agent: name });
    expect(stepsOf(restored)).toEqual(expect.arrayContaining(["attach block shared", "leave block shared"]));
    const [agent] = (await letta.agents.list({ name, include: ["agent.blocks", "agent.tags"] })).items;
    expect(agent?.tags).toEqual([corner.tag]);
    expect(agent?.blocks.map(({ value }) => value).sort()).toEqual(["Now.", "of ../../out", "of Notes", "of notes"]);
    expect(await letta.agents.passages.list(agent?.id ?? "", {})).toMatchObject([{ text: "A passage." }]);

    const orphan = await letta.blocks.create({ label: unique("orphan"), value: "Alone." });
    await deleteItem(session, "block", orphan.id, { force: true });
    for (const expected of [[`create block ${orphan.label}`], []]) {
      expect(stepsOf((await restore(session, "latest"))[0])).toEqual(expected);
    }
  });

  test("backup only reads, and restore refuses another target and a damaged backup", async () => {
    const it = stackOf();
    await it.apply([yamlBlock("notes", "Seed.")]);
    await it.learn("notes", "Learned.");
    corner.proxy.reset();
    const code = { fleet: it.fleet([]), stack: it.stack };
    const { folder, stacks } = await backUp(it.session, code);
    expect([stacks, corner.proxy.writes()]).toMatchObject([[{ agents: 1, blocks: 1 }], []]);
    await expect(backUp(it.session, { ...code, agent: "nobody" })).rejects.toThrow(/no agent "nobody"/);

    await it.learn("notes", "Forgotten.");
    const elsewhere = { ...it.session, target: { baseUrl: letta.baseURL } };
    await expect(restore(elsewhere, folder)).rejects.toThrow(/The backup is of .* --other-target/);
    expect((await restore(it.session, folder, { approve: () => false }))[0]?.status).toBe("declined");
    expect(await it.value("notes")).toBe("Forgotten.");
    await restore(elsewhere, folder, { ...code, otherTarget: true });
    expect(await it.value("notes")).toBe("Learned.");

    writeFileSync(join(folder, filesBelow(folder).find(({ path }) => path.endsWith(".json"))?.path ?? ""), "{");
    await expect(restore(it.session, folder)).rejects.toThrow(/entry\.json is not a backup's entry/);
  });

  test("force-unlock names the holder and clears its lock", async () => {
    const it = stackOf();
    const claim = { v: 1, token: "t", user: "ann", host: "far", pid: 1, since: 0, expires: Date.now() + 1e7 } as const;
    await withTarget(it.session, (target) => target.claimsOn(it.stack).announce(claim));
    const hasty = { ...it.session, env: { ...it.session.env, LETTAFORM_LOCK_WAIT_SECONDS: "0" } };
    const apply = () => applyYaml(hasty, it.fleet([]), { stack: it.stack });
    const kept = await forceUnlock(it.session, { stacks: [it.stack], approve: () => false });
    expect(kept).toMatchObject([{ cleared: false, holders: [expect.stringContaining("ann@far")] }]);
    await expect(apply()).rejects.toThrow(/locked by ann@far/);
    expect((await corner.cli("force-unlock", it.stack, "--force")).stdout).toContain("is unlocked");
    expect((await apply()).status).toBe("deployed");
  });
});
