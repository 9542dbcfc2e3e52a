// The CLI reference, from the command tree.
import type { Command } from "commander";

export function commandsOf(command: Command): Command[] {
  return command.commands
    .filter((subcommand) => command.createHelp().visibleCommands(command).includes(subcommand))
    .flatMap((subcommand) => [subcommand, ...commandsOf(subcommand)]);
}

export function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}

/** What `--help` prints, examples included, without the flags that every command takes. */
export function helpOf(command: Command): string {
  let help = "";
  command.configureHelp({ ...command.configureHelp(), showGlobalOptions: false, helpWidth: 110 });
  command.configureOutput({ writeOut: (text) => (help += text), getOutHasColors: () => false });
  command.outputHelp();
  return help
    .replace(/^ +-h, --help .*\n/m, "")
    .replace(/^Options:\n\n/m, "")
    .trimEnd();
}

export function cliPage(program: Command): string {
  const fenced = (command: Command): string => `\`\`\`text\n${helpOf(command)}\n\`\`\``;
  const sections = commandsOf(program).map(
    (command) => `${command.parent === program ? "##" : "###"} ${pathOf(command)}\n\n${fenced(command)}`,
  );
  const introduction =
    "Generated from the command tree by `npm run generate`. Every command also takes the options below.";
  return `${["# CLI reference", introduction, fenced(program), ...sections].join("\n\n")}\n`;
}
