// A fleet's YAML tree, and the way back from what was read out of it to its lines.
import { readFileSync, statSync } from "node:fs";
import { Document, LineCounter } from "yaml";
import { type AttributePath, type Diagnostic, LettaformError, messageOf } from "../schema/diagnostics";
import { expand } from "./expand";
import { type Fault, LimitError, parseYaml, TOO_DEEP, YAML_LIMITS } from "./parse";
import { compact, itemsOf, keyOf, type Node, type Pair, pairsOf } from "./tree";

/** Where the YAML has an attribute of the model, when not under the same name. */
const YAML_KEYS: Readonly<Record<string, readonly string[]>> = {
  model: ["model", "llm_config.model"],
  context_window: ["llm_config.context_window"],
  max_tokens: ["llm_config.max_tokens"],
  temperature: ["llm_config.temperature"],
  memory: ["memory_blocks"],
  archive: ["archives", "shared_archives"],
  folders: ["folders", "shared_folders"],
  compaction: ["compaction_settings"],
  base_tools: ["include_base_tools"],
  base_tool_rules: ["include_base_tool_rules"],
  owner: ["agent_owned", "mutable"],
  content: ["value", "from_file", "from_bucket"],
  source: ["from_file", "from_bucket", "source_code", "value"],
  text: ["value"],
  file: ["from_file"],
  bucket: ["from_bucket"],
  names: ["tools"],
  transport: ["type"],
  url: ["server_url"],
  token: ["auth_token"],
  headers: ["custom_headers"],
  secret_headers: ["custom_headers"],
  secret_env: ["env"],
};

export interface Located {
  readonly node: Node;
  /** The key that the node stands under. */
  readonly key?: Node;
  /** False when the YAML lacks the attribute, and this is what would hold it. */
  readonly exact: boolean;
}

export class YamlSource {
  public readonly root: Node;
  public readonly comments: readonly string[] = [];
  /** The tree is not what its author meant: it has a syntax error. */
  public readonly broken: boolean = false;

  private readonly lines = new LineCounter();
  private readonly nodes = new Map<unknown, Node>();
  private readonly found = new Map<string, { readonly offset: number; readonly diagnostic: Diagnostic }>();
  /** The stretches that syntax errors spoil, where any other complaint would only mislead. */
  private spoiled: readonly (readonly [number, number])[] = [];
  private readonly faulty = new Set<Node>();
  private paths?: Map<Node, string>;

  /** `input` is YAML text, or the plain data that it would parse to. */
  public constructor(
    public readonly name: string,
    input: string | object,
  ) {
    const faults: Fault[] = [];
    try {
      const parsed = typeof input === "string" ? parseYaml(input.replace(/\r\n?/g, "\n"), this.lines) : undefined;
      this.root = expand(parsed?.root ?? compact(new Document(input).contents), faults);
      this.comments = parsed?.comments ?? [];
      this.broken = Boolean(parsed?.faults.length);
      this.reportSyntax(parsed?.faults ?? []);
    } catch (error) {
      if (!(error instanceof LimitError || error instanceof RangeError)) throw error;
      const [offset, message] = error instanceof LimitError ? [error.offset, error.message] : [0, TOO_DEEP];
      throw new LettaformError([{ severity: "error", where: this.placeAt(offset), message }]);
    }
    for (const { offset, ...fault } of faults) {
      this.record(offset, { severity: "error", where: this.placeAt(offset), ...fault });
    }
  }

