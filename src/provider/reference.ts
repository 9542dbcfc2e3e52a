// A `reference` is `kind:name`, or `data.kind:id` for a lookup. That much is its key in the fleet.
// When Terraform applies a plan it shows us only the resources that change, so what their planning needs of the others
// follows a `#`.
import type { Lookup } from "../schema/fleet";
import { KINDS, type Kind, type LookupKind } from "../schema/resources";
import { canonicalJson } from "../schema/values";
import type { Values } from "./leaves";

export interface Carried {
  readonly v: 1;
  /** Without secrets. */
  readonly config: Values;
  /** The target holds it only as a part of each agent. */
  readonly inlined?: boolean;
}

export interface Reference {
  readonly key: string;
  readonly kind: Kind;
  readonly isLookup: boolean;
  /** Its identity in the stack; for a lookup, its id. */
  readonly name: string;
  readonly carried: () => Carried | undefined;
}

const FORM = /^((data\.)?(\w+):([^#]+))(?:#([\w-]+))?$/;

export function keyOf(kind: Kind, name: string): string {
  return `${kind}:${encodeURIComponent(name)}`;
}

export function lookupOf(kind: Kind, id: string): Lookup {
  const origin = { where: `the lookup of the ${kind.replace("_", " ")} ${id}` };
  return { key: `data.${keyOf(kind, id)}`, kind: kind as LookupKind, origin, config: { id } };
}

export function referenceOf(key: string, carried?: Omit<Carried, "v">): string {
  return carried ? `${key}#${Buffer.from(canonicalJson({ v: 1, ...carried })).toString("base64url")}` : key;
}

export function parseReference(text: unknown): Reference | undefined {
  const [, key, data, type, name = "", packed] = FORM.exec(String(text)) ?? [];
  const kind = KINDS.find((each) => each === type);
  if (!key || !kind) return undefined;
  const carried = (): Carried | undefined =>
    packed ? JSON.parse(Buffer.from(packed, "base64url").toString()) : undefined;
  return { key, kind, isLookup: data !== undefined, name: decodeURIComponent(name), carried };
}
