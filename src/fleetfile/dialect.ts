// Every key of a fleet file: lettactl's, from its first release to 1.1.2, and our own. Values are checked in the model.
import {
  type Attribute,
  bool,
  type ConfigOf,
  list,
  map,
  number,
  type ObjectShape,
  object,
  oneOf,
  optional,
  required,
  type Shape,
  text,
} from "../schema/attributes";
import { type Config, RESOURCES } from "../schema/resources";
import { jsonObject, removalPolicy } from "../schema/shapes";
import type { YamlShape } from "./conform";

const key = <S extends Shape>(shape: S): Attribute<S, false> => optional(shape, "");
const orJust = <C>(shorthand: keyof C & string, shape: ObjectShape<C, unknown>): YamlShape<C> => ({
  ...shape,
  shorthand,
});
const unread = (severity: "notice" | "error", why: string): Attribute<YamlShape<never>, false> =>
  optional<YamlShape<never>>({ type: "bool", unread: severity }, why);

/** An agent's attribute that the YAML spells as the model does. */
function asInModel<K extends keyof Config<"agent">>(name: K): Attribute<Shape<NonNullable<Config<"agent">[K]>>, false> {
  return RESOURCES.agent.shape.attributes[name] as Attribute<Shape<NonNullable<Config<"agent">[K]>>, false>;
}

const string = key(text());
const integer = key(number());
const scalar: YamlShape<string> = { ...text(), anyScalar: true };
const name = required(text(), "Each entry needs one.");
const names = key(list(orJust("name", object({ name }))));
const lifecycle = { renamed_from: string, removal_policy: key(removalPolicy) };
const embedding = { embedding: string, embedding_config: key(jsonObject) };
/** Refers to an object on the server, by name or by id, without owning it. */
const existing = { existing: key(bool), id: string };

const from_bucket = key(
  object({
    provider: required(oneOf("supabase"), "Write `provider: supabase`."),
    bucket: required(text(), "Name the Supabase bucket."),
    path: required(text(), "Give the path in the bucket."),
  }),
);
const content = { value: string, from_file: string, from_bucket };
const ownership: YamlShape<"true" | "false" | "merge"> = { ...oneOf("true", "false", "merge"), anyScalar: true };

const blockKeys = {
  name,
  description: string,
  limit: integer,
  ...content,
  agent_owned: key(ownership),
  mutable: key(bool),
  read_only: key(bool),
  renamed_from: string,
  version: unread("notice", "has no effect: a block is updated in place."),
};
const block = object(blockKeys);
const sharedBlock = object({ ...blockKeys, label: string, ...lifecycle, ...existing });

const files = key(list(orJust("from_file", object({ from_file: string, from_bucket }))));
const folderKeys = { name, description: string, files, ...embedding, ...lifecycle };
const ownFolder = object({ ...folderKeys, private: key(bool) });
const sharedFolder = object({ ...folderKeys, ...existing });
const archiveKeys = { name, description: string, ...embedding, ...lifecycle };
const sharedArchive = object({ ...archiveKeys, ...existing });

const toolKeys = {
  name,
  ...content,
  source_code: string,
  description: string,
  pip_requirements: key(list(text())),
  return_char_limit: integer,
  default_requires_approval: key(bool),
  removal_policy: lifecycle.removal_policy,
};
const tool = orJust("name", object({ ...toolKeys, requires_approval: key(bool), if_available: key(bool) }));

const mcpServer = object({
  name,
  type: key(oneOf("streamable_http", "sse", "stdio")),
  server_url: string,
  auth_header: string,
  auth_token: key(scalar),
  custom_headers: key(map(scalar)),
  command: string,
  args: key(list(scalar)),
  env: key(map(scalar)),
  secrets_version: key(scalar),
  ...lifecycle,
  ...existing,
});

const allOrNamed: YamlShape<readonly string[]> = { ...list(text()), wordForAll: "all" };
const mcpTools = object({
  server: required(text(), "Name the MCP server."),
  tools: key(allOrNamed),
  requires_approval: key(bool),
});

const links = { shared_blocks: names, shared_folders: names, tools: key(list(tool)), mcp_tools: key(list(mcpTools)) };

const secret = object({ from_env: string, value: key(scalar), preserve_existing: key(bool) });
const secrets = key(map(secret));
const strings = key(list(text()));

