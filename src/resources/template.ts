// Template mode: one declared agent is merged into existing ones, whoever owns them. No mark on them changes, and
// nothing is taken from them.

import { type Diagnostic, Reporter } from "../schema/diagnostics";
import { type Desired, type Fleet, ofKind } from "../schema/fleet";
import type { PrivateBlockSpec } from "../schema/shapes";
import { hashOf } from "../schema/values";
import { planOwnEntries, planRules } from "./agent";
import { declaredFeatures } from "./agent-features";
import type { HarnessSpec } from "./agent-harness";
import { planSettings } from "./agent-settings";
import { planBlock } from "./block";
import type { AgentWork, BlockWrite, Write } from "./change";
import { checkLabelsAreFree, NO_LINKS, planLinks, wantedLinks } from "./links";
import type { LiveAgent, LiveBlock, NamedId } from "./live";
import { baseMark, type Findings, type Scope } from "./scope";

/** A template may leave the model out; the schema may not. */
export const NO_MODEL = "(no model)";

/** Puts a copy of the fleet's one agent in its place for each of `agents`, under that agent's id. */
export function spreadTemplate(fleet: Fleet, agents: readonly NamedId[]): Fleet {
  const [template] = ofKind(fleet.resources, "agent");
  if (!template) return fleet;
  const archive = ofKind(fleet.resources, "archive").find(
    ({ key, spec }) => key === template.spec.archive && spec.agent,
  );
  const copies = agents.flatMap(({ id, name }): Desired[] => {
    // What agents learn is never pooled unasked, so each gets an archive of its own.
    const own = archive && { ...archive, key: `archive.${id}`, name: `${archive.name}-${id}`, formerNames: [] };
    const spec = { ...template.spec, name, archive: own?.key ?? template.spec.archive };
    const dependsOn = template.dependsOn.map((key) => (own && key === archive.key ? own.key : key));
    return [...(own ? [own] : []), { ...template, key: id, name, formerNames: [], spec, dependsOn }];
  });
  const shared = fleet.resources.filter((each) => each !== template && each !== archive);
  return { ...fleet, template: true, partial: true, resources: [...shared, ...copies] };
}

export function planMerge(
  desired: Desired<"agent">,
  agent: LiveAgent,
  scope: Scope,
  findings: Findings,
): Write<"agent"> | undefined {
  const { spec } = desired;
  // A template's name and description are about the template.
  const model = spec.model === NO_MODEL ? undefined : spec.model;
  // The runtime cannot hold exactly 128,000, and here no mark can note that.
  const context_window =
    spec.context_window === 128_000 && agent.settings.context_window === 127_999 ? undefined : spec.context_window;
  const declared = { ...spec, name: agent.name, description: undefined, model, context_window } as typeof spec;
  const { settings } = planSettings(declared, { ...agent, mark: undefined }, findings);
  const same = (tag: string): string => tag;
  const tags = planOwnEntries("tags", spec.tags ?? [], agent.tags, [], same, same, findings);
  const writeBlocks = Object.entries(spec.memory ?? {}).flatMap(
    ([label, block]) => mergeBlock(label, block, agent, scope, findings) ?? [],
  );

  const wanted = wantedLinks(spec, false, scope, findings);
  const { attach } = planLinks(agent.archive ? { ...wanted, archive: undefined } : wanted, {}, agent, scope, findings);
  checkLabelsAreFree(wanted, Object.keys(spec.memory ?? {}), scope.index.all("block", agent.blocks), findings);
  const rules = planRules(spec, wanted, agent.rules, [], findings);
  if (Object.keys({ ...spec.memory_files, ...(spec as HarnessSpec).mcp_servers }).length > 0) {
    findings.report.error(
      [],
      "A template can give no memory files or skills, nor on the runtime folders or MCP servers: only a stack can own them.",
    );
  }
  for (const attribute of declaredFeatures(spec)) {
    findings.report.error([attribute], `A template can give no ${attribute}: only a stack can own them.`);
  }
  if (agent.mergeUnfinished) {
    findings.differences.push({
      field: "system_prompt",
      note: "an earlier merge stopped halfway; this one finishes it",
    });
  }
  const { differences, losses } = findings;
  if (differences.length === 0) return undefined;
  const work: AgentWork = {
    merge: true,
    settings,
    tags: tags.whole,
    rules: rules.whole,
    writeBlocks,
    deleteBlocks: [],
    releaseBlocks: [],
    attach,
    detach: NO_LINKS,
  };
  const mark = { ...baseMark(scope, desired.name), applied: {} };
  return { kind: "agent", name: agent.name, action: "update", desired, live: agent, mark, work, differences, losses };
}

