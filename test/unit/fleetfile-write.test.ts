import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { printApp } from "../../src/fleetfile/print-typescript";
import { call, data } from "../../src/fleetfile/program";
import { readFleetFile } from "../../src/fleetfile/read";
import { safeName } from "../../src/fleetfile/side-files";
import { toYaml } from "../../src/fleetfile/to-yaml";
import { importYaml } from "../../src/sdk/yaml-transfer";
import { Project } from "../support/project";
import { program } from "../support/stacks";
import { FLEET, sessionOf } from "../support/yaml";

const pieces = [
  "`",
  "${x}",
  "\\",
  '"',
  "'",
  "\n",
  "\r",
  " ",
  "\t",
  "\u2028",
  "*/",
  "#",
  ": ",
  "- ",
  "no",
  "1e3",
  "\uFEFF",
];
const awkward = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 1 })) });

async function imported(text: string, files = {}) {
  const project = new Project({ "fleet.yml": text, ...files });
  const written = await importYaml(sessionOf(project), FLEET);
  return { ...written, code: project.read("main.ts") };
}

describe("generated code", () => {
  it("holds any text, key and comment as text", () => {
    fc.assert(
      fc.property(awkward, fc.oneof(awkward, fc.constant("__proto__")), awkward, (text, key, comment) => {
        const expression = call("seen.push", data({ [key]: [text] }));
        const code = printApp("s", [{ expression, comments: [comment] }], [comment]).replace(/^import .*$/gm, "");
        const seen = [];
        class App {
          synth() {}
        }
        runInNewContext(code, { seen, App, FleetStack: App });
        expect(JSON.stringify(seen)).toBe(JSON.stringify([{ [key]: [text] }]));
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it("reads as a person's would, with the comments in their places", async () => {
    const { code } = await imported(
      `# The help desk
shared_blocks:
  # Legal wrote this
  - { name: new, value: Be kind., mutable: false }
# @ts-nocheck
agents:
  - name: new
    llm_config:
      model: m # The cheap one
    shared_blocks: [new]
    tools:
      - find_order # Slow
    system_prompt:
      value: |
        One
        Two
`,
      { "tools/find_order.py": 'def find_order():\n    """Finds."""\n' },
    );
    expect(code).toBe(`// The help desk
import { App } from "cdktf";
import { Agent, Content, FleetStack, Owner, PythonTool, SharedBlock } from "lettaform";

const app = new App();
const fleet = new FleetStack(app, "project");

// Legal wrote this
const newBlock = new SharedBlock(fleet, "new-block", {
  name: "new",
  label: "new",
  owner: Owner.CODE,
  content: Content.fromText("Be kind."),
});

// Slow
const findOrder = new PythonTool(fleet, "find_order", { source: Content.fromFile("tools/find_order.py") });

// @\\ts-nocheck
new Agent(fleet, "new", {
  // The cheap one
  model: "m",
  systemPrompt: Content.fromText(\`One
Two\`),
  sharedBlocks: [newBlock],
  tools: [findOrder],
});

app.synth();
`);
  });
});

describe("secrets written out in the YAML", () => {
  const yaml = `mcp_servers:
  - name: crm # was hunter2-token
    server_url: https://me:hunter2-pass@example.com/mcp?v=2&api_key=hunter2-query
    auth_token: hunter2-token
    custom_headers: { X-Api-Key: hunter2-header }
  - name: local
    command: serve
    args: [--token, hunter2-arg, --password=hunter2-flag, --port, 80]
    env: { DATABASE: "postgres://me:hunter2-env@db", MODE: fast }
`;

  it("become references in imported code", async () => {
    const { code, diagnostics } = await imported(yaml);
    expect(code).not.toContain("hunter2");
    expect(code).toContain('"https://me:${CRM_PASSWORD}@example.com/mcp?v=2&api_key=${CRM_API_KEY}"');
    expect(code).toContain('["--token", "${LOCAL_TOKEN}", "--password=${LOCAL_PASSWORD}", "--port", "80"]');
    expect(diagnostics.filter(({ message }) => message.includes("not copied"))).toHaveLength(7);
  });

  it("never reach the JSON that FleetFile synthesizes", async () => {
    const project = new Project({
      "fleet.yml": yaml,
      "main.ts": program('new (require("lettaform").FleetFile)(new FleetStack(app, "s"), "f", { path: "fleet.yml" });'),
      "cdktf.json": JSON.stringify({ language: "typescript", app: "npx tsx main.ts" }),
    });
    expect(await project.cli(["synth"])).toMatchObject({ code: 0, stderr: expect.stringContaining("CRM_TOKEN") });
    const json = ["stacks/s/cdk.tf.json", "manifest.json"].map((file) =>
      readFileSync(project.path(`cdktf.out/${file}`)),
    );
    expect(json.join()).toContain("CRM_TOKEN");
    expect(json.join()).not.toContain("hunter2");
  });
});

describe("exports", () => {
  it("write YAML that reads back as the same text", () => {
    fc.assert(
      fc.property(awkward, (text) => {
        const memory = { b: { owner: "code", description: text, content: { text } } };
        const config = { name: "a", model: "m", description: text, memory };
        const yaml = toYaml({ declarations: [{ kind: "agent", key: "agent.a", config }], lookups: [] }, []);
        const { fleet } = readFleetFile({ text: yaml }, { cwd: "/" });
        expect([fleet.diagnostics, fleet.declarations[0].config]).toEqual([[], config]);
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
    );
  });

  it("turn any name into one step of a path", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(".", "/", "\\", "a", " ", "\0", ":") }), (name) => {
        expect(safeName(name)).toMatch(/^[^./\\\0:]([^/\\\0:]*[^./\\\0: ])?$/);
      }),
      { seed: 1 },
    );
  });
});
