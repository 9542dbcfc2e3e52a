// The schema in the form of `terraform providers schema -json`. The bindings and the provider both start from it.
import type { Attribute, Attributes, Shape } from "./attributes";
import { COMPUTED, KINDS, LOOKUP, LOOKUP_KINDS, PROVIDER, PROVIDER_NAME, RESOURCES } from "./resources";

/** Apart from lettaform's own version, so that an upgrade leaves lock files valid. */
export const PROVIDER_VERSION = "1.0.0";

/** Raise it when a state of the present form needs more than new attributes; see src/provider/values.ts. */
export const STATE_VERSION = 0;

const REVISION: TerraformAttribute = {
  type: "number",
  description: "Rises with each update, so that drift and changed files show in a plan.",
  computed: true,
};

export type TerraformType = "string" | "number" | "bool" | readonly ["list" | "map", TerraformType];
export type TerraformAttributes = Readonly<Record<string, TerraformAttribute>>;

export interface TerraformNestedType {
  readonly nesting_mode: "single" | "list" | "map";
  readonly attributes: TerraformAttributes;
}

/** Has either `type` or `nested_type`. */
export interface TerraformAttribute {
  readonly type?: TerraformType;
  readonly nested_type?: TerraformNestedType;
  readonly description: string;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly write_only?: boolean;
}

export interface TerraformSchema {
  readonly version: number;
  readonly block: { readonly description: string; readonly attributes: TerraformAttributes };
}

export interface TerraformProviderSchema {
  readonly provider: TerraformSchema;
  readonly resource_schemas: Readonly<Record<string, TerraformSchema>>;
  readonly data_source_schemas: Readonly<Record<string, TerraformSchema>>;
}

/** The type name of a kind's resource and of its data source. */
export function terraformType(kind: string): string {
  return `${PROVIDER_NAME}_${kind}`;
}

export function providerSchema(): TerraformProviderSchema {
  const computed = mapValues(
    COMPUTED,
    (description): TerraformAttribute => ({ type: "string", description, computed: true }),
  );
  // A lookup is given one of its attributes and tells the other.
  const lookup = mapValues(describeAll(LOOKUP.attributes, false), (attribute) => ({ ...attribute, computed: true }));
  return {
    provider: schemaOf("Letta agents and what they use.", describeAll(PROVIDER.attributes, false)),
    resource_schemas: Object.fromEntries(
      KINDS.map((kind) => {
        const { description, shape } = RESOURCES[kind];
        return [
          terraformType(kind),
          schemaOf(description, { ...describeAll(shape.attributes, true), ...computed, revision: REVISION }),
        ];
      }),
    ),
    data_source_schemas: Object.fromEntries(
      LOOKUP_KINDS.map((kind) => [
        terraformType(kind),
        schemaOf(`Finds an existing ${kind.replace("mcp_", "MCP ")} without owning it.`, { ...computed, ...lookup }),
      ]),
    ),
  };
}

function schemaOf(description: string, attributes: TerraformAttributes): TerraformSchema {
  return { version: STATE_VERSION, block: { description, attributes } };
}

/** Terraform allows write-only attributes only in what it keeps state for. */
function describeAll(attributes: Attributes, hasState: boolean): TerraformAttributes {
  return mapValues(attributes, (attribute) => describe(attribute, hasState));
}

function describe({ shape, description, required }: Attribute, hasState: boolean): TerraformAttribute {
  const common = { description, ...(required ? { required } : { optional: true }) };
  if (shape.type === "object") {
    return { ...common, nested_type: { nesting_mode: "single", attributes: describeAll(shape.attributes, hasState) } };
  }
  if ((shape.type === "list" || shape.type === "map") && shape.of.type === "object") {
    const attributes = describeAll(shape.of.attributes, hasState);
    return { ...common, nested_type: { nesting_mode: shape.type, attributes } };
  }
  const secrecy = shape.type === "string" && shape.writeOnly ? { sensitive: true, write_only: hasState } : {};
  return { ...common, type: plainType(shape), ...secrecy };
}

function plainType(shape: Shape): TerraformType {
  if (shape.type === "object") throw new Error("An object may be nested in one list or map only.");
  return shape.type === "list" || shape.type === "map" ? [shape.type, plainType(shape.of)] : shape.type;
}

function mapValues<T, U>(record: Readonly<Record<string, T>>, change: (value: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
