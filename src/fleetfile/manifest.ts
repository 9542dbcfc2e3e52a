// Names and ids after a deploy, in the format of lettactl's manifest.
import { statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, format, parse, resolve } from "node:path";
import type { NamedId } from "../resources/live";
import { WorldIndex } from "../resources/world-index";
import { LettaformError } from "../schema/diagnostics";
import { agentOf, type FleetConfig, ofKind } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import type { Snapshot } from "../targets/snapshot";
import type { FleetInput } from "./read";

/** Checked before the deploy, so that a bad path costs nothing. */
export function manifestPath(input: FleetInput, given: string | true, cwd: string): string {
  const file = resolve(cwd, "path" in input ? input.path : "agents.yml");
  const { dir, name } = parse(file);
  const path = given === true ? format({ dir, name, ext: ".manifest.json" }) : resolve(cwd, given);
  if (/\.ya?ml$/i.test(path) || path === file || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new LettaformError(`The manifest cannot be written to ${path}.`, { hint: "Name a .json file." });
  }
  return path;
}

type Declared = readonly { readonly kind: Kind; readonly name: string; readonly id?: string }[];

export async function writeManifest(
  path: string,
  configFile: string,
  fleet: FleetConfig,
  declared: Declared,
  snapshot: Snapshot,
): Promise<void> {
  const index = new WorldIndex(snapshot, fleet.stack);
  const listed = <T extends NamedId>(items: readonly T[]): T[] =>
    [...new Map(items.map((item) => [item.id, item])).values()].sort((a, b) => a.name.localeCompare(b.name, "en"));
  const plain = ({ name, id }: NamedId): NamedId => ({ name, id });
  const agents = listed(ofKind(snapshot.objects, "agent")).map((agent) => ({
    ...plain(agent),
    tools: listed(agent.tools.map(plain)),
    blocks: listed(index.all("block", agent.blocks)).map((block) => {
      const shared = block.mark ? agentOf(block.mark.name) === undefined : (block.usedBy?.length ?? 0) > 1;
      return { ...plain(block), shared, agent: shared ? undefined : agent.name };
    }),
    archives: index.all("archive", [agent.archive]).map(plain),
    folders: listed(index.all("folder", agent.folders).map(plain)),
  }));
  const ownOf = (kind: Kind): NamedId[] =>
    declared.flatMap(({ name, id, ...each }) => (each.kind === kind && id ? [{ name, id }] : []));
  const manifest = {
    manifest_version: 1,
    generated_at: new Date().toISOString(),
    config_file: configFile,
    base_path: fleet.root,
    agents,
    resources: {
      tools: listed([...ownOf("tool"), ...agents.flatMap(({ tools }) => tools)]),
      blocks: listed([
        ...ownOf("block").map((block) => ({ ...block, shared: true })),
        ...agents.flatMap(({ blocks }) => blocks),
      ]),
      archives: listed([...ownOf("archive"), ...agents.flatMap(({ archives }) => archives)]),
      folders: listed([...ownOf("folder"), ...agents.flatMap(({ folders }) => folders)]),
      mcp_servers: listed(ownOf("mcp_server")),
    },
  };
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${JSON.stringify(manifest, undefined, 2)}\n`);
}
