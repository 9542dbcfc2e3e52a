import type { Command } from "commander";
import type { CreateAgentOptions, UpdateAgentOptions } from "../../operations/agents";
import { KINDS, kindsWith } from "../../operations/kinds";
import type { NamedId } from "../../resources/live";
import type { CopyableKind } from "../../targets/operating/contract";
import { positiveInteger, withExample } from "../session";
import { print, printable } from "../terminal";
import type { OutputFlags } from "../views/output";
import { fillLater, group, listOption, load, outputOption, type Tools } from "./operation";

export function addLifecycleCommands(program: Command): void {
  const example = "lettaform create agent scratch -m openai/gpt-4.1 --tags team:qa";
  const create = withExample(group(program, "create", "make an agent or a conversation by hand"), example);
  const agent = withSettings(create.command("agent").description("make an agent that no stack owns"))
    .argument("<name>", "its name")
    .option("-m, --model <handle>", "its model (default: the one that most agents use, or else the first listed)")
    .addOption(listOption("--tools <tools>", "comma-separated tools that the server has"))
    .action(async (name: string, flags: CreateAgentOptions & OutputFlags) => {
      const tools = await load(agent);
      await showMade(tools, flags, "Created agent", await tools.sdk.createAgent(tools.session, name, flags));
    });
  withExample(agent, example);

  const conversation = create
    .command("conversation")
    .description("start a conversation with an agent's memory and no history")
    .argument("<agent>", "its name or id")
    .addOption(outputOption())
    .action(async (name: string, flags: OutputFlags) => {
      const { sdk, views, session } = await load(conversation);
      const id = await sdk.createConversation(session, name);
      await views.show(flags, { id }, () => print(id));
    });
  withExample(conversation, "lettaform create conversation triage");

  addUpdate(program);
  const duplicate = group(program, "duplicate", "copy an object; no stack owns the copy");
  withExample(duplicate, "lettaform duplicate agent triage triage-copy");
  fillLater(duplicate, () => {
    for (const kind of kindsWith<CopyableKind>("copyable")) addDuplicate(duplicate, kind);
  });
}

function withSettings(command: Command): Command {
  return command
    .option("-d, --description <text>", "what it is for")
    .option("-s, --system <text>", "its system prompt")
    .option("-c, --context-window <tokens>", "its context window", positiveInteger)
    .option("-e, --embedding <handle>", "its embedding model")
    .option("-t, --timezone <zone>", "its time zone")
    .addOption(listOption("--tags <tags>", "all its tags, comma-separated"))
    .addOption(outputOption());
}

interface UpdateFlags extends UpdateAgentOptions, OutputFlags {
  readonly addTool?: string[];
  readonly removeTool?: string[];
}

function addUpdate(program: Command): void {
  const example = 'lettaform update agent scratch -d "For experiments" --add-tool web_search';
  const update = withExample(group(program, "update", "change an agent by hand"), example);
  const command = withSettings(update.command("agent").description("change an agent's settings"))
    .argument("<agent>", "its name or id")
    .option("-n, --name <name>", "a new name")
    .option("-m, --model <handle>", "its model")
    .addOption(listOption("--add-tool <tools>", "attach these tools"))
    .addOption(listOption("--remove-tool <tools>", "detach these tools"))
    .action(async (name: string, { output, addTool, removeTool, ...settings }: UpdateFlags) => {
      const tools = await load(command);
      const changes = { ...settings, addTools: addTool, removeTools: removeTool };
      await showMade(tools, { output }, "Updated agent", await tools.sdk.updateAgent(tools.session, name, changes));
    });
  withExample(command, example);
}

function addDuplicate(duplicate: Command, kind: CopyableKind): void {
  const { singular, sample } = KINDS[kind];
  const command = duplicate
    .command(singular)
    .description(`copy one ${singular}`)
    .argument("<source>", "its name or id")
    .argument("<name>", "the copy's name")
    .addOption(outputOption())
    .action(async (source: string, name: string, flags: OutputFlags & { archival?: boolean; agent?: string }) => {
      const tools = await load(command);
      const copy = await tools.sdk.duplicateItem(tools.session, kind, source, name, flags);
      await showMade(tools, flags, `Created ${singular}`, copy);
    });
  if (kind === "agent" || kind === "archive") command.option("--no-archival", "leave the passages out");
  if (kind !== "agent") command.option("-a, --agent <agent>", "the one that this agent uses");
  withExample(command, `lettaform duplicate ${singular} ${sample} ${sample}-copy`);
}

function showMade({ views }: Tools, flags: OutputFlags, what: string, made: NamedId): Promise<void> {
  return views.show(flags, made, () => print(printable(`${what} ${made.name} (${made.id}).`)));
}
