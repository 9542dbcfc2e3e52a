// Our links on an agent that is not ours. They are listed in a record, so that the agent itself is never written.
import type { AttachmentWork, Removal, Write } from "../../resources/change";
import type { LiveAttachment } from "../../resources/live";
import type { Handlers } from "./handlers";
import { attachLinks, bothLinks, detachLinks } from "./links";
import { recompileAgent } from "./recompile";
import { deleteBlock, writeRecord } from "./records";

export async function writeAttachment(
  handlers: Handlers,
  { live, mark, work }: Write<"attachment">,
): Promise<LiveAttachment> {
  const { client } = handlers;
  // The record must name the agent that it leaves until it has left it.
  await relink(
    handlers,
    work.agents.filter(({ agent }) => agent.id !== mark.agentId),
  );
  const before = live?.mark?.agentId === mark.agentId ? live.mark : undefined;
  const id = await writeRecord(client, "attachment", live?.id, {
    ...mark,
    ...bothLinks(before, mark),
    unfinished: true,
  });
  await relink(
    handlers,
    work.agents.filter(({ agent }) => agent.id === mark.agentId),
  );
  await writeRecord(client, "attachment", id, mark);
  return { kind: "attachment", id, name: mark.name, mark };
}

export async function removeAttachment(handlers: Handlers, { live, work }: Removal<"attachment">): Promise<void> {
  await relink(handlers, work?.agents ?? []);
  await deleteBlock(handlers.client, live.id);
}

async function relink(handlers: Handlers, agents: AttachmentWork["agents"]): Promise<void> {
  for (const { agent, attach, detach } of agents) {
    await detachLinks(handlers, agent.id, detach);
    await attachLinks(handlers, agent.id, attach);
    await recompileAgent(handlers.client, agent.id);
  }
}
