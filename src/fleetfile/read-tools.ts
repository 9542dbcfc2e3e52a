// Tools: names, files, globs and objects, each defined once however many agents list it.
import { basename, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { suggest } from "../schema/diagnostics";
import type { Config } from "../schema/resources";
import type { ContentConfig } from "../schema/shapes";
import { canonicalJson } from "../schema/values";
import type { AttachmentYaml, FleetYaml, ToolYaml } from "./dialect";
import { contentOf, defined, keyFor, type Translation } from "./translation";

export type ToolLink = NonNullable<Config<"agent">["tools"]>[number];
type ToolUser = Pick<AttachmentYaml, "tools" | "mcp_tools">;

/** What a new agent gets when it lists no tools. */
export const WEB_TOOLS: readonly ToolLink[] = [
  { builtin: "web_search", if_available: true },
  { builtin: "fetch_webpage", if_available: true },
];

/** These names mean the server's own tool, even beside a file of that name. */
const BUILT_IN = new Set([
  ...["memory", "memory_insert", "memory_replace", "memory_rethink", "conversation_search"],
  ...["open_files", "grep_files", "semantic_search_files", "archival_memory_insert", "archival_memory_search"],
  ...["web_search", "fetch_webpage", "run_code"],
]);

function sourceOf(yaml: ToolYaml): ContentConfig | undefined {
  return contentOf({ ...yaml, value: yaml.source_code ?? yaml.value });
}

function optionsOf(yaml: ToolYaml): Omit<Config<"tool">, "source"> {
  const { description, pip_requirements, return_char_limit, removal_policy } = yaml;
  const requires_approval = yaml.default_requires_approval;
  return defined({ description, pip_requirements, return_char_limit, requires_approval, removal_policy });
}

const isPath = (name: string): boolean => /[/*]|\.py$/.test(name);

export class Tools {
  private readonly byName = new Map<string, { key: string; identity: string }>();
  private readonly bySource = new Map<string, string>();
  private readonly matches = new Map<string, string[]>();

  /** Reads every definition first, since a bare name may come before its source. */
  public constructor(
    private readonly translation: Translation,
    fleet: FleetYaml,
  ) {
    const lists = [fleet, ...(fleet.agents ?? []), ...(fleet.attachments ?? [])];
    const entries = lists.flatMap(({ tools }) => tools ?? []);
    for (const yaml of entries) {
      const source = sourceOf(yaml);
      if (source) this.define(yaml.name, source, yaml);
    }
    for (const yaml of entries.filter((entry) => !sourceOf(entry))) this.defineFromFiles(yaml);
    for (const yaml of (fleet.tools ?? []).filter(({ name }) => !isPath(name) && !this.byName.has(name))) {
      translation.error(yaml, [], `The tool "${yaml.name}" has no source.`, "Give from_file or source_code.");
    }
  }

  public linksFor({ tools = [], mcp_tools = [] }: ToolUser): ToolLink[] {
    const links = new Map<string, ToolLink>();
    for (const yaml of tools) {
      const { name, requires_approval, if_available } = yaml;
      for (const each of isPath(name) && !sourceOf(yaml) ? this.filesFor(yaml).map(stemOf) : [name]) {
        const tool = this.byName.get(each)?.key;
        if (requires_approval === undefined && links.has(tool ?? each)) continue;
        const link = defined({ ...(tool ? { tool } : { builtin: each, if_available }), requires_approval });
        links.set(tool ?? each, this.translation.source.link(link, yaml));
      }
    }
    const fromServers = mcp_tools.flatMap((yaml) => {
      const mcp_server = this.serverFor(yaml);
      const link = defined({ mcp_server, names: yaml.tools, requires_approval: yaml.requires_approval });
      return mcp_server ? [this.translation.source.link(link, yaml)] : [];
    });
    return [...links.values(), ...fromServers];
  }

  /** As in lettactl, an agent may use a server that is registered already. A near miss is taken for a slip. */
  private serverFor(yaml: { readonly server: string }): string | undefined {
    const { translation } = this;
    const key = keyFor("mcp_server", yaml.server);
    if (translation.has(key)) return key;
    const message = `"${yaml.server}" is not in the top-level mcp_servers`;
    const slip = suggest(yaml.server, translation.namesOf("mcp_server"));
    if (slip) {
      translation.error(yaml, ["server"], `${message}.`, `${slip} If not, list it there with \`existing: true\`.`);
      return undefined;
    }
    const hint = "If that is meant, list it there with `existing: true`.";
    translation.warning(yaml, ["server"], `${message}, so it must be registered already.`, hint);
    return translation.lookUp("mcp_server", yaml.server, yaml);
  }

  private defineFromFiles(yaml: ToolYaml): void {
    const { name } = yaml;
    const known = this.byName.get(name);
    const file = `tools/${name}.py`;
    if (isPath(name)) for (const match of this.filesFor(yaml)) this.define(stemOf(match), { file: match }, yaml);
    else if (known) this.addOptions(known.key, yaml);
    else if (!BUILT_IN.has(name) && this.translation.hasFile(file)) this.define(name, { file }, yaml);
    else if (Object.keys(optionsOf(yaml)).length > 0) {
      const message = `The tool "${name}" has no source here, so only requires_approval can be set on it.`;
      this.translation.error(yaml, [], message, `Give from_file, or add ${file}.`);
    }
  }

  private filesFor(yaml: ToolYaml): string[] {
    const { translation } = this;
    const { name } = yaml;
    if (!/[*?{[]/.test(name)) return [name];
    const matches =
      this.matches.get(name) ??
      globSync(name, { cwd: translation.root, expandDirectories: false })
        .filter((file) => file.endsWith(".py") && !basename(file).startsWith("_"))
        .sort();
    if (matches.length === 0 && !this.matches.has(name)) {
      translation.warning(yaml, [], `"${name}" matches no Python file in ${translation.root}.`);
    }
    this.matches.set(name, matches);
    return matches;
  }

  private define(name: string, source: ContentConfig, yaml: ToolYaml): void {
    const { translation } = this;
    const identity = source.file === undefined ? canonicalJson(source) : resolve(translation.root, source.file);
    const known = this.byName.get(name);
    if (known && known.identity !== identity) {
      const hint = `The other is at ${translation.declarations.get(known.key)?.origin.where}.`;
      translation.error(yaml, [], `The tool "${name}" has two different sources.`, hint);
      return;
    }
    const key = this.bySource.get(identity) ?? translation.declare("tool", name, yaml, { source });
    this.bySource.set(identity, key);
    this.byName.set(name, { key, identity });
    this.addOptions(key, yaml);
  }

  private addOptions(key: string, yaml: ToolYaml): void {
    const config: Record<string, unknown> = this.translation.declarations.get(key)?.config ?? {};
    for (const [option, value] of Object.entries(optionsOf(yaml))) {
      config[option] ??= value;
      if (canonicalJson(config[option]) === canonicalJson(value)) continue;
      const hint = "A tool is one object for all its agents; set it once.";
      this.translation.error(yaml, [option], `The tool "${yaml.name}" has another ${option} elsewhere.`, hint);
    }
  }
}

function stemOf(file: string): string {
  return basename(file, ".py");
}
