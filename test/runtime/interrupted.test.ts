import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { RuntimeClient } from "../../src/targets/runtime/client";
import { useRuntime } from "../support/runtime";
import { OneAgent, owned } from "./fleets";

const runtime = useRuntime();
afterEach(() => void vi.restoreAllMocks());

/** Every write after the first `allowed` fails, as when the connection is cut. Returns whether any did. */
function cutAfter(allowed: number): () => boolean {
  const { request } = RuntimeClient.prototype;
  let writes = 0;
  vi.spyOn(RuntimeClient.prototype, "request").mockImplementation(function (this: RuntimeClient, type, fields) {
    const isWrite = /^(agent_update|write_memory_file|delete_memory_file|conversation_recompile)$/.test(type);
    return isWrite && ++writes > allowed ? Promise.reject(new Error("Cut.")) : request.call(this, type, fields);
  });
  return () => writes > allowed;
}

test("relabelling, keeping and restoring a block converge with its text after a cut at any write", async () => {
  const agent = new OneAgent(runtime);
  const first = agent.config({ memory: { one: owned("agent", "seed\n", { renamed_from: "two" }) } });
  const relabelled = agent.config({ memory: { two: owned("agent", "seed\n", { renamed_from: "one" }) } });
  const files = () =>
    execFileSync("git", ["ls-tree", "-r", "--name-only", "HEAD"], { cwd: agent.path(), encoding: "utf8" });
  await agent.deploy(first);
  writeFileSync(agent.path("one.md"), "learned\n", { flag: "a" });

  const moves = [
    [relabelled, "two.md"],
    [agent.config({}), ".lettaform/kept/one.md.txt"],
    [first, "one.md"],
  ] as const;
  for (let allowed = 1, cut = true; cut; allowed++) {
    for (const [config, path] of moves) {
      const wasCut = cutAfter(allowed);
      const { status } = await agent.attempt(config);
      vi.restoreAllMocks();
      cut = wasCut();
      expect(status).toBe(cut ? "failed" : "deployed");
      await agent.deploy(config);
      expect(files().trim().split("\n").sort(), `${path} after ${allowed} writes`).toEqual(["MEMORY.md", path].sort());
      expect(agent.read(path)).toMatch(/\nseed\nlearned\n$/);
    }
  }
});
