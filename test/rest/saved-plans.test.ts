import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { Agent, Content, FleetStack, McpServer, McpTransport, Owner, Secret, SharedFolder } from "../../constructs";
import { hashOf } from "../../src/schema/values";
import { backUp, deployApp, deploySavedPlan, savePlan } from "../../src/sdk";
import { EMBEDDING, LETTA_URL, MODEL, unique } from "../support/letta";
import { useCorner } from "../support/operations";
import { newApp } from "../support/stacks";
import { describeRest } from "../support/suites";

describeRest("saved plans", () => {
  const corner = useCorner();
  const { letta } = corner;
  const idOf = async (name: string) => (await letta.agents.list({ name })).items[0]?.id ?? "";

  test("one is applied as reviewed or not at all, and learning does not make it stale", async () => {
    const { session, project, proxy } = corner;
    const name = unique("planned");
    const code = (rule: string) => {
      const app = newApp();
      const memory = {
        notes: { description: "Notes", owner: Owner.AGENT, content: Content.fromText("Seed.") },
        rules: { description: "Rules", owner: Owner.CODE, content: Content.fromText(rule) },
      };
      new Agent(new FleetStack(app, name), name, { model: MODEL, memory });
      return { app };
    };
    await deployApp(session, code("Rule 1."));
    const agent_id = await idOf(name);
    const write = (label: string, value: string) => letta.agents.blocks.update(label, { agent_id, value });
    await savePlan(session, "a.plan", code("Rule 2."));
    expect(statSync(project.path("a.plan")).mode & 0o777).toBe(0o600);

    proxy.reset();
    const refuses = (rule: string, reason: RegExp, more = {}, where = session) =>
      expect(deploySavedPlan(where, "a.plan", { ...code(rule), ...more })).rejects.toThrow(reason);
    await refuses("Rule 3.", /has changed.*memory\.rules\.content/);
    await refuses("Rule 1.", /no longer needs/);
    await refuses("Rule 2.", /takes no force/, { force: true });
    await refuses("Rule 2.", /but the target is/, {}, { ...session, target: { baseUrl: LETTA_URL } });
    await write("rules", "Drift.");
    await refuses("Rule 2.", /stale, so nothing was changed/);
    expect(proxy.writes()).toEqual([]);

    await write("rules", "Rule 1.");
    await refuses("Rule 2.", /stale/, { approve: async () => Boolean(await write("rules", "Before the lock.")) });
    await write("rules", "Rule 1.");
    await write("notes", "Learned.");
    expect(await deploySavedPlan(session, "a.plan", code("Rule 2."))).toMatchObject([{ status: "deployed" }]);
    expect((await letta.agents.blocks.retrieve("rules", { agent_id })).value).toBe("Rule 2.");
    await refuses("Rule 2.", /no longer needs/);
    expect((await backUp(session, code("Rule 2."))).stacks).toMatchObject([{ stack: name, agents: 1, blocks: 2 }]);
  });

  test("one holds no secret, and notices a changed file", async () => {
    const { project } = corner;
    const [name, secret] = [unique("planned"), unique("s3cret")];
    const session = (CRM: string) => ({ ...corner.session, env: { ...corner.session.env, CRM } });
    const code = () => {
      const app = newApp();
      const stack = new FleetStack(app, name);
      const transport = McpTransport.http("https://crm.invalid/mcp", { token: Secret.fromEnv("CRM") });
      new McpServer(stack, `crm-${name}`, { transport });
      new SharedFolder(stack, `docs-${name}`, { files: [project.path("a.txt")], embedding: EMBEDDING });
      return { app };
    };
    project.write({ "a.txt": "One." });
    await savePlan(session(secret), "a.plan", code());
    await savePlan(session("another-value"), "b.plan", code());
    expect(project.read("a.plan")).toBe(project.read("b.plan"));
    expect(project.read("a.plan")).not.toMatch(new RegExp(`${secret}|${hashOf(secret)}`));
    await expect(savePlan(session(secret), "a.txt", code())).rejects.toThrow(/not written over/);
    project.write({ "a.txt": "Two." });
    await expect(deploySavedPlan(session(secret), "a.plan", code())).rejects.toThrow(/The folder .* has changed/);
  });

  test("one may span stacks whose ids do not exist yet", async () => {
    const [first, second] = [unique("first"), unique("second")];
    const code = () => {
      const app = newApp();
      const { agentId } = new Agent(new FleetStack(app, first), first, { model: MODEL });
      new Agent(new FleetStack(app, second), second, { model: MODEL, description: `Asks ${agentId}` });
      return { app };
    };
    await savePlan(corner.session, "c.plan", code());
    await deploySavedPlan(corner.session, "c.plan", code());
    expect((await letta.agents.retrieve(await idOf(second))).description).toBe(`Asks ${await idOf(first)}`);
  });
});
