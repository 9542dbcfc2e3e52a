import type { PassageQuery, TargetOperations } from "../targets/operating/contract";
import type {
  AgentDetails,
  AgentFile,
  ContextUsage,
  FileItem,
  Item,
  ItemKind,
  Items,
  Passage,
} from "../targets/operating/items";
import type { Message } from "../targets/operating/messages";
import { kindsWith } from "./kinds";
import { findThread, listMessages } from "./messages";
import { findAgent, findItem, holds, named, need, pick, readItems, selectAgents } from "./select";

export interface ListOptions {
  /** A name or id. */
  readonly name?: string;
  /** Only what this agent uses. */
  readonly agent?: string;
  /** Only agents with all of these tags, or what they use. */
  readonly tags?: readonly string[];
  /** Only what two or more agents use. */
  readonly shared?: boolean;
  /** Only what no agent uses. */
  readonly orphaned?: boolean;
  /** Only those with this text in their name or description. */
  readonly query?: string;
  /** For agents, say what each has attached. */
  readonly links?: boolean;
  /** For agents, that and how many files. For files, list each copy rather than each name. */
  readonly wide?: boolean;
}

export async function listItems<K extends ItemKind>(
  target: TargetOperations,
  kind: K,
  options: ListOptions = {},
): Promise<Items[K][]> {
  const { name, agent, tags, shared, orphaned, wide } = options;
  const scoped = kind === "agent" || agent !== undefined || tags !== undefined;
  const detail = kind === "agent" ? { links: wide || options.links, fileCounts: wide } : {};
  const agents = scoped ? await selectAgents(target, { agent, tags }, detail) : undefined;
  let items: readonly Item[] = kind === "agent" ? (agents ?? []) : await readItems(target, kind, agents);
  if (name !== undefined) items = named(kind, items, name);
  const query = options.query?.toLowerCase() ?? "";
  items = items.filter(
    (item) =>
      (!shared || (item.agents?.length ?? 0) > 1) &&
      (!orphaned || item.agents?.length === 0) &&
      `${item.name}\n${item.description ?? ""}`.toLowerCase().includes(query),
  );
  return (kind === "file" && !wide ? mergeFiles(items as FileItem[]) : items) as Items[K][];
}

/** One entry a name, with all the folders that hold it. */
function mergeFiles(files: readonly FileItem[]): FileItem[] {
  const merged = new Map<string, FileItem>();
  for (const file of files) {
    const first = merged.get(file.name) ?? file;
    merged.set(file.name, {
      ...first,
      size: first.size === file.size ? file.size : undefined,
      stack: first.stack === file.stack ? file.stack : undefined,
      folders: [...new Set([...first.folders, ...file.folders])],
      agents: [...new Map([...first.agents, ...file.agents].map((agent) => [agent.id, agent])).values()],
    });
  }
  return [...merged.values()];
}

export type Overview = { readonly [K in ItemKind]?: readonly Items[K][] };

/** Every main kind that the target has. */
export async function listAll(target: TargetOperations, options: ListOptions = {}): Promise<Overview> {
  const kinds = kindsWith("inOverview").filter((kind) => holds(target, kind));
  return Object.fromEntries(
    await Promise.all(kinds.map(async (kind) => [kind, await listItems(target, kind, options)])),
  );
}

export interface AgentDescription extends AgentDetails {
  readonly recentMessages: readonly Message[];
  readonly recentPassages?: readonly Passage[];
}

export type Description<K extends ItemKind> = K extends "agent" ? AgentDescription : Items[K];

const RECENT = 5;

export async function describeItem<K extends ItemKind>(
  target: TargetOperations,
  kind: K,
  reference: string,
  { agent }: { readonly agent?: string } = {},
): Promise<Description<K>> {
  if (kind === "file") {
    const files = await listItems(target, "file", { name: reference, agent });
    return pick(kind, files, reference) as Description<K>;
  }
  const item = await findItem(target, kind, reference, agent);
  if (kind !== "agent") return item as Description<K>;
  const [details, recentMessages, recentPassages] = await Promise.all([
    target.inventory.agentDetails(item),
    listMessages(target, item.id, { limit: RECENT }),
    target.archives?.passagesOf(item, { limit: RECENT }),
  ]);
  const description: AgentDescription = { ...details, recentMessages, recentPassages };
  return description as Item as Description<K>;
}

export async function listPassages(
  target: TargetOperations,
  agent: string,
  query: PassageQuery = {},
): Promise<Passage[]> {
  return need(target.archives, "archival memory").passagesOf(await findAgent(target, agent), query);
}

export async function listAgentFiles(target: TargetOperations, agent: string): Promise<AgentFile[]> {
  return target.inventory.filesOf(await findAgent(target, agent));
}

export async function getContextUsage(
  target: TargetOperations,
  agent: string,
  conversationId?: string,
): Promise<ContextUsage> {
  const { inventory } = target;
  const contextOf = need(inventory.contextOf?.bind(inventory), "report of context usage", "Try `report memory`.");
  const thread = await findThread(target, agent, conversationId);
  return contextOf(thread.agent, thread.conversationId);
}

export interface Health {
  readonly status: "ok";
  readonly target: string;
  readonly version?: string;
}

/** Throws when the target does not answer, or refuses our key. */
export async function checkHealth(target: TargetOperations): Promise<Health> {
  return { status: "ok", target: target.label, version: await target.inventory.version() };
}
