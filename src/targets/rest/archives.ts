import type { Removal, Write } from "../../resources/change";
import type { LiveArchive } from "../../resources/live";
import type { RestClient } from "./client";
import { type Archive, toArchive } from "./convert";
import { descriptionWithMark } from "./marks";

export async function writeArchive(
  client: RestClient,
  { desired: { spec }, live, mark }: Write<"archive">,
): Promise<LiveArchive> {
  const body = { name: spec.name, description: descriptionWithMark(spec.description ?? "", mark) };
  if (live) return toArchive(await client.send((letta) => letta.archives.update(live.id, body)));
  const embedding = spec.embedding_config
    ? { embedding_config: JSON.parse(spec.embedding_config) }
    : { embedding: spec.embedding };
  const landed = async (): Promise<Archive | undefined> =>
    (await client.list<Archive>("/v1/archives/", { name: body.name })).find(
      ({ description }) => description === body.description,
    );
  return toArchive(await client.create((letta) => letta.archives.create({ ...body, ...embedding }), landed));
}

export async function removeArchive(client: RestClient, { action, live }: Removal<"archive">): Promise<void> {
  if (action === "delete") {
    await client.sendUnlessMissing((letta) => letta.archives.delete(live.id));
    return;
  }
  const description =
    action === "keep" && live.mark
      ? descriptionWithMark(live.description, { ...live.mark, kept: true })
      : live.description;
  await client.send((letta) => letta.archives.update(live.id, { description }));
}
