// Reads the runtime's agents, and presents the files in their memory as blocks and memory files.

import pLimit from "p-limit";
import { declaredFiles } from "../../resources/agent-files";
import { unversioned } from "../../resources/claims";
import type { Live, LiveAgent, LiveBlock, World } from "../../resources/live";
import { type AgentMark, MARK_VERSION } from "../../resources/marks";
import { LettaformError } from "../../schema/diagnostics";
import { type Fleet, ofKind, privateName } from "../../schema/fleet";
import type { Spec } from "../../schema/resources";
import { hashOf } from "../../schema/values";
import { readFeatures } from "../features";
import { readFiles, settled } from "../memory-files";
import { ReadCache } from "../read-cache";
import type { ReadOptions } from "../target";
import { listAllAgents, withoutInternal } from "./agents";
import { blockPath, FILE_LIMIT, INDEX_FILE, parseBlock } from "./block-file";
import type { Connection } from "./disk";
import { RuntimeFeatures } from "./features";
import { splitPrompt } from "./instructions";
import { connectionOfConfig, type McpConfig, type McpSettings } from "./mcp";
import { AGENTS_READ_AT_ONCE, AgentMemory, sameLines } from "./memory";
import type { RuntimeAgent } from "./protocol";
import { readProviders } from "./providers";
import { settingsOf } from "./settings";
import { type BlockEntry, MERGING_TAG, manifestOf, markOf, RUNTIME_TAGS, stackOf, withoutMarks } from "./tags";

export async function readWorld(
  connection: Connection,
  mcp: McpSettings | undefined,
  fleet: Fleet,
  options: ReadOptions,
): Promise<World> {
  const { cache = new ReadCache() } = options;
  const [agents, mcpServers] = await cache.once("agents", () =>
    Promise.all([listAllAgents(connection), mcp?.readAll()]),
  );
  const specs = new Map(
    ofKind(fleet.resources, "agent").flatMap(({ name, formerNames, spec }) =>
      [name, ...formerNames].map((each) => [each, spec] as const),
    ),
  );
  const lookedUp = new Set(fleet.lookups.map(({ config }) => config.id ?? config.name));
  const concerned = cache.narrow(agents, fleet.stack, options.only, (agent) => ({
    ...agent,
    kind: "agent",
    mark: stackOf(agent) === fleet.stack ? markOf(agent) : undefined,
  }));
  const objects = await pLimit(AGENTS_READ_AT_ONCE).map(withoutInternal(concerned), async (agent): Promise<Live[]> => {
    const ours = stackOf(agent) === fleet.stack;
    const named = specs.get(agent.name) ?? specs.get(unversioned(agent.name));
    if (!ours && !named && !lookedUp.has(agent.id) && !lookedUp.has(agent.name)) return [];
    const mark = markOf(agent);
    const spec = mark?.stack === fleet.stack ? specs.get(mark.name) : options.adopt ? named : undefined;
    if (!spec && (!ours || fleet.partial)) return [liveAgent(agent)];
    const [live, ...blocks] = await readAgent(
      agent,
      new AgentMemory(connection, agent.id),
      spec,
      mcpServers?.get(agent.id),
    );
    const features = await readFeatures(new RuntimeFeatures(connection.client), live as LiveAgent, spec);
    return [{ ...(live as LiveAgent), ...features }, ...blocks];
  });
  return { objects: [...objects.flat(), ...(await readProviders(connection, fleet, agents))], blocksAreFiles: true };
}

/** The agent alone, without what is in its memory. */
export function liveAgent(agent: RuntimeAgent): LiveAgent {
  const mark = markOf(agent);
  return {
    kind: "agent",
    id: agent.id,
    name: agent.name,
    mark,
    settings: settingsOf(agent),
    memoryInstructions: splitPrompt(agent.system).withInstructions,
    tags: withoutMarks(agent.tags).filter((tag) => !RUNTIME_TAGS.includes(tag) || mark?.tags?.includes(tag)),
    blocks: [],
    folders: [],
    tools: [],
    rules: [],
    mergeUnfinished: agent.tags.includes(MERGING_TAG),
    native: agent,
  };
}

