import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { departures, formatPlan, parsePlan } from "../../src/engine/saved-plan";
import type { PlanSummary } from "../../src/engine/summary";
import { LettaformError } from "../../src/schema/diagnostics";
import { Censor } from "../../src/targets/backups/censor";
import { BackupFolder } from "../../src/targets/backups/folder";
import { type HeldAgent, readHistory } from "../../src/targets/backups/holdings";
import { findBackup, listBackups, loadHoldings, readEntries } from "../../src/targets/backups/reader";
import { filesBelow } from "../support/backups";
import { Project } from "../support/project";

const seed = 8;
const anyText = fc.string({ unit: "binary" });
const anyName = fc.oneof(
  anyText,
  fc.constantFrom("..", ".", "", "../../x", "/etc/x", "a\\..\\b", "entry.json", "é".repeat(300)),
);

function newFolder() {
  const { dir: cwd } = new Project();
  return { cwd, folder: new BackupFolder({ cwd, env: {}, emit() {} }, "a target", new Censor({}, undefined)) };
}

function agentWith(name: string, texts: [string, string][]): HeldAgent {
  return {
    id: "agent-1",
    name,
    mark: { v: 1, stack: "s", name: "a", applied: {} },
    setup: { for: "rest", body: { system: "Be brief." }, tags: [], tools: [], folders: [] },
    blocks: texts.map(([label, value], index) => ({ id: `block-${index}`, name: label, value, description: value })),
    files: [{ name: "a/b.bin", bytes: Buffer.from([255, 0]), mark: { owner: "agent", hash: "h" } }],
    transcripts: [],
  };
}

/** The JSON with one member, at any depth, replaced or dropped; or cut short. */
function damaged(json: string): fc.Arbitrary<string> {
  const paths: string[][] = [];
  const walk = (value: unknown, path: string[]) => {
    if (typeof value !== "object" || !value) return;
    for (const [key, inner] of Object.entries(value)) {
      paths.push([...path, key]);
      walk(inner, [...path, key]);
    }
  };
  walk(JSON.parse(json), []);
  const replaced = fc.tuple(fc.constantFrom(...paths), fc.oneof(fc.jsonValue(), anyName, fc.constant(undefined)));
  return fc.oneof(
    {
      weight: 8,
      arbitrary: replaced.map(([path, value]) => {
        const copy = JSON.parse(json);
        path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1) as string] = value;
        return JSON.stringify(copy);
      }),
    },
    fc.nat(json.length).map((length) => json.slice(0, length)),
    fc.json(),
    fc.constant(`${"[".repeat(100_000)}${"]".repeat(100_000)}`),
  );
}

function resultOrError(read: () => unknown): void {
  try {
    read();
  } catch (error) {
    expect(error).toBeInstanceOf(LettaformError);
  }
}

test("any names and texts stay inside the backup, and read back as they were", async () => {
  const { cwd, folder } = newFolder();
  await fc.assert(
    fc.asyncProperty(anyName, fc.array(fc.tuple(anyName, anyText), { maxLength: 4 }), async (name, texts) => {
      rmSync(folder.path, { recursive: true, force: true });
      const agent = agentWith(name, texts);
      const block = { id: "block-x", name, value: name, description: "" };
      await folder.saveAgent(agent, "deleted");
      await folder.saveBlock(block, "deleted");
      expect(loadHoldings(readEntries(folder.path))).toMatchObject({ agents: [agent], blocks: [block] });
      expect(readdirSync(cwd)).toEqual([".lettaform"]);
      expect(readdirSync(dirname(folder.path))).toEqual([folder.name]);
    }),
    { seed, numRuns: 60 },
  );
});

