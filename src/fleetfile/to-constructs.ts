// The desired model as the program that a person would write for it.

import { isAbsolute, posix, relative, sep } from "node:path";
import { escapePath } from "tinyglobby";
import { type Declaration, type FleetConfig, type Lookup, ofKind } from "../schema/fleet";
import type { Config, Kind } from "../schema/resources";
import { canonicalJson } from "../schema/values";
import type { CommentsAt } from "./comments";
import { compactionOf, contentOf, json, lifecycle, member, ruleOf, sameAs, transportOf } from "./construct-values";
import { Identifiers } from "./identifiers";
import {
  array,
  call,
  construct,
  data,
  type Entry,
  type Expression,
  name,
  props,
  SCOPE,
  type Statement,
} from "./program";
import { type ToolLink, WEB_TOOLS } from "./read-tools";
import { featureProps, providerProps } from "./write-features";

export interface ProgramOptions {
  /** The folder that the program's paths are to be relative to. */
  readonly folder: string;
  /** The constructs go below another, so their default names would not do. */
  readonly nested?: boolean;
  readonly commentsAt?: CommentsAt;
}

type Members = Record<string, Expression | undefined>;
type BlockConfig = NonNullable<Config<"agent">["memory"]>[string];

const CLASSES = {
  block: "SharedBlock",
  folder: "SharedFolder",
  archive: "Archive",
  mcp_server: "McpServer",
  tool: "PythonTool",
  model_provider: "ModelProvider",
  agent: "Agent",
} as const;
const NOUNS: Record<Kind, string> = {
  block: "block",
  folder: "folder",
  archive: "archive",
  mcp_server: "server",
  tool: "tool",
  agent: "agent",
  model_provider: "provider",
  attachment: "agent",
};

export function toProgram(fleet: FleetConfig, options: ProgramOptions): Statement[] {
  return new ProgramWriter(fleet, options).write();
}

class ProgramWriter {
  private readonly statements: Statement[] = [];
  private readonly identifiers = new Identifiers();
  private readonly names = new Map<string, { readonly id: string; readonly variable: string }>();
  private readonly constants = new Map<string, string>();
  private readonly byKey: ReadonlyMap<string, Declaration>;
  private readonly commentsAt: CommentsAt;
  private readonly prefix: string;

  public constructor(
    private readonly fleet: FleetConfig,
    private readonly options: ProgramOptions,
  ) {
    this.byKey = new Map(fleet.declarations.map((declaration) => [declaration.key, declaration]));
    this.commentsAt = options.commentsAt ?? (() => []);
    this.prefix = relative(options.folder, fleet.root).replaceAll(sep, "/");
  }

  public write(): Statement[] {
    const { declarations, lookups } = this.fleet;
    const agents = ofKind(declarations, "agent");
    const attachments = ofKind(declarations, "attachment");
    // An attachment is named by its construct's id, and an agent's id is its default name: they choose first.
    for (const { key, config } of [...attachments, ...agents]) this.nameOf(key, config.name);
    this.hoist(agents.map(({ config }) => config));
    for (const lookup of lookups.filter(({ kind }) => kind !== "agent")) this.add(lookup, this.lookUp(lookup));
    for (const kind of ["model_provider", "block", "folder", "archive", "mcp_server", "tool"] as const) {
      for (const each of declarations) if (each.kind === kind && !holderOf(each)) this.declare(each);
    }
    const inUse = new Map<string, number>();
    for (const key of agents.flatMap(({ config }) => config.folders ?? [])) inUse.set(key, (inUse.get(key) ?? 0) + 1);
    for (const agent of agents) this.declareAgent(agent, (key) => (inUse.get(key) ?? 0) > 1);
    for (const attachment of attachments) this.attach(attachment);
    return this.statements;
  }

  /** What three or more agents repeat becomes a constant. */
  private hoist(agents: readonly Config<"agent">[]): void {
    for (const attribute of ["model", "embedding"] as const) {
      const [value, ...others] = new Set(agents.map((agent) => agent[attribute]));
      if (value === undefined || others.length > 0 || agents.length < 3) continue;
      this.constants.set(attribute, this.identifiers.variable(attribute, "handle"));
      this.statements.push({ variable: this.constants.get(attribute), expression: data(value) });
    }
    if (agents.filter(({ tools }) => startsWithWebTools(tools)).length < 2) return;
    const variable = this.identifiers.variable("webTools", "list");
    this.constants.set("webTools", variable);
    this.statements.push({ variable, expression: array(WEB_TOOLS.map((tool) => this.toolOf(tool))) });
  }

  private handle(attribute: "model" | "embedding", value: string | undefined): Expression | undefined {
    const variable = this.constants.get(attribute);
    return variable && value ? name(variable) : data(value);
  }

