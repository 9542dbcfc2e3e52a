// Reads a YAML tree as a shape says. What does not fit is reported and left out, so that the rest is still checked.
import { isMap, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import type { ConfigOf, Shape } from "../schema/attributes";
import { suggest } from "../schema/diagnostics";
import { keyOf } from "./expand";
import type { YamlSource } from "./source";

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
  const value = isScalar(node) ? node.value : undefined;
  const mismatch = (expected: string, hint?: string): undefined => {
    source.report("error", node, `${subject} must be ${expected}, not ${describe(node)}.`, hint);
    return undefined;
  };
  switch (shape.type) {
    case "string": {
      if (shape.json) return isMap(node) ? JSON.stringify(node.toJSON()) : mismatch("a mapping");
      const text = shape.anyScalar ? textOf(node) : typeof value === "string" ? value : undefined;
      if (shape.oneOf && !shape.oneOf.includes(text ?? "")) {
        const choices = new Intl.ListFormat("en", { type: "disjunction" }).format(shape.oneOf);
        source.report("error", node, `${subject} must be ${choices}.`, text && suggest(text, shape.oneOf));
        return undefined;
      }
      return text ?? mismatch("text", textOf(node) === undefined ? undefined : "Put quotes around it.");
    }
    case "number":
      // lettactl's parser reads 32_000 as a number.
      if (isScalar(node) && node.type === "PLAIN" && /^\d+(_\d+)+$/.test(`${value}`)) {
        return Number(`${value}`.replaceAll("_", ""));
      }
      return typeof value === "number" ? value : mismatch("a number", "Write plain digits, without quotes.");
    case "bool":
      return typeof value === "boolean" ? value : mismatch("true or false");
    case "list": {
      if (shape.wordForAll !== undefined && value === shape.wordForAll) return undefined;
      if (!isSeq(node)) return mismatch("a list", 'Start each entry with "- ".');
      const each = `Each entry of ${subject}`;
      return node.items.map((item) => read(source, shape.of, item as Node, each)).filter((item) => item !== undefined);
    }
    case "map": {
      if (!isMap(node)) return mismatch("a mapping");
      const entries = node.items.map((pair) => [
        keyOf(pair),
        read(source, shape.of, pair.value as Node, `"${keyOf(pair)}"`),
      ]);
      return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
    }
    case "object":
      if (isMap(node)) return readObject(source, shape, node);
      if (shape.shorthand && typeof value === "string") return source.link({ [shape.shorthand]: value }, node);
      return mismatch(shape.shorthand ? "text or a mapping" : "a mapping");
  }
}

function readObject(source: YamlSource, { attributes }: ObjectYamlShape, map: YAMLMap): object | undefined {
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
      source.report("error", pair.key as Node, `Unknown key ${showKey(name)}.`, hint ?? keysHint(attributes));
      faulty.push(...Object.keys(attributes).filter((key) => hint?.includes(`"${key}"`)));
    } else if (isScalar(pair.value) && pair.value.value === null) {
      // A key with nothing after it counts as left out.
    } else if (shape.unread) {
      source.report(shape.unread, pair.key as Node, `"${name}" ${attribute.description}`);
    } else {
      const value = read(source, shape, pair.value as Node, `"${name}"`);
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
  return whole ? source.link(result, map) : undefined;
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

function textOf(node: Node): string | undefined {
  if (!isScalar(node) || node.value === null) return undefined;
  return typeof node.value === "number" ? (node.source ?? String(node.value)) : String(node.value);
}

/** Never the value itself, which may be a secret. */
function describe(node: Node): string {
  if (!isScalar(node)) return isSeq(node) ? "a list" : "a mapping";
  if (node.value === null) return "empty";
  return typeof node.value === "string" ? "text" : `a ${typeof node.value}`;
}
