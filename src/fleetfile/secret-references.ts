// Generated code and synthesized JSON hold no secret: each one written out in the YAML becomes a variable's name.
import type { Diagnostic } from "../schema/diagnostics";
import type { Declaration } from "../schema/fleet";
import type { Config } from "../schema/resources";
import type { SecretConfig } from "../schema/shapes";
import { REDACTED } from "../schema/values";
import { claim } from "./identifiers";
import { looksSecret } from "./read-mcp";
import { defined } from "./translation";

export function variableName(server: string, part: string): string {
  const [prefix, rest] = [server, part].map((text) =>
    text
      .toUpperCase()
      .replace(/[^A-Z0-9]+/g, "_")
      .replace(/^_|_$/g, ""),
  );
  const name = rest?.startsWith(`${prefix}_`) ? rest : `${prefix}_${rest}`;
  return /^[A-Z]/.test(name) ? name : `MCP_${name.replace(/^_/, "")}`;
}

export class SecretReferences {
  public readonly diagnostics: Diagnostic[] = [];
  private readonly taken = new Set<string>();
  private readonly values: string[] = [];
  private readonly variables = new Map<string, string>();

  /** Changes the declarations in place, so that they stay linked to their lines. */
  public constructor(declarations: readonly Declaration[]) {
    for (const each of declarations) {
      if (each.kind === "mcp_server") Object.assign(each.config, this.replace(each));
      if (each.kind === "agent") this.replaceAmong(each, each.config.secrets ?? {}, ["secrets"]);
      if (each.kind !== "model_provider") continue;
      const { api_key, access_key } = each.config;
      Object.assign(each.config, this.replaceAmong(each, defined({ api_key, access_key }), []));
    }
  }

  public readonly redact = (text: string): string =>
    this.values.reduce((rest, value) => (value.length > 3 ? rest.replaceAll(value, REDACTED) : rest), text);

  /** One name and value, such as a stack-wide secret's, gets one variable however many agents have it. */
  private replaceAmong<T extends Readonly<Record<string, SecretConfig | undefined>>>(
    { config, origin }: Declaration<"agent" | "model_provider">,
    secrets: T,
    path: readonly string[],
  ): T {
    for (const [name, { value } = {}] of Object.entries(secrets)) {
      if (value === undefined) continue;
      const known = this.variables.get(`${name} ${value}`);
      const env = known ?? claim(this.taken, [variableName(config.name, name)], "_");
      Object.assign(secrets, { [name]: { env } });
      if (known) continue;
      this.variables.set(`${name} ${value}`, env);
      this.values.push(value);
      this.diagnostics.push({
        severity: "warning",
        where: origin.placeOf?.([...path, name]),
        message: `This secret is not copied: it is read from the environment variable ${env}.`,
        hint: `Set ${env}, and write from_env: ${env} here.`,
      });
    }
    return secrets;
  }

  private replace({ config, origin }: Declaration<"mcp_server">): Partial<Config<"mcp_server">> {
    const variable = (value: string, name: string, ...path: (string | number)[]): string => {
      const env = claim(this.taken, [variableName(config.name, name)], "_");
      this.values.push(value);
      this.diagnostics.push({
        severity: "warning",
        where: origin.placeOf?.(path),
        message: `This secret is not copied: it is read from the environment variable ${env}.`,
        hint: `Set ${env}, and write \${${env}} here.`,
      });
      return env;
    };
    const secret = (given: SecretConfig, name: string, ...path: string[]): SecretConfig =>
      given.value === undefined ? given : { env: variable(given.value, name, ...path) };
    const secrets = (attribute: "secret_headers" | "secret_env"): Record<string, SecretConfig> | undefined =>
      config[attribute] &&
      Object.fromEntries(
        Object.entries(config[attribute]).map(([name, given]) => [name, secret(given, name, attribute, name)]),
      );
    let expand_env = config.expand_env;
    const inText = (text: string, flag: string, ...path: (string | number)[]): string => {
      const hide = (value: string, name: string): string => {
        if (value.includes("${") || !looksSecret(name, value)) return value;
        expand_env = true;
        return `\${${variable(value, name, ...path)}}`;
      };
      if (/^-[^=]+$/.test(flag) && looksSecret(flag, "?") && !text.startsWith("-")) return hide(text, flag);
      return text
        .replace(/(?<=:\/\/[^\s/@:]{0,200}:)[^\s/@]+(?=@)/, (password) => hide(password, "password"))
        .replace(/(?<=\b(?:Bearer|Basic) )\S+/, (token) => hide(token, "token"))
        .replace(/(?<=(?:^|[?&])([\w-]{1,200})=)[^&#]+/g, hide);
    };
    const url = config.url && inText(config.url, "", "url");
    const args = config.args?.map((arg, index) => inText(arg, config.args?.[index - 1] ?? "", "args", index));
    const token = config.token && secret(config.token, "token", "token");
    const [secret_headers, secret_env] = [secrets("secret_headers"), secrets("secret_env")];
    return defined({ url, args, expand_env, token, secret_headers, secret_env });
  }
}