  private nameOf(key: string, wanted?: string): { readonly id: string; readonly variable: string } {
    const [kind, ...rest] = key.split(".");
    const config = this.byKey.get(key)?.config;
    const text = wanted ?? (config && "name" in config ? config.name : rest.join("."));
    const noun = NOUNS[kind as Kind];
    const names = this.names.get(key) ?? {
      id: this.identifiers.id((config && "local_id" in config && config.local_id) || text, noun),
      variable: this.identifiers.variable(text, noun),
    };
    this.names.set(key, names);
    return names;
  }

  private readonly variable = (key: string): Expression => name(this.nameOf(key).variable);

  private readonly moved = (path: string): string =>
    isAbsolute(path) || !this.prefix ? path : posix.join(this.prefix, path);

  private add({ key, config }: Declaration | Lookup, expression: Expression): void {
    this.statements.push({ key, expression, variable: this.nameOf(key).variable, comments: this.commentsAt(config) });
  }

  private lookUp({ kind, key, config }: Lookup, id = this.nameOf(key).id): Expression {
    const method = config.id === undefined ? "fromName" : "fromId";
    return call(`${CLASSES[kind]}.${method}`, name(SCOPE), data(id), data(config.id ?? config.name));
  }

  private make(declaration: Declaration, members: Members): void {
    const { kind, key, config } = declaration;
    const { id } = this.nameOf(key);
    const given = "name" in config && (config.name !== id || this.options.nested) ? config.name : undefined;
    const all = this.commented(config, { name: data(given), ...members });
    this.add(declaration, construct(CLASSES[kind as keyof typeof CLASSES], name(SCOPE), data(id), all));
  }

  private commented(config: object, members: Members): Expression | undefined {
    const attributeOf = (prop: string): string => prop.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return props(members, (prop) => this.commentsAt(config, [attributeOf(prop)]));
  }

  private declare(declaration: Declaration): void {
    const { kind, key, config } = declaration;
    if (kind === "folder") this.make(declaration, this.folderMembers(config));
    else if (kind === "archive") this.make(declaration, this.storeMembers(config));
    else if (kind === "model_provider") this.make(declaration, providerProps(config));
    else if (kind === "block") {
      const label = config.label ?? config.name;
      const given = label === this.nameOf(key).id ? undefined : label;
      this.make(declaration, { label: data(given), ...this.blockMembers(config), ...lifecycle(config) });
    } else if (kind === "mcp_server") {
      const members = { transport: transportOf(config), ...sameAs(config, "secrets_version"), ...lifecycle(config) };
      this.make(declaration, members);
    } else if (kind === "tool") {
      const options = sameAs(config, "description", "pip_requirements", "requires_approval", "return_char_limit");
      this.make(declaration, { source: contentOf(config.source, this.moved), ...options, ...lifecycle(config) });
    }
  }

  private blockMembers(block: BlockConfig): Members {
    return {
      description: data(block.description),
      owner: member("Owner", block.owner),
      ...sameAs(block, "limit", "read_only"),
      content: contentOf(block.content, this.moved),
      renamedFrom: data(block.renamed_from),
    };
  }

  /** A private store takes its agent's embedding by itself. */
  private storeMembers(store: Config<"archive">, holder?: Config<"agent">): Members {
    const lent = holder && holder.embedding === store.embedding && holder.embedding_config === store.embedding_config;
    const embedding = { embedding: data(store.embedding), embeddingConfig: json(store.embedding_config) };
    return {
      description: data(store.description),
      ...(lent || store.embedding_is_default ? {} : embedding),
      ...lifecycle(store),
    };
  }

  private folderMembers(folder: Config<"folder">, holder?: Config<"agent">): Members {
    const files: Entry[] = [];
    const bucketFiles: Entry[] = [];
    for (const file of folder.files ?? []) {
      const { bucket, glob = "" } = file;
      const comments = this.commentsAt(file);
      const moved: string = isAbsolute(glob) || !this.prefix ? glob : `${escapePath(this.prefix)}/${glob}`;
      if (bucket) bucketFiles.push({ comments, value: data({ bucket: bucket.name, path: bucket.path } as object) });
      else files.push({ comments, value: data(moved) });
    }
    return { files: listOf(files), bucketFiles: listOf(bucketFiles), ...this.storeMembers(folder, holder) };
  }

  private toolOf({ builtin, tool, mcp_server = "", names, ...options }: ToolLink): Expression {
    const settings = props(sameAs(options, "requires_approval", "if_available"));
    if (builtin) return call("Tool.builtin", data(builtin), settings);
    if (tool) return options.requires_approval ? call("Tool.withApproval", this.variable(tool)) : this.variable(tool);
    const server = this.nameOf(mcp_server).variable;
    if (!names) return call(`${server}.allTools`, settings);
    return names.length === 1
      ? call(`${server}.tool`, data(names[0]), settings)
      : call(`${server}.tools`, data(names), settings);
  }

