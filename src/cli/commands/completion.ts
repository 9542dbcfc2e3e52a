import { Argument, type Command } from "commander";
import type { Shell } from "../completion";
import { withExample } from "../session";
import { print } from "../terminal";
import { fillGroups } from "./operation";

export function addCompletionCommand(program: Command): void {
  const command = program
    .command("completion")
    .description("print a script that completes commands and flags")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"]))
    .action(async (shell: Shell) => {
      fillGroups(program);
      print((await import("../completion")).completionScript(program, shell));
    });
  withExample(
    command,
    "lettaform completion bash >> ~/.bashrc",
    "lettaform completion zsh >> ~/.zshrc",
    "lettaform completion fish > ~/.config/fish/completions/lettaform.fish",
  );
}
