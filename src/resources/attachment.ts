// Partial ownership: our blocks, folders and tools on an agent that is not ours.
import type { Desired } from "../schema/fleet";
import type { AttachmentWork, Write } from "./change";
import { checkLabelsAreFree, planLinks, wantedLinks } from "./links";
import type { LiveAttachment } from "./live";
import type { AttachmentMark, Links } from "./marks";
import { baseMark, bindingOf, type Findings, idOf, markList, type Scope } from "./scope";

export function planAttachment(
  desired: Desired<"attachment">,
  live: LiveAttachment | undefined,
  scope: Scope,
  findings: Findings,
): Write<"attachment"> | undefined {
  const { spec } = desired;
  const agent = bindingOf(scope, "agent", spec.agent).live;
  const agentId = idOf(scope, spec.agent);
  const moved = live?.mark && live.mark.agentId !== agentId ? planDetachment(live, scope, findings).agents : [];
  findings.compare("agent", live?.mark?.agentId, agentId, { note: agent?.name });
  if (spec.tools?.some((tool) => tool.requires_approval)) {
    findings.report.error(
      ["tools"],
      "Approval is a rule of the agent, which this stack does not own.",
      "Set it on the tool itself.",
    );
  }

  const deployed: Links = live?.mark?.agentId === agentId ? live.mark : {};
  const wanted = wantedLinks(spec, false, scope, findings);
  const { attach, detach, links } = planLinks(wanted, deployed, agent, scope, findings);
  const staying = scope.index.all("block", agent?.blocks ?? []).filter(({ id }) => !detach.blocks.includes(id));
  checkLabelsAreFree(wanted, [], staying, findings);

  // What the agent had before we came is its own, and stays when we go.
  const ours = (
    list: readonly string[] = [],
    attached: readonly string[],
    before: readonly string[] = [],
  ): string[] | undefined => markList(list.filter((entry) => attached.includes(entry) || before.includes(entry)));
  const mark: AttachmentMark = {
    ...baseMark(scope, desired.name),
    agentId,
    blocks: ours(links.blocks, attach.blocks, deployed.blocks),
    folders: ours(links.folders, attach.folders, deployed.folders),
    tools: ours(
      links.tools,
      attach.tools.map(({ name }) => name),
      deployed.tools,
    ),
  };
  return findings.toWrite<"attachment">(scope, desired, live, mark, {
    agents: [...moved, ...(agent ? [{ agent, attach, detach }] : [])],
  });
}

export function planDetachment({ mark }: LiveAttachment, scope: Scope, findings: Findings): AttachmentWork {
  const agent = scope.index.get("agent", mark?.agentId);
  if (!agent || !mark) return { agents: [] };
  const { attach, detach } = planLinks({ blocks: [], folders: [], tools: [] }, mark, agent, scope, findings);
  return { agents: [{ agent, attach, detach }] };
}
