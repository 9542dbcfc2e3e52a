import { afterAll, beforeAll, expect, test } from "vitest";
import { deployConfig, planConfig } from "../../src/sdk/fleet";
import * as sdk from "../../src/sdk/operations";
import { EMBEDDING, MODEL, unique } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { useCorner } from "../support/operations";
import { callTool } from "../support/script";
import { describeRest } from "../support/suites";

describeRest("operations on what a stack owns", () => {
  const corner = useCorner();
  const { letta, cli, json, name, tag: stack } = corner;
  const [toolName, mcpTool] = [unique("answer", "_"), unique("find", "_")];
  const block = (owner: string, text: string) => ({ owner, description: "A block", content: { text } });
  const fleet = (memory: object) => {
    const resources = {
      policy: ["block", { name: name("policy"), ...block("agent", "Refunds take five days.") }],
      unused: ["block", { name: name("unused"), ...block("code", "For later.") }],
      spare: ["folder", { name: name("spare"), embedding: EMBEDDING }],
      cases: ["archive", { name: name("cases"), description: "Old cases", embedding: EMBEDDING }],
      tool: ["tool", { source: { text: `def ${toolName}() -> str:\n    """Answers."""\n    return "yes"\n` } }],
      crm: ["mcp_server", { name: name("crm"), transport: "stdio", ...mcpCommand(mcpTool), env: { KEY: "hush-hush" } }],
      triage: [
        "agent",
        {
          name: name("triage"),
          model: MODEL,
          tags: [stack],
          memory,
          shared_blocks: ["policy"],
          archive: "cases",
          tools: [{ tool: "tool" }, { mcp_server: "crm" }],
        },
      ],
    };
    const declarations = Object.entries(resources).map(([key, [kind, config]]) => ({
      key,
      kind,
      config,
      origin: { where: key },
    }));
    return { stack, root: corner.project.dir, declarations, lookups: [] } as never;
  };
  const memory = { notes: block("agent", "Line one.\nLine two."), rules: block("code", "Be kind.") };
  const changes = async () => (await planConfig(corner.session, fleet(memory))).plan.changes;

  beforeAll(async () => {
    await deployConfig(corner.session, fleet({ ...memory, former: block("agent", "Worth keeping.") }));
    await deployConfig(corner.session, fleet(memory));
  });
  afterAll(async () => {
    corner.proxy.reset();
    await deployConfig(corner.session, fleet(memory), { destroy: true, force: true });
  });

  test("every kind shows its stack, and no mark or record shows", async () => {
    const all = await json("get", "all", "-a", name("triage"));
    const owned = Object.values(all).map((items) => items.filter((item) => item.stack === stack).length);
    expect(Object.fromEntries(Object.keys(all).map((kind, index) => [kind, owned[index]]))).toEqual({
      agents: 1,
      blocks: 3,
      archives: 1,
      tools: 1,
      folders: 0,
      "mcp-servers": 1,
    });
    expect(await json("describe", "folder", name("spare"))).toMatchObject({ stack });
    expect(await json("describe", "block", `${name("triage")}/former`)).toMatchObject({
      stack,
      kept: true,
      agents: [],
    });
    const shown = JSON.stringify([all, await json("describe", "agent", name("triage"))]);
    expect(shown).not.toMatch(/lettaform[:."]|hush-hush/);
    expect(await json("get", "blocks", "--query", "lettaform_")).toEqual([]);
  });

  test("learned shows what the agent wrote since its seeds", async () => {
    expect(await json("learned", name("triage"))).toEqual([]);
    for (const label of ["notes", name("policy")]) {
      await sdk.sendMessage(
        corner.session,
        name("triage"),
        callTool("memory_insert", { label, new_string: "Likes tea." }),
      );
    }
    expect(await json("learned", "--tags", stack)).toMatchObject([
      { label: name("policy"), seed: "Refunds take five days." },
      { label: "notes", diff: ["@@ -1,2 +1,3 @@", " Line one.", " Line two.", "+Likes tea."] },
    ]);
  });

  test("cleanup takes an orphan, and nothing declared, kept, recorded or unreadable", async () => {
    const orphan = await letta.blocks.create({ label: name("orphan"), value: "x" });
    const damaged = await letta.blocks.create({ label: name("damaged"), value: "x", tags: ["lettaform:mark:zzz"] });
    const folder = await letta.folders.create({ name: name("orphan"), embedding: EMBEDDING });
    const archive = await letta.archives.create({ name: name("orphan") });
    // The server is shared: the command sees only this file's objects.
    const narrow = (rows) => rows.filter((row) => JSON.stringify(row).includes(stack));
    corner.proxy.intercept = ({ path }) =>
      /^\/v1\/(blocks|folders|archives)\/?$/.test(path) ? { reply: narrow } : undefined;

    const expected = [orphan.id, archive.id, folder.id];
    expect((await json("cleanup", "all")).map(({ id }) => id)).toEqual(expected);
    expect(corner.proxy.writes()).toEqual([]);
    await json("cleanup", "all", "--force");
    expect(
      corner.proxy
        .writes()
        // The backup reads an archive's passages with a POST.
        .filter(({ path }) => path !== "/v1/passages/search")
        .map(({ path }) => path.split("/").at(-1))
        .sort(),
    ).toEqual(expected.sort());
    await letta.blocks.delete(damaged.id);
  });

  test("copies and imports carry no mark, and leave the stack as it was", async () => {
    await cli("export", "agent", name("triage"), "-o", "triage.af");
    expect(corner.project.read("triage.af")).not.toMatch(/"lettaform[:."]|hush-hush/);
    const { id } = await json("describe", "agent", name("triage"));
    // Letta's own export holds the marks.
    corner.project.write({ "raw.af": JSON.stringify(await letta.get(`/v1/agents/${id}/export`)) });
    await sdk.importAgent(corner.session, "raw.af", { name: name("imported") });
    await sdk.duplicateItem(corner.session, "agent", id, name("copy"));
    await sdk.updateAgent(corner.session, id, { tags: [stack, "extra"] });

    const stacksOf = async (agent: string) => (await json("get", "blocks", "-a", agent)).map((each) => each.stack);
    expect(await stacksOf(name("imported"))).toEqual([undefined, undefined, undefined]);
    expect(await stacksOf(name("copy"))).toEqual([stack, undefined, undefined]);
    expect((await json("get", "agents", "--tags", stack)).map((each) => each.stack)).toEqual([
      undefined,
      undefined,
      stack,
    ]);
    expect((await json("describe", "agent", name("imported"))).tools).toContain(mcpTool);
    expect(await changes()).toEqual([]);
    await json("delete-all", "agents", "--pattern", `^${stack}-(imported|copy)$`, "--force");
  });

  test("deleting a deployed agent takes its private memory only, and a deploy starts it afresh", async () => {
    const result = await json("delete", "agent", name("triage"), "--force");
    expect(result.map((entry) => `${entry.outcome} ${entry.name.replace(`${stack}-`, "")}`)).toEqual([
      "deleted triage",
      "kept policy",
      "deleted former",
      "deleted notes",
      "deleted rules",
      "kept cases",
    ]);
    await deployConfig(corner.session, fleet(memory));
    expect(await json("learned", name("triage"))).toMatchObject([{ label: name("policy") }]);
  });
});