test("a damaged backup gives an error or a result", async () => {
  const { cwd, folder } = newFolder();
  await folder.saveAgent(agentWith("a", [["notes", "Learned."]]), "deleted");
  await folder.saveArchive(
    { id: "archive-1", name: "c", description: "", passages: [{ text: "p", tags: [] }] },
    "deleted",
  );
  const files = filesBelow(folder.path).filter(({ path }) => /\.jsonl?$/.test(path));
  expect(files).toHaveLength(3);
  for (const { path, text = "" } of files) {
    fc.assert(
      fc.property(damaged(text), (json) => {
        writeFileSync(join(folder.path, path), json);
        resultOrError(() => loadHoldings(readEntries(folder.path)));
        expect(listBackups({ cwd })).toHaveLength(1);
      }),
      { seed, numRuns: 300 },
    );
    writeFileSync(join(folder.path, path), text);
  }
});

test("`latest` passes over a backup that was cut short, but not over a damaged one", async () => {
  const { cwd, folder } = newFolder();
  await folder.saveBlock({ id: "block-1", name: "notes", value: "Older.", description: "" }, "deleted");
  const newer = join(dirname(folder.path), "9999-newer");
  mkdirSync(join(newer, "agents/a"), { recursive: true });
  expect(findBackup({ cwd }, "latest")).toBe(folder.path);
  writeFileSync(join(newer, "agents/a/entry.json"), "{");
  expect(findBackup({ cwd }, "latest")).toBe(newer);
});

test("a backup that is newer, or that points outside itself, is refused", async () => {
  const { cwd, folder } = newFolder();
  await folder.saveBlock({ id: "block-1", name: "notes", value: "Learned.", description: "" }, "deleted");
  const entry = readEntries(folder.path)[0]?.folder ?? "";
  const json = readFileSync(join(entry, "entry.json"), "utf8");
  const reading = (edited: string) => () => {
    writeFileSync(join(entry, "entry.json"), edited);
    return loadHoldings(readEntries(folder.path));
  };
  mkdirSync(join(folder.path, "blocks/cut-short"));
  expect(reading(`\uFEFF${json.replaceAll("\n", "\r\n")}`)().blocks).toMatchObject([{ value: "Learned." }]);
  expect(reading(json.replace('"version": 1', '"version": 2'))).toThrow(/format version 2.*Upgrade/);
  expect(reading(json.replace("notes.txt", "../../../../version"))).toThrow(/file is missing or wrong/);
  symlinkSync(join(cwd, ".lettaform/version"), join(entry, "link.txt"));
  expect(reading(json.replace("notes.txt", "link.txt"))).toThrow(/leads out of the backup/);
});

test("a damaged saved plan gives an error or a result", () => {
  const differences = [{ field: "model", before: "a", after: "b" }];
  const change = { action: "update", kind: "agent", name: "a", id: "1", digest: "d", differences, losses: [] } as const;
  const plan: PlanSummary = { stack: "s", target: "t", changes: [change], unchanged: 0, diagnostics: [] };
  const json = formatPlan([plan], { force: true, stacks: ["s"], variables: { token: "s3cret" } });
  expect(json).not.toContain("s3cret");
  expect(departures(parsePlan(json, "a.plan"), plan)).toEqual([]);
  expect(departures(parsePlan(json, "a.plan"), { ...plan, changes: [{ ...change, id: "2" }] })).toHaveLength(1);
  fc.assert(
    fc.property(damaged(json), (text) => resultOrError(() => departures(parsePlan(text, "a.plan"), plan))),
    { seed, numRuns: 500 },
  );
});

test("a history of any length is read whole, whatever the server's cap on a page", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(700), fc.constantFrom(50, 100, 1000), async (length, cap) => {
      const all = Array.from({ length }, (_, id) => ({ id: String(id), role: "user" as const, text: "" }));
      const page = async (limit: number, before = String(length)) =>
        all.slice(0, Number(before)).reverse().slice(0, Math.min(limit, cap));
      expect(await readHistory(page)).toEqual(all);
    }),
    { seed, numRuns: 40 },
  );
});
