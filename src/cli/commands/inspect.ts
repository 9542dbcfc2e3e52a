import { type Command, Option } from "commander";
import type { ListOptions } from "../../operations/inspect";
import { KINDS, kindsWith } from "../../operations/kinds";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import type { ItemKind } from "../../targets/operating/items";
import { positiveInteger, withExample } from "../session";
import { printJson } from "../terminal";
import type { OutputFlags } from "../views/output";
import { addMessages } from "./messages";
import { conversationOption, fillLater, group, load, outputOption, tagsOption } from "./operation";
import { addRun, addRuns } from "./runs";

export function addInspectCommands(program: Command): void {
  const get = withExample(group(program, "get", "list agents, or what they use"), "lettaform get agents -o wide");
  fillLater(get, () => {
    for (const kind of kindsWith()) addList(get, kind);
    addArchival(get);
    addAll(get);
    for (const add of [addMessages, addRuns, addRun, addContext]) add(get, "lettaform get");
  });

  const describe = group(program, "describe", "show one object in full, by name or id");
  withExample(describe, "lettaform describe agent triage");
  fillLater(describe, () => {
    for (const kind of kindsWith()) addDescribe(describe, kind);
  });

  addHealth(program);
  addFiles(program);
  addContext(program, "lettaform");
}

function addList(get: Command, kind: ItemKind): void {
  const { singular, plural, attached } = KINDS[kind];
  const byAgent = kind === "conversation";
  const command = get
    .command(plural)
    .alias(singular)
    .description(`list ${plural}`)
    .argument(byAgent ? "[agent]" : "[name]", byAgent ? "only this agent's" : "only those with this name or id")
    .addOption(outputOption())
    .option("--query <text>", "only those with this text in their name or description");
  if (kind !== "model") command.addOption(tagsOption());
  if (attached || byAgent) command.option("-a, --agent <agent>", "only those that this agent uses");
  if (attached) {
    command
      .option("--shared", "only those that two or more agents use")
      .addOption(new Option("--orphaned", "only those that no agent uses").conflicts(["shared", "agent", "tags"]));
  }
  const filter = { agent: " --tags tenant:acme,role:support", conversation: " triage", model: " --query gpt" }[
    kind as string
  ];
  withExample(command, `lettaform get ${plural}${filter ?? " -a triage"}`).action(
    async (name: string | undefined, flags: ListOptions & OutputFlags) => {
      const { sdk, views, session } = await load(command);
      const subject = byAgent ? { agent: name ?? flags.agent } : { name };
      const detail = { wide: flags.output === "wide", links: views.isData(flags) };
      await views.showItems(flags, kind, await sdk.listItems(session, kind, { ...flags, ...subject, ...detail }));
    },
  );
}

function addAll(get: Command): void {
  const command = get
    .command("all")
    .description("list every main kind")
    .addOption(outputOption())
    .addOption(tagsOption())
    .option("-a, --agent <agent>", "only this agent, and what it uses")
    .action(async (flags: ListOptions & OutputFlags) => {
      const { sdk, views, session } = await load(command);
      await views.showOverview(flags, await sdk.listAll(session, { ...flags, wide: flags.output === "wide" }));
    });
  withExample(command, "lettaform get all --tags tenant:acme");
}

interface ArchivalFlags extends OutputFlags {
  readonly agent?: string;
  readonly query?: string;
  readonly limit?: number;
  readonly full?: boolean;
}

function addArchival(get: Command): void {
  const command = get
    .command("archival")
    .description("list or search an agent's passages")
    .argument("[agent]", "its name or id")
    .addOption(outputOption())
    .option("-a, --agent <agent>", "the same as the argument")
    .option("--query <text>", "search by meaning")
    .option("-l, --limit <count>", "the most to show (default: all, or 10 for a search)", positiveInteger)
    .option("--full", "show whole texts")
    .action(async (argument: string | undefined, flags: ArchivalFlags) => {
      const agent = argument ?? flags.agent;
      if (agent === undefined) throw new LettaformError("Name the agent whose passages to list.");
      const { sdk, views, session } = await load(command);
      await views.showPassages(flags, await sdk.listPassages(session, agent, flags));
    });
  withExample(command, 'lettaform get archival triage --query "refunds" --full');
}

function addDescribe(describe: Command, kind: ItemKind): void {
  const { singular, plural, sample } = KINDS[kind];
  const command = describe
    .command(singular)
    .alias(plural)
    .description(`show one ${singular}`)
    .argument("<name>", "its name or id")
    .addOption(outputOption())
    .action(async (name: string, flags: OutputFlags & { readonly agent?: string }) => {
      const { sdk, views, session } = await load(command);
      await views.showDescription(flags, await sdk.describeItem(session, kind, name, flags));
    });
  if (kind !== "agent" && kind !== "model") command.option("-a, --agent <agent>", "the one that this agent uses");
  withExample(command, `lettaform describe ${singular} ${sample}`);
}

function addHealth(program: Command): void {
  const command = program
    .command("health")
    .description("check that the target answers and accepts the key")
    .addOption(outputOption())
    .action(async (flags: OutputFlags) => {
      const { sdk, views, session } = await load(command);
      const health = await sdk.checkHealth(session).catch((error: unknown) => {
        if (flags.output === "json") printJson({ status: "error", error: messageOf(error) });
        throw error;
      });
      await views.show(flags, health, () =>
        views.printFields([
          ["Status", health.status],
          ["Target", health.target],
          ["Version", health.version],
        ]),
      );
    });
  withExample(command, "lettaform health -o json");
}

function addFiles(program: Command): void {
  const command = program
    .command("files")
    .description("list an agent's files, and which are open")
    .argument("<agent>", "its name or id")
    .addOption(outputOption())
    .action(async (agent: string, flags: OutputFlags) => {
      const { sdk, views, session } = await load(command);
      await views.showAgentFiles(flags, await sdk.listAgentFiles(session, agent));
    });
  withExample(command, "lettaform files triage");
}

function addContext(parent: Command, prefix: string): void {
  const command = parent
    .command("context")
    .description("show what fills an agent's context window")
    .argument("<agent>", "its name or id")
    .addOption(outputOption())
    .addOption(conversationOption())
    .action(async (agent: string, flags: OutputFlags & { readonly conversationId?: string }) => {
      const { sdk, views, session } = await load(command);
      await views.showContext(flags, await sdk.getContextUsage(session, agent, flags.conversationId));
    });
  withExample(command, `${prefix} context triage`);
}
