// Applies a saved plan through Terraform, and removes what has left the code before and after it.
import { applyPlan, earlyRemovals } from "../engine/apply";
import type { ChangeSummary, PlanSummary } from "../engine/summary";
import type { Ended, Message } from "../engine/terraform/cli";
import { Pass } from "../provider/run";
import { type Change, isWrite } from "../resources/change";
import { type Diagnostic, isError } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import type { DeployResult } from "./fleet";
import type { FleetPlan } from "./terraform-plan";

type State = "started" | "done" | "failed" | "skipped";
type Subject = Pick<ChangeSummary, "action" | "kind" | "name">;

const HOOKS: Readonly<Record<string, State>> = {
  apply_start: "started",
  apply_complete: "done",
  apply_errored: "failed",
};

export class TerraformApply {
  private readonly ended = new Map<string, State>();
  private readonly errors: Diagnostic[] = [];
  private readonly planned: ReadonlySet<string>;

  public constructor(
    private readonly summary: PlanSummary,
    private readonly fleets: readonly FleetPlan[],
    private readonly context: RunContext,
    private readonly parallelism: number | undefined,
  ) {
    this.planned = new Set(summary.changes.map(labelOf));
  }

  /** Undefined when the state has moved since the plan was saved, so that Terraform applied none of it. */
  public async run(
    apply: (listen: (message: Message) => void) => Promise<Ended>,
  ): Promise<Omit<DeployResult, "resources"> | undefined> {
    for (const fleet of this.fleets) {
      this.handOver(fleet);
      await this.remove(fleet, earlyRemovals(fleet.plan.changes));
    }
    if (this.errors.length > 0) return this.result(false);

    const { ok, diagnostics } = await apply(({ type, hook }) => {
      const state = HOOKS[type];
      if (state && hook)
        this.report({ action: hook.action as Subject["action"], kind: "resource", name: hook.resource.addr }, state);
    });
    if (diagnostics.some(({ message }) => /^Saved plan (is stale|does not match)/.test(message))) return undefined;
    this.errors.push(...diagnostics.filter(isError));
    for (const diagnostic of diagnostics)
      if (!isError(diagnostic)) this.context.emit({ type: "diagnostic", diagnostic });
    if (!ok) return this.finish(false);

    for (const fleet of this.fleets) {
      this.reportUnasked(fleet);
      // A name that was not known when planning may have turned out to be that of something about to go.
      const declared = new Set(fleet.run.pass.examined.map(({ live }) => live?.id));
      const early = earlyRemovals(fleet.plan.changes);
      await this.remove(
        fleet,
        fleet.plan.changes.filter(
          (change) => !isWrite(change) && !early.includes(change) && !declared.has(change.live.id),
        ),
      );
    }
    return this.finish(true);
  }

  /** Exit 0 must not rest on Terraform having planned an update wherever we did. */
  private reportUnasked({ run, plan, examined }: FleetPlan): void {
    for (const write of plan.changes.filter(isWrite)) {
      const { declaration, unsure } = examined.get(write.desired.key) ?? {};
      if (declaration && !unsure && !run.pass.byKey.has(declaration.key)) this.report(write, "skipped");
    }
  }

  /** What follows a deploy's writes, such as recalibration, reaches the agents that did change. */
  private async finish(applied: boolean): Promise<Omit<DeployResult, "resources">> {
    const result = this.result(applied);
    const calibrated = [];
    for (const { run, stage, plan } of this.fleets) {
      // The provider plans each write again with all values known, so what it wrote counts, and not what was planned.
      const done = run.pass.applied;
      const left = plan.changes.filter((change) => !isWrite(change) || this.stateOf(change, applied) !== "done");
      const ending = await stage.finish({
        plan: { ...plan, changes: [...done, ...left], undecided: undefined },
        outcome: { done, failed: [], skipped: [], diagnostics: [] },
      });
      calibrated.push(...(ending.calibrated ?? []));
    }
    return calibrated.length > 0 ? { ...result, calibrated } : result;
  }

  /** The provider goes on from the reading that was approved, so it comes to the same changes. */
  private handOver({ run, plan, reading }: FleetPlan): void {
    const writes = new Map(
      plan.changes.flatMap((change) => (isWrite(change) ? [[change.desired.key, change] as const] : [])),
    );
    const adoptions = [...writes].flatMap(([key, { action, live }]) =>
      action === "adopt" && live ? [[key, live.id] as const] : [],
    );
    run.pass = new Pass(reading, new Map(adoptions));
    run.supervision = "applying";
    run.onChange = (write, state) => this.report(write, state, true);
  }

  private async remove({ run, plan, reading }: FleetPlan, changes: readonly Change[]): Promise<void> {
    const emit: RunContext["emit"] = (event) =>
      event.type === "change" ? this.report(event as Subject, event.state) : this.context.emit(event);
    const { done, diagnostics } = await applyPlan(
      { ...plan, changes },
      run.target,
      { ...this.context, emit },
      this.parallelism,
    );
    for (const change of done) reading.note(change);
    this.errors.push(...diagnostics);
  }

  private report(subject: Subject, state: State, always = false): void {
    if (!always && !this.planned.has(labelOf(subject))) return;
    if (state !== "started") this.ended.set(labelOf(subject), state);
    const { action, kind, name } = subject;
    const total = Math.max(this.planned.size, this.ended.size);
    this.context.emit({ type: "change", state, action, kind, name, ended: this.ended.size, total });
  }

  /** Once Terraform has applied its plan, a change that it was not heard of has shrunk to nothing. */
  private stateOf(change: Subject, applied: boolean): State {
    return this.ended.get(labelOf(change)) ?? (applied ? "done" : "skipped");
  }

  private result(applied: boolean): Omit<DeployResult, "resources"> {
    const { changes } = this.summary;
    const failed = changes.filter((change) => this.stateOf(change, applied) === "failed");
    const skipped = changes.filter((change) => this.stateOf(change, applied) === "skipped");
    const status = applied && this.errors.length + skipped.length === 0 ? "deployed" : "failed";
    return { status, plan: this.summary, failed, skipped, errors: this.errors };
  }
}

function labelOf({ action, kind, name }: Subject): string {
  return `${action} ${kind} ${name}`;
}
