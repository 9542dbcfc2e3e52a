import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { initProject } from "../../src/sdk/init";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";
import { program } from "../support/stacks";

const CONFIG = { "cdktf.json": '{"app": "npx tsx main.ts"}' };
const stacksOf = ({ stdout }) => JSON.parse(stdout).map(({ stack }) => stack);

describe("init", () => {
  test.each(["commonjs", "module"])("gives a %s project that runs with nothing installed", async (type) => {
    const project = new Project({ "My shop!/package.json": JSON.stringify({ type }) });
    rmSync(project.path("../node_modules"), { recursive: true });
    expect(await project.cli(["init"], { cwd: "My shop!" })).toMatchObject({ code: 0 });
    const synth = await project.cli(["synth", "-o", "json"], { cwd: "My shop!" });
    expect(synth).toMatchObject({ code: 0, stderr: "" });
    expect(stacksOf(synth)).toEqual(["My-shop"]);
  });

  test("its project, the examples and a user of the SDK pass the type check", async () => {
    const project = new Project();
    initProject(project.dir);
    project.write({
      "sdk.ts": `import { App } from "cdktf";
        import { planApp } from "lettaform/sdk";
        const plans = planApp({ env: {}, cwd: ".", emit() {}, target: {} }, { app: new App() });
        // @ts-expect-error: a plan has no such field
        plans.then(([plan]) => plan.nothing);`,
    });
    const include = ["*.ts", join(ROOT, "examples/*/*.ts")];
    const compilerOptions = { types: ["node"], typeRoots: [join(ROOT, "node_modules/@types")] };
    project.write({ "all.json": JSON.stringify({ extends: "./tsconfig.json", include, compilerOptions }) });
    const checked = await project.run(join(ROOT, "node_modules/.bin/tsc"), ["-p", "all.json"]);
    expect(checked).toMatchObject({ code: 0, stdout: "" });
  });

  test("overwrites nothing, and does not take another program for the app", () => {
    const project = new Project({ "main.ts": "launch();", ".gitignore": "mine" });
    expect(initProject(project.dir)).toMatchObject({ entry: "fleet.ts", kept: [".gitignore"] });
    expect([project.read("main.ts"), project.read(".gitignore")]).toEqual(["launch();", "mine"]);
    expect(JSON.parse(project.read("cdktf.json")).app).toBe("npx tsx fleet.ts");
    expect(initProject(project.dir).created).toEqual([]);
  });
});

describe("synth", () => {
  test("follows cdktf.json, keeps the app off stdout, and leaves out stacks that the app no longer has", async () => {
    const config = (names) => `\uFEFF${JSON.stringify({ app: "tsx 'my app.ts'", output: "a/b", context: { names } })}`;
    const project = new Project({
      "cdktf.json": config(["one", "two"]),
      "my app.ts": program(
        'console.log("hello"); for (const id of app.node.getContext("names")) new FleetStack(app, id);',
      ),
    });
    const first = await project.cli(["synth", "-o", "json"]);
    expect(stacksOf(first)).toEqual(["one", "two"]);
    expect(first.stderr).toContain("hello");
    project.write({ "cdktf.json": config(["one"]) });
    expect(await project.cli(["synth", "twoo", "on"])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/no stack "twoo".*no stack "on". Did you mean "one"/s),
    });
    expect(existsSync(project.path("a/b/stacks/two"))).toBe(true);
  });

  test("makes the checks that need no server, secret or variable", async () => {
    const project = new Project({
      "main.js": program(`const fleet = new FleetStack(app, "s");
        const name = new TerraformVariable(fleet, "name", {}).stringValue;
        new McpServer(fleet, "m", { transport: McpTransport.http("https://m.test", { token: Secret.fromEnv("UNSET") }) });
        new Agent(fleet, "a", { name, model: name, systemPrompt: Content.fromFile("prompt.md") });`),
    });
    const { code, stderr } = await project.cli(["synth", "--app", "main.js"]);
    expect(code).toBe(1);
    expect(stderr.match(/^Error: .*/gm)).toEqual([expect.stringMatching(/s\/a \(systemPrompt\): .*prompt\.md/)]);
    project.write({ "prompt.md": "Hello" });
    expect(await project.cli(["synth", "--app", "main.js", "--var", "nme=x"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Did you mean "name"?'),
    });
  });

  test("refuses stacks that would remove each other's objects", async () => {
    const stacks = ["a", "b"].map((id) => `new FleetStack(app, "${id}", { stackName: "same" });`);
    const project = new Project({ ...CONFIG, "main.ts": program(stacks.join("\n")) });
    expect(await project.cli(["synth"])).toMatchObject({
      code: 1,
      stderr: "Error: b: It has the same stackName and target as a.\n",
    });
  });

  test.each([
    [{}, /There is no cdktf.json.*lettaform init/],
    [{ "cdktf.json": "{" }, /cdktf.json cannot be read as JSON/],
    [CONFIG, /main.ts does not exist/],
    [{ ...CONFIG, "main.ts": "" }, /synthesized nothing.*app.synth\(\)/],
    [{ ...CONFIG, "main.ts": "const a = ;" }, /main.ts:1:10: .*Unexpected/],
    [{ ...CONFIG, "main.ts": 'import "nowhere";' }, /Cannot find (module|package) 'nowhere'/],
    [
      { ...CONFIG, "main.ts": program('Secret.fromAttribute("x");') },
      /^Error: main.ts:6:\d+: A secret cannot be a literal/,
    ],
    [{ "cdktf.json": '{"app": "echo broken >&2; exit 3"}' }, /failed.\s+broken/],
  ])("explains a failure with no stack trace: %#", async (files, message) => {
    const { code, stdout, stderr } = await new Project(files).cli(["synth"]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
