// Three-way merge of a changed seed into the text that an agent has made of it.
import { distance } from "fastest-levenshtein";
import { diff3Merge } from "node-diff3";

export interface Conflict {
  readonly code: string;
  readonly agent: string;
}

export interface Merged {
  /** Never holds markers: each conflict is settled for `prefer`, or for the agent. */
  readonly text: string;
  readonly conflicts: readonly Conflict[];
}

export function mergeText(seed: string, code: string, agent: string, prefer?: "code" | "agent"): Merged {
  if (agent === seed || agent === code) return { text: code, conflicts: [] };
  if (code === seed) return { text: agent, conflicts: [] };
  const conflicts: Conflict[] = [];
  const lines = diff3Merge(linesOf(code), linesOf(seed), linesOf(agent)).flatMap(({ ok, conflict }) => {
    if (!conflict) return ok ?? [];
    const { a: ours, o: base, b: theirs } = conflict;
    const combined = aroundEdit(theirs, base, ours) ?? aroundEdit(ours, base, theirs);
    if (combined) return combined;
    // The agent's side already holds the code's edit, with notes beside it.
    if (ours.some((line) => line.trim() !== "" && !base.includes(line)) && aroundEdit(theirs, ours, ours))
      return theirs;
    // Notes beside a line that both sides edited are no part of the conflict, and stay whoever wins it.
    const start = startOf(base, theirs, isEditOf);
    const contested = start === undefined ? theirs : theirs.slice(start, start + base.length);
    conflicts.push({ code: ours.join("\n"), agent: contested.join("\n") });
    if (prefer !== "code") return theirs;
    return start === undefined ? ours : replaced(theirs, start, base, ours);
  });
  const ending = (agent.endsWith("\n") === seed.endsWith("\n") ? code : agent).endsWith("\n") ? "\n" : "";
  return { text: lines.length > 0 ? lines.join("\n") + ending : "", conflicts };
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/**
 * diff3 calls touching changes a conflict. But agents mostly append, and lines that one side only added next to the
 * other's edit lose nothing by staying there.
 */
function aroundEdit(grown: string[], base: string[], edited: string[]): string[] | undefined {
  const start = startOf(base, grown, (one, other) => one === other);
  return start === undefined ? undefined : replaced(grown, start, base, edited);
}

function startOf(base: string[], lines: string[], alike: (one: string, other: string) => boolean): number | undefined {
  for (let start = 0; start + base.length <= lines.length; start++) {
    if (base.every((line, offset) => alike(line, lines[start + offset] ?? ""))) return start;
  }
  return undefined;
}

function replaced(grown: string[], start: number, base: string[], edited: string[]): string[] {
  const notAlready = (line: string): boolean => line.trim() === "" || !edited.includes(line) || base.includes(line);
  return [
    ...grown.slice(0, start).filter(notAlready),
    ...edited,
    ...grown.slice(start + base.length).filter(notAlready),
  ];
}

function isEditOf(line: string, edited: string): boolean {
  return distance(line, edited) <= Math.max(line.length, edited.length) / 2;
}
