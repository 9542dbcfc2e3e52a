// Partial ownership: our blocks, folders and tools on an agent that is not ours.
import { Reporter } from "../schema/diagnostics";
import { type Desired, ofKind } from "../schema/fleet";
import type { AttachmentWork, Write } from "./change";
import { checkLabelsAreFree, planLinks, wantedLinks } from "./links";
import type { LiveAttachment } from "./live";
import type { AttachmentMark, Links } from "./marks";
import { baseMark, bindingOf, Findings, idOf, markList, type Scope } from "./scope";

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

  const deployed = live?.mark?.agentId === agentId ? unwantedLinks(live.mark, scope, desired.key) : {};
  const wanted = wantedLinks(spec, false, scope, findings);
  const { attach, detach, links } = planLinks(wanted, deployed, agent, scope, findings);
  const staying = scope.index.all("block", agent?.blocks ?? []).filter(({ id }) => !detach.blocks.includes(id));
  checkLabelsAreFree(wanted, [], staying, findings);

  // What the agent had before we came is its own, and stays when we go.
  const earlier = [...ofKind(scope.index.ours, "attachment"), live].flatMap((each) =>
    each?.mark?.agentId === agentId ? each.mark : [],
  );
  const ours = (field: "blocks" | "folders" | "tools", attached: readonly string[]): string[] | undefined => {
    const known = [...attached, ...earlier.flatMap((mark) => mark[field] ?? [])];
    return markList(links[field]?.filter((entry) => known.includes(entry)) ?? []);
  };
  const mark: AttachmentMark = {
    ...baseMark(scope, desired.name),
    agentId,
    blocks: ours("blocks", attach.blocks),
    folders: ours("folders", attach.folders),
    tools: ours(
      "tools",
      attach.tools.map(({ name }) => name),
    ),
  };
  return findings.toWrite<"attachment">(scope, desired, live, mark, {
    agents: [...moved, ...(agent ? [{ agent, attach, detach }] : [])],
  });
}

export function planDetachment({ mark }: LiveAttachment, scope: Scope, findings: Findings): AttachmentWork {
  const agent = scope.index.get("agent", mark?.agentId);
  if (!agent || !mark) return { agents: [] };
  const { attach, detach } = planLinks(
    { blocks: [], folders: [], tools: [] },
    unwantedLinks(mark, scope),
    agent,
    scope,
    findings,
  );
  return { agents: [{ agent, attach, detach }] };
}

/** Without those that another declaration gives the same agent, as when an attachment has only changed its name. */
function unwantedLinks(mark: AttachmentMark, scope: Scope, ownKey?: string): Links {
  const unheard = new Findings(new Reporter([], { where: mark.name }));
  const others = [...scope.bindings.values()].flatMap(({ desired }) => {
    if ((desired?.kind !== "attachment" && desired?.kind !== "agent") || desired.key === ownKey) return [];
    const agentId = idOf(scope, desired.kind === "agent" ? desired.key : desired.spec.agent);
    return agentId === mark.agentId ? wantedLinks(desired.spec, false, scope, unheard) : [];
  });
  const wanted = others.flatMap(({ blocks, folders, tools }) => [
    ...[...blocks, ...folders].map(({ id }) => id),
    ...tools.map(({ name }) => name),
  ]);
  const unwanted = (list: readonly string[] = []): string[] => list.filter((entry) => !wanted.includes(entry));
  return { blocks: unwanted(mark.blocks), folders: unwanted(mark.folders), tools: unwanted(mark.tools) };
}
