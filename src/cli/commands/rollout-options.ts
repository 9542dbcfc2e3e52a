// The flags that `deploy`, `plan` and `apply` share on how a deploy reaches the agents.
import type { Command } from "commander";
import { positiveInteger } from "../session";
import { listOption } from "./operation";

export function withRolloutOptions(command: Command): Command {
  command.optionsGroup("Calibration:").option("--skip-first-message", "send new agents no first message, now or later");
  withStep(command, "recalibrate", "afterwards, tell the agents that changed to take stock")
    .option("--recalibrate-message <text>", "what to tell them")
    .option("--no-wait", "do not wait for their replies");
  withStep(command, "compact", "afterwards, summarize the default conversation of the agents that changed");
  withStep(command, "fresh-context", "afterwards, empty the default conversation of the agents that changed");
  return withIdleOptions(command)
    .optionsGroup("Canary:")
    .option("--canary", "deploy isolated copies of the agents, and leave production alone")
    .option("--canary-prefix <prefix>", "what the canaries' names start with (default: CANARY-)")
    .option("--promote", "with --canary: run the checks on the canaries, then deploy to production")
    .option("--cleanup", "with --canary: delete the canaries; with --promote, after it")
    .optionsGroup("Options:");
}

export function withIdleOptions(command: Command): Command {
  return command
    .option("--no-wait-for-idle", "change agents even in the middle of a turn")
    .option("--idle-timeout <seconds>", "how long to wait for a turn to end (default: 120)", positiveInteger);
}

function withStep(command: Command, step: string, description: string): Command {
  return command
    .option(`--${step}`, description)
    .addOption(listOption(`--${step}-tags <tags>`, "only those with all of these comma-separated tags"))
    .option(`--${step}-match <glob>`, "only those whose names match");
}
