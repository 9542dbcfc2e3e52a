import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { EVERYWHERE } from "../scenarios/everywhere";
import { nativeDriver, runScenarios } from "../scenarios/harness";
import { runtimeServer } from "../scenarios/runtime-server";
import type { Project } from "../support/project";
import { useRuntime } from "../support/runtime";

const runtime = useRuntime();

describe("the native engine on a remote App Server", () => {
  runScenarios(EVERYWHERE, runtimeServer(runtime), nativeDriver);
});

describe("the native engine on the embedded runtime", () => {
  // Each project shares the data folder of the suite, and so joins its runtime.
  const env = (project: Project) => {
    symlinkSync(join(runtime.context.cwd, ".lettaform"), project.path(".lettaform"));
    return { ...runtime.embeddedEnv };
  };
  runScenarios(EVERYWHERE, { ...runtimeServer(runtime), env }, nativeDriver);
});
