// The value classes of the constructs, from the attributes that they stand for.
import type { AgentSecretConfig } from "../schema/features";
import type { Config } from "../schema/resources";
import type { ContentConfig, SecretConfig } from "../schema/shapes";
import { camelCase } from "./identifiers";
import { call, data, type Expression, name, props } from "./program";

type Members = Record<string, Expression | undefined>;

/** Attributes whose props differ from them only in case. */
export function sameAs<T extends object>(config: T, ...attributes: (keyof T & string)[]): Members {
  return Object.fromEntries(attributes.map((attribute) => [camelCase(attribute), data(config[attribute] as unknown)]));
}

export function member(enumeration: string, value: string | undefined): Expression | undefined {
  return value === undefined ? undefined : name(enumeration, value.toUpperCase());
}

export function json(text: string | undefined): Expression | undefined {
  return text === undefined ? undefined : data(JSON.parse(text) as object);
}

export function lifecycle(config: Pick<Config<"folder">, "renamed_from" | "removal_policy">): Members {
  return { renamedFrom: data(config.renamed_from), removalPolicy: member("RemovalPolicy", config.removal_policy) };
}

export function contentOf(content: ContentConfig | undefined, moved: (path: string) => string): Expression | undefined {
  if (!content) return undefined;
  const { file, bucket, prefix_file, text = "" } = content;
  // A text can be trimmed here and now, unless it is fenced.
  const trimNow = content.trim && content.text !== undefined && !text.trim().startsWith("```");
  const options = props({
    trim: data(trimNow ? undefined : content.trim),
    prefixFile: data(prefix_file && moved(prefix_file)),
  });
  if (file !== undefined) return call("Content.fromFile", data(moved(file)), options);
  if (bucket) return call("Content.fromBucket", data(bucket.name), data(bucket.path), options);
  return call("Content.fromText", data(trimNow ? text.trim() : text), options);
}

export function secretOf({ env, template, preserve_existing }: AgentSecretConfig): Expression {
  if (env !== undefined) return call("Secret.fromEnv", data(env), props({ preserveExisting: data(preserve_existing) }));
  if (template !== undefined) return call("Secret.fromTemplate", data(template));
  throw new Error("A secret's value must become a reference before it is written out.");
}

export function secretsOf(secrets: Readonly<Record<string, SecretConfig>> = {}): Expression | undefined {
  return props(Object.fromEntries(Object.entries(secrets).map(([key, secret]) => [key, secretOf(secret)])));
}

export function transportOf(server: Config<"mcp_server">): Expression {
  if (server.transport === "stdio") {
    const options = { ...sameAs(server, "args", "env"), secretEnv: secretsOf(server.secret_env) };
    return call("McpTransport.stdio", data(server.command), props({ ...options, ...sameAs(server, "expand_env") }));
  }
  const options = props({
    token: server.token && secretOf(server.token),
    ...sameAs(server, "auth_header", "headers"),
    secretHeaders: secretsOf(server.secret_headers),
    ...sameAs(server, "expand_env"),
  });
  return call(server.transport === "sse" ? "McpTransport.sse" : "McpTransport.http", data(server.url), options);
}

export function ruleOf(rule: NonNullable<Config<"agent">["tool_rules"]>[number]): Expression {
  const details: Partial<Record<typeof rule.type, unknown[]>> = {
    max_count_per_step: [rule.max_count_limit],
    constrain_child_tools: [rule.children ?? []],
    parent_last_tool: [rule.children ?? []],
    conditional: [rule.child_output_mapping ?? {}, rule.default_child],
  };
  const args = [rule.tool_name, ...(details[rule.type] ?? [])];
  return call(`ToolRule.${camelCase(rule.type)}`, ...args.map((arg) => data(arg)));
}

export function compactionOf(compaction: Config<"agent">["compaction"] = {}): Expression | undefined {
  return props({
    mode: member("CompactionMode", compaction.mode),
    ...sameAs(compaction, "model", "prompt", "prompt_acknowledgement", "clip_chars", "sliding_window_percentage"),
    modelSettings: json(compaction.model_settings),
  });
}
