import { applyPatch } from "diff";
import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { fillStyle } from "../../src/cli/views/memory";
import { renderTable } from "../../src/cli/views/table";
import { parseFindings } from "../../src/operations/analysis";
import { diffLines } from "../../src/operations/memory";
import { matcherOf } from "../../src/operations/removal";
import { maskArguments, maskMetadata, maskUrl } from "../../src/targets/operating/masking";
import { getEffectiveRunStatus, isRunTerminal, Transcript } from "../../src/targets/operating/messages";

const seeded = { seed: 20270102, numRuns: 200 };

test.each([
  ["created", undefined, "running"],
  ["running", undefined, "running"],
  ["running", "end_turn", "completed"],
  ["completed", undefined, "completed"],
  ["completed", "tool_rule", "completed"],
  ["completed", "max_steps", "failed"],
  ["completed", "requires_approval", "failed"],
  ["completed", "a_reason_from_a_newer_server", "failed"],
  ["completed", "cancelled", "cancelled"],
  ["failed", undefined, "failed"],
])("a run that is %s with stop reason %s has %s", (status, stopReason, expected) => {
  expect(getEffectiveRunStatus({ status, stopReason })).toBe(expected);
  expect(isRunTerminal({ status, stopReason })).toBe(expected !== "running");
});

test("a transcript joins the pieces of a message, and keeps two messages apart", () => {
  let streamed = "";
  const transcript = new Transcript((text) => (streamed += text));
  for (const [id, content] of [
    ["a", "One "],
    ["a", "two."],
    ["b", "Three."],
  ]) {
    transcript.add({ id, content, message_type: "assistant_message" });
  }
  expect(transcript.messages.map(({ text }) => text)).toEqual(["One two.", "Three."]);
  expect(streamed).toBe("One two.\n\nThree.");
});

describe("masking", () => {
  test.each([
    ["https://crm.example.com/mcp", "https://crm.example.com/mcp"],
    ["https://me:p@ss@crm.example.com/mcp", "https://(sensitive)@crm.example.com/mcp"],
    ["https://crm.example.com/mcp?k=abc&x=1", "https://crm.example.com/mcp?k=(sensitive)&x=(sensitive)"],
    ["https://crm.example.com/s/Zm9vYmFyMTIzNDU2Nzg5MGFi/mcp", "https://crm.example.com/s/(sensitive)/mcp"],
  ])("%s", (url, masked) => expect(maskUrl(url)).toBe(masked));

  test("a command's arguments", () => {
    const args = ["-y", "@acme/mcp", "--api-key", "abc", "--token=abc", "--header", "X: abc", "postgres://u:abc@db/x"];
    expect(maskArguments(args).join(" ")).not.toContain("abc");
    expect(maskArguments(args).slice(0, 3)).toEqual(["-y", "@acme/mcp", "--api-key"]);
  });

  test("metadata at any depth", () => {
    const metadata = { "lettactl.lettabotConfig": { a: "abc" }, team: "qa", crm: [{ apiKey: "abc", max_tokens: 5 }] };
    expect(maskMetadata(metadata)).toEqual({
      "lettactl.lettabotConfig": "(sensitive)",
      team: "qa",
      crm: [{ apiKey: "(sensitive)", max_tokens: 5 }],
    });
  });
});

describe("tables", () => {
  const columns = [
    { title: "NAME", value: (row) => row[0] },
    { title: "TEXT", value: (row) => row[1], elastic: true },
    { title: "END", value: () => "|" },
  ];
  const pieces = [
    "a",
    "word ",
    "客",
    "한",
    "ع",
    "é",
    "e\u0301",
    "👩‍👩‍👧",
    "🙂",
    "\n",
    "\t",
    "\x1b[2J",
    "\x9b",
    "\u202e",
    "\r",
  ];
  const text = (maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));

  test("fit the terminal, line up and hold no control character", () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(text(4), text(80)), { minLength: 1 }),
        fc.integer({ min: 60, max: 160 }),
        (rows, room) => {
          const [, ...lines] = renderTable(columns, rows, room);
          expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
          expect(stringWidth(lines[0])).toBeLessThanOrEqual(room);
          expect(lines.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
        },
      ),
      { ...seeded, numRuns: 60 },
    );
  });

  test("never cut a name", () => {
    const name = "n".repeat(70);
    expect(renderTable(columns, [[name, "some text that does not fit"]], 80)[1]).toBe(`${name}  |`);
  });

  test("become lists when every column must stay", () => {
    const name = "n".repeat(70);
    expect(renderTable(columns, [[name, "some text"]], 80, true)).toEqual([
      `NAME  ${name}`,
      "TEXT  some text",
      "END   |",
    ]);
  });

  test("colour the fill at 50 and 80 per cent", () => {
    expect([0, 49, 50, 79, 80, 130].map(fillStyle)).toEqual(["green", "green", "yellow", "yellow", "red", "red"]);
  });
});

describe("a pattern", () => {
  const agent = { id: "agent-1a2b3c4d-0000", name: "Prod-billing" };

  test("matches names in any case, and an id only when it quotes one", () => {
    expect(["PROD.*", "(old|bill)", ".*1a2b3c.*"].every((pattern) => matcherOf(pattern)(agent))).toBe(true);
    expect(["agent-1", "agent", "^a", "test.*"].some((pattern) => matcherOf(pattern)(agent))).toBe(false);
  });

  test("is refused when empty or a glob", () => {
    expect(() => matcherOf("")).toThrow("empty");
    expect(() => matcherOf("*-test")).toThrow("not a glob");
  });
});

test("the diff of what was learned turns the seed into the live text", () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "+c", "客"), { minLength: 1, maxLength: 12 })
    .map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(text, text, (seed, value) => {
      const diff = diffLines(seed, value);
      if (seed === value) expect(diff).toEqual([]);
      else expect(applyPatch(`${seed}\n`, `--- a\n+++ b\n${diff.join("\n")}\n`)).toBe(`${value}\n`);
    }),
    seeded,
  );
});

test("findings are read out of prose, and a reply without any is left as it is", () => {
  const reply = 'Sure:\n```json\n{"blocks":[{"label":"a","topics":"two","split":true},7],"stale":"old prices"}\n```';
  expect(parseFindings(reply)).toMatchObject({
    blocks: [{ label: "a", split: true }],
    stale: ["old prices"],
    actions: [],
  });
  expect(parseFindings("My memory is {fine}.")).toBeUndefined();
});
