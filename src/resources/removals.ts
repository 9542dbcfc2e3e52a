// What happens to an object that has left the code.

import { Reporter } from "../schema/diagnostics";
import { agentOf, type Fleet, ofKind } from "../schema/fleet";
import { archivesLeftBehind } from "./archive";
import { planDetachment } from "./attachment";
import { lossOfBlock, wasWritten } from "./block";
import { type Change, isWrite, type Removal } from "./change";
import { isOurFile } from "./folder";
import { NO_LINKS } from "./links";
import type { Live, LiveAgent, LiveArchive, LiveBlock } from "./live";
import type { Links } from "./marks";
import { handlesOf, servesAny } from "./model-provider";
import { Findings, type Scope } from "./scope";
import type { WorldIndex } from "./world-index";

/**
 * The stack's objects that the fleet does not declare, without the private blocks that go with an agent. A partial
 * fleet gives up only what is private to its agents, and the tools that they had.
 */
export function leftovers(fleet: Fleet, index: WorldIndex): Live[] {
  const declared = new Set(
    [...fleet.resources, ...(fleet.leftOut ?? [])].map(({ kind, name, formerNames }) =>
      index.firstMarked(kind, [name, ...formerNames]),
    ),
  );
  const agentNames = new Set(
    ofKind(fleet.resources, "agent").flatMap(({ name, formerNames }) => [name, ...formerNames]),
  );
  const agents = ofKind(index.ours, "agent");
  const liveAgentNames = new Set(agents.map(({ mark }) => mark?.name));
  const hadTools = new Set(
    agents.filter(({ mark }) => agentNames.has(mark?.name ?? "")).flatMap(({ mark }) => mark?.tools ?? []),
  );
  const stillUsed = new Set([
    ...ofKind(fleet.resources, "agent").flatMap(({ spec }) => spec.tools?.map(({ builtin }) => builtin) ?? []),
    ...fleet.lookups.filter(({ kind }) => kind === "tool").map(({ config }) => config.name),
  ]);
  return index.ours.filter((live) => {
    if (declared.has(live)) return false;
    const agent = agentOf(live.mark?.name ?? "");
    if (live.kind === "block" && agent !== undefined && (agentNames.has(agent) || liveAgentNames.has(agent)))
      return false;
    if (!fleet.partial) return true;
    return live.kind === "tool"
      ? hadTools.has(live.name) && !stillUsed.has(live.name)
      : agent !== undefined && agentNames.has(agent);
  });
}

/** What removing one object needs to know of the rest of the plan. */
export interface Fates {
  /** Ids of agents that will go on using an object, although the stack lets go of it. */
  readonly outsiders: (live: Live) => readonly string[];
  readonly isDeleted: (agentId: string) => boolean;
}

export function planRemovals(fleet: Fleet, writes: readonly Change[], scope: Scope): Removal[] {
  const gone = leftovers(fleet, scope.index);
  const agents = ofKind(gone, "agent").flatMap((agent) => planRemoval(agent, fatesOf(scope), scope) ?? []);
  const fates = fatesOf(scope, fleet, [...writes, ...agents]);
  const others = gone.flatMap((live) => (live.kind === "agent" ? [] : (planRemoval(live, fates, scope) ?? [])));
  const removals = refileArchives(fleet, [...agents, ...others], scope);
  reportMoves(writes, removals, scope);
  return removals;
}

/** An archive that is kept for an agent follows it, so that declaring it again still brings it back. */
function refileArchives(fleet: Fleet, removals: readonly Removal[], scope: Scope): Removal[] {
  const byLive = new Map(removals.map((removal) => [removal.live, removal]));
  const bound = new Set([...scope.bindings.values()].map(({ desired, live }) => desired && live));
  for (const [live, name] of archivesLeftBehind(fleet, scope)) {
    if (!live.mark || bound.has(live) || (byLive.get(live)?.action ?? "keep") !== "keep") continue;
    if (scope.index.marked("archive", name).length > 0) continue;
    const refiled = { ...live, mark: { ...live.mark, stack: fleet.stack, name } };
    const differences = [{ field: "mark", note: "it follows its agent" }];
    byLive.set(live, {
      kind: "archive",
      name,
      action: "keep",
      live: refiled,
      work: undefined,
      differences,
      losses: [],
    });
  }
  return [...byLive.values()];
}

