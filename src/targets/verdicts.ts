import type { PlanOptions } from "../resources/change";
import { type AttributePath, type Diagnostic, type Origin, Reporter } from "../schema/diagnostics";

/** What a target makes of a fleet. Each thing is said once, however many agents it concerns. */
export class Verdicts {
  public readonly bestEffort: boolean;
  private readonly said: Diagnostic[] = [];
  private readonly ignored = new Set<string>();

  /** `target` names it in a sentence. */
  public constructor(
    private readonly options: PlanOptions,
    private readonly target: string,
  ) {
    this.bestEffort = options.bestEffort ?? false;
  }

  /** `instead` is what happens under best effort. */
  public refuse(origin: Origin, path: AttributePath, reason: string, instead = "It is left out."): void {
    const report = new Reporter(this.said, origin);
    if (this.bestEffort) report.warning(path, `${reason} ${instead}`);
    else report.error(path, reason, "Change it, or pass --best-effort to deploy the rest.");
  }

  public warn(origin: Origin, message: string): void {
    new Reporter(this.said, origin).warning([], message);
  }

  public note(message: string): void {
    this.said.push({ severity: "notice", message });
  }

  /** Notes which of these settings are given. */
  public ignore<T extends object>(spec: T, fields: readonly (keyof T & string)[], prefix = ""): void {
    for (const field of fields) if (spec[field] !== undefined) this.ignoreNamed(prefix + field);
  }

  public ignoreNamed(setting: string): void {
    this.ignored.add(setting);
  }

  public diagnostics(): Diagnostic[] {
    // What could not be deployed must not stand in the way of removing the rest.
    if (this.options.destroy) return [];
    const distinct = new Map(this.said.map((each) => [`${each.where} ${each.message}`, each]));
    const message = `These have no meaning on ${this.target}, and are not set: ${[...this.ignored].sort().join(", ")}.`;
    return [...distinct.values(), ...(this.ignored.size > 0 ? [{ severity: "notice" as const, message }] : [])];
  }
}
