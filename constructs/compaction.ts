/** What is summarized when the context window fills. */
export enum CompactionMode {
  ALL = "all",
  SLIDING_WINDOW = "sliding_window",
  SELF_COMPACT_ALL = "self_compact_all",
  SELF_COMPACT_SLIDING_WINDOW = "self_compact_sliding_window",
}

/** How an agent's history is summarized. What is left out is as the target has it. */
export interface Compaction {
  /** What is summarized. */
  readonly mode?: CompactionMode;
  /** The summarizing model's handle. */
  readonly model?: string;
  /** The summarizer's prompt. */
  readonly prompt?: string;
  /** Add an acknowledgement after the prompt. */
  readonly promptAcknowledgement?: boolean;
  /** The longest summary, in characters. */
  readonly clipChars?: number;
  /** The share of the window, from 0 to 1. */
  readonly slidingWindowPercentage?: number;
  /** The summarizing model's settings. */
  readonly modelSettings?: Record<string, unknown>;
}
