// Which live object each declaration and lookup stands for. A matching name never makes an object ours.
import { type AttributePath, Reporter } from "../schema/diagnostics";
import { DEFAULT_STACK, type Desired, type Fleet, isCanaryStack, type Lookup, ofKind } from "../schema/fleet";
import { isPending, pendingKeys } from "../schema/values";
import { archivesLeftBehind } from "./archive";
import { labelOf } from "./checks";
import type { Live, LiveAgent, LiveAttachment } from "./live";
import type { Scope } from "./scope";

/** Early lettactl releases added a version to names and labels. */
export function unversioned(name: string): string {
  return name.replace(/__v__[a-z0-9.-]+$/, "");
}

export function isAdoptable(live: Live): boolean {
  return live.mark === undefined || live.mark.stack === DEFAULT_STACK;
}

/** Those with exactly this name, or else with a versioned form of it. */
export function bestNamed<T extends Live>(candidates: readonly T[], name: string): T[] {
  const exact = candidates.filter((live) => live.name === name);
  return exact.length > 0 ? exact : candidates.filter((live) => unversioned(live.name) === name);
}

/** The one foreign object that may be taken over, if there is one. Anything else in the way is reported. */
export function adoptOne<T extends Live>(
  scope: Scope,
  candidates: readonly T[],
  report: Reporter,
  path: AttributePath = [],
): T | undefined {
  const distinct = [...new Set(candidates)];
  const [live] = distinct;
  if (!live) return undefined;
  const subject = `The ${live.kind.replace("_", " ")} "${live.name}"`;
  const owned = distinct.find((candidate) => !isAdoptable(candidate));
  if (owned) {
    report.error(
      path,
      `${subject} (${owned.id}) belongs to the stack "${owned.mark?.stack}".`,
      "Choose another name, or refer to it: fromName in code, `existing: true` or `attachments` in YAML.",
    );
  } else if (distinct.length > 1) {
    const ids = distinct.map(({ id }) => id).join(", ");
    report.error(
      path,
      `${subject} is ambiguous: it could be any of ${ids}.`,
      "Rename, detach or delete all but one, then adopt it.",
    );
  } else if (scope.options.adopt) {
    return live;
  } else {
    const owner = live.mark ? `belongs to the stack "${DEFAULT_STACK}"` : "is not managed by lettaform";
    report.error(
      path,
      `${subject} (${live.id}) already exists and ${owner}.`,
      isCanaryStack(scope.index.stack)
        ? "Delete it, or choose another --canary-prefix."
        : "Run once with --adopt to take it over, with its id and all that it holds.",
    );
  }
  return undefined;
}

export function bindFleet(fleet: Fleet, scope: Scope): void {
  reportDoubleMarks(scope);
  for (const lookup of fleet.lookups) scope.bindings.set(lookup.key, { live: lookUp(lookup, fleet, scope) });

  const agents = ofKind(fleet.resources, "agent");
  const users = new Map<string, LiveAgent[]>();
  const versioned = ofKind(scope.index.world.objects, "agent").filter(
    ({ name, mark }) => !mark && name !== unversioned(name),
  );
  const claimants = new Map<Live, Desired>();
  const bind = (desired: Desired, candidates: () => Live[]): Live | undefined => {
    const report = new Reporter(scope.diagnostics, desired.origin);
    const own = scope.index.firstMarked(desired.kind, [desired.name, ...desired.formerNames]);
    const live =
      own ??
      adoptOne(
        scope,
        candidates().filter(({ mark }) => mark?.stack !== fleet.stack),
        report,
      );
    const rival = live && claimants.get(live);
    if (live && rival) {
      report.error(
        [],
        `The ${live.kind} "${live.name}" (${live.id}) is also what ${rival.origin.where} declares.`,
        "Declare it once and share it.",
      );
    }
    if (live && !live.mark && !rival) reportSharing(desired, live, users.get(desired.key) ?? [], report);
    if (live) claimants.set(live, desired);
    scope.bindings.set(desired.key, { desired, live });
    return live;
  };

  for (const agent of agents) {
    const live = bind(agent, () => {
      const named = [agent.name, ...agent.formerNames].map((name) => scope.index.named("agent", name));
      return named.find((found) => found.length > 0) ?? bestNamed(versioned, agent.name);
    }) as LiveAgent | undefined;
    if (!live) continue;
    for (const key of agent.dependsOn)
      users
        .set(key, users.get(key) ?? [])
        .get(key)
        ?.push(live);
  }
  // An adopted attachment brings the blocks that it attached.
  for (const attachment of ofKind(fleet.resources, "attachment")) {
    const { mark } = (bind(attachment, () => foreignCandidates(attachment, [], scope)) ?? {}) as LiveAttachment;
    const agent = scope.index.get("agent", mark?.agentId);
    if (!agent || mark?.stack === fleet.stack) continue;
    const user = { ...agent, blocks: mark?.blocks ?? [], folders: [] };
    for (const key of attachment.dependsOn) users.set(key, [...(users.get(key) ?? []), user]);
  }
  const leftBehind = [...archivesLeftBehind(fleet, scope)];
  for (const desired of fleet.resources) {
    if (desired.kind === "tool")
      scope.bindings.set(desired.key, { desired, live: scope.index.named("tool", desired.name)[0] });
    else if (desired.kind !== "agent" && desired.kind !== "attachment")
      bind(desired, () => [
        ...foreignCandidates(desired, users.get(desired.key) ?? [], scope),
        ...leftBehind.flatMap(([live, name]) => (desired.kind === "archive" && name === desired.name ? live : [])),
      ]);
  }
}

