import { describe, expect, test } from "vitest";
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