export async function readAgent(
  agent: RuntimeAgent,
  memory: AgentMemory,
  spec: Spec<"agent"> | undefined,
  configs: readonly McpConfig[] = [],
): Promise<Live[]> {
  const live = liveAgent(agent);
  const manifest = manifestOf(agent);
  if (!live.mark) await checkLayout(agent, memory);

  const isCommitted = memory.committedCheck();
  const read = (entry: BlockEntry): Promise<LiveBlock[]> =>
    readBlock(memory, entry.label, entry, live.mark, isCommitted);
  const blocks = (await Promise.all(manifest.blocks.map(read))).flat();
  const held = new Set(manifest.blocks.map(({ path }) => path.toLowerCase()));
  for (const label of Object.keys(spec?.memory ?? {})) {
    if (held.has(blockPath(label).toLowerCase())) continue;
    const [found] = await readBlock(memory, label);
    // A deploy that stopped while moving a block has left an exact copy, which the next one takes up.
    const isCopy = live.mark?.unfinished && blocks.some(({ mark, value }) => mark && value === found?.value);
    if (found && !isCopy) blocks.push(found);
  }

  // Only these are read many at a time.
  const small = new Set(
    (spec ? declaredFiles(spec) : []).flatMap(({ path, owner, content }) =>
      owner === "code" && (typeof content === "string" ? content.length : content.size) <= FILE_LIMIT ? path : [],
    ),
  );
  const files = await readFiles(agent.id, manifest.files, spec, (path) =>
    memory.read(path, small.has(path) || undefined),
  );

  const mcpServers = [...new Set([...manifest.mcpServers, ...configs].map(({ name }) => name))].map((name) => {
    const config = configs.find((each) => each.name === name);
    const tools = manifest.mcpServers.find((each) => each.name === name)?.tools;
    return { name, tools, connection: config && connectionOfConfig(config) };
  });
  const attached = blocks.filter(({ mark }) => !mark?.kept).map(({ id }) => id);
  return [{ ...live, blocks: attached, files, mcpServers }, ...blocks];
}

/** Giving such an agent a root index would take its `system/` files out of its prompt. */
async function checkLayout(agent: RuntimeAgent, memory: AgentMemory): Promise<void> {
  const disabled = agent.tags.includes("memfs:disabled");
  if (!disabled && (await memory.read(INDEX_FILE))) return;
  if (!disabled && !(await memory.list()).some((path) => path.startsWith("system/"))) return;
  const reason = disabled ? "its memory files are switched off" : "its memory is in the older system/ layout";
  throw new LettaformError(`The agent "${agent.name}" (${agent.id}) cannot be adopted: ${reason}.`);
}

async function readBlock(
  memory: AgentMemory,
  label: string,
  entry?: BlockEntry,
  owner?: AgentMark,
  isCommitted = memory.committedCheck(),
): Promise<LiveBlock[]> {
  const path = entry?.path ?? blockPath(label);
  let file = await memory.readText(path);
  if (file === undefined && (!entry || entry.pending)) return [];
  // The model sees HEAD, so a code-owned text that is right on disk may still have drifted.
  if (file !== undefined && entry?.owner === "code" && hashOf(parseBlock(label, file).value) === entry.hash) {
    const committed = (await isCommitted(path, file)) ? file : await memory.readCommitted(path);
    if (committed === undefined || !sameLines(committed, file)) file = committed;
  }
  const block = parseBlock(label, file ?? "");
  const deployed = entry && settled(entry, hashOf(block.value));
  const mark = deployed &&
    owner && {
      v: MARK_VERSION as typeof MARK_VERSION,
      stack: owner.stack,
      name: privateName(owner.name, label),
      owner: deployed.owner,
      hash: deployed.hash,
      kept: deployed.kept,
      unfinished: deployed.pending,
    };
  const key = entry?.key ?? path;
  return [
    {
      kind: "block",
      id: `${memory.agentId}:${key}`,
      name: label,
      mark,
      usedBy: entry?.kept ? [] : [memory.agentId],
      ...block,
      seed: deployed?.seed,
      missing: file === undefined,
      native: { key, path },
    },
  ];
}
