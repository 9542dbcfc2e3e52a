// Someone else deletes an object between the listing that shows it and the request that follows.
import { toFile } from "@letta-ai/letta-client";
import { expect, test, vi } from "vitest";
import { backUp, exportYaml } from "../../src/sdk";
import * as sdk from "../../src/sdk/operations";
import { textBelow, yamlAgent } from "../support/backups";
import { EMBEDDING, MODEL, promptSeenBy, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { Project } from "../support/project";
import type { Recorded } from "../support/proxy";
import { describeRest } from "../support/suites";

describeRest("operations while others delete", () => {
  const corner = useCorner();
  const { letta, name } = corner;

  /** Runs `work`, and `remove` just before the first request whose path and query match. */
  async function racing<T>(moment: string, remove: () => Promise<unknown>, work: () => Promise<T>) {
    let removal: Promise<unknown> | undefined;
    corner.proxy.intercept = async ({ path, query }: Recorded) => {
      if (new RegExp(moment).test(`${path}?${query}`)) removal ??= remove();
      await removal;
      return undefined;
    };
    const result = await work();
    expect(removal, `no request matched ${moment}`).toBeDefined();
    return result;
  }

  /** Two agents that one pattern selects, in a project of their own. */
  async function pair(settings: object = {}) {
    const stem = unique("pair");
    const [stays, goes] = [await corner.agent(`${stem}-stays`, settings), await corner.agent(`${stem}-goes`)];
    const project = new Project();
    const session = { ...corner.session, cwd: project.dir };
    const fleet = { config: { agents: [stays, goes].map((agent) => yamlAgent(agent.name, MODEL)) } };
    const remove = () => letta.agents.delete(goes.id);
    return { stays, goes, project, session, fleet, remove, match: `${name(stem)}-*` };
  }

  async function folderWith(text: string) {
    const folder = await letta.folders.create({ name: unique("race"), embedding: EMBEDDING });
    const file = await toFile(Buffer.from(text), "a.txt", { type: "text/plain" });
    const { id } = await letta.folders.files.upload(folder.id, { file });
    const status = async () => (await letta.folders.files.retrieve(id, { folder_id: folder.id })).processing_status;
    await vi.waitFor(async () => expect(await status()).toBe("completed"), { timeout: 60_000 });
    return folder.id;
  }

  test.each(["agents/", "archives/.*"])("an export leaves out an agent that goes before %sID", async (route) => {
    const { stays, goes, project, session, match, remove } = await pair();
    const written = await racing(route + goes.id, remove, () => exportYaml(session, { match }));
    expect(written.agents).toBe(1);
    expect(project.read("agents.yml")).toContain(stays.name);
    expect(project.read("agents.yml")).not.toContain(goes.name);
  });

  test.each(["\\?", "/agents"])("an export outlasts a folder that goes before ID%s", async (route) => {
    const [kept, lost] = await Promise.all([folderWith("Still here."), folderWith("Gone.")]);
    const { project, session, match } = await pair({ folder_ids: [kept, lost] });
    const remove = () => letta.folders.delete(lost);
    expect((await racing(lost + route, remove, () => exportYaml(session, { match }))).agents).toBe(2);
    expect(textBelow(project.dir)).toContain("Still here.");
  });

  test("an export outlasts a folder that goes once its files are listed", async () => {
    const lost = await folderWith("Gone.");
    const { session, match } = await pair({ folder_ids: [lost] });
    const reply = (files) => letta.folders.delete(lost).then(() => files);
    corner.proxy.intercept = ({ path }) => (path.endsWith(`${lost}/files`) ? { reply } : undefined);
    expect((await exportYaml(session, { match })).agents).toBe(2);
    await expect(letta.folders.retrieve(lost)).rejects.toThrow("404");
  });

  test("a backup leaves out an agent that has gone, but not one that the server refuses", async () => {
    const { goes, session, fleet, remove } = await pair();
    corner.proxy.intercept = ({ path }) => (path.includes(goes.id) ? { status: 400 } : undefined);
    await expect(backUp(session, { fleet })).rejects.toThrow("400");
    const { stacks } = await racing(`archives/.*${goes.id}`, remove, () => backUp(session, { fleet }));
    expect(stacks).toMatchObject([{ agents: 1 }]);
  });

  test("a backup has the passages of an archive whose other agent goes", async () => {
    const { stays, goes, session, fleet, remove } = await pair();
    const archive = await letta.archives.create({ name: name("cases"), embedding: EMBEDDING });
    for (const { id } of [stays, goes]) await letta.agents.archives.attach(archive.id, { agent_id: id });
    await letta.agents.passages.create(stays.id, { text: "A case." });
    // The newer agent is listed first.
    const { folder } = await racing(`${goes.id}/archival-memory`, remove, () => backUp(session, { fleet }));
    expect(textBelow(folder)).toContain("A case.");
  });

  test("a backup has the other transcripts when a conversation goes between two pages", async () => {
    const { stays, session, fleet } = await pair();
    await letta.agents.messages.create(stays.id, { input: "In default." });
    const { id } = await letta.conversations.create({ agent_id: stays.id });
    await promptSeenBy(stays.id, id);
    let gone = false;
    // A first page that seems full, and ends in that conversation.
    const reply = (messages) => Array(30).fill(messages.at(-1));
    corner.proxy.intercept = async ({ path, query }) => {
      if (gone || !path.endsWith(`${stays.id}/messages`) || query.has("conversation_id")) return undefined;
      if (!query.has("before")) return { reply };
      gone = true;
      await letta.delete(`/v1/conversations/${id}`);
      return undefined;
    };
    expect(textBelow((await backUp(session, { fleet })).folder)).toContain("In default.");
    expect(await letta.conversations.list({ agent_id: stays.id })).toEqual([]);
  });

  test("a message to many leaves out an agent that goes, unless it was named", async () => {
    const { stays, goes, session, match, remove } = await pair();
    const results = await racing(goes.id, remove, () => sdk.bulkSendMessage(session, { match }, "Hi"));
    expect(results).toMatchObject([{ agent: { id: stays.id }, status: "completed" }]);
    expect(corner.warnings).toEqual([`${goes.name} has just been deleted, and is left out.`]);
    const send = () => sdk.bulkSendMessage(session, { agents: [stays.name] }, "Hi");
    expect(await racing(stays.id, () => letta.agents.delete(stays.id), send)).toMatchObject([{ status: "failed" }]);
  });

  test("delete-all takes an agent or a folder that someone else deletes first as deleted", async () => {
    const { goes, session, remove } = await pair();
    const agents = () => sdk.deleteAll(session, "agent", { pattern: goes.name, force: true });
    let saving = false;
    corner.proxy.intercept = async ({ path, query }) => {
      saving ||= path === `/v1/agents/${goes.id}`;
      if (saving && path === "/v1/archives/" && query.get("agent_id") === goes.id) await remove();
      return undefined;
    };
    expect(await agents()).toMatchObject([{ id: goes.id, outcome: "deleted" }]);

    const { id } = await letta.folders.create({ name: unique("race"), embedding: EMBEDDING });
    const folders = () => sdk.deleteAll(session, "folder", { pattern: id, force: true });
    expect(await racing(`${id}/agents`, () => letta.folders.delete(id), folders)).toMatchObject([
      { outcome: "deleted" },
    ]);
  });

  test("runs are listed past a page, and again when the cursor's run goes", async () => {
    // As server 0.16 does it: `before` means older, and an unknown cursor is ignored.
    let runs = Array.from({ length: 1060 }, (_, index) => ({ id: `run-${index}`, agent_id: "", status: "completed" }));
    corner.proxy.intercept = ({ path, query }) => {
      if (path !== "/v1/runs/") return undefined;
      if (query.has("before")) runs = runs.filter(({ id }) => id !== "run-999");
      const start = runs.findIndex(({ id }) => id === query.get("before")) + 1;
      return { status: 200, body: runs.slice(start, start + Number(query.get("limit"))) };
    };
    const listed = await sdk.listRuns(corner.session, { limit: 1050 });
    expect(listed.map(({ id }) => id)).toEqual(runs.slice(0, 1050).map(({ id }) => id));
  });
});
