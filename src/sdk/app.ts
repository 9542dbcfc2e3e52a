// Synthesize, plan, deploy and destroy an app of one or more stacks.
import pLimit from "p-limit";
import { inStages, plannedStage, type RolloutOptions } from "../engine/rollout/options";
import { type Diagnostic, isError, LettaformError, throwOnErrors } from "../schema/diagnostics";
import { isPending, mapStrings, REDACTED, showPending } from "../schema/values";
import { asOneRun } from "../targets/backups/folder";
import { type AppOptions, type AppStack, loadStacks } from "./app-stacks";
import { driverFor } from "./choose-driver";
import type { ApplyOptions, DeployResult, PlanOptions, PlanSummary } from "./fleet";
import { NativeDriver, notDeployedYet } from "./native-driver";
import { keepingRuntime, type Session } from "./session";
import type { Outputs, StackDriver, StackValues, Upstream } from "./stack-driver";

export type { AppOptions };

/** Values by output name. Sensitive ones are masked unless asked for. */
export type OutputValues = Readonly<Record<string, unknown>>;

export interface SynthResult {
  readonly stack: string;
  /** The absolute folder that holds its cdk.tf.json. */
  readonly folder: string;
  /** Warnings and notices. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface StackPlan extends PlanSummary {
  readonly outputs: OutputValues;
}

export interface StackResult extends DeployResult {
  readonly stack: string;
  readonly outputs: OutputValues;
}

export interface DeployAppOptions extends AppOptions, ApplyOptions {
  /** Called as each stack ends. */
  readonly onResult?: (result: StackResult) => void;
}

/** Runs the app, and every check that needs no server, secret or variable. Throws all errors together. */
export async function synthApp(session: Session, options: AppOptions = {}): Promise<SynthResult[]> {
  const results: SynthResult[] = [];
  await withRun(session, options, (run) =>
    run.survey(async (stack, driver, upstream) => {
      const { diagnostics, ...values } = await driver.check(upstream);
      if (!stack.selected) return values;
      throwOnErrors(diagnostics);
      results.push({ stack: stack.name, folder: stack.folder, diagnostics });
      return values;
    }),
  );
  return results;
}

/** Writes nothing. Throws the errors of all stacks together. */
export async function planApp(
  session: Session,
  given: AppOptions & PlanOptions & RolloutOptions = {},
): Promise<StackPlan[]> {
  const options = plannedStage(given);
  const planned = await withRun(session, options, (run) => run.plan(options));
  const plans = planned.map(({ plan, outputs }) => ({ ...plan, outputs: options.destroy ? {} : shown(outputs) }));
  return options.destroy ? plans.reverse() : plans;
}

/** Throws before any write. It ends at the first stack that fails or is declined, whose result is then the last. */
export function deployApp(session: Session, options: DeployAppOptions = {}): Promise<StackResult[]> {
  return withRun(asOneRun(session), options, (run) => inStages(options, (stage) => deployAll(run, stage)));
}

async function deployAll(run: AppRun, options: DeployAppOptions): Promise<StackResult[]> {
  const { stacks } = run;
  // A stack alone is checked by its own deploy.
  if (stacks.length > 1) {
    for (const { name, awaits } of await run.plan(options)) {
      const missing = stacks.find((stack) => !stack.selected && awaits.includes(stack.name));
      if (missing) throw notDeployedYet(name, missing.name);
    }
  }
  const selected = stacks.filter((stack) => stack.selected);
  const results: StackResult[] = [];
  for (const stack of options.destroy ? selected.reverse() : selected) {
    const { result, outputs } = await run.deploy(stack, options);
    const known = result.status === "deployed" && !options.destroy && !options.promote;
    const ended = {
      stack: options.canary ? result.plan.stack : stack.name,
      ...result,
      outputs: known ? shown(outputs) : {},
    };
    results.push(ended);
    options.onResult?.(ended);
    if (result.status !== "deployed") break;
  }
  return results;
}

export function destroyApp(session: Session, options: DeployAppOptions = {}): Promise<StackResult[]> {
  return deployApp(session, { ...options, destroy: true });
}

