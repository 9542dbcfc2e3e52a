// Making, changing and copying objects by hand. None of this leaves a mark.
import type { NamedId } from "../resources/live";
import { LettaformError, messageOf } from "../schema/diagnostics";
import { checkTimezone } from "../schema/features";
import { checkAgentName, checkLabel, checkName, checkTag } from "../schema/shapes";
import type { AgentChanges, CopyableKind, NewAgent, TargetOperations } from "../targets/operating/contract";
import { type Items, namedId, type Passage } from "../targets/operating/items";
import { KINDS } from "./kinds";
import { recompile } from "./messages";
import { removeAll } from "./removal";
import { findAgent, findItem, need, pick, readItems } from "./select";

type Settings = Omit<AgentChanges, "addTools" | "removeTools">;

export interface CreateAgentOptions extends Omit<Settings, "name"> {
  /** Default: the one that most agents on the target use, or else the first that it lists. */
  readonly model?: string;
  /** Names or ids of tools that the target has. */
  readonly tools?: readonly string[];
}

export interface UpdateAgentOptions extends Settings {
  readonly addTools?: readonly string[];
  readonly removeTools?: readonly string[];
}

export async function createAgent(
  target: TargetOperations,
  name: string,
  { tools, ...settings }: CreateAgentOptions = {},
): Promise<NamedId> {
  await checkNewAgentName(target, name);
  checkSettings(settings);
  const model = settings.model ?? (await usualModel(target));
  const agent: NewAgent = { ...settings, name, model, addTools: await findTools(target, tools) };
  return { id: await target.lifecycle.createAgent(agent), name };
}

async function usualModel(target: TargetOperations): Promise<string> {
  const uses = new Map<string, number>();
  for (const { model } of await readItems(target, "agent")) if (model) uses.set(model, (uses.get(model) ?? 0) + 1);
  // A self-hosted server lists Letta's hosted models too, which would send the agent's talk elsewhere.
  const isOwn = ({ name, type }: Items["model"]): boolean => type !== "embedding" && !name.startsWith("letta/");
  const model = [...uses].sort(([, a], [, b]) => b - a)[0]?.[0] ?? (await readItems(target, "model")).find(isOwn)?.name;
  if (!model) throw new LettaformError("The target offers no model to default to.", { hint: "Pass --model." });
  const message = `The model is ${model}; --model chooses another.`;
  target.context.emit({ type: "diagnostic", diagnostic: { severity: "notice", message } });
  return model;
}

export async function updateAgent(
  target: TargetOperations,
  reference: string,
  changes: UpdateAgentOptions,
): Promise<NamedId> {
  if (Object.values(changes).every((value) => value === undefined)) {
    throw new LettaformError("There is nothing to change.", { hint: "See `lettaform update agent --help`." });
  }
  const agent = await findAgent(target, reference);
  const { name = agent.name } = changes;
  if (name !== agent.name) await checkNewAgentName(target, name);
  checkSettings(changes);
  const [addTools, removeTools] = await Promise.all([
    findTools(target, changes.addTools),
    findTools(target, changes.removeTools),
  ]);
  await target.lifecycle.updateAgent(agent, { ...changes, addTools, removeTools });
  // Until then, the model goes on seeing the old prompt.
  if (changes.system !== undefined) await recompile(target, agent.id, { waitForIdle: false });
  if (agent.stack) {
    const message = `Stack ${agent.stack} owns ${name}; its next deploy undoes changes to what it declares.`;
    target.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  }
  return { id: agent.id, name };
}

/**
 * A copy of an agent gets its own private blocks and archive, with what the agent has learned, and no history.
 * `archival: false` leaves the passages out.
 */
export async function duplicateItem<K extends CopyableKind>(
  target: TargetOperations,
  kind: K,
  reference: string,
  name: string,
  { archival = true, agent }: { readonly archival?: boolean; readonly agent?: string } = {},
): Promise<NamedId> {
  const copy = need<(source: Items[K], name: string) => Promise<string>>(
    target.lifecycle.copiers[kind],
    `${KINDS[kind].plural} apart from agents`,
  );
  if (kind === "agent") await checkNewAgentName(target, name);
  else refuse((kind === "block" ? checkLabel : checkName)(name));
  const source = await findItem(target, kind, reference, agent);
  const { archives } = target;
  if (kind === "archive" && archives) {
    const passages = archival ? await archives.read(source as Items["archive"]) : [];
    return { id: await fill(target, await copy(source, name), name, passages), name };
  }
  const hasArchive = kind === "agent" && archival && archives;
  const [archive] = hasArchive ? await readItems(target, "archive", [source as Items["agent"]]) : [];
  const contents = archive && archives && { embedding: archive.embedding, passages: await archives.read(archive) };
  return { id: await withArchive(target, name, contents, () => copy(source, name)), name };
}

export interface ArchiveContents {
  readonly embedding?: string;
  readonly passages: readonly Passage[];
}

/** Makes an agent with an archive of these passages. They go in first, so a failure leaves no agent without them. */
export async function withArchive(
  target: TargetOperations,
  agentName: string,
  contents: ArchiveContents | undefined,
  makeAgent: () => Promise<string>,
): Promise<string> {
  if (!contents) return makeAgent();
  const archives = need(target.archives, "archives");
  const name = `${agentName}'s Archive`;
  const archiveId = await fill(target, await archives.create(name, contents.embedding), name, contents.passages);
  const agentId = await makeAgent().catch((error: unknown) => discardArchive(target, archiveId, name, error));
  await archives.attach(agentId, archiveId).catch((error: unknown) => {
    throw new LettaformError(
      `${agentName} was made, but its archive ${archiveId} is not attached: ${messageOf(error)}`,
    );
  });
  return agentId;
}

async function fill(target: TargetOperations, id: string, name: string, passages: readonly Passage[]): Promise<string> {
  await need(target.archives, "archives")
    .insert(id, passages)
    .catch((error: unknown) => discardArchive(target, id, name, error));
  return id;
}

async function discardArchive(target: TargetOperations, id: string, name: string, error: unknown): Promise<never> {
  await removeAll(target, [{ kind: "archive", item: { id, name, agents: [] } }]);
  throw error;
}

/** Targets allow two agents of one name, but then neither can be named. */
export async function checkNewAgentName(target: TargetOperations, name: string, hint?: string): Promise<void> {
  refuse(checkAgentName(name));
  const [taken] = await target.inventory.agents({ name });
  if (taken) throw new LettaformError(`There is already an agent named "${name}" (${taken.id}).`, { hint });
}

function checkSettings({ tags = [], timezone }: Settings): void {
  for (const tag of tags) refuse(checkTag(tag));
  // Server 0.16 answers 500 when an agent is made with an unknown zone, and stores one in an update.
  const problem = timezone === undefined ? undefined : checkTimezone(timezone);
  refuse(problem && `"${timezone}" is not known. ${problem}`);
}

function refuse(problem: string | undefined): void {
  if (problem) throw new LettaformError(problem);
}

async function findTools(target: TargetOperations, references: readonly string[] = []): Promise<NamedId[]> {
  const tools = references.length > 0 ? await readItems(target, "tool") : [];
  return references.map((reference) => namedId(pick("tool", tools, reference)));
}