const memoryPath = required(text(), "Give its path in the agent's memory.");
const memory = object({
  mode: key(oneOf("memfs", "blocks")),
  bare_repo: key(oneOf("auto")),
  template_dir: string,
  capability_index_file: unread("notice", "has no effect: all of template_dir is deployed."),
  files: key(
    list(
      object({
        to: memoryPath,
        ...content,
        from_dir: string,
        template_vars: key(map(scalar)),
        agent_owned: key(ownership),
      }),
    ),
  ),
  skills: key(
    list(
      orJust(
        "from_dir",
        object({
          from_dir: required(text(), "Name the folder with its SKILL.md."),
          name: string,
          agent_owned: key(ownership),
        }),
      ),
    ),
  ),
  from_blocks: key(
    list(object({ block: required(text(), "Name the block to copy."), to: memoryPath, extract_section: string })),
  ),
  preserve_existing_paths: strings,
  prune_missing_skills: unread("notice", "has no effect: a skill that leaves the file is removed."),
  prune_paths: strings,
  verify: key(object({ require_core_memory_empty: key(bool), smoke_prompt: string })),
});

const schedule = object({
  name,
  message: required(orJust("value", object(content)), "Say what the agent is sent."),
  cron: string,
  timezone: string,
  at: string,
  unrestricted: key(bool),
});

const provider = object({
  name,
  provider_type: string,
  api_key: key(secret),
  access_key: key(secret),
  base_url: string,
  region: string,
  profile: string,
  secrets_version: key(scalar),
  refresh: unread("notice", "has no effect: models are listed anew whenever the provider changes."),
  removal_policy: lifecycle.removal_policy,
});

const agent = object({
  name,
  description: string,
  system_prompt: key(orJust("value", object({ ...content, disable_base_prompt: key(bool), trim: key(bool) }))),
  llm_config: key(object({ model: string, context_window: integer, max_tokens: integer, temperature: key(number()) })),
  ...embedding,
  reasoning: key(bool),
  tags: key(list(text())),
  memory_blocks: key(list(block)),
  folders: key(list(ownFolder)),
  archives: key(list(object(archiveKeys))),
  shared_archives: names,
  archival_tools: key(bool),
  ...links,
  tool_rules: asInModel("tool_rules"),
  include_base_tools: key(bool),
  include_base_tool_rules: key(bool),
  memory_instructions: key(bool),
  compaction_settings: asInModel("compaction"),
  first_message: string,
  checks: asInModel("checks"),
  ...lifecycle,
  lettabot: unread("notice", "is not deployed: LettaBot reads it from this file itself."),
  memory: key(memory),
  secrets,
  preserve_secrets: strings,
  secrets_version: key(scalar),
  schedules: key(list(schedule)),
  conversations: asInModel("conversations"),
});

const attachment = object({
  agent: required(text(), "Name the agent on the server."),
  agent_id: string,
  name: string,
  ...links,
});

export const FLEET_FILE = object({
  agents: key(list(agent)),
  root_path: string,
  shared_blocks: key(list(sharedBlock)),
  shared_folders: key(list(sharedFolder)),
  shared_archives: key(list(sharedArchive)),
  tools: key(list(orJust("name", object(toolKeys)))),
  mcp_servers: key(list(mcpServer)),
  attachments: key(list(attachment)),
  version: unread("notice", "has no effect."),
  "global-secrets": secrets,
  preserve_secrets: strings,
  providers: key(list(provider)),
  prune_missing_providers: unread(
    "notice",
    "has no effect: with --stack, a provider that leaves the file is removed, and no other is.",
  ),
});

export type FleetYaml = ConfigOf<typeof FLEET_FILE>;
export type AgentYaml = ConfigOf<typeof agent>;
export type AttachmentYaml = ConfigOf<typeof attachment>;
export type BlockYaml = ConfigOf<typeof block>;
export type SharedBlockYaml = ConfigOf<typeof sharedBlock>;
export type FolderYaml = ConfigOf<typeof sharedFolder>;
export type OwnFolderYaml = ConfigOf<typeof ownFolder>;
export type ArchiveYaml = ConfigOf<typeof sharedArchive>;
export type ToolYaml = ConfigOf<typeof tool>;
export type McpServerYaml = ConfigOf<typeof mcpServer>;
export type MemoryYaml = ConfigOf<typeof memory>;
export type SecretYaml = ConfigOf<typeof secret>;
export type ProviderYaml = ConfigOf<typeof provider>;
export type ContentYaml = Pick<BlockYaml, "value" | "from_file" | "from_bucket">;
