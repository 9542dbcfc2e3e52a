import { describe, expect, onTestFinished, test } from "vitest";
import { CLOUD_ONLY, STAND_IN_ONLY } from "../scenarios/cloud-only";
import { EVERYWHERE } from "../scenarios/everywhere";
import { ON_ACCOUNT, useCloud } from "../scenarios/feature-servers";
import { FEATURES, SECRETS } from "../scenarios/features";
import { nativeDriver, runScenarios } from "../scenarios/harness";
import { MODEL, unique } from "../support/letta";
import { Project } from "../support/project";
import { program } from "../support/stacks";
import { describeRest } from "../support/suites";

(ON_ACCOUNT ? describe : describeRest)(
  `the native engine on ${ON_ACCOUNT ? "a Cloud account" : "the stand-in for Cloud"}`,
  () => {
    const server = useCloud();
    runScenarios([...SECRETS, ...FEATURES, ...CLOUD_ONLY], server, nativeDriver);
    if (ON_ACCOUNT) return;
    runScenarios(STAND_IN_ONLY, server, nativeDriver);
    runScenarios(process.env.LETTAFORM_TEST_CLOUD_ALL ? EVERYWHERE : EVERYWHERE.slice(0, 2), server, nativeDriver);

    test("a copy of an agent has its memory files and folders, or is taken away again", async () => {
      const name = unique("cloud");
      const body = `const fleet = new FleetStack(app, "${name}");
        new Agent(fleet, "${name}", { model: "${MODEL}", folders: [new SharedFolder(fleet, "${name}-docs", { files: ["a.md"] })],
          memory: { notes: { owner: Owner.AGENT, content: Content.fromText("Seed.") } },
          memoryFiles: { "style.txt": { owner: Owner.CODE, content: Content.fromText("Terse.") } } });`;
      const files = { "cdktf.json": '{"app": "npx tsx main.ts"}', "main.ts": program(body), "a.md": "A." };
      const project = new Project(files, server.env());
      expect(await project.cli(["deploy", "--auto-approve"])).toMatchObject({ code: 0 });
      const [id, letta] = [await server.idOf(name), server.letta()];
      server.standIn.git.commit(id, { "system/notes.md": "Learned.", "deep/own.md": "Mine." });
      // As a self-hosted server shows a file.
      await letta.agents.blocks.attach((await letta.blocks.create({ label: "deep/own", value: "Mine." })).id, {
        agent_id: id,
      });

      const { intercept } = server.proxy;
      onTestFinished(() => void Object.assign(server.proxy, { intercept }));
      const duplicate = () => project.cli(["duplicate", "agent", name, `${name}-copy`]);
      server.proxy.intercept = ({ path }) => (path.endsWith("git-receive-pack") ? { status: 403 } : undefined);
      expect((await duplicate()).code).toBe(1);
      expect((await letta.agents.list({ name: `${name}-copy` })).items).toEqual([]);

      // Asked to wait too long, it gives up where git alone would have tried again.
      let refusals = 2;
      const limit =
        (seconds: string) =>
        ({ path }) =>
          path.includes(`/git/${id}`) && refusals-- > 0
            ? { status: 429, headers: { "retry-after": seconds } }
            : undefined;
      server.proxy.intercept = limit("3600");
      expect(await duplicate()).toMatchObject({ code: 1, stderr: expect.stringContaining("429") });
      refusals = 2;
      server.proxy.intercept = limit("0.1");
      expect(await duplicate()).toMatchObject({ code: 0 });
      const copy = await server.idOf(`${name}-copy`);
      const paths = ["style.txt", "system/notes.md", "deep/own.md", "system/deep/own.md"];
      expect(paths.map((path) => server.standIn.git.read(copy, path))).toEqual([
        "Terse.",
        "Learned.",
        "Mine.",
        undefined,
      ]);
      const { stdout } = await project.cli(["get", "folders", "-a", copy, "-o", "json"]);
      expect(JSON.parse(stdout)).toMatchObject([{ name: `${name}-docs` }]);
    });

    test("folders are listed, and a deleted agent's memory files are restored with their seeds", async () => {
      const name = unique("cloud");
      const body = `const fleet = new FleetStack(app, "${name}");
        new Agent(fleet, "${name}", { model: "${MODEL}", folders: [new SharedFolder(fleet, "${name}-docs", { files: ["a.md"] })],
          memoryFiles: { "style.txt": { owner: Owner.MERGE, content: Content.fromFile("style.txt") } } });`;
      const files = { "cdktf.json": '{"app": "npx tsx main.ts"}', "main.ts": program(body), "a.md": "A." };
      const project = new Project({ ...files, "style.txt": "One.\n\nTwo.\n" }, server.env());
      const cli = async (...args: string[]) => {
        const { code, stdout, stderr } = await project.cli(args);
        expect(code, stderr).toBe(0);
        return stdout;
      };
      await cli("deploy", "--auto-approve");
      const folders = JSON.parse(await cli("get", "folders", "-a", name, "-o", "json"));
      expect(folders).toMatchObject([{ name: `${name}-docs`, stack: name, files: ["a.md"] }]);

      await server.commit(name, "style.txt", "One.\n\nTwo.\nMine.\n");
      await cli("delete", "agent", name, "--force");
      await cli("restore", "latest", "--auto-approve");
      project.write({ "style.txt": "Uno.\n\nTwo.\n" });
      await cli("deploy", "--auto-approve");
      expect(await server.file(name, "style.txt")).toBe("Uno.\n\nTwo.\nMine.\n");
      await cli("restore", "latest", "--auto-approve");
      expect(await cli("plan")).toContain("(merged)");
    });
  },
);
