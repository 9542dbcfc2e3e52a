import type { IResolvable } from "cdktf";
import type { ArchiveProps, IArchive } from "./archive";
import type { Compaction } from "./compaction";
import type { Content } from "./content";
import type { NamedProps } from "./fleet-object";
import type { FolderProps, IFolder } from "./folder";
import type { MemoryBlock, MemoryCheck, MemoryFile } from "./memory";
import type { Conversation, Schedule } from "./schedule";
import type { Secret } from "./secret";
import type { IBlock } from "./shared-block";
import type { Skill } from "./skill";
import type { ITool } from "./tool";
import type { ToolRule } from "./tool-rule";

export interface AgentProps extends NamedProps {
  /** The model's handle, such as `openai/gpt-4.1`. */
  readonly model: string;
  /**
   * What it is for.
   * @default - none
   */
  readonly description?: string;
  /**
   * The context window, in tokens.
   * @default - the target's, for the model
   */
  readonly contextWindow?: number;
  /**
   * The longest reply, in tokens.
   * @default - the target's, for the model
   */
  readonly maxTokens?: number;
  /**
   * The sampling temperature.
   * @default - the target's
   */
  readonly temperature?: number;
  /**
   * Turn the model's reasoning on or off, where the model allows.
   * @default - the target's
   */
  readonly reasoning?: boolean | IResolvable;
  /**
   * The embedding model's handle.
   * @default - the target's
   */
  readonly embedding?: string;
  /**
   * A raw embedding configuration, used in place of `embedding`.
   * @default - none
   */
  readonly embeddingConfig?: Record<string, unknown>;
  /**
   * The system prompt.
   * @default - the target's own
   */
  readonly systemPrompt?: Content;
  /**
   * On the runtime, keep its instructions on using memory beside your prompt.
   * @default true
   */
  readonly memoryInstructions?: boolean | IResolvable;
  /**
   * Its tags. Those that others add are kept.
   * @default - none
   */
  readonly tags?: string[];
  /**
   * Its private blocks, by label.
   * @default - none
   */
  readonly memory?: Record<string, MemoryBlock>;
  /**
   * Files in its memory, by path.
   * @default - none
   */
  readonly memoryFiles?: Record<string, MemoryFile>;
  /**
   * Its skills.
   * @default - none
   */
  readonly skills?: Skill[];
  /**
   * Files to delete from its memory, whoever made them.
   * @default - none
   */
  readonly prunePaths?: string[];
  /**
   * What must hold after its memory files change.
   * @default - nothing is checked
   */
  readonly memoryCheck?: MemoryCheck;
  /**
   * Its secrets, by name. Those that others set are kept.
   * @default - only the stack's
   */
  readonly secrets?: Record<string, Secret>;
  /**
   * Secrets that stay on the agent when they leave the code.
   * @default - none
   */
  readonly preserveSecrets?: string[];
  /**
   * Change it to send the secrets again to a server that masks them.
   * @default - none
   */
  readonly secretsVersion?: string;
  /**
   * Messages that it is sent at set times, by name.
   * @default - none
   */
  readonly schedules?: Record<string, Schedule>;
  /**
   * Conversations to create.
   * @default - none
   */
  readonly conversations?: Conversation[];
  /**
   * Blocks that it shares with other agents.
   * @default - none
   */
  readonly sharedBlocks?: IBlock[];
  /**
   * Folders that it shares with other agents.
   * @default - none
   */
  readonly folders?: IFolder[];
  /**
   * Folders of its own, by name.
   * @default - none
   */
  readonly privateFolders?: Record<string, FolderProps>;
  /**
   * Its archive, which brings the archival tools.
   * @default - none
   */
  readonly archive?: IArchive;
  /**
   * An archive of its own that follows its name, in place of `archive`.
   * @default - none
   */
  readonly privateArchive?: ArchiveProps;
  /**
   * With an archive, give it the tools to write and search that.
   * @default true
   */
  readonly archivalTools?: boolean | IResolvable;
  /**
   * Its tools.
   * @default - only the base tools
   */
  readonly tools?: ITool[];
  /**
   * Rules on the order and number of tool calls.
   * @default - none
   */
  readonly toolRules?: ToolRule[];
  /**
   * Give it the server's memory and search tools.
   * @default true
   */
  readonly baseTools?: boolean | IResolvable;
  /**
   * Add the rules by which a turn goes on after those tools.
   * @default - the server's choice
   */
  readonly baseToolRules?: boolean | IResolvable;
  /**
   * How its history is summarized.
   * @default - the target's
   */
  readonly compaction?: Compaction;
  /**
   * A message sent once, after creation.
   * @default - none
   */
  readonly firstMessage?: string;
  /**
   * What its canary must answer before `--promote` goes on.
   * @default - none
   */
  readonly checks?: Check[];
}

/** A message to an agent's canary, and what the reply must look like. */
export interface Check {
  /** The message to send, in a new conversation. */
  readonly message: string;
  /** A regular expression that the reply must match. A leading `(?i)` ignores case. */
  readonly pattern: string;
}
