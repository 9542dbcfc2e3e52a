// Deleting: first what would go, as data, then exactly that.
import pLimit from "p-limit";
import type { NamedId } from "../resources/live";
import { LettaformError, messageOf } from "../schema/diagnostics";
import { agentOf } from "../schema/fleet";
import type { RemovableKind, TargetOperations } from "../targets/operating/contract";
import type { AgentItem, Item, Items } from "../targets/operating/items";
import { KINDS, kindsWith } from "./kinds";
import { findItem, isDeleted, need, readItems, selectAgents } from "./select";

export interface RemovalEntry extends NamedId {
  readonly kind: RemovableKind;
  readonly stack?: string;
  /** `pending` in a preview. */
  readonly outcome: "pending" | "deleted" | "kept" | "failed";
  /** Why it is kept or failed, or what goes with it. */
  readonly note?: string;
}

export interface RemovalOptions {
  /** Shown what would go. Without it, or when it answers false, nothing is deleted. */
  readonly confirm?: (entries: readonly RemovalEntry[]) => Promise<boolean>;
  /** Delete without asking. */
  readonly force?: boolean;
}

export interface Candidate {
  readonly kind: RemovableKind;
  readonly item: Items[RemovableKind];
  /** Why it stays. */
  readonly spared?: string;
}

const PARALLEL = 8;

/** Deletes one object. An agent takes with it what only it uses. */
export async function deleteItem(
  target: TargetOperations,
  kind: RemovableKind,
  reference: string,
  options: RemovalOptions = {},
): Promise<RemovalEntry[]> {
  removerOf(target, kind);
  const item = await findItem(target, kind, reference);
  if (kind === "agent") return settle(target, await withBelongings(target, [item as AgentItem]), options);
  const reason = inUse(item);
  if (reason) {
    throw new LettaformError(`The ${KINDS[kind].singular} "${item.name}" cannot be deleted: ${reason}.`, {
      hint: item.agents?.length && !("heldBy" in item && item.heldBy) ? "Take it off its agents first." : undefined,
    });
  }
  return settle(target, [{ kind, item }], options);
}

/** `pattern` is a regular expression, matched anywhere in a name without regard to case. */
export async function deleteAll(
  target: TargetOperations,
  kind: RemovableKind,
  options: RemovalOptions & { readonly pattern?: string; readonly tags?: readonly string[] } = {},
): Promise<RemovalEntry[]> {
  removerOf(target, kind);
  const matches = matcherOf(options.pattern);
  if (kind === "agent") {
    const agents = (await selectAgents(target, { tags: options.tags })).filter(matches);
    return settle(target, await withBelongings(target, agents), options);
  }
  const items = (await readItems(target, kind)).filter(matches);
  const candidates = items.map((item) => ({ kind, item, spared: declared(item) ?? inUse(item) }));
  return settle(target, candidates, options);
}

/** Deletes what no agent uses and no stack owns. */
export async function cleanup(
  target: TargetOperations,
  kind: RemovableKind | "all",
  options: RemovalOptions = {},
): Promise<RemovalEntry[]> {
  const kinds = kind === "all" ? kindsWith<RemovableKind>("swept") : [kind];
  for (const each of kinds) need(target.lifecycle.removers[each], "orphans: memory and files belong to their agent");
  const candidates = await readKinds(target, kinds);
  const orphans = candidates.filter(({ item }) => !declared(item) && !inUse(item));
  return settle(target, orphans, options);
}

export function matcherOf(pattern: string | undefined): (item: NamedId) => boolean {
  if (pattern === undefined) return () => true;
  // An unset shell variable must not select everything.
  if (pattern === "") throw new LettaformError("The pattern is empty.");
  let expression: RegExp;
  try {
    expression = new RegExp(pattern, "i");
  } catch (error) {
    throw new LettaformError(`${messageOf(error)}.`, {
      hint: 'The pattern is not a glob: for "any text", write `.*`.',
    });
  }
  // Every id holds "agent-" and random digits, so `agent-1` would take strangers. Ids count only when one is quoted.
  const quotesId = /[\da-f]{6}/i.test(pattern);
  return ({ id, name }) => expression.test(name) || (quotesId && expression.test(id));
}

function removerOf({ lifecycle }: TargetOperations, kind: RemovableKind): (id: string) => Promise<void> {
  return need(lifecycle.removers[kind], `${KINDS[kind].plural} apart from agents`);
}

async function readKinds(
  target: TargetOperations,
  kinds: readonly RemovableKind[],
  scopes: Partial<Record<RemovableKind, readonly AgentItem[]>> = {},
): Promise<Candidate[]> {
  const lists = kinds.map(async (kind) =>
    (await readItems(target, kind, scopes[kind])).map((item) => ({ kind, item })),
  );
  return (await Promise.all(lists)).flat();
}

