// Replaces aliases and merge keys by what they stand for. Nodes are shared, never copied, so they keep their places.
import { isAlias, isMap, isScalar, isSeq, type Node, type Pair, Scalar, type YAMLMap } from "yaml";
import { suggest } from "../schema/diagnostics";
import { type Fault, LimitError, TOO_DEEP, YAML_LIMITS } from "./parse";

interface Anchored {
  readonly node: Node;
  /** What one more use of it adds. Absent while it is still being read. */
  weight?: { readonly values: number; readonly characters: number; readonly depth: number };
}

export function offsetOf(node: Node): number {
  return node.range?.[0] ?? 0;
}

export function keyOf({ key }: Pair): string {
  return isScalar(key) ? (typeof key.value === "string" ? key.value : (key.source ?? String(key.value))) : "(not text)";
}

export function expand(root: Node, faults: Fault[]): Node {
  const anchors = new Map<string, Anchored>();
  let values = 0;
  let characters = 0;
  let deepest = 0;

  function count(node: Node, moreValues: number, moreCharacters: number, depth: number): void {
    values += moreValues;
    characters += moreCharacters;
    deepest = Math.max(deepest, depth);
    if (depth > YAML_LIMITS.depth) throw new LimitError(offsetOf(node), TOO_DEEP);
    const passed = values > YAML_LIMITS.values ? "values" : characters > YAML_LIMITS.characters && "characters";
    if (!passed) return;
    const limit = YAML_LIMITS[passed].toLocaleString("en");
    throw new LimitError(offsetOf(node), `With its aliases expanded, the YAML has more than ${limit} ${passed}.`);
  }

  function follow(alias: Node & { source: string }, depth: number): Node {
    const { node, weight } = anchors.get(alias.source) ?? {};
    if (node && weight) {
      count(alias, weight.values, weight.characters, depth + weight.depth);
      return node;
    }
    faults.push({
      offset: offsetOf(alias),
      message: `The alias *${alias.source} ${node ? "is inside its own anchor" : "has no anchor above it"}.`,
      hint: node
        ? undefined
        : (suggest(alias.source, anchors.keys()) ?? 'Put quotes around text that starts with "*".'),
    });
    return Object.assign(new Scalar(null), { range: alias.range });
  }

  function visit(node: Node, depth: number): Node {
    if (isAlias(node)) return follow(node, depth);
    if (!node.anchor) return visitContents(node, depth);
    const anchored: Anchored = { node };
    const before = { values, characters, deepest };
    anchors.set(node.anchor, anchored);
    deepest = depth;
    visitContents(node, depth);
    anchored.weight = {
      values: values - before.values,
      characters: characters - before.characters,
      depth: deepest - depth,
    };
    deepest = Math.max(deepest, before.deepest);
    return node;
  }

  function visitContents(node: Node, depth: number): Node {
    count(node, 1, isScalar(node) && typeof node.value === "string" ? node.value.length : 0, depth);
    if (isSeq(node)) node.items = node.items.map((item) => visit(item as Node, depth + 1));
    if (isMap(node)) visitPairs(node, depth + 1);
    return node;
  }

  function visitPairs(map: YAMLMap, depth: number): void {
    const pairs = new Map<string, Pair>();
    const merged: Node[] = [];
    for (const pair of map.items) {
      const key = visit(pair.key as Node, depth);
      const value = visit((pair.value ?? Object.assign(new Scalar(null), { range: key.range })) as Node, depth);
      Object.assign(pair, { key, value });
      const name = keyOf(pair);
      if (name === "<<") merged.push(value);
      else if (!pairs.has(name)) pairs.set(name, pair);
      else faults.push({ offset: offsetOf(key), message: `The key "${name}" is given twice.` });
    }
    if (pairs.size === map.items.length) return;
    for (const source of merged.flatMap((value) => (isSeq(value) ? (value.items as Node[]) : [value]))) {
      if (!isMap(source)) faults.push({ offset: offsetOf(source), message: '"<<" can merge only mappings.' });
      else for (const pair of source.items) if (!pairs.has(keyOf(pair))) pairs.set(keyOf(pair), pair);
    }
    map.items = [...pairs.values()];
  }

  return visit(root, 0);
}
