import type { Diagnostic } from "../schema/diagnostics";
import type { StackOutput } from "../schema/stack";
import type { ApplyOptions, DeployResult, PlanOptions, PlanSummary } from "./fleet";

export type Outputs = Readonly<Record<string, StackOutput>>;

/** What a stack tells its user and other stacks. The ids that do not exist yet are pending, as `stack/key`. */
export interface StackValues {
  readonly outputs: Outputs;
  /** The outputs that cdktf added for other stacks. */
  readonly exports: Outputs;
  /** What its plan creates, as `kind name`, for other stacks that look it up by name. */
  readonly coming?: ReadonlySet<string>;
}

/** The values of the stacks before one, by stack. */
export type Upstream = ReadonlyMap<string, StackValues>;

/** Takes one stack through its life. */
export interface StackDriver {
  /** The checks that need no server, secret or variable. Errors are returned, not thrown. */
  check(upstream: Upstream): Promise<StackValues & { readonly diagnostics: readonly Diagnostic[] }>;
  /** The values as the target has them now, whatever a plan would say. */
  read(upstream: Upstream): Promise<StackValues>;
  /** `awaits` names the stacks whose ids it needs, and does not have yet. */
  plan(
    upstream: Upstream,
    options: PlanOptions,
  ): Promise<StackValues & { readonly plan: PlanSummary; readonly awaits: readonly string[] }>;
  /** The target has changed since `plan`. */
  forgetReading?(): void;
  deploy(upstream: Upstream, options: ApplyOptions): Promise<StackValues & { readonly result: DeployResult }>;
}
