// What the app's commands do and print.
import { relative } from "node:path";
import { LettaformError, suggest } from "../schema/diagnostics";
import { REDACTED } from "../schema/values";
import {
  type AppOptions,
  appOutputs,
  type DeployAppOptions,
  deployApp,
  type OutputValues,
  planApp,
  synthApp,
} from "../sdk/app";
import { type ApplyOptions, rolloutOptions } from "../sdk/fleet";
import type { Session } from "../sdk/session";
import { approval, printPlans, showPlan, showResult, type ViewFlags } from "./deploy-view";
import { clearStatus, log, print, printable, printJson } from "./terminal";

export interface AppFlags extends ViewFlags, Omit<ApplyOptions, "approve"> {
  readonly app?: string;
  readonly engine?: AppOptions["engine"];
  readonly var?: readonly string[];
  readonly detailedExitcode?: boolean;
  readonly out?: string;
  readonly plan?: string;
  readonly raw?: string;
  readonly showSensitive?: boolean;
}

function optionsOf(stacks: readonly string[], flags: AppFlags): AppOptions & ApplyOptions {
  const { app, engine, adopt, force, bestEffort, prefer, parallelism, destroy } = flags;
  return {
    stacks,
    variables: variablesOf(flags),
    app,
    engine,
    adopt,
    force,
    bestEffort,
    prefer,
    parallelism,
    destroy,
    ...rolloutOptions(flags),
  };
}

export function variablesOf(flags: AppFlags): Record<string, string> {
  return Object.fromEntries((flags.var ?? []).map(nameAndValue));
}

function nameAndValue(assignment: string): [string, string] {
  const equals = assignment.indexOf("=");
  // It may be a secret, so it is not repeated.
  if (equals < 1) throw new LettaformError("--var takes NAME=VALUE.");
  return [assignment.slice(0, equals), assignment.slice(equals + 1)];
}

export async function synth(session: Session, stacks: string[], flags: AppFlags): Promise<void> {
  const results = await synthApp(session, optionsOf(stacks, flags));
  for (const { stack, folder, diagnostics } of results) {
    for (const diagnostic of diagnostics) session.emit({ type: "diagnostic", diagnostic });
    if (!flags.output && !flags.quiet) print(printable(`Synthesized ${stack} to ${relative(session.cwd, folder)}`));
  }
  if (flags.output) printJson(results);
}

export async function plan(session: Session, stacks: string[], flags: AppFlags): Promise<void> {
  const { out } = flags;
  const options = optionsOf(stacks, flags);
  const plans = await (out === undefined
    ? planApp(session, options)
    : (await import("../sdk/saved-plans")).savePlan(session, out, options));
  for (const [index, one] of plans.entries()) {
    if (index > 0 && !flags.output && !flags.quiet) print("");
    showPlan(one, flags);
  }
  if (out !== undefined && !flags.quiet)
    log(printable(`\nSaved. To apply exactly this: lettaform deploy --plan ${out}`));
  if (flags.output) await printPlans(plans, plans, flags);
  if (flags.detailedExitcode && plans.some(({ changes }) => changes.length > 0)) process.exitCode = 2;
}

export async function deploy(session: Session, stacks: string[], flags: AppFlags): Promise<void> {
  const { plan: saved } = flags;
  const options: DeployAppOptions = {
    ...optionsOf(stacks, flags),
    // A saved plan has been reviewed.
    approve: approval({ ...flags, autoApprove: flags.autoApprove || saved !== undefined }),
    onResult: (result) => {
      showResult(result, flags);
      if (flags.output || flags.quiet) return;
      const lines = outputLines(result.outputs, "  ");
      print(lines.length > 0 ? ["", "Outputs:", ...lines, ""].join("\n") : "");
    },
  };
  const results = await (saved === undefined
    ? deployApp(session, options)
    : (await import("../sdk/saved-plans")).deploySavedPlan(session, saved, options));
  clearStatus();
  if (flags.output) printJson(results);
}

export function destroy(session: Session, stacks: string[], flags: AppFlags): Promise<void> {
  return deploy(session, stacks, { ...flags, destroy: true });
}

export async function output(session: Session, stacks: string[], flags: AppFlags): Promise<void> {
  const byStack = await appOutputs(session, { ...optionsOf(stacks, flags), showSensitive: flags.showSensitive });
  clearStatus();
  const all = Object.entries(byStack);
  if (flags.output) printJson(byStack);
  else if (flags.raw !== undefined) print(rawValue(all, flags.raw));
  else {
    const lines = all.flatMap(([stack, values]) => outputLines(values, all.length > 1 ? `${stack}.` : ""));
    if (lines.length > 0) print(lines.join("\n"));
    else if (!flags.quiet) log("No outputs.");
  }
}

function outputLines(values: OutputValues, prefix: string): string[] {
  return Object.entries(values).map(([name, value]) =>
    printable(`${prefix}${name} = ${value === REDACTED ? value : JSON.stringify(value)}`),
  );
}

function rawValue(stacks: readonly [string, OutputValues][], name: string): string {
  const [found, other] = stacks.filter(([, values]) => Object.hasOwn(values, name));
  if (!found) {
    const known = stacks.flatMap(([, values]) => Object.keys(values));
    throw new LettaformError(`There is no deployed output "${name}".`, { hint: suggest(name, known) });
  }
  if (other) throw new LettaformError(`Both ${found[0]} and ${other[0]} have an output "${name}". Name one stack.`);
  const value = found[1][name];
  if (value === REDACTED) throw new LettaformError(`"${name}" is sensitive.`, { hint: "Pass --show-sensitive." });
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return process.stdout.isTTY ? printable(text) : text;
}
