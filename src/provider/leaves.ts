// Walks a value along its shape.
import { memberOf, type Shape } from "../schema/attributes";
import type { AttributePath } from "../schema/diagnostics";
import { isRecord } from "../schema/values";

export type Values = Readonly<Record<string, unknown>>;
type Visit = (value: unknown, shape: Shape, path: AttributePath) => unknown;

/** Rewrites whatever cannot be walked into: a plain value, an unknown one, an absent attribute. Undefined is dropped. */
export function mapLeaves(shape: Shape, value: unknown, visit: Visit, path: AttributePath = []): unknown {
  if (shape.type === "list" && Array.isArray(value)) {
    const items = value.map((item: unknown, index) => mapLeaves(shape.of, item, visit, [...path, index]));
    return items.filter((item) => item !== undefined);
  }
  const isPlain = isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
  if (!isPlain || (shape.type !== "map" && shape.type !== "object")) return visit(value, shape, path);
  const entries = Object.keys(shape.type === "map" ? value : shape.attributes).map((key) => {
    const member = mapLeaves(memberOf(shape, key) as Shape, value[key], visit, [...path, key]);
    return [key, member];
  });
  return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
}

export function valueAt(value: unknown, path: AttributePath): unknown {
  return path.reduce<unknown>((inner, step) => (inner as Values | undefined)?.[step], value) ?? undefined;
}

export function isWriteOnly(shape: Shape): boolean {
  return shape.type === "string" && shape.writeOnly === true;
}

export function withoutSecrets(shape: Shape, config: Values): Values {
  return mapLeaves(shape, config, (value, leaf) => (isWriteOnly(leaf) ? undefined : value)) as Values;
}
