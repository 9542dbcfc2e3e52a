// The stack's blocks, and the others that its agents hold.
import { unversioned } from "../../resources/claims";
import type { LiveAgent } from "../../resources/live";
import { agentOf, DEFAULT_STACK } from "../../schema/fleet";
import { isRecord } from "../../schema/values";
import { type AgentNative, type Block, toBlock } from "./convert";
import { isBookkeeping, recordTag, SEEDS_KEY, stackTag } from "./marks";
import type { Reading } from "./reading";
import { blocksTagged, recordsAmong } from "./records";

export async function readBlocks(reading: Reading, stackBlocks: readonly Block[]): Promise<void> {
  const adopts = reading.options.adopt && reading.fleet.resources.some(({ kind }) => kind === "attachment");
  const adoptable = adopts ? await blocksTagged(reading.client, stackTag(DEFAULT_STACK), recordTag("attachment")) : [];
  for (const { id, mark } of recordsAmong("attachment", [...stackBlocks, ...adoptable]))
    reading.put({ kind: "attachment", id, name: mark.name, mark });
  const blocks = new Map(stackBlocks.filter((block) => !isBookkeeping(block)).map((block) => [block.id, block]));
  // Whose a foreign block is matters only when it holds a label that the fleet declares.
  const labels = new Set(
    reading.fleet.resources.flatMap((desired) =>
      desired.kind === "agent"
        ? Object.keys(desired.spec.memory ?? {})
        : desired.kind === "block"
          ? (desired.spec.label ?? desired.name)
          : [],
    ),
  );
  const inTheWay = [...reading.embeddedBlocks.values()].filter(
    ({ id, label }) =>
      !blocks.has(id) &&
      [label ?? "", label?.replace(/^system\//, "") ?? ""].some((each) => labels.has(unversioned(each))),
  );
  const found = await Promise.all([
    ...[...inTheWay.map(({ id }) => id), ...reading.lookedUp("block", "id")].map((id) =>
      reading.retrieve<Block>("/v1/blocks/", id),
    ),
    blocksBroughtFromDefault(reading),
    // The label filter refuses what is not ASCII.
    ...reading
      .lookedUp("block", "name")
      .map(async (label) =>
        (await reading.client.list<Block>("/v1/blocks/", /^[\w/-]{1,50}$/.test(label) ? { label } : {})).filter(
          (block) => block.label === label,
        ),
      ),
  ]);
  for (const block of [...reading.embeddedBlocks.values(), ...found.flat(), ...blocks.values()])
    reading.put(toBlock(block));
  for (const agent of reading.all("agent")) addSeeds(reading, agent);
}

/** The private blocks of agents that are being adopted from the default stack. Some are attached to nothing. */
async function blocksBroughtFromDefault(reading: Reading): Promise<Block[]> {
  if (!reading.options.adopt || reading.fleet.stack === DEFAULT_STACK) return [];
  const agents = new Set(
    reading.declaredAgents().flatMap(({ live: { mark } }) => (mark?.stack === DEFAULT_STACK ? mark.name : [])),
  );
  if (agents.size === 0) return [];
  return (await blocksTagged(reading.client, stackTag(DEFAULT_STACK))).filter(
    (block) => !isBookkeeping(block) && agents.has(agentOf(toBlock(block).mark?.name ?? "") ?? ""),
  );
}

function addSeeds(reading: Reading, agent: LiveAgent): void {
  const seeds = (agent.native as AgentNative).metadata?.[SEEDS_KEY];
  if (!isRecord(seeds)) return;
  for (const id of agent.blocks) {
    const block = reading.get("block", id);
    const seed = seeds[block?.mark?.hash ?? ""];
    if (block?.seed === undefined && typeof seed === "string") reading.amend<"block">(id, { seed });
  }
}
