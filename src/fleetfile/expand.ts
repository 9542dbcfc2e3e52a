// Replaces aliases and merge keys by what they stand for. Nodes are shared, never copied, so they keep their places.
import { suggest } from "../schema/diagnostics";
import { type Fault, LimitError, TOO_DEEP, YAML_LIMITS } from "./parse";
import { type Alias, emptyAt, keyOf, type Mapping, type Node, type Pair } from "./tree";

interface Anchored {
  readonly node: Node;
  /** What one more use of it adds. Absent while it is still being read. */
  weight?: { readonly values: number; readonly characters: number; readonly depth: number };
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
    if (depth > YAML_LIMITS.depth) throw new LimitError(node.offset, TOO_DEEP);
    const passed = values > YAML_LIMITS.values ? "values" : characters > YAML_LIMITS.characters && "characters";
    if (!passed) return;
    const limit = YAML_LIMITS[passed].toLocaleString("en");
    throw new LimitError(node.offset, `With its aliases expanded, the YAML has more than ${limit} ${passed}.`);
  }

  function follow(alias: Alias, depth: number): Node {
    const { node, weight } = anchors.get(alias.name) ?? {};
    if (node && weight) {
      count(alias, weight.values, weight.characters, depth + weight.depth);
      return node;
    }
    faults.push({
      offset: alias.offset,
      message: `The alias *${alias.name} ${node ? "is inside its own anchor" : "has no anchor above it"}.`,
      hint: node ? undefined : (suggest(alias.name, anchors.keys()) ?? 'Put quotes around text that starts with "*".'),
    });
    return emptyAt(alias.offset);
  }

  function visit(node: Node, depth: number): Node {
    if (node.type === "alias") return follow(node, depth);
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
    count(node, 1, node.type === "scalar" && typeof node.value === "string" ? node.value.length : 0, depth);
    if (node.type === "list") node.items = node.items.map((item) => visit(item, depth + 1));
    if (node.type === "mapping") visitPairs(node, depth + 1);
    return node;
  }

  function visitPairs(map: Mapping, depth: number): void {
    const pairs = new Map<string, Pair>();
    const merged: Node[] = [];
    for (const pair of map.items) {
      pair.key = visit(pair.key, depth);
      pair.value = visit(pair.value, depth);
      const { key, value } = pair;
      const name = keyOf(pair);
      if (name === "<<") merged.push(value);
      else if (!pairs.has(name)) pairs.set(name, pair);
      else faults.push({ offset: key.offset, message: `The key "${name}" is given twice.` });
    }
    if (pairs.size === map.items.length) return;
    for (const source of merged.flatMap((value) => (value.type === "list" ? value.items : [value]))) {
      if (source.type !== "mapping") faults.push({ offset: source.offset, message: '"<<" can merge only mappings.' });
      else for (const pair of source.items) if (!pairs.has(keyOf(pair))) pairs.set(keyOf(pair), pair);
    }
    map.items = [...pairs.values()];
  }

  return visit(root, 0);
}
