// A fleet as a picture: agents, and what they use.
import type { FleetConfig } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import { isPending, pendingKeys } from "../schema/values";

export interface GraphNode {
  /** Unique in the graph, and safe in any format. */
  readonly id: string;
  readonly stack: string;
  readonly kind: Kind;
  readonly name: string;
  /** An agent's model, a block's owner, an MCP server's transport. */
  readonly detail?: string;
  /** The stack refers to it without owning it. */
  readonly external: boolean;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  /** From an agent to what it uses. */
  readonly edges: readonly { readonly from: string; readonly to: string }[];
}

export interface GraphSource {
  /** The name by which other stacks of the app refer to it. */
  readonly name: string;
  readonly fleet: FleetConfig;
  /** By key. */
  readonly names: ReadonlyMap<string, string>;
}

/** Each source comes after those that it refers to. */
export function buildGraph(sources: readonly GraphSource[]): Graph {
  const nodes: GraphNode[] = [];
  const ids = new Map<string, string>();
  const edges = new Map<string, Graph["edges"][number]>();
  for (const { name: source, fleet, names } of sources) {
    const add = (key: string, node: Omit<GraphNode, "id" | "stack">): void => {
      ids.set(`${source}/${key}`, `n${nodes.length}`);
      nodes.push({ id: `n${nodes.length}`, stack: fleet.stack, ...node });
    };
    for (const { key, kind, config, origin } of fleet.declarations) {
      if (kind === "attachment") continue;
      const { model, owner, transport } = config as { model?: string; owner?: string; transport?: string };
      const detail = model ?? (owner && `owner ${owner}`) ?? transport;
      add(key, { kind, name: names.get(key) ?? origin.where, detail: known(detail), external: false });
    }
    for (const { key, kind, config, origin } of fleet.lookups) {
      const drawn = ids.get(pendingKeys(config.id ?? "")[0] ?? "");
      if (drawn) ids.set(`${source}/${key}`, drawn);
      else add(key, { kind, name: known(config.name ?? config.id) ?? origin.where, external: true });
    }
    for (const { key, kind, config } of fleet.declarations) {
      if (kind !== "agent" && kind !== "attachment") continue;
      const from = ids.get(`${source}/${kind === "agent" ? key : config.agent}`);
      const tools = config.tools?.map((tool) => tool.tool ?? tool.mcp_server) ?? [];
      const own = kind === "agent" ? [config.archive] : [];
      for (const used of [...(config.shared_blocks ?? []), ...(config.folders ?? []), ...own, ...tools]) {
        const to = used && ids.get(`${source}/${used}`);
        if (from && to) edges.set(`${from} ${to}`, { from, to });
      }
    }
  }
  return { nodes, edges: [...edges.values()] };
}

function known(text: string | undefined): string | undefined {
  return text === undefined || isPending(text) ? undefined : text;
}
