import type { Command } from "commander";
import { LettaformError } from "../../schema/diagnostics";
import { sessionFor, withExample } from "../session";
import { printable } from "../terminal";
import { tell } from "./operation";

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("keep the embedded runtime up, so that schedules fire")
    .action(async () => {
      const session = sessionFor(command);
      if (session.target.remote) throw new LettaformError("serve runs the embedded runtime, so it takes no --remote.");
      const stop = new AbortController();
      // Ending is this command's normal course, not an interruption.
      process.removeAllListeners("SIGINT");
      for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
      const { serve } = await import("../../sdk/serve");
      await serve({ ...session, signal: stop.signal }, ({ dataFolder, schedules }) => {
        const waiting = `${schedules} active schedule${schedules === 1 ? "" : "s"}`;
        tell(command, `The embedded runtime is up in ${printable(dataFolder)}, with ${waiting}.`);
        tell(command, "Other commands in this folder use it. Press Ctrl-C to stop.");
      });
    });
  withExample(command, "lettaform serve");
}
