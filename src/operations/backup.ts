// Reads all that a stack's agents have written, and saves it.
import pLimit from "p-limit";
import { LettaformError } from "../schema/diagnostics";
import { agentOf } from "../schema/fleet";
import type { HeldAgent, HeldArchive, HeldBlock, Holdings } from "../targets/backups/holdings";
import type { TargetOperations } from "../targets/operating/contract";
import type { AgentItem } from "../targets/operating/items";
import { isDeleted, pick } from "./select";

const AGENTS_AT_ONCE = 12;

/** What the code says of a stack. */
export interface StackOutline {
  readonly stack: string;
  /** Others deploy to the same stack. */
  readonly partial: boolean;
  /** Each declared agent's name, then its former one. */
  readonly agents: readonly (readonly string[])[];
}

export interface StackHoldings extends Holdings {
  /** By id, the name under which the code declares each agent, if it does. */
  readonly declaredAs: ReadonlyMap<string, string>;
  readonly messages: number;
}

/** Writes nothing to the target. What it returns has its secrets, and no messages. */
export async function saveStack(
  target: TargetOperations,
  outline: StackOutline,
  reason: string,
  onlyAgent?: string,
): Promise<StackHoldings> {
  const { inventory, backups, context } = target;
  const [store, listed] = await Promise.all([backups.openStore(), inventory.agents({ hidden: true })]);
  const declaredAs = new Map(
    outline.agents.flatMap((names) => {
      const agent = findDeclared(listed, outline.stack, names);
      return agent ? [[agent.id, names[0] ?? ""] as const] : [];
    }),
  );
  const wanted = listed
    .filter(({ id, stack }) => declaredAs.has(id) || (stack === outline.stack && !outline.partial))
    .filter(({ id, name }) => onlyAgent === undefined || [id, name].includes(onlyAgent));
  const limit = pLimit(AGENTS_AT_ONCE);
  let messages = 0;
  const agents = await limit.map(wanted, async ({ id, name }): Promise<HeldAgent[]> => {
    if (context.signal?.aborted) throw new LettaformError("Interrupted: the backup is not complete.");
    context.emit({ type: "debug", message: `Saving ${name}` });
    const unlessDeleted = async (error: unknown): Promise<undefined> =>
      (await isDeleted(target, { id, name })) ? undefined : Promise.reject(error);
    const transcripts = await store.readTranscripts(id).catch(unlessDeleted);
    const agent = transcripts && (await store.readAgent(id).catch(unlessDeleted));
    if (!agent) return [];
    await backups.folder.saveAgent({ ...agent, transcripts }, reason);
    for (const transcript of transcripts) messages += transcript.messages.length;
    return [{ ...agent, transcripts: transcripts.map((transcript) => ({ ...transcript, messages: [] })) }];
  });
  const held = { agents: agents.flat(), blocks: [] as HeldBlock[], archives: [] as HeldArchive[] };
  const { shared } = store;
  if (shared) {
    const whole = !outline.partial && onlyAgent === undefined;
    const owned = whole ? await shared.ownedBy(outline.stack) : { blocks: [], archives: [] };
    const sharedBlocks = held.agents
      .flatMap(({ blocks }) => blocks)
      .flatMap(({ id, mark }) => (mark && agentOf(mark.name) === undefined && onlyAgent === undefined ? id : []));
    await limit.map(new Set([...owned.blocks, ...sharedBlocks]), async (id) => {
      const block = await shared.readBlock({ id });
      if (block && held.blocks.push(block)) await backups.folder.saveBlock(block, reason);
    });
    await limit.map(
      new Set([...owned.archives, ...held.agents.flatMap(({ archive }) => archive ?? [])]),
      async (id) => {
        const archive = await shared.readArchive({ id });
        if (archive && held.archives.push(archive)) await backups.folder.saveArchive(archive, reason);
      },
    );
  }
  return { ...held, declaredAs, messages };
}

/** By its mark; or else by name, for a fleet that lettaform has not adopted. */
function findDeclared(agents: readonly AgentItem[], stack: string, names: readonly string[]): AgentItem | undefined {
  const marked = agents.find((agent) => agent.stack === stack && names.includes(agent.declaredAs ?? ""));
  const [namesake] = agents.filter((agent) => agent.stack === undefined && names.includes(agent.name));
  if (marked || !namesake) return marked;
  const unmarked = agents.filter((agent) => agent.stack === undefined);
  return pick("agent", unmarked, namesake.name);
}
