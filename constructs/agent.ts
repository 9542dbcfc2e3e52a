import { Token } from "cdktf";
import { Construct } from "constructs";
import type { AgentProps, Check } from "./agent-props";
import type { IArchive } from "./archive";
import type { Compaction } from "./compaction";
import { FleetObject, type IFleetObject } from "./fleet-object";
import type { FolderProps, IFolder } from "./folder";
import * as raw from "./generated";
import type { MemoryBlock, MemoryFile } from "./memory";
import { defaultName } from "./private/addresses";
import { declare } from "./private/declare";
import { lendEmbedding } from "./private/embedding";
import { asJson, escapeAll, escapeKey, escapeText } from "./private/escape";
import { FEATURE_PROPS, Features, SET_LATER } from "./private/features";
import { Links } from "./private/links";
import { declareLookup, referenceTo } from "./private/lookup";
import { PrivateArchive, PrivateFolder } from "./private/private-stores";
import { checkProps, hasMember, listOf, refuse } from "./private/props";
import type { Holder } from "./private/store";
import { BLOCK_PROPS, blockOf, contentOf, NAMED_PROPS } from "./private/values";
import type { Conversation, Schedule } from "./schedule";
import type { Secret } from "./secret";
import type { IBlock } from "./shared-block";
import type { Skill } from "./skill";
import type { ITool } from "./tool";
import type { ToolRule } from "./tool-rule";

const PROPS = [
  ...NAMED_PROPS,
  "model",
  "description",
  "contextWindow",
  "maxTokens",
  "temperature",
  "reasoning",
  "embedding",
  "embeddingConfig",
  "systemPrompt",
  "memoryInstructions",
  "tags",
  "memory",
  ...FEATURE_PROPS,
  "sharedBlocks",
  "folders",
  "privateFolders",
  "archive",
  "privateArchive",
  "archivalTools",
  "tools",
  "toolRules",
  "baseTools",
  "baseToolRules",
  "compaction",
  "firstMessage",
  "checks",
] as const;

/** An agent. On one that the stack does not own, these methods attach, and change nothing else about it. */
export interface IAgent extends IFleetObject {
  /** The same as `id`. */
  readonly agentId: string;
  addSharedBlock(block: IBlock): void;
  addFolder(folder: IFolder): void;
  addTool(tool: ITool): void;
}

/** An agent, with its private memory. */
export class Agent extends FleetObject implements IAgent {
  /** Refers to an existing agent without owning it. */
  public static fromName(scope: Construct, id: string, name: string): IAgent {
    return new ExistingAgent(scope, id, { name });
  }

  /** Refers to an existing agent without owning it. */
  public static fromId(scope: Construct, id: string, agentId: string): IAgent {
    return new ExistingAgent(scope, id, { id: agentId });
  }

  public readonly name: string;
  private readonly resource: raw.agent.Agent;
  private readonly links: Links;
  private readonly features: Features;
  private readonly holder: Holder;
  private readonly memory: Record<string, raw.agent.AgentMemory> = {};
  private readonly rules: raw.agent.AgentToolRules[] = [];

  public constructor(scope: Construct, id: string, props: AgentProps) {
    super(scope, id);
    checkProps(this, props, PROPS);
    const { memory, sharedBlocks, folders, privateFolders, archive, privateArchive, tools, toolRules, ...rest } = props;
    const { name = defaultName(this), renamedFrom } = props;
    this.name = name;
    this.holder = { name, renamedFrom };
    const config = {
      ...rest,
      name,
      systemPrompt: contentOf(this, "systemPrompt", props.systemPrompt),
      ...SET_LATER,
      embeddingConfig: asJson(props.embeddingConfig),
      compaction: props.compaction && compactionOf(this, props.compaction),
      checks: props.checks && checksOf(this, props.checks),
      localId: id,
    };
    this.resource = declare(this, raw.agent.Agent, config, { name, formerName: renamedFrom });
    this.links = new Links(this, this.resource);
    this.features = new Features(this, this.resource, props);

    for (const [label, block] of Object.entries(memory ?? {})) this.addMemory(label, block);
    for (const block of listOf(this, "sharedBlocks", sharedBlocks)) this.addSharedBlock(block);
    for (const folder of listOf(this, "folders", folders)) this.addFolder(folder);
    for (const [folderName, folder] of Object.entries(privateFolders ?? {})) this.addPrivateFolder(folderName, folder);
    for (const tool of listOf(this, "tools", tools)) this.addTool(tool);
    for (const rule of listOf(this, "toolRules", toolRules)) this.addToolRule(rule);
    if (archive && privateArchive) refuse(this, "An agent has one archive: give archive or privateArchive.");
    else if (archive) this.useArchive(archive);
    else if (privateArchive) this.useArchive(new PrivateArchive(this, privateArchive, this.holder));
  }

