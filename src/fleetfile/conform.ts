// Reads a YAML tree as a shape says. What does not fit is reported and left out, so that the rest is still checked.
import type { ConfigOf, Shape } from "../schema/attributes";
import { suggest } from "../schema/diagnostics";
import type { YamlSource } from "./source";
import { dataOf, keyOf, type Mapping, type Node, textOf } from "./tree";

/** What YAML adds to the shapes of the schema. */
export type YamlShape<T = unknown> = Shape<T, unknown> & {
  /** An object may be written as the value of this one key. */
  readonly shorthand?: string;
  /** A text may be written as a number or a boolean. */
  readonly anyScalar?: boolean;
  /** A list may be written as this word, which leaves it out. */
  readonly wordForAll?: string;
  /** The key is not read; its description says why. */
  readonly unread?: "notice" | "error";
};

type ObjectYamlShape = YamlShape & { readonly type: "object" };

export function conform<S extends Shape>(source: YamlSource, shape: S): ConfigOf<S> | undefined {
  return read(source, shape as YamlShape, source.root, "The file") as ConfigOf<S> | undefined;
}

function read(source: YamlSource, shape: YamlShape, node: Node, subject: string): unknown {
  const value = node.type === "scalar" ? node.value : undefined;
  const mismatch = (expected: string, hint?: string): undefined => {
    source.report("error", node, `${subject} must be ${expected}, not ${describe(node)}.`, hint);
    return undefined;
  };
  switch (shape.type) {
    case "string": {
      if (shape.json) return node.type === "mapping" ? JSON.stringify(dataOf(node)) : mismatch("a mapping");
      const text = shape.anyScalar ? textOf(node) : typeof value === "string" ? value : undefined;
      if (shape.oneOf && !shape.oneOf.includes(text ?? "")) {
        const choices = new Intl.ListFormat("en", { type: "disjunction" }).format(shape.oneOf);
        source.report("error", node, `${subject} must be ${choices}.`, text && suggest(text, shape.oneOf));
        return undefined;
      }
      return text ?? mismatch("text", textOf(node) === undefined ? undefined : "Put quotes around it.");
    }
    case "number":
      return typeof value === "number" ? value : mismatch("a number", "Write plain digits, without quotes.");
    case "bool":
      return typeof value === "boolean" ? value : mismatch("true or false");
    case "list": {
      if (shape.wordForAll !== undefined && value === shape.wordForAll) return undefined;
      if (node.type !== "list") return mismatch("a list", 'Start each entry with "- ".');
      const each = `Each entry of ${subject}`;
      return node.items.map((item) => read(source, shape.of, item, each)).filter((item) => item !== undefined);
    }
    case "map": {
      if (node.type !== "mapping") return mismatch("a mapping");
      const entries = node.items.map((pair) => [keyOf(pair), read(source, shape.of, pair.value, `"${keyOf(pair)}"`)]);
      return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
    }
    case "object":
      if (node.type === "mapping") return readObject(source, shape, node);
      if (shape.shorthand && typeof value === "string") return source.readFrom({ [shape.shorthand]: value }, node);
      return mismatch(shape.shorthand ? "text or a mapping" : "a mapping");
  }
}

function readObject(source: YamlSource, { attributes }: ObjectYamlShape, map: Mapping): object | undefined {
  const result: Record<string, unknown> = {};
  // Keys that were given, or evidently meant, and need no second complaint.
  const faulty: string[] = [];
  for (const pair of map.items) {
    const name = keyOf(pair);
    const attribute = Object.hasOwn(attributes, name) ? attributes[name] : undefined;
    const shape = attribute?.shape as YamlShape | undefined;
    if (!attribute || !shape) {
      if (name.startsWith("x-")) continue;
      const hint = suggest(name.toLowerCase(), Object.keys(attributes));
      source.report("error", pair.key, `Unknown key ${showKey(name)}.`, hint ?? keysHint(attributes));
      faulty.push(...Object.keys(attributes).filter((key) => hint?.includes(`"${key}"`)));
    } else if (pair.value.type === "scalar" && pair.value.value === null) {
      // A key with nothing after it counts as left out.
    } else if (shape.unread) {
      source.report(shape.unread, pair.key, `"${name}" ${attribute.description}`);
    } else {
      const value = read(source, shape, pair.value, `"${name}"`);
      if (value === undefined) faulty.push(name);
      else result[name] = value;
    }
  }
  let whole = true;
  for (const name in attributes) {
    if (!attributes[name]?.required || name in result) continue;
    whole = false;
    if (!faulty.includes(name)) source.report("error", map, `"${name}" is missing.`, attributes[name].description);
  }
  return whole ? source.readFrom(result, map) : undefined;
}

function keysHint(attributes: ObjectYamlShape["attributes"]): string {
  const keys = Object.keys(attributes).filter((key) => !(attributes[key]?.shape as YamlShape | undefined)?.unread);
  return `The keys here are ${keys.join(", ")}, and any that start with "x-".`;
}

/** Spells out what cannot be seen, such as the no-break spaces of text pasted from a page. */
function showKey(key: string): string {
  const code = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(key.slice(0, 80)).replace(/(?! )[\p{Z}\p{Cf}]/gu, code);
}

/** Never the value itself, which may be a secret. */
function describe(node: Node): string {
  if (node.type !== "scalar") return node.type === "list" ? "a list" : "a mapping";
  if (node.value === null) return "empty";
  return typeof node.value === "string" ? "text" : `a ${typeof node.value}`;
}
