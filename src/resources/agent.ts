import { suggest } from "../schema/diagnostics";
import type { Desired } from "../schema/fleet";
import type { Spec, ToolRuleSpec } from "../schema/resources";
import { canonicalJson, hashOf, isPending } from "../schema/values";
import { planFeatures } from "./agent-features";
import { planFiles } from "./agent-files";
import { planHarness } from "./agent-harness";
import { planMemory } from "./agent-memory";
import { planSettings } from "./agent-settings";
import type { AgentWork, Write } from "./change";
import { planEmbeddingConfig } from "./embedding";
import { withBlockCopies } from "./file-sources";
import { planFirstMessage } from "./first-message";
import {
  ARCHIVAL_TOOLS,
  BASE_TOOLS,
  checkLabelsAreFree,
  FILE_TOOLS,
  planLinks,
  serverTools,
  type WantedLinks,
  wantedLinks,
} from "./links";
import type { LiveAgent } from "./live";
import type { AgentMark, Links } from "./marks";
import { baseMark, type Findings, markList, type Scope } from "./scope";

export function planAgent(
  desired: Desired<"agent">,
  live: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): Write<"agent"> | undefined {
  const { spec } = desired;
  // An agent adopted from the default stack keeps its history, so this may be that stack's mark.
  const deployed = live?.mark;
  const { settings, applied, respelled } = planSettings(spec, live, findings, scope.options.models);
  const embeddingConfig = planEmbeddingConfig(spec.embedding_config, live?.embeddingConfig, findings);
  const tags = planOwnEntries(
    "tags",
    spec.tags ?? [],
    live?.tags,
    deployed?.tags,
    (tag) => tag,
    (tag) => tag,
    findings,
  );
  if (live?.unlisted) findings.differences.push({ field: "tags", drift: true, note: "the stack's tag is put back" });
  const memory = planMemory(desired, live, scope, findings);

  const wanted = withBaseTools(wantedLinks(spec, !live, scope, findings), spec, live, scope);
  const { attach, detach, links } = planLinks(wanted, detachable(spec, live), live, scope, findings);
  const leaving = new Set([...detach.blocks, ...memory.detach, ...wanted.blocks.map(({ id }) => id)]);
  const staying = scope.index
    .all("block", live?.blocks ?? [])
    .filter((block) => !leaving.has(block.id) && !memory.claimed.has(block));
  checkLabelsAreFree(wanted, Object.keys(spec.memory ?? {}), staying, findings);
  for (const block of scope.index.all("block", memory.attach)) {
    const other = staying.find(({ name }) => name === block.name);
    if (other)
      findings.report.error(
        ["memory", block.name],
        `Another block labelled "${block.name}" (${other.id}) has taken its place.`,
        "Detach or relabel that one first.",
      );
  }

  const switchedOff = spec.base_tool_rules === false ? baseRules([...BASE_TOOLS, ...ARCHIVAL_TOOLS]).map(ruleHash) : [];
  const rules = planRules(spec, wanted, live?.rules, [...(deployed?.rules ?? []), ...switchedOff], findings);
  const kept = live?.tools.filter(({ id }) => !detach.tools.some((tool) => tool.id === id)) ?? [];
  checkRulesHaveTools(spec, [...impliedTools(spec), ...[...wanted.tools, ...kept].map(({ name }) => name)], findings);
  const firstMessage = planFirstMessage(spec, live, scope, findings);

  const files = planFiles(withBlockCopies(spec, live, scope, findings), live, scope, findings);
  const features = planFeatures(spec, live, files, scope, findings);

  const mark: AgentMark = {
    ...baseMark(scope, desired.name, spec),
    ...links,
    ...features.mark,
    applied,
    respelled,
    tags: tags.marked,
    rules: rules.marked,
    noBaseTools: spec.base_tools === false ? true : undefined,
    owesFirstMessage: firstMessage === undefined ? undefined : true,
  };
  const work: AgentWork = {
    settings,
    embeddingConfig,
    tags: tags.whole,
    rules: rules.whole,
    writeBlocks: memory.write,
    deleteBlocks: memory.delete,
    releaseBlocks: memory.release,
    files,
    features: features.work,
    harness: planHarness(spec, live, scope, findings),
    firstMessage,
    attach: { ...attach, blocks: [...attach.blocks, ...memory.attach] },
    detach: { ...detach, blocks: [...detach.blocks, ...memory.detach] },
  };
  return findings.toWrite<"agent">(scope, desired, live, mark, work);
}

