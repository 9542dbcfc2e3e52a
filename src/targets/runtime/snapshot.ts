// Reads agents for an export, and undoes what adapt.ts did: equal copies become one shared block or folder again.

import pLimit from "p-limit";
import type { LiveAgent, LiveBlock, LiveFolder } from "../../resources/live";
import { isUsedBy } from "../../resources/model-provider";
import { ofKind, privateName } from "../../schema/fleet";
import type { Spec } from "../../schema/resources";
import { checkLabel } from "../../schema/shapes";
import { canonicalJson, hashOf } from "../../schema/values";
import { FILES_AT_ONCE } from "../memory-files";
import type { Snapshot, SnapshotFile } from "../snapshot";
import { parseFolderIndex } from "./adapt-memory";
import { listAllAgents } from "./agents";
import { blockPath, INDEX_FILE } from "./block-file";
import type { Connection } from "./disk";
import { RuntimeFeatures } from "./features";
import type { McpSettings } from "./mcp";
import { AGENTS_READ_AT_ONCE, AgentMemory } from "./memory";
import { readProviders } from "./providers";
import { readAgent } from "./read";
import { manifestOf, markOf } from "./tags";

interface HeldFolder {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly files: SnapshotFile[];
  /** Where it is in the agent's memory. */
  readonly prefix: string;
}

export async function readSnapshot(
  connection: Connection,
  mcp: McpSettings | undefined,
  ids: readonly string[],
): Promise<Snapshot> {
  const [all, mcpServers] = await Promise.all([listAllAgents(connection), mcp?.readAll()]);
  const wanted = ids.flatMap((id) => all.find((agent) => agent.id === id) ?? []);
  const read = await pLimit(AGENTS_READ_AT_ONCE).map(wanted, async (agent) => {
    const memory = new AgentMemory(connection, agent.id);
    // With no manifest to go by, every file that the prompt shows is a block.
    const paths = markOf(agent) ? [] : await memory.list();
    const labels = paths
      .map((path) => path.slice(0, -3))
      .filter((stem, at) => !checkLabel(stem) && blockPath(stem) === paths[at]);
    const spec = { memory: Object.fromEntries(labels.map((label) => [label, { owner: "agent" }])) } as Spec<"agent">;
    const objects = await readAgent(agent, memory, spec, mcpServers?.get(agent.id));
    const files = manifestOf(agent).files.filter(({ kept }) => !kept);
    const folders = await readFolders(
      memory,
      files.map(({ path }) => path),
    );
    const schedules = markOf(agent)?.schedules && (await new RuntimeFeatures(connection.client).schedules(agent.id));
    const own = files.filter(({ path }) => !folders.some(({ prefix }) => path.startsWith(prefix)));
    return { agent: { ...(objects[0] as LiveAgent), schedules }, own, blocks: ofKind(objects, "block"), folders };
  });

  const sharedId = ({ mark, name, description, value }: LiveBlock): string | undefined =>
    mark?.owner === "code" ? `block-${hashOf(canonicalJson([mark.stack, name, description, value]))}` : undefined;
  const uses = new Map<string | undefined, number>();
  for (const { blocks, folders } of read) {
    for (const id of [...blocks.map(sharedId), ...folders.map(({ id }) => id)]) uses.set(id, (uses.get(id) ?? 0) + 1);
  }
  const isShared = (id: string | undefined): id is string => id !== undefined && (uses.get(id) ?? 0) > 1;
  const objects = read.flatMap(({ agent, blocks: held, folders: heldFolders }) => {
    const { mark } = agent;
    const blocks = held
      .filter(({ id }) => agent.blocks.includes(id))
      .map((block): LiveBlock => {
        const id = sharedId(block);
        return block.mark && isShared(id)
          ? { ...block, id, mark: { ...block.mark, name: block.name.replaceAll("/", "-") } }
          : block;
      });
    const folders = heldFolders.map(({ id, name, description, files }): LiveFolder => {
      const listed = Object.fromEntries(files.map((file) => [file.name, { id: "", hash: "" }]));
      const marked = mark && {
        v: mark.v,
        stack: mark.stack,
        name: isShared(id) ? name : privateName(mark.name, name),
        files: listed,
      };
      return { kind: "folder", id, name, description, files: [], mark: marked };
    });
    const idsOf = (items: readonly { readonly id: string }[]): string[] => items.map(({ id }) => id);
    const links = { blocks: idsOf(blocks).filter(isShared), folders: idsOf(folders) };
    return [
      { ...agent, blocks: idsOf(blocks), folders: links.folders, mark: mark && { ...mark, ...links } },
      ...blocks,
      ...folders,
    ];
  });
  const filesOf = new Map(read.flatMap(({ folders }) => folders.map(({ id, files }) => [id, files] as const)));
  const agents = read.map(({ agent }) => agent);
  const stacks = new Set(agents.flatMap(({ mark }) => mark?.stack ?? []));
  const providers = await Promise.all(
    [...stacks].map((stack) => readProviders(connection, { stack, resources: [] }, all)),
  );
  return {
    objects: [...objects, ...providers.flat().filter((provider) => isUsedBy(provider, agents))],
    blocksAreFiles: true,
    readFiles: async ({ id }) => filesOf.get(id) ?? [],
    readMemoryFiles: ({ id }) => {
      const memory = new AgentMemory(connection, id);
      const { own = [] } = read.find(({ agent }) => agent.id === id) ?? {};
      return pLimit(FILES_AT_ONCE).map(own, async (entry) => ({ ...entry, bytes: await memory.read(entry.path) }));
    },
  };
}

async function readFolders(memory: AgentMemory, paths: readonly string[]): Promise<HeldFolder[]> {
  const folders: HeldFolder[] = [];
  for (const index of paths.filter((path) => path.endsWith(`/${INDEX_FILE}`))) {
    const heading = parseFolderIndex((await memory.readText(index)) ?? "");
    if (!heading) continue;
    const prefix = index.slice(0, -INDEX_FILE.length);
    const files: SnapshotFile[] = [];
    for (const path of paths.filter((each) => each.startsWith(prefix) && each !== index).sort()) {
      const name = path.slice(prefix.length).replace(/(?<=\.md|^\.git.*)\.txt$/i, "");
      files.push({ name, content: await memory.read(path) });
    }
    const hashes = files.map(({ name, content }) => [name, hashOf(content ?? "")]);
    folders.push({ id: `folder-${hashOf(canonicalJson([heading, hashes]))}`, ...heading, files, prefix });
  }
  return folders;
}
