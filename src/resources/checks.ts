// The checks that span attributes or resources, and need no server.

import { type AttributePath, type Diagnostic, Reporter } from "../schema/diagnostics";
import type { Desired, Fleet } from "../schema/fleet";
import type { Spec, ToolRuleSpec } from "../schema/resources";
import type { PrivateBlockSpec } from "../schema/shapes";
import { canonicalJson, characterCount, isPending, LIMITS } from "../schema/values";
import { checkFeatures } from "./agent-features";
import { checkModelProvider } from "./model-provider";

type ByKey = ReadonlyMap<string, Desired>;

/** `alone`: the fleet is one resource, and what uses it is not in sight. */
export function checkFleet(fleet: Fleet, diagnostics: Diagnostic[], alone = false): void {
  const byKey: ByKey = new Map(fleet.resources.map((desired) => [desired.key, desired]));
  const used = new Set(fleet.resources.flatMap(({ dependsOn }) => dependsOn));
  const claimed = new Map<string, Desired>();
  for (const desired of fleet.resources) {
    const report = new Reporter(diagnostics, desired.origin);
    checkNames(desired, claimed, report);
    if (desired.kind === "agent") checkAgent(desired.spec, byKey, report);
    if (desired.kind === "agent") checkFeatures(desired.spec, report);
    if (desired.kind === "model_provider") checkModelProvider(desired.spec, report);
    if (desired.kind === "attachment") checkLinks(desired.spec, new Set(), byKey, report);
    if (desired.kind === "mcp_server") checkMcpServer(desired.spec, report);
    if (desired.kind === "block") {
      checkLimit(desired.spec, [], report);
      if (!alone && !used.has(desired.key))
        report.warning([], `No agent here uses the shared block "${desired.name}".`);
    }
  }
  checkCycles(byKey, diagnostics);
}

export function labelOf(spec: Spec<"block">): string {
  return spec.label ?? spec.name;
}

function checkNames(desired: Desired, claimed: Map<string, Desired>, report: Reporter): void {
  const noun = desired.kind.replace("_", " ");
  for (const name of [desired.name, ...desired.formerNames]) {
    const other = claimed.get(`${desired.kind} ${name}`);
    if (!other) {
      claimed.set(`${desired.kind} ${name}`, desired);
    } else if (desired.kind === "tool") {
      // A reusable construct may declare its tool once for each use.
      if (canonicalJson(other.spec) === canonicalJson(desired.spec)) continue;
      report.error(
        ["source"],
        `A different tool named "${name}" is declared at ${other.origin.where}.`,
        "Rename one function.",
      );
    } else if (name === desired.name && name === other.name) {
      report.error(["name"], `The ${noun} name "${name}" is also declared at ${other.origin.where}.`);
    } else {
      report.error(
        [],
        `The ${noun} name "${name}" is claimed by a rename, here or at ${other.origin.where}.`,
        "Deploy the rename and drop it before the name is used again.",
      );
    }
  }
}

function checkLimit(
  { content = "", limit = LIMITS.defaultBlockCharacters }: Omit<PrivateBlockSpec, "renamed_from">,
  path: AttributePath,
  report: Reporter,
): void {
  const length = content.length > limit && !isPending(content) ? characterCount(content) : 0;
  if (length > limit) {
    report.error(
      [...path, "content"],
      `The text has ${length} characters, over the block's limit of ${limit}.`,
      "Shorten it, or raise the limit.",
    );
  }
}

function checkAgent(spec: Spec<"agent">, byKey: ByKey, report: Reporter): void {
  const labels = new Set(Object.keys(spec.memory ?? {}));
  if (spec.system_prompt?.trim() === "") report.warning(["system_prompt"], "The system prompt is empty.");
  const formerLabels = new Set<string>();
  for (const [label, block] of Object.entries(spec.memory ?? {})) {
    checkLimit(block, ["memory", label], report);
    const former = block.renamed_from;
    if (former === undefined || former === label) continue;
    if (labels.has(former) || formerLabels.has(former)) {
      report.error(["memory", label, "renamed_from"], `Another block still claims the label "${former}".`);
    }
    formerLabels.add(former);
  }
  checkLinks(spec, labels, byKey, report);
  spec.tool_rules?.forEach((rule, index) => {
    const needed = RULE_NEEDS[rule.type];
    if (needed && rule[needed] === undefined)
      report.error(["tool_rules", index], `A ${rule.type} rule needs "${needed}".`);
  });
}

const RULE_NEEDS: Partial<Record<ToolRuleSpec["type"], keyof ToolRuleSpec>> = {
  max_count_per_step: "max_count_limit",
  constrain_child_tools: "children",
  parent_last_tool: "children",
  conditional: "child_output_mapping",
};

function checkLinks(
  spec: Spec<"agent"> | Spec<"attachment">,
  labels: Set<string>,
  byKey: ByKey,
  report: Reporter,
): void {
  spec.shared_blocks?.forEach((key, index, keys) => {
    const block = byKey.get(key);
    if (block?.kind !== "block" || keys.indexOf(key) < index) return;
    const label = labelOf(block.spec);
    if (labels.has(label))
      report.error(["shared_blocks", index], `Two of the agent's blocks have the label "${label}".`);
    labels.add(label);
  });
  spec.tools?.forEach((tool, index) => {
    if (tool.names && !tool.mcp_server)
      report.error(["tools", index, "names"], "Only an MCP server's tools are picked by name.");
  });
}

function checkMcpServer(spec: Spec<"mcp_server">, report: Reporter): void {
  const http = ["url", "token", "auth_header", "headers", "secret_headers"] as const;
  const stdio = ["command", "args", "env", "secret_env"] as const;
  const [own, others] = spec.transport === "stdio" ? [stdio, http] : [http, stdio];
  if (spec[own[0]] === undefined) report.error([], `The ${spec.transport} transport needs "${own[0]}".`);
  for (const field of others) {
    if (spec[field] !== undefined) report.error([field], `The ${spec.transport} transport takes no "${field}".`);
  }
  if (spec.url && !spec.expand_env && !isPending(spec.url) && !/^https?:\/\/[^\s/]/i.test(spec.url)) {
    report.error(["url"], "The URL must start with http:// or https://.");
  }
}

/** Ids in text can form a cycle, and so can `dependsOn`. */
function checkCycles(byKey: ByKey, diagnostics: Diagnostic[]): void {
  const finished = new Set<Desired>();
  const trail = new Set<Desired>();
  const visit = (desired: Desired | undefined): void => {
    if (!desired || finished.has(desired)) return;
    if (trail.has(desired)) {
      const cycle = [...trail].slice([...trail].indexOf(desired));
      const names = [...cycle, desired].map(({ name }) => name).join(" -> ");
      new Reporter(diagnostics, desired.origin).error(
        [],
        `These need each other's ids: ${names}.`,
        "Refer to one by name instead.",
      );
      return;
    }
    trail.add(desired);
    for (const key of desired.dependsOn) visit(byKey.get(key));
    trail.delete(desired);
    finished.add(desired);
  };
  for (const desired of byKey.values()) visit(desired);
}
