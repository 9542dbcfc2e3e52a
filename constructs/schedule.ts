import type { IResolvable } from "cdktf";
import type { Content } from "./content";

/** A message that an agent is sent at set times. Give `cron` or `at`. */
export interface Schedule {
  /** What the agent is sent. */
  readonly message: Content;
  /**
   * When it repeats: minute, hour, day, month and weekday, such as `0 9 * * 1-5`.
   * @default - it is sent once
   */
  readonly cron?: string;
  /**
   * The time zone of `cron`. Letta Cloud takes only UTC.
   * @default UTC
   */
  readonly timezone?: string;
  /**
   * When it is sent, once, such as `2030-01-31T09:00:00Z`.
   * @default - it repeats
   */
  readonly at?: string;
  /**
   * On the runtime, let its turns run shell commands and other tools without approval.
   * @default false
   */
  readonly unrestricted?: boolean | IResolvable;
}

/** A conversation to create, if the agent has none with this summary. It is never deleted. */
export interface Conversation {
  /** Its summary, by which it is found. */
  readonly summary: string;
  /**
   * On REST, the labels of the blocks of which it gets its own copy.
   * @default - it shares all of the agent's blocks
   */
  readonly isolatedBlocks?: string[];
}
