// A YAML tree in a quarter of the room that the library's nodes take. It is kept for as long as places are asked for.
import * as yaml from "yaml";

interface Placed {
  readonly offset: number;
  anchor?: string;
  commentBefore?: string;
  comment?: string;
}

export interface Scalar extends Placed {
  readonly type: "scalar";
  readonly value: unknown;
  /** How a number was written. */
  source?: string;
}

export interface Pair {
  key: Node;
  value: Node;
}

export interface Mapping extends Placed {
  readonly type: "mapping";
  items: readonly Pair[];
}

export interface List extends Placed {
  readonly type: "list";
  items: readonly Node[];
}

export interface Alias extends Placed {
  readonly type: "alias";
  readonly name: string;
}

export type Node = Scalar | Mapping | List | Alias;

export function emptyAt(offset: number): Scalar {
  return { type: "scalar", offset, value: null };
}

/** `near` places a node that the text leaves out. */
export function compact(from: unknown, near = 0): Node {
  if (!yaml.isNode(from)) return emptyAt(near);
  const node = compactContents(from, from.range?.[0] ?? near);
  if (from.anchor) node.anchor = from.anchor;
  if (from.commentBefore) node.commentBefore = from.commentBefore;
  if (from.comment) node.comment = from.comment;
  return node;
}

function compactContents(from: yaml.Node, offset: number): Node {
  if (yaml.isAlias(from)) return { type: "alias", offset, name: from.source };
  if (yaml.isSeq(from)) return { type: "list", offset, items: from.items.map((item) => compact(item, offset)) };
  if (yaml.isMap(from)) {
    const items = from.items.map((pair) => {
      const key = compact(pair.key, offset);
      return { key, value: compact(pair.value, key.offset) };
    });
    return { type: "mapping", offset, items };
  }
  const { source, type } = from;
  // lettactl's parser reads 32_000 as a number.
  const grouped = type === "PLAIN" && source?.includes("_") && /^[1-9]\d{0,2}(_\d{3})+$/.test(source);
  const value = grouped ? Number(source?.replaceAll("_", "")) : from.value;
  const scalar: Scalar = { type: "scalar", offset, value };
  if (typeof value === "number" && source !== `${value}`) scalar.source = source;
  return scalar;
}

/** A scalar as it was written, whatever its type. */
export function textOf(node: Node): string | undefined {
  return node.type === "scalar" && node.value !== null ? (node.source ?? String(node.value)) : undefined;
}

export function keyOf({ key }: Pair): string {
  return textOf(key) ?? "(not text)";
}

export function pairsOf(node: Node | undefined): readonly Pair[] {
  return node?.type === "mapping" ? node.items : [];
}

export function itemsOf(node: Node | undefined): readonly Node[] {
  return node?.type === "list" ? node.items : [];
}

export function dataOf(node: Node): unknown {
  if (node.type === "list") return node.items.map(dataOf);
  if (node.type === "mapping") return Object.fromEntries(node.items.map((pair) => [keyOf(pair), dataOf(pair.value)]));
  return node.type === "scalar" ? node.value : null;
}