/** An unmarked block's seed is the text that a template last wrote, which tells it from learned text. */
function mergeBlock(
  label: string,
  spec: PrivateBlockSpec,
  agent: LiveAgent,
  scope: Scope,
  findings: Findings,
): BlockWrite | undefined {
  const live = scope.index.all("block", agent.blocks).find(({ name }) => name === label);
  const since = findings.differences.length;
  const plan = (block: PrivateBlockSpec, held?: LiveBlock): BlockWrite =>
    planBlock(
      { label, spec: block, mark: baseMark(scope, label), live: held, path: ["memory", label] },
      scope,
      findings,
    );
  if (!live) return { ...plan(spec), seed: spec.content ?? "" };

  const { description = live.description, limit = live.limit, read_only = live.readOnly } = spec;
  const hash = live.mark?.hash ?? (live.seed === undefined ? "" : hashOf(live.seed));
  const merges = spec.owner === "merge" && !live.mark && live.seed !== undefined;
  const writes = spec.content !== undefined && (spec.owner === "code" || merges);
  const owner = writes ? spec.owner : "agent";
  // Only a block that its owner gave to the code is known to hold nothing learned.
  const deployed = { ...baseMark(scope, label), owner: live.mark?.owner ?? "agent", hash };
  const held = writes ? { ...live, mark: deployed } : { ...live, mark: undefined };
  const write = plan({ owner, content: spec.content, description, limit, read_only }, held);
  const changes = findings.differences.splice(since).filter(({ field }) => !field.endsWith(".owner"));
  if (changes.length === 0) return undefined;
  if (live.usedBy?.some((id) => id !== agent.id)) {
    const message = `The block "${label}" of "${agent.name}" is left as it is: other agents use it too.`;
    findings.report.warning(["memory", label], message, "Declare it under shared_blocks.");
    return undefined;
  }
  findings.differences.push(...changes.map((change) => ({ ...change, drift: undefined })));
  return { ...write, live, seed: writes && !live.mark ? spec.content : undefined };
}

/** Says why a change to something that the template shares must wait, if it must. */
export function holdBack(write: Write, matched: ReadonlySet<string>, scope: Scope, into: Diagnostic[]): boolean {
  const { live, desired, differences } = write;
  if (!live) return false;
  const isOurs = live.mark?.stack === scope.index.stack;
  const owner = live.mark?.stack ?? (live.kind === "tool" ? live.otherOwners[0] : undefined);
  const outsiders = live.usedBy?.filter((id) => !matched.has(id)) ?? [];
  if (outsiders.length === 0 && (isOurs || (scope.options.adopt && !owner))) return false;
  if (differences.some(({ field }) => !["owner", "mark"].includes(field))) {
    const subject = `The ${write.kind.replace("_", " ")} "${live.name}" differs from the file, and is left as it is`;
    const report = new Reporter(into, desired.origin);
    if (outsiders.length > 0) report.warning([], `${subject}: agents that do not match use it.`, "Widen the pattern.");
    else if (owner) report.warning([], `${subject}: it belongs to the stack "${owner}".`);
    else report.warning([], `${subject}: lettaform does not manage it.`, "Pass --adopt to take it over.");
  }
  return true;
}
