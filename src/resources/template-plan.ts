// The plan of a fleet that spreadTemplate made.
import { type Diagnostic, Reporter } from "../schema/diagnostics";
import { type Desired, type Fleet, ofKind } from "../schema/fleet";
import { checkAvailability } from "./availability";
import type { PlanOptions, Write } from "./change";
import { foreignCandidates, lookUp } from "./claims";
import type { Live, LiveAgent, World } from "./live";
import { type Plan, planResource } from "./plan";
import type { Scope } from "./scope";
import { holdBack, NO_MODEL } from "./template";
import { WorldIndex } from "./world-index";

export function planTemplate(fleet: Fleet, world: World, options: PlanOptions): Plan {
  const index = new WorldIndex(world, fleet.stack);
  const diagnostics: Diagnostic[] = [];
  const scope: Scope = { index, options, partial: true, template: true, bindings: new Map(), diagnostics };
  const models = world.models && [...world.models, NO_MODEL];
  checkAvailability(fleet, new WorldIndex({ ...world, models }, fleet.stack), diagnostics);
  for (const lookup of fleet.lookups) scope.bindings.set(lookup.key, { live: lookUp(lookup, fleet, scope) });

  // An agent that has gone since it was matched is skipped.
  const agents = ofKind(fleet.resources, "agent").filter(({ key }) => index.get("agent", key));
  const users = new Map<string, LiveAgent[]>();
  for (const desired of agents) {
    const live = index.get("agent", desired.key) as LiveAgent;
    scope.bindings.set(desired.key, { desired, live });
    for (const key of desired.dependsOn) users.set(key, [...(users.get(key) ?? []), live]);
  }
  const matched = new Set(agents.map(({ key }) => key));
  const changes: Write[] = [];
  for (const desired of fleet.resources) {
    const using = users.get(desired.key);
    if (desired.kind === "agent" || !using) continue;
    if (desired.kind === "archive" && using.every(({ archive }) => archive)) {
      scope.bindings.set(desired.key, { live: index.get("archive", using[0]?.archive) });
      continue;
    }
    const live = find(desired, using, scope);
    scope.bindings.set(desired.key, { desired, live });
    const said: Diagnostic[] = [];
    const write = planResource(desired, { ...scope, diagnostics: said });
    if (write && holdBack(write, matched, scope, diagnostics)) {
      scope.bindings.set(desired.key, { live });
      continue;
    }
    diagnostics.push(...said);
    if (write?.kind === "mcp_server" && write.work.connectionChanged) {
      scope.bindings.set(desired.key, { desired, live, toolsPending: true });
    }
    if (write) changes.push(keepingFiles(write));
  }
  changes.push(...agents.flatMap((desired) => planResource(desired, scope) ?? []));
  // Every copy of the template says the same of it.
  const distinct = new Map(diagnostics.map((each) => [`${each.where} ${each.message}`, each]));
  return { fleet, changes, diagnostics: [...distinct.values()], scope };
}

/** Ours, or else the one that the matched agents have already. */
function find(desired: Desired, users: readonly LiveAgent[], scope: Scope): Live | undefined {
  const { index } = scope;
  if (desired.kind === "tool") return index.named("tool", desired.name)[0];
  const own = index.firstMarked(desired.kind, [desired.name, ...desired.formerNames]);
  const found = own || desired.kind === "archive" ? [] : [...new Set(foreignCandidates(desired, users, scope))];
  if (found.length > 1) {
    new Reporter(scope.diagnostics, desired.origin).error(
      [],
      `The matching agents have different objects by this name: ${found.map(({ id }) => id).join(", ")}.`,
      "Give this one another name, or narrow the pattern.",
    );
  }
  return own ?? found[0];
}

/** A file that left the template stays in its folder, no longer ours. */
function keepingFiles(write: Write): Write {
  if (write.kind !== "folder") return write;
  const differences = write.differences.map((difference) =>
    difference.field === "files" && difference.before !== undefined
      ? { field: "files", note: `${difference.before} is no longer listed, and stays` }
      : difference,
  );
  return { ...write, differences, work: { ...write.work, remove: [] } };
}
