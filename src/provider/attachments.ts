// Attachments on one agent may share links. Terraform applies them in any order, and shows only those that change.
import type { Change, Write } from "../resources/change";
import type { LiveAgent, LiveAttachment } from "../resources/live";
import type { WorldIndex } from "../resources/world-index";
import { ofKind } from "../schema/fleet";
import type { Values } from "./leaves";
import { parseReference } from "./reference";
import type { Run } from "./run";

/** Runs `work` after what is under way on the agents of these attachments, so that it sees the outcome. */
export function inTurn<T>({ pass }: Run, configs: readonly (Values | undefined)[], work: () => Promise<T>): Promise<T> {
  const agents = configs.flatMap((config) => parseReference(config?.agent)?.key ?? []);
  const turn = Promise.allSettled(agents.map((agent) => pass.turns.get(agent))).then(work);
  for (const agent of agents) pass.turns.set(agent, turn);
  return turn;
}

/** Leaves attached what another mark of the stack lists. The last to let go of a link detaches it. */
export function sparingOthers<C extends Change | undefined>(given: C, index: WorldIndex): C {
  const change: Change | undefined = given;
  if (change?.kind !== "attachment" || !change.work) return given;
  const agents = change.work.agents.map(({ agent, attach, detach }) => {
    const others = ofKind(index.ours, "attachment").filter(
      ({ id, mark }) => id !== change.live?.id && mark?.agentId === agent.id,
    );
    const listed = [...others, agent].flatMap(({ mark }) =>
      mark?.stack === index.stack ? [mark.blocks, mark.folders, mark.tools].flat() : [],
    );
    const isFree = (entry: string): boolean => !listed.includes(entry);
    const tools = detach.tools.filter(({ name }) => isFree(name));
    return {
      agent,
      attach,
      detach: { blocks: detach.blocks.filter(isFree), folders: detach.folders.filter(isFree), tools },
    };
  });
  return { ...given, work: { agents } };
}

/** Gives the record to the attachment that is about to be created. Some folders cannot be attached a second time. */
export async function handOver({ target, pass }: Run, live: LiveAttachment, name: string): Promise<void> {
  const change: Partial<Write> = { kind: "attachment", action: "update", name, live, work: { agents: [] } };
  const write = { ...change, mark: { ...live.mark, name } } as Write;
  pass.reading.note(write, await target.write(write));
}

export type AgentLinks = Pick<LiveAgent, "blocks" | "folders" | "tools">;

/** What a change leaves on each agent that it relinks, by id. */
export function linksAfter(change: Change): [string, AgentLinks][] {
  return (change.kind === "attachment" ? (change.work?.agents ?? []) : []).map(({ agent, attach, detach }) => [
    agent.id,
    {
      blocks: [...agent.blocks.filter((id) => !detach.blocks.includes(id)), ...attach.blocks],
      folders: [...agent.folders.filter((id) => !detach.folders.includes(id)), ...attach.folders],
      tools: [...agent.tools.filter(({ id }) => !detach.tools.some((tool) => tool.id === id)), ...attach.tools],
    },
  ]);
}
