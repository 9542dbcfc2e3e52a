import type { Construct } from "constructs";
import { FleetObject, type IFleetObject, type NamedProps } from "./fleet-object";
import * as raw from "./generated";
import type { McpTransport } from "./mcp-transport";
import { defaultName } from "./private/addresses";
import { declare } from "./private/declare";
import { declareLookup, referenceTo } from "./private/lookup";
import { checkProps, hasMember } from "./private/props";
import { NAMED_PROPS } from "./private/values";
import type { ITool, ToolOptions } from "./tool";

export interface IMcpServer extends IFleetObject {
  /** The same as `id`. */
  readonly mcpServerId: string;
  /** One of its tools. */
  tool(name: string, options?: ToolOptions): ITool;
  /** Some of its tools. */
  tools(names: string[], options?: ToolOptions): ITool;
  /** Every tool that it offers. */
  allTools(options?: ToolOptions): ITool;
}

export interface McpServerProps extends NamedProps {
  /** How Letta reaches it. */
  readonly transport: McpTransport;
  /**
   * Change it to send the secrets again to a server that masks them.
   * @default - none
   */
  readonly secretsVersion?: string;
}

/** What owned and existing MCP servers have in common. */
export abstract class McpServerBase extends FleetObject implements IMcpServer {
  public get mcpServerId(): string {
    return this.id;
  }

  public tool(name: string, options: ToolOptions = {}): ITool {
    return new McpTools(this, [name], options);
  }

  public tools(names: string[], options: ToolOptions = {}): ITool {
    return new McpTools(this, names, options);
  }

  public allTools(options: ToolOptions = {}): ITool {
    return new McpTools(this, undefined, options);
  }
}

/** An MCP server whose tools agents can use. */
export class McpServer extends McpServerBase {
  /** Refers to a registered server without owning it. */
  public static fromName(scope: Construct, id: string, name: string): IMcpServer {
    return new ExistingMcpServer(scope, id, { name });
  }

  /** Refers to a registered server without owning it. */
  public static fromId(scope: Construct, id: string, mcpServerId: string): IMcpServer {
    return new ExistingMcpServer(scope, id, { id: mcpServerId });
  }

  public readonly name: string;

  public constructor(scope: Construct, id: string, props: McpServerProps) {
    super(scope, id);
    checkProps(this, props, [...NAMED_PROPS, "transport", "secretsVersion"]);
    const { name = defaultName(this), transport, renamedFrom, removalPolicy, secretsVersion } = props;
    if (!hasMember(transport, "_connection")) {
      throw new Error(`${this.node.path}: transport takes McpTransport.http(), .sse() or .stdio().`);
    }
    this.name = name;
    const config = { ...transport._connection(this), name, renamedFrom, removalPolicy, secretsVersion };
    declare(this, raw.mcpServer.McpServer, config, { name, formerName: renamedFrom });
  }
}

class ExistingMcpServer extends McpServerBase {
  public constructor(scope: Construct, id: string, lookup: raw.dataLettaMcpServer.DataLettaMcpServerConfig) {
    super(scope, id);
    declareLookup(this, "mcp_server", lookup);
  }
}

class McpTools implements ITool {
  public constructor(
    private readonly server: IMcpServer,
    private readonly names: string[] | undefined,
    private readonly options: ToolOptions,
  ) {}

  public bind(scope: Construct): raw.agent.AgentTools {
    checkProps(scope, this.options, ["requiresApproval"], `tools.${this.server.node.id}`);
    return { ...this.options, mcpServer: referenceTo(scope, "mcp_server", this.server), names: this.names };
  }
}
