import { App, Lazy, TerraformLocal, TerraformOutput, TerraformStack, TerraformVariable } from "cdktf";
import { Construct } from "constructs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  Agent,
  Archive,
  CompactionMode,
  Content,
  FleetStack,
  LettaProvider,
  McpServer,
  McpTransport,
  ModelProvider,
  Owner,
  PythonTool,
  RemovalPolicy,
  Secret,
  SharedBlock,
  SharedFolder,
  Skill,
  Tool,
  ToolRule,
} from "../../constructs";
import { RESOURCES } from "../../src/schema/resources";
import { pendingId } from "../../src/schema/values";
import { configsOf, documentOf, evaluated, newApp, newStack, refusals } from "../support/stacks";

const model = "openai/gpt-4.1";

describe("props", () => {
  test("every attribute of an agent can be set", () => {
    const stack = newStack();
    const crm = new McpServer(stack, "crm", { transport: McpTransport.sse("http://crm.test") });
    const tool = new PythonTool(stack, "lookup", { source: Content.fromFile("lookup.py") });
    new ModelProvider(stack, model.split("/")[0] as string);
    const agent = new Agent(stack, "triage", {
      name: "Triage",
      skills: [Skill.fromDirectory("skills/review")],
      prunePaths: ["old.md"],
      memoryCheck: { message: "Hi" },
      secrets: { TOKEN: Secret.fromEnv("TOKEN") },
      preserveSecrets: ["OLD"],
      secretsVersion: "2",
      schedules: { daily: { cron: "0 9 * * *", message: Content.fromText("Hi") } },
      conversations: [{ summary: "Billing" }],
      description: "First line",
      model,
      contextWindow: 32_000,
      maxTokens: 500,
      temperature: 0,
      reasoning: false,
      embedding: "e",
      embeddingConfig: { embedding_dim: 3 },
      systemPrompt: Content.fromBucket("prompts", "triage.md", { trim: true }),
      memoryInstructions: false,
      memoryFiles: {
        "skills/a.md": { owner: Owner.CODE, content: Content.fromText("${a}") },
        docs: { owner: Owner.AGENT, files: ["*.md"] },
      },
      tags: ["a"],
      memory: { notes: { owner: Owner.MERGE, content: Content.fromText(""), limit: 10, readOnly: true } },
      sharedBlocks: [new SharedBlock(stack, "policy", { owner: Owner.CODE })],
      folders: [new SharedFolder(stack, "docs")],
      archive: new Archive(stack, "cases"),
      tools: [Tool.builtin("web_search"), crm.tool("find", { requiresApproval: true }), crm.allTools()],
      toolRules: [ToolRule.conditional("find", { True: "lookup" }, "web_search")],
      archivalTools: false,
      baseTools: false,
      baseToolRules: false,
      compaction: { mode: CompactionMode.ALL, clipChars: 100, modelSettings: { temperature: 0 } },
      checks: [{ message: "Hello", pattern: "(?i)hello" }],
      firstMessage: "Hello",
      renamedFrom: "old",
      removalPolicy: RemovalPolicy.RETAIN,
    });
    agent.addTool(Tool.withApproval(tool));
    agent.addTag("b");

    const config = configsOf(stack)["letta_agent.Triage"];
    expect(Object.keys(config).sort()).toEqual(Object.keys(RESOURCES.agent.shape.attributes).sort());
    expect(config).toMatchObject({
      temperature: 0,
      embedding_config: '{"embedding_dim":3}',
      system_prompt: { bucket: { name: "prompts", path: "triage.md" }, trim: true },
      tags: ["a", "b"],
      memory: { notes: { owner: "merge", content: { text: "" }, limit: 10, read_only: true } },
      memory_files: { "skills/a.md": { content: { text: "${a}" } }, docs: { files: [{ glob: "*.md" }] } },
      shared_blocks: ["letta_block.policy"],
      archive: "letta_archive.cases",
      tools: [
        { builtin: "web_search" },
        { mcp_server: "letta_mcp_server.crm", names: ["find"], requires_approval: true },
        { mcp_server: "letta_mcp_server.crm" },
        { tool: "letta_tool.lookup", requires_approval: true },
      ],
      tool_rules: [{ type: "conditional", child_output_mapping: { True: "lookup" }, default_child: "web_search" }],
      compaction: { mode: "all", clip_chars: 100, model_settings: '{"temperature":0}' },
      removal_policy: "retain",
      local_id: "triage",
    });
  });

  test("a name defaults to the ids below the stack, and a label to the block's own id", () => {
    const stack = new TerraformStack(newApp(), "plain");
    new LettaProvider(stack, "letta");
    new SharedBlock(new Construct(stack, "acme"), "policy", { owner: Owner.CODE });
    const { fleet } = evaluated(stack);
    expect(fleet).toMatchObject({ stack: "plain", root: process.cwd() });
    expect(fleet.declarations).toMatchObject([
      { origin: { where: "plain/acme/policy" }, config: { name: "acme-policy", label: "policy" } },
    ]);
  });

  test("a folder or archive takes the embedding of the first agent that has one", () => {
    const stack = newStack();
    const folders = [new SharedFolder(stack, "docs"), new SharedFolder(stack, "own", { embedding: "own" })];
    const archive = new Archive(stack, "cases");
    for (const embedding of [undefined, "first", "second"]) {
      new Agent(stack, `agent-${embedding}`, { model, embedding, folders, archive });
    }
    expect(configsOf(stack)).toMatchObject({
      "letta_folder.docs": { embedding: "first" },
      "letta_folder.own": { embedding: "own" },
      "letta_archive.cases": { embedding: "first" },
    });
  });

  test("private folders and archives follow their agent's rename", () => {
    const stack = newStack();
    new Agent(stack, "new", { model, renamedFrom: "old", privateFolders: { notes: {} }, privateArchive: {} });
    const [agent, archive, folder] = evaluated(stack).fleet.declarations;
    expect(folder.config).toMatchObject({ name: "notes", agent: "new", agent_renamed_from: "old" });
    expect(archive.config).toMatchObject({ name: "archive", agent: "new", agent_renamed_from: "old" });
    expect(agent.config).toMatchObject({ folders: [folder.key], archive: archive.key });
    expect(documentOf(stack).json.moved).toHaveLength(3);
  });

  test("an agent that is not ours gets one attachment, and only when something is attached", () => {
    const stack = newStack();
    Agent.fromId(stack, "untouched", "agent-1");
    const agent = Agent.fromName(stack, "theirs", "Their agent");
    agent.addSharedBlock(SharedBlock.fromName(stack, "news", "news"));
    agent.addTool(Tool.fromId(stack, "tool", "tool-1"));
    const { declarations, lookups } = evaluated(stack).fleet;
    const keyOf = (where) => lookups.find(({ origin }) => origin.where === `fleet/${where}`).key;
    expect(declarations.map(({ config }) => config)).toEqual([
      { name: "theirs", agent: keyOf("theirs"), shared_blocks: [keyOf("news")], tools: [{ tool: keyOf("tool") }] },
    ]);
  });

  test("what the compiler would catch is reported together, by path", () => {
    const stack = newStack();
    new Agent(stack, "a", {
      model,
      sytemPrompt: Content.fromText(""),
      memory: { notes: { owner: Owner.AGENT, content: "text", limt: 1 } },
      tools: ["web_search"],
      sharedBlocks: [new Archive(stack, "cases")],
    } as never);
    new SharedFolder(stack, "f", { files: "docs/*.md" } as never);
    expect(refusals(stack)).toEqual([
      'fleet/a: Unknown prop "sytemPrompt". Did you mean "systemPrompt"?',
      'fleet/a: Unknown prop "memory.notes.limt". Did you mean "limit"?',
      expect.stringContaining("fleet/a: memory.notes.content takes Content.fromText"),
      expect.stringContaining("fleet/a: sharedBlocks takes a SharedBlock"),
      expect.stringContaining("fleet/a: tools takes Tool.builtin"),
      "fleet/f: files must be an array.",
    ]);
  });
});

