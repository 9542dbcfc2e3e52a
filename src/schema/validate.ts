// Checks a value against its shape.
import type { Shape, TextCheck } from "./attributes";
import { type AttributePath, type Reporter, suggest } from "./diagnostics";
import { isPending, isRecord, LIMITS } from "./values";

/** A value that Terraform does not know yet. It passes every check. */
export const UNKNOWN: unique symbol = Symbol("unknown");

type ShapeOf<T extends Shape["type"]> = Extract<Shape, { type: T }>;

/** Reports every problem. Returns whether the value has the right structure, so that further checks can read it. */
export function validateShape(shape: Shape, value: unknown, report: Reporter, path: AttributePath = []): boolean {
  if (value === UNKNOWN) return true;
  const wrongType = (expected: string): false => {
    report.error(path, `It must be ${expected}.`);
    return false;
  };
  switch (shape.type) {
    case "string":
      return typeof value === "string" ? validateText(shape, value, report, path) : wrongType("text");
    case "bool":
      return typeof value === "boolean" || wrongType("true or false");
    case "number":
      if (typeof value !== "number" || !Number.isFinite(value)) return wrongType("a number");
      if (shape.integer && !Number.isSafeInteger(value)) report.error(path, `It must be a whole number, not ${value}.`);
      if (value < (shape.min ?? -Infinity)) report.error(path, `It must be at least ${shape.min}, not ${value}.`);
      if (value > (shape.max ?? Infinity)) report.error(path, `It must be at most ${shape.max}, not ${value}.`);
      return true;
    case "list":
      if (!Array.isArray(value)) return wrongType("a list");
      return value.map((item, index) => validateShape(shape.of, item, report, [...path, index])).every(Boolean);
    case "map":
      if (!isRecord(value)) return wrongType("a map");
      return Object.entries(value)
        .map(([key, item]) => {
          runCheck(shape.checkKey, key, report, [...path, key]);
          return validateShape(shape.of, item, report, [...path, key]);
        })
        .every(Boolean);
    case "object":
      return isRecord(value) ? validateObject(shape, value, report, path) : wrongType("an object");
  }
}

/** What no server can store as typed. */
export function checkStorable(text: string): string | undefined {
  if (text.length > LIMITS.textBytes) return `The text is over the limit of ${LIMITS.textBytes / 2 ** 20} MiB.`;
  if (text.includes("\0")) return "The text holds a NUL character, which Letta cannot store.";
  return text.isWellFormed() ? undefined : "The text holds half of a surrogate pair.";
}

function validateText(shape: ShapeOf<"string">, value: string, report: Reporter, path: AttributePath): boolean {
  runCheck(checkStorable, value, report, path);
  runCheck(shape.check, value, report, path);
  if (shape.oneOf && !shape.oneOf.includes(value)) {
    report.error(path, `It must be one of ${shape.oneOf.join(", ")}.`, suggest(value, shape.oneOf));
    return false;
  }
  if (shape.json && !isJsonObject(value)) {
    report.error(path, "It must be a JSON object.");
    return false;
  }
  return true;
}

function validateObject(
  { attributes, exactlyOneOf }: ShapeOf<"object">,
  value: Record<string, unknown>,
  report: Reporter,
  path: AttributePath,
): boolean {
  let whole = true;
  for (const key in value) {
    if (Object.hasOwn(attributes, key)) continue;
    report.error([...path, key], `Unknown key "${key}".`, suggest(key, Object.keys(attributes)));
  }
  for (const key in attributes) {
    const attribute = attributes[key];
    if (attribute && value[key] != null) {
      whole = validateShape(attribute.shape, value[key], report, [...path, key]) && whole;
    } else if (attribute?.required) {
      report.error(path, `"${key}" is required.`);
      whole = false;
    }
  }
  const given = exactlyOneOf?.filter((key) => value[key] != null);
  if (given && given.length !== 1 && !given.some((key) => value[key] === UNKNOWN)) {
    report.error(path, `Give exactly one of ${exactlyOneOf?.join(", ")}.`);
    return false;
  }
  return whole;
}

function runCheck(check: TextCheck | undefined, text: string, report: Reporter, path: AttributePath): void {
  const problem = isPending(text) ? undefined : check?.(text);
  if (problem) report.error(path, problem);
}

function isJsonObject(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}
