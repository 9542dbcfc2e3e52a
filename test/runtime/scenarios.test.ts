import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EVERYWHERE } from "../scenarios/everywhere";
import { nativeDriver, runScenarios } from "../scenarios/harness";
import { testRandomHistories } from "../scenarios/random-histories";
import { runtimeServer } from "../scenarios/runtime-server";
import type { Project } from "../support/project";
import { useRuntime } from "../support/runtime";

const runtime = useRuntime();

describe("the native engine on a remote App Server", () => {
  const server = runtimeServer(runtime);
  runScenarios(EVERYWHERE, server, nativeDriver);
  testRandomHistories(server, { runs: 2, rounds: 4 });

  test("the harness notices each kind of write", async () => {
    const counts = [server.writes?.()];
    await server.makeAgent("watched", { notes: "Nothing yet." });
    counts.push(server.writes?.());
    await server.editAgent("watched", { description: "Edited" });
    counts.push(server.writes?.());
    await server.learn("watched", "notes", "A fact.");
    expect(new Set([...counts, server.writes?.()]).size).toBe(4);
  });
});

describe("the native engine on the embedded runtime", () => {
  // Each project shares the data folder of the suite, and so joins its runtime.
  const env = (project: Project) => {
    symlinkSync(join(runtime.context.cwd, ".lettaform"), project.path(".lettaform"));
    return { ...runtime.embeddedEnv };
  };
  runScenarios(EVERYWHERE, { ...runtimeServer(runtime), env }, nativeDriver);
});