function declared({ stack, kept }: Item): string | undefined {
  return stack === undefined ? undefined : `${kept ? "kept" : "declared"} by stack ${stack}`;
}

function inUse(item: Items[RemovableKind], leaving: ReadonlySet<string> = new Set()): string | undefined {
  if ("origin" in item && item.origin === "builtin") return "it is built in";
  if ("heldBy" in item && item.heldBy) return `${item.heldBy} uses it`;
  const [first, ...others] = (item.agents ?? []).filter(({ id }) => !leaving.has(id));
  return first && (others.length > 0 ? `${first.name} and ${others.length} more use it` : `${first.name} uses it`);
}

async function withBelongings(target: TargetOperations, agents: readonly AgentItem[]): Promise<Candidate[]> {
  if (agents.length === 0) return [];
  const leaving = new Map(agents.map((agent) => [agent.id, agent]));
  const ids = new Set(leaving.keys());
  const identities = new Set(agents.filter(({ stack }) => stack).map((agent) => `${agent.stack}/${agent.declaredAs}`));
  const kinds = kindsWith<RemovableKind>("swept").filter((kind) => target.lifecycle.removers[kind]);
  // Archives and folders take a request each, so only these agents' are read.
  const belongings = (await readKinds(target, kinds, { archive: agents, folder: agents })).flatMap(
    ({ kind, item }): Candidate[] => {
      const users = (item.agents ?? []).flatMap(({ id }) => leaving.get(id) ?? []);
      // By its mark, so that a detached block that was kept for the agent goes too.
      const isPrivate = identities.has(`${item.stack}/${agentOf(item.declaredAs ?? "") ?? ""}`);
      if (isPrivate)
        return [{ kind, item, spared: item.retained ? "its removal policy retains it" : inUse(item, ids) }];
      if (users.length === 0) return [];
      // A stack owns only what it marked, and the archive that the server makes for an agent that has none.
      const isForeign = users.some((user) => user.stack && item.name !== `${user.name}'s Archive`);
      return [
        { kind, item, spared: declared(item) ?? inUse(item, ids) ?? (isForeign ? "not the agent's own" : undefined) },
      ];
    },
  );
  return [...agents.map((item) => ({ kind: "agent" as const, item })), ...belongings];
}

async function settle(
  target: TargetOperations,
  candidates: readonly Candidate[],
  { force, confirm }: RemovalOptions,
): Promise<RemovalEntry[]> {
  const preview = candidates.map((candidate) => entryOf(candidate, candidate.spared ? "kept" : "pending"));
  if (!preview.some(({ outcome }) => outcome === "pending")) return preview;
  return force || (await confirm?.(preview)) ? removeAll(target, candidates) : preview;
}

/**
 * Every deletion that an operation makes passes through here. Agents go first; anything else goes only if, by then,
 * no agent has it.
 */
export async function removeAll(target: TargetOperations, candidates: readonly Candidate[]): Promise<RemovalEntry[]> {
  const { context, lifecycle } = target;
  const remove = async (candidate: Candidate): Promise<RemovalEntry> => {
    const { kind, item, spared } = candidate;
    if (spared) return entryOf(candidate, "kept");
    if (context.signal?.aborted) return entryOf(candidate, "failed", "interrupted");
    try {
      if ((await lifecycle.usersOf(kind, item)).length > 0) return entryOf(candidate, "kept", "an agent uses it");
      await target.backups.beforeDeleting(kind, item.id, item.agents?.length ?? 0);
      await removerOf(target, kind)(item.id);
      return entryOf(candidate, "deleted");
    } catch (error) {
      if (kind === "agent" && (await isDeleted(target, item))) return entryOf(candidate, "deleted");
      return entryOf(candidate, "failed", messageOf(error));
    }
  };
  const limit = pLimit(PARALLEL);
  const agents = await limit.map(
    candidates.filter(({ kind }) => kind === "agent"),
    remove,
  );
  const survivors = new Set(agents.filter(({ outcome }) => outcome !== "deleted").map(({ name }) => name));
  const rest = await limit.map(
    candidates.filter(({ kind }) => kind !== "agent"),
    (candidate) =>
      survivors.has(agentOf(candidate.item.declaredAs ?? "") ?? "")
        ? entryOf(candidate, "kept", "its agent was not deleted")
        : remove(candidate),
  );
  return [...agents, ...rest];
}

function entryOf({ kind, item, spared }: Candidate, outcome: RemovalEntry["outcome"], reason = spared): RemovalEntry {
  const files = "files" in item && Array.isArray(item.files) ? item.files.length : undefined;
  const users = item.agents?.length === 1 ? `of ${item.agents[0]?.name}` : undefined;
  const contents = files === undefined ? undefined : `${files} ${files === 1 ? "file" : "files"}`;
  const note = reason ?? ([contents, users].filter(Boolean).join(", ") || undefined);
  return { kind, id: item.id, name: item.name, stack: item.stack, outcome, note };
}
