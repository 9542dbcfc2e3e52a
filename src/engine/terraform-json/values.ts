// What expressions evaluate to: JSON, with two kinds of stand-in.
import { isRecord } from "../../schema/values";

/** A value that comes from a sensitive variable. */
export class Sensitive {
  readonly #value: unknown;

  public constructor(value: unknown) {
    this.#value = value instanceof Sensitive ? value.reveal() : value;
  }

  public reveal(): unknown {
    return this.#value;
  }
}

/** A value that could not be had. Why has been reported, where that matters. */
export const UNKNOWN = Symbol("unknown");

/** A mistake in an expression. Its message holds no value. */
export class EvaluationError extends Error {}

export function holdsSensitive(value: unknown): boolean {
  if (value instanceof Sensitive) return true;
  return (Array.isArray(value) || isRecord(value)) && Object.values(value).some(holdsSensitive);
}

/** The value as plain JSON, sensitive parts included. */
export function revealed(value: unknown): unknown {
  if (value instanceof Sensitive) return revealed(value.reveal());
  if (Array.isArray(value)) return value.map(revealed);
  if (!isRecord(value)) return value === UNKNOWN ? null : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revealed(item)]));
}

/** Terraform's conversions between primitive types. What does not convert is returned as it is. */
export function converted(value: unknown, type: string): unknown {
  if (type === "string" && (typeof value === "number" || typeof value === "boolean")) return String(value);
  if (typeof value !== "string") return value;
  if (type === "number" && /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(value)) return Number(value);
  if (type === "bool" && /^(true|false|1|0)$/.test(value)) return value === "true" || value === "1";
  return value;
}
