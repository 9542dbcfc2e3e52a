import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMark } from "../../src/resources/marks";
import { mergeText } from "../../src/resources/merge";
import { toolNameOf } from "../../src/resources/python";
import { LettaformError } from "../../src/schema/diagnostics";
import { KINDS } from "../../src/schema/resources";
import { loadFleet } from "../../src/sources/load";
import { descriptionWithMark, marksInTags, splitDescription } from "../../src/targets/rest/marks";
import { toConfig } from "../scenarios/harness";
import { coded, python } from "../scenarios/shorthand";
import { Project } from "../support/project";

const seeded = { seed: 2027, numRuns: 500 };

describe("merging", () => {
  /** A seed of distinct lines, and one side's edits of it: each line kept, dropped or rewritten, with additions. */
  const edits = fc.array(fc.record({ fate: fc.constantFrom("keep", "keep", "drop", "rewrite"), add: fc.boolean() }), {
    minLength: 6,
    maxLength: 6,
  });
  const seed = Array.from({ length: 6 }, (_, index) => `line ${index}`);
  const edited = (side: string, list: { fate: string; add: boolean }[]) =>
    list.flatMap(({ fate, add }, index) => [
      ...(fate === "keep" ? [`line ${index}`] : fate === "rewrite" ? [`${side} rewrote ${index}`] : []),
      ...(add ? [`${side} added ${index}`] : []),
    ]);

  test("a clean merge holds all that either side wrote, and nothing that either removed", () => {
    fc.assert(
      fc.property(edits, edits, (codeEdits, agentEdits) => {
        const [code, agent] = [edited("code", codeEdits), edited("agent", agentEdits)];
        const { text, conflicts } = mergeText(seed.join("\n"), code.join("\n"), agent.join("\n"));
        const lines = text.split("\n").filter(Boolean);
        expect(lines).toEqual(expect.arrayContaining(agent.filter((line) => line.startsWith("agent"))));
        if (conflicts.length > 0) return;
        const expected = new Set(
          [...code, ...agent].filter((line) => !seed.includes(line) || (code.includes(line) && agent.includes(line))),
        );
        expect(lines.sort()).toEqual([...expected].sort());
      }),
      seeded,
    );
  });

  test("an edit that the agent's text already holds, with a note beside it, is no conflict", () => {
    expect(mergeText("at 9", "at 8", "at 8\nnote")).toEqual({ text: "at 8\nnote", conflicts: [] });
  });

  test("the same line changed on both sides is a conflict, and no marker is written", () => {
    expect(mergeText("a\nb", "a\ncode", "a\nagent", "code")).toEqual({
      text: "a\ncode",
      conflicts: [{ code: "code", agent: "agent" }],
    });
  });
});

describe("marks", () => {
  test("any stored value gives a mark or a clear error", () => {
    const almost = fc.record({
      v: fc.constantFrom(1, 2, "1"),
      stack: fc.jsonValue(),
      name: fc.constant("n"),
      files: fc.jsonValue(),
      tools: fc.jsonValue(),
    });
    fc.assert(
      fc.property(fc.constantFrom(...KINDS), fc.oneof(fc.jsonValue(), fc.string(), almost), (kind, stored) => {
        for (const read of [
          () => parseMark(kind, stored, "id"),
          () => marksInTags(kind, [`lettaform:mark:${JSON.stringify(stored)}`], "id")[0],
        ]) {
          try {
            expect(read()).toMatchObject({ v: 1, stack: expect.any(String) });
          } catch (error) {
            expect(error).toBeInstanceOf(LettaformError);
          }
        }
      }),
      seeded,
    );
  });

  test("a newer mark asks for an upgrade", () => {
    expect(() => parseMark("tool", { v: 2, stack: "s", name: "n" }, "id")).toThrow(/newer lettaform/);
  });

  test("an archive's description and mark come back apart", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), fc.string({ unit: "grapheme" }), (description, name) => {
        const mark = { v: 1, stack: "s", name } as const;
        expect(splitDescription(descriptionWithMark(description, mark), "id")).toEqual({ description, mark });
      }),
      seeded,
    );
  });
});

describe("a tool's name", () => {
  test.for([
    [
      'def helper():\n    pass\n\ndef tool(a: dict[str, int] = {"k": 1}) -> str:\n    # def no():\n    """Uses\ndef fake():\n"""\n',
      { name: "tool" },
    ],
    ['def tool():\n    """Doc."""\n    def inner():\n        pass\n', { name: "tool" }],
    ["def tool():\n    return 1\n", { problem: expect.stringContaining("docstring") }],
    ['async def tool():\n    """Doc."""\n', { problem: expect.stringContaining("no function") }],
  ] as const)("of %j", ([source, expected]) => {
    expect(toolNameOf(source)).toMatchObject(expected);
  });
});

test("every problem of a fleet is reported at once, each at its place", async () => {
  const project = new Project({ "a/x.md": "1", "b/x.md": "2", "latin1.md": Buffer.from([0xe9]) });
  const resources = {
    "agent.bad": {
      name: "a/b",
      model: "m",
      system_prompt: { file: "missing.md" },
      memory: { notes: coded("12345", { limit: 4 }) },
      shared_blocks: ["block.notes"],
    },
    "agent.twin": { name: "a/b", model: "m", temperature: 3, tgas: [] },
    "block.notes": { owner: "code", content: { file: "latin1.md" } },
    "block.idle": coded("x"),
    "folder.f": { files: [{ glob: "*/x.md" }, { glob: "none/*" }] },
    "tool.one": python("t"),
    "tool.two": python("t", "Other."),
    "mcp_server.m": { transport: "sse", command: "x", token: { env: "UNSET" } },
  };
  const { diagnostics } = await loadFleet(
    toConfig("s", project.dir, resources, (name) => name),
    {},
  );
  expect(diagnostics.map(({ severity, where }) => `${severity} ${where}`).sort()).toEqual([
    "error agent.bad (memory.notes.content)",
    "error agent.bad (name)",
    "error agent.bad (shared_blocks.0)",
    "error agent.bad (system_prompt)",
    "error agent.twin (name)",
    "error agent.twin (name)",
    "error agent.twin (temperature)",
    "error agent.twin (tgas)",
    "error block.notes (content)",
    "error folder.f (files)",
    "error folder.f (files.1)",
    "error mcp_server.m",
    "error mcp_server.m (command)",
    "error mcp_server.m (token)",
    "error tool.two (source)",
    "warning block.idle",
  ]);
});
