// Blocks, folders and archives.
import { privateName } from "../schema/fleet";
import type { Config } from "../schema/resources";
import type { BlockOwner, FileSourceConfig } from "../schema/shapes";
import { canonicalJson } from "../schema/values";
import type {
  AgentYaml,
  ArchiveYaml,
  BlockYaml,
  FleetYaml,
  FolderYaml,
  OwnFolderYaml,
  SharedBlockYaml,
} from "./dialect";
import { defined, type Translation } from "./translation";

type BlockConfig = NonNullable<Config<"agent">["memory"]>[string];

export const OWNERS = { true: "agent", false: "code", merge: "merge" } as const satisfies Record<string, BlockOwner>;

function blockConfig(translation: Translation, yaml: BlockYaml): BlockConfig {
  const { description, limit, read_only, renamed_from, mutable } = yaml;
  const owner = OWNERS[yaml.agent_owned ?? (mutable === false ? "false" : "true")];
  if (mutable !== undefined && mutable === (owner === "code")) {
    translation.error(yaml, ["mutable"], '"mutable" contradicts "agent_owned".', "It is the older name; take it out.");
  }
  const byConvention = `memory-blocks/${yaml.name}.md`;
  const content = translation.content(yaml) ?? (translation.hasFile(byConvention) ? { file: byConvention } : undefined);
  return defined({ description, owner, limit, read_only, content, renamed_from });
}

export function declareSharedBlock(translation: Translation, yaml: SharedBlockYaml): void {
  if (translation.takeExisting("block", yaml)) return;
  // A label may hold a slash, but a name may not.
  const name = yaml.name.replaceAll("/", "-");
  translation.declare("block", yaml.name, yaml, {
    name,
    label: yaml.label ?? (name === yaml.name ? undefined : yaml.name),
    ...blockConfig(translation, yaml),
    removal_policy: yaml.removal_policy,
  });
}

export function privateBlocks(translation: Translation, agent: AgentYaml): Config<"agent">["memory"] {
  const blocks = new Map<string, BlockConfig>();
  for (const yaml of agent.memory_blocks ?? []) {
    const first = blocks.get(yaml.name);
    const block = translation.source.link(blockConfig(translation, yaml), yaml);
    if (!first) blocks.set(yaml.name, block);
    else {
      const hint = `The first is at ${translation.placeOf(first)}.`;
      translation.error(yaml, ["name"], `The agent has two blocks named "${yaml.name}".`, hint);
    }
  }
  return blocks.size > 0 ? Object.fromEntries(blocks) : undefined;
}

/** lettactl reads these as everything below files/, at any depth. */
const ALL_FILES = new Set(["files/*", "files/*/"]);

function filesOf(translation: Translation, folder: FolderYaml): FileSourceConfig[] {
  return (folder.files ?? []).flatMap((yaml) => {
    const { file, bucket } = translation.content(yaml) ?? {};
    if (file === undefined && !bucket) return [];
    return translation.source.link(
      bucket ? { bucket } : { glob: ALL_FILES.has(`${file}`) ? "files/**/*" : file },
      yaml,
    );
  });
}

/** A folder or archive with no embedding of its own takes that of the first agent to use it. */
function storeConfig(yaml: ArchiveYaml, user?: AgentYaml): Config<"archive"> {
  const { name, description, renamed_from, removal_policy } = yaml;
  const { embedding, embedding_config } = (yaml.embedding ?? yaml.embedding_config) ? yaml : (user ?? yaml);
  return { name, description, embedding, embedding_config, renamed_from, removal_policy };
}

function archiveConfig(yaml: ArchiveYaml, user?: AgentYaml): Config<"archive"> {
  const config = storeConfig(yaml, user);
  const isLent = !(yaml.embedding ?? yaml.embedding_config) && (config.embedding ?? config.embedding_config);
  return { ...config, embedding_is_default: isLent ? true : undefined };
}

function privateTo(agent: AgentYaml): Pick<Config<"archive">, "agent" | "agent_renamed_from"> {
  return { agent: agent.name, agent_renamed_from: agent.renamed_from };
}

export function declareSharedStores(translation: Translation, fleet: FleetYaml): void {
  const firstUsers = (list: "shared_folders" | "shared_archives"): Map<string, AgentYaml> =>
    new Map(
      (fleet.agents ?? []).flatMap((agent) => (agent[list] ?? []).map(({ name }) => [name, agent] as const)).reverse(),
    );
  const folderUsers = firstUsers("shared_folders");
  const attached = new Set(fleet.attachments?.flatMap((each) => each.shared_folders?.map(({ name }) => name) ?? []));
  for (const yaml of fleet.shared_folders ?? []) {
    if (translation.takeExisting("folder", yaml)) continue;
    const user = folderUsers.get(yaml.name);
    if (user || attached.has(yaml.name) || (yaml.embedding ?? yaml.embedding_config)) {
      translation.declare("folder", yaml.name, yaml, { ...storeConfig(yaml, user), files: filesOf(translation, yaml) });
    } else {
      const hint = "List it under an agent's shared_folders, or give it an embedding.";
      translation.warning(yaml, [], `No agent uses the folder "${yaml.name}", so it is left out.`, hint);
    }
  }
  const archiveUsers = firstUsers("shared_archives");
  for (const yaml of fleet.shared_archives ?? []) {
    if (translation.takeExisting("archive", yaml)) continue;
    translation.declare("archive", yaml.name, yaml, archiveConfig(yaml, archiveUsers.get(yaml.name)));
  }
}

/**
 * Folders written inside agents. One name on several agents is one folder. It is filed under the first of them, so
 * that no other file's folder of that name is ever taken for it.
 */
export class InlineFolders {
  private readonly byName = new Map<string, { key: string; files: FileSourceConfig[]; listed: Set<string> }>();

  public constructor(private readonly translation: Translation) {}

  public keysFor(agent: AgentYaml): string[] {
    return (agent.folders ?? []).map((yaml) => this.keyFor(agent, yaml));
  }

  private keyFor(agent: AgentYaml, yaml: OwnFolderYaml): string {
    const files = filesOf(this.translation, yaml);
    const folder = yaml.private ? undefined : this.byName.get(yaml.name);
    if (!folder) {
      const config = { ...storeConfig(yaml, agent), ...privateTo(agent), files };
      const key = this.translation.declare("folder", privateName(agent.name, yaml.name), yaml, config);
      if (!yaml.private) this.byName.set(yaml.name, { key, files, listed: new Set(files.map(canonicalJson)) });
      return key;
    }
    const added = files.filter((file) => !folder.listed.has(canonicalJson(file)));
    if (added.length > 0 || (files.length > 0 && files.length < folder.listed.size)) {
      const message = `Another agent lists other files for the folder "${yaml.name}". They share it, with all the files.`;
      this.translation.warning(yaml, [], message, "To keep them apart, add `private: true`.");
    }
    folder.files.push(...added);
    for (const file of added) folder.listed.add(canonicalJson(file));
    return folder.key;
  }
}

export function archiveOf(translation: Translation, agent: AgentYaml): string | undefined {
  const [, second] = [...(agent.archives ?? []), ...(agent.shared_archives ?? [])];
  if (second) translation.error(second, [], "An agent can have only one archive.");
  const [yaml] = agent.archives ?? [];
  if (!yaml) return translation.references("archive", agent.shared_archives)[0];
  const config = { ...archiveConfig(yaml, agent), ...privateTo(agent) };
  return translation.declare("archive", privateName(agent.name, yaml.name), yaml, config);
}
