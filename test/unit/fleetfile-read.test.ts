import { truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, parseDocument, stringify } from "yaml";
import { YAML_LIMITS } from "../../src/fleetfile/parse";
import { readFleetFile } from "../../src/fleetfile/read";
import { dataOf } from "../../src/fleetfile/tree";
import { describeDiagnostic, LettaformError } from "../../src/schema/diagnostics";
import { type Files, Project } from "../support/project";

function read(text: string | Buffer, files: Files = {}, options = {}) {
  const project = new Project({ "fleet.yml": text, ...files });
  const { fleet } = readFleetFile({ path: "fleet.yml" }, { cwd: project.dir, ...options });
  return {
    fleet,
    project,
    configs: Object.fromEntries(fleet.declarations.map(({ key, config }) => [key, config])),
    said: fleet.diagnostics.map(describeDiagnostic),
  };
}

const agent = (name: string, more = "") => `  - name: ${name}\n    llm_config: { model: m }\n${more}`;
const fleetOf = (more: string) => `agents:\n${agent("a", more)}`;
const configsOf = (input) => readFleetFile(input, { cwd: "/" }).fleet.declarations.map(({ config }) => config);

describe("dialects", () => {
  it("reads who owns a block from every spelling", () => {
    const { configs, said } = read(
      fleetOf(`    memory_blocks:
      - { name: absent }
      - { name: old, mutable: false, value: x }
      - { name: owned, agent_owned: true, value: "" }
      - { name: synced, agent_owned: false, from_file: a.md, read_only: true }
      - { name: merged, agent_owned: merge, from_bucket: { provider: supabase, bucket: b, path: p } }
      - { name: conventional }`),
      { "memory-blocks/conventional.md": "x" },
    );
    expect(said).toEqual([]);
    expect(configs["agent.a"].memory).toEqual({
      absent: { owner: "agent" },
      old: { owner: "code", content: { text: "x" } },
      owned: { owner: "agent", content: { text: "" } },
      synced: { owner: "code", content: { file: "a.md" }, read_only: true },
      merged: { owner: "merge", content: { bucket: { name: "b", path: "p" } } },
      conventional: { owner: "agent", content: { file: "memory-blocks/conventional.md" } },
    });
  });

  it("prepends the project's base prompt unless that is turned off", () => {
    const { configs } = read(
      `agents:\n${agent("a", "    system_prompt: Hi\n")}${agent("b", "    system_prompt: { value: Hi, disable_base_prompt: true }")}`,
      { "config/base-letta-system.md": "Base" },
    );
    expect(configs["agent.a"].system_prompt).toEqual({
      text: "Hi",
      trim: true,
      prefix_file: "config/base-letta-system.md",
    });
    expect(configs["agent.b"].system_prompt).toEqual({ text: "Hi", trim: true });
  });

  it("finds tools by glob, by bare name and by a definition further down", () => {
    const { configs, said } = read(
      `agents:\n${agent("a", "    tools: [tools/*, one, web_search, on_server, inline]\n")}${agent("b", "    tools: [{ name: inline, source_code: src, requires_approval: true }]\n")}${agent("c")}${agent("d", "    tools: []")}`,
      { "tools/one.py": "", "tools/_helper.py": "", "tools/notes.md": "", "tools/deep/two.py": "" },
    );
    expect(said).toEqual([]);
    expect(configs["agent.a"].tools).toEqual([
      { tool: "tool.one" },
      { builtin: "web_search" },
      { builtin: "on_server" },
      { tool: "tool.inline" },
    ]);
    expect(configs["agent.b"].tools).toEqual([{ tool: "tool.inline", requires_approval: true }]);
    expect(configs["agent.c"].tools).toEqual([
      { builtin: "web_search", if_available: true },
      { builtin: "fetch_webpage", if_available: true },
    ]);
    expect(configs["agent.d"].tools).toBeUndefined();
    expect(configs["tool.one"]).toEqual({ source: { file: "tools/one.py" } });
  });

  it("shares a folder that two agents name, but never an archive", () => {
    const stores = "    embedding: e\n    folders: [{ name: docs, files: [files/*] }]\n    archives: [{ name: log }]\n";
    const { configs } = read(`agents:\n${agent("a", stores)}${agent("b", stores)}`);
    expect(configs["agent.b"]).toMatchObject({ folders: ["folder.a/docs"], archive: "archive.b/log" });
    expect(configs["folder.a/docs"]).toMatchObject({ embedding: "e", files: [{ glob: "files/**/*" }] });
  });

  it("turns variables and credentials in MCP servers into secrets, and nowhere else", () => {
    const { configs } = read(`mcp_servers:
  - name: web
    server_url: https://example.com/$TENANT
    auth_token: \${TOKEN}
    custom_headers: { X-Plain: 1, X-Sig: "v1 $SIG", X-Api-Key: literal }
${fleetOf("    description: ${TOKEN}")}`);
    expect(configs["mcp_server.web"]).toEqual({
      name: "web",
      transport: "streamable_http",
      url: "https://example.com/${TENANT}",
      expand_env: true,
      token: { env: "TOKEN" },
      headers: { "X-Plain": "1" },
      secret_headers: { "X-Sig": { template: "v1 ${SIG}" }, "X-Api-Key": { value: "literal" } },
    });
    expect(configs["agent.a"].description).toBe("${TOKEN}");
  });

  it("prefers root_path to the caller's root, and that to the file's folder", () => {
    const rootOf = (text: string, options = {}) => {
      const { fleet, project } = read(text, {}, options);
      return fleet.root.slice(project.dir.length);
    };
    expect(rootOf(`root_path: a\n${fleetOf("")}`, { root: "b" })).toBe("/a");
    expect(rootOf(fleetOf(""), { root: "b" })).toBe("/b");
    expect(rootOf(fleetOf(""))).toBe("");
  });

  it("gives the same result with a BOM, CRLF, anchors and merge keys", () => {
    const plain = `agents:\n${["a", "b"].map((name) => agent(name, "    system_prompt: |\n      Привет\n      世界\n")).join("")}`;
    const saved = `\uFEFF---
x-base: &base
  name: overridden
  llm_config: { model: m }
  system_prompt: |
    Привет
    世界
agents:
  - { <<: *base, name: a }
  - name: b
    <<: [*base]
`.replaceAll("\n", "\r\n");
    expect(read(saved).configs).toEqual(read(plain).configs);
  });

  it("reads a long list as it reads plain data, with anchors across its entries", () => {
    const names = Array.from({ length: 300 }, (_, index) => `a${index}`);
    const text = `agents:\n${names.map((name, index) => `  # ${name}\n  - name: ${name}\n    llm_config: ${index ? "*m" : "&m { model: m }"}\n`).join("")}`;
    expect(configsOf({ text }).map(({ name }) => name)).toEqual(names);
    expect(configsOf({ text })).toEqual(configsOf({ config: parse(text, { maxAliasCount: -1 }) }));
    const json = JSON.stringify(parse(text, { maxAliasCount: -1 }), undefined, 1);
    expect(read(json)).toMatchObject({ said: [], configs: read(text).configs });
    expect(read(text.replace("name: a100", "name: [a100")).said).toEqual([expect.stringMatching(/^fleet.yml:30[34]:/)]);
  });
});

