// The built CLI, stopped at any moment, and searched for what it must never show.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { stringify } from "yaml";
import { useRestServer } from "../scenarios/rest-server";
import { FULL_PROOF, SEED, workbench } from "../scenarios/workbench";
import { EMBEDDING, MODEL } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import { CLI } from "../support/project";
import { describeRest } from "../support/suites";

function fleetFile(n: (name: string) => string, more: object = {}, each: object = {}): string {
  const agents = ["a", "b", "c", "d"].map((name) => ({
    name: n(name),
    description: "An agent.",
    llm_config: { model: MODEL, context_window: 32_000 },
    system_prompt: { value: "Be brief." },
    embedding: EMBEDDING,
    memory_blocks: [{ name: "notes", description: "Notes.", limit: 100, agent_owned: true, value: "Seed." }],
    shared_blocks: ["board"],
    shared_folders: [n("docs")],
    tools: [],
    ...each,
  }));
  const shared_blocks = [{ name: "board", description: "Shared.", limit: 100, agent_owned: true, value: "Seed." }];
  return stringify({ shared_blocks, shared_folders: [{ name: n("docs"), files: ["a.md"] }], agents, ...more });
}

const WHOLE = [..."abcd"]
  .flatMap((name) => [`agent ${name}`, "block notes"])
  .concat("block board", "folder docs")
  .sort();

describeRest("a deploy that is stopped", () => {
  const server = useRestServer();
  afterEach(() => server.proxy.reset());

  function bench() {
    const { n, suffix, project } = workbench(server, { "a.md": "Alpha" });
    project.write({ "fleet.yml": fleetFile(n) });
    const apply = ["apply", "-f", "fleet.yml", "--stack", n("main")];
    return { n, suffix, project, apply };
  }

  const moments = fc.sample(fc.integer({ min: 0, max: 9 }), { seed: SEED, numRuns: FULL_PROOF ? 30 : 2 });
  test.for(moments)("by SIGKILL at write %i converges when it is run again", async (moment) => {
    const { suffix, project, apply } = bench();
    const { child, result } = project.start(process.execPath, [CLI, ...apply]);
    const inFlight: Promise<unknown>[] = [];
    server.proxy.intercept = ({ method }) => {
      if (method === "GET") return undefined;
      if (server.proxy.writes().length > moment) child.kill("SIGKILL");
      const { promise, resolve } = Promise.withResolvers();
      inFlight.push(promise);
      return {
        reply(body) {
          resolve(undefined);
          return body;
        },
      };
    };
    expect((await result).code).toBeNull();
    // What the server has already been sent still lands.
    await Promise.all(inFlight);
    server.proxy.reset();
    expect(await project.cli(apply)).toMatchObject({ code: 0 });
    expect(await project.cli([...apply, "--dry-run", "--detailed-exitcode"])).toMatchObject({ code: 0 });
    expect(await server.inventory(suffix)).toEqual(WHOLE);
  });

  test("by Ctrl-C finishes the write in flight, says what remains and unlocks", async () => {
    const { suffix, project, apply } = bench();
    const { child, result } = project.start(process.execPath, [CLI, ...apply, "--parallelism", "1"]);
    server.proxy.intercept = ({ method, path }) =>
      void (method === "POST" && path === "/v1/agents/" && child.kill("SIGINT"));
    const { code, stderr } = await result;
    expect(code).toBe(1);
    expect(stderr).toMatch(/3 not attempted\. Run it again to finish:\n {2}create agent b_/);
    expect(await server.inventory(suffix)).toEqual(["agent a", "block board", "block notes", "folder docs"]);
  });

  test("a planted secret, and its hash, are in no output, file or mark", async () => {
    const { n, project, apply } = bench();
    const secrets = ["planted-one-7f3a", "planted-two-9c1e", "planted-key-5b2d"];
    const { command, args } = mcpCommand(n("find"));
    const mcp_servers = [{ name: n("crm"), type: "stdio", command, args, env: { TOKEN: "${CRM_TOKEN}" } }];
    project.write({ "fleet.yml": fleetFile(n, { mcp_servers }, { mcp_tools: [{ server: n("crm") }] }) });
    const seen: string[] = [];
    const run = async (token: string | undefined, ...words: string[]) => {
      const result = await project.cli([...words, "-v"], { env: { CRM_TOKEN: token, LETTA_API_KEY: secrets[2] } });
      expect(result.code, result.stderr).toBe(0);
      seen.push(result.stdout, result.stderr);
    };
    await run(secrets[0], ...apply, "--manifest");
    await run(secrets[1], ...apply, "--dry-run", "-o", "json");
    await run(secrets[1], ...apply);
    await run(undefined, "describe", "mcp-servers", n("crm"), "-o", "json");
    await run(undefined, "export", "agent", n("a"), "-f", "yaml", "-o", "out/fleet.yml");
    await run(undefined, "import", "fleet.yml", "--out", "code/main.ts");
    await run(undefined, "delete", "agent", n("d"), "--force");

    const tags = [`lettaform:stack:${n("main")}`];
    const marks = JSON.stringify([
      await server.list("/v1/blocks/", { tags }),
      await server.list("/v1/agents/", { tags, include: ["agent.tags"] }),
    ]);
    const decoded = [...marks.matchAll(/lettaform:mark:([\w-]+)/g)].map(([, mark = ""]) =>
      Buffer.from(mark, "base64url").toString(),
    );
    const files = readdirSync(project.dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
    const everything = [...seen, marks, ...decoded, ...files].join("\n");
    for (const secret of secrets) {
      expect(everything).not.toContain(secret);
      expect(everything).not.toContain(createHash("sha256").update(secret).digest("hex").slice(0, 10));
    }
  });
});
