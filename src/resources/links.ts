// Shared blocks, folders, tools and the archive on an agent. We detach only what our mark says we attached.
import { suggest } from "../schema/diagnostics";
import type { AgentToolSpec, Spec } from "../schema/resources";
import { isPending, pendingId } from "../schema/values";
import type { LinkSet, LinkWork } from "./change";
import { labelOf } from "./checks";
import type { LiveAgent, NamedId } from "./live";
import type { Links } from "./marks";
import { bindingOf, type Findings, idOf, markList, type Scope } from "./scope";

export const ARCHIVAL_TOOLS = ["archival_memory_insert", "archival_memory_search"];
export const BASE_TOOLS = ["conversation_search", "memory_insert", "memory_replace"];
export const FILE_TOOLS = ["open_files", "grep_files", "semantic_search_files"];

export interface WantedTool extends NamedId {
  readonly requiresApproval?: boolean;
  /** It is given once, and is the agent's own from then on. */
  readonly unrecorded?: boolean;
}

export interface WantedLinks {
  readonly blocks: readonly NamedId[];
  readonly folders: readonly NamedId[];
  readonly tools: readonly WantedTool[];
  readonly archive?: NamedId;
}

export interface LinkPlan extends LinkWork {
  readonly links: Links;
}

export const NO_LINKS: LinkSet = { blocks: [], folders: [], tools: [] };

type LinkSpec = Pick<Spec<"agent">, "shared_blocks" | "folders" | "tools" | "archive" | "archival_tools">;

export function wantedLinks(spec: LinkSpec, isNew: boolean, scope: Scope, findings: Findings): WantedLinks {
  const named = (key: string): NamedId => {
    const { desired, live } = scope.bindings.get(key) ?? {};
    const declared = desired?.kind === "block" ? labelOf(desired.spec) : desired?.name;
    return { id: idOf(scope, key), name: declared ?? live?.name ?? pendingId(key) };
  };
  const tools = (spec.tools ?? []).flatMap((tool, index) =>
    resolveTool(tool, isNew, scope, (message, hint) => findings.report.error(["tools", index], message, hint)).map(
      (found) => (tool.requires_approval ? { ...found, requiresApproval: true } : found),
    ),
  );
  return {
    blocks: [...new Set(spec.shared_blocks)].map(named),
    folders: [...new Set(spec.folders)].map(named),
    tools: spec.archive && spec.archival_tools !== false ? [...tools, ...serverTools(ARCHIVAL_TOOLS, scope)] : tools,
    archive: spec.archive ? named(spec.archive) : undefined,
  };
}

export function serverTools(names: readonly string[], scope: Scope): NamedId[] {
  return names.flatMap((name) => scope.index.named("tool", name).map(({ id }) => ({ id, name })));
}

/** A built-in tool that the server lacks is reported with the unknown models, so it is only skipped here. */
function resolveTool(
  tool: AgentToolSpec,
  isNew: boolean,
  scope: Scope,
  fail: (message: string, hint?: string) => void,
): WantedTool[] {
  if (tool.builtin !== undefined) {
    if (tool.if_available && !isNew) return [];
    return scope.index
      .named("tool", tool.builtin)
      .map(({ id, name, requiresApproval }) => ({ id, name, requiresApproval, unrecorded: tool.if_available }));
  }
  if (tool.tool !== undefined) {
    const { desired, live } = bindingOf(scope, "tool", tool.tool);
    const requiresApproval = desired && !desired.frozen ? desired.spec.requires_approval : live?.requiresApproval;
    return [
      { id: idOf(scope, tool.tool), name: desired?.name ?? live?.name ?? pendingId(tool.tool), requiresApproval },
    ];
  }
  const key = tool.mcp_server ?? "";
  const { desired, live, toolsPending } = bindingOf(scope, "mcp_server", key);
  if (!live || toolsPending) {
    return (tool.names ?? [`${desired?.name ?? "MCP"}: ${pendingId(key)}`]).map((name) => ({
      id: pendingId(key),
      name,
    }));
  }
  const offered = live.tools.map(({ name }) => name);
  for (const name of tool.names?.filter((wanted) => !offered.includes(wanted)) ?? []) {
    fail(
      `The MCP server "${live.name}" offers no tool named "${name}".`,
      suggest(name, offered) ?? `It offers: ${offered.join(", ") || "none"}.`,
    );
  }
  return live.tools.filter(({ name }) => tool.names?.includes(name) ?? true);
}

