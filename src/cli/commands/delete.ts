import { type Command, Option } from "commander";
import { KINDS, kindsWith } from "../../operations/kinds";
import type { RemovalEntry } from "../../operations/removal";
import { LettaformError } from "../../schema/diagnostics";
import type { RemovableKind } from "../../targets/operating/contract";
import { withExample } from "../session";
import { confirm } from "../terminal";
import type { OutputFlags } from "../views/output";
import { fillLater, group, load, outputOption, type Tools, tagsOption } from "./operation";

interface DeleteFlags extends OutputFlags {
  readonly force?: boolean;
  readonly pattern?: string;
  readonly tags?: string[];
}

export function addDeleteCommands(program: Command): void {
  const one = group(program, "delete", "delete one object; what other agents use is kept");
  const all = group(program, "delete-all", "delete by pattern; a preview unless --force");
  const cleanup = group(program, "cleanup", "delete what nothing uses or owns; a preview unless --force");
  withExample(one, "lettaform delete agent triage");
  withExample(all, 'lettaform delete-all agents --pattern "^test-"');
  withExample(cleanup, "lettaform cleanup all");
  const removable = kindsWith<RemovableKind>("removable");
  fillLater(one, () => {
    for (const kind of removable) addDelete(one, kind);
  });
  fillLater(all, () => {
    for (const kind of removable) addDeleteAll(all, kind);
  });
  fillLater(cleanup, () => {
    for (const kind of [...kindsWith<RemovableKind>("swept"), "all" as const]) addCleanup(cleanup, kind);
  });
}

function addDelete(parent: Command, kind: RemovableKind): void {
  const { singular, plural, sample } = KINDS[kind];
  const command = parent
    .command(singular)
    .alias(plural)
    .description(
      kind === "agent" ? "delete an agent, and what only it uses" : `delete one ${singular} that no agent uses`,
    )
    .argument("<name>", "its name or id")
    .option("--force", "do not ask")
    .addOption(outputOption())
    .action(async (name: string, flags: DeleteFlags) => {
      const tools = await load(command);
      const ask = async (preview: readonly RemovalEntry[]): Promise<boolean> => {
        if (!tools.views.isData(flags)) await tools.views.showRemoval(flags, preview);
        if (await confirm(`Delete ${singular} ${name}?`, "--force")) return true;
        throw new LettaformError("Cancelled; nothing was deleted.");
      };
      await finish(tools, flags, await tools.sdk.deleteItem(tools.session, kind, name, { ...flags, confirm: ask }));
    });
  withExample(command, `lettaform delete ${singular} ${sample} --force`);
}

function addDeleteAll(parent: Command, kind: RemovableKind): void {
  const { singular, plural } = KINDS[kind];
  const command = previewing(parent.command(plural).alias(singular))
    .description(
      kind === "agent" ? "delete agents, and what only they use" : `delete ${plural} that nothing uses or owns`,
    )
    .option("--pattern <regex>", "only names that it matches, anywhere and in any case")
    .action(async (flags: DeleteFlags) => {
      const tools = await load(command);
      await finish(tools, flags, await tools.sdk.deleteAll(tools.session, kind, flags));
    });
  if (kind === "agent") command.addOption(tagsOption());
  withExample(command, `lettaform delete-all ${plural} --pattern "^test" --force`);
}

function addCleanup(parent: Command, kind: RemovableKind | "all"): void {
  const name = kind === "all" ? kind : KINDS[kind].plural;
  const command = previewing(parent.command(name))
    .description(`delete orphaned ${kind === "all" ? "blocks, archives and folders" : name}`)
    .action(async (flags: DeleteFlags) => {
      const tools = await load(command);
      await finish(tools, flags, await tools.sdk.cleanup(tools.session, kind, flags));
    });
  withExample(command, `lettaform cleanup ${name} --force`);
}

function previewing(command: Command): Command {
  return command
    .option("--force", "really delete")
    .addOption(new Option("--dry-run", "only preview, which is the default").conflicts("force"))
    .addOption(outputOption());
}

async function finish({ views, tell }: Tools, flags: DeleteFlags, entries: readonly RemovalEntry[]): Promise<void> {
  await views.showRemoval(flags, entries);
  const having = (outcome: RemovalEntry["outcome"]): RemovalEntry[] =>
    entries.filter((entry) => entry.outcome === outcome);
  const pending = having("pending").length;
  if (pending > 0) tell(`\nThis is a preview. Pass --force to delete ${views.count(pending, "object")}.`);
  const stacks = new Set(having("deleted").flatMap(({ stack }) => stack ?? []));
  for (const stack of stacks) tell(`The next deploy of stack ${stack} makes again what it still declares.`);
  const failures = having("failed").map(({ name, note }) => ({
    severity: "error" as const,
    message: `${name} was not deleted: ${note}`,
  }));
  if (failures.length > 0) throw new LettaformError(failures);
}
