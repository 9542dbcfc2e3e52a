import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { LETTA_URL, lettaClient, MODEL, unique } from "../support/letta";
import { copyBuild, installed, runTool } from "../support/packages";
import { CONDA_BIN, PYTHON, ROOT } from "../support/paths";
import { Project } from "../support/project";
import { describeRest, describeWithTools } from "../support/suites";

const INSTALL_MS = 900_000;

/** An example under a stack name and agent names of its own, as the server is shared. */
function example(name: string, entry: string, words: string[], env: NodeJS.ProcessEnv = {}): Project {
  const project = new Project({}, { LETTA_BASE_URL: LETTA_URL, TF_VAR_model: MODEL, ...env });
  cpSync(join(ROOT, "examples", name), project.dir, { recursive: true });
  const source = words.reduce((text, word) => text.replace(`"${word}"`, `"${unique(word)}"`), project.read(entry));
  project.write({ [entry]: source });
  return project;
}

async function expectDeploys(project: Project, output: string, labels: string[]) {
  expect(await project.cli(["deploy", "--auto-approve"])).toMatchObject({ code: 0 });
  const id = (await project.cli(["output", "--raw", output])).stdout.trim();
  const { items } = await lettaClient().agents.blocks.list(id);
  expect(items.map(({ label }) => label).sort()).toEqual(labels);
  expect(await project.cli(["destroy", "--auto-approve", "--force"])).toMatchObject({ code: 0 });
}

describeWithTools("Python", () => {
  test("the package that jsii-pacmak builds synthesizes the example, and it deploys", {
    timeout: INSTALL_MS,
  }, async () => {
    const libraries = await installed("python-cdktf", join(CONDA_BIN, "uv"), [
      ...["pip", "install", "-q", "--native-tls", "--python", PYTHON, "--target", "."],
      ...["cdktf==0.21.0", "constructs==10.6.0"],
    ]);
    const build = copyBuild();
    symlinkSync(join(ROOT, "node_modules"), join(build, "node_modules"));
    await runTool(join(ROOT, "node_modules/.bin/jsii-pacmak"), ["--code-only", "--targets", "python"], build);
    expect(readFileSync(join(build, "packages/python/setup.py"), "utf8")).not.toContain("bin/lettaform");

    const project = example("python", "main.py", ["library", "librarian"], {
      PATH: [dirname(process.execPath), CONDA_BIN, process.env.PATH].join(delimiter),
      PYTHONPATH: [join(build, "packages/python/src"), libraries].join(delimiter),
    });
    await expectDeploys(project, "librarian_id", ["hours", "readers"]);
  });
});

describeRest("cdktn", () => {
  test("the constructs work with it installed as cdktf", { timeout: INSTALL_MS }, async () => {
    const fork = await installed("cdktn", "npm", ["install", "--prefix=.", "cdktf@npm:cdktn@0.24", "constructs@10.7"]);
    const project = example("helpdesk", "main.ts", ["helpdesk", "triage", "refunds", "manuals"]);
    mkdirSync(project.path("node_modules"));
    for (const name of ["cdktf", "constructs"]) {
      symlinkSync(join(fork, "node_modules", name), project.path(`node_modules/${name}`));
    }
    copyBuild(project.path("node_modules/lettaform"));
    await expectDeploys(project, "triage_id", ["customer", "policy"]);
    expect(JSON.parse(project.read("cdktf.out/manifest.json")).version).toMatch(/^0\.24\./);
  });
});
