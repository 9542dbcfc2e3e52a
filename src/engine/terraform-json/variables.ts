import type { Environment } from "../../schema/events";
import { isRecord, mapStrings } from "../../schema/values";
import type { Body } from "./document";
import { converted, EvaluationError, Sensitive, UNKNOWN } from "./values";

export interface VariableInputs {
  /** As `--var` gives them: lists and maps as JSON. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly env: Environment;
  /** Which variables may have no value. They are left unknown. */
  readonly allowUnset?: "all" | "sensitive";
}

/** A variable's value: the one given, then `TF_VAR_name`, then its default. */
export function variableValue(name: string, declaration: Body, inputs: VariableInputs): unknown {
  const { variables = {}, env, allowUnset } = inputs;
  const type = typeof declaration.type === "string" ? declaration.type.replace(/\s/g, "") : undefined;
  const given = Object.hasOwn(variables, name) ? variables[name] : env[`TF_VAR_${name}`];
  if (given === undefined && !("default" in declaration)) {
    if (allowUnset === "all" || (allowUnset && declaration.sensitive)) return UNKNOWN;
    throw new EvaluationError(`The variable has no value. Pass --var ${name}=VALUE, or set TF_VAR_${name}.`);
  }
  const value = given === undefined ? declaration.default : parsed(given, type);
  if (value === null && declaration.nullable === false) throw new EvaluationError("The variable must not be null.");
  const typed = asType(
    mapStrings(value, (text) => text.normalize("NFC")),
    type ?? "any",
  );
  return declaration.sensitive || declaration.ephemeral ? new Sensitive(typed) : typed;
}

function parsed(text: string, type: string | undefined): unknown {
  if (type === undefined || ["string", "number", "bool"].includes(type)) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new EvaluationError(`Give a variable of type ${type} as JSON, such as ["a", "b"] or {"a": "b"}.`);
  }
}

function asType(value: unknown, type: string): unknown {
  if (value === null || type === "any") return value;
  const [, outer = type, inner = "any"] = /^(\w+)\((.*)\)$/s.exec(type) ?? [];
  if (Array.isArray(value) && ["list", "set", "tuple"].includes(outer)) {
    const items = outer === "tuple" ? value : value.map((item: unknown) => asType(item, inner));
    return outer === "set" ? [...new Set(items)].sort() : items;
  }
  if (isRecord(value) && outer === "object") return value;
  if (isRecord(value) && outer === "map") {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asType(item, inner)]));
  }
  const primitive = converted(value, outer);
  if (typeof primitive === (outer === "bool" ? "boolean" : outer) && outer !== "object") return primitive;
  throw new EvaluationError(`The variable's value is not of type ${type}.`);
}
