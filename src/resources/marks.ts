// A mark records, on the object itself, who owns it and what must outlive the code.

import { LettaformError } from "../schema/diagnostics";
import type { Kind } from "../schema/resources";
import type { BlockOwner, RemovalPolicyName } from "../schema/shapes";
import { isRecord } from "../schema/values";
import type { FeatureMarks } from "./agent-features";

export const MARK_VERSION = 1;

interface BaseMark {
  readonly v: typeof MARK_VERSION;
  readonly stack: string;
  readonly name: string;
  readonly localId?: string;
  readonly removalPolicy?: RemovalPolicyName;
  /** Terraform's state holds it. This is how a checkout without that state knows. */
  readonly driver?: "terraform";
  /** It left the code, and is kept for what an agent wrote in it. */
  readonly kept?: true;
  /** A deploy began to change it and has not finished. */
  readonly unfinished?: true;
}

/** What we attached to an agent. Anything else on it is someone else's, and stays. */
export interface Links {
  /** Ids of shared blocks and of folders; names of tools. */
  readonly blocks?: readonly string[];
  readonly folders?: readonly string[];
  readonly tools?: readonly string[];
  readonly archive?: string;
}

export interface AgentMark extends BaseMark, Links, FeatureMarks {
  /** A hash of each setting as last deployed, which tells drift from an edit. */
  readonly applied: Readonly<Record<string, string>>;
  /** A hash of what the target made of a setting that it would not take as given. */
  readonly respelled?: Readonly<Record<string, string>>;
  readonly tags?: readonly string[];
  /** Hashes of the tool rules that we set. */
  readonly rules?: readonly string[];
  readonly noBaseTools?: true;
  /** Set at creation, and cleared once its first message has been answered. */
  readonly owesFirstMessage?: true;
}

export interface BlockMark extends BaseMark {
  readonly owner: BlockOwner;
  /** The hash of the declared text as last deployed. */
  readonly hash: string;
}

export type FileMark = Pick<BlockMark, "owner" | "hash" | "kept">;

export interface FolderMark extends BaseMark {
  /** The files that we put there, by name. An empty id and hash announce an upload that may not have landed. */
  readonly files: Readonly<Record<string, FolderEntry>>;
}

export interface FolderEntry {
  readonly id: string;
  readonly hash: string;
  /** The ids of its copies that have a former embedding's vectors, until they are replaced. */
  readonly stale?: readonly string[];
}

export interface McpServerMark extends BaseMark {
  /** Where the mark is kept apart from the server: its id, once it has one. */
  readonly id?: string;
  readonly secretsVersion?: string;
  /** The headers and variables that hold no secret, which an export may therefore write out. */
  readonly plain?: readonly string[];
  /** Its address may hold secrets. */
  readonly expanded?: true;
}

export interface ModelProviderMark extends BaseMark {
  readonly secretsVersion?: string;
  /** The settings that we set, and which of the keys. */
  readonly settings: { readonly base_url?: string; readonly region?: string; readonly profile?: string };
  readonly keys: readonly string[];
}

export interface AttachmentMark extends BaseMark, Links {
  readonly agentId: string;
}

export interface Marks {
  readonly agent: AgentMark;
  readonly block: BlockMark;
  readonly folder: FolderMark;
  readonly archive: BaseMark;
  readonly tool: BaseMark;
  readonly mcp_server: McpServerMark;
  readonly model_provider: ModelProviderMark;
  readonly attachment: AttachmentMark;
}

export type Mark<K extends Kind = Kind> = Marks[K];

const isText = (value: unknown): boolean => typeof value === "string";
const isTextList = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.every(isText));
const hasLinks = (mark: Record<string, unknown>): boolean => [mark.blocks, mark.folders, mark.tools].every(isTextList);

const IS_WHOLE: Partial<Record<Kind, (mark: Record<string, unknown>) => boolean>> = {
  agent: (mark) => isRecord(mark.applied) && hasLinks(mark) && [mark.tags, mark.rules, mark.secrets].every(isTextList),
  block: (mark) => ["agent", "code", "merge"].includes(mark.owner as string) && isText(mark.hash),
  folder: (mark) => isRecord(mark.files) && Object.values(mark.files).every(isRecord),
  model_provider: (mark) => isRecord(mark.settings) && Array.isArray(mark.keys),
  attachment: (mark) => isText(mark.agentId) && hasLinks(mark),
};

/** Reads a stored mark, as JSON text or parsed. A damaged or newer one is an error: it must not read as absence. */
export function parseMark<K extends Kind>(kind: K, stored: unknown, objectId: string): Mark<K> {
  const mark = typeof stored === "string" ? parseJson(stored) : stored;
  if (isRecord(mark) && typeof mark.v === "number" && mark.v > MARK_VERSION) {
    throw new LettaformError(`${objectId} was deployed by a newer lettaform (mark version ${mark.v}).`, {
      hint: "Upgrade lettaform.",
    });
  }
  if (isRecord(mark) && mark.v === MARK_VERSION && isText(mark.stack) && isText(mark.name)) {
    if (IS_WHOLE[kind]?.(mark) ?? true) return mark as unknown as Mark<K>;
  }
  throw new LettaformError(`The lettaform mark on ${objectId} is damaged.`, {
    hint: "Remove the mark from the object, then deploy with --adopt.",
  });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
