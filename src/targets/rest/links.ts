// Attaching and detaching. Each is its own request: replacing a whole list can silently drop a block.

import type { LinkSet } from "../../resources/change";
import type { Links } from "../../resources/marks";
import { markList } from "../../resources/scope";
import { statusOf } from "./client";
import type { Handlers } from "./handlers";
import { linkRepository } from "./repositories";

export async function detachLinks({ client }: Handlers, agent_id: string, links: LinkSet): Promise<void> {
  for (const { id } of links.tools)
    await client.sendUnlessMissing((letta) => letta.agents.tools.detach(id, { agent_id }));
  for (const id of links.blocks)
    await client.sendUnlessMissing((letta) => letta.agents.blocks.detach(id, { agent_id }));
  for (const id of links.folders) {
    if (client.isCloud) await linkRepository(client, agent_id, id, false);
    else await client.sendUnlessMissing((letta) => letta.agents.folders.detach(id, { agent_id }));
  }
  const { archive } = links;
  if (archive) await client.sendUnlessMissing((letta) => letta.agents.archives.detach(archive, { agent_id }));
}

export async function attachLinks({ client, renewFiles }: Handlers, agent_id: string, links: LinkSet): Promise<void> {
  for (const { id } of links.tools) await client.send((letta) => letta.agents.tools.attach(id, { agent_id }));
  for (const id of links.blocks) await client.send((letta) => letta.agents.blocks.attach(id, { agent_id }));
  for (const id of links.folders) {
    if (client.isCloud) {
      await linkRepository(client, agent_id, id, true);
      continue;
    }
    const attach = (): Promise<unknown> => client.send((letta) => letta.agents.folders.attach(id, { agent_id }));
    // The server cannot give an agent back the files that it once had, only new copies of them.
    await attach().catch((error: unknown) =>
      statusOf(error) === 409 ? renewFiles(id).then(attach) : Promise.reject(error),
    );
  }
  const { archive } = links;
  if (archive) await client.send((letta) => letta.agents.archives.attach(archive, { agent_id }));
}

/** While a change is under way the mark lists both old and new links, so that a rerun knows all that is ours. */
export function bothLinks(before: Links | undefined, after: Links): Links {
  const both = (field: "blocks" | "folders" | "tools"): string[] | undefined =>
    markList([...(before?.[field] ?? []), ...(after[field] ?? [])]);
  return { blocks: both("blocks"), folders: both("folders"), tools: both("tools"), archive: after.archive };
}

export function isEmpty({ blocks, folders, tools, archive }: LinkSet): boolean {
  return blocks.length + folders.length + tools.length === 0 && archive === undefined;
}
