import { TerraformVariable } from "cdktf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Agent, Content, Owner, SharedBlock } from "../../constructs";
import { deployApp } from "../../src/sdk";
import { sessionOf } from "../scenarios/harness";
import { useRestServer } from "../scenarios/rest-server";
import { MODEL, unique } from "../support/letta";
import { newApp, newStack } from "../support/stacks";
import { describeWithTools } from "../support/suites";
import { newProject } from "./support";

const PIECES = [...'$%{}"\\`\n\r~ -1e.支😀', "${", "%{", "$${", "%%{", "\r\n", "${x}", "%{if}", "-".repeat(130)];
/** A number stands for a token. */
const piece = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...PIECES) }, fc.constantFrom(0, 1, 2));

describeWithTools("text next to tokens", () => {
  const server = useRestServer();
  // A deploy is dear, so the cases are drawn first and deployed together.
  const cases = fc.sample(fc.array(piece, { minLength: 1, maxLength: 12, size: "max" }), { seed: 5, numRuns: 150 });
  const spell = (values: unknown[]) =>
    cases.map((pieces) => pieces.map((one) => (typeof one === "number" ? values[one] : one)).join(""));

  test.for(["native", "tofu", "terraform"] as const)("arrives as typed through %s", async (engine) => {
    const [app, name] = [newApp(), unique("text")];
    const stack = newStack(app, name);
    const project = newProject({});
    stack.addOverride("terraform.backend.local.path", project.path(`terraform.${name}.tfstate`));
    const shared = new SharedBlock(stack, "shared", { owner: Owner.CODE });
    const variables = [
      new TerraformVariable(stack, "text", { default: "${V}" }).stringValue,
      new TerraformVariable(stack, "times", { default: 7 }).numberValue,
    ];
    const blocks = spell([...variables, shared.id]).map((text, index) => [
      `b${index}`,
      { owner: Owner.CODE, content: Content.fromText(text) },
    ]);
    new Agent(stack, name, { model: MODEL, contextWindow: 100_000, memory: Object.fromEntries(blocks) });

    const [result] = await deployApp(sessionOf({ project, env: {} }), { app, engine });
    expect(result).toMatchObject({ status: "deployed" });
    const expected = spell(["${V}", 7, result.resources.find(({ kind }) => kind === "block")?.id]);
    expect((await server.agent(name))?.memory).toEqual(
      Object.fromEntries(expected.map((text, index) => [`b${index}`, text])),
    );
  });
});
