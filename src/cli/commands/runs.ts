import type { Command } from "commander";
import type { ListRunsOptions } from "../../operations/runs";
import { positiveInteger, withExample } from "../session";
import type { OutputFlags } from "../views/output";
import { load, outputOption } from "./operation";

export function addRunCommands(program: Command): void {
  addRuns(program, "lettaform");
  addRun(program, "lettaform");
  const command = program
    .command("run-delete")
    .description("cancel a run, and delete its record")
    .argument("<id>", "the run's id")
    .action(async (id: string) => {
      const { sdk, session, tell } = await load(command);
      const { deleted } = await sdk.deleteRun(session, id);
      tell(deleted ? `Deleted ${id}.` : `Cancelled ${id}. The server failed to delete its record.`);
    });
  withExample(command, "lettaform run-delete run-7f3a91c2");
}

export function addRuns(parent: Command, prefix: string): void {
  const command = parent
    .command("runs")
    .description("list runs, newest first")
    .argument("[agent]", "only this agent's")
    .addOption(outputOption())
    .option("-a, --agent <agent>", "the same as the argument")
    .option("--active", "only those that have not ended")
    .option("-l, --limit <count>", "the most to show (default: 20)", positiveInteger)
    .action(async (agent: string | undefined, flags: ListRunsOptions & OutputFlags) => {
      const { sdk, views, session } = await load(command);
      await views.showRuns(flags, await sdk.listRuns(session, { ...flags, agent: agent ?? flags.agent }));
    });
  withExample(command, `${prefix} runs -a triage --active`);
}

interface RunFlags extends OutputFlags {
  readonly wait?: boolean;
  readonly messages?: boolean;
  readonly timeout?: number;
}

export function addRun(parent: Command, prefix: string): void {
  const command = parent
    .command("run")
    .description("show one run")
    .argument("<id>", "the run's id")
    .addOption(outputOption())
    .option("--wait", "wait for it to end, and exit 1 unless it succeeds")
    .option("--timeout <seconds>", "how long to wait (default: 600)", positiveInteger)
    .option("--messages", "show its messages")
    .action(async (id: string, flags: RunFlags) => {
      const { sdk, views, session } = await load(command);
      const run = await (flags.wait ? sdk.waitForRun(session, id, flags) : sdk.getRun(session, id));
      if (flags.messages) await views.showMessages(flags, await sdk.getRunMessages(session, id));
      else await views.showRun(flags, run);
      if (flags.wait && sdk.getEffectiveRunStatus(run) !== "completed") process.exitCode = 1;
    });
  withExample(command, `${prefix} run run-7f3a91c2 --wait --messages`);
}
