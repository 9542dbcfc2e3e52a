// What followed a deploy: calibration, and a promotion's checks.
import type { DeployResult } from "../sdk/fleet";
import type { ViewFlags } from "./deploy-view";
import { clearStatus, log, logDiagnostic, paint, print, printable } from "./terminal";

const DONE = { "fresh-context": "context emptied", compact: "compacted", recalibrate: "recalibrated" } as const;
const LONGEST_REPLY = 200;

/** Sets exit code 1 if any of it failed. Failures go to stderr whatever the flags. */
export function showRollout({ calibrated = [], checks = [] }: DeployResult, flags: ViewFlags): void {
  const say = (text: string): void => {
    clearStatus();
    if (!flags.output && !flags.quiet) print(text);
  };
  if (calibrated.length + checks.length > 0) say("");
  for (const { agent, steps, reply, runId, error } of calibrated) {
    const unawaited = reply === undefined && runId !== undefined;
    const done = steps.map((step) => (step === "recalibrate" && unawaited ? `message sent (${runId})` : DONE[step]));
    if (done.length > 0) say(printable(`${agent.name}: ${done.join(", ")}${reply ? `: ${excerpt(reply)}` : ""}`));
    if (error === undefined) continue;
    logDiagnostic({ severity: "error", where: agent.name, message: error, hint: "Its changes are deployed." });
    process.exitCode = 1;
  }
  for (const { agent, message, pattern, reply, passed, error } of checks) {
    const subject = printable(`${agent.name}: ${excerpt(message)}`);
    if (passed) say(`${paint("green", "passed")}  ${subject}`);
    else {
      const details = [`expected  /${pattern}/`, error ? `error     ${error}` : `got       ${excerpt(reply, 2000)}`];
      log(`${paint("red", "FAILED", process.stderr)}  ${[subject, ...details.map(printable)].join("\n        ")}`);
    }
  }
}

function excerpt(text: string, longest = LONGEST_REPLY): string {
  return JSON.stringify(text.length > longest ? `${text.slice(0, longest).toWellFormed()}...` : text);
}
