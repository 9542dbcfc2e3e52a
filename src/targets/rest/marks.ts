// Where marks live on REST. docs/architecture.md lists the formats.
import { type Mark, parseMark } from "../../resources/marks";
import type { Kind } from "../../schema/resources";
import { MARK_PREFIX } from "../../schema/shapes";
import { canonicalJson } from "../../schema/values";

/** The metadata key of an agent's or folder's mark. */
export const MARK_KEY = "lettaform";
/** The metadata key of a block's seed. A block made with its agent can hold no metadata, so the agent holds its seed. */
export const SEED_KEY = "lettaform.seed";
export const SEEDS_KEY = "lettaform.seeds";
/** The metadata key of the list of memory files that we put in an agent's repository. */
export const FILES_KEY = "lettaform.files";
/** Set on an agent while a template is being merged into it. */
export const MERGING_KEY = "lettaform.merging";

export const RECORD_LABEL = "lettaform_record";
export const LOCK_LABEL = "lettaform_lock";
export type RecordKind = "mcp_server" | "attachment" | "model_provider" | "folder";

const MARK_TAG = `${MARK_PREFIX}mark:`;
const RECORD_TAG = `${MARK_PREFIX}record:`;
const DESCRIPTION_MARK = /\n?\[(lettaform:mark:[\w-]*)\]/;

export function stackTag(stack: string): string {
  return `${MARK_PREFIX}stack:${stack}`;
}

export function recordTag(kind: RecordKind): string {
  return RECORD_TAG + kind;
}

export function lockTag(name: string): string {
  return `${MARK_PREFIX}lock:${name}`;
}

export function markTag(mark: Mark): string {
  return MARK_TAG + Buffer.from(canonicalJson(mark)).toString("base64url");
}

export function marksInTags<K extends Kind>(
  kind: K,
  tags: readonly string[] | null | undefined,
  id: string,
): Mark<K>[] {
  return (tags ?? [])
    .filter((tag) => tag.startsWith(MARK_TAG))
    .map((tag) => parseMark(kind, Buffer.from(tag.slice(MARK_TAG.length), "base64url").toString(), id));
}

export function withoutMarkTags(tags: readonly string[] | null | undefined): string[] {
  return (tags ?? []).filter((tag) => !tag.startsWith(MARK_PREFIX));
}

/** A block's tags with this mark in place of any other, or with none. */
export function blockTags(tags: readonly string[] | null | undefined, mark: Mark<"block"> | undefined): string[] {
  return [...withoutMarkTags(tags), ...(mark ? [stackTag(mark.stack), markTag(mark)] : [])];
}

export function markInMetadata<K extends Kind>(
  kind: K,
  metadata: Record<string, unknown> | null | undefined,
  id: string,
): Mark<K> | undefined {
  return metadata?.[MARK_KEY] == null ? undefined : parseMark(kind, metadata[MARK_KEY], id);
}

export function withoutMarkMetadata(metadata: Record<string, unknown> | null | undefined): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(metadata ?? {}).filter(([key]) => ![MARK_KEY, SEED_KEY, SEEDS_KEY, FILES_KEY].includes(key)),
  );
}

/** An archive has only its description to hold a mark. */
export function descriptionWithMark(description: string, mark: Mark<"archive">): string {
  return `${description}${description ? "\n" : ""}[${markTag(mark)}]`;
}

export function splitDescription(
  stored: string | null | undefined,
  id: string,
): { description: string; mark?: Mark<"archive"> } {
  const tag = DESCRIPTION_MARK.exec(stored ?? "")?.[1];
  return {
    description: (stored ?? "").replace(DESCRIPTION_MARK, ""),
    mark: tag ? marksInTags("archive", [tag], id)[0] : undefined,
  };
}

/** Records and locks are blocks that no agent uses, and are not the user's. */
export function isBookkeeping({ tags }: { readonly tags?: readonly string[] | null }): boolean {
  return (tags ?? []).some((tag) => tag.startsWith(RECORD_TAG) || tag.startsWith(lockTag("")));
}