  public get agentId(): string {
    return this.id;
  }

  /** Adds a private block. */
  public addMemory(label: string, block: MemoryBlock): void {
    checkProps(this, block, BLOCK_PROPS, `memory.${label}`);
    const key = escapeKey(label);
    if (Object.hasOwn(this.memory, key)) refuse(this, `It already has a block labelled ${JSON.stringify(label)}.`);
    this.memory[key] = escapeAll(blockOf(this, `memory.${label}.`, block));
    this.resource.putMemory(this.memory);
  }

  public addSharedBlock(block: IBlock): void {
    this.links.addBlock(block);
  }

  public addFolder(folder: IFolder): void {
    if (Construct.isConstruct(folder)) lendEmbedding(this.resource, folder);
    this.links.addFolder(folder);
  }

  /** Adds a folder that belongs to this agent alone, and follows it when it is renamed. */
  public addPrivateFolder(name: string, props: FolderProps): IFolder {
    const folder = new PrivateFolder(this, name, props, this.holder);
    this.addFolder(folder);
    return folder;
  }

  public addTool(tool: ITool): void {
    this.links.addTool(tool);
  }

  /** Adds a file, or a folder of files, to its memory. */
  public addMemoryFile(path: string, file: MemoryFile): void {
    this.features.addFile(path, file);
  }

  public addSkill(skill: Skill): void {
    this.features.addSkill(skill);
  }

  public addSecret(name: string, secret: Secret): void {
    this.features.addSecrets({ [name]: secret });
  }

  public addSchedule(name: string, schedule: Schedule): void {
    this.features.addSchedule(name, schedule);
  }

  public addConversation(conversation: Conversation): void {
    this.features.addConversation(conversation);
  }

  public addToolRule(rule: ToolRule): void {
    if (hasMember(rule, "_rule")) this.rules.push(escapeAll(rule._rule));
    else refuse(this, 'toolRules takes rules such as ToolRule.exitLoop("name").');
    this.resource.putToolRules(this.rules);
  }

  public addTag(tag: string): void {
    const tags = this.resource.tagsInput ?? [];
    if (Token.isUnresolved(tags)) refuse(this, "A tag cannot be added to a list that comes from a token.");
    else this.resource.tags = [...tags, escapeText(tag)];
  }

  private useArchive(archive: IArchive): void {
    if (hasMember(archive, "archiveId")) {
      lendEmbedding(this.resource, archive);
      this.resource.archive = referenceTo(this, "archive", archive);
    } else {
      refuse(this, "archive takes an Archive, or one from Archive.fromName().");
    }
  }
}

function checksOf(scope: Construct, checks: readonly Check[]): Check[] {
  return listOf(scope, "checks", checks).map((check, index) => {
    checkProps(scope, check, ["message", "pattern"], `checks.${index}`);
    if (typeof check.pattern === "object") refuse(scope, `checks.${index}.pattern takes a string, not a RegExp.`);
    return check;
  });
}

function compactionOf(scope: Construct, compaction: Compaction): raw.agent.AgentCompaction {
  checkProps(
    scope,
    compaction,
    ["mode", "model", "prompt", "promptAcknowledgement", "clipChars", "slidingWindowPercentage", "modelSettings"],
    "compaction",
  );
  return { ...compaction, modelSettings: asJson(compaction.modelSettings) };
}

class ExistingAgent extends FleetObject implements IAgent {
  private attachment?: Links;

  public constructor(scope: Construct, id: string, lookup: raw.dataLettaAgent.DataLettaAgentConfig) {
    super(scope, id);
    declareLookup(this, "agent", lookup);
  }

  public get agentId(): string {
    return this.id;
  }

  public addSharedBlock(block: IBlock): void {
    this.links().addBlock(block);
  }

  public addFolder(folder: IFolder): void {
    this.links().addFolder(folder);
  }

  public addTool(tool: ITool): void {
    this.links().addTool(tool);
  }

  private links(): Links {
    if (!this.attachment) {
      const name = defaultName(this);
      const scope = new Construct(this, "attachment");
      const resource = declare(scope, raw.attachment.Attachment, { name, agent: this.reference }, { name });
      this.attachment = new Links(this, resource);
    }
    return this.attachment;
  }
}
