// Between Terraform's values and ours.
import { decode, ExtData, encode } from "@msgpack/msgpack";
import { number, type ObjectShape, object, optional, type Shape, text } from "../schema/attributes";
import { type Diagnostic, LettaformError } from "../schema/diagnostics";
import { KINDS, type Kind, LOOKUP, RESOURCES } from "../schema/resources";
import {
  providerSchema,
  STATE_VERSION,
  type TerraformAttributes,
  type TerraformSchema,
  terraformType,
} from "../schema/terraform";
import { UNKNOWN } from "../schema/validate";
import { isWriteOnly, mapLeaves, type Values } from "./leaves";
import { NESTING, SEVERITY, type WireValue } from "./protocol";

const WIRE_UNKNOWN = new ExtData(0, new Uint8Array(1));
const TOLD = { id: optional(text(), ""), reference: optional(text(), "") };

export const LOOKUP_STATE: ObjectShape = object({ ...LOOKUP.attributes, ...TOLD });

export function stateShape(kind: Kind): ObjectShape {
  return object({ ...RESOURCES[kind].shape.attributes, ...TOLD, revision: optional(number(), "") });
}

export function kindOf(type: string): Kind {
  const kind = KINDS.find((each) => terraformType(each) === type);
  if (!kind) throw new LettaformError(`This lettaform has no resource "${type}".`, { hint: "Upgrade lettaform." });
  return kind;
}

/** As Terraform spelt it, which is how it must be sent back. */
export function unpack(wire: WireValue | undefined): Values | undefined {
  return wire?.msgpack.length ? ((decode(wire.msgpack) as Values | null) ?? undefined) : undefined;
}

/** With numbers as numbers, unknown values as UNKNOWN, and no null attributes. */
export function typed(shape: Shape, raw: Values | undefined): Values {
  return mapLeaves(shape, raw ?? {}, (value, leaf, path) => {
    if (value instanceof ExtData) return UNKNOWN;
    // In a list it is a mistake, for the checks to report.
    if (value == null) return typeof path.at(-1) === "number" ? null : undefined;
    return leaf.type === "number" ? Number(value) : value;
  }) as Values;
}

/** With every attribute of the shape and no other, and never a secret. */
export function pack(shape: Shape, values: Values | undefined): WireValue {
  const whole = mapLeaves(shape, values, (value, leaf) => {
    if (value === undefined || isWriteOnly(leaf)) return null;
    if (value === UNKNOWN) return WIRE_UNKNOWN;
    // Terraform's 0.1 is not the float nearest to it.
    return typeof value === "number" && !Number.isInteger(value) ? String(value) : value;
  });
  return { msgpack: encode(whole) };
}

/** So far versions differ only in which attributes they have, and packing settles that. */
export function upgraded(kind: Kind, version: number, json: Uint8Array | undefined): WireValue {
  if (version > STATE_VERSION) {
    throw new LettaformError(`The state was written by a newer lettaform (state version ${version}).`, {
      hint: "Upgrade lettaform.",
    });
  }
  return pack(stateShape(kind), JSON.parse(new TextDecoder().decode(json)) as Values);
}

export function wirePath(attribute: string | number): object {
  return { steps: [{ attribute }] };
}

export function wireProblems(diagnostics: readonly Diagnostic[]): object[] {
  return diagnostics.map(({ severity, where, message, hint, path }) => {
    const [first = "", ...rest] = message.split("\n");
    const [attribute, ...inner] = path ?? [];
    // Terraform can point at an attribute but not into one. What has no path is not about the resource it points at.
    const place = path ? inner.length > 0 && path.join(".") : where && !first.includes(where) && where;
    return {
      severity: SEVERITY[severity],
      summary: place ? `${place}: ${first}` : first,
      detail: [...rest, hint].filter(Boolean).join("\n"),
      path: attribute === undefined ? undefined : wirePath(attribute),
    };
  });
}

export function wireSchemas(): object {
  const { provider, resource_schemas, data_source_schemas } = providerSchema();
  const all = (schemas: Readonly<Record<string, TerraformSchema>>): object =>
    Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, wireSchema(schema)]));
  return {
    provider: wireSchema(provider),
    resources: all(resource_schemas),
    dataSources: all(data_source_schemas),
    capabilities: { planDestroy: true, schemaOptional: true },
  };
}

function wireSchema({ version, block }: TerraformSchema): object {
  return { version, block: { description: block.description, attributes: wireAttributes(block.attributes) } };
}

function wireAttributes(attributes: TerraformAttributes): object[] {
  return Object.entries(attributes).map(([name, { type, nested_type: nested, write_only, ...flags }]) => ({
    ...flags,
    name,
    writeOnly: write_only,
    type: type && Buffer.from(JSON.stringify(type)),
    nested: nested && { nesting: NESTING[nested.nesting_mode], attributes: wireAttributes(nested.attributes) },
  }));
}
