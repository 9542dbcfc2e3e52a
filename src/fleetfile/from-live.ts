// Live agents as the desired model that would leave them as they are.

import { escapePath } from "tinyglobby";
import { ARCHIVAL_TOOLS, BASE_TOOLS, FILE_TOOLS } from "../resources/links";
import type { Live, LiveAgent, LiveArchive, LiveBlock, LiveFolder, LiveMcpServer, LiveTool } from "../resources/live";
import { toolNameOf } from "../resources/python";
import { WorldIndex } from "../resources/world-index";
import type { Diagnostic } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import { agentOf, DEFAULT_STACK, type Declaration, type Lookup, ofKind } from "../schema/fleet";
import type { Config, Kind } from "../schema/resources";
import type { ContentConfig } from "../schema/shapes";
import { characterCount, LIMITS } from "../schema/values";
import type { Snapshot, SnapshotFile, SnapshotMemoryFile } from "../targets/snapshot";
import { claim } from "./identifiers";
import { liveFeatures, providerConfig } from "./live-features";
import { mcpConfig, Variables } from "./live-mcp";
import { agentSettings } from "./live-settings";
import type { ToolLink } from "./read-tools";
import { SideFiles } from "./side-files";
import { defined, keyFor, unlessEmpty } from "./translation";

export interface LiveOptions {
  readonly env: Environment;
  /** Put prompts, block texts and tool sources in files. A folder's files always are. */
  readonly textsInFiles: boolean;
  readonly skipFirstMessage?: boolean;
}

export interface LiveFleet {
  readonly declarations: readonly Declaration[];
  readonly lookups: readonly Lookup[];
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  readonly diagnostics: readonly Diagnostic[];
}

type BlockConfig = NonNullable<Config<"agent">["memory"]>[string];
const DEFAULT_RETURN_CHAR_LIMIT = 50_000;

export async function fromLive(snapshot: Snapshot, options: LiveOptions): Promise<LiveFleet> {
  const folders = ofKind(snapshot.objects, "folder");
  const files = await Promise.all(
    folders.map(async (folder) => [folder.id, await snapshot.readFiles(folder)] as const),
  );
  const memoryFiles = await Promise.all(
    ofKind(snapshot.objects, "agent").map(async (agent) => [agent.id, await snapshot.readMemoryFiles(agent)] as const),
  );
  return new LiveReader(snapshot, new Map(files), new Map(memoryFiles), options).read();
}

class LiveReader {
  private readonly index: WorldIndex;
  private readonly declarations: Declaration[] = [];
  private readonly lookups: Lookup[] = [];
  private readonly diagnostics: Diagnostic[] = [];
  private readonly files = new SideFiles();
  private readonly variables: Variables;
  /** By live id. */
  private readonly keys = new Map<string, string>();
  private readonly takenKeys = new Set<string>();

  public constructor(
    private readonly snapshot: Snapshot,
    private readonly folderFiles: ReadonlyMap<string, readonly SnapshotFile[]>,
    private readonly memoryFiles: ReadonlyMap<string, readonly SnapshotMemoryFile[]>,
    private readonly options: LiveOptions,
  ) {
    this.index = new WorldIndex(snapshot, DEFAULT_STACK);
    this.variables = new Variables(options.env);
  }

  public read(): LiveFleet {
    // A folder that agents share by name is filed under the first of them in the file.
    const borrows = (agent: LiveAgent): number =>
      this.index.all("folder", agent.folders).filter((folder) => ![undefined, agent.name].includes(holderOf(folder)))
        .length;
    for (const agent of ofKind(this.snapshot.objects, "agent").sort((a, b) => borrows(a) - borrows(b)))
      this.addAgent(agent);
    for (const provider of ofKind(this.snapshot.objects, "model_provider")) {
      this.declare<"model_provider">(provider, provider.name, () => providerConfig(provider, this.variables));
    }
    const { unset } = this.variables;
    if (unset.length > 0) this.warn(`Secrets are not written out. Set these variables:\n${unset.join("\n")}`);
    return {
      declarations: this.declarations,
      lookups: this.lookups,
      files: this.files.contents,
      diagnostics: this.diagnostics,
    };
  }

  private warn(message: string, hint?: string): void {
    this.diagnostics.push({ severity: "warning", message, hint });
  }

  /** `make` is given its name in the fleet, and is called once however many agents use it. */
  private declare<K extends Kind>(live: Live<K>, name: string, make: (name: string) => Config<K>): string {
    const known = this.keys.get(live.id);
    if (known) return known;
    const key = this.keyOf(live, name);
    const config = defined(make(key.slice(live.kind.length + 1)));
    this.declarations.push({ kind: live.kind, key, config, origin: { where: live.id } } as Declaration);
    return key;
  }

  private lookUp(live: Live<"block" | "folder" | "archive" | "mcp_server">): string {
    const { kind, id } = live;
    if (!this.keys.has(id))
      this.lookups.push({ kind, key: this.keyOf(live, plainName(live.name)), config: { id }, origin: { where: id } });
    return this.keys.get(id) as string;
  }

