import { Fn } from "cdktf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Agent, Content, FleetStack, Owner, SharedBlock } from "../../constructs";
import { plansAsMarkdown } from "../../src/cli/plan-markdown";
import { Lettaform, toDot, toMermaid } from "../../src/sdk";
import { Project } from "../support/project";
import { newApp } from "../support/stacks";

const awkward = fc
  .array(
    fc.oneof(
      fc.constantFrom(...'"\\`<>&#;%*_[](){}|-. \n\r\x1b', "```", "end", "-->"),
      fc.string({ unit: "grapheme" }),
    ),
  )
  .map((parts) => parts.join(""));
const shown = (text: string) => text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, "\uFFFD");
const change = (more = {}) => ({ action: "update", kind: "agent", name: "a", differences: [], losses: [], ...more });
const plan = (changes, more = {}) => ({ stack: "s", target: "t", changes, unchanged: 0, diagnostics: [], ...more });

test("any name stays one label, in Mermaid and in DOT", () => {
  const property = fc.property(awkward, (name) => {
    const graph = { nodes: [{ id: "n0", stack: "s", kind: "block", name, external: false }], edges: [] };
    const label = /^ {4}n0\["((?:#\d+;|[^"`<>&#*[\]%\n])*)<br>block"\]$/mu.exec(toMermaid(graph))[1];
    expect(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(shown(name));
    const quoted = /^ {4}n0 \[label="((?:\\["\\]|[^"\\\n])*)\\nblock", shape=box\];$/mu.exec(toDot(graph))[1];
    expect(quoted.replace(/\\(.)/g, "$1").replaceAll("&amp;", "&")).toBe(shown(name));
  });
  fc.assert(property, { seed: 6 });
});

test("in Markdown, no text changes what is outside the code", () => {
  const outside = (text: string) => {
    const differences = [{ field: text, before: `a\n${text}`, after: `${text}\nb`, note: text }];
    const changes = [change({ name: text, differences, losses: [{ description: text }] })];
    const markdown = plansAsMarkdown([plan(changes, { stack: `s${text}`, diagnostics: [{ message: text }] })]);
    expect(markdown).not.toMatch(/(?![\n\t])\p{Cc}/u);
    return markdown
      .replace(/^(`{3,})\w+\n.*?^ {0,3}\1`* *$/gms, "BLOCK")
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "SPAN");
  };
  const plain = outside("x");
  fc.assert(
    fc.property(awkward, (text) => void expect(outside(text)).toBe(plain)),
    { seed: 6 },
  );
});

test("a large plan fits a comment, and still shows what loses memory", () => {
  const differences = [{ field: "system_prompt", before: "old\n".repeat(50), after: "new\n".repeat(50) }];
  const changes = Array.from({ length: 2000 }, (_, index) => change({ name: `a${index}`, differences }));
  const last = change({ action: "delete", name: "precious", losses: [{ description: "Gone." }] });
  const markdown = plansAsMarkdown([plan([...changes, last]), plan(changes)]);
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/- delete agent precious\n! +Gone\..*more changes/s);
});

test("graph draws a YAML file with no server or secret", async () => {
  const agent = (name: string) => ({ name, llm_config: { model: "m" }, shared_blocks: ["policy"] });
  const fleet = {
    shared_blocks: [{ name: "policy", value: "x", agent_owned: false }],
    mcp_servers: [{ name: "crm", type: "sse", server_url: "https://crm.invalid", auth_token: "${UNSET}" }],
    agents: [agent("a"), { ...agent("b"), mcp_tools: [{ server: "crm" }] }],
  };
  const project = new Project({ "f.yml": JSON.stringify(fleet) });
  const { nodes, edges } = JSON.parse((await project.cli(["graph", "-f", "f.yml", "-o", "json"])).stdout);
  const name = (id: string) => nodes.find((node) => node.id === id).name;
  expect(edges.map(({ from, to }) => `${name(from)} ${name(to)}`)).toEqual(["a policy", "b policy", "b crm"]);
  expect((await project.cli(["graph", "-f", "f.yml"])).stdout).toMatch(/^flowchart LR\n/);
});

test("graph joins an app's stacks, and draws one that only Terraform can evaluate", async () => {
  const app = newApp();
  const policy = new SharedBlock(new FleetStack(app, "common"), "policy", { owner: Owner.CODE });
  const team = new FleetStack(app, "team");
  new Agent(team, "a", {
    model: "m",
    systemPrompt: Content.fromText(Fn.upper("loud")),
    sharedBlocks: [SharedBlock.fromId(team, "policy", policy.id), SharedBlock.fromName(team, "theirs", "news")],
  });
  const { nodes, edges } = await new Lettaform({ env: {} }).graphApp({ app });
  expect(nodes.map(({ stack, name, external }) => `${stack} ${name} ${external}`)).toEqual([
    "common policy false",
    "team a false",
    "team news true",
  ]);
  expect(edges.map(({ to }) => to)).toEqual(["n0", "n2"]);
});
