import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startModel } from "../support/model";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";
import { embeddedEnv, installTestRuntime } from "../support/runtime";
import { program } from "../support/stacks";

let model: Awaited<ReturnType<typeof startModel>>;
beforeAll(async () => {
  await installTestRuntime();
  model = await startModel();
}, 900_000);
afterAll(() => model?.stop());

test("npm start deploys the example to the embedded runtime, and shows its agents", async () => {
  const project = new Project({}, { ...embeddedEnv(model.url), CI: "true" });
  for (const name of ["cdktf.json", "examples"]) cpSync(join(ROOT, name), project.path(name), { recursive: true });
  const { start } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).scripts;
  const started = await project.run("sh", ["-c", start.replaceAll("dist/", "../node_modules/lettaform/dist/")]);
  expect(started, started.stderr).toMatchObject({ code: 0, stdout: expect.stringMatching(/NAME.*refunds.*triage/s) });
  expect(await project.cli(["plan", "--local", "--detailed-exitcode"])).toMatchObject({ code: 0 });
});

test("an agent's id crosses from one stack to another", async () => {
  const source = program(`const first = new Agent(new FleetStack(app, "one"), "first", { model: "m/m" });
    const second = new Agent(new FleetStack(app, "two"), "second", { model: "m/m", description: first.id });
    new TerraformOutput(second, "hidden", { value: first.id, sensitive: true });`);
  const project = new Project({ "main.ts": source }, embeddedEnv(model.url));
  const deployed = await project.cli(["deploy", "--app", "main.ts", "--auto-approve", "-o", "json"]);
  expect(deployed, deployed.stderr).toMatchObject({ code: 0 });
  const [one, two] = JSON.parse(deployed.stdout);
  expect(two.plan.changes[0].differences).toContainEqual({ field: "description", after: one.resources[0].id });
  expect(Object.values(two.outputs)).toEqual(["(sensitive)"]);
  const shown = await project.cli(["output", "two", "--app", "main.ts", "--show-sensitive", "-o", "json"]);
  expect(Object.values(JSON.parse(shown.stdout).two)).toEqual([one.resources[0].id]);
});