  private keyOf(live: Live, name: string): string {
    this.keys.set(live.id, claim(this.takenKeys, [keyFor(live.kind, name)], "-"));
    return this.keys.get(live.id) as string;
  }

  /** Reading a file drops its BOM and carriage returns, so such a text stays inline. */
  private content(text: string, steps: readonly string[], extension = ".md"): ContentConfig {
    const inFile = this.options.textsInFiles && text !== "" && !/[\r\0]|^\uFEFF/.test(text);
    return inFile ? { file: this.files.add(steps, extension, text) } : { text };
  }

  private addAgent(agent: LiveAgent): void {
    const { mark, name } = agent;
    const { index } = this;
    const leftOut = agent.tags.filter((tag) => mark && !mark.tags?.includes(tag)).map((tag) => `the tag ${tag}`);
    // What someone else attached to a marked agent stays on it without being declared.
    const declared = <T extends Live>(items: readonly T[], ids: readonly (string | undefined)[] = []): T[] =>
      items.filter((item) => {
        const isOurs =
          !mark || ids.includes(item.id) || (item.mark?.stack === mark.stack && holderOf(item) === mark.name);
        if (!isOurs) leftOut.push(`the ${item.kind} ${item.name}`);
        return isOurs;
      });
    const blocks = declared(index.all("block", agent.blocks), mark?.blocks);
    const isPrivate = (block: LiveBlock): boolean =>
      mayOwn(agent, block) && isPrivateTo(agent, block) && !mark?.blocks?.includes(block.id);
    const memory = blocks.filter(isPrivate).map((block) => [block.name, this.blockConfig(block, name)] as const);
    const [archive] = declared(index.all("archive", [agent.archive]), [mark?.archive]);
    const toolNames = mark ? mark.tools : agent.tools.map((tool) => tool.name);
    const impliesTools = archive !== undefined && ARCHIVAL_TOOLS.every((tool) => toolNames?.includes(tool));
    const { prompt, ...settings } = agentSettings(agent, !this.snapshot.blocksAreFiles);
    const config: Config<"agent"> = {
      ...settings,
      system_prompt: prompt === undefined ? undefined : this.content(prompt, ["prompts", name]),
      memory: memory[0] && Object.fromEntries(memory),
      shared_blocks: unlessEmpty(
        blocks.filter((block) => !isPrivate(block)).map((block) => this.sharedBlock(agent, block)),
      ),
      folders: unlessEmpty(
        declared(index.all("folder", agent.folders), mark?.folders).map((folder) => this.store(agent, folder)),
      ),
      archive: archive && this.store(agent, archive),
      archival_tools: archive && !impliesTools ? false : undefined,
      tools: unlessEmpty(this.toolsOf(agent, impliesTools)),
      ...liveFeatures(agent, this.memoryFiles.get(agent.id) ?? [], this.files, (text, steps) =>
        this.content(text, steps),
      ),
      first_message: this.options.skipFirstMessage ? undefined : this.snapshot.firstMessages?.get(agent.id),
    };
    this.declare<"agent">(agent, name, () => config);
    if (leftOut.length > 0)
      this.warn(`The stack did not give "${name}" these, so they are left out: ${leftOut.join(", ")}.`);
  }

  private blockConfig(block: LiveBlock, folder: string): BlockConfig {
    const { name, value, seed, limit = LIMITS.defaultBlockCharacters } = block;
    const owner = block.mark?.owner ?? "agent";
    const fits = characterCount(value) <= limit;
    if (!fits) this.warn(`The text of the block "${name}" (${block.id}) is over its limit, so it is not written out.`);
    // A merged block's live text as its seed would be a change to merge.
    const text = fits && !block.missing && (owner !== "merge" || seed === undefined) ? value : (seed ?? "");
    return defined({
      owner,
      description: block.description || undefined,
      limit: limit === LIMITS.defaultBlockCharacters ? undefined : limit,
      read_only: block.readOnly || undefined,
      content: this.content(text, ["memory", folder, name]),
    });
  }

  private sharedBlock(agent: LiveAgent, block: LiveBlock): string {
    if (!mayOwn(agent, block) || holderOf(block) !== undefined) return this.lookUp(block);
    return this.declare<"block">(block, block.mark?.name ?? plainName(block.name), (name) => ({
      name,
      label: name === block.name ? undefined : block.name,
      ...this.blockConfig(block, "shared"),
      removal_policy: block.mark?.removalPolicy,
      local_id: block.mark?.localId,
    }));
  }

  private store(agent: LiveAgent, live: LiveFolder | LiveArchive): string {
    const known = this.keys.get(live.id);
    if (known) return known;
    const { mark, description, embedding } = live;
    const name = mark ? mark.name.slice(mark.name.indexOf("/") + 1) : plainName(live.name);
    const isPrivate = isPrivateTo(agent, live);
    if (!mayOwn(agent, live) || (holderOf(live) !== undefined && !isPrivate)) return this.lookUp(live);
    return this.declare<"folder">(live as LiveFolder, isPrivate ? `${agent.name}/${name}` : name, (unique) => ({
      name: isPrivate ? name : unique,
      description: description || undefined,
      embedding,
      agent: isPrivate ? agent.name : undefined,
      files: live.kind === "folder" ? this.filesOf(live, name) : undefined,
      removal_policy: mark?.removalPolicy,
    }));
  }

