import type { Desired } from "../schema/fleet";
import type { Spec } from "../schema/resources";
import { REDACTED, SecretValue } from "../schema/values";
import type { Write } from "./change";
import type { LiveMcpServer } from "./live";
import { baseMark, type Findings, markList, type Scope } from "./scope";

export type Connection = Readonly<Record<string, SecretValue>>;

export function planMcpServer(
  desired: Desired<"mcp_server">,
  found: LiveMcpServer | undefined,
  scope: Scope,
  findings: Findings,
): Write<"mcp_server"> | undefined {
  const { spec, name } = desired;
  const live = found?.missing ? undefined : found;
  // On a rename the server deletes whichever other one has the new name.
  const namesake = scope.index.named("mcp_server", name).find((other) => other !== found);
  if (found && namesake) findings.report.error(["name"], `Another MCP server is named "${name}" (${namesake.id}).`);
  findings.compare("name", live?.name ?? name, name);

  const connection = connectionOf(spec);
  const since = findings.differences.length;
  for (const field of new Set([...Object.keys(connection), ...Object.keys(live?.connection ?? {})])) {
    const had = live !== undefined && field in live.connection;
    const [before, after] = [live?.connection[field]?.reveal(), connection[field]?.reveal()];
    const masked = had && before === undefined && after !== undefined;
    if (masked || (after !== undefined && before === after)) continue;
    // What the server holds may be an older secret, so only the declared side is ever shown.
    const open = field === "transport" || (!field.includes(".") && !spec.expand_env);
    const note = had && after !== undefined && field !== "transport" ? "changed" : undefined;
    const shownBefore = field === "transport" ? before : REDACTED;
    findings.differences.push({
      field,
      before: had ? shownBefore : undefined,
      after: after && (open ? after : REDACTED),
      note,
    });
  }
  findings.compare("secrets_version", live?.mark?.secretsVersion, spec.secrets_version);
  const connectionChanged = findings.differences.length > since || live?.mark?.unfinished === true;

  const mark = {
    ...baseMark(scope, name, spec),
    id: live?.id,
    secretsVersion: spec.secrets_version,
    plain: markList(Object.keys({ ...spec.headers, ...spec.env })),
    expanded: spec.expand_env || undefined,
  };
  const write = findings.toWrite<"mcp_server">(scope, desired, found, mark, { connection, connectionChanged });
  return write && !live ? { ...write, action: "create" } : write;
}

/** What the MCP server is reached with, flat, so that each part can be compared without being shown. */
export function connectionOf(spec: Spec<"mcp_server">): Connection {
  const { transport, url, command, args = [], token, auth_header = "Authorization" } = spec;
  const bearer =
    /^authorization$/i.test(auth_header) && !/^(bearer|basic|token) /i.test(token?.reveal() ?? "") ? "Bearer " : "";
  const headers = { ...(token && { [auth_header]: bearer + token.reveal() }), ...spec.headers, ...spec.secret_headers };
  return flattenConnection({ transport, url, command, args, headers, env: { ...spec.env, ...spec.secret_env } });
}

export interface ConnectionParts<T = string> {
  readonly transport: string;
  readonly url?: string;
  readonly command?: string;
  readonly args: readonly string[];
  readonly headers: Readonly<Record<string, T>>;
  readonly env: Readonly<Record<string, T>>;
}

export function flattenConnection({
  transport,
  url,
  command,
  args,
  headers,
  env,
}: ConnectionParts<string | SecretValue>): Connection {
  const prefixed = (prefix: string, values: object): [string, unknown][] =>
    Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]);
  const plain = Object.entries({ transport, url, command, args: args.length > 0 ? JSON.stringify(args) : undefined });
  return Object.fromEntries(
    [...plain, ...prefixed("headers", headers), ...prefixed("env", env)]
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => [field, value instanceof SecretValue ? value : new SecretValue(String(value))]),
  );
}

/** The connection in clear text, for the request that sends it. */
export function revealConnection(connection: Connection): ConnectionParts {
  const under = (prefix: string): Record<string, string> =>
    Object.fromEntries(
      Object.entries(connection).flatMap(([field, value]) =>
        field.startsWith(prefix) ? [[field.slice(prefix.length), value.reveal()]] : [],
      ),
    );
  return {
    transport: connection.transport?.reveal() ?? "",
    url: connection.url?.reveal(),
    command: connection.command?.reveal(),
    args: JSON.parse(connection.args?.reveal() ?? "[]") as string[],
    headers: under("headers."),
    env: under("env."),
  };
}
