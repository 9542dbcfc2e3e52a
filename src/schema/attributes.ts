import type { SecretValue, SourceFile } from "./values";

/** Returns what is wrong with a text, if anything. */
export type TextCheck = (text: string) => string | undefined;

export type Attributes = Readonly<Record<string, Attribute>>;

export type Structure =
  | {
      readonly type: "string";
      readonly oneOf?: readonly string[];
      readonly check?: TextCheck;
      /** Never shown, and never kept in Terraform state. */
      readonly writeOnly?: boolean;
      /** The value is the `reference` of a resource or lookup of this kind. */
      readonly refersTo?: string;
      /** The value is a JSON object, passed to the server as it is. */
      readonly json?: boolean;
    }
  | { readonly type: "number"; readonly integer?: boolean; readonly min?: number; readonly max?: number }
  | { readonly type: "bool" }
  | { readonly type: "list"; readonly of: Shape; readonly loadsAs?: "files" }
  | { readonly type: "map"; readonly of: Shape; readonly checkKey?: TextCheck }
  | {
      readonly type: "object";
      readonly attributes: Attributes;
      readonly exactlyOneOf?: readonly string[];
      readonly loadsAs?: "text" | "secret";
    };

/** A value's structure. `Config` is its type as written; `Spec` once files and secrets are loaded. */
export type Shape<Config = unknown, Spec = Config> = Structure & { readonly types?: [Config, Spec] };

export interface Attribute<S extends Shape = Shape, Required extends boolean = boolean> {
  readonly shape: S;
  readonly description: string;
  readonly required: Required;
}

type Stage = 0 | 1;
type TypeAt<S extends Shape, N extends Stage> = NonNullable<S["types"]>[N];
type Fields<A extends Attributes, N extends Stage> = {
  readonly [K in keyof A as A[K]["required"] extends true ? K : never]: TypeAt<A[K]["shape"], N>;
} & { readonly [K in keyof A as A[K]["required"] extends true ? never : K]?: TypeAt<A[K]["shape"], N> };

export type ConfigOf<S extends Shape> = TypeAt<S, 0>;
export type SpecOf<S extends Shape> = TypeAt<S, 1>;
export type ObjectShape<Config = unknown, Spec = Config> = Shape<Config, Spec> & { readonly type: "object" };
type OptionsOf<T extends Structure["type"]> = Omit<Extract<Structure, { type: T }>, "type" | "of" | "attributes">;

export function required<S extends Shape>(shape: S, description: string): Attribute<S, true> {
  return { shape, description, required: true };
}

export function optional<S extends Shape>(shape: S, description: string): Attribute<S, false> {
  return { shape, description, required: false };
}

export function text(options: OptionsOf<"string"> = {}): Shape<string> {
  return { type: "string", ...options };
}

export function oneOf<const T extends string>(...values: T[]): Shape<T> {
  return { type: "string", oneOf: values };
}

export function number(options: OptionsOf<"number"> = {}): Shape<number> {
  return { type: "number", ...options };
}

export const bool: Shape<boolean> = { type: "bool" };

export function list<S extends Shape>(of: S): Shape<readonly ConfigOf<S>[], readonly SpecOf<S>[]> {
  return { type: "list", of };
}

export function map<S extends Shape>(
  of: S,
  checkKey?: TextCheck,
): Shape<Readonly<Record<string, ConfigOf<S>>>, Readonly<Record<string, SpecOf<S>>>> {
  return { type: "map", of, checkKey };
}

export function object<A extends Attributes>(
  attributes: A,
  exactlyOneOf?: readonly (keyof A & string)[],
): ObjectShape<Fields<A, 0>, Fields<A, 1>> {
  return { type: "object", attributes, exactlyOneOf };
}

/** An object that stands for a text kept elsewhere. */
export function loadedText<C>(shape: ObjectShape<C, unknown>): Shape<C, string> {
  return { ...shape, types: undefined, loadsAs: "text" };
}

export function loadedSecret<C>(shape: ObjectShape<C, unknown>): Shape<C, SecretValue> {
  return { ...shape, types: undefined, loadsAs: "secret" };
}

export function loadedFiles<C>(of: Shape<C, unknown>): Shape<readonly C[], readonly SourceFile[]> {
  return { type: "list", of, loadsAs: "files" };
}

export function memberOf(shape: Shape | undefined, key: string | number): Shape | undefined {
  if (shape?.type === "object") return shape.attributes[key]?.shape;
  return shape?.type === "list" || shape?.type === "map" ? shape.of : undefined;
}
