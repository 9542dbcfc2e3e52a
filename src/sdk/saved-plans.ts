// Save a plan for review, and later apply that plan or nothing.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { RolloutOptions } from "../engine/rollout/options";
import { departures, formatPlan, PLAN_FORMAT, parsePlan, SAVED_OPTIONS } from "../engine/saved-plan";
import { type Diagnostic, LettaformError, messageOf } from "../schema/diagnostics";
import { readStored } from "../targets/stored";
import { type AppOptions, type DeployAppOptions, deployApp, planApp, type StackPlan, type StackResult } from "./app";
import type { PlanOptions, PlanSummary } from "./fleet";
import { keepingRuntime, type Session } from "./session";

/** Plans the app, and writes the plan to `file`. It may quote what agents wrote, so only its owner can read it. */
export async function savePlan(
  session: Session,
  file: string,
  options: AppOptions & PlanOptions & RolloutOptions = {},
): Promise<StackPlan[]> {
  if (options.canary) throw new LettaformError("A canary's plan cannot be saved.");
  const path = resolve(session.cwd, file);
  const held = existsSync(path) ? readStored(path) : "";
  if (held.length > 0 && !held.slice(0, 100).includes(PLAN_FORMAT)) {
    throw new LettaformError(`${file} exists and is not a saved plan, so it is not written over.`);
  }
  const plans = await planApp(session, options);
  try {
    // A file that is already there would keep its mode.
    rmSync(path, { force: true });
    writeFileSync(path, formatPlan(plans, options), { mode: 0o600 });
  } catch (error) {
    throw new LettaformError(`Cannot write the plan to ${file}: ${messageOf(error)}`);
  }
  return plans;
}

/**
 * Runs the app and plans again, with the saved options, and goes on only if that plan is the saved one. It is compared
 * once more under the stack's lock.
 */
export function deploySavedPlan(
  session: Session,
  file: string,
  options: DeployAppOptions = {},
): Promise<StackResult[]> {
  return keepingRuntime(session, async (run) => {
    const saved = parsePlan(readStored(resolve(session.cwd, file)).toString(), file);
    const given = [...SAVED_OPTIONS, "canary" as const].filter((name) => options[name] && String(options[name]) !== "");
    if (given.length > 0) {
      throw new LettaformError(`A saved plan has its own options, so it takes no ${given.join(", ")}.`, {
        hint: "Give them when planning.",
      });
    }
    const unset = saved.variables.filter((name) => !Object.hasOwn(options.variables ?? {}, name));
    if (unset.length > 0) {
      throw new LettaformError(`The plan was made with --var ${unset.join(", ")}.`, {
        hint: "Give the same values again: a saved plan holds none.",
      });
    }
    const planned = { ...options, ...saved.options };
    const newIds: string[] = [];
    let begun = false;
    const check = (plan: PlanSummary): void => refuse(departures(saved, plan, newIds), begun);
    // No stack is touched while a later one is stale.
    if (saved.stacks.length !== 1 || !saved.options.stacks?.length) {
      const plans = await planApp(run, planned);
      const gone = saved.stacks.filter(({ stack }) => !plans.some((plan) => plan.stack === stack));
      const missing = gone.map(
        ({ stack }): Diagnostic => ({ severity: "error", where: stack, message: "It has left the app." }),
      );
      refuse([...missing, ...plans.flatMap((plan) => departures(saved, plan))], false);
    }
    return deployApp(run, {
      ...planned,
      approve(plan) {
        check(plan);
        return options.approve?.(plan) ?? true;
      },
      onResult(result) {
        // No one is asked about an empty plan.
        if (result.plan.changes.length === 0) check(result.plan);
        begun ||= result.plan.changes.length > 0;
        const created = result.plan.changes.filter(({ action }) => action === "create");
        const isNew = (resource: StackResult["resources"][number]): boolean =>
          created.some(({ kind, name }) => kind === resource.kind && name === resource.name);
        newIds.push(...result.resources.filter(isNew).flatMap(({ id }) => id ?? []));
        options.onResult?.(result);
      },
    });
  });
}

function refuse(problems: readonly Diagnostic[], begun: boolean): void {
  if (problems.length === 0) return;
  const message = `The saved plan is stale, so ${begun ? "the rest of it was not applied" : "nothing was changed"}.`;
  throw new LettaformError([...problems, { severity: "error", message, hint: "Plan again." }]);
}
