import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startModel } from "../support/model";
import { copyBuild, copyRepository, installed, runTool, scratchFolder } from "../support/packages";
import { Project } from "../support/project";
import { embeddedEnv, installTestRuntime } from "../support/runtime";

const INSTALL_MS = 900_000;
const nodes = { 20: "", 24: process.execPath };
let model: Awaited<ReturnType<typeof startModel>>;

beforeAll(async () => {
  const folder = await installed("node20", "npm", ["install", "--prefix=.", "node@20"]);
  nodes[20] = join(folder, "node_modules/node/bin/node");
  await installTestRuntime();
  await installTestRuntime((await runTool(nodes[20], ["-p", "process.versions.node"], folder)).trim());
  model = await startModel();
}, INSTALL_MS);
afterAll(() => model?.stop());

/** In a folder with no node_modules above it but what the installation put there. */
async function firstFiveMinutes(program: string, folder: string, node: string) {
  mkdirSync(folder, { recursive: true });
  const user = new Project({}, { ...embeddedEnv(model.url), PATH: [dirname(node), process.env.PATH].join(delimiter) });
  const run = (...args: string[]) => user.run("sh", ["-c", 'cd "$0" && exec "$@"', folder, program, ...args]);
  expect(await run("init")).toMatchObject({ code: 0 });
  expect(await run("deploy", "--auto-approve")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("assistant"),
  });
  expect(await run("plan", "--detailed-exitcode")).toMatchObject({ code: 0 });
}

describe("installed globally from a tarball", () => {
  let prefix: string;
  beforeAll(async () => {
    prefix = scratchFolder();
    const tarball = await runTool("npm", ["pack", "--silent", copyBuild()], prefix);
    await runTool("npm", ["install", "--global", `--prefix=${prefix}`, `./${tarball}`], prefix);
  }, INSTALL_MS);

  test.each([20, 24])("init, deploy and an empty plan succeed on Node %i", (major) =>
    firstFiveMinutes(join(prefix, "bin/lettaform"), scratchFolder(), nodes[major]),
  );
});

describe("installed into a project from a git URL, by Node 20", () => {
  let project: string;
  beforeAll(async () => {
    project = scratchFolder();
    writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
    await runTool("npm", ["install", "--prefix=.", `git+file://${await copyRepository()}`], project, nodes[20]);
  }, INSTALL_MS);

  test.each([20, 24])("init, deploy and an empty plan succeed on Node %i", (major) =>
    firstFiveMinutes(join(project, "node_modules/.bin/lettaform"), join(project, `on-${major}`), nodes[major]),
  );
});