/** lettactl found folders and archives by a server-wide name, so one that reads as private may not be. */
function reportSharing(desired: Desired, live: Live, users: readonly LiveAgent[], report: Reporter): void {
  if ((desired.kind !== "folder" && desired.kind !== "archive") || desired.spec.agent === undefined) return;
  const others = live.usedBy?.filter((id) => !users.some((agent) => agent.id === id)) ?? [];
  if (others.length === 0) return;
  report.error(
    [],
    `The ${live.kind} "${live.name}" (${live.id}) is declared inside an agent, but is also attached to ${others.join(", ")}.`,
    `Declare it as shared (in YAML, under shared_${live.kind}s), or detach it from the others.`,
  );
}

/** Blocks, folders and archives are found through the agents that use them, never by a server-wide name. */
export function foreignCandidates(desired: Desired, users: readonly LiveAgent[], { index, bindings }: Scope): Live[] {
  switch (desired.kind) {
    case "block":
      return users.flatMap((agent) => bestNamed(index.all("block", agent.blocks), labelOf(desired.spec)));
    case "folder":
      return users
        .flatMap((agent) => index.all("folder", agent.folders))
        .filter(
          (folder) => isAdoptable(folder) && (folder.mark?.name.split("/").at(-1) ?? folder.name) === desired.spec.name,
        );
    case "archive":
      // An agent has room for one archive, so the one that it has is in the way whatever its name.
      return users.flatMap((agent) => index.all("archive", [agent.archive]));
    case "attachment":
      // A FleetFile puts its own id before the name.
      return ofKind(index.world.objects, "attachment").filter(
        ({ name, mark }) =>
          mark?.agentId === bindings.get(desired.spec.agent)?.live?.id && `-${desired.name}`.endsWith(`-${name}`),
      );
    case "mcp_server":
    case "model_provider":
      return index.named(desired.kind, desired.name);
    default:
      return [];
  }
}

export function lookUp({ kind, config, origin }: Lookup, fleet: Fleet, scope: Scope): Live | undefined {
  const report = new Reporter(scope.diagnostics, origin);
  const wanted = config.id ?? config.name ?? "";
  if (isPending(wanted)) {
    const local = pendingKeys(wanted).some((key) => fleet.resources.some((desired) => desired.key === key));
    if (local) report.error([], "This looks up a resource of its own stack.", "Use that resource directly.");
    return undefined;
  }
  // A canary's copy of a block has the same label.
  const isCopy = ({ mark }: Live): boolean => kind === "block" && isCanaryStack(mark?.stack ?? "");
  const found: Live[] = config.id
    ? scope.index.all(kind, [config.id])
    : scope.index.named(kind, wanted).filter((live) => !isCopy(live));
  const noun = kind.replace("_", " ");
  if (found.length === 0) report.error([], `There is no ${noun} ${config.id ? "with the id" : "named"} "${wanted}".`);
  if (found.length > 1) {
    report.error(
      [],
      `The ${noun} name "${wanted}" is ambiguous: ${found.map(({ id }) => id).join(", ")}.`,
      "Refer to one by id.",
    );
  }
  return found[0];
}

function reportDoubleMarks({ index, diagnostics }: Scope): void {
  for (const live of index.ours) {
    const twins = index.marked(live.kind, live.mark?.name ?? "");
    if (twins.length < 2 || twins[0] !== live) continue;
    diagnostics.push({
      severity: "error",
      message: `${twins.map(({ id }) => id).join(" and ")} each carry the mark of the ${live.kind.replace("_", " ")} "${live.mark?.name}".`,
      hint: "One is probably an imported copy. Delete it, or remove its lettaform tags and metadata.",
    });
  }
}