  public static fromFile(path: string, name: string): YamlSource {
    const fail = (message: string, hint?: string): never => {
      throw new LettaformError([{ severity: "error", where: name, message, hint }]);
    };
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) fail("There is no such file.");
    else if (stats.isDirectory()) fail("This is a folder.", "Name the YAML file in it.");
    else if (stats.size > YAML_LIMITS.bytes) fail(`The file is larger than ${YAML_LIMITS.bytes / 2 ** 20} MB.`);
    const bytes = readFileSync(path);
    let text = "";
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch (error) {
      fail(`The file is not UTF-8 text (${messageOf(error)}).`, "Save it as UTF-8.");
    }
    if (text.includes("\0")) fail("The file is not UTF-8 text: it holds NUL bytes.", "Save it as UTF-8.");
    return new YamlSource(name, text);
  }

  /** In the order of the file. What an anchor repeats is said once. */
  public get diagnostics(): Diagnostic[] {
    return [...this.found.values()].sort((a, b) => a.offset - b.offset).map(({ diagnostic }) => diagnostic);
  }

  public report(severity: Diagnostic["severity"], node: Node, message: string, hint?: string): void {
    const offset = node.offset;
    if (this.spoiled.some(([from, to]) => offset >= from && offset < to)) return;
    if (severity === "error") this.faulty.add(node);
    this.record(offset, { severity, where: this.placeOf(node), message, hint });
  }

  /** Whether one of these attributes was given but could not be read, or a key beside it is unknown. */
  public hasErrorAt(value: object, ...paths: AttributePath[]): boolean {
    return paths.some((path) => {
      const { node } = this.locate(value, path);
      const parts = pairsOf(node).map(({ key }) => key);
      return [node, ...parts].some((part) => this.faulty.has(part));
    });
  }

  /** Remembers that a value was read from a node. */
  public readFrom<T extends object>(value: T, node: Node): T {
    this.nodes.set(value, node);
    return value;
  }

  /** Remembers that a value was made from another that has a node. */
  public link<T extends object>(value: T, from: object): T {
    return this.readFrom(value, this.nodes.get(from) ?? this.root);
  }

  /** Finds a linked value's node, or that of something inside it. */
  public locate(value: object, path: AttributePath = []): Located {
    let found: Located = { node: this.nodes.get(value) ?? this.root, exact: true };
    let inner: unknown = value;
    for (const step of path) {
      inner = (inner as Record<string | number, unknown> | undefined)?.[step];
      const linked = this.nodes.get(inner);
      const child = childOf(found.node, step);
      found = linked && linked !== child?.node ? { node: linked, exact: true } : (child ?? { ...found, exact: false });
    }
    return found;
  }

  /** `file:line:column`, or the path in data that has no lines. */
  public placeOf(node: Node): string {
    if (this.lines.lineStarts.length > 0) return this.placeAt(node.offset);
    this.paths ??= pathsIn(this.root, "", new Map());
    const path = this.paths.get(node);
    return path ? `${this.name} (${path})` : this.name;
  }

  private placeAt(offset: number): string {
    const { line, col } = this.lines.linePos(offset);
    return line > 0 ? `${this.name}:${line}:${col}` : this.name;
  }

  private record(offset: number, diagnostic: Diagnostic): void {
    // A notice is about a key, however often it is used.
    const key = `${diagnostic.severity === "notice" ? "" : diagnostic.where} ${diagnostic.message}`;
    if (!this.found.has(key)) this.found.set(key, { offset, diagnostic });
  }

  /** Reports the first fault in each entry of a top-level list; those after it are its echoes. */
  private reportSyntax(faults: readonly Fault[]): void {
    if (faults.length === 0) return;
    const entries = pairsOf(this.root).flatMap(({ value }) => itemsOf(value));
    const starts = entries.map(({ offset }) => offset).sort((a, b) => a - b);
    const spoiled: [number, number][] = [];
    let next = 0;
    for (const { offset, ...fault } of faults.toSorted((a, b) => a.offset - b.offset)) {
      if (offset < (spoiled.at(-1)?.[1] ?? 0)) continue;
      while ((starts[next] ?? Infinity) <= offset) next++;
      spoiled.push([starts[next - 1] ?? 0, starts[next] ?? Infinity]);
      this.record(offset, { severity: "error", where: this.placeAt(offset), ...fault });
    }
    this.spoiled = spoiled;
  }
}

function childOf(node: Node, step: string | number): Located | undefined {
  const item = itemsOf(node)[+step];
  if (item) return { node: item, exact: true };
  for (const keys of Object.hasOwn(YAML_KEYS, step) ? [...(YAML_KEYS[step] ?? []), `${step}`] : [`${step}`]) {
    let pair: Pair | undefined;
    let inner: Node | undefined = node;
    for (const key of keys.split(/(?<=^llm_config)\./)) {
      pair = pairsOf(inner).find((item) => keyOf(item) === key);
      inner = pair?.value;
    }
    if (pair) return { node: pair.value, key: pair.key, exact: true };
  }
  return undefined;
}

function pathsIn(node: Node, path: string, paths: Map<Node, string>): Map<Node, string> {
  if (paths.has(node)) return paths;
  paths.set(node, path);
  for (const [index, item] of itemsOf(node).entries()) pathsIn(item, `${path}[${index}]`, paths);
  for (const pair of pairsOf(node)) {
    const inner = path ? `${path}.${keyOf(pair)}` : keyOf(pair);
    pathsIn(pair.key, inner, paths);
    pathsIn(pair.value, inner, paths);
  }
  return paths;
}
