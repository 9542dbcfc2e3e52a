// What `plan`, `deploy`, `destroy` and `apply` share: showing a plan, asking, and telling how it ended.
import type { DeployResult, PlanSummary } from "../sdk/fleet";
import { count, renderPlan } from "./plan-view";
import { showRollout } from "./rollout-view";
import type { GlobalFlags } from "./session";
import { clearStatus, confirm, log, logDiagnostic, paint, print, printable, printJson } from "./terminal";

export interface ViewFlags extends GlobalFlags {
  /** With a format, stdout is for data alone. */
  readonly output?: string;
  readonly autoApprove?: boolean;
}

export function showPlan(plan: PlanSummary, flags: ViewFlags): void {
  for (const diagnostic of plan.diagnostics) {
    if (!flags.quiet || diagnostic.severity !== "notice") logDiagnostic(diagnostic);
  }
  clearStatus();
  if (!flags.output && !flags.quiet) print(renderPlan(plan, { full: flags.verbose }));
}

/** For `-o`: the data as JSON, or the plans in it as Markdown. */
export async function printPlans(data: unknown, plans: readonly PlanSummary[], flags: ViewFlags): Promise<void> {
  if (flags.output === "markdown") print((await import("./plan-markdown")).plansAsMarkdown(plans, flags.verbose));
  else printJson(data);
}

/** For `ApplyOptions.approve`. */
export function approval(flags: ViewFlags): (plan: PlanSummary, again?: boolean) => Promise<boolean> {
  return async (plan, again) => {
    if (again && !flags.quiet) log("The target changed before it could be locked. This is the plan now.");
    showPlan(plan, flags);
    if (flags.autoApprove) return true;
    // No one is asked about a plan that they cannot see.
    if (flags.output || flags.quiet || (!process.stdout.isTTY && process.stdin.isTTY))
      log(renderPlan(plan, { stream: process.stderr }));
    return confirm(`\nApply this plan to the stack ${plan.stack}?`, "--auto-approve");
  };
}

/** Sets exit code 1 unless the target now holds what was declared. */
export function showResult(result: DeployResult, flags: ViewFlags): void {
  const { status, plan, failed, skipped, errors } = result;
  const applied = plan.changes.length - failed.length - skipped.length;
  clearStatus();
  if (plan.changes.length === 0) showPlan(plan, flags);
  else if (status !== "declined" && applied === plan.changes.length && !flags.output && !flags.quiet)
    print(paint("green", `\nDone: ${count(applied, "change")} applied.`));
  showRollout(result, flags);
  for (const error of errors) logDiagnostic(error);
  if (status === "deployed") return;
  process.exitCode = 1;
  if (status === "declined") {
    log("Nothing was changed.");
    return;
  }
  const remaining = [...failed, ...skipped].map(
    ({ action, kind, name }) => `  ${action} ${kind.replace("_", " ")} ${name}`,
  );
  if (remaining.length === 0) return;
  log(
    printable(
      `\n${applied} applied, ${failed.length} failed, ${skipped.length} not attempted. Run it again to finish:\n${remaining.join("\n")}`,
    ),
  );
}
