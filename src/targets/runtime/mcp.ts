// MCP servers on the embedded runtime, which keeps them for each agent in its settings file.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { AgentMcpServer } from "../../resources/agent-harness";
import { type Connection, flattenConnection, revealConnection } from "../../resources/mcp-server";
import { LettaformError, messageOf, suggest } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import type { EmbeddedRuntime } from "./embedded";

export interface McpConfig {
  readonly name: string;
  readonly transport?: string;
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

export function connectionOfConfig({
  transport = "stdio",
  args = [],
  headers = {},
  env = {},
  ...rest
}: McpConfig): Connection {
  return flattenConnection({
    ...rest,
    transport: transport === "http" ? "streamable_http" : transport,
    args,
    headers,
    env,
  });
}

export class McpSettings {
  private readonly offers = new Map<string, Promise<readonly string[]>>();

  public constructor(
    private readonly embedded: EmbeddedRuntime,
    private readonly context: RunContext,
  ) {}

  /** Each agent's servers, by its id. */
  public async readAll(): Promise<Map<string, readonly McpConfig[]>> {
    const { config, backend } = this.embedded.folders;
    const path = join(config, "settings.json");
    let agents: { agentId: string; baseUrl?: string; mcpServers?: McpConfig[] }[];
    try {
      ({ agents = [] } = JSON.parse(await readFile(path, "utf8")));
    } catch (error) {
      // A syntax error quotes the file, which holds tokens.
      throw new LettaformError(
        `Cannot read ${path}: ${error instanceof SyntaxError ? "it is not JSON" : messageOf(error)}.`,
      );
    }
    const ours = agents.filter(({ baseUrl }) => baseUrl === `local:${backend}`);
    return new Map(ours.map(({ agentId, mcpServers = [] }) => [agentId, mcpServers]));
  }

  /** Leaves the agent's other servers as they are. */
  public async change(
    agentId: string,
    set: readonly (readonly [string, AgentMcpServer])[],
    remove: readonly string[],
  ): Promise<void> {
    const servers = set.map(([name, { connection }]) => this.configOf(name, connection));
    await this.embedded.ask({ change: { agentId, servers, remove } });
  }

  /** The runtime connects only when an agent calls, so a wrong token or tool name would otherwise pass unseen. */
  public async check(name: string, { connection, tools, bestEffort }: AgentMcpServer): Promise<void> {
    const config = this.configOf(name, connection);
    const key = JSON.stringify(config);
    const offer = this.offers.get(key) ?? this.embedded.ask({ probe: config }).then(({ tools = [] }) => tools);
    this.offers.set(key, offer);
    try {
      const offered = await offer.catch((error: unknown) => {
        throw new LettaformError(`Cannot list the tools of the MCP server "${name}": ${messageOf(error)}`);
      });
      const absent = tools.find((tool) => !offered.includes(tool));
      if (absent === undefined) return;
      throw new LettaformError(`The MCP server "${name}" offers no tool named "${absent}".`, {
        hint: suggest(absent, offered) ?? `It offers: ${offered.join(", ") || "none"}.`,
      });
    } catch (error) {
      if (!bestEffort) throw error;
      // The server's own words may hold its address or token.
      const message = `The MCP server "${name}" cannot be reached, or lacks a named tool. It is set up all the same.`;
      this.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
    }
  }

  private configOf(name: string, connection: Connection): McpConfig {
    const { transport, url, headers, command, args, env } = revealConnection(connection);
    if (transport !== "stdio") return { name, transport: transport === "sse" ? "sse" : "http", url, headers };
    // A relative command or argument means what it does in the project.
    return { name, transport, command, args, env, cwd: dirname(dirname(this.embedded.folders.root)) };
  }
}