describe("bad input", () => {
  it("names the line and column of every fault at once", () => {
    const { said } = read(`shared_blocks:
  - { name: policy, version: 1 }
agents:
  - name: a
    llm_config: { model: m, context_window: big }
    descripton: x
    shared_blocks: [polcy]
    secrets: { A: {} }
  - name: a
    tags: [x]
    tags: [y]
  - name: c
    description: one: two
`);
    expect(said).toEqual([
      'fleet.yml:2:21: "version" has no effect: a block is updated in place.',
      expect.stringContaining('fleet.yml:5:45: "context_window" must be a number, not text.'),
      'fleet.yml:6:5: Unknown key "descripton". Did you mean "description"?',
      'fleet.yml:7:21: "polcy" is not in the top-level shared_blocks. Did you mean "policy"?',
      expect.stringMatching(/^fleet.yml:8:\d+: Give a secret either from_env or value/),
      expect.stringContaining('fleet.yml:9:5: The agent "a" has no model.'),
      'fleet.yml:9:11: "a" is defined twice. The first is at fleet.yml:4:5.',
      'fleet.yml:11:5: The key "tags" is given twice.',
      expect.stringContaining("fleet.yml:13:18: Invalid YAML"),
    ]);
  });

  it("maps the model's attributes back to their lines", () => {
    const { fleet } = read(
      fleetOf("    memory_blocks:\n      - name: x\n      - name: y\n        from_file: y.md\n    tools: [p, q]"),
    );
    const { placeOf } = fleet.declarations[0].origin;
    expect(placeOf(["model"])).toBe("fleet.yml:3:26");
    expect(placeOf(["memory", "y", "content", "file"])).toBe("fleet.yml:7:20");
    expect(placeOf(["tools", 1, "builtin"])).toBe("fleet.yml:8:16");
  });

  it("names the path of a fault in plain data", () => {
    const { fleet } = readFleetFile({ config: { agents: [{ name: "a", llm_config: { model: 1 } }] } }, { cwd: "/" });
    expect(fleet.diagnostics.map(({ where }) => where)).toEqual(["config (agents[0].llm_config.model)"]);
  });

  it.each([
    ["", /must be a mapping, not empty/],
    ["x-notes: 1", /declares nothing/],
    [`${fleetOf("")}---\n${fleetOf("")}`, /second YAML document/],
    [fleetOf("    description: !include a.md"), /Invalid YAML/],
    ["agents: &a [*a]", /inside its own anchor/],
    [fleetOf("    tools: [{ name: t, from_file: a.py }, { name: t, from_file: b.py }]"), /two different sources/],
    [fleetOf("    memory_blocks: [{ name: b, value: x, from_file: y }]"), /only one of value and from_file/],
    [fleetOf("    archives: [{ name: x }, { name: y }]"), /only one archive/],
  ])("refuses %j", (text, message) => {
    expect(read(text).said.join("\n")).toMatch(message);
  });

  it("refuses a file past a limit, or in another encoding", () => {
    const laughs = Array.from({ length: 12 }, (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
    expect(() => read(["x-0: &a0 x", ...laughs].join("\n"))).toThrow(/fleet.yml:\d+:\d+: With its aliases expanded/);
    expect(() => read(`x-a: ${"[".repeat(100_000)}`)).toThrow(/nested more than 64/);
    for (const flat of [`agents:\n${"- a\n".repeat(60_000)}`, `agents: [${"a,".repeat(60_000)}]`]) {
      expect(() => read(flat)).toThrow(/fleet.yml:\d:\d: This list or mapping has more than 50,000 entries/);
    }
    expect(() => read(Buffer.from(`\uFEFF${fleetOf("")}`, "utf16le"))).toThrow(/not UTF-8/);
    const { project } = read(fleetOf(""));
    truncateSync(project.path("fleet.yml"), YAML_LIMITS.bytes + 1);
    expect(() => readFleetFile({ path: "fleet.yml" }, { cwd: project.dir })).toThrow(/larger than 32 MB/);
  });
});

describe("properties", () => {
  const sample = `x-m: &m { model: m }
shared_blocks: [{ name: s, value: v }]
shared_folders: [{ name: f, files: [a] }]
mcp_servers:
  - { name: c, command: x, args: [$A], env: { K: v } }
attachments: [{ agent: o, shared_blocks: [s] }]
agents:
  - name: a
    llm_config: *m
    system_prompt:
      value: |
        Hi
    shared_folders: [f]
    tools: [t, { name: u, source_code: s }]
    mcp_tools: [{ server: c, tools: all }]
    embedding_config: { a: [1] }
    memory_blocks:
      - name: b
`;

  it("answers any damage to a file with placed diagnostics, never a crash", () => {
    const piece = fc.constantFrom(
      ..."\n\t -:[]{},&*!|>'\"#?%@`\\",
      "<<: ",
      "*m",
      "---\n",
      "null",
      "__proto__",
      "? ",
      "",
    );
    const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(12), piece), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(edits, (list) => {
        const text = list.reduce((all, [at, cut, add]) => all.slice(0, at) + add + all.slice(at + cut), sample);
        try {
          const { diagnostics } = readFleetFile({ text }, { cwd: "/nonexistent" }).fleet;
          for (const { where } of diagnostics) expect(where).toMatch(/^yaml:\d+:\d+$/);
        } catch (error) {
          if (!(error instanceof LettaformError)) throw error;
        }
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) },
    );
  });

  it("finds a syntax error in a long bracketed list just when the library does", () => {
    const entry = fc.constantFrom("a,", "a,", "a,", " a,\n ", "{b: 1},", "[c],", "'d' ", ",", "e: f,", "g, # h\n ");
    fc.assert(
      fc.property(fc.array(entry, { minLength: 8, maxLength: 20 }), (entries) => {
        const text = `x-a: [${entries.join("")}]`;
        const { source } = readFleetFile({ text }, { cwd: "/" });
        const document = parseDocument(text);
        expect(source.broken).toBe(document.errors.length > 0);
        if (!source.broken) expect(dataOf(source.root)).toEqual(document.toJS());
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("delivers any text as typed", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (value) => {
        const text = stringify({ shared_blocks: [{ name: "b", value }] });
        expect(configsOf({ text })[0].content).toEqual({ text: value });
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
