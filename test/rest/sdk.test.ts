// The built SDK, from a user's project.
import { once } from "node:events";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import * as sdk from "../../src/sdk";
import { DeployError, getEffectiveRunStatus, Lettaform } from "../../src/sdk";
import { useRestServer } from "../scenarios/rest-server";
import { bench, block } from "../scenarios/rollouts";
import { EMBEDDING, LETTA_URL, MODEL, unique } from "../support/letta";
import { startModel } from "../support/model";
import { copyBuild, scratchFolder } from "../support/packages";
import { ROOT } from "../support/paths";
import { Project } from "../support/project";
import { embeddedEnv, installTestRuntime, RUNTIME_MODEL } from "../support/runtime";
import { failWith, say } from "../support/script";
import { describeRest } from "../support/suites";

test("its declarations compile, for CommonJS and ESM, with nothing else installed", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules/lettaform"), { recursive: true });
  copyBuild(join(folder, "node_modules/lettaform"));
  const source = `import { type FleetConfig, isRunTerminal, Lettaform } from "lettaform/sdk";
    export async function use(client = new Lettaform({ baseUrl: "http://127.0.0.1" })): Promise<string | undefined> {
      const config: FleetConfig = client.createFleetConfig()
        .addSharedBlock({ name: "a", value: "b", agent_owned: true })
        .addSharedFolder({ name: "d", files: ["a.md"] })
        .addAgent({ name: "x", system_prompt: "Hi", shared_blocks: ["a"], mcp_tools: [{ server: "s", tools: "all" }] })
        .build();
      // @ts-expect-error: misspelt
      client.createFleetConfig().addAgent({ name: "x", llm_confg: {} });
      isRunTerminal(await client.sendMessage("x", (await client.deploy({ config })).status));
      return (await client.listItems("block"))[0]?.value;
    }`;
  const project = new Project({ "a.mts": source, "b.cts": source });
  cpSync(project.dir, folder, { recursive: true });
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--types", ""];
  const files = ["a.mts", "b.cts"].map((file) => join(folder, file));
  const checked = await project.run(join(ROOT, "node_modules/.bin/tsc"), [...flags, ...files]);
  expect(checked).toMatchObject({ code: 0, stdout: "" });
});

test("a client shows no key, and refuses what it does not understand", async () => {
  const client = new Lettaform({ lettaBaseUrl: LETTA_URL, lettaApiKey: "sk-hidden", env: {} });
  expect(inspect(client, { showHidden: true, depth: 9 }) + JSON.stringify(client)).not.toContain("sk-hidden");
  expect(() => new Lettaform({ baseURL: "x" })).toThrow('Did you mean "baseUrl"?');
  await expect(client.deployFleet({ agents: [] }, { dry_run: true })).rejects.toThrow('Did you mean "dryRun"?');
  await expect(client.deploy({ text: "agents: []" }, { dryRun: true })).rejects.toThrow('Unknown option "dryRun"');
  await expect(client.deploy({ agents: [] })).rejects.toThrow("Give an App");
  // A filter that is dropped would select every agent. Without `force` these could only preview.
  await expect(client.deleteAll("agent", { patern: "x" })).rejects.toThrow('Did you mean "pattern"?');
  await expect(client.cleanup("all", { dryRun: true })).rejects.toThrow('Unknown option "dryRun"');
  await expect(client.bulkSendMessage("Hi", {})).rejects.toThrow("which agents");
  for (const [call, message] of [
    [() => client.send("a", 5), 'argument "text" must be a string (got number)'],
    [() => client.listItems("agents"), 'no kind "agents"'],
    [() => client.listMessages(), 'argument "agent" must be a string (got undefined)'],
    [() => client.deploy({ path: 1 }), 'option "path" must be a string'],
    [() => client.deploy({ text: "" }, null), 'argument "options" must be an object (got null)'],
    [() => client.deleteAll("agent", { force: "no" }), 'option "force" must be true or false'],
    [() => client.reportMemory({ tags: "a" }), 'option "tags" must be a list of strings'],
  ])
    await expect(call()).rejects.toThrow(message);
  expect(getEffectiveRunStatus({ status: "completed", stop_reason: "max_steps" })).toBe("failed");
});