/** Without a fleet, every agent whose mark lists an object is taken to be letting go of it. */
export function fatesOf({ index }: Scope, fleet?: Fleet, changes: readonly Change[] = []): Fates {
  const agentChanges = new Map(ofKind(changes, "agent").map((change) => [change.live?.id, change]));
  const attachments = ofKind(index.ours, "attachment");
  const letsGo = (agentId: string, live: Live): boolean => {
    const change = agentChanges.get(agentId);
    if (change?.action === "delete") return true;
    if (change?.action === "release") return false;
    if (live.kind === "model_provider") {
      if (change && isWrite(change)) return !servesAny(live, handlesOf(change.desired));
      return !fleet && index.get("agent", agentId)?.mark?.stack === index.stack;
    }
    if (change && isWrite(change)) return lists(change.live?.mark, live) && !lists(change.mark, live);
    const { mark } = index.get("agent", agentId) ?? {};
    if (!fleet && mark?.stack === index.stack && lists(mark, live)) return true;
    return attachments.some((attachment) => attachment.mark?.agentId === agentId && lists(attachment.mark, live));
  };
  return {
    outsiders: (live) => (live.usedBy ?? []).filter((agentId) => !letsGo(agentId, live)),
    isDeleted: (agentId) => agentChanges.get(agentId)?.action === "delete",
  };
}

function lists(links: Links | undefined, live: Live): boolean {
  if (live.kind === "tool") return links?.tools?.includes(live.name) ?? false;
  if (live.kind === "mcp_server") return live.tools.some(({ name }) => links?.tools?.includes(name));
  return [...(links?.blocks ?? []), ...(links?.folders ?? []), links?.archive].includes(live.id);
}

/** Undefined when the object stays as it is. */
export function planRemoval(live: Live, fates: Fates, scope: Scope): Removal | undefined {
  const name = live.mark?.name ?? live.name;
  const findings = new Findings(
    new Reporter(scope.diagnostics, { where: `${live.kind.replace("_", " ")} "${name}" (${live.id})` }),
  );
  const action = fateOf(live, fates, scope, findings);
  if (!action) return undefined;
  const work =
    live.kind === "agent"
      ? privateBlocksOf(live, action, scope)
      : live.kind === "attachment"
        ? planDetachment(live, scope, findings)
        : undefined;
  return {
    kind: live.kind,
    name,
    action,
    live,
    work,
    differences: findings.differences,
    losses: findings.losses,
  } as Removal;
}

function fateOf(live: Live, fates: Fates, scope: Scope, findings: Findings): Removal["action"] | undefined {
  const because = (note: string): "release" => {
    findings.differences.push({ field: "mark", note });
    return "release";
  };
  if (live.mark?.removalPolicy === "retain") return because("its removal policy is RETAIN");
  if (live.kind === "agent") return agentFate(live, scope, findings);
  if (live.kind === "block" && live.mark?.owner !== "code" && !mayDeleteLearned(live, fates, scope)) {
    if (live.mark?.kept) return undefined;
    findings.differences.push({
      field: "content",
      note: "agents may have written it; declaring it again brings it back",
    });
    return "keep";
  }
  const outsiders = fates.outsiders(live);
  if (live.kind === "tool" && live.otherOwners.length > 0)
    return because(`it stays with ${live.otherOwners.join(", ")}`);
  // Other files share the default stack, so what they use stays in it.
  if (outsiders.some((id) => scope.index.get("agent", id)?.mark?.stack === scope.index.stack) && scope.partial)
    return undefined;
  if (outsiders.length > 0)
    return because(`still used by ${outsiders.slice(0, 3).join(", ")}${outsiders.length > 3 ? " and others" : ""}`);
  if (live.kind === "folder" && !live.files.every((file) => isOurFile(file, live.mark)))
    return because("it holds files that someone else uploaded");
  if (live.kind === "archive") return archiveFate(live, scope, findings);
  if (live.kind === "block") findings.losses.push(...lossOfBlock(live));
  return "delete";
}

