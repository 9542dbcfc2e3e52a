import { LettaformError } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import type { AgentSecretConfig } from "../schema/features";
import type { Fleet } from "../schema/fleet";
import type { ProviderConfig } from "../schema/resources";
import { cutSecrets, SecretValue } from "../schema/values";
import type { TargetChoice } from "../targets/choose";

/** Reads secrets, and remembers them so that they can be cut out of what a server says. */
export class Secrets {
  private readonly seen = new Set<string>();

  public constructor(private readonly env: Environment) {}

  /** Empty only under `preserve_existing`, where it stands for the value that the target has. */
  public read({ env, template, value, preserve_existing }: AgentSecretConfig): SecretValue {
    if (preserve_existing && env && !this.env[env]) return new SecretValue("");
    const text = env ? this.variable(env) : template ? this.expand(template) : (value ?? "");
    if (text === "") throw new LettaformError("The secret is empty.");
    this.seen.add(text);
    return new SecretValue(text);
  }

  public expand(template: string): string {
    const unset: string[] = [];
    const text = template.replace(/\$\{([A-Za-z_]\w*)\}/g, (_whole, name: string) => {
      if (this.env[name]) return this.variable(name);
      unset.push(name);
      return "";
    });
    if (unset.length > 0) throw unsetError(unset);
    return text;
  }

  public readonly redact: Fleet["redact"] = (text, spare) => cutSecrets(text, this.seen, spare);

  private variable(name: string): string {
    const value = this.env[name];
    if (!value) throw unsetError([name]);
    this.seen.add(value);
    return value;
  }
}

function unsetError(names: readonly string[]): LettaformError {
  return new LettaformError(
    `The environment variable${names.length > 1 ? "s" : ""} ${names.join(", ")} must be set, and not empty.`,
  );
}

/** The target that a provider's attributes name. */
export function declaredTarget(config: ProviderConfig, env: Environment): TargetChoice {
  const { base_url, api_key, remote, local, project_id, project } = config;
  const apiKey = api_key && new Secrets(env).read(api_key).reveal();
  return { baseUrl: base_url, apiKey, remote, local, projectId: project_id, project };
}
