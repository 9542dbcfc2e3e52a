// What backup, restore, migrate and force-unlock do and print.
import { relative } from "node:path";
import { LettaformError } from "../schema/diagnostics";
import { backUp, listBackups, type RestorePlan, type RestoreStep, restore } from "../sdk/backups";
import type { Session } from "../sdk/session";
import type { CodeChoice } from "../sdk/stack-places";
import { forceUnlock } from "../sdk/unlock";
import { type AppFlags, variablesOf } from "./app-actions";
import { approval, showResult } from "./deploy-view";
import { count } from "./plan-view";
import { clearStatus, confirm, log, paint, print, printable, printJson } from "./terminal";
import { describeCounts, renderSteps, showBackups } from "./views/backups";

export interface BackupFlags extends Omit<AppFlags, "agent"> {
  readonly file?: string;
  readonly stack?: string;
  readonly root?: string;
  readonly agent?: string;
  readonly dryRun?: boolean;
  readonly otherTarget?: boolean;
  readonly from: string;
  readonly to: string;
  readonly model?: Readonly<Record<string, string>>;
}

function codeOf(stacks: readonly string[], flags: BackupFlags): CodeChoice {
  const { file, stack, root, app } = flags;
  return {
    stacks,
    stack,
    root,
    app,
    variables: variablesOf(flags),
    fleet: file === undefined ? undefined : { path: file },
  };
}

function say(flags: BackupFlags, text: string): void {
  clearStatus();
  if (!flags.output && !flags.quiet) print(text);
}

export async function backup(session: Session, stacks: string[], flags: BackupFlags): Promise<void> {
  const result = await backUp(session, { ...codeOf(stacks, flags), agent: flags.agent });
  for (const saved of result.stacks) {
    say(flags, printable(`Saved the stack ${saved.stack} on ${saved.target}: ${describeCounts(saved)}.`));
  }
  if (flags.output) printJson(result);
}

export async function restoreBackup(session: Session, [name, ...stacks]: string[], flags: BackupFlags): Promise<void> {
  if (name === undefined) return showBackups(flags.output === "json", listBackups(session));
  const render = ({ backup, target, steps }: RestorePlan, stream?: NodeJS.WriteStream): string => {
    const heading = paint("bold", printable(`Backup ${backup} onto ${target}`), stream);
    return `${heading}\n\n${renderSteps(steps, { full: flags.verbose, stream }) || "The target holds all that is in it."}`;
  };
  const shown = new Map<string, Set<string>>();
  const keyOf = ({ agent, kind, name, note }: RestoreStep): string => JSON.stringify([agent, kind, name, note]);
  const approve = async (plan: RestorePlan): Promise<boolean> => {
    shown.set(plan.target, new Set(plan.steps.map(keyOf)));
    say(flags, render(plan));
    if (flags.autoApprove) return true;
    // No one is asked about a plan that they cannot see.
    if (flags.output || flags.quiet || (!process.stdout.isTTY && process.stdin.isTTY))
      log(render(plan, process.stderr));
    return confirm("\nPut this back?", "--auto-approve");
  };
  const { agent, dryRun, otherTarget } = flags;
  const results = await restore(session, name, { ...codeOf(stacks, flags), agent, dryRun, otherTarget, approve });
  for (const result of results) {
    const { status, steps } = result;
    const previewed = shown.get(result.target);
    if (!previewed) say(flags, render(result));
    else if (status === "restored") {
      const unforeseen = steps.filter((step) => step.note && !previewed.has(keyOf(step)));
      if (unforeseen.length > 0) say(flags, `\nUnlike the preview:\n${renderSteps(unforeseen, { brief: true })}`);
      const made = steps.some(({ kind, action }) => kind === "agent" && action === "create");
      say(
        flags,
        paint("green", `\nDone.${made ? " Deploy to give recreated agents the rest of what the code declares." : ""}`),
      );
    }
    if (status === "declined") log("Nothing was changed.");
    if (status === "declined") process.exitCode = 1;
  }
  if (flags.output) printJson(results);
  throwOnFailures(results.flatMap(({ steps }) => steps));
}

export async function migrateStack(session: Session, stacks: string[], flags: BackupFlags): Promise<void> {
  if (flags.remote || flags.local) throw new LettaformError("migrate takes its targets from --from and --to alone.");
  const { from, to, prefer, parallelism, model: models } = flags;
  const result = await (await import("../sdk/migrate")).migrate(session, {
    ...codeOf(stacks, flags),
    from,
    to,
    prefer,
    parallelism,
    models,
    approve: (plan) => approval(flags)(plan),
    onResult: (deployed) => showResult(deployed, flags),
  });
  const { status, steps, plans } = result;
  if (steps.length > 0) {
    const heading = paint("bold", printable(`Memory from ${result.from}`));
    say(flags, `\n${heading}\n\n${renderSteps(steps, { full: flags.verbose, brief: !flags.verbose })}`);
  }
  if (status === "migrated") {
    const read = result.read.map((saved) => `${saved.stack} (${describeCounts(saved)})`).join(", ");
    say(flags, paint("green", printable(`\nMigrated ${read} to ${result.to}, where the plan is now empty.`)));
    say(flags, printable(`All that was read stays in ${relative(session.cwd, result.backup ?? "")}.`));
    if (plans.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === "warning"))) {
      say(flags, "While the code declares what that target cannot hold, deploy there with --best-effort.");
    }
  } else process.exitCode = 1;
  if (flags.output) printJson(result);
  throwOnFailures(steps);
  const pending = plans.flatMap(({ changes }) => changes).length;
  if (pending > 0)
    throw new LettaformError(`The memory was carried over, but the plan still has ${count(pending, "change")}.`);
}

export async function unlock(session: Session, stacks: string[], flags: BackupFlags): Promise<void> {
  const results = await forceUnlock(session, {
    ...codeOf(stacks, flags),
    approve: ({ stack, target, holders }) => {
      if (!flags.quiet || !flags.force)
        log(printable(`The stack ${stack} on ${target} is locked by ${holders.join(" and ")}.`));
      return flags.force || confirm("If that deploy is still running, two may write at once. Unlock it?", "--force");
    },
  });
  for (const { stack, target, holders, cleared } of results) {
    const state = cleared ? "is unlocked" : holders.length > 0 ? "stays locked" : "is not locked";
    say(flags, printable(`The stack ${stack} on ${target} ${state}.`));
    if (holders.length > 0 && !cleared) process.exitCode = 1;
  }
  if (flags.output) printJson(results);
}

function throwOnFailures(steps: RestorePlan["steps"]): void {
  const failures = steps.filter(({ action }) => action === "fail");
  if (failures.length === 0) return;
  throw new LettaformError([
    ...failures.map(({ agent, kind, name, note }) => ({
      severity: "error" as const,
      where: agent,
      message: `The ${kind} "${name}" failed: ${note}`,
    })),
    { severity: "notice", message: "Running the command again does only what is left." },
  ]);
}