/** `deployed` is what our mark lists. */
export function planLinks(
  wanted: WantedLinks,
  deployed: Links,
  agent: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): LinkPlan {
  const byId = (
    field: string,
    kind: "block" | "folder" | "archive",
    want: readonly NamedId[],
    have: readonly string[],
    ours: readonly string[] = [],
  ) => {
    const attach = want.filter(({ id }) => !have.includes(id));
    const detach = ours.filter((id) => have.includes(id) && !want.some((item) => item.id === id));
    for (const id of detach) findings.differences.push({ field, before: scope.index.get(kind, id)?.name ?? id });
    for (const { id, name } of attach) findings.differences.push({ field, after: name, drift: ours.includes(id) });
    return { attach: attach.map(({ id }) => id), detach };
  };
  const listOf = <T>(item: T | undefined): T[] => (item === undefined ? [] : [item]);
  const blocks = byId("shared_blocks", "block", wanted.blocks, agent?.blocks ?? [], deployed.blocks);
  const folders = byId("folders", "folder", wanted.folders, agent?.folders ?? [], deployed.folders);
  const archives = byId("archive", "archive", listOf(wanted.archive), listOf(agent?.archive), listOf(deployed.archive));
  const tools = planTools(wanted.tools, deployed.tools ?? [], agent?.tools ?? [], findings);

  if (
    archives.attach.length > 0 &&
    agent?.archive &&
    archives.detach.length === 0 &&
    !isPending(wanted.archive?.id ?? "")
  ) {
    findings.report.error(
      ["archive"],
      `The agent already has another archive (${agent.archive}), and has room for one.`,
      "Detach that one first.",
    );
  }
  return {
    attach: { blocks: blocks.attach, folders: folders.attach, archive: archives.attach[0], tools: tools.attach },
    detach: { blocks: blocks.detach, folders: folders.detach, archive: archives.detach[0], tools: tools.detach },
    links: {
      blocks: markList(wanted.blocks.map(({ id }) => id)),
      folders: markList(wanted.folders.map(({ id }) => id)),
      tools: markList(wanted.tools.filter(({ unrecorded }) => !unrecorded).map(({ name }) => name)),
      archive: wanted.archive?.id,
    },
  };
}

function planTools(
  wanted: readonly WantedTool[],
  ours: readonly string[],
  have: readonly NamedId[],
  findings: Findings,
): { attach: NamedId[]; detach: NamedId[] } {
  const want = new Map(wanted.map(({ id, name }) => [name, { id, name }]));
  const attach = [...want.values()].filter(({ id }) => !have.some((tool) => tool.id === id));
  // Until a server's tools are known, any tool of ours may turn out to be among them.
  const undecided = wanted.some(({ name }) => isPending(name));
  const detach = have.filter(({ name }) => ours.includes(name) && !want.has(name));
  for (const { name } of detach) {
    findings.differences.push({
      field: "tools",
      before: name,
      note: undecided ? "unless the MCP server offers it" : undefined,
    });
  }
  for (const { id, name } of attach) {
    findings.differences.push({ field: "tools", after: name, drift: ours.includes(name) && !isPending(id) });
  }
  return { attach, detach };
}

/** The server refuses two blocks with one label, and what someone else attached must stay. */
export function checkLabelsAreFree(
  wanted: WantedLinks,
  privateLabels: readonly string[],
  staying: readonly NamedId[],
  findings: Findings,
): void {
  const labels = new Set(privateLabels);
  for (const { id, name } of wanted.blocks) {
    const other = staying.find((block) => block.name === name && block.id !== id);
    if (other) {
      findings.report.error(
        ["shared_blocks"],
        `The agent already has another block labelled "${name}" (${other.id}).`,
        "Detach or relabel that one first.",
      );
    }
    if (labels.has(name))
      findings.report.error(["shared_blocks"], `Two of the agent's blocks have the label "${name}".`);
    labels.add(name);
  }
}