function agentFate(agent: LiveAgent, { options }: Scope, findings: Findings): "delete" {
  findings.losses.push({
    kind: "agent",
    id: agent.id,
    description: "The agent's learned memory and conversations are deleted.",
  });
  if (agent.mark?.removalPolicy !== "destroy" && !(options.force && !options.spareAgents)) {
    const force = options.spareAgents ? "--prune agents and --force" : "--force";
    findings.report.error(
      [],
      "Deleting this agent would lose what it has learned.",
      `Pass ${force}, or first deploy it with a removal policy: DESTROY deletes it, RETAIN releases it.`,
    );
  }
  return "delete";
}

function archiveFate(archive: LiveArchive, { options }: Scope, findings: Findings): Removal["action"] | undefined {
  const allowed = archive.mark?.removalPolicy === "destroy";
  if (!allowed && archive.mark?.kept && !options.destroy) return undefined;
  if (!allowed && options.force && options.spareArchives) return "keep";
  findings.losses.push({ kind: "archive", id: archive.id, description: "The archive's passages are deleted." });
  if (!allowed && !options.force) {
    const effect = options.spareArchives ? "detach it and keep its passages" : "delete it";
    findings.report.error(
      [],
      "Removing this archive would take its passages from the agents.",
      `Pass --force to ${effect}, or first deploy it with a removal policy: DESTROY deletes it, RETAIN releases it.`,
    );
  }
  return "delete";
}

function mayDeleteLearned(block: LiveBlock, fates: Fates, { options }: Scope): boolean {
  if (block.mark?.removalPolicy === "destroy") return true;
  // The private block of an agent that was never finished holds nothing but its seed.
  if (agentOf(block.mark?.name ?? "") !== undefined && !wasWritten(block)) return true;
  const users = block.usedBy ?? [];
  return Boolean(options.force && (options.destroy || (users.length > 0 && users.every(fates.isDeleted))));
}

function privateBlocksOf(agent: LiveAgent, action: Removal["action"], { index }: Scope): Removal<"agent">["work"] {
  const blocks = index.privateBlocks([agent.mark?.name ?? ""]);
  const stays = (block: LiveBlock): boolean =>
    action === "release" || (block.usedBy ?? []).some((id) => id !== agent.id);
  return {
    settings: {},
    attach: NO_LINKS,
    detach: NO_LINKS,
    writeBlocks: [],
    deleteBlocks: blocks.filter((block) => !stays(block)),
    releaseBlocks: blocks.filter(stays),
  };
}

export function holdsMemory(live: Live): boolean {
  return live.kind === "agent" || live.kind === "archive" || (live.kind === "block" && live.mark?.owner !== "code");
}

/** A construct that moved looks like one removal and one creation, and would start with an empty memory. */
export function reportMoves(writes: readonly Change[], removals: readonly Removal[], scope: Scope): void {
  const byLocalId = new Map<string, string[]>();
  for (const removal of removals.filter(({ live }) => holdsMemory(live))) {
    const key = `${removal.kind} ${removal.live.mark?.localId}`;
    byLocalId
      .set(key, byLocalId.get(key) ?? [])
      .get(key)
      ?.push(removal.name);
  }
  for (const write of writes) {
    if (write.action !== "create" || write.mark.localId === undefined) continue;
    const formerNames = byLocalId.get(`${write.kind} ${write.mark.localId}`);
    if (!formerNames) continue;
    const renames = formerNames
      .slice(0, 5)
      .map((name) => `renamedFrom: ${JSON.stringify(name)}`)
      .join(" or ");
    new Reporter(scope.diagnostics, write.desired.origin).error(
      [],
      `The plan would create the ${write.kind} "${write.name}" with nothing learned, and remove "${formerNames[0]}", which has the same construct id.`,
      `If it moved, add ${renames}. If they are different, remove the one and add the other in separate deploys.`,
    );
  }
}
