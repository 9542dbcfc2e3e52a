// A fleet file becomes the same desired model as constructs do.

import { dirname, resolve } from "node:path";
import { NO_MODEL } from "../resources/template";
import { DEFAULT_STACK, type FleetConfig } from "../schema/fleet";
import type { Config } from "../schema/resources";
import type { ContentConfig } from "../schema/shapes";
import { conform } from "./conform";
import { type AgentYaml, type AttachmentYaml, FLEET_FILE, type FleetYaml } from "./dialect";
import { declareProvider, featuresOf } from "./read-features";
import { declareMcpServer } from "./read-mcp";
import { archiveOf, declareSharedBlock, declareSharedStores, InlineFolders, privateBlocks } from "./read-memory";
import { Tools, WEB_TOOLS } from "./read-tools";
import { YamlSource } from "./source";
import { defined, keyFor, SECTIONS, Translation, unlessEmpty } from "./translation";

/** A fleet as a file's path, as YAML text, or as the data that the YAML would parse to. */
export type FleetInput = { readonly path: string } | { readonly text: string } | { readonly config: object };

export interface ReadOptions {
  /** What `path` and `root` are relative to. */
  readonly cwd: string;
  /** The folder that the fleet's paths are relative to, unless it has a `root_path`. Default: the file's folder. */
  readonly root?: string;
  /** The file is the whole of this stack. Default: it is a part of the `default` stack. */
  readonly stack?: string;
  /** Its agent is a template for others, so it needs no model and gets no default tools. */
  readonly template?: boolean;
}

export interface FleetFile {
  /** Holds all that could be read. Its `diagnostics` say what could not. */
  readonly fleet: FleetConfig;
  readonly source: YamlSource;
}

const BASE_PROMPT = "config/base-letta-system.md";

export function readFleetFile(input: FleetInput, options: ReadOptions): FleetFile {
  const { cwd, stack } = options;
  const folder = "path" in input ? dirname(resolve(cwd, input.path)) : resolve(cwd, options.root ?? ".");
  const source =
    "path" in input
      ? YamlSource.fromFile(resolve(cwd, input.path), input.path)
      : "text" in input
        ? new YamlSource("yaml", input.text)
        : new YamlSource("config", input.config);
  const yaml = conform(source, FLEET_FILE) ?? {};
  const root = yaml.root_path === undefined ? resolve(cwd, options.root ?? folder) : resolve(folder, yaml.root_path);
  const translation = new Translation(source, root);
  translate(translation, yaml, options);
  const fleet: FleetConfig = {
    stack: stack ?? DEFAULT_STACK,
    partial: stack === undefined,
    root,
    declarations: [...translation.declarations.values()],
    lookups: [...translation.lookups.values()],
    diagnostics: source.diagnostics,
  };
  return { fleet, source };
}

function translate(translation: Translation, fleet: FleetYaml, { template }: ReadOptions): void {
  // An emptied file must not read as the wish to remove a whole stack; `agents: []` says that.
  if (!Object.values(SECTIONS).some((section) => section in fleet) && translation.source.diagnostics.length === 0) {
    translation.error(fleet, [], "The file declares nothing.", 'A fleet file has a list under "agents".');
  }
  for (const yaml of fleet.shared_blocks ?? []) declareSharedBlock(translation, yaml);
  declareSharedStores(translation, fleet);
  for (const yaml of fleet.mcp_servers ?? []) declareMcpServer(translation, yaml);
  for (const yaml of fleet.providers ?? []) declareProvider(translation, yaml);
  const tools = new Tools(translation, fleet);
  const folders = new InlineFolders(translation);
  for (const yaml of fleet.agents ?? []) {
    if (!template) checkModel(translation, yaml);
    const defaultTools = yaml.tools || template ? [] : WEB_TOOLS;
    translation.declare("agent", yaml.name, yaml, {
      ...settingsOf(yaml),
      system_prompt: promptOf(translation, yaml),
      memory: privateBlocks(translation, yaml),
      ...linksOf(translation, yaml, folders.keysFor(yaml), [...defaultTools, ...tools.linksFor(yaml)]),
      archive: archiveOf(translation, yaml),
      ...featuresOf(translation, fleet, yaml),
    });
  }
  for (const yaml of fleet.attachments ?? []) declareAttachment(translation, yaml, tools);
}

function checkModel(translation: Translation, agent: AgentYaml): void {
  // A model of the wrong type, or an llm_config that is no mapping, has its error already.
  if (agent.llm_config?.model !== undefined || translation.source.hasErrorAt(agent, ["model"], ["llm_config"])) return;
  const hint = "Give llm_config a model, such as openai/gpt-4.1.";
  translation.error(agent, ["llm_config"], `The agent "${agent.name}" has no model.`, hint);
}

function settingsOf(agent: AgentYaml): Config<"agent"> {
  return {
    name: agent.name,
    description: agent.description,
    model: NO_MODEL,
    ...agent.llm_config,
    // lettactl's default of true is left to the server, which knows whether the model can reason.
    reasoning: agent.reasoning,
    embedding: agent.embedding,
    embedding_config: agent.embedding_config,
    tags: agent.tags,
    archival_tools: agent.archival_tools,
    tool_rules: agent.tool_rules,
    base_tools: agent.include_base_tools,
    base_tool_rules: agent.include_base_tool_rules,
    memory_instructions: agent.memory_instructions,
    compaction: agent.compaction_settings,
    first_message: agent.first_message,
    checks: agent.checks,
    renamed_from: agent.renamed_from,
    removal_policy: agent.removal_policy,
  };
}

function promptOf(translation: Translation, { system_prompt: yaml }: AgentYaml): ContentConfig | undefined {
  if (!yaml) return undefined;
  const content = translation.content(yaml);
  if (!content) {
    if (!translation.source.hasErrorAt(yaml, ["value"], ["from_file"], ["from_bucket"])) {
      translation.error(yaml, [], "The system prompt has no text.", "Give value, from_file or from_bucket.");
    }
    return undefined;
  }
  const prefix_file = !yaml.disable_base_prompt && translation.hasFile(BASE_PROMPT) ? BASE_PROMPT : undefined;
  return defined({ ...content, trim: yaml.trim === false ? undefined : true, prefix_file });
}

type Links = Pick<Config<"agent">, "shared_blocks" | "folders" | "tools">;

function linksOf(
  translation: Translation,
  yaml: AgentYaml | AttachmentYaml,
  ownFolders: readonly string[],
  tools: NonNullable<Links["tools"]>,
): Links {
  return {
    shared_blocks: unlessEmpty(translation.references("block", yaml.shared_blocks)),
    folders: unlessEmpty([...new Set(ownFolders), ...translation.references("folder", yaml.shared_folders)]),
    tools: unlessEmpty(tools),
  };
}

function declareAttachment(translation: Translation, yaml: AttachmentYaml, tools: Tools): void {
  const agent = keyFor("agent", yaml.agent);
  if (translation.declarations.has(agent)) {
    translation.error(yaml, ["agent"], `This file declares "${yaml.agent}".`, "List these under the agent itself.");
    return;
  }
  if (!translation.has(agent)) translation.lookUp("agent", yaml.agent, yaml, yaml.agent_id);
  const name = yaml.name ?? yaml.agent;
  translation.declare("attachment", name, yaml, {
    name,
    agent,
    ...linksOf(translation, yaml, [], tools.linksFor(yaml)),
  });
}