  private toolsOf(tools: readonly ToolLink[] = []): Expression | undefined {
    const web = startsWithWebTools(tools) ? this.constants.get("webTools") : undefined;
    const entries = tools
      .slice(web ? WEB_TOOLS.length : 0)
      .map((tool): Entry => ({ value: this.toolOf(tool), comments: this.commentsAt(tool) }));
    if (!web) return listOf(entries);
    return entries.length > 0 ? listOf([{ value: name(web), spread: true }, ...entries]) : name(web);
  }

  private declareAgent(declaration: Declaration<"agent">, isShared: (key: string) => boolean): void {
    const { key, config } = declaration;
    const folders = (config.folders ?? []).map((each) => this.byKey.get(each) ?? { key: each });
    const own = folders.filter((each): each is Declaration<"folder"> => holderOf(each) === config.name);
    const archive = this.byKey.get(config.archive ?? "");
    const ownArchive = archive?.kind === "archive" && holderOf(archive) ? archive.config : undefined;
    const folderProps = ({ config: folder }: Declaration<"folder">): Expression =>
      this.commented(folder, this.folderMembers(folder, config)) ?? data({});
    const keyed = (label: string, from: object, value?: Expression): Entry => ({
      key: label,
      value: value ?? data({}),
      comments: this.commentsAt(from),
    });
    const memory = Object.entries(config.memory ?? {}).map(([label, block]) =>
      keyed(label, block, this.commented(block, this.blockMembers(block))),
    );
    const alone = own.filter((folder) => !isShared(folder.key));
    const references = (keys: readonly string[] = []): Expression | undefined =>
      listOf(keys.map((each) => ({ value: this.variable(each) })));
    this.make(declaration, {
      description: data(config.description),
      model: this.handle("model", config.model),
      ...sameAs(config, "context_window", "max_tokens", "temperature", "reasoning"),
      embedding: this.handle("embedding", config.embedding),
      embeddingConfig: json(config.embedding_config),
      systemPrompt: contentOf(config.system_prompt, this.moved),
      ...sameAs(config, "memory_instructions", "tags"),
      memory: mapOf(memory),
      sharedBlocks: references(config.shared_blocks),
      folders: references(folders.filter((each) => holderOf(each) !== config.name).map((each) => each.key)),
      privateFolders: mapOf(alone.map((folder) => keyed(folder.config.name, folder.config, folderProps(folder)))),
      archive: config.archive && !ownArchive ? this.variable(config.archive) : undefined,
      privateArchive:
        ownArchive &&
        this.commented(ownArchive, { name: data(ownArchive.name), ...this.storeMembers(ownArchive, config) }),
      ...sameAs(config, "archival_tools"),
      tools: this.toolsOf(config.tools),
      toolRules: listOf((config.tool_rules ?? []).map((rule) => ({ value: ruleOf(rule) }))),
      ...sameAs(config, "base_tools", "base_tool_rules"),
      ...featureProps(config, this.moved),
      compaction: compactionOf(config.compaction),
      firstMessage: data(config.first_message),
      checks: data(config.checks),
      ...lifecycle(config),
    });
    for (const folder of own.filter((each) => isShared(each.key))) {
      const method = `${this.nameOf(key).variable}.addPrivateFolder`;
      this.add(folder, call(method, data(folder.config.name), folderProps(folder)));
    }
  }

  private attach(attachment: Declaration<"attachment">): void {
    const { key, config } = attachment;
    const { id, variable } = this.nameOf(key);
    this.add(attachment, this.lookUp(this.fleet.lookups.find((each) => each.key === config.agent) as Lookup, id));
    const calls = [
      ...(config.shared_blocks ?? []).map((block) => call(`${variable}.addSharedBlock`, this.variable(block))),
      ...(config.folders ?? []).map((folder) => call(`${variable}.addFolder`, this.variable(folder))),
      ...(config.tools ?? []).map((tool) => call(`${variable}.addTool`, this.toolOf(tool))),
    ];
    this.statements.push(...calls.map((expression) => ({ expression })));
  }
}

function startsWithWebTools(tools: readonly ToolLink[] = []): boolean {
  return canonicalJson(tools.slice(0, WEB_TOOLS.length)) === canonicalJson(WEB_TOOLS);
}

function holderOf(item: Declaration | { readonly key: string }): string | undefined {
  return "kind" in item && (item.kind === "folder" || item.kind === "archive") ? item.config.agent : undefined;
}

function listOf(entries: readonly Entry[]): Expression | undefined {
  return entries.length > 0 ? { type: "array", entries } : undefined;
}

function mapOf(entries: readonly Entry[]): Expression | undefined {
  return entries.length > 0 ? { type: "object", entries } : undefined;
}
