// How full agents' memory is, and what they have written in it.
import { structuredPatch } from "diff";
import type { NamedId } from "../resources/live";
import type { BlockOwner } from "../schema/shapes";
import type { TargetOperations } from "../targets/operating/contract";
import type { AgentItem, BlockItem } from "../targets/operating/items";
import { type AgentSelector, readItems, selectAgents } from "./select";

export interface BlockUsage {
  readonly id: string;
  readonly label: string;
  /** Those of the selected agents that have it. */
  readonly agents: readonly string[];
  readonly shared: boolean;
  readonly characters: number;
  readonly limit?: number;
  /** Rounded down. It passes 100 where the target does not enforce the limit. */
  readonly fillPercent?: number;
  readonly preview: string;
}

export interface LearnedBlock {
  readonly id: string;
  readonly label: string;
  readonly agents: readonly string[];
  readonly stack?: string;
  readonly owner?: BlockOwner;
  /** The agent has moved or deleted the block's file. */
  readonly missing?: boolean;
  readonly seed: string;
  readonly value: string;
  /** The lines of a unified diff from the seed to the live text. */
  readonly diff: readonly string[];
}

const PREVIEW_LENGTH = 120;
/** Past this, finding the shortest diff takes long, and says no more than "all of it changed". */
const MOST_EDITS = 2000;

interface SelectedBlock {
  readonly block: BlockItem;
  readonly agents: readonly string[];
}

/** Each block once: private ones by agent, then shared ones. */
async function selectBlocks(
  target: TargetOperations,
  agents: readonly AgentItem[],
  more: readonly BlockItem[] = [],
): Promise<SelectedBlock[]> {
  const order = new Map(agents.map(({ id }, index) => [id, index]));
  const rank = ({ agents: users }: BlockItem): number =>
    users.length > 1 ? agents.length : (order.get(users[0]?.id ?? "") ?? 0);
  const selected = (users: readonly NamedId[]): string[] =>
    users.filter(({ id }) => order.has(id)).map(({ name }) => name);
  const blocks = [...(await readItems(target, "block", agents)), ...more];
  return blocks.sort((a, b) => rank(a) - rank(b)).map((block) => ({ block, agents: selected(block.agents) }));
}

export async function reportMemory(target: TargetOperations, selector: AgentSelector = {}): Promise<BlockUsage[]> {
  const blocks = await selectBlocks(target, await selectAgents(target, selector));
  return blocks
    .filter(({ block }) => !block.missing && !block.kept)
    .map(({ block, agents }) => ({
      id: block.id,
      label: block.name,
      agents,
      shared: block.agents.length > 1,
      characters: block.characters,
      limit: block.limit,
      fillPercent: block.limit ? Math.floor((block.characters * 100) / block.limit) : undefined,
      preview: Array.from(block.value.slice(0, 2 * PREVIEW_LENGTH))
        .slice(0, PREVIEW_LENGTH)
        .join(""),
    }));
}

/** The blocks whose live text differs from the seed that was last deployed. */
export async function listLearned(target: TargetOperations, selector: AgentSelector = {}): Promise<LearnedBlock[]> {
  const selected = await selectAgents(target, selector);
  const blocks = await selectBlocks(target, selected, await target.inventory.seededFiles?.(selected));
  return blocks.flatMap(({ block: { id, name, stack, owner, missing, seed, value }, agents }) => {
    if (seed === undefined || (seed === value && !missing)) return [];
    return [{ id, label: name, agents, stack, owner, missing, seed, value, diff: diffLines(seed, value) }];
  });
}

export function diffLines(before: string, after: string): string[] {
  const ended = (text: string): string => (text === "" ? "" : `${text}\n`);
  const signed = (sign: string, text: string): string[] => (text ? text.split("\n").map((line) => sign + line) : []);
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", options);
  if (!patch) return [...signed("-", before), ...signed("+", after)];
  return patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}
