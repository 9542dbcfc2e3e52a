import type { Command } from "commander";
import { LettaformError } from "../../schema/diagnostics";
import { positiveInteger, withExample } from "../session";
import type { OutputFlags } from "../views/output";
import { group, load, outputOption, tagsOption } from "./operation";
import { confirmAgents, throwOnFailures } from "./send";

interface SelectionFlags extends OutputFlags {
  readonly match?: string;
  readonly tags?: string[];
}

interface ReportFlags extends SelectionFlags {
  readonly all?: boolean;
  readonly analyze?: boolean;
  readonly confirm?: boolean;
  readonly timeout?: number;
}

export function addMemoryCommands(program: Command): void {
  const report = withExample(group(program, "report", "report on the fleet"), "lettaform report memory --all");
  const memory = selecting(report.command("memory").description("show how full memory blocks are"))
    .option("--all", "every agent")
    .option("--analyze", "ask each agent to judge its own memory; this costs tokens")
    .option("--confirm", "analyze many agents without asking")
    .option("--timeout <seconds>", "how long to wait for each analysis (default: 600)", positiveInteger)
    .action(async (agent: string | undefined, flags: ReportFlags) => {
      const { match, tags, timeout } = flags;
      if ([agent, flags.all, match, tags].every((given) => given === undefined)) {
        throw new LettaformError("Name an agent, or pass --all, --match or --tags.");
      }
      const { sdk, views, session } = await load(memory);
      const selector = { agent, match, tags };
      if (!flags.analyze)
        return views.showMemory(flags, await sdk.reportMemory(session, selector), agent !== undefined);
      const confirm = flags.confirm || agent !== undefined ? undefined : confirmAgents("Spend tokens on a message to");
      const analyses = await sdk.analyzeMemory(session, selector, { confirm, timeout });
      await views.showAnalyses(flags, analyses);
      throwOnFailures(analyses);
    });
  withExample(
    memory,
    "lettaform report memory --all",
    "lettaform report memory --tags tenant:acme --analyze --confirm",
  );

  const learned = selecting(program.command("learned"))
    .description("show what agents have changed since their seeds")
    .action(async (agent: string | undefined, flags: SelectionFlags) => {
      const { sdk, views, session } = await load(learned);
      await views.showLearned(flags, await sdk.listLearned(session, { agent, match: flags.match, tags: flags.tags }));
    });
  withExample(learned, "lettaform learned triage");
}

function selecting(command: Command): Command {
  return command
    .argument("[agent]", "its name or id")
    .option("--match <glob>", "only agents whose names match")
    .addOption(tagsOption())
    .addOption(outputOption());
}
