import type { IResolvable } from "cdktf";
import type { Content } from "./content";

/** Who may change a block's text after the first deploy. */
export enum Owner {
  /** The content is a seed. A deploy never writes the text again. */
  AGENT = "agent",
  /** The content is the truth. An agent's edit shows as drift, and is overwritten. */
  CODE = "code",
  /** A change to the content is merged into what the agent has written. */
  MERGE = "merge",
}

export interface MemoryBlock {
  /** Who may change the text after the first deploy. */
  readonly owner: Owner;
  /**
   * The text, or its seed.
   * @default - empty
   */
  readonly content?: Content;
  /**
   * Tells the agent what the block is for.
   * @default - none
   */
  readonly description?: string;
  /**
   * The most characters that it may hold.
   * @default 100000
   */
  readonly limit?: number;
  /**
   * Stop the agent's memory tools from editing it.
   * @default false
   */
  readonly readOnly?: boolean | IResolvable;
  /**
   * A private block's former label, or a shared block's former name. The block keeps its text.
   * @default - not renamed
   */
  readonly renamedFrom?: string;
}

/** A file, or a folder of files, in an agent's memory. Give `content`, `fromBlock`, or `files` and `directory`. */
export interface MemoryFile {
  /** Who may change it after the first deploy. */
  readonly owner: Owner;
  /**
   * The file's text, or its seed.
   * @default - the path is a folder
   */
  readonly content?: Content;
  /**
   * Paths or globs. The path becomes a folder that holds these files, each under its base name.
   * @default - the path is a file
   */
  readonly files?: string[];
  /**
   * A folder. The path becomes a folder that holds its files, each under its path below it.
   * @default - the path is a file
   */
  readonly directory?: string;
  /**
   * Texts that replace each `{{NAME}}` in `content`.
   * @default - none
   */
  readonly variables?: Record<string, string>;
  /**
   * The label of a block whose live text seeds the file, once. The owner must be `AGENT`.
   * @default - none
   */
  readonly fromBlock?: string;
  /**
   * Takes only the part of that block under this Markdown heading.
   * @default - the whole block
   */
  readonly section?: string;
}

/** What must hold after an agent's memory files change, or the deploy fails. */
export interface MemoryCheck {
  /**
   * A message that the agent must answer, in a new conversation.
   * @default - none is sent
   */
  readonly message?: string;
  /**
   * On REST, the agent's context must hold no core memory.
   * @default false
   */
  readonly coreMemoryEmpty?: boolean | IResolvable;
}
