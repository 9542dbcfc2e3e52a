// The commands that run an app.
import { type Command, Option } from "commander";
import type { AppFlags } from "../app-actions";
import { positiveInteger, sessionFor, withExample } from "../session";
import { withIdleOptions, withRolloutOptions } from "./rollout-options";

type Action = "synth" | "plan" | "deploy" | "destroy" | "output";

export function addAppCommands(program: Command): void {
  withExample(program.command("init"), "mkdir shop && cd shop && lettaform init")
    .description("start a project in this folder; nothing is overwritten")
    .addOption(jsonOption())
    .action(async (_flags: unknown, command: Command) =>
      (await import("../init-action")).init(command.optsWithGlobals()),
    );

  appCommand(program, "synth", "run the app, and make the checks that need no server", "lettaform synth");

  const plan = appCommand(program, "plan", "show what a deploy would change", "lettaform plan --detailed-exitcode");
  withPlanOptions(plan)
    .alias("diff")
    .option("--out <file>", "save the plan, for deploy --plan")
    .option("--destroy", "show what a destroy would remove")
    .option("--detailed-exitcode", "exit with 2 when there are changes");
  withRolloutOptions(plan);

  const deploy = appCommand(
    program,
    "deploy",
    "show the plan, ask, and apply it",
    "lettaform deploy support --var model=openai/gpt-4.1",
  );
  withRolloutOptions(
    withApplyOptions(withPlanOptions(deploy)).option(
      "--plan <file>",
      "apply this saved plan without asking, or refuse if it is stale",
    ),
  );

  withApplyOptions(
    withIdleOptions(
      appCommand(program, "destroy", "remove everything that the stacks own", "lettaform destroy support --force"),
    ),
  ).option("--force", "delete agents and archives too, with what they have learned");

  appCommand(program, "output", "show the stacks' outputs", "lettaform output --raw triage_id")
    .addOption(new Option("--raw <name>", "print only this output's value").conflicts("output"))
    .option("--show-sensitive", "show sensitive outputs too");
}

function appCommand(program: Command, name: Action, description: string, example: string): Command {
  return withExample(program.command(name), example)
    .description(description)
    .argument("[stack...]", "the stacks to take; default: all")
    .option("--app <command>", "run this command or file in place of the app in cdktf.json")
    .option("--var <name=value>", "set a variable; repeat it for more", repeated)
    .addOption(
      new Option("--engine <name>", "what runs the stacks; default: native where it can").choices([
        "native",
        "tofu",
        "terraform",
      ]),
    )
    .addOption(name === "plan" ? jsonOption().choices(["json", "markdown"]) : jsonOption())
    .action(async (stacks: string[], _flags: unknown, command: Command) => {
      const flags = command.optsWithGlobals<AppFlags>();
      await (await import("../app-actions"))[name](sessionFor(command), stacks, flags);
    });
}

function withPlanOptions(command: Command): Command {
  return command
    .option("--adopt", "take over unmarked objects of the same names, and those of the default stack")
    .option("--force", "allow what loses learned memory")
    .option("--best-effort", "deploy what the target supports, and list the rest")
    .addOption(new Option("--prefer <side>", "who wins a conflict in a merged block").choices(["code", "agent"]));
}

function withApplyOptions(command: Command): Command {
  return command
    .option("--auto-approve", "do not ask")
    .option("--parallelism <n>", "the most writes at once", positiveInteger);
}

export function jsonOption(): Option {
  return new Option("-o, --output <format>", "print data on stdout").choices(["json"]);
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
