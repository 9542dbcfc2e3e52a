// The stack's agents, and those that hold a name that the fleet wants.
import { unversioned } from "../../resources/claims";
import { agentOf, ofKind } from "../../schema/fleet";
import type { Query, RestClient } from "./client";
import { AGENT_RELATIONS, type AgentState, type Block, toAgent, toBlock, toTool } from "./convert";
import { isBookkeeping, stackTag } from "./marks";
import type { Reading } from "./reading";
import { recordsAmong } from "./records";

/** Up to this many agents are asked for by name; for more, one listing of all is cheaper. */
const FEW_NAMES = 12;

export function listAgents(client: RestClient, filter: Query): Promise<AgentState[]> {
  return client.list("/v1/agents/", { include: AGENT_RELATIONS, ...filter, show_hidden_agents: true });
}

/** All on the server, hidden ones too. Undefined if it does not say. */
export function countAgents(client: RestClient): Promise<number | undefined> {
  return client.get<number>("/v1/agents/count", { show_hidden_agents: true }).catch(() => undefined);
}

export async function readAgents(reading: Reading, stackBlocks: Promise<Block[]>): Promise<void> {
  const list = (filter: Query): Promise<AgentState[]> => listAgents(reading.client, filter);
  const add = (agents: readonly AgentState[]): void => {
    for (const agent of agents) {
      reading.put(toAgent(agent));
      for (const block of agent.blocks ?? []) reading.embeddedBlocks.set(block.id ?? "", block as Block);
      for (const tool of agent.tools ?? [])
        if (!reading.get("tool", tool.id)) reading.put(toTool(tool, reading.fleet.stack));
    }
  };
  const declared = ofKind(reading.fleet.resources, "agent");
  const [tagged, blocks] = await Promise.all([list({ tags: [stackTag(reading.fleet.stack)] }), stackBlocks]);
  add(reading.narrow(tagged, toAgent));

  const index = reading.index();
  const missing = declared
    .map(({ name, formerNames }) => [name, ...formerNames])
    .filter((names) => !index.firstMarked("agent", names));
  const names = new Set([...missing.flat(), ...reading.lookedUp("agent", "name")]);
  const ids = new Set([
    ...reading.lookedUp("agent", "id"),
    ...recordsAmong("attachment", blocks).map(({ mark }) => mark.agentId),
  ]);
  const asked = reading.cache.tally("agents by name", names);
  const isWanted = ({ name }: AgentState): boolean => names.has(name) || names.has(unversioned(name));
  // Without their relations agents cost the server a tenth as much, and as a rule none of them is wanted.
  const listAll = async (): Promise<AgentState[]> => {
    const wanted = new Set((await list({ include: ["agent.tags"] })).filter(isWanted).map(({ name }) => name));
    const filters = wanted.size > FEW_NAMES ? [{}] : [...wanted].map((name) => ({ name }));
    return (await Promise.all(filters.map((filter) => list(filter)))).flat().filter(isWanted);
  };
  if (missing.length > 0) expectNewAgents(reading);
  const byName = async (): Promise<AgentState[]> => {
    const named = (await Promise.all([...names].map((name) => list({ name })))).flat();
    const isFound = (wanted: readonly string[]): boolean => named.some(({ name }) => wanted.includes(name));
    // Only a full listing finds lettactl's versioned names.
    return reading.options.adopt && !missing.every(isFound) ? listAll() : named;
  };
  const found = await Promise.all([
    names.size > 0 && asked > FEW_NAMES ? listAll() : byName(),
    ...[...ids].map((id) => reading.retrieve<AgentState>("/v1/agents/", id, { include: AGENT_RELATIONS })),
  ]);
  add(found.flat());
  add(await strayAgents(reading, new Set(missing.flat()), blocks));
}

/** An agent that lost its tags by hand, and was renamed or has left the code, is found through its private blocks. */
async function strayAgents(
  reading: Reading,
  missing: ReadonlySet<string>,
  stackBlocks: readonly Block[],
): Promise<AgentState[]> {
  const index = reading.index();
  const traces = stackBlocks.filter((block) => {
    const mark = isBookkeeping(block) ? undefined : toBlock(block).mark;
    const agent = mark && !mark.kept ? agentOf(mark.name) : undefined;
    return (
      agent !== undefined && !index.firstMarked("agent", [agent]) && (!reading.fleet.partial || missing.has(agent))
    );
  });
  const holders = await Promise.all(
    traces.map(({ id }) => reading.client.list<AgentState>(`/v1/blocks/${id}/agents`, { include: AGENT_RELATIONS })),
  );
  return holders.flat().filter((agent) => toAgent(agent).mark?.stack === reading.fleet.stack);
}

/** Asks early for what new agents need. A failure shows when the answer is awaited. */
function expectNewAgents(reading: Reading): void {
  reading.client.models().catch(() => undefined);
  if (reading.fleet.resources.some(({ spec }) => "embedding" in spec))
    reading.client.embeddings().catch(() => undefined);
}
