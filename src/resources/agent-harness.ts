// What only an agent on the runtime has: the runtime's instructions in its prompt, and MCP servers of its own.
import type { Spec } from "../schema/resources";
import { canonicalJson } from "../schema/values";
import type { HarnessWork } from "./change";
import type { LiveAgent } from "./live";
import type { Connection } from "./mcp-server";
import type { Findings, Scope } from "./scope";

export interface AgentMcpServer {
  readonly connection: Connection;
  /** The tools that the code names, which the server must offer. */
  readonly tools: readonly string[];
  /** A failed check of the server is only a warning. */
  readonly bestEffort?: boolean;
}

/** An agent once a target has made its MCP servers part of it. */
export type HarnessSpec = Spec<"agent"> & { readonly mcp_servers?: Readonly<Record<string, AgentMcpServer>> };

export function planHarness(
  spec: HarnessSpec,
  agent: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): HarnessWork {
  const wanted = spec.memory_instructions ?? true;
  const held = agent?.memoryInstructions ?? wanted;
  const memoryInstructions = findings.compare("memory_instructions", held, wanted) ? wanted : undefined;

  const declared = new Map(Object.entries(spec.mcp_servers ?? {}));
  const setMcpServers = [...declared].filter(([name, server]) => differs(name, server, agent, scope, findings));
  const removeMcpServers = (agent?.mcpServers ?? [])
    .filter(({ name, tools }) => tools && !declared.has(name))
    .map(({ name }) => name);
  for (const name of removeMcpServers) findings.differences.push({ field: "mcp_servers", before: name });
  return { memoryInstructions, setMcpServers, removeMcpServers };
}

function differs(
  name: string,
  { connection, tools }: AgentMcpServer,
  agent: LiveAgent | undefined,
  { options }: Scope,
  findings: Findings,
): boolean {
  const live = agent?.mcpServers?.find((server) => server.name === name);
  if (!live?.connection) {
    findings.differences.push({ field: "mcp_servers", after: name, drift: live !== undefined });
    return true;
  }
  if (!live.tools && !options.adopt) {
    const message = `The agent already has an MCP server "${name}", which is not managed by lettaform.`;
    findings.report.error(["tools"], message, "Run once with --adopt to take it over.");
  }
  // Any part may hold a secret, so only their names are shown.
  const changed = Object.keys({ ...connection, ...live.connection }).filter(
    (part) => connection[part]?.reveal() !== live.connection?.[part]?.reveal(),
  );
  if (live.tools && canonicalJson(live.tools) !== canonicalJson(tools)) changed.push("tools");
  if (live.tools && changed.length === 0) return false;
  findings.differences.push({
    field: `mcp_servers.${name}`,
    note: live.tools ? `changed: ${changed.join(", ")}` : "adopted",
  });
  return true;
}
