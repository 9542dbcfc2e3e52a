// What the commands that operate a fleet have in common.
import { type Command, Option } from "commander";
import type { Session } from "../../sdk/session";
import { commaList, sessionFor } from "../session";
import { log, printable } from "../terminal";

export interface Tools {
  readonly sdk: typeof import("../../sdk/operations");
  readonly views: typeof import("../views");
  readonly session: Session;
  /** Says what was done, on stderr, unless the command is quiet. */
  readonly tell: (message: string) => void;
}

/** Loads the code that an action needs, which start-up must not. */
export async function load(command: Command): Promise<Tools> {
  const [sdk, views] = await Promise.all([import("../../sdk/operations"), import("../views")]);
  return { sdk, views, session: sessionFor(command), tell: (message) => tell(command, message) };
}

export function tell(command: Command, message: string): void {
  if (!command.optsWithGlobals().quiet) log(printable(message));
}

export function outputOption(): Option {
  return new Option("-o, --output <format>", "how to print").choices(["table", "wide", "json", "yaml"]);
}

/** Repeating the flag adds to the list. */
export function listOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value, earlier: string[] = []) => [...earlier, ...commaList(value)]);
}

export function tagsOption(): Option {
  return listOption("--tags <tags>", "only agents with all of these comma-separated tags");
}

export function conversationOption(): Option {
  return new Option("--conversation-id <id>", "a conversation other than the default");
}

/** The command that groups one subcommand a kind. */
export function group(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).helpCommand(false);
}

const unfilled = new WeakMap<Command, () => void>();

/** Defining a subcommand for every kind is much of start-up, so it waits for `fillGroups`. */
export function fillLater(parent: Command, fill: () => void): void {
  unfilled.set(parent, fill);
}

/** Fills the groups that are named among the words; with no words given, all of them. */
export function fillGroups(program: Command, words?: readonly string[]): void {
  for (const parent of program.commands.filter((command) => words?.includes(command.name()) ?? true)) {
    unfilled.get(parent)?.();
    unfilled.delete(parent);
  }
}
