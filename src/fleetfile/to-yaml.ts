// The desired model as a fleet file: the way back from read.ts.
import { Document, visit } from "yaml";
import { LettaformError } from "../schema/diagnostics";
import { type Declaration, type FleetConfig, ofKind } from "../schema/fleet";
import type { Config, Kind } from "../schema/resources";
import type { ContentConfig, SecretConfig } from "../schema/shapes";
import { isRecord } from "../schema/values";
import { SECTIONS, unlessEmpty } from "./translation";
import { featureYaml, providerYaml } from "./write-features";

type Yaml = Record<string, unknown>;
type BlockConfig = NonNullable<Config<"agent">["memory"]>[string];

interface Parts {
  readonly byKey: ReadonlyMap<string, Declaration>;
  readonly unshared: ReadonlySet<string>;
}

/** Each key's last part must be its object's name, as it is when a file is read. */
export function toYaml(fleet: FleetConfig, header: readonly string[]): string {
  const byKey = new Map(fleet.declarations.map((declaration) => [declaration.key, declaration]));
  const unshared = unsharedNamesakes(fleet);
  const entriesOf = (kind: Kind): Yaml[] => [
    ...fleet.lookups
      .filter((lookup) => lookup.kind === kind && kind !== "agent")
      .map(({ key, config }) => ({ name: nameIn(key), existing: true, id: config.id })),
    ...fleet.declarations
      .filter((each) => each.kind === kind && !isPrivate(each))
      .map((each) => entryOf(each, { byKey, unshared })),
  ];
  const kinds = ["model_provider", "block", "folder", "archive", "tool", "mcp_server", "agent"] as const;
  const sections = kinds.map((kind) => [SECTIONS[kind], unlessEmpty(entriesOf(kind))]);
  // Version 1.1 quotes what any YAML reader could take for something else, such as `no` or a date.
  const document = new Document(Object.fromEntries(sections), { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node): void {
      // As a block, a text that starts with white space may not read back the same.
      if (typeof node.value === "string" && /^\s/.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  document.commentBefore = header.map((line) => ` ${line.replace(/\p{Cc}/gu, " ")}`).join("\n") || null;
  return document.toString({ lineWidth: 0, blockQuote: "literal", doubleQuotedAsJSON: true });
}

/** In one file, folders of one name are one folder unless they say otherwise. */
function unsharedNamesakes({ declarations }: FleetConfig): Set<string> {
  const uses = ofKind(declarations, "agent").flatMap(({ config }) => config.folders ?? []);
  const seen = new Set<string>();
  const shared = new Set(uses.filter((key) => seen.has(key) || !seen.add(key)));
  const byName = new Map<string, string[]>();
  for (const { key, config } of ofKind(declarations, "folder").filter(isPrivate)) {
    byName.set(config.name, [...(byName.get(config.name) ?? []), key]);
  }
  for (const [name, keys] of byName) {
    if (keys.filter((key) => shared.has(key)).length < 2) continue;
    throw new LettaformError(`Two groups of agents each share a folder "${name}".`, { hint: "Export them apart." });
  }
  return new Set([...byName.values()].flatMap((keys) => (keys[1] ? keys.filter((key) => !shared.has(key)) : [])));
}

function nameIn(key: string): string {
  return key.slice(key.indexOf(".") + 1);
}

function isPrivate(declaration: Declaration | undefined): declaration is Declaration<"folder" | "archive"> {
  return (declaration?.kind === "folder" || declaration?.kind === "archive") && declaration.config.agent !== undefined;
}

function entryOf({ kind, key, config }: Declaration, fleet: Parts): Yaml {
  switch (kind) {
    case "agent":
      return agentOf(config, fleet);
    case "block":
      return { name: config.name, label: config.label, ...blockOf(config), removal_policy: config.removal_policy };
    case "tool": {
      const { source, requires_approval, ...options } = config;
      return { name: nameIn(key), ...options, default_requires_approval: requires_approval, source_code: source.text };
    }
    case "mcp_server":
      return serverOf(config);
    case "model_provider":
      return providerYaml(config);
    case "attachment":
      throw new Error("An attachment is never exported.");
    default:
      return storeOf(config);
  }
}

function contentOf({ text, file }: ContentConfig = {}): Yaml {
  return file === undefined ? { value: text ?? "" } : { from_file: file };
}

function blockOf({ description, limit, owner, read_only, content }: BlockConfig): Yaml {
  const agent_owned = owner === "merge" ? owner : owner === "agent";
  return { description, limit, agent_owned, read_only, ...contentOf(content) };
}

function storeOf({ name, description, embedding, files, removal_policy }: Config<"folder">): Yaml {
  return { name, description, embedding, files: files?.map(({ glob }) => glob), removal_policy };
}

function secretText({ env, template }: SecretConfig): string | undefined {
  return env === undefined ? template : `\${${env}}`;
}

function serverOf(server: Config<"mcp_server">): Yaml {
  const merged = (plain = {}, secrets: Readonly<Record<string, SecretConfig>> = {}): Yaml | undefined => {
    const entries = Object.entries(secrets).map(([name, secret]) => [name, secretText(secret)]);
    const all = { ...plain, ...Object.fromEntries(entries) };
    return Object.keys(all).length > 0 ? all : undefined;
  };
  return {
    name: server.name,
    type: server.transport,
    server_url: server.url,
    auth_header: server.auth_header,
    auth_token: server.token && secretText(server.token),
    custom_headers: merged(server.headers, server.secret_headers),
    command: server.command,
    args: server.args,
    env: merged(server.env, server.secret_env),
    secrets_version: server.secrets_version,
    removal_policy: server.removal_policy,
  };
}

/** The reader trims a prompt and prepends the project's base prompt; a live one must come back as it is. */
function promptOf(prompt: ContentConfig): Yaml {
  const { text = "" } = prompt;
  const trim = text !== text.trim() || text.startsWith("```") ? false : undefined;
  return { ...contentOf(prompt), trim, disable_base_prompt: true };
}

function agentOf(agent: Config<"agent">, { byKey, unshared }: Parts): Yaml {
  const { name, description, model, context_window, max_tokens, temperature, tools = [], compaction } = agent;
  const inline = (keys: readonly string[] = []): readonly Yaml[] | undefined =>
    unlessEmpty(
      keys
        .map((key) => byKey.get(key))
        .filter(isPrivate)
        .map(({ key, config }) => ({ ...storeOf(config), private: unshared.has(key) || undefined })),
    );
  const shared = (keys: readonly string[] = []): readonly string[] | undefined =>
    unlessEmpty(keys.filter((key) => !isPrivate(byKey.get(key))).map(nameIn));
  const archives = agent.archive === undefined ? [] : [agent.archive];
  const settings: unknown = JSON.parse(compaction?.model_settings ?? "null");
  return {
    name,
    description,
    llm_config: { model, context_window, max_tokens, temperature },
    embedding: agent.embedding,
    reasoning: agent.reasoning,
    tags: unlessEmpty(agent.tags),
    system_prompt: agent.system_prompt && promptOf(agent.system_prompt),
    memory_instructions: agent.memory_instructions,
    memory_blocks: unlessEmpty(
      Object.entries(agent.memory ?? {}).map(([label, block]) => ({ name: label, ...blockOf(block) })),
    ),
    shared_blocks: shared(agent.shared_blocks),
    folders: inline(agent.folders),
    shared_folders: shared(agent.folders),
    archives: inline(archives),
    shared_archives: shared(archives),
    archival_tools: agent.archival_tools,
    // Always written, since without it a new agent gets the web tools.
    tools: tools.flatMap(({ builtin, tool, requires_approval, if_available }): (string | Yaml)[] => {
      const name = builtin ?? (tool && nameIn(tool));
      return name ? [requires_approval || if_available ? { name, requires_approval, if_available } : name] : [];
    }),
    mcp_tools: unlessEmpty(
      tools.flatMap(({ mcp_server, names, requires_approval }) =>
        mcp_server ? [{ server: nameIn(mcp_server), tools: names ?? "all", requires_approval }] : [],
      ),
    ),
    tool_rules: unlessEmpty(agent.tool_rules),
    include_base_tools: agent.base_tools,
    compaction_settings: compaction && { ...compaction, model_settings: isRecord(settings) ? settings : undefined },
    ...featureYaml(agent, contentOf),
    first_message: agent.first_message,
    checks: agent.checks,
    removal_policy: agent.removal_policy,
  };
}
