// The `memory` section, secrets, schedules, conversations and providers.
import { posix } from "node:path";
import { messageOf } from "../schema/diagnostics";
import type { AgentSecretConfig } from "../schema/features";
import type { Config } from "../schema/resources";
import type { BlockOwner } from "../schema/shapes";
import { listDirectory } from "../sources/directory";
import type { AgentYaml, FleetYaml, MemoryYaml, ProviderYaml, SecretYaml } from "./dialect";
import { OWNERS } from "./read-memory";
import { defined, type Translation, unlessEmpty } from "./translation";

type Agent = Config<"agent">;
type FileConfig = NonNullable<Agent["memory_files"]>[string];
type SkillConfig = NonNullable<Agent["skills"]>[string];

const TEMPLATE_FILE = /\.md$|(^|\/)\.(git)?keep$/;

export function featuresOf(translation: Translation, fleet: FleetYaml, agent: AgentYaml): Partial<Agent> {
  const secrets = Object.entries({
    ...upperCased(translation, fleet["global-secrets"]),
    ...upperCased(translation, agent.secrets),
  });
  const preserved = [...(fleet.preserve_secrets ?? []), ...(agent.preserve_secrets ?? [])];
  const schedules = new Map<string, NonNullable<Agent["schedules"]>[string]>();
  for (const yaml of agent.schedules ?? []) {
    const { name, message, ...timing } = yaml;
    if (schedules.has(name)) translation.error(yaml, ["name"], `The agent has two schedules named "${name}".`);
    schedules.set(
      name,
      translation.source.link({ ...timing, message: translation.content(message) ?? { text: "" } }, yaml),
    );
  }
  return defined({
    ...(agent.memory && memoryOf(translation, agent, agent.memory)),
    secrets: mapOf(secrets.map(([name, yaml]) => [name, secretOf(translation, yaml)])),
    preserve_secrets: unlessEmpty(preserved.map((name) => name.toUpperCase())),
    secrets_version: agent.secrets_version,
    schedules: mapOf(schedules),
    conversations: unlessEmpty(agent.conversations),
  });
}

export function declareProvider(translation: Translation, yaml: ProviderYaml): void {
  const { provider_type, api_key, access_key, ...rest } = yaml;
  const key = (given: SecretYaml | undefined): AgentSecretConfig | undefined => {
    if (!given) return undefined;
    const { preserve_existing, ...secret } = secretOf(translation, given);
    if (preserve_existing)
      translation.error(given, ["preserve_existing"], "A provider's key must be set on every deploy.");
    return secret;
  };
  translation.declare("model_provider", yaml.name, yaml, {
    ...rest,
    type: provider_type,
    api_key: key(api_key),
    access_key: key(access_key),
  });
}

function mapOf<T>(entries: Iterable<readonly [string, T]>): Record<string, T> | undefined {
  const all = [...entries];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

function upperCased(
  translation: Translation,
  secrets: Readonly<Record<string, SecretYaml>> = {},
): Record<string, SecretYaml> {
  const byName = new Map<string, SecretYaml>();
  for (const [name, yaml] of Object.entries(secrets)) {
    if (byName.has(name.toUpperCase()))
      translation.error(yaml, [], `The secret ${name.toUpperCase()} is defined twice.`);
    byName.set(name.toUpperCase(), yaml);
  }
  return Object.fromEntries(byName);
}

function secretOf(translation: Translation, yaml: SecretYaml): AgentSecretConfig {
  const { from_env: env, value, preserve_existing } = yaml;
  if ((env === undefined) === (value === undefined) && !translation.source.hasErrorAt(yaml, ["from_env"], ["value"])) {
    translation.error(yaml, [], "Give a secret either from_env or value.");
  }
  return translation.source.link(
    env === undefined ? { value: value ?? "?" } : defined({ env, preserve_existing }),
    yaml,
  );
}

/** Of two sources for one path the later wins: the template folder, files, skills, then copies of blocks. */
function memoryOf(translation: Translation, agent: AgentYaml, yaml: MemoryYaml): Partial<Agent> {
  if (yaml.mode === "blocks") return {};
  const link = <T extends object>(config: T, from: object): T => translation.source.link(config, from);
  const preserved = new Set(yaml.preserve_existing_paths);
  const ownerOf = (path: string, given?: keyof typeof OWNERS): BlockOwner =>
    given ? OWNERS[given] : preserved.has(path) ? "agent" : "code";
  const list = (holder: object, key: string, directory: string): string[] => {
    try {
      return listDirectory(translation.root, directory);
    } catch (error) {
      translation.error(holder, [key], messageOf(error));
      return [];
    }
  };

  const files = new Map<string, FileConfig>();
  const addFile = (path: string, file: string, from: object): unknown =>
    files.set(path, link<FileConfig>({ owner: ownerOf(path), content: { file } }, from));
  const { template_dir: template } = yaml;
  for (const path of template === undefined ? [] : list(yaml, "template_dir", template)) {
    if (TEMPLATE_FILE.test(path) && path !== "README.md") addFile(path, posix.join(template ?? "", path), yaml);
  }
  for (const file of yaml.files ?? []) {
    const { to, from_dir: directory, template_vars: variables } = file;
    const source = { content: translation.content(file), files: directory === undefined ? undefined : [{ directory }] };
    files.set(to, link(defined({ owner: ownerOf(to, file.agent_owned), ...source, variables }), file));
  }

  const skills = new Map<string, SkillConfig>();
  for (const skill of yaml.skills ?? []) {
    const { from_dir: directory, name = posix.basename(directory), agent_owned } = skill;
    const held = list(skill, "from_dir", directory);
    if (skills.has(name)) translation.error(skill, [], `The agent has two skills named "${name}".`);
    if (held.length === 0) continue;
    skills.set(name, link(defined({ files: [{ directory }], owner: agent_owned && OWNERS[agent_owned] }), skill));
    for (const file of held) {
      const path = `skills/${name}/${file}`;
      if (preserved.has(path)) addFile(path, posix.join(directory, file), skill);
      else files.delete(path);
    }
  }
  for (const copy of yaml.from_blocks ?? []) {
    files.set(
      copy.to,
      link(defined<FileConfig>({ owner: "agent", from_block: copy.block, section: copy.extract_section }), copy),
    );
  }

  const { smoke_prompt: message, require_core_memory_empty: core_memory_empty } = yaml.verify ?? {};
  return {
    memory_files: mapOf(files),
    skills: mapOf(skills),
    // lettactl lets a declared file win over a pruned path.
    prune_paths: unlessEmpty(yaml.prune_paths?.filter((path) => !files.has(path))),
    memory_check: message || core_memory_empty ? defined({ message, core_memory_empty }) : undefined,
    base_tools: agent.include_base_tools ?? (yaml.mode === "memfs" ? false : undefined),
  };
}
