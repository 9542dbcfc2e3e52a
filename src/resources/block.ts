// One block, shared or private.
import type { AttributePath } from "../schema/diagnostics";
import type { Desired } from "../schema/fleet";
import type { PrivateBlockSpec } from "../schema/shapes";
import { hashOf, LIMITS } from "../schema/values";
import type { BlockWrite, Loss, Write } from "./change";
import { labelOf } from "./checks";
import type { LiveBlock } from "./live";
import type { BlockMark, Mark } from "./marks";
import { baseMark, type Findings, ownMark, type Scope } from "./scope";
import { decideText } from "./text-ownership";

export interface BlockCase {
  readonly label: string;
  readonly spec: Omit<PrivateBlockSpec, "renamed_from">;
  readonly mark: Mark<"archive">;
  readonly live: LiveBlock | undefined;
  /** Where it is in its resource: empty for a shared block. */
  readonly path: AttributePath;
}

export function planSharedBlock(
  desired: Desired<"block">,
  live: LiveBlock | undefined,
  scope: Scope,
  findings: Findings,
): Write<"block"> | undefined {
  const { spec, name } = desired;
  findings.compare("name", ownMark<"block">(scope, live)?.name ?? name, name);
  const write = planBlock(
    { label: labelOf(spec), spec, mark: baseMark(scope, name, spec), live, path: [] },
    scope,
    findings,
  );
  return findings.toWrite<"block">(scope, desired, live, write.mark, write);
}

export function planBlock({ label, spec, mark, live, path }: BlockCase, scope: Scope, findings: Findings): BlockWrite {
  const {
    owner,
    content = "",
    description = "",
    limit = LIMITS.defaultBlockCharacters,
    read_only: readOnly = false,
  } = spec;
  const prefix = path.map((part) => `${part}.`).join("");
  const subject = `the block "${label}"`;
  // A block adopted from the default stack keeps its history.
  const deployed = live?.mark;
  const text = decideText(
    { owner, declared: content, limit, live, deployed, field: `${prefix}content`, path: [...path, "content"], subject },
    scope.options,
    findings,
  );
  const blockMark: BlockMark = { ...mark, owner, hash: text.hash };
  const written = { live, mark: blockMark, seed: text.seed, merged: text.merged };
  findings.compare(`${prefix}owner`, deployed?.owner, owner);
  if (!live) {
    if (path.length === 0) findings.compare("label", mark.name, label, { before: undefined });
    return { ...written, fields: { label, value: text.value, description, limit, readOnly } };
  }

  const changed = <T>(field: string, before: T | undefined, after: T): T | undefined =>
    before !== undefined && findings.compare(prefix + field, before, after) ? after : undefined;
  const describable = !scope.index.world.blocksAreFiles || owner === "code";
  if (!describable && !live.missing && description !== "" && live.description !== description) {
    findings.report.notice(
      [...path, "description"],
      `The description of ${subject} is not written: it shares a file with the agent's text.`,
    );
  }
  const fields = {
    value: text.value,
    label: changed("label", live.name, label),
    description: describable ? changed("description", live.description, description) : undefined,
    limit: changed("limit", live.limit, limit),
    readOnly: changed("read_only", live.readOnly, readOnly),
  };
  return { ...written, fields };
}

/** Whether its text is no longer what the code put there. */
export function wasWritten(block: LiveBlock): boolean {
  return !block.missing && hashOf(block.value) !== block.mark?.hash;
}

export function lossOfBlock(block: LiveBlock): Loss[] {
  if (!wasWritten(block)) return [];
  return [
    {
      kind: "block",
      id: block.id,
      description: `Text that an agent may have written in the block "${block.name}" is deleted.`,
    },
  ];
}
