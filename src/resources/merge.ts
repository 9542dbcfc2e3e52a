// Three-way merge of a changed seed into the text that an agent has made of it.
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
    conflicts.push({ code: ours.join("\n"), agent: theirs.join("\n") });
    return prefer === "code" ? ours : theirs;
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
  for (let start = 0; start + base.length <= grown.length; start++) {
    if (!base.every((line, offset) => grown[start + offset] === line)) continue;
    const notAlready = (line: string): boolean => line.trim() === "" || !edited.includes(line) || base.includes(line);
    return [
      ...grown.slice(0, start).filter(notAlready),
      ...edited,
      ...grown.slice(start + base.length).filter(notAlready),
    ];
  }
  return undefined;
}
