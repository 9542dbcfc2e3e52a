// Tags and metadata as a user gave them.
import { MARK_PREFIX } from "../../../schema/shapes";

export function isMarkTag(tag: unknown): boolean {
  return String(tag).startsWith(MARK_PREFIX);
}

export function unmarkedTags(tags: readonly string[] | null | undefined): string[] {
  return (tags ?? []).filter((tag) => !isMarkTag(tag));
}

export function unmarkedMetadata(
  metadata: Readonly<Record<string, unknown>> | null | undefined,
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(metadata ?? {}).filter(([key]) => !key.startsWith("lettaform")));
}