describe("addresses", () => {
  test("any ids and names give valid addresses, one for each resource", () => {
    const id = fc.string({ unit: fc.constantFrom(..."ab1 _-.é支"), minLength: 1, maxLength: 3 });
    const agents = fc.uniqueArray(fc.tuple(id, id, fc.option(id, { nil: undefined })), {
      selector: ([outer, inner]) => `${outer}/${inner}`,
      maxLength: 12,
    });
    const app = newApp();
    let stacks = 0;
    fc.assert(
      fc.property(agents, (all) => {
        const stack = newStack(app, `s${stacks++}`);
        for (const [outer, inner, name] of all) {
          new Agent(stack.node.tryFindChild(outer) ?? new Construct(stack, outer), inner, { model, name });
        }
        const keys = Object.keys(configsOf(stack));
        expect(keys).toHaveLength(all.length);
        for (const key of keys) expect(key).toMatch(/^letta_agent\.[A-Za-z_][\w-]*$/);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("a named agent keeps its address when it moves", () => {
    const [before, after] = [newStack(), newStack()];
    new Agent(before, "a", { model, name: "Front desk" });
    new Agent(new Construct(after, "team"), "b", { model, name: "Front desk" });
    expect(Object.keys(configsOf(after))).toEqual(Object.keys(configsOf(before)));
  });

  test("outputs and variables that cdktf would merge or misname are refused", () => {
    const stack = newStack();
    new TerraformOutput(stack, "a b", { value: 1 });
    new TerraformOutput(stack, "ab", { value: 2 });
    new TerraformVariable(stack, "1x", {});
    expect(() => App.of(stack).synth()).toThrow(/fleet\/a b and fleet\/ab are both "ab".*fleet\/1x: Terraform needs/s);
  });

  test("two stacks of one id are refused", () => {
    const app = newApp();
    const stackIn = (scope) => new FleetStack(new Construct(app, scope), "fleet");
    stackIn("a");
    expect(() => stackIn("b")).toThrow("a/fleet and b/fleet have the same id");
  });

  test("an object of another stack is looked up once, by its id", () => {
    const app = newApp();
    const [base, team] = [newStack(app, "base"), newStack(app, "team")];
    const policy = new SharedBlock(base, "policy", { owner: Owner.CODE });
    for (const id of ["a", "b"]) new Agent(team, id, { model, sharedBlocks: [policy] });
    app.synth();
    const [[name, exported]] = Object.entries(evaluated(base).exports);
    expect(exported).toEqual({ value: pendingId("letta_block.policy"), sensitive: false });
    const { lookups, declarations } = evaluated(team, { upstream: new Map([["base", { [name]: "block-1" }]]) }).fleet;
    expect(lookups).toMatchObject([{ kind: "block", config: { id: "block-1" } }]);
    expect(declarations.map(({ config }) => config.shared_blocks)).toEqual([[lookups[0].key], [lookups[0].key]]);
  });
});

describe("secrets", () => {
  const serverWith = (stack, token) =>
    new McpServer(stack, "crm", { transport: McpTransport.http("http://x", { token }) });

  test("a variable becomes sensitive and ephemeral", () => {
    const stack = newStack();
    serverWith(stack, Secret.fromVariable(new TerraformVariable(stack, "token", {})));
    expect(documentOf(stack).json.variable).toEqual({ token: { sensitive: true, ephemeral: true } });
    expect(configsOf(stack, { variables: { token: "hunter2" } })["letta_mcp_server.crm"].token).toEqual({
      value: "hunter2",
    });
  });

  test("another resource's attribute is accepted", () => {
    const stack = newStack();
    serverWith(stack, Secret.fromAttribute(`Bearer ${new Agent(stack, "a", { model }).id}`));
    expect(refusals(stack)).toEqual([]);
    expect(configsOf(stack)["letta_mcp_server.crm"].token).toEqual({ value: `Bearer ${pendingId("letta_agent.a")}` });
  });

  test("a literal is refused, however it comes, and is never repeated", () => {
    const stack = newStack();
    const withDefault = new TerraformVariable(stack, "token", { default: "hunter2" });
    for (const make of [
      () => Secret.fromAttribute("hunter2"),
      () => Secret.fromTemplate("hunter2"),
      () => Secret.fromVariable(withDefault),
      () => Secret.fromVariable("hunter2" as never),
    ]) {
      expect(make).toThrow(/^(?!.*hunter2).*(synthesized|Secret\.fromEnv)/);
    }
    for (const token of [
      () => "hunter2",
      () => Secret.fromAttribute(Lazy.stringValue({ produce: () => "hunter2" })),
      (scope) => Secret.fromAttribute(new TerraformVariable(scope, "plain", {}).stringValue),
      (scope) => Secret.fromAttribute(new TerraformLocal(scope, "local", "text").asString),
    ]) {
      const other = newStack();
      serverWith(other, token(other));
      expect(refusals(other)).toHaveLength(1);
      expect(JSON.stringify([documentOf(other).json, refusals(other)])).not.toContain("hunter2");
    }
    const keyed = new FleetStack(newApp(), "keyed", { apiKey: "hunter2" as never });
    expect(refusals(keyed)).toEqual([expect.stringContaining("apiKey takes a Secret")]);
    expect(JSON.stringify(documentOf(keyed).json)).not.toContain("hunter2");
  });
});

describe("text", () => {
  const PIECES = [
    "$",
    "%",
    "{",
    "}",
    "${",
    "%{",
    "$${",
    "%%{",
    '"',
    "\\",
    "`",
    "\n",
    "\r\n",
    "\r",
    "~",
    " ",
    "-",
    "1",
    "e",
    ".",
    "支",
    "😀",
    "${x}",
    "%{if}",
    "-".repeat(130),
  ];
  const piece = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...PIECES) }, fc.constantFrom(0, 1, 2));

  test("arrives as typed beside any tokens, in values and in keys", () => {
    const app = newApp();
    let stacks = 0;
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        const stack = newStack(app, `s${stacks++}`);
        const tokens = [
          new TerraformVariable(stack, "text", { default: "${V}" }).stringValue,
          new TerraformVariable(stack, "count", { default: 7 }).numberValue,
          new Archive(stack, "cases").id,
        ];
        const spell = (values) => pieces.map((one) => (typeof one === "number" ? values[one] : one)).join("");
        const [typed, expected] = [spell(tokens), spell(["${V}", 7, pendingId("letta_archive.cases")])];
        new Agent(stack, "a", {
          model,
          description: typed,
          tags: [typed],
          memory: { [typed]: { owner: Owner.CODE, content: Content.fromText(typed) } },
        });
        new McpServer(stack, "m", { transport: McpTransport.http("http://x", { headers: { [typed]: typed } }) });
        const configs = configsOf(stack);
        expect(configs["letta_agent.a"]).toMatchObject({
          description: expected,
          tags: [expected],
          memory: { [expected]: { content: { text: expected } } },
        });
        expect(configs["letta_mcp_server.m"].headers).toEqual({ [expected]: expected });
      }),
      { seed: 2, numRuns: 400 },
    );
  });

  test("labels that JavaScript objects treat specially are kept", () => {
    const stack = newStack();
    const agent = new Agent(stack, "a", { model });
    const labels = ["__proto__", "constructor", "length", "resolve"];
    for (const label of labels) agent.addMemory(label, { owner: Owner.AGENT });
    expect(Object.keys(configsOf(stack)["letta_agent.a"].memory)).toEqual(labels);
  });

  test("a lone carriage return never reaches Terraform, which would read the rest as text", () => {
    const stack = newStack();
    new Agent(stack, "a", { model, description: "$\r${x}\r\n" });
    expect(documentOf(stack).json.resource.letta_agent.a.description).toBe('${"$"}${"\\r"}${"$"}{x}\r\n');
  });

  test("a million dashes synthesize", () => {
    const stack = newStack();
    new Agent(stack, "a", { model, description: "-".repeat(1_000_000) });
    expect(configsOf(stack)["letta_agent.a"].description === "-".repeat(1_000_000)).toBe(true);
  });
});
