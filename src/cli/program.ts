// The command tree. Actions import their code when they run, so that start-up stays short.

import { Command } from "commander";
import { version } from "../../package.json";
import { addAppCommands } from "./commands/app";
import { addApplyCommands } from "./commands/apply";
import { addBackupCommands } from "./commands/backups";
import { addGraphCommand } from "./commands/graph";
import { fillGroups } from "./commands/operation";
import { addOperationCommands } from "./commands/operations";
import { addProviderCommands } from "./commands/provider";
import { addServeCommand } from "./commands/serve";

const DASH_HINT = 'Put -- before text that starts with "-", as in: lettaform send triage -- "- a list"';

/** Given the words of a command line, it leaves out subcommands that they cannot reach. */
export function buildProgram(words?: readonly string[]): Command {
  const program = new Command("lettaform")
    .description("Run fleets of Letta agents as code. A deploy never loses what they learned.")
    .version(version)
    .option("-v, --verbose", "show each request, and stack traces")
    .option("-q, --quiet", "show only problems and data")
    .option("--remote <name>", "use a named remote")
    .option("--local", "use the embedded runtime, with data in .lettaform/")
    .configureOutput({
      outputError: (text, write) =>
        write(/^error: unknown option '(-[^a-z-]|[^']*\s)/i.test(text) ? `${text}${DASH_HINT}\n` : text),
    })
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() });
  // Commander would read "-Very good" as -V, print the version and exit with 0.
  const text = words?.find((word) => word === "--" || /^-[Vvq]\S*\s/.test(word));
  if (text && text !== "--") program.error(`error: unknown option '${text}'`);
  addAppCommands(program);
  addApplyCommands(program);
  addGraphCommand(program);
  addBackupCommands(program);
  addProviderCommands(program);
  addServeCommand(program);
  addOperationCommands(program);
  fillGroups(program, words);
  return program;
}
