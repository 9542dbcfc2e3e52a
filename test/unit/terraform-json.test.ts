import { Fn, PgBackend, TerraformLocal, TerraformOutput, TerraformResource, TerraformVariable } from "cdktf";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Agent, raw } from "../../constructs";
import { beyondNative } from "../../src/engine/terraform-json/beyond-native";
import { evaluateStack } from "../../src/engine/terraform-json/evaluate";
import { describeDiagnostic } from "../../src/schema/diagnostics";
import { pendingId } from "../../src/schema/values";
import { configsOf, documentOf, evaluated, newStack } from "../support/stacks";

const model = "openai/gpt-4.1";
const problemsOf = ({ fleet }) => fleet.diagnostics.map(describeDiagnostic);
const documentWith = (json) => ({ name: "s", folder: "/", json: { provider: { letta: [{}] }, ...json } });

describe("variables", () => {
  function stackWithVariables() {
    const stack = newStack();
    const think = new TerraformVariable(stack, "think", {});
    think.addOverride("default", null);
    new Agent(stack, "a", {
      model: new TerraformVariable(stack, "model", { default: "default" }).stringValue,
      maxTokens: new TerraformVariable(stack, "tokens", { type: "number", default: 5 }).numberValue,
      reasoning: think.booleanValue,
      tags: new TerraformVariable(stack, "tags", { type: "set(string)", default: [] }).listValue,
    });
    return stack;
  }

  test("--var wins over the environment, and that over the default", () => {
    const env = { TF_VAR_model: "env", TF_VAR_tokens: "7", TF_VAR_think: "true", TF_VAR_tags: '["b", 1, "b"]' };
    const agent = (inputs) => configsOf(stackWithVariables(), inputs)["letta_agent.a"];
    expect(agent({})).toEqual({ name: "a", local_id: "a", model: "default", max_tokens: 5, tags: [] });
    expect(agent({ env })).toMatchObject({ model: "env", max_tokens: 7, reasoning: true, tags: ["1", "b"] });
    expect(agent({ env, variables: { model: "e\u0301=${x}" } }).model).toBe("\u00e9=${x}");
  });

  test("values of the wrong type are all reported, without the value", () => {
    expect(problemsOf(evaluated(stackWithVariables(), { variables: { tokens: "many", tags: "a,b" } }))).toEqual([
      "fleet/tokens: The variable's value is not of type number.",
      expect.stringContaining("fleet/tags: Give a variable of type set(string) as JSON"),
    ]);
  });

  test("an unset variable is reported once, however often it is used", () => {
    const stack = newStack();
    const { stringValue } = new TerraformVariable(stack, "model", {});
    for (const id of ["a", "b"]) new Agent(stack, id, { model: stringValue });
    expect(problemsOf(evaluated(stack))).toEqual([expect.stringContaining("Pass --var model=VALUE")]);
    expect(problemsOf(evaluated(stack, { allowUnset: "all" }))).toEqual([]);
  });

  test("a sensitive one reaches only secrets and sensitive outputs, even through a local", () => {
    const stack = newStack();
    const key = new TerraformVariable(stack, "key", { sensitive: true });
    const local = new TerraformLocal(stack, "header", { value: `Bearer ${key.stringValue}` });
    new Agent(stack, "a", { model, description: Fn.lookupNested(local.expression, ["value"]) });
    new TerraformOutput(stack, "open", { value: [key.stringValue] });
    new TerraformOutput(stack, "closed", { value: local.expression, sensitive: true });
    const result = evaluated(stack, { variables: { key: "hunter2" } });
    expect(problemsOf(result)).toEqual([
      expect.stringContaining("fleet/a (description): A sensitive variable can be used only in a secret."),
      expect.stringContaining("fleet/open: It holds a sensitive variable."),
    ]);
    expect(JSON.stringify(result.fleet)).not.toContain("hunter2");
    expect(result.outputs).toEqual({ closed: { value: { value: "Bearer hunter2" }, sensitive: true } });
  });
});

