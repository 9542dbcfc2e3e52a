// A live MCP server as a declaration. What may be a secret is written only as the name of a variable.
import type { LiveMcpServer } from "../resources/live";
import { revealConnection } from "../resources/mcp-server";
import type { Environment } from "../schema/events";
import type { Config } from "../schema/resources";
import type { SecretConfig } from "../schema/shapes";
import { REDACTED, SecretValue } from "../schema/values";
import { maskArguments, maskUrl } from "../targets/operating/masking";
import { claim } from "./identifiers";
import { looksSecret } from "./read-mcp";
import { variableName } from "./secret-references";
import { unlessEmpty } from "./translation";

/** Shorter values match a variable by chance. */
const SHORTEST_MATCHED = 6;
const PLAIN_SETTING = /^(true|false|\d{1,3}|debug|info|warn(ing)?|error|application\/json|)$/i;

export class Variables {
  /** What the user must set, with what each is for. */
  public readonly unset: string[] = [];
  private readonly taken = new Set<string>();
  private readonly byValue: ReadonlyMap<string, string>;

  public constructor(env: Environment) {
    const entries = Object.entries(env).filter(([name]) => /^[A-Z][A-Z0-9_]*$/.test(name));
    this.byValue = new Map(entries.map(([name, value = ""]) => [value, name]));
    for (const name of Object.keys(env)) this.taken.add(name);
  }

  /** A variable that holds the value already, or else a new name. */
  public nameFor(value: string, server: string, part: string, noun = "MCP server"): string {
    const known = this.holding(value);
    if (known) return known;
    const name = claim(this.taken, [variableName(server, part)], "_");
    this.unset.push(`${name} (${part} of the ${noun} "${server}")`);
    return name;
  }

  public holding(value: string): string | undefined {
    return value.length >= SHORTEST_MATCHED ? this.byValue.get(value) : undefined;
  }
}

export function mcpConfig(live: LiveMcpServer, variables: Variables): Config<"mcp_server"> {
  const { name, mark } = live;
  const known = Object.entries(live.connection).map(([field, value]) => [field, value ?? new SecretValue(REDACTED)]);
  const { transport, url, command, args, headers, env } = revealConnection(Object.fromEntries(known));
  let expand_env: true | undefined;
  const hidden = (value: string, masked: string, part: string): string => {
    if (value === masked && value !== REDACTED && !/\$[{A-Z_]/.test(value)) return value;
    expand_env = true;
    return `\${${variables.nameFor(value, name, part)}}`;
  };
  // Any part of an address that was made from variables may be a secret, however harmless it looks.
  const unlessExpanded = (masked = ""): string => (mark?.expanded ? REDACTED : masked);
  const split = (
    values: Readonly<Record<string, string>>,
  ): [Record<string, string>?, Record<string, SecretConfig>?] => {
    const entries = Object.entries(values);
    const isPlain = ([key, value]: [string, string]): boolean =>
      !looksSecret(key, value) &&
      (mark ? mark.plain?.includes(key) === true && !value.includes("$") : PLAIN_SETTING.test(value));
    const secret = entries.filter((entry) => !isPlain(entry));
    const plain = entries.filter(isPlain);
    const references = secret.map(([key, value]) => [key, { env: variables.nameFor(value, name, key) }] as const);
    return [plain[0] && Object.fromEntries(plain), references[0] && Object.fromEntries(references)];
  };
  const { Authorization = "", ...others } = headers;
  const bearer = /^Bearer (.+)/.exec(Authorization)?.[1];
  const [plainHeaders, secret_headers] = split(bearer ? others : headers);
  const [plainEnv, secret_env] = split(env);
  const maskedArguments = maskArguments(args);
  const address = {
    url: url && hidden(url, unlessExpanded(maskUrl(url)), "url"),
    command: command && hidden(command, args.length > 0 ? command : unlessExpanded(command), "command"),
    args: unlessEmpty(
      args.map((arg, index) => hidden(arg, unlessExpanded(maskedArguments[index]), `argument ${index + 1}`)),
    ),
  };
  return {
    name,
    transport: transport as Config<"mcp_server">["transport"],
    ...address,
    token: bearer === undefined ? undefined : { env: variables.nameFor(bearer, name, "token") },
    headers: plainHeaders,
    secret_headers,
    env: plainEnv,
    secret_env,
    expand_env,
    secrets_version: mark?.secretsVersion,
    removal_policy: mark?.removalPolicy,
  };
}
