// Fails one request of a create, an update and a destroy of a fleet with every kind.
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Resources } from "../scenarios/harness";
import { everyKind } from "../scenarios/rest-only";
import { useRestServer } from "../scenarios/rest-server";
import { coded, learned, merged, python, text } from "../scenarios/shorthand";
import { FULL_PROOF, SEED, workbench } from "../scenarios/workbench";
import { MODEL } from "../support/letta";
import { mcpCommand } from "../support/mcp";
import type { Interception } from "../support/proxy";
import { describeRest } from "../support/suites";

/** `lasting` ones take the server away until the run has ended; the others must be survived within it. */
const FAULTS: Record<string, { first: Interception; lasting?: boolean }> = {
  "the request is lost": { first: "fail" },
  "the reply is lost": { first: "drop-reply" },
  "it answers 500": { first: { status: 500 } },
  "it answers 429": { first: { status: 429, headers: { "retry-after": "0.1" } } },
  "it hangs": { first: "hang" },
  "the server goes before it lands": { first: { status: 403 }, lasting: true },
  "the server goes after it lands": { first: "drop-reply", lasting: true },
};
/** More than any of the three runs makes. */
const REQUESTS = 110;

const wanted = new RegExp(process.env.LETTAFORM_FAULTS ?? "");
const kinds = Object.keys(FAULTS).filter((fault) => wanted.test(fault));
const cases: [string, number][] = FULL_PROOF
  ? kinds.flatMap((fault) => Array.from({ length: REQUESTS }, (_, index): [string, number] => [fault, index]))
  : fc
      .sample(fc.integer({ min: 20, max: 45 }), { seed: SEED, numRuns: 3 })
      .map((index, run) => [Object.keys(FAULTS)[[1, 5, 6][run] ?? 0] ?? "", index]);

describeRest("a fault at one request", () => {
  const server = useRestServer();

  test.for(cases)("%s at request %i: nothing is doubled, leaked or lost", async ([fault, position]) => {
    const { first, lasting } = FAULTS[fault] ?? expect.fail(fault);
    const files = { "docs/a.md": "Alpha", "docs/b.md": "Beta" };
    const { n, suffix, project, attempt, deploy, plan } = workbench(
      server,
      files,
      first === "hang" ? { LETTAFORM_TIMEOUT_SECONDS: "8" } : {},
    );
    const underFault = async (fleet: Resources, options = {}) => {
      server.proxy.reset();
      server.proxy.intercept = (_request, index) =>
        index === position ? first : index > position && lasting ? { status: 403 } : undefined;
      if (lasting) await attempt(fleet, options).catch(() => undefined);
      else await deploy(fleet, options);
      if (position === REQUESTS - 1)
        expect(server.proxy.requests.length, "REQUESTS must cover the run").toBeLessThan(REQUESTS);
      server.proxy.reset();
      if (lasting) await deploy(fleet, options);
      expect((await plan(fleet, options)).changes).toEqual([]);
    };
    const common = [
      "archive cases",
      "block board",
      "block hours",
      "block lettaform_record",
      "block notes",
      "block policy",
      "folder docs",
    ];

    const base = everyKind(n, MODEL);
    const memory = { ...base["agent.a"].memory, hours: merged("Open at 9.\n") };
    await underFault({ ...base, "agent.a": { ...base["agent.a"], memory } });
    expect(await server.inventory(suffix)).toEqual(
      [...common, "agent a", "block own", "mcp_server crm", "tool find", "tool lookup"].sort(),
    );
    expect(await server.filesOf(n("a"))).toEqual({ "a.md": "Alpha", "b.md": "Beta" });

    const { id } = await server.state(n("a"));
    for (const [label, value] of Object.entries({
      notes: "Learned.",
      board: "Shared.",
      hours: "Open at 9.\nSam is away.\n",
    })) {
      await server.letta.agents.blocks.update(label, { agent_id: id, value });
    }
    const conversation = await server.converse(n("a"));
    project.write({ "docs/a.md": "Alpha two", "docs/c.md": "Gamma" });
    const { "tool.t": _dropped, "agent.a": agent, ...rest } = base;
    await underFault({
      ...rest,
      "block.policy": coded("Rules two.", { label: "policy" }),
      "folder.docs": { ...base["folder.docs"], files: [{ glob: "docs/[ac].md" }] },
      "tool.u": python(n("other")),
      "mcp_server.crm": { transport: "stdio", ...mcpCommand(n("find"), n("more")) },
      "agent.b": {
        ...agent,
        renamed_from: n("a"),
        system_prompt: text("Prompt two."),
        memory: { notes: learned("Notes."), hours: merged("Open at 8.\n"), extra: learned("Extra.") },
        tools: [{ tool: "tool.u" }, { mcp_server: "mcp_server.crm" }],
      },
    });
    expect(await server.inventory(suffix)).toEqual(
      [...common, "agent b", "block extra", "mcp_server crm", "tool find", "tool more", "tool other"].sort(),
    );
    expect(await server.agent(n("b"))).toMatchObject({
      id,
      memory: { notes: "Learned.", board: "Shared.", hours: "Open at 8.\nSam is away.\n" },
    });
    expect(await server.toolsOf(n("b"))).toEqual([n("find"), n("more"), n("other")]);
    expect(await server.filesOf(n("b"))).toEqual({ "a.md": "Alpha two", "c.md": "Gamma" });
    const prompt = await server.promptSeenBy(n("b"), conversation);
    for (const fresh of ["Prompt two.", "Rules two.", "Extra.", "Open at 8."]) expect(prompt).toContain(fresh);

    await underFault({}, { destroy: true, force: true });
    expect(await server.inventory(suffix)).toEqual([]);
  });
});
