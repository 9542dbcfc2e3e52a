import { defineConfig } from "vitest/config";
import { NoSkips } from "./test/support/no-skips.mts";

// A folder's set-up runs only when one of its files does, so a unit test never starts a server.
const letta = "test/support/setup-letta.ts";
const tools = "test/support/setup-tools.ts";
const setUpByFolder = { runtime: [], rest: [letta], terraform: [tools, letta], e2e: [tools, letta] };
const filesOf = (folder: string): string => `test/${folder}/**/*.test.ts`;

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: ["test/support/setup-scratch.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: { CHECKPOINT_DISABLE: "1" },
    reporters: process.env.LETTAFORM_NO_SKIPS ? ["default", new NoSkips()] : ["default"],
    projects: [
      // Takes every file outside those folders, so that none goes unrun.
      { name: "unit", include: ["test/**/*.test.ts"], exclude: Object.keys(setUpByFolder).map(filesOf) },
      ...Object.entries(setUpByFolder).map(([name, globalSetup]) => ({ name, include: [filesOf(name)], globalSetup })),
    ].map((test) => ({ extends: true, test })),
  },
});
