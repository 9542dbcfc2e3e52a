// MCP servers. Their strings may name environment variables, which become secret references.
import type { SecretConfig } from "../schema/shapes";
import { SECRET_NAME } from "../targets/operating/masking";
import type { McpServerYaml } from "./dialect";
import type { Translation } from "./translation";

const PASSWORD_IN_URL = /:\/\/[^\s/@]*:[^\s/@]+@/;

/** Whether a header, variable or argument looks as if it holds a credential. */
export function looksSecret(name: string, value: string): boolean {
  return (
    value !== "" &&
    (SECRET_NAME.test(name) || /cookie/i.test(name) || PASSWORD_IN_URL.test(value) || /^(Bearer|Basic) /.test(value))
  );
}

/** lettactl takes `$NAME` as well as `${NAME}`. */
function braced(text: string): string {
  return text.replace(/\$([A-Z_][A-Z0-9_]*)/g, "${$1}");
}

function hasVariable(text: string): boolean {
  return /\$\{[A-Za-z_]\w*\}/.test(text);
}

function secretOf(written: string): SecretConfig {
  const text = braced(written);
  const env = /^\$\{([A-Za-z_]\w*)\}$/.exec(text)?.[1];
  return env ? { env } : hasVariable(text) ? { template: text } : { value: text };
}

type Split = [plain?: Record<string, string>, secret?: Record<string, SecretConfig>];

function splitSecrets(values: Readonly<Record<string, string>> = {}): Split {
  const entries = Object.entries(values);
  const isSecret = ([name, value]: [string, string]): boolean => hasVariable(braced(value)) || looksSecret(name, value);
  const plain = entries.filter((entry) => !isSecret(entry));
  const secret = entries.filter(isSecret).map(([name, value]) => [name, secretOf(value)] as const);
  return [plain[0] && Object.fromEntries(plain), secret[0] && Object.fromEntries(secret)];
}

export function declareMcpServer(translation: Translation, yaml: McpServerYaml): void {
  if (translation.takeExisting("mcp_server", yaml)) return;
  const { name, auth_header, secrets_version, renamed_from, removal_policy } = yaml;
  const { server_url, auth_token, custom_headers, env: variables } = yaml;
  const texts = [server_url, auth_token, yaml.command, ...Object.values({ ...custom_headers, ...variables })];
  if (texts.some((text) => /\$\{\w+:?[-?=+]/.test(text ?? ""))) {
    translation.error(yaml, [], "A variable here cannot have a default.", "Write ${NAME}, and set the variable.");
  }
  for (const key of ["name", "auth_header"] as const) {
    if (hasVariable(braced(yaml[key] ?? ""))) translation.error(yaml, [key], `"${key}" cannot hold a variable.`);
  }
  const url = server_url && braced(server_url);
  const command = yaml.command && braced(yaml.command);
  const args = yaml.args?.map(braced);
  const [headers, secret_headers] = splitSecrets(custom_headers);
  const [env, secret_env] = splitSecrets(variables);
  translation.declare("mcp_server", name, yaml, {
    name,
    transport: yaml.type ?? (command ? "stdio" : "streamable_http"),
    url,
    token: auth_token === undefined ? undefined : secretOf(auth_token),
    auth_header,
    headers,
    secret_headers,
    command,
    args,
    env,
    secret_env,
    expand_env: [url, command, ...(args ?? [])].some((text) => hasVariable(text ?? "")) || undefined,
    secrets_version,
    renamed_from,
    removal_policy,
  });
}
