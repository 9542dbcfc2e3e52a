// Records and lock claims: tagged blocks that no agent uses.
import { type Mark, parseMark } from "../../resources/marks";
import { canonicalJson } from "../../schema/values";
import { type ClaimStore, isAbandoned, parseClaim } from "../lock";
import type { RestClient } from "./client";
import type { Block } from "./convert";
import { isBookkeeping, LOCK_LABEL, lockTag, RECORD_LABEL, type RecordKind, recordTag, stackTag } from "./marks";

export interface MarkRecord<K extends RecordKind> {
  readonly id: string;
  readonly mark: Mark<K>;
}

export function blocksTagged(client: RestClient, ...tags: string[]): Promise<Block[]> {
  return client.list<Block>("/v1/blocks/", { tags, match_all_tags: true });
}

export function recordsAmong<K extends RecordKind>(kind: K, blocks: readonly Block[]): MarkRecord<K>[] {
  return blocks
    .filter(({ tags }) => tags?.includes(recordTag(kind)))
    .map(({ id, value }) => ({ id, mark: parseMark(kind, value, id) }));
}

/** Creates the record, or rewrites the one with this id. */
export async function writeRecord(
  client: RestClient,
  kind: RecordKind,
  id: string | undefined,
  mark: Mark,
  more: { readonly metadata?: Record<string, unknown>; readonly limit?: number } = {},
): Promise<string> {
  const body = { ...more, value: canonicalJson(mark), tags: [stackTag(mark.stack), recordTag(kind)] };
  if (id) return (await client.send((letta) => letta.blocks.update(id, body))).id;
  return createOnce(client, {
    ...body,
    label: RECORD_LABEL,
    description: "lettaform's record of something that it manages.",
  });
}

export async function deleteBlock(client: RestClient, id: string): Promise<void> {
  await client.sendUnlessMissing((letta) => letta.blocks.delete(id));
}

/** A claim also carries its stack's tag, so that the stack's next reading finds one that was left behind. */
export function claimStore(client: RestClient, name: string, stack?: () => string): ClaimStore {
  const tags = [lockTag(name)];
  return {
    announce: (claim) =>
      createOnce(client, {
        label: LOCK_LABEL,
        value: JSON.stringify(claim),
        tags: stack ? [...tags, stackTag(stack())] : tags,
      }),
    list: async () => (await blocksTagged(client, ...tags)).map(({ id, value }) => ({ id, claim: parseClaim(value) })),
    renew: (id, claim) => client.send((letta) => letta.blocks.update(id, { value: JSON.stringify(claim) })),
    withdraw: (id) => deleteBlock(client, id),
  };
}

export function abandonedAmong(blocks: readonly Block[]): string[] {
  return blocks
    .filter((block) => block.label === LOCK_LABEL && isBookkeeping(block) && isAbandoned(parseClaim(block.value)))
    .map(({ id }) => id);
}

async function createOnce(
  client: RestClient,
  body: { label: string; value: string; tags: string[]; description?: string },
): Promise<string> {
  const landed = async (): Promise<Block | undefined> =>
    (await blocksTagged(client, ...body.tags)).find(({ value }) => value === body.value);
  return (await client.create((letta) => letta.blocks.create(body), landed)).id;
}
