// Shell completion, generated from the command tree. Each script works out which command the words so far name, then
// offers that command's subcommands, its flags, or the choices of the flag before the cursor.
import type { Command } from "commander";

export type Shell = "bash" | "zsh" | "fish";

interface Tables {
  /** From a command's path plus a word, to the path of the subcommand that the word names. */
  readonly steps: Map<string, string>;
  /** By path, or by path plus a flag that takes a value. No words means that files are offered. */
  readonly words: Map<string, string>;
  readonly flags: Map<string, string>;
}

function collect(command: Command, path: string, tables: Tables): Tables {
  const help = command.createHelp();
  const options = [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
  const subcommands = help.visibleCommands(command);
  const choices = command.registeredArguments.flatMap((argument) => argument.argChoices ?? []);
  tables.words.set(path, [...subcommands.map((subcommand) => subcommand.name()), ...choices].join(" "));
  tables.flags.set(path, [...new Set(options.map((option) => option.long ?? option.short))].join(" "));
  for (const { short, long, argChoices } of options) {
    for (const flag of [short, long]) if (flag && argChoices) tables.words.set(`${path} ${flag}`, argChoices.join(" "));
  }
  for (const subcommand of command.commands) {
    const next = `${path} ${subcommand.name()}`;
    for (const name of [subcommand.name(), ...subcommand.aliases()]) tables.steps.set(`${path} ${name}`, next);
    collect(subcommand, next, tables);
  }
  return tables;
}

/** Keys that share a value share a branch. */
function branches(table: ReadonlyMap<string, string>): (readonly [string[], string])[] {
  const keysByValue = new Map<string, string[]>();
  for (const [key, value] of table) if (value) keysByValue.set(value, [...(keysByValue.get(value) ?? []), `'${key}'`]);
  return Array.from(keysByValue, ([value, keys]) => [keys, value]);
}

function posixCase(subject: string, table: ReadonlyMap<string, string>, variable: string): string {
  const lines = branches(table).map(([keys, value]) => `    ${keys.join("|")}) ${variable}='${value}' ;;`);
  return [`  case "${subject}" in`, ...lines, "  esac"].join("\n");
}

/** Takes the word being typed, then the words before it, and leaves the candidates in `offer`. */
function posixOffer({ steps, words, flags }: Tables): string {
  return `_lettaform_offer() {
  local typed="$1" at=lettaform last= word
  shift
  for word in "$@"; do
  last="$word"
${posixCase("$at $word", steps, "at")}
  done
  if [ "\${typed#-}" != "$typed" ]; then
${posixCase("$at", flags, "offer")}
  return
  fi
  for word in "$at" "$at $last"; do
${posixCase("$word", words, "offer")}
  done
}`;
}

function fishSwitch(subject: string, table: ReadonlyMap<string, string>, variable: string): string {
  const lines = branches(table).map(([keys, value]) => `    case ${keys.join(" ")}\n      set ${variable} '${value}'`);
  return [`  switch "${subject}"`, ...lines, "  end"].join("\n");
}

const SCRIPTS: Readonly<Record<Shell, (tables: Tables) => string>> = {
  bash: (tables) => `${posixOffer(tables)}
_lettaform() {
  local offer= typed="\${COMP_WORDS[COMP_CWORD]}"
  _lettaform_offer "$typed" "\${COMP_WORDS[@]:1:COMP_CWORD-1}"
  COMPREPLY=($(compgen -W "$offer" -- "$typed"))
}
complete -o default -F _lettaform lettaform`,
  zsh: (tables) => `${posixOffer(tables)}
_lettaform() {
  local offer=
  _lettaform_offer "\${words[CURRENT]}" "\${(@)words[2,CURRENT-1]}"
  if [ -n "$offer" ]; then compadd -- \${=offer}; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
compdef _lettaform lettaform`,
  fish: ({ steps, words, flags }) => `function __lettaform_offer
  set -l at lettaform
  set -l last ''
  set -l offer ''
  for word in (commandline -opc)[2..-1]
  set last $word
${fishSwitch("$at $word", steps, "at")}
  end
  if string match -q -- '-*' (commandline -ct)
${fishSwitch("$at", flags, "offer")}
  else
  for word in "$at" "$at $last"
${fishSwitch("$word", words, "offer")}
  end
  end
  test -n "$offer"; and string split -- ' ' $offer
end
complete -c lettaform -f -n '__lettaform_offer >/dev/null' -a '(__lettaform_offer)'`,
};

export function completionScript(program: Command, shell: Shell): string {
  return SCRIPTS[shell](collect(program, "lettaform", { steps: new Map(), words: new Map(), flags: new Map() }));
}
