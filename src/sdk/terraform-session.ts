// One command's use of Terraform on one stack: plans, and the deploy of one of them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { sameChanges } from "../engine/deploy";
import { areAgentsIdle, waitForIdleAgents } from "../engine/rollout/idle";
import { type Binary, ENGINES } from "../engine/terraform/binary";
import { isEmpty, type ShownPlan } from "../engine/terraform/changes";
import { TerraformCli } from "../engine/terraform/cli";
import { lendValues } from "../engine/terraform/folder";
import type { Body } from "../engine/terraform-json/document";
import { withoutPlaceholders } from "../provider/stand-ins";
import { Supervisor } from "../provider/supervisor";
import { diagnosticsOf, LettaformError, throwOnErrors } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import type { ProviderConfig } from "../schema/resources";
import { mapStrings } from "../schema/values";
import type { SynthesizedStack } from "../sources/app";
import type { ApplyOptions, DeployResult, PlanSummary } from "./fleet";
import type { Session } from "./session";
import type { Upstream } from "./stack-driver";
import { TerraformApply } from "./terraform-apply";
import { type FleetPlan, planFleetOf, replan, summarizeWhole, type Whole } from "./terraform-plan";

/** How often a plan is made again because another deploy got there first. */
const ATTEMPTS = 5;

export interface TerraformInputs {
  readonly binary: Binary;
  readonly stack: SynthesizedStack;
  readonly session: Session;
  readonly options: ApplyOptions;
  readonly upstream: Upstream;
  /** Other stacks' values, by stack and output. */
  readonly lent: ReadonlyMap<string, Body>;
  /** The provider's attributes, for when Terraform has no resource to configure it for. */
  readonly idleProvider: () => ProviderConfig | undefined;
}

export interface SavedPlan {
  readonly whole: Whole;
  readonly fleets: readonly FleetPlan[];
  readonly summary: PlanSummary;
}

export class TerraformSession {
  private readonly planFile: string;
  private readonly parallelism: string[];

  private constructor(
    private readonly inputs: TerraformInputs,
    public readonly cli: TerraformCli,
    private readonly supervisor: Supervisor,
    private readonly scratch: string,
  ) {
    const { parallelism } = inputs.options;
    this.planFile = join(scratch, "plan");
    this.parallelism = parallelism ? [`-parallelism=${parallelism}`] : [];
  }

