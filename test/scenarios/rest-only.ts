// The scenarios for what only REST has: shared objects, tools, folders, archives and MCP servers.
import { expect } from "vitest";
import { EMBEDDING as embedding, OTHER_EMBEDDING } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { tinyPdf } from "../support/pdf";
import { EMBEDDING_FAILS } from "../support/script";
import type { Scenario } from "./harness";
import type { RestServer } from "./rest-server";
import { coded, differences, learned, merged, python, said, text } from "./shorthand";

const docs = { embedding, files: [{ glob: "docs/*" }] };
const stdio = (...tools: string[]) => ({ transport: "stdio", ...mcpCommand(...tools) });

/** One of every kind. */
export function everyKind(n: (name: string) => string, model: string) {
  return {
    "block.policy": coded("Rules.", { label: "policy" }),
    "block.board": learned("Board.", { label: "board" }),
    "folder.docs": docs,
    "archive.cases": { embedding },
    "tool.t": python(n("lookup")),
    "mcp_server.crm": stdio(n("find")),
    "agent.a": {
      model,
      embedding,
      memory: { notes: learned("Notes."), own: coded("Own.") },
      shared_blocks: ["block.policy", "block.board"],
      folders: ["folder.docs"],
      archive: "archive.cases",
      tools: [{ tool: "tool.t" }, { mcp_server: "mcp_server.crm" }, { builtin: "web_search" }],
    },
  };
}

