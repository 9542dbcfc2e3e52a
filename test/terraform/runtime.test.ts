import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EVERYWHERE } from "../scenarios/everywhere";
import { runScenarios } from "../scenarios/harness";
import { runtimeServer } from "../scenarios/runtime-server";
import { unique } from "../support/letta";
import type { Project } from "../support/project";
import { RUNTIME_MODEL, useRuntime } from "../support/runtime";
import { describeWithTools } from "../support/suites";
import { handOverDriver, plainDriver } from "./drivers";
import { APPLY, appFiles, DEPLOY, newProject, ok } from "./support";

const some = (pattern: RegExp) =>
  EVERYWHERE.filter(({ name }) => process.env.LETTAFORM_ALL_SCENARIOS || pattern.test(name));

describeWithTools("OpenTofu on the embedded runtime", () => {
  const runtime = useRuntime();
  // Each project shares the data folder of the suite, and so joins its runtime.
  const env = (project: Project) => {
    symlinkSync(join(runtime.context.cwd, ".lettaform"), project.path(".lettaform"));
    return { ...runtime.embeddedEnv };
  };
  const server = { ...runtimeServer(runtime), env };
  runScenarios(some(/^what an agent learns/), server, handOverDriver("tofu"));
  runScenarios(some(/^drift is told/), server, plainDriver("tofu"));

  test("agents get their copies of a shared block, whether or not Terraform changes it", async () => {
    const [stack, first, second] = [unique("fleet"), unique("a"), unique("b")];
    const app = (names: string[]) =>
      appFiles(`const fleet = new FleetStack(app, "${stack}");
        const text = other(fleet, "terraform_data", "text", { input: "Be kind." }).getStringAttribute("output");
        const policy = new SharedBlock(fleet, "policy", { owner: Owner.CODE, content: Content.fromText(text) });
        for (const name of ${JSON.stringify(names)}) new Agent(fleet, name, { model: "${RUNTIME_MODEL}", sharedBlocks: [policy] });`);
    const project = newProject(app([first]), { env: { LETTA_BASE_URL: undefined } });
    Object.assign(project.env, env(project));
    expect((await ok(project.cli(DEPLOY))).stdout).toContain("memory.policy.content");

    project.write(app([first, second]));
    const cwd = `cdktf.out/stacks/${stack}`;
    await ok(project.cli(["synth"]));
    await ok(project.run("tofu", ["init"], { cwd }));
    expect((await ok(project.run("tofu", APPLY, { cwd }))).stdout).toContain("1 added, 0 changed");
    for (const name of [first, second]) expect((await server.agent(name))?.memory.policy).toContain("Be kind.");
  });
});
