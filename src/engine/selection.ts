import type { Fleet } from "../schema/fleet";

/** The chosen agents and what they need. What other agents share with them may be created, but not changed. */
export function selectAgents(fleet: Fleet, keys: readonly string[]): Fleet {
  const byKey = new Map(fleet.resources.map((desired) => [desired.key, desired]));
  const closureOf = (roots: Iterable<string>): Set<string> => {
    const reached = new Set(roots);
    for (const key of reached) for (const next of byKey.get(key)?.dependsOn ?? []) reached.add(next);
    return reached;
  };
  const chosen = new Set(keys);
  const needed = closureOf(chosen);
  const others = fleet.resources.filter(
    ({ kind, key }) => (kind === "agent" || kind === "attachment") && !chosen.has(key),
  );
  const shared = closureOf(others.map(({ key }) => key));
  return {
    ...fleet,
    partial: true,
    leftOut: fleet.resources.filter(({ key }) => !needed.has(key)),
    resources: fleet.resources
      .filter(({ key }) => needed.has(key))
      .map((desired) => (shared.has(desired.key) && !chosen.has(desired.key) ? { ...desired, frozen: true } : desired)),
    lookups: fleet.lookups.filter(({ key }) => needed.has(key)),
  };
}
