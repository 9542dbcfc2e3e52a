import type { Command } from "commander";
import type { HistoryOptions, IdleOptions, ThreadOptions } from "../../operations/messages";
import { positiveInteger, withExample } from "../session";
import type { OutputFlags } from "../views/output";
import { conversationOption, listOption, load, outputOption } from "./operation";

export function addMessageCommands(program: Command): void {
  addMessages(program, "lettaform");

  const reset = disruptive(program, "reset-messages", "empty an agent's default conversation; its memory stays")
    .option("--add-default", "start it again with the server's opening messages")
    .action(async (agent: string, flags: IdleOptions & { readonly addDefault?: boolean }) => {
      const { sdk, session, tell } = await load(reset);
      await sdk.resetMessages(session, agent, flags);
      tell(`Reset the conversation of ${agent}.`);
    });
  withExample(reset, "lettaform reset-messages triage --add-default");

  const compact = disruptive(program, "compact-messages", "replace older messages with a summary")
    .addOption(conversationOption())
    .option("--model <handle>", "the model that summarizes")
    .addOption(outputOption())
    .action(async (agent: string, flags: IdleOptions & ThreadOptions & OutputFlags & { readonly model?: string }) => {
      const { sdk, views, session, tell } = await load(compact);
      const result = await sdk.compactMessages(session, agent, flags);
      await views.show(flags, result, () =>
        tell(`Compacted ${agent} from ${result.before} messages to ${result.after}.`),
      );
    });
  withExample(compact, "lettaform compact-messages triage");

  const recompile = disruptive(program, "recompile", "rebuild an agent's prompt from its current memory")
    .addOption(conversationOption())
    .option("--all", "in every conversation, which is the default")
    .action(async (agent: string, flags: IdleOptions & ThreadOptions) => {
      const { sdk, views, session, tell } = await load(recompile);
      const done = await sdk.recompile(session, agent, flags);
      tell(`Recompiled ${views.count(done.length, "conversation")} of ${agent}.`);
    });
  withExample(recompile, "lettaform recompile triage");

  const cancel = program
    .command("cancel-messages")
    .description("stop what an agent is doing")
    .argument("<agent>", "its name or id")
    .addOption(listOption("--run-ids <ids>", "only these comma-separated runs"))
    .addOption(conversationOption())
    .action(async (agent: string, flags: ThreadOptions & { readonly runIds?: string[] }) => {
      const { sdk, session, tell } = await load(cancel);
      const stopped = await sdk.cancelMessages(session, agent, flags);
      tell(stopped.length > 0 ? `Cancelled ${stopped.join(", ")}.` : `${agent} has nothing to cancel.`);
    });
  withExample(cancel, "lettaform cancel-messages triage");
}

function disruptive(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<agent>", "its name or id")
    .option("--no-wait-for-idle", "go ahead while the agent is in a turn")
    .option("--timeout <seconds>", "how long to wait for it to go idle (default: 120)", positiveInteger);
}

export function addMessages(parent: Command, prefix: string): void {
  const command = parent
    .command("messages")
    .description("show an agent's latest messages")
    .argument("<agent>", "its name or id")
    .addOption(outputOption())
    .option("-l, --limit <count>", "how many (default: 10)", positiveInteger)
    .option("-a, --all", "the whole history")
    .option("--system", "include the system prompt and the server's notes")
    .addOption(conversationOption())
    .action(async (agent: string, flags: HistoryOptions & OutputFlags) => {
      const { sdk, views, session } = await load(command);
      await views.showMessages(flags, await sdk.listMessages(session, agent, flags));
    });
  withExample(command, `${prefix} messages triage -l 50`);
}
