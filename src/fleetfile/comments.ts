// Hands out a YAML file's comments, each once. Ask for inner parts first: an outer one gets whatever is left in it.
import type { AttributePath } from "../schema/diagnostics";
import type { YamlSource } from "./source";
import { itemsOf, type Node, pairsOf } from "./tree";

export type CommentsAt = (value: object, path?: AttributePath) => string[];

export class Comments {
  private readonly taken = new Set<Node>();
  /** The parser files the comment above a list's first entry, or a file's first key, under other nodes. */
  private readonly above = new Map<Node, string>();

  public constructor(
    private readonly source: YamlSource,
    private readonly redact: (text: string) => string,
  ) {
    for (const { key: heading, value } of pairsOf(source.root).slice(1)) {
      const first = itemsOf(value)[0];
      if (!first || !heading.commentBefore) continue;
      this.above.set(first, heading.commentBefore);
      this.taken.add(heading);
    }
    this.liftListComments(source.root, new Set());
  }

  public readonly at: CommentsAt = (value, path = []) => {
    const { node, key, exact } = this.source.locate(value, path);
    if (!exact || node === this.source.root) return [];
    return this.lines([key, node].flatMap((part) => (part ? this.take(part) : [])));
  };

  /** The file's own comments, and all that found no better place. */
  public rest(): string[] {
    return this.lines([...this.source.comments, ...this.take(this.source.root)]);
  }

  private liftListComments(node: Node, seen: Set<Node>): void {
    if (seen.has(node)) return;
    seen.add(node);
    const first = itemsOf(node)[0];
    if (first && node.commentBefore) {
      this.above.set(first, [this.above.get(first), node.commentBefore].filter(Boolean).join("\n"));
    }
    for (const child of childrenOf(node)) this.liftListComments(child, seen);
  }

  private take(node: Node): string[] {
    if (this.taken.has(node)) return [];
    this.taken.add(node);
    const own = itemsOf(node).length > 0 ? undefined : node.commentBefore;
    const inside = childrenOf(node).flatMap((child) => this.take(child));
    return [this.above.get(node), own, ...inside, node.comment].flatMap((comment) => comment || []);
  }

  private lines(comments: readonly string[]): string[] {
    return comments.flatMap((comment) => this.redact(comment).split("\n")).map((line) => line.replace(/^ /, ""));
  }
}

function childrenOf(node: Node): Node[] {
  return [...itemsOf(node), ...pairsOf(node).flatMap(({ key, value }) => [key, value])];
}
