import type * as raw from "./generated";

export interface ContentOptions {
  /**
   * Cut white space, and a fence of three backticks, from both ends.
   * @default false
   */
  readonly trim?: boolean;
  /**
   * A file whose trimmed text goes first, followed by an empty line.
   * @default - none
   */
  readonly prefixFile?: string;
}

/** A text: a prompt, a block's content or a tool's source. Files are read when the stack is planned. */
export class Content {
  /** The text itself. It may hold tokens, such as an id or a variable. */
  public static fromText(text: string, options: ContentOptions = {}): Content {
    return new Content({ ...options, text });
  }

  /** A UTF-8 file, relative to the stack's root. */
  public static fromFile(path: string, options: ContentOptions = {}): Content {
    return new Content({ ...options, file: path });
  }

  /** A UTF-8 file in Supabase storage. */
  public static fromBucket(bucket: string, path: string, options: ContentOptions = {}): Content {
    return new Content({ ...options, bucket: { name: bucket, path } });
  }

  /** @internal */
  public readonly _content: raw.block.BlockContent;

  private constructor(content: raw.block.BlockContent) {
    this._content = content;
  }
}
