// What every planning rule can see, and the small pieces that they share.
import type { Diagnostic, Reporter } from "../schema/diagnostics";
import type { Desired } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import type { RemovalPolicyName } from "../schema/shapes";
import { canonicalJson, pendingId } from "../schema/values";
import type { Difference, Loss, PlanOptions, Work, Write } from "./change";
import type { Live } from "./live";
import { MARK_VERSION, type Mark } from "./marks";
import type { WorldIndex } from "./world-index";

/** What a key stands for. A lookup has no `desired`; what does not exist yet has no `live`. */
export interface Binding<K extends Kind = Kind> {
  readonly desired?: Desired<K>;
  readonly live?: Live<K>;
  /** An MCP server whose tools are not known until it has been written. */
  readonly toolsPending?: boolean;
}

export interface Scope {
  readonly index: WorldIndex;
  readonly options: PlanOptions;
  /** Others deploy to the same stack. */
  readonly partial: boolean;
  /** The agents are copies of a template, to be merged into existing ones. */
  readonly template?: boolean;
  readonly bindings: Map<string, Binding>;
  readonly diagnostics: Diagnostic[];
}

export function bindingOf<K extends Kind>(scope: Scope, _kind: K, key: string): Binding<K> {
  return (scope.bindings.get(key) ?? {}) as Binding<K>;
}

export function idOf(scope: Scope, key: string): string {
  return scope.bindings.get(key)?.live?.id ?? pendingId(key);
}

/** The live object's mark, when it is the stack's own. */
export function ownMark<K extends Kind>(scope: Scope, live: Live<K> | undefined): Mark<K> | undefined {
  return live?.mark?.stack === scope.index.stack ? (live.mark as Mark<K>) : undefined;
}

export function baseMark(
  scope: Scope,
  name: string,
  spec: { readonly local_id?: string; readonly removal_policy?: RemovalPolicyName } = {},
): Mark<"archive"> {
  return {
    v: MARK_VERSION,
    stack: scope.index.stack,
    name,
    localId: spec.local_id,
    removalPolicy: spec.removal_policy,
    driver: scope.options.driver === "terraform" ? "terraform" : undefined,
  };
}

/** Sorted and without repeats; undefined when empty, so that marks stay small and compare equal. */
export function markList(items: Iterable<string>): string[] | undefined {
  const list = [...new Set(items)].sort();
  return list.length > 0 ? list : undefined;
}

/** What planning one resource has found so far. */
export class Findings {
  public readonly differences: Difference[] = [];
  public readonly losses: Loss[] = [];

  public constructor(public readonly report: Reporter) {}

  /** Notes a field whose value differs, and says whether it did. Empty text counts as absent. */
  public compare(field: string, before: unknown, after: unknown, extra: Partial<Difference> = {}): boolean {
    const [shownBefore, shownAfter] = [show(before), show(after)];
    if (shownBefore === shownAfter) return false;
    this.differences.push({ field, before: shownBefore, after: shownAfter, ...extra });
    return true;
  }

  /** Notes how a mark changes. Call it last: bookkeeping is only mentioned when nothing else is. */
  public compareMarks(prefix: string, before: Mark | undefined, after: Mark, since = 0): void {
    this.compare(`${prefix}removal_policy`, before?.removalPolicy, after.removalPolicy);
    if (!before) return;
    this.compare(`${prefix}engine`, before.driver ?? "native", after.driver ?? "native");
    if (before.kept)
      this.differences.push({ field: `${prefix}mark`, note: "kept since it left the code; it comes back as it was" });
    if (before.unfinished)
      this.differences.push({
        field: `${prefix}mark`,
        note: "an earlier deploy stopped halfway; this one finishes it",
      });
    // YAML has no construct ids, so moving a stack between YAML and code is no change.
    const comparable = before.localId && after.localId ? after : { ...after, localId: before.localId };
    if (this.differences.length === since && canonicalJson(before) !== canonicalJson(comparable)) {
      this.differences.push({ field: `${prefix}mark`, note: "brought up to date" });
    }
  }

  /** The change, or undefined when the target already holds what is declared. */
  public toWrite<K extends Kind>(
    scope: Scope,
    desired: Desired<K>,
    live: Live<K> | undefined,
    mark: Mark<K>,
    work: Work[K],
  ): Write<K> | undefined {
    const before = ownMark(scope, live);
    this.compareMarks("", before, mark);
    const action = !live ? "create" : before ? "update" : "adopt";
    const { differences, losses } = this;
    if (action === "update" && differences.length === 0) return undefined;
    return {
      kind: desired.kind,
      name: desired.name,
      action,
      desired,
      live,
      mark,
      work,
      differences,
      losses,
    } as Write<K>;
  }
}

function show(value: unknown): string | undefined {
  if (value === undefined || value === null || value === "") return undefined;
  return typeof value === "string" ? value : canonicalJson(value);
}
