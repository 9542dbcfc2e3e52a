import { defineConfig } from "vitest/config";
import { NoSkips } from "./test/support/no-skips.mts";

// A folder's set-up runs only when one of its files does, so a unit test never starts a server.
const letta = "test/support/setup-letta.ts";
const tools = "test/support/setup-tools.ts";
const setUpByFolder = { unit: [], runtime: [], rest: [letta], terraform: [tools, letta], e2e: [tools, letta] };

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: ["test/support/setup-scratch.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: { CHECKPOINT_DISABLE: "1" },
    reporters: process.env.LETTAFORM_NO_SKIPS ? ["default", new NoSkips()] : ["default"],
    projects: Object.entries(setUpByFolder).map(([name, globalSetup]) => ({
      extends: true,
      test: { name, include: [`test/${name}/**/*.test.ts`], globalSetup },
    })),
  },
});