test("every function of the SDK names a wrong argument", async () => {
  const functions = Object.entries(sdk).filter(([name]) => /^[a-z]/.test(name));
  expect(functions.length).toBeGreaterThan(20);
  for (const [name, call] of functions) {
    for (const wrong of [undefined, null, 5, []])
      await expect(async () => call(wrong), name).rejects.toThrow(/^The argument "\w+" must be /);
  }
  expect(() => sdk.toDot({ nodes: [] })).toThrow('"graph" must be a graph');
  await expect(sdk.planYaml({ cwd: ".", env: {}, target: {}, emit() {} }, "a.yml")).rejects.toThrow('"source"');
  expect([{ id: "run-1", status: "running", model: null }].some(sdk.isRunTerminal)).toBe(false);
});

describeRest("the SDK", () => {
  const server = useRestServer();

  test("two clients reach two servers, from CommonJS and ESM, and print and set nothing", async () => {
    await installTestRuntime();
    const model = await startModel();
    onTestFinished(() => model.stop());
    const name = unique("sdk");
    const body = `
      const before = JSON.stringify(process.env);
      const clients = { "${MODEL}": { lettaBaseUrl: "${LETTA_URL}" }, "${RUNTIME_MODEL}": { local: true } };
      Promise.all(Object.entries(clients).map(([model, options]) => new Lettaform(options).keepRuntime(async (client) => {
        const text = JSON.stringify({ agents: [{ name: "${name}", llm_config: { model }, tools: [] }] });
        const { agents } = await client.deployFromYamlString(text, { stack: "${name}" });
        const run = await client.waitForRun((await client.sendMessage("${name}", "Hello")).id);
        await client.destroy({ text }, { stack: "${name}", force: true });
        return [agents["${name}"].startsWith("agent-local-"), isRunTerminal(run), getEffectiveRunStatus(run)];
      }))).then((seen) => console.log(JSON.stringify([seen, before === JSON.stringify(process.env)])));`;
    const names = "{ getEffectiveRunStatus, isRunTerminal, Lettaform }";
    const files = {
      "a.mjs": `import ${names} from "lettaform/sdk";${body}`,
      "b.cjs": `const ${names} = require("lettaform/sdk");${body}`,
    };
    const project = new Project(files, embeddedEnv(model.url));
    for (const file of Object.keys(files)) {
      const stdout = '[[[false,true,"completed"],[true,true,"completed"]],true]\n';
      expect(await project.run(process.execPath, [file])).toEqual({ code: 0, stdout, stderr: "" });
    }
  });

  test("lettactl's methods deploy, message and delete", async () => {
    const { client, agent, stack, project, events, n } = bench(server);
    const builder = client.createFleetConfig().addSharedBlock(block("rules", "Be kind.", true));
    const fleet = builder
      .addAgent(agent("a", { shared_blocks: ["rules"] }))
      .addAgent(agent("b"))
      .build();
    expect(await client.deployFleet(fleet, { stack, dryRun: true })).toMatchObject({ status: "planned", agents: {} });
    expect((await client.deployFleet(fleet, { stack, agentPattern: n("a") })).created).toEqual([n("a")]);
    project.write({ "fleet.yml": JSON.stringify(fleet) });
    const { agents, ...result } = await client.deployFromYaml("fleet.yml", { stack });
    expect(result).toMatchObject({ created: [n("b")], updated: [], unchanged: [n("a")] });
    expect(events).toContainEqual(expect.objectContaining({ type: "change", state: "done", name: n("b") }));

    const ended = await new Promise((onComplete, onError) => {
      client.sendMessage(agents[n("a")], failWith(400), { onComplete, onError }).catch(onError);
    });
    expect([ended, await client.getRun(ended.id)].map(getEffectiveRunStatus)).toEqual(["failed", "failed"]);
    const results = await client.bulkSendMessage(say("Yes"), { pattern: n("*"), confirm: true, timeout: 120 });
    expect(results.map(({ status, reply }) => `${status} ${reply}`)).toEqual(["completed Yes", "completed Yes"]);
    await client.deleteAgent(n("a"));
    expect(await server.agent(n("a"))).toBeUndefined();
  });

  test("a signal ends a read at once, and a deploy after the writes in flight", async () => {
    const { agent, deploy, pending } = bench(server);
    const fleet = { agents: [agent("a"), agent("b")] };
    const reading = new AbortController();
    server.proxy.intercept = () => {
      reading.abort();
      return "hang";
    };
    await expect(pending(fleet, { signal: reading.signal })).rejects.toMatchObject({ name: "AbortError" });
    server.proxy.reset();

    const writing = new AbortController();
    const onProgress = ({ state }) => {
      if (state === "started") writing.abort();
      throw new Error("A listener's mistake.");
    };
    const error = await deploy(fleet, { signal: writing.signal, onProgress, parallelism: 1 }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DeployError);
    expect(error).toMatchObject({ cause: { name: "AbortError" }, results: [{ failed: [], skipped: [{}] }] });
    expect((await deploy(fleet)).plan.changes).toHaveLength(1);
  });

  test("the example service takes 20 sign-ups at once", { timeout: 600_000 }, async () => {
    const project = new Project({}, { LETTA_BASE_URL: LETTA_URL, MODEL, EMBEDDING, PORT: "0" });
    onTestFinished(() => project.remove());
    cpSync(join(ROOT, "examples/signup"), project.dir, { recursive: true });
    // Tool names are server-wide, and the server may be shared with another run.
    const [file, tool] = ["tools/trial_days_left.py", unique("days", "_")];
    project.write({ [file]: project.read(file).replace("trial_days_left", tool) });
    const { child, result } = project.start(process.execPath, ["--import", "tsx", "server.ts"]);
    const url = await new Promise<string>((resolve, reject) => {
      child.stdout.on("data", (chunk) => resolve(String(chunk).replace("Listening on ", "").trim()));
      once(child, "exit").then(async () => reject(new Error((await result).stderr)));
    });
    let complaints = "";
    child.stderr.on("data", (chunk) => (complaints += chunk));
    const suffix = unique("c");
    const customers = Array.from({ length: 20 }, (_, index) => `${suffix}-${index}`);
    const all = (method: string) =>
      Promise.all(
        customers.map(async (id) => {
          const response = await fetch(`${url}/customers/${id}`, { method, body: `{"company":"${id} \${x}"}` });
          return { status: response.status, ...(await response.json()) };
        }),
      );
    const signedUp = await all("PUT");
    expect(
      signedUp.map(({ status }) => status),
      complaints,
    ).toEqual(customers.map(() => 200));
    const agents = await Promise.all(customers.map((id) => server.state(`${id}-assistant`)));
    expect(agents.map(({ id }) => id)).toEqual(signedUp.map(({ assistantId }) => assistantId));
    expect(new Set(agents.map(({ sources }) => sources[0].id)).size).toBe(20);
    const tools = agents.map(({ tools }) => tools.find(({ name }) => name === tool).id);
    expect(new Set(tools).size).toBe(1);
    expect((await server.agent(`${customers[7]}-assistant`)).memory.company).toBe(`${customers[7]} \${x}`);

    expect((await all("DELETE")).map(({ status }) => status)).toEqual(customers.map(() => 200));
    expect(await server.list("/v1/agents/", { query_text: suffix })).toEqual([]);
    expect(await server.list("/v1/tools/", { name: tool })).toEqual([]);
  });
});
