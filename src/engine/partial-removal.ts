// Destroying a fleet that is only a part of its stack takes that part, and nothing that the rest uses.
import type { Live } from "../resources/live";
import { WorldIndex } from "../resources/world-index";
import { agentOf, type Fleet, type FleetConfig, isCanaryStack, ofKind } from "../schema/fleet";
import type { Target } from "../targets/target";

/** `empty` declares nothing. `prefix` is what the stack puts before the names that `config` declares. */
export async function limitRemoval(empty: Fleet, config: FleetConfig, target: Target, prefix = ""): Promise<Fleet> {
  const { partial, onlyAgents, declarations } = config;
  if (!partial && !onlyAgents) return empty;
  const chosen = declarations.filter(({ key }) => onlyAgents?.includes(key) ?? true);
  const agents = new Set(ofKind(chosen, "agent").map(({ config }) => prefix + config.name.normalize("NFC")));
  // Only YAML is partial, and its keys are `kind.name`.
  const declared = new Set(chosen.map(({ key }) => key.normalize("NFC")));

  const { ours } = new WorldIndex(await target.read(empty, {}), empty.stack);
  const staying = ofKind(ours, "agent").filter(({ mark }) => !agents.has(mark?.name ?? ""));
  const used = new Set(
    staying.flatMap(({ id, archive, blocks, folders, tools }) => [id, archive, ...blocks, ...folders, ...idsOf(tools)]),
  );
  const goes = (live: Live): boolean => {
    const name = live.mark?.name ?? "";
    if ([live.id, ...(live.kind === "mcp_server" ? idsOf(live.tools) : [])].some((id) => used.has(id))) return false;
    if (live.kind === "agent" || isCanaryStack(empty.stack)) return true;
    return agents.has(agentOf(name) ?? "") || declared.has(`${live.kind}.${name}`);
  };
  const leftOut = ours.filter((live) => !goes(live));
  return { ...empty, leftOut: leftOut.map(({ kind, mark }) => ({ kind, name: mark?.name ?? "", formerNames: [] })) };
}

function idsOf(items: readonly { readonly id: string }[]): string[] {
  return items.map(({ id }) => id);
}
