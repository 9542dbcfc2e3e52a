// Text to a YAML tree, within the limits.
import { Composer, type CST, Lexer, type LineCounter, Parser, type YAMLError } from "yaml";
import { compact, itemsOf, type Node, pairsOf } from "./tree";

/** Sizes past which a fleet file is refused. Values and characters count each use of an alias. */
export const YAML_LIMITS = {
  bytes: 32 * 1024 * 1024,
  tokens: 6_000_000,
  entries: 50_000,
  depth: 64,
  values: 3_000_000,
  characters: 256_000_000,
} as const;

export interface Fault {
  readonly offset: number;
  readonly message: string;
  readonly hint?: string;
}

/** Input past a limit. Reading stops at once. */
export class LimitError extends Error {
  public constructor(
    public readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

export const TOO_DEEP = `The YAML is nested more than ${YAML_LIMITS.depth} levels deep.`;

export interface Parsed {
  readonly root: Node;
  /** The comments above and below everything else. */
  readonly comments: readonly string[];
  readonly faults: readonly Fault[];
}

// Duplicate keys, aliases and merges are left to expand.ts: the library takes quadratic time over them.
const OPTIONS = { schema: "core", uniqueKeys: false, merge: false, resolveKnownTags: false } as const;
const BATCH = 4;

/**
 * The parser's tokens take fifty times the room of their text. So the finished entries of a top-level list are
 * composed as they come, and their tokens dropped.
 */
export function parseYaml(text: string, lines: LineCounter): Parsed {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  const errors: YAMLError[] = [];
  const earlyEntries = new Map<number, Node[]>();
  let count = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > YAML_LIMITS.depth) throw new LimitError(parser.offset, TOO_DEEP);
    if (++count > YAML_LIMITS.tokens) {
      throw new LimitError(parser.offset, `The YAML has more than ${YAML_LIMITS.tokens.toLocaleString("en")} tokens.`);
    }
    if (count % 1000 === 0) for (const open of parser.stack) checkLength(open, earlyEntries);
    const list = parser.stack[2];
    const finished = list && takeFinished(list);
    if (finished) {
      const entries = earlyEntries.get(finished.offset) ?? [];
      entries.push(...composeEntries(finished, errors));
      earlyEntries.set(finished.offset, entries);
    }
  }
  tokens.push(...parser.end());

  const [document, ...others] = new Composer(OPTIONS).compose(tokens, true, text.length);
  const root = compact(document?.contents);
  for (const { value } of pairsOf(root)) {
    if (value.type === "list") value.items = [...(earlyEntries.get(value.offset) ?? []), ...value.items];
  }
  const faults = errors.concat(document?.errors ?? [], document?.warnings ?? []).map((error) => faultOf(error, text));
  const second = others.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (second) {
    faults.push({ offset: second.range[0], message: "A second YAML document starts here.", hint: "A file holds one." });
  }
  return { root, comments: [document?.commentBefore, document?.comment].flatMap((comment) => comment ?? []), faults };
}

function checkLength(token: CST.Token, earlyEntries: ReadonlyMap<number, readonly Node[]>): void {
  if (!("items" in token)) return;
  if (token.items.length + (earlyEntries.get(token.offset)?.length ?? 0) <= YAML_LIMITS.entries) return;
  const limit = YAML_LIMITS.entries.toLocaleString("en");
  throw new LimitError(token.offset, `This list or mapping has more than ${limit} entries.`);
}

/** Cuts a batch of entries off the start of a long list. The parser still edits the last two. */
function takeFinished(list: CST.Token): CST.BlockSequence | CST.FlowCollection | undefined {
  if (list.type !== "block-seq" && list.type !== "flow-collection") return undefined;
  if (list.items.length < BATCH + 2) return undefined;
  if (list.type === "block-seq") return { ...list, items: list.items.splice(0, BATCH) };
  // Until its bracket closes, the parser files each entry of a list like JSON's as a key.
  const isPlain = ({ start, key, sep = [], value }: CST.CollectionItem): boolean =>
    Boolean(key && !value) && [...start, ...sep].every(({ type }) => ["comma", "space", "newline"].includes(type));
  if (list.start.source !== "[" || !list.items.slice(0, BATCH + 1).every(isPlain)) return undefined;
  const items = list.items.splice(0, BATCH).map(({ start, key }) => ({ start, value: key ?? undefined }));
  const next = list.items[0] as CST.CollectionItem;
  const comma = next.start.findIndex(({ type }) => type === "comma");
  const [end] = comma < 0 ? [] : next.start.splice(comma, 1);
  // With no comma to stand for it, the bracket is missing, and that is reported.
  return { ...list, items, end: end ? [{ ...end, type: "flow-seq-end", source: "]" }] : [] };
}

function composeEntries(list: CST.BlockSequence | CST.FlowCollection, errors: YAMLError[]): readonly Node[] {
  const start: CST.SourceToken[] = [];
  const [document] = new Composer(OPTIONS).compose([{ type: "document", offset: list.offset, start, value: list }]);
  errors.push(...(document?.errors ?? []), ...(document?.warnings ?? []));
  return itemsOf(compact(document?.contents));
}

const HINTS: Partial<Record<YAMLError["code"], string>> = {
  BAD_DQ_ESCAPE: "Use single quotes around text with backslashes.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around text that holds ": ".',
  TAB_AS_INDENT: "Indent with spaces.",
  TAG_RESOLVE_FAILED: 'Put quotes around text that starts with "!".',
};

function faultOf({ pos: [offset], message, code }: YAMLError, text: string): Fault {
  const near = text.slice(Math.max(0, offset - 200), offset + 200);
  const pasted = /(^ *|[:-])\u00A0/m.test(near) ? "There is a no-break space here; use a plain one." : undefined;
  const fenced = text.startsWith("```", offset) ? "Take out the Markdown fence." : undefined;
  return { offset, message: `Invalid YAML: ${message.slice(0, 200)}.`, hint: pasted ?? fenced ?? HINTS[code] };
}
