// What the parts of one translation share: the YAML, its folder, and the declarations so far.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type AttributePath, type Origin, suggest } from "../schema/diagnostics";
import type { Declaration, Lookup } from "../schema/fleet";
import type { Config, Kind, LookupConfig, LookupKind } from "../schema/resources";
import type { ContentConfig } from "../schema/shapes";
import type { ContentYaml } from "./dialect";
import type { YamlSource } from "./source";

/** The top-level list that defines each kind. */
export const SECTIONS = {
  agent: "agents",
  block: "shared_blocks",
  folder: "shared_folders",
  archive: "shared_archives",
  tool: "tools",
  mcp_server: "mcp_servers",
  model_provider: "providers",
  attachment: "attachments",
} as const satisfies Record<Kind, string>;

export function keyFor(kind: Kind, name: string): string {
  return `${kind}.${name}`;
}

/** The same object without its undefined members. */
export function defined<T extends object>(value: T): T {
  const result: Partial<T> = {};
  for (const key in value) if (value[key] !== undefined) result[key] = value[key];
  return result as T;
}

export function unlessEmpty<T>(list: readonly T[] | undefined): readonly T[] | undefined {
  return list?.length ? list : undefined;
}

export class Translation {
  public readonly declarations = new Map<string, Declaration>();
  public readonly lookups = new Map<string, Lookup>();
  private readonly files = new Map<string, boolean>();

  public constructor(
    public readonly source: YamlSource,
    public readonly root: string,
  ) {}

  public error(yaml: object, path: AttributePath, message: string, hint?: string): void {
    this.source.report("error", this.source.locate(yaml, path).node, message, hint);
  }

  public warning(yaml: object, path: AttributePath, message: string, hint?: string): void {
    this.source.report("warning", this.source.locate(yaml, path).node, message, hint);
  }

  public placeOf(yaml: object, path: AttributePath = []): string {
    return this.source.placeOf(this.source.locate(yaml, path).node);
  }

  /** Returns the declaration's key. */
  public declare<K extends Kind>(kind: K, name: string, yaml: object, attributes: Config<K>): string {
    const key = keyFor(kind, name);
    const config = this.source.link(defined(attributes), yaml);
    if (this.isNew(key, name, yaml)) {
      this.declarations.set(key, { kind, key, config, origin: this.originOf(config) } as Declaration);
    }
    return key;
  }

  public lookUp(kind: LookupKind, name: string, yaml: object, id?: string): string {
    const key = keyFor(kind, name);
    const config = this.source.link<LookupConfig>(id === undefined ? { name } : { id }, yaml);
    if (this.isNew(key, name, yaml)) this.lookups.set(key, { kind, key, config, origin: this.originOf(config) });
    return key;
  }

  /** Handles an entry that only refers to an object on the server, and says whether it was one. */
  public takeExisting(kind: LookupKind, yaml: { name: string; existing?: boolean; id?: string }): boolean {
    if (!yaml.existing && yaml.id === undefined) return false;
    for (const extra of Object.keys(yaml).filter((key) => !["name", "existing", "id"].includes(key))) {
      this.error(yaml, [extra], `"${extra}" cannot be set on an existing object, which this file does not own.`);
    }
    this.lookUp(kind, yaml.name, yaml, yaml.id);
    return true;
  }

  public has(key: string): boolean {
    return this.declarations.has(key) || this.lookups.has(key);
  }

  /** The keys of the top-level entries that a list names, each once. */
  public references(kind: Kind, list: readonly { readonly name: string }[] = []): string[] {
    const keys = new Set<string>();
    for (const yaml of list) {
      if (this.has(keyFor(kind, yaml.name))) keys.add(keyFor(kind, yaml.name));
      else {
        const slip = suggest(yaml.name, this.namesOf(kind));
        // A syntax error may have swallowed the definition.
        if (this.source.broken && !slip) continue;
        const hint = slip ?? "Define it there, or list it there with `existing: true`.";
        this.error(yaml, [], `"${yaml.name}" is not in the top-level ${SECTIONS[kind]}.`, hint);
      }
    }
    return [...keys];
  }

  private readonly names = new Map<Kind, string[]>();

  /** The top-level names of a kind. They are all known before the first reference is read. */
  public namesOf(kind: Kind): string[] {
    const prefix = keyFor(kind, "");
    const names =
      this.names.get(kind) ??
      [...this.declarations.keys(), ...this.lookups.keys()]
        .filter((key) => key.startsWith(prefix) && !key.includes("/"))
        .map((key) => key.slice(prefix.length));
    this.names.set(kind, names);
    return names;
  }

  public hasFile(path: string): boolean {
    const found = this.files.get(path) ?? isFile(resolve(this.root, path));
    this.files.set(path, found);
    return found;
  }

  public content(yaml: ContentYaml): ContentConfig | undefined {
    const given = (["value", "from_file", "from_bucket"] as const).filter((key) => yaml[key] !== undefined);
    if (given[1]) this.error(yaml, [given[1]], `Give only one of ${given.join(" and ")}.`);
    return contentOf(yaml);
  }

  private isNew(key: string, name: string, yaml: object): boolean {
    const first = this.declarations.get(key) ?? this.lookups.get(key);
    if (first) this.error(yaml, ["name"], `"${name}" is defined twice.`, `The first is at ${first.origin.where}.`);
    return !first;
  }

  private originOf(config: object): Origin {
    return { where: this.placeOf(config), placeOf: (path) => this.placeOf(config, path) };
  }
}

export function contentOf({ value, from_file, from_bucket }: ContentYaml): ContentConfig | undefined {
  if (from_file !== undefined) return { file: from_file };
  if (from_bucket) return { bucket: { name: from_bucket.bucket, path: from_bucket.path } };
  return value === undefined ? undefined : { text: value };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