  public static async use<T>(
    inputs: TerraformInputs,
    variables: Environment,
    work: (session: TerraformSession) => Promise<T>,
  ): Promise<T> {
    const { binary, stack, session, options } = inputs;
    const scratch = mkdtempSync(join(tmpdir(), "lettaform-"));
    const supervisor = new Supervisor({ context: session, folder: stack.folder, flags: session.target, options });
    try {
      const env = { ...session.env, ...variables, ...(await supervisor.listen(scratch)) };
      const terraform = new TerraformSession(
        inputs,
        new TerraformCli(binary, stack, { ...session, env }),
        supervisor,
        scratch,
      );
      await terraform.inFolder(() => terraform.cli.init());
      return await work(terraform);
    } catch (error) {
      throw error instanceof LettaformError
        ? new LettaformError(mapStrings(diagnosticsOf(error), withoutPlaceholders))
        : error;
    } finally {
      await supervisor.close();
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  /** Writes nothing. Throws when the plan must not go ahead. */
  public async plan(): Promise<SavedPlan> {
    const { binary, stack, options, upstream, lent, idleProvider } = this.inputs;
    const { cli, supervisor } = this;
    const { diagnostics } = await supervisor.whilePlanning(async () => {
      const ended = await this.inFolder(async () => {
        const takeBack = lendValues(stack, lent, this.scratch);
        return cli
          .plan(this.planFile, [...this.parallelism, ...(options.destroy ? ["-destroy"] : [])])
          .finally(takeBack);
      });
      // What the native engine deployed must still be removed.
      const idle = ended.ok && supervisor.runs.length === 0 ? idleProvider() : undefined;
      if (idle) await supervisor.configure(idle);
      return ended;
    });
    throwOnErrors(diagnostics);
    const shown: ShownPlan = await cli.show(this.planFile);
    const placeOf = (address: string): string | undefined => cli.placeOf(address);
    const whole = {
      stack: stack.name,
      engine: ENGINES[binary.engine],
      shown,
      placeOf,
      diagnostics: [...stack.diagnostics, ...diagnostics],
    };
    const fleets = await Promise.all(supervisor.runs.map((run) => planFleetOf(run, shown, placeOf, upstream)));
    return { whole, fleets, summary: summarizeWhole(whole, fleets) };
  }

  /** Plans, asks, locks, and applies the plan that was approved. Also returns that plan. */
  public async deploy(): Promise<[Omit<DeployResult, "resources">, SavedPlan]> {
    const { session, options } = this.inputs;
    const { approve = () => true } = options;
    const unapplied = (
      status: DeployResult["status"],
      plan: SavedPlan,
    ): [Omit<DeployResult, "resources">, SavedPlan] => [
      { status, plan: plan.summary, failed: [], skipped: [], errors: [] },
      plan,
    ];
    const isSettled = ({ summary, whole }: SavedPlan): boolean => summary.changes.length === 0 && isEmpty(whole.shown);
    let approved = await this.plan();
    if (approved.summary.changes.length > 0 && !(await approve(approved.summary)))
      return unapplied("declined", approved);
    for (const { run, plan } of approved.fleets)
      await run.target.clearClaims(plan.scope.index.world.abandonedClaims ?? []);
    if (isSettled(approved)) return unapplied("deployed", approved);

    return withLocks(approved.fleets, async () => {
      // Another deploy may have ended between our reading and our lock.
      let current = await this.ifStillTrue(approved);
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        current ??= await this.plan();
        const { summary, fleets } = current;
        if (isSettled(current)) return unapplied("deployed", current);
        if (summary.changes.length > 0 && !sameChanges(summary, approved.summary) && !(await approve(summary, true))) {
          return unapplied("declined", current);
        }
        approved = current;
        const apply = new TerraformApply(summary, fleets, session, options.parallelism);
        const result = await apply.run((listen) => this.cli.apply(this.planFile, this.parallelism, listen));
        if (result) return [result, current];
        current = undefined;
      }
      throw new LettaformError("Other deploys kept changing the stack's state.", { hint: "Try again when they end." });
    });
  }

  /** Waits for the agents that it would disturb. */
  private async ifStillTrue(saved: SavedPlan): Promise<SavedPlan | undefined> {
    const { whole, fleets: before, summary } = saved;
    const { options } = this.inputs;
    const isUndisturbed = async ({ plan, run: { target } }: FleetPlan): Promise<boolean | undefined> =>
      target.stillHolds && (await areAgentsIdle(plan, target, options)) && target.stillHolds(plan.scope.index.world);
    if ((await Promise.all(before.map((fleet) => isUndisturbed(fleet).catch(() => false)))).every(Boolean))
      return saved;
    for (const { plan, run } of before) await waitForIdleAgents(plan, run.target, options);
    const fleets = await Promise.all(before.map((fleet) => replan(fleet, fleet.run.newReading()))).catch(
      () => undefined,
    );
    return fleets && sameChanges(summarizeWhole(whole, fleets), summary) ? { whole, fleets, summary } : undefined;
  }

  /** Terraform locks its state, but not the files in the folder. */
  private async inFolder<T>(work: () => Promise<T>): Promise<T> {
    const { stack, session } = this.inputs;
    const release = await lock(stack.folder, {
      lockfilePath: join(stack.folder, "lettaform.lock"),
      retries: { retries: 6000, factor: 1, minTimeout: 100 },
      onCompromised: (error) => session.emit({ type: "debug", message: error.message }),
    });
    return work().finally(() => release().catch(() => undefined));
  }
}

function withLocks<T>([first, ...rest]: readonly FleetPlan[], work: () => Promise<T>): Promise<T> {
  return first ? first.run.target.withLock(first.run.stack, () => withLocks(rest, work)) : work();
}