/** Each stack's outputs, with ids as the target has them now. Those that are not deployed yet are left out. */
export async function appOutputs(
  session: Session,
  options: AppOptions & { readonly showSensitive?: boolean } = {},
): Promise<Record<string, OutputValues>> {
  const byStack: [string, OutputValues][] = [];
  const read = async (stack: AppStack, driver: StackDriver, upstream: Upstream): Promise<StackValues> => {
    const values = await driver.read(upstream);
    if (!stack.selected) return values;
    const deployed = Object.entries(values.outputs).filter(([name, { value }]) => {
      const diagnostic = { severity: "warning", where: `${stack.name}/${name}`, message: "Not deployed yet." } as const;
      const pending = isPending(JSON.stringify(value));
      if (pending) session.emit({ type: "diagnostic", diagnostic });
      return !pending;
    });
    byStack.push([stack.name, shown(Object.fromEntries(deployed), options.showSensitive)]);
    return values;
  };
  await withRun(session, options, (run) => run.survey(read));
  return Object.fromEntries(byStack);
}

async function withRun<T>(session: Session, options: AppOptions, work: (run: AppRun) => Promise<T>): Promise<T> {
  const stacks = await loadStacks(session, options);
  return keepingRuntime(session, (keeping) => work(new AppRun(stacks, keeping, options)));
}

function shown(outputs: Outputs, showSensitive = false): OutputValues {
  return Object.fromEntries(
    Object.entries(outputs).map(([name, { value, sensitive }]) => [
      name,
      sensitive && !showSensitive ? REDACTED : mapStrings(value, showPending),
    ]),
  );
}

type DriverPlan = Awaited<ReturnType<StackDriver["plan"]>>;
type Planned = DriverPlan & { readonly name: string };

const STACKS_AT_ONCE = 8;

/** One command's walk through the stacks, which hands each the values of those before it. */
class AppRun {
  private readonly upstream = new Map<string, StackValues>();
  private readonly drivers = new Map<string, StackDriver>();

  public constructor(
    public readonly stacks: readonly AppStack[],
    private readonly session: Session,
    private readonly options: AppOptions & RolloutOptions,
  ) {}

  /** Does work that writes nothing on every stack, and then throws what went wrong in any. */
  public async survey(
    work: (stack: AppStack, driver: StackDriver, upstream: Upstream) => Promise<StackValues>,
  ): Promise<void> {
    const problems = new Map<string, Diagnostic>();
    for (const stack of this.stacks) {
      if (!stack.dependencies.every((name) => this.upstream.has(name))) continue;
      try {
        this.upstream.set(stack.name, await work(stack, this.driver(stack), this.upstream));
      } catch (error) {
        if (!(error instanceof LettaformError) || this.stacks.length === 1) throw error;
        // An unreachable server is said once, however many stacks meet it.
        for (const diagnostic of error.diagnostics) problems.set(JSON.stringify(diagnostic), diagnostic);
        // With its values left pending, the stacks after it can still be checked.
        const declared = await this.drivers.get(stack.name)?.check(this.upstream);
        if (declared) this.upstream.set(stack.name, declared);
      }
    }
    if ([...problems.values()].some(isError)) throw new LettaformError([...problems.values()]);
  }

  public async plan(options: PlanOptions): Promise<Planned[]> {
    const plans: Planned[] = [];
    const ahead = await this.planAhead(options);
    await this.survey(async ({ name, selected }, driver, upstream) => {
      if (!selected) return options.destroy ? driver.check(upstream) : driver.read(upstream);
      const planned = (await ahead.get(name)) ?? (await driver.plan(upstream, options));
      plans.push({ ...planned, name });
      return planned;
    });
    return plans;
  }

  /** Native stacks that refer to nothing outside themselves are planned side by side. Failures wait for their turn. */
  private async planAhead(options: PlanOptions): Promise<Map<string, Promise<DriverPlan | undefined>>> {
    const alone = this.stacks.filter(
      ({ selected, dependencies, json }) => selected && !dependencies.length && !json.data,
    );
    const plan = async (stack: AppStack): Promise<DriverPlan | undefined> => {
      const driver = this.driver(stack);
      return driver instanceof NativeDriver ? driver.plan(new Map(), options) : undefined;
    };
    const inTurn = pLimit(STACKS_AT_ONCE);
    const plans = new Map(alone.map((stack) => [stack.name, inTurn(plan, stack)]));
    await Promise.allSettled(plans.values());
    return plans;
  }

  public async deploy(stack: AppStack, options: ApplyOptions): ReturnType<StackDriver["deploy"]> {
    const deployed = await this.driver(stack).deploy(this.upstream, options);
    this.upstream.set(stack.name, deployed);
    if (deployed.result.plan.changes.length > 0) for (const driver of this.drivers.values()) driver.forgetReading?.();
    return deployed;
  }

  private driver(stack: AppStack): StackDriver {
    const driver = this.drivers.get(stack.name) ?? driverFor(stack, this.session, this.options);
    this.drivers.set(stack.name, driver);
    return driver;
  }
}
