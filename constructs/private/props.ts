// Apps run without a type check, so these catch what the compiler would have. Values are checked by the schema.
import { Annotations } from "cdktf";
import type { Construct } from "constructs";
import { suggest } from "../../src/schema/diagnostics";
import { isRecord } from "../../src/schema/values";

/** Adds a problem to those that synthesis reports together. */
export function refuse(scope: Construct, message: string): undefined {
  Annotations.of(scope).addError(message);
  return undefined;
}

/** Reports the props that are not `known`, which would otherwise be dropped in silence. */
export function checkProps<T extends object>(
  scope: Construct,
  props: T,
  known: readonly (keyof T & string)[],
  place = "",
): void {
  if (!isRecord(props)) throw new Error(`${scope.node.path}: ${place || "props"} must be an object.`);
  for (const key of Object.keys(props)) {
    if ((known as readonly string[]).includes(key)) continue;
    const hint = suggest(key, known) ?? `The props are ${known.join(", ")}.`;
    refuse(scope, `Unknown prop ${JSON.stringify(place ? `${place}.${key}` : key)}. ${hint}`);
  }
}

export function listOf<T>(scope: Construct, prop: string, value: readonly T[] | undefined): readonly T[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  return refuse(scope, `${prop} must be an array.`) ?? [];
}

/** Whether a value is one of our objects, told by a member that it must have. */
export function hasMember(value: unknown, member: string): boolean {
  return isRecord(value) && member in value;
}