/** The server chooses a new agent's base tools, so we only act when the switch is thrown. */
function withBaseTools(
  wanted: WantedLinks,
  spec: Spec<"agent">,
  live: LiveAgent | undefined,
  scope: Scope,
): WantedLinks {
  if (!live?.mark?.noBaseTools || spec.base_tools === false) return wanted;
  return {
    ...wanted,
    tools: [...serverTools(BASE_TOOLS, scope).map((tool) => ({ ...tool, unrecorded: true })), ...wanted.tools],
  };
}

function detachable(spec: Spec<"agent">, live: LiveAgent | undefined): Links {
  const deployed: Links = live?.mark ?? {};
  // A tool that leaves the code stays if the agent would have had it anyway.
  const implied = impliedTools(spec);
  const switchedOff = spec.base_tools === false && (!live?.mark?.noBaseTools || live.mark.unfinished) ? BASE_TOOLS : [];
  return { ...deployed, tools: [...(deployed.tools ?? []).filter((name) => !implied.includes(name)), ...switchedOff] };
}

/** Those that the server attaches by itself. */
function impliedTools(spec: Spec<"agent">): string[] {
  return [...(spec.base_tools === false ? [] : BASE_TOOLS), ...(spec.folders?.length ? FILE_TOOLS : [])];
}

/** The server would add these only at creation, so we set them as rules of our own. */
function baseRules(tools: readonly string[]): ToolRuleSpec[] {
  return tools
    .filter((name) => BASE_TOOLS.includes(name) || ARCHIVAL_TOOLS.includes(name))
    .map((tool_name) => ({ type: "continue_loop", tool_name }));
}

function checkRulesHaveTools(spec: Spec<"agent">, tools: readonly string[], { report }: Findings): void {
  if (tools.some(isPending)) return;
  spec.tool_rules?.forEach(({ tool_name, children = [], child_output_mapping = {}, default_child }, index) => {
    for (const name of new Set([tool_name, ...children, ...Object.values(child_output_mapping), default_child])) {
      if (name === undefined || tools.includes(name)) continue;
      report.warning(["tool_rules", index], `The agent has no tool named "${name}".`, suggest(name, tools));
    }
  });
}

export function planRules(
  spec: Spec<"agent">,
  { tools }: WantedLinks,
  have: readonly ToolRuleSpec[] | undefined,
  ours: readonly string[] | undefined,
  findings: Findings,
): { whole?: ToolRuleSpec[]; marked?: string[] } {
  const approvals = tools
    .filter((tool) => tool.requiresApproval)
    .map(({ name }): ToolRuleSpec => ({ type: "requires_approval", tool_name: name }));
  const base = spec.base_tool_rules ? baseRules([...impliedTools(spec), ...tools.map(({ name }) => name)]) : [];
  const wanted = [...(spec.tool_rules ?? []), ...approvals, ...base];
  return planOwnEntries("tool_rules", wanted, have, ours, ruleHash, describeRule, findings);
}

/** A list that the server replaces whole and that others add to. `whole` is absent when nothing changes. */
export function planOwnEntries<T>(
  field: string,
  wanted: readonly T[],
  have: readonly T[] = [],
  ours: readonly string[] = [],
  keyOf: (entry: T) => string,
  describe: (entry: T) => string,
  findings: Findings,
): { whole?: T[]; marked?: string[] } {
  const want = new Map(wanted.map((entry) => [keyOf(entry), entry]));
  const held = new Map(have.map((entry) => [keyOf(entry), entry]));
  const since = findings.differences.length;
  for (const [key, entry] of held) {
    if (want.has(key) || !ours.includes(key)) continue;
    held.delete(key);
    findings.differences.push({ field, before: describe(entry) });
  }
  for (const [key, entry] of want) {
    if (held.has(key)) continue;
    held.set(key, entry);
    findings.differences.push({ field, after: describe(entry), drift: ours.includes(key) });
  }
  return { whole: findings.differences.length > since ? [...held.values()] : undefined, marked: markList(want.keys()) };
}

/** Without the members that the server adds. */
function ruleDetails({ children, max_count_limit, child_output_mapping, default_child }: ToolRuleSpec): string {
  return canonicalJson({ children, max_count_limit, child_output_mapping, default_child });
}

function describeRule(rule: ToolRuleSpec): string {
  return `${rule.type} ${rule.tool_name} ${ruleDetails(rule)}`.replace(/ \{\}$/, "");
}

export function ruleHash(rule: ToolRuleSpec): string {
  return hashOf(describeRule(rule)).slice(0, 10);
}
