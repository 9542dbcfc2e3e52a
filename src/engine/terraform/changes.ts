// Reads a saved plan, as `show -json` gives it.
import type { Action, Difference } from "../../resources/change";
import { PROVIDER_SOURCE } from "../../schema/resources";
import type { StackOutput } from "../../schema/stack";
import { canonicalJson, isRecord, REDACTED, showPending } from "../../schema/values";
import type { ChangeSummary } from "../summary";
import { bodyOf } from "../terraform-json/document";

/** `after_unknown` and the `sensitive` ones mirror the value, with true where it is so. */
interface Delta {
  readonly actions: readonly string[];
  readonly before?: unknown;
  readonly after?: unknown;
  readonly after_unknown?: unknown;
  readonly before_sensitive?: unknown;
  readonly after_sensitive?: unknown;
  readonly importing?: unknown;
}

export interface ResourceChange {
  readonly address: string;
  readonly previous_address?: string;
  readonly mode: "managed" | "data";
  readonly type: string;
  readonly provider_name: string;
  readonly change: Delta;
}

export interface ShownPlan {
  readonly resource_changes?: readonly ResourceChange[];
  readonly output_changes?: Readonly<Record<string, Delta>>;
}

const ACTIONS: Readonly<Record<string, Action>> = {
  create: "create",
  update: "update",
  delete: "delete",
  forget: "release",
};

export function isLetta({ provider_name }: ResourceChange): boolean {
  return provider_name === PROVIDER_SOURCE;
}

export function resourcesIn({ resource_changes = [] }: ShownPlan): ResourceChange[] {
  return resource_changes.filter(({ mode }) => mode === "managed");
}

export function isIdle({ change, previous_address }: ResourceChange): boolean {
  return change.actions[0] === "no-op" && !change.importing && !previous_address;
}

/** Whether applying it would leave even the state as it is. */
export function isEmpty(plan: ShownPlan): boolean {
  return (
    resourcesIn(plan).every(isIdle) &&
    Object.values(plan.output_changes ?? {}).every(({ actions }) => actions[0] === "no-op")
  );
}

/** A replacement gives two changes. */
export function summarizeResource({ address, change }: ResourceChange, where: string | undefined): ChangeSummary[] {
  const actions = [
    ...(change.importing ? (["adopt"] as const) : []),
    ...change.actions.flatMap((action) => ACTIONS[action] ?? []),
  ];
  return actions.map((action) => ({
    action,
    kind: "resource",
    name: address,
    where,
    differences: action === "create" || action === "update" ? differencesIn(change) : [],
    losses: [],
  }));
}

/** What is not known yet is `pending`, by the output's name. */
export function outputsIn(
  { output_changes = {} }: ShownPlan,
  pending: (name: string) => string,
): Record<string, StackOutput> {
  const filled = (value: unknown, unknown: unknown, name: string): unknown => {
    if (!holdsTrue(unknown)) return value ?? null;
    if (Array.isArray(unknown)) return unknown.map((each, index) => filled((value as unknown[])[index], each, name));
    if (!isRecord(unknown)) return pending(name);
    const members = Object.entries(unknown).map(([key, each]) => [key, filled(bodyOf(value)[key], each, name)]);
    return { ...bodyOf(value), ...Object.fromEntries(members) };
  };
  return Object.fromEntries(
    Object.entries(output_changes)
      .filter(([, { actions }]) => actions[0] !== "delete")
      .map(([name, { after, after_unknown, after_sensitive }]) => [
        name,
        { value: filled(after, after_unknown, name), sensitive: holdsTrue(after_sensitive) },
      ]),
  );
}

function differencesIn(change: Delta): Difference[] {
  const [before, after, unknown] = [bodyOf(change.before), bodyOf(change.after), bodyOf(change.after_unknown)];
  const fields = [...new Set([before, after, unknown].flatMap(Object.keys))].sort();
  return fields.flatMap((field) => {
    const pending = holdsTrue(unknown[field]);
    if (!pending && canonicalJson(before[field]) === canonicalJson(after[field])) return [];
    const secret = [change.before_sensitive, change.after_sensitive].some(
      (mask) => mask === true || holdsTrue(bodyOf(mask)[field]),
    );
    const show = (value: unknown): string | undefined =>
      value == null
        ? undefined
        : secret
          ? REDACTED
          : showPending(typeof value === "string" ? value : JSON.stringify(value));
    return { field, before: show(before[field]), after: pending ? "(known after deploy)" : show(after[field]) };
  });
}

function holdsTrue(mask: unknown): boolean {
  return mask === true || (typeof mask === "object" && mask !== null && Object.values(mask).some(holdsTrue));
}
