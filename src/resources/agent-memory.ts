// An agent's private blocks.
import type { Desired } from "../schema/fleet";
import { lossOfBlock, planBlock } from "./block";
import type { BlockWrite } from "./change";
import { adoptOne, bestNamed, isAdoptable } from "./claims";
import { privateIdentity } from "./identity";
import type { LiveAgent, LiveBlock } from "./live";
import type { BlockMark } from "./marks";
import { baseMark, type Findings, ownMark, type Scope } from "./scope";

export interface MemoryWork {
  readonly write: BlockWrite[];
  readonly delete: LiveBlock[];
  readonly release: LiveBlock[];
  readonly attach: string[];
  readonly detach: string[];
  /** The blocks that the declared labels stand for. */
  readonly claimed: Set<LiveBlock>;
}

export function planMemory(
  desired: Desired<"agent">,
  agent: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): MemoryWork {
  const work: MemoryWork = { write: [], delete: [], release: [], attach: [], detach: [], claimed: new Set() };
  const agentNames = [desired.name, ...desired.formerNames];
  const attached = new Set(agent?.blocks);
  // An agent adopted from the default stack brings its blocks, the detached ones too.
  const brought =
    agent?.mark && !ownMark(scope, agent) ? scope.index.privateBlocks([agent.mark.name], agent.mark.stack) : [];
  for (const [label, spec] of Object.entries(desired.spec.memory ?? {})) {
    const path = ["memory", label];
    const { name, formerNames } = privateIdentity(agentNames, [label, spec.renamed_from]);
    const names = [name, ...formerNames];
    const live =
      scope.index.firstMarked("block", names) ??
      adoptPrivate(label, agent, scope, findings) ??
      brought.find(({ mark }) => names.includes(mark?.name ?? ""));
    const since = findings.differences.length;
    const mark = { ...baseMark(scope, name), driver: undefined };
    const write = planBlock({ label, spec, mark, live, path }, scope, findings);
    const before = ownMark<"block">(scope, live);
    if (live && !before) findings.differences.push({ field: `memory.${label}`, note: `adopted (${live.id})` });
    findings.compareMarks(`memory.${label}.`, before, write.mark, since);
    if (findings.differences.length > since) work.write.push(write);
    if (!live) continue;
    work.claimed.add(live);
    if (attached.has(live.id)) continue;
    work.attach.push(live.id);
    const drift = agent !== undefined && !live.mark?.kept;
    findings.differences.push({
      field: `memory.${label}`,
      drift,
      note: "the same block is attached again, with its text",
    });
  }
  for (const block of scope.index.privateBlocks(agentNames)) {
    if (!work.claimed.has(block)) dropPrivate(block, desired, agent, work, findings);
  }
  for (const block of brought) {
    if (!work.claimed.has(block)) bringUndeclared(block, desired, scope, work, findings);
  }
  return work;
}

/** A block that only this agent uses and that carries the label. */
function adoptPrivate(
  label: string,
  agent: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): LiveBlock | undefined {
  if (!agent) return undefined;
  const ourLinks = ownMark<"agent">(scope, agent)?.blocks ?? [];
  const foreign = scope.index
    .all("block", agent.blocks)
    .filter((block) => !ownMark(scope, block) && !ourLinks.includes(block.id));
  const block = adoptOne(scope, bestNamed(foreign, label), findings.report, ["memory", label]);
  const others = block?.usedBy?.filter((id) => id !== agent.id) ?? [];
  if (block && isAdoptable(block) && others.length > 0) {
    findings.report.error(
      ["memory", label],
      `The block "${label}" (${block.id}) is declared as private, but is also attached to ${others.join(", ")}.`,
      "Declare it as a shared block, or detach it from the others.",
    );
  }
  return block;
}

/** What was kept stays kept, for the new stack. The rest is nobody's, like any adopted agent's leftovers. */
function bringUndeclared(
  block: LiveBlock,
  desired: Desired<"agent">,
  { index }: Scope,
  work: MemoryWork,
  findings: Findings,
): void {
  const { mark } = block;
  const field = `memory.${block.name}`;
  if (mark?.kept) {
    work.write.push({ live: block, fields: {}, mark: { ...mark, stack: index.stack, name: keptName(desired, mark) } });
    findings.differences.push({ field, note: `adopted (${block.id}), and still kept` });
  } else {
    work.release.push(block);
    findings.differences.push({ field, note: "not declared, so it is released and stays as it is" });
  }
}

/** A kept block follows its agent through a rename. */
function keptName(agent: Desired<"agent">, { name }: BlockMark): string {
  return privateIdentity([agent.name], [name.slice(name.indexOf("/") + 1)]).name;
}

function dropPrivate(
  block: LiveBlock,
  desired: Desired<"agent">,
  agent: LiveAgent | undefined,
  work: MemoryWork,
  findings: Findings,
): void {
  const { mark } = block;
  if (!mark) return;
  const field = `memory.${block.name}`;
  const attached = agent?.blocks.includes(block.id);
  if (attached) work.detach.push(block.id);
  if (mark.owner !== "code") {
    const name = keptName(desired, mark);
    if (mark.kept && mark.name === name) {
      // Someone attached it again by hand, and what someone else attached stays.
      if (attached) work.detach.pop();
      return;
    }
    work.write.push({ live: block, fields: {}, mark: { ...mark, name, kept: true, unfinished: undefined } });
    findings.differences.push({ field, note: "detached and kept; declaring it again brings it back" });
  } else if (block.usedBy?.some((id) => id !== agent?.id)) {
    work.release.push(block);
    findings.differences.push({ field, note: "detached and released, since another agent uses it" });
  } else {
    work.delete.push(block);
    findings.losses.push(...lossOfBlock(block));
    findings.differences.push({ field, before: block.value });
  }
}