  private filesOf(folder: LiveFolder, name: string): Config<"folder">["files"] {
    const place = this.files.reserve(["documents", name]);
    const seen = new Set<string>();
    return (this.folderFiles.get(folder.id) ?? [])
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap(({ name: file, content }) => {
        if (folder.mark && !Object.hasOwn(folder.mark.files, file)) return [];
        // A file is uploaded under its own name, so it cannot be saved under another.
        const usable = /^(?!\.\.?$)[^\p{Cc}/\\]{1,200}$/u.test(file) && !seen.has(file.toLowerCase());
        const path = `${place}/${file}`;
        seen.add(file.toLowerCase());
        if (usable && content) this.files.contents.set(path, content);
        else if (usable && folder.mark)
          this.warn(`The server has only the text of ${file}.`, `Copy the original to ${path}.`);
        else
          this.warn(`The file ${JSON.stringify(file)} of the folder "${name}" cannot be written out, and is left out.`);
        return usable && (content || folder.mark) ? [{ glob: escapePath(path) }] : [];
      });
  }

  private toolsOf(agent: LiveAgent, archivalImplied: boolean): ToolLink[] {
    const { mark } = agent;
    const implied = [...(mark?.noBaseTools ? [] : BASE_TOOLS), ...FILE_TOOLS];
    const links: ToolLink[] = [];
    const fromServers = new Map<string, string[]>();
    const tools = this.index.all(
      "tool",
      agent.tools.map(({ id }) => id),
    );
    for (const tool of tools.sort((a, b) => a.name.localeCompare(b.name, "en"))) {
      const { name } = tool;
      const recorded = mark?.tools?.includes(name);
      if ((archivalImplied && ARCHIVAL_TOOLS.includes(name)) || (!recorded && implied.includes(name))) continue;
      const server = ofKind(this.snapshot.objects, "mcp_server").find((each) =>
        each.tools.some(({ id }) => id === tool.id),
      );
      // The stack did not attach it, or gave it only to start with.
      if (mark && !recorded) links.push({ builtin: name, if_available: true });
      else if (server) {
        const key = mayOwn(agent, server)
          ? this.declare<"mcp_server">(server, server.name, () => mcpConfig(server, this.variables))
          : this.lookUp(server);
        fromServers.set(key, [...(fromServers.get(key) ?? []), name]);
      } else links.push(mayOwnTool(agent, tool) ? { tool: this.tool(tool) } : { builtin: name });
    }
    // On the runtime each agent has its own registration.
    for (const { name, tools: names, connection } of agent.mcpServers ?? []) {
      if (!connection || (mark && !names)) continue;
      const server: LiveMcpServer = { kind: "mcp_server", id: `mcp_server-${name}`, name, connection, tools: [] };
      const mcp_server = this.declare<"mcp_server">(server, name, () => mcpConfig(server, this.variables));
      links.push({ mcp_server, names: unlessEmpty(names) });
    }
    return [...links, ...Array.from(fromServers, ([mcp_server, names]) => ({ mcp_server, names }))];
  }

  private tool(tool: LiveTool): string {
    return this.declare<"tool">(tool, tool.name, () => ({
      source: this.content(tool.source ?? "", ["tools", tool.name], ".py"),
      description: tool.describedByDocstring ? undefined : tool.description,
      pip_requirements: unlessEmpty(tool.pipRequirements),
      requires_approval: tool.requiresApproval || undefined,
      return_char_limit: tool.returnCharLimit === DEFAULT_RETURN_CHAR_LIMIT ? undefined : tool.returnCharLimit,
      removal_policy: tool.mark?.removalPolicy,
    }));
  }
}

function plainName(name: string): string {
  return name.replace(/[\p{Cc}/]/gu, "-").trim() || "unnamed";
}

function holderOf(live: Live): string | undefined {
  return agentOf(live.mark?.name ?? "");
}

/** It has the agent's owner, or like the agent it has none. */
function mayOwn(agent: LiveAgent, live: Live): boolean {
  return live.mark?.stack === agent.mark?.stack;
}

function isPrivateTo(agent: LiveAgent, live: Live): boolean {
  return live.mark ? holderOf(live) === agent.mark?.name : (live.usedBy?.length ?? 0) < 2;
}

/** Only a Python function that names itself can be declared; any other tool is used by name. */
function mayOwnTool(agent: LiveAgent, tool: LiveTool): boolean {
  const isOurs = agent.mark ? mayOwn(agent, tool) : !tool.mark && tool.otherOwners.length === 0;
  const { name, problem } = toolNameOf(tool.source ?? "");
  return isOurs && tool.origin === "custom" && name === tool.name && !problem;
}
