import type { Construct } from "constructs";
import type * as raw from "./generated";
import { checkProps } from "./private/props";
import { secretOf, secretsOf } from "./private/values";
import type { Secret } from "./secret";

export interface McpTransportOptions {
  /**
   * Read each `${NAME}` in the URL, command and arguments as a secret from the environment.
   * @default false
   */
  readonly expandEnv?: boolean;
}

export interface McpHttpOptions extends McpTransportOptions {
  /**
   * The server's token.
   * @default - none
   */
  readonly token?: Secret;
  /**
   * The header that carries the token.
   * @default - `Authorization`, as a bearer token
   */
  readonly authHeader?: string;
  /**
   * Further headers. Their values are synthesized.
   * @default - none
   */
  readonly headers?: Record<string, string>;
  /**
   * Further headers whose values are secret.
   * @default - none
   */
  readonly secretHeaders?: Record<string, Secret>;
}

export interface McpStdioOptions extends McpTransportOptions {
  /**
   * The program's arguments.
   * @default - none
   */
  readonly args?: string[];
  /**
   * Its environment. The values are synthesized.
   * @default - none
   */
  readonly env?: Record<string, string>;
  /**
   * Environment variables whose values are secret.
   * @default - none
   */
  readonly secretEnv?: Record<string, Secret>;
}

type Connection = Omit<raw.mcpServer.McpServerConfig, "name">;

/** How Letta reaches an MCP server. */
export class McpTransport {
  /** Streamable HTTP. */
  public static http(url: string, options: McpHttpOptions = {}): McpTransport {
    return new McpTransport((scope) => httpConnection(scope, "streamable_http", url, options));
  }

  /** Server-sent events. */
  public static sse(url: string, options: McpHttpOptions = {}): McpTransport {
    return new McpTransport((scope) => httpConnection(scope, "sse", url, options));
  }

  /** A program that runs on Letta's machine. */
  public static stdio(command: string, options: McpStdioOptions = {}): McpTransport {
    return new McpTransport((scope) => {
      checkProps(scope, options, ["args", "env", "secretEnv", "expandEnv"], "transport");
      const { args, env, expandEnv } = options;
      const secretEnv = secretsOf(scope, "secretEnv", options.secretEnv);
      return { transport: "stdio", command, args, env, expandEnv, secretEnv };
    });
  }

  /** @internal */
  public readonly _connection: (scope: Construct) => Connection;

  private constructor(connection: (scope: Construct) => Connection) {
    this._connection = connection;
  }
}

function httpConnection(scope: Construct, transport: string, url: string, options: McpHttpOptions): Connection {
  checkProps(scope, options, ["token", "authHeader", "headers", "secretHeaders", "expandEnv"], "transport");
  const { authHeader, headers, expandEnv } = options;
  const token = secretOf(scope, "token", options.token);
  const secretHeaders = secretsOf(scope, "secretHeaders", options.secretHeaders);
  return { transport, url, authHeader, headers, expandEnv, token, secretHeaders };
}
