// The CLI reference, from the command tree.
import type { Command, Option } from "commander";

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
  const headed = new Map<string, Set<string>>();
  for (const option of commandsOf(program).flatMap(optionsOf)) {
    const heading = headingOf(option);
    if (heading) headed.set(heading, (headed.get(heading) ?? new Set()).add(optionLine(program, option)));
  }
  return `${[
    "# CLI reference",
    "Generated from the command tree by `npm run generate`. Every command also takes the options below.",
    fenced(helpOf(program)),
    ...commandsOf(program)
      .filter(({ parent }) => parent === program)
      .flatMap(sectionOf),
    ...[...headed].flatMap(([heading, lines]) => [`## ${heading} options`, [...lines].join("\n")]),
  ].join("\n\n")}\n`;
}

/** A command and its subcommands. An option is told once, with the subcommands that take it unless all do. */
function sectionOf(command: Command): string[] {
  const subcommands = commandsOf(command);
  const leaves = subcommands.length > 0 ? subcommands : [command];
  const takers = new Map<string, string[]>();
  for (const leaf of leaves) {
    const lines = [
      ...leaf.registeredArguments
        .filter(({ description }) => description)
        .map((argument) => `- \`${argument.name()}\`: ${leaf.createHelp().argumentDescription(argument)}`),
      ...optionsOf(leaf).map((option) => optionLine(leaf, option, headingOf(option))),
    ];
    for (const line of new Set(lines)) takers.set(line, [...(takers.get(line) ?? []), leaf.name()]);
  }
  const lines = [...takers].map(([line, names]) =>
    names.length === leaves.length ? line : `${line}. For ${names.map((name) => `\`${name}\``).join(", ")}`,
  );
  const usages = leaves.map((leaf) => leaf.createHelp().commandUsage(leaf).replace(" [options]", ""));
  const width = Math.max(...usages.map(({ length }) => length));
  const examples = (helpOf(command).split("\nExample:\n")[1] ?? "").replace(/^ {2}/gm, "$ ");
  const described = leaves.map((leaf, at) => `${usages[at]?.padEnd(width)}  # ${leaf.description()}`);
  return [`## ${pathOf(command)}`, fenced([...described, examples].join("\n")), lines.join("\n")].filter(Boolean);
}

function optionsOf(command: Command): Option[] {
  return command.options.filter(({ hidden }) => !hidden);
}

/** Options under a heading are the same wherever they appear, and have a section of their own. */
function headingOf(option: Option): string | undefined {
  return option.helpGroupHeading?.replace(/:$/, "");
}

function optionLine(command: Command, option: Option, heading?: string): string {
  if (heading)
    return `- the [${heading.toLowerCase()} options](#${heading.toLowerCase().replaceAll(" ", "-")}-options)`;
  const description = command.createHelp().optionDescription(option);
  return `- \`${option.flags}\`: ${description.replace(/[*<]/g, "\\$&")}`;
}

function fenced(text: string): string {
  return `\`\`\`text\n${text}\n\`\`\``;
}
