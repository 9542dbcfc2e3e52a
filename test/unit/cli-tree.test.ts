import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, describe, expect, test } from "vitest";
import { cliPage, commandsOf, helpOf, pathOf } from "../../scripts/cli-page";
import { buildProgram } from "../../src/cli/program";
import { sendJson, serve } from "../support/http";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";

const project = new Project();
afterAll(() => project.remove());

test("every command has an example of itself, with flags that it takes", () => {
  const program = buildProgram();
  for (const command of commandsOf(program)) {
    const examples = helpOf(command).split("\nExample:\n")[1] ?? "";
    expect(examples, pathOf(command)).toContain(pathOf(command));
    if (command.commands.length > 0) continue;
    const flags = [...command.options, ...program.options].flatMap(({ short, long }) => [short, long]);
    for (const line of examples.split("\n").filter((each) => each.trim().startsWith(pathOf(command)))) {
      expect(flags, line).toEqual(expect.arrayContaining(line.match(/(?<= )--?[a-z][\w-]*/g) ?? []));
    }
  }
});

test.each(["- a list", "-Very good"])("the message %j is refused with a word on --", async (message) => {
  const { code, stdout, stderr } = await project.cli(["send", "triage", message]);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("Put -- before text");
});

test("docs/cli.md is what `npm run generate` writes", () => {
  expect(readFileSync(join(ROOT, "docs/cli.md"), "utf8")).toBe(cliPage(buildProgram()));
});

test("start-up loads no library but the argument parser's and the speller's", async () => {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["src/cli/main.ts"],
    bundle: true,
    platform: "node",
    packages: "external",
    metafile: true,
    write: false,
  });
  const loaded = new Set(["src/cli/main.ts"]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === "import-statement") loaded.add(path);
  }
  const libraries = [...loaded].filter((path) => !/^(src\/|node:|package\.json|\.\.?\/)/.test(path));
  expect(libraries.sort()).toEqual(["commander", "fastest-levenshtein"]);
});

test("bash completes commands, kinds, flags and choices", async () => {
  project.write({ "completion.bash": (await project.cli(["completion", "bash"])).stdout });
  const complete = async (...words: string[]) => {
    const script =
      'source completion.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _lettaform; echo "${COMPREPLY[@]}"';
    return (await project.run("bash", ["-c", script, "bash", "lettaform", ...words])).stdout.trim();
  };
  expect(await complete("dup")).toBe("duplicate");
  expect(await complete("-q", "get", "ar")).toBe("archives archival");
  expect(await complete("get", "block", "--sh")).toBe("--shared");
  expect(await complete("get", "agents", "-o", "")).toBe("table wide json yaml");
  expect(await complete("send", "triage", "--permission-mode", "un")).toBe("unrestricted");
  expect(await complete("completion", "")).toBe("bash zsh fish");
});

describe("remotes", () => {
  test("keep their keys private, and scope requests to a project", async () => {
    const seen = [];
    const server = await serve(({ request, response, url }) => {
      seen.push(request.headers);
      sendJson(response, 200, url.pathname === "/v1/health/" ? { version: "9" } : []);
    });
    const add = ["remote", "add", "prod", server.url, "--project-id", "project-7", "--api-key", "-"];
    expect((await project.cli(add, { input: "sk-stored\r\n" })).code).toBe(0);
    expect(statSync(join(project.home, ".config/lettaform/remotes.json")).mode & 0o777).toBe(0o600);
    expect((await project.cli(add, { input: "other" })).stderr).toContain("already a remote");
    expect((await project.cli(["remote", "use", "prd"])).stderr).toContain('Did you mean "prod"?');

    await project.cli(["remote", "use", "prod"]);
    const listed = await project.cli(["remote", "list", "-o", "json"]);
    expect(JSON.parse(listed.stdout)).toEqual([
      { name: "prod", url: server.url, projectId: "project-7", current: true, hasKey: true },
    ]);
    const health = await project.cli(["health", "-o", "json"], { env: { LETTA_API_KEY: "sk-of-another-server" } });
    await server.stop();
    expect(JSON.parse(health.stdout)).toEqual({ status: "ok", target: server.url, version: "9" });
    expect(seen[0]).toMatchObject({ authorization: "Bearer sk-stored", "x-project-id": "project-7" });

    const down = await project.cli(["health", "-o", "json"]);
    expect([down.code, JSON.parse(down.stdout).status]).toEqual([1, "error"]);
    await project.cli(["remote", "remove", "prod"]);
    expect((await project.cli(["remote", "list", "-o", "json"])).stdout.trim()).toBe("[]");
  });

  test("added at once are all kept", async () => {
    const names = ["a", "b", "c", "d"];
    await Promise.all(names.map((name) => project.cli(["remote", "add", name, "http://127.0.0.1:1"])));
    const listed = JSON.parse((await project.cli(["remote", "list", "-o", "json"])).stdout);
    expect(listed.map(({ name }) => name).sort()).toEqual(names);
  });
});
