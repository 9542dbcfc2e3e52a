// Changes of several steps that the fault sweep's fleet does not make. Each is cut short, and then run again.
import { afterEach, expect, test } from "vitest";
import { useRestServer } from "../scenarios/rest-server";
import { coded, text } from "../scenarios/shorthand";
import { workbench } from "../scenarios/workbench";
import { EMBEDDING, MODEL, OTHER_EMBEDDING } from "../support/letta";
import type { Recorded } from "../support/proxy";
import { describeRest } from "../support/suites";

describeRest("after a failure", () => {
  const server = useRestServer();
  afterEach(() => server.proxy.reset());

  async function failing(isRefused: (request: Recorded) => boolean, run: () => Promise<{ status: string }>) {
    server.proxy.intercept = (request) => (isRefused(request) ? { status: 403 } : undefined);
    expect((await run()).status).toBe("failed");
    server.proxy.reset();
  }

  test("a folder's files are still embedded again", async () => {
    const { attempt, deploy, plan } = workbench(server, { "a.md": "One." });
    const fleet = (embedding: string) => ({ "folder.docs": { embedding, files: [{ glob: "a.md" }] } });
    const [{ id }] = (await deploy(fleet(EMBEDDING))).resources;
    const [before] = await server.list(`/v1/folders/${id}/files`, {});
    await failing(
      ({ path }) => path.endsWith("/upload"),
      () => attempt(fleet(OTHER_EMBEDDING)),
    );
    await deploy(fleet(OTHER_EMBEDDING));
    const after = await server.list(`/v1/folders/${id}/files`, {});
    expect(after).toHaveLength(1);
    expect(after[0].id).not.toBe(before.id);
    expect((await plan(fleet(OTHER_EMBEDDING))).changes).toEqual([]);
  });

  test("a renamed attachment still owns its links", async () => {
    const { n, attempt, deploy } = workbench(server);
    await server.makeAgent(n("theirs"), {});
    const fleet = (name: string) => ({
      "data.agent.theirs": { name: n("theirs") },
      "block.policy": coded("Be kind."),
      [`attachment.${name}`]: { agent: "data.agent.theirs", shared_blocks: ["block.policy"] },
    });
    await deploy(fleet("old"));
    await failing(
      ({ method, body }) => method === "POST" && body?.label === "lettaform_record",
      () => attempt(fleet("new")),
    );
    await deploy(fleet("new"));
    await deploy({}, { destroy: true });
    expect((await server.state(n("theirs"))).blocks).toEqual([]);
  });

  test("the agent that was made to read the stock prompt goes with its stack", async () => {
    const { attempt, deploy } = workbench(server);
    const [{ id }] = (await deploy({ "agent.a": { model: MODEL, system_prompt: text("Mine.") } })).resources;
    const probes = () => server.list("/v1/agents/", { name: `lettaform-probe-${id}`, show_hidden_agents: true });
    await failing(
      ({ method, path }) => method === "DELETE" && path.startsWith("/v1/agents/"),
      () => attempt({ "agent.a": { model: MODEL } }),
    );
    expect(await probes()).toHaveLength(1);
    await deploy({}, { destroy: true, force: true });
    expect(await probes()).toEqual([]);
  });
});