describe("references", () => {
  test("give keys, pending ids and configured values, and depends_on gives an order", () => {
    const stack = newStack();
    const first = new raw.agent.Agent(stack, "first", { name: "First", model, compaction: { clipChars: 9 } });
    const description = `${first.name} ${first.id} ${first.compaction.clipChars}`;
    new raw.agent.Agent(stack, "second", { name: "Second", model, description, dependsOn: [first] });
    expect(evaluated(stack).fleet.declarations[1]).toMatchObject({
      origin: { where: "fleet/second" },
      config: { description: `First ${pendingId("letta_agent.first")} 9` },
      dependsOn: ["letta_agent.first"],
    });
  });

  test.each([
    ["${local.a}", "local.a refers to itself."],
    ["${local.lst}", 'local.lst is not declared. Did you mean "list"?'],
    ["${local.list[3]}", "local.list holds no 3."],
    ["x${local.list}", "A list, a map or null cannot be part of a text."],
    ["${letta_agent.none.id}", "letta_agent.none is not declared."],
  ])("%s is an error", (value, message) => {
    const document = documentWith({
      locals: { a: "${local.b}", b: "${local.a}", list: [1] },
      output: { o: { value } },
    });
    expect(problemsOf(evaluateStack(document, { env: {} }))).toEqual([`s/o: ${message}`]);
  });

  test("a text that doubles at each step is refused", () => {
    const locals = { l0: "x" };
    for (let i = 1; i < 60; i++) locals[`l${i}`] = `\${local.l${i - 1}}\${local.l${i - 1}}`;
    const document = documentWith({ locals, output: { o: { value: "${local.l59}" } } });
    expect(problemsOf(evaluateStack(document, { env: {} }))).toEqual(["s/o: A text is over 10 MiB."]);
  });
});

test("what needs Terraform is named, with its place", () => {
  const stack = newStack();
  new PgBackend(stack, { connStr: "postgres://" });
  new TerraformResource(stack, "pet", { terraformResourceType: "random_pet" });
  new Agent(stack, "loud", { model, description: Fn.upper("a") });
  new raw.agent.Agent(stack, "many", { name: "a", model, count: 2, lifecycle: { preventDestroy: true } });
  new TerraformOutput(stack, "folder", { value: "${path.module}" });
  expect(beyondNative(documentOf(stack))).toEqual([
    { where: "fleet/pet", what: "the resource random_pet" },
    { where: "fleet/loud", what: "the function upper" },
    { where: "fleet/many", what: "count" },
    { where: "fleet/many", what: "lifecycle" },
    { where: "fleet", what: "the backend pg" },
    { where: "fleet/folder", what: "the value path.module" },
  ]);
});

test("any template is evaluated, reported or handed over, and never crashes", () => {
  const pieces = [
    "${",
    "}",
    "%{",
    "$",
    '"',
    "\\",
    "\\u00",
    "[",
    "]",
    ".",
    "(",
    " ",
    "\n",
    "0",
    "-",
    "null",
    "var",
    "var.v",
    "local.l",
    "data.",
    "letta_agent.a",
    ".id",
    ".tags",
    "__proto__",
    "constructor",
    "length",
  ];
  const body = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((all) => all.join(""));
  const outcomes = new Set();
  fc.assert(
    fc.property(
      fc.oneof(
        body,
        body.map((text) => `\${${text}}`),
      ),
      (value) => {
        const document = documentWith({
          variable: { v: { default: { 0: "x" }, sensitive: true } },
          locals: { l: [null, [1]] },
          resource: { letta_agent: { a: { name: value, tags: ["t"], memory: { [value]: {} } } } },
        });
        if (beyondNative(document).length > 0) outcomes.add("handed over");
        else outcomes.add(problemsOf(evaluateStack(document, { env: {} })).length > 0 ? "reported" : "evaluated");
      },
    ),
    { seed: 3, numRuns: 10_000 },
  );
  expect(outcomes.size).toBe(3);
  for (const value of ['${"'.repeat(100_000), `\${a${'["${a'.repeat(100_000)}`, "${".repeat(500_000)]) {
    expect(beyondNative(documentWith({ output: { o: { value } } }))).toHaveLength(1);
  }
});