export const REST_ONLY: Scenario<RestServer>[] = [
  {
    name: "every kind is created, and a forced destroy leaves nothing",
    steps: ({ server, n, model }) => [
      {
        files: { "docs/a.md": "Alpha", "docs/notes.rst": "Beta\r\n", "docs/c.pdf": tinyPdf("Gamma") },
        fleet: everyKind(n, model),
        check: async () => {
          const names = (await server.state(n("a"))).tools.map(({ name }) => name);
          expect(names).toEqual(
            expect.arrayContaining([n("lookup"), n("find"), "web_search", "archival_memory_search", "open_files"]),
          );
          expect(await server.filesOf(n("a"))).toEqual({
            "a.md": "Alpha",
            "notes.rst": "Beta\n",
            "c.pdf": expect.stringContaining("Gamma"),
          });
        },
      },
      { options: { destroy: true, force: true }, check: async () => expect(await server.inventory(n(""))).toEqual([]) },
    ],
  },
  {
    name: "what leaves the code is deleted, kept or released by who wrote it and who uses it",
    steps: ({ server, n, agent, model }) => {
      const blocks = {
        "block.policy": coded("Rules."),
        "block.lent": coded("Lent."),
        "block.board": learned("Board.", { label: "board" }),
      };
      return [
        {
          fleet: {
            ...blocks,
            "tool.t": python(n("t")),
            "agent.a": { model, shared_blocks: Object.keys(blocks), tools: [{ tool: "tool.t" }] },
          },
        },
        {
          before: async () => {
            await server.learn(n("a"), "board", "Written.");
            await server.makeAgent(n("outsider"), {});
            const lent = (await server.state(n("a"))).blocks.find(({ label }) => label === n("lent"));
            await server.letta.agents.blocks.attach(lent?.id ?? "", { agent_id: (await agent("outsider")).id });
          },
          fleet: { "agent.a": { model } },
          changes: ["update agent a", "delete block policy", "release block lent", "keep block board", "delete tool t"],
          check: async () => {
            expect((await agent("a")).memory).toEqual({});
            expect((await agent("outsider")).memory).toEqual({ [n("lent")]: "Lent." });
            expect(await server.inventory(n(""))).toEqual(["agent a", "agent outsider", "block board"]);
          },
        },
        {
          fleet: { "block.board": blocks["block.board"], "agent.a": { model, shared_blocks: ["block.board"] } },
          check: async () => expect((await agent("a")).memory).toEqual({ board: "Board.\nWritten." }),
        },
      ];
    },
  },
  {
    name: "a learned block outlives being detached, and even its agent being deleted, by hand",
    steps: ({ server, n, agent, model }) => {
      const first = { model, embedding, memory: { notes: learned("Seed.") } };
      const remembers = async () => expect((await agent("a")).memory).toEqual({ notes: "Seed.\nLearned." });
      return [
        { fleet: { "agent.a": { model, compaction: { model: "no/such" } } }, refused: /no model "no\/such"/ },
        { fleet: { "agent.a": first } },
        {
          before: async () => {
            await server.learn(n("a"), "notes", "Learned.");
            const { id, blocks } = await server.state(n("a"));
            await server.letta.agents.blocks.detach(blocks[0]?.id ?? "", { agent_id: id });
          },
          plan: (plan) => expect(differences(plan)).toMatchObject([{ field: "memory.notes", drift: true }]),
          check: remembers,
        },
        {
          before: async () => server.letta.agents.update((await agent("a")).id, { name: n("stray"), tags: ["mine"] }),
          changes: ["update agent a"],
          check: async () => expect(await server.agent(n("stray"))).toBeUndefined(),
        },
        {
          before: async () => server.letta.agents.delete((await agent("a")).id),
          fleet: { "agent.a": first },
          changes: ["create agent a"],
          check: remembers,
        },
        {
          before: async () => server.letta.agents.update((await agent("a")).id, { tags: [] }),
          options: { destroy: true, force: true },
          changes: ["delete agent a"],
        },
      ];
    },
  },
  {
    name: "what the server takes at creation can be changed later, or is refused",
    nativeOnly: true,
    steps: ({ server, n, model }) => {
      const embedding_config = (size: number) =>
        JSON.stringify({
          embedding_endpoint_type: "openai",
          embedding_model: "text-embedding-3-small",
          embedding_dim: 1536,
          embedding_chunk_size: size,
        });
      const fleet = (size: number, agent: object, archive: object = { embedding }) => ({
        "folder.docs": { embedding_config: embedding_config(size) },
        "archive.cases": archive,
        "agent.a": { model, embedding_config: embedding_config(size), folders: ["folder.docs"], ...agent },
        "agent.plain": { model },
      });
      const other = { embedding: OTHER_EMBEDDING };
      const misspelt = { tool_rules: [{ type: "exit_loop", tool_name: "open_file" }] };
      return [
        {
          fleet: fleet(300, { system_prompt: text("Mine."), ...misspelt }),
          plan: (plan) => expect(said(plan)).toContain('no tool named "open_file"'),
        },
        {
          fleet: fleet(200, { base_tool_rules: true }, { ...other, embedding_is_default: true }),
          changes: ["update folder docs", "update agent a"],
          check: async () => {
            const { system, embedding_config, tool_rules, id } = await server.state(n("a"));
            expect(system).toBe((await server.state(n("plain"))).system);
            expect(embedding_config?.embedding_chunk_size).toBe(200);
            expect(tool_rules?.map(({ type }) => type)).toEqual(Array(3).fill("continue_loop"));
            expect(
              await server.list("/v1/agents/", { name: `lettaform-probe-${id}`, show_hidden_agents: true }),
            ).toEqual([]);
          },
        },
        { fleet: fleet(200, {}, other), refused: /cannot change the embedding that an archive was made with/ },
        { fleet: fleet(200, { model: "openai/gpt-5", reasoning: false }), refused: /cannot turn reasoning off/ },
        { fleet: fleet(200, {}), check: async () => expect((await server.state(n("a"))).tool_rules).toEqual([]) },
      ];
    },
  },
  {
    name: "a tool may hold nested functions and classes",
    nativeOnly: true,
    steps: ({ server, n }) => {
      const source = `class Box:\n    def get(self):\n        return 2\n\ndef ${n("twice")}(a: int) -> int:
    """Doubles.

    Args:
        a (int): A number.
    """
    def times(b):
        return b * Box().get()
    return times(a)\n`;
      const check = async () =>
        expect(await server.list("/v1/tools/", { name: n("twice") })).toMatchObject([
          { source_code: source, description: "Doubles.", json_schema: { parameters: { required: ["a"] } } },
        ]);
      return [{ fleet: { "tool.t": { source: text(source) } }, check }];
    },
  },
  {
    name: "a merge conflict stops the plan until a side is preferred",
    steps: ({ server, agent, model }) => {
      const seeded = (seed: string) => ({
        "block.hours": merged(seed, { label: "hours" }),
        "agent.a": { model, shared_blocks: ["block.hours"] },
      });
      const rewrite = (value: string) => async () =>
        server.letta.agents.blocks.update("hours", { agent_id: (await agent("a")).id, value });
      return [
        { fleet: seeded("Open at 9.\n\nClosed Sundays.") },
        {
          before: rewrite("Open at 10.\n\nClosed Sundays.\nSam is away."),
          fleet: seeded("Open at 8.\n\nClosed Sundays."),
          refused: /code {2}\| Open at 8\.\s+agent \| Open at 10\./,
        },
        {
          fleet: seeded("Open at 8.\n\nClosed Sundays."),
          options: { prefer: "code" },
          check: async () =>
            expect((await agent("a")).memory.hours).toBe("Open at 8.\n\nClosed Sundays.\nSam is away."),
        },
      ];
    },
  },
  {
    name: "each agent ends with exactly its own tools, and an edited tool keeps its id",
    steps: ({ server, n, model }) => {
      const fleet = (docstring: string, approval: boolean) => ({
        "tool.x": { ...python(n("x"), docstring), pip_requirements: ["six==1.16.0"] },
        "tool.y": { ...python(n("y")), requires_approval: approval },
        "agent.a": {
          model,
          tools: [{ tool: "tool.x", requires_approval: approval }],
          tool_rules: [{ type: "max_count_per_step", tool_name: n("x"), max_count_limit: approval ? 1 : 2 }],
        },
        "agent.b": { model, tools: [{ tool: "tool.y" }], base_tools: approval },
      });
      const rulesOf = async (name: string) =>
        [...new Set((await server.state(n(name))).tool_rules?.map(({ type }) => type))].sort();
      const toolX = async () => (await server.state(n("a"))).tools.find(({ name }) => name === n("x"));
      let id: string | undefined;
      return [
        {
          fleet: fleet("Old.", true),
          check: async () => {
            id = (await toolX())?.id;
            expect([await server.toolsOf(n("a")), await server.toolsOf(n("b"))]).toEqual([[n("x")], [n("y")]]);
            expect([await rulesOf("a"), await rulesOf("b")]).toEqual([
              ["max_count_per_step", "requires_approval"],
              ["requires_approval"],
            ]);
          },
        },
        {
          fleet: fleet("New.", false),
          check: async () => {
            expect(await toolX()).toMatchObject({
              id,
              json_schema: { description: "New." },
              pip_requirements: [{ name: "six", version: "1.16.0" }],
            });
            expect([await rulesOf("a"), await rulesOf("b")]).toEqual([["max_count_per_step"], []]);
            expect((await server.state(n("b"))).tools.map(({ name }) => name)).toEqual([n("y")]);
          },
        },
        { fleet: fleet("New.", true), check: async () => expect((await server.state(n("b"))).tools).toHaveLength(4) },
      ];
    },
  },
  {
    name: "a tool is owned jointly while its source is the same",
    steps: ({ server, n }) => [
      { fleet: { "tool.t": python(n("t")) } },
      {
        stack: "other",
        fleet: { "tool.t": python(n("t"), "Differs.") },
        refused: /owned by the stack "main_\w+" with a different definition/,
      },
      {
        stack: "other",
        fleet: { "tool.t": python("fetch_webpage") },
        options: { adopt: true },
        refused: /is built in/,
      },
      { stack: "other", fleet: { "tool.t": python(n("t")) } },
      {
        fleet: {},
        changes: ["release tool t"],
        check: async () => expect(await server.inventory(n(""))).toEqual(["tool t"]),
      },
      {
        stack: "other",
        fleet: {},
        changes: ["delete tool t"],
        check: async () => expect(await server.inventory(n(""))).toEqual([]),
      },
    ],
  },
  {
    name: "a file is replaced only once its new version is proven, and stays closed",
    steps: ({ server, n, agent, model }) => {
      const holds = (files: object) => async () => expect(await server.filesOf(n("a"))).toEqual(files);
      const withFolder = (folder: object) => ({
        "folder.docs": folder,
        "agent.a": { model, folders: ["folder.docs"] },
      });
      return [
        { files: { "docs/a.md": "One", "docs/b.md": "Other" }, fleet: withFolder(docs) },
        {
          before: async () => server.letta.agents.files.closeAll((await agent("a")).id),
          files: { "docs/a.md": "Version two" },
          changes: ["update folder docs"],
          check: async () => {
            await holds({ "a.md": "Version two", "b.md": "Other" })();
            expect(await server.promptSeenBy(n("a"))).not.toContain("Version two");
          },
        },
        {
          files: { "docs/a.md": EMBEDDING_FAILS },
          fails: /a\.md was not uploaded/,
          check: holds({ "a.md": "Version two", "b.md": "Other" }),
        },
        { files: { "docs/a.md": "Four" }, check: holds({ "a.md": "Four", "b.md": "Other" }) },
        {
          fleet: withFolder({ ...docs, files: [{ glob: "docs/missing.md" }] }),
          refused: /No file matches docs\/missing\.md/,
        },
        {
          fleet: withFolder({ embedding: OTHER_EMBEDDING, files: [{ glob: "docs/a.md" }] }),
          check: holds({ "a.md": "Four" }),
        },
      ];
    },
  },
  {
    name: "a folder can leave an agent and come back, and two stacks can each have one of a name",
    steps: ({ server, n, agent, model }) => [
      {
        files: { "docs/a.md": "Ours", "theirs/a.md": "Theirs" },
        fleet: { "folder.docs": docs, "agent.a": { model, folders: ["folder.docs"] } },
      },
      {
        fleet: { "folder.docs": docs, "agent.a": { model } },
        check: async () => expect(await server.filesOf(n("a"))).toEqual({}),
      },
      {
        fleet: { "folder.docs": docs, "agent.a": { model, folders: ["folder.docs"] } },
        check: async () => expect((await server.letta.agents.files.list((await agent("a")).id)).files).toHaveLength(1),
      },
      {
        stack: "other",
        fleet: {
          "folder.docs": { embedding, files: [{ glob: "theirs/*" }] },
          "agent.b": { model, folders: ["folder.docs"] },
        },
        check: async () => expect(await server.filesOf(n("b"))).toEqual({ "a.md": "Theirs" }),
      },
      {
        stack: "other",
        options: { destroy: true, force: true },
        check: async () => expect(await server.filesOf(n("a"))).toEqual({ "a.md": "Ours" }),
      },
    ],
  },
  {
    name: "an archive keeps its passages through a rename, and is not removed unasked",
    steps: ({ server, n, agent, model }) => [
      {
        fleet: {
          "archive.old": { embedding, description: "Cases" },
          "agent.a": { model, embedding, archive: "archive.old" },
        },
      },
      {
        before: async () => server.letta.agents.passages.create((await agent("a")).id, { text: "A passage." }),
        fleet: {
          "archive.new": { embedding, renamed_from: n("old") },
          "agent.a": { model, embedding, archive: "archive.new" },
        },
        changes: ["update archive new"],
        check: async () =>
          expect(await server.letta.agents.passages.list((await agent("a")).id)).toMatchObject([
            { text: "A passage." },
          ]),
      },
      { fleet: { "agent.a": { model, embedding } }, refused: /Removing this archive/ },
      {
        fleet: { "agent.a": { model, embedding } },
        options: { force: true },
        changes: ["update agent a", "delete archive new"],
      },
    ],
  },
  {
    name: "an MCP server's tools follow it, and cannot be taken over",
    steps: ({ server, n, model }) => {
      const fleet = (tools: string[], names?: string[]) => ({
        "mcp_server.crm": { ...stdio(...tools), secret_env: { TOKEN: { env: "CRM_TOKEN" } } },
        "agent.all": { model, tools: [{ mcp_server: "mcp_server.crm" }] },
        "agent.some": { model, tools: [{ mcp_server: "mcp_server.crm", names: names ?? [n("x")] }] },
      });
      const token = async () =>
        (await server.list<{ server_name: string; env: object }>("/v1/mcp-servers/")).find(
          ({ server_name }) => server_name === n("crm"),
        )?.env;
      return [
        { env: { CRM_TOKEN: "first-secret" }, fleet: fleet([n("x"), n("y")]) },
        { fleet: fleet([n("x"), n("y")], [n("w")]), refused: /offers no tool named "w_/ },
        { env: { CRM_TOKEN: undefined }, refused: /CRM_TOKEN must be set/ },
        {
          env: { CRM_TOKEN: "second-secret" },
          fleet: fleet([n("x"), n("z")]),
          plan: (plan) => expect(JSON.stringify(plan)).not.toMatch(/first-secret|second-secret/),
          check: async () => {
            expect([await server.toolsOf(n("all")), await server.toolsOf(n("some"))]).toEqual([
              [n("x"), n("z")],
              [n("x")],
            ]);
            expect(await token()).toEqual({ TOKEN: "second-secret" });
          },
        },
        {
          stack: "other",
          fleet: { "mcp_server.rival": stdio(n("x")) },
          fails: /names are taken on this server: "x_\w+" \(from the MCP server "crm_/,
          check: async () => expect(await server.inventory(n(""))).not.toContain("mcp_server rival"),
        },
        { stack: "other", fleet: { "mcp_server.crm": stdio(n("v")) }, refused: /belongs to the stack "main_/ },
        { changes: [] },
      ];
    },
  },
  {
    name: "a failure skips what depends on it, and the rest is deployed",
    steps: ({ server, n, model }) => {
      const fleet = (names: string[]) => ({
        "mcp_server.crm": stdio(n("x")),
        "agent.needy": { model, tools: [{ mcp_server: "mcp_server.crm", names }] },
        "folder.docs": docs,
        "agent.reader": { model, folders: ["folder.docs"] },
        "agent.free": { model },
      });
      const agents = async () => (await server.inventory(n(""))).filter((entry) => entry.startsWith("agent"));
      return [
        {
          files: { "docs/a.md": EMBEDDING_FAILS },
          fleet: fleet([n("missing")]),
          fails: /offers no tool named "missing_/,
          check: async () => expect(await agents()).toEqual(["agent free"]),
        },
        {
          files: { "docs/a.md": "Fine" },
          fleet: fleet([n("x")]),
          changes: ["update folder docs", "create agent needy", "create agent reader"],
        },
      ];
    },
  },
  {
    name: "something attached to a foreign agent changes nothing else about it",
    steps: ({ server, n, agent }) => {
      const untouched = async () => {
        const { metadata, tags, description, system } = await server.state(n("theirs"));
        return { metadata, tags, description, system };
      };
      let before: object;
      return [
        {
          before: async () => {
            await server.makeAgent(n("theirs"), { own: "Own." });
            before = await untouched();
          },
          fleet: {
            "data.agent.theirs": { name: n("theirs") },
            "block.policy": coded("Rules.", { label: "policy" }),
            "tool.t": python(n("t")),
            "attachment.loan": {
              agent: "data.agent.theirs",
              shared_blocks: ["block.policy"],
              tools: [{ tool: "tool.t" }, { builtin: "memory_insert" }],
            },
          },
          check: async () => {
            expect(await server.promptSeenBy(n("theirs"))).toContain("Rules.");
            expect(await untouched()).toEqual(before);
          },
        },
        {
          fleet: {},
          changes: ["delete attachment loan", "delete block policy", "delete tool t"],
          check: async () => {
            expect((await agent("theirs")).memory).toEqual({ own: "Own." });
            expect((await server.state(n("theirs"))).tools.map(({ name }) => name).sort()).toEqual([
              "conversation_search",
              "memory_insert",
              "memory_replace",
            ]);
            expect(await server.inventory(n(""))).toEqual(["agent theirs"]);
          },
        },
      ];
    },
  },
  {
    name: "a reference uses another stack's object without owning it",
    steps: ({ server, n, agent, model }) => {
      const user = {
        model,
        shared_blocks: ["data.block.policy"],
        folders: ["data.folder.docs"],
        tools: [{ tool: "data.tool.t" }],
      };
      const lookups = {
        "data.block.policy": { name: n("policy") },
        "data.folder.docs": { name: n("docs") },
        "data.tool.t": { name: n("t") },
      };
      return [
        { stack: "other", fleet: { ...lookups, "agent.a": user }, refused: /There is no block named "policy_/ },
        {
          files: { "docs/a.md": "Alpha" },
          fleet: { "block.policy": coded("Rules."), "folder.docs": docs, "tool.t": python(n("t")) },
        },
        {
          stack: "other",
          fleet: { ...lookups, "agent.a": user },
          check: async () => expect((await agent("a")).memory).toEqual({ [n("policy")]: "Rules." }),
        },
        {
          stack: "other",
          options: { destroy: true, force: true },
          changes: ["delete agent a"],
          check: async () => expect(await server.inventory(n(""))).toEqual(["block policy", "folder docs", "tool t"]),
        },
      ];
    },
  },
];
