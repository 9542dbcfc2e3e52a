// From what a user typed to the objects that it names.
import picomatch from "picomatch";
import type { NamedId } from "../resources/live";
import { LettaformError, suggest } from "../schema/diagnostics";
import type { AgentQuery, TargetOperations } from "../targets/operating/contract";
import type { AgentItem, Item, ItemKind, Items } from "../targets/operating/items";
import { KINDS } from "./kinds";

export interface AgentSelector {
  /** One agent, by name or id. */
  readonly agent?: string;
  /** Names or ids. */
  readonly agents?: readonly string[];
  /** A glob on names. */
  readonly match?: string;
  /** All of them. */
  readonly tags?: readonly string[];
}

const CANDIDATES_SHOWN = 20;

/** A capability of the target, or the refusal that stands in its place. */
export function need<T>(capability: T | undefined, concept: string, hint?: string): T {
  if (capability !== undefined) return capability;
  throw new LettaformError(`The Letta Code runtime has no ${concept}.`, { hint });
}

/** The items with this id or name; at least one. */
export function named<T extends Item>(kind: ItemKind, items: readonly T[], reference: string): T[] {
  const byId = items.filter(({ id }) => id === reference);
  const found = byId.length > 0 ? byId : items.filter((item) => [item.name, item.declaredAs].includes(reference));
  if (found.length > 0) return found;
  const names = items.map(({ name }) => name);
  throw new LettaformError(`There is no ${KINDS[kind].singular} "${reference}".`, {
    hint: suggest(reference, names) ?? `List them with \`lettaform get ${KINDS[kind].plural}\`.`,
  });
}

export function pick<T extends Item>(kind: ItemKind, items: readonly T[], reference: string): T {
  const found = named(kind, items, reference);
  if (found.length === 1) return found[0] as T;
  const lines = found.slice(0, CANDIDATES_SHOWN).map(({ id, stack, agents = [] }) => {
    const notes = [stack && `stack ${stack}`, agents.length === 1 && `agent ${agents[0]?.name}`].filter(Boolean);
    return notes.length > 0 ? `${id} (${notes.join(", ")})` : id;
  });
  if (found.length > lines.length) lines.push(`and ${found.length - lines.length} more`);
  const heading = `${found.length} ${KINDS[kind].plural} are named "${reference}". Give one of the ids:`;
  throw new LettaformError([heading, ...lines].join("\n"));
}

export async function findAgent({ inventory }: TargetOperations, reference: string): Promise<AgentItem> {
  const byId = reference.startsWith("agent-") ? await inventory.agents({ id: reference }) : [];
  const found = byId.length > 0 ? byId : await inventory.agents({ name: reference });
  // The whole fleet is read only to find a hidden one, or to suggest a name.
  return pick("agent", found.length > 0 ? found : await inventory.agents({ hidden: true }), reference);
}

/** The agents that pass every given filter, by name. With no filter, all of them. */
export async function selectAgents(
  target: TargetOperations,
  { agent, agents, match, tags }: AgentSelector,
  detail: Pick<AgentQuery, "links" | "fileCounts"> = {},
): Promise<AgentItem[]> {
  // An unset shell variable must not select the whole fleet.
  if (tags?.length === 0 || match === "") throw new LettaformError("The filter on agents is empty.");
  let found =
    agent === undefined ? await target.inventory.agents({ tags, ...detail }) : [await findAgent(target, agent)];
  if (agents) found = [...new Set(agents.map((reference) => pick("agent", found, reference)))];
  const matches = match === undefined ? (): boolean => true : picomatch(match, { dot: true, bash: true });
  return byName(found.filter((item) => matches(item.name) && (tags ?? []).every((tag) => item.tags.includes(tag))));
}

export async function isDeleted({ inventory }: TargetOperations, { id }: NamedId): Promise<boolean> {
  // When the target cannot say, the failure that raised the question is the one to report.
  return inventory.agents({ id }).then(
    (found) => found.length === 0,
    () => false,
  );
}

/** Reads agents that were listed a moment ago. If that fails and some have been deleted since, it reads the rest. */
export async function readSurvivors<A extends NamedId, T>(
  target: TargetOperations,
  agents: readonly A[],
  read: (agents: readonly A[]) => Promise<T>,
): Promise<T> {
  try {
    return await read(agents);
  } catch (error) {
    const listed = new Set((await target.inventory.agents({ hidden: true })).map(({ id }) => id));
    const left = agents.filter(({ id }) => listed.has(id));
    if (left.length === agents.length) throw error;
    return readSurvivors(target, left, read);
  }
}

export async function readItems<K extends ItemKind>(
  target: TargetOperations,
  kind: K,
  agents?: readonly AgentItem[],
): Promise<Items[K][]> {
  if (kind === "agent") return (await selectAgents(target, {})) as Items[K][];
  const concept = kind === "mcp_server" ? "way to list a remote App Server's MCP servers" : KINDS[kind].plural;
  const read = need(target.inventory.readers[kind as Exclude<ItemKind, "agent">], concept);
  const items = (await read(agents)) as Items[K][];
  const ids = new Set(agents?.map(({ id }) => id));
  return byName(agents ? items.filter((item) => item.agents?.some(({ id }) => ids.has(id))) : items);
}

/** `agent` narrows the search to what that agent uses. */
export async function findItem<K extends ItemKind>(
  target: TargetOperations,
  kind: K,
  reference: string,
  agent?: string,
): Promise<Items[K]> {
  if (kind === "agent") return (await findAgent(target, reference)) as Items[K];
  const scope = agent === undefined ? undefined : [await findAgent(target, agent)];
  return pick(kind, await readItems(target, kind, scope), reference);
}

export function holds(target: TargetOperations, kind: ItemKind): boolean {
  return kind === "agent" || kind in target.inventory.readers;
}

export function byName<T extends NamedId>(items: readonly T[]): T[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return items.toSorted((a, b) => compare(a.name, b.name));
}
