// Who may write a piece of memory. Blocks and memory files both follow this one rule.
import type { AttributePath } from "../schema/diagnostics";
import type { BlockOwner } from "../schema/shapes";
import { characterCount, hashOf, isPending, plainText } from "../schema/values";
import type { Loss, PlanOptions } from "./change";
import { mergeText } from "./merge";
import type { Findings } from "./scope";

export interface TextCase {
  readonly owner: BlockOwner;
  readonly declared: string;
  readonly limit?: number;
  /** Absent before the first deploy. */
  readonly live?: { readonly id: string; readonly value: string; readonly missing?: boolean; readonly seed?: string };
  /** From its mark; absent when it is being adopted. */
  readonly deployed?: { readonly owner: BlockOwner; readonly hash: string };
  /** How plans, messages and backups name it. */
  readonly field: string;
  readonly path: AttributePath;
  readonly subject: string;
  readonly lossKind?: Loss["kind"];
}

export interface TextDecision {
  /** The text to write, if any. */
  readonly value?: string;
  readonly merged?: boolean;
  /** For its mark. */
  readonly hash: string;
  /** The seed to remember, when that changes. */
  readonly seed?: string;
}

export function decideText(text: TextCase, options: PlanOptions, findings: Findings): TextDecision {
  const { owner, declared, live, deployed, field } = text;
  const hash = hashOf(declared);
  if (!live) {
    if (!findings.compare(field, undefined, declared)) findings.differences.push({ field, after: "" });
    return { value: declared, hash, seed: owner === "code" ? undefined : declared };
  }
  if (owner === "code") return { value: overwrite(text, live, options, findings), hash };
  if (!deployed) return { hash, seed: declared };

  const base = [live.seed, declared, live.value].find(
    (known) => known !== undefined && hashOf(known) === deployed.hash,
  );
  const unchanged = { hash: deployed.hash, seed: deployed.owner === "code" ? base : undefined };
  if (hash === deployed.hash) return unchanged;
  if (owner === "agent" || live.missing) {
    if (options.seedsAreCopies) return unchanged;
    const reason = live.missing ? "the agent has moved or deleted it" : "the agent owns its text";
    findings.report.notice(text.path, `The seed of ${text.subject} has changed, and is not written: ${reason}.`);
    return unchanged;
  }
  const value = merge(text, live.value, base, options, findings);
  if (value === live.value) return { hash, seed: declared };
  if (hashOf(live.value) !== deployed.hash) findings.losses.push(lossOf(text, live.id, "is merged with the new seed"));
  return { value, merged: true, hash, seed: declared };
}

function overwrite(
  text: TextCase,
  live: NonNullable<TextCase["live"]>,
  options: PlanOptions,
  findings: Findings,
): string | undefined {
  const { declared, deployed } = text;
  if (live.missing) {
    findings.differences.push({ field: text.field, after: declared, drift: true });
    return declared;
  }
  // lettactl wrote files with their BOM and carriage returns, and no agent learned those.
  const moved = hashOf(live.value) !== deployed?.hash && (deployed !== undefined || plainText(live.value) !== declared);
  const drift = moved && deployed?.owner === "code";
  if (!findings.compare(text.field, live.value, declared, { drift })) return undefined;
  if (moved) findings.losses.push(lossOf(text, live.id, "is overwritten"));
  if (moved && !drift && !options.force) {
    findings.report.error(
      text.path,
      `Giving ${text.subject} to the code would overwrite text that an agent may have learned.`,
      "Copy the live text into the code, leave the owner as the agent, or pass --force.",
    );
  }
  return declared;
}

function merge(
  text: TextCase,
  current: string,
  base: string | undefined,
  { prefer }: PlanOptions,
  findings: Findings,
): string {
  const { declared, path, subject, limit = Infinity } = text;
  const { text: value, conflicts } =
    base === undefined
      ? { text: prefer === "code" ? declared : current, conflicts: [{ code: declared, agent: current }] }
      : mergeText(base, declared, current, prefer);
  if (conflicts.length > 0 && !prefer) {
    const sides = conflicts.map(({ code, agent }) => `${quote("code ", code)}\n${quote("agent", agent)}`).join("\n\n");
    findings.report.error(
      path,
      `The new seed of ${subject} conflicts with what the agent wrote:\n${sides}`,
      "Edit the seed, or settle it with --prefer code or --prefer agent.",
    );
  } else if (characterCount(value) > limit && !isPending(value)) {
    const sides = `${quote("code ", declared)}\n${quote("agent", current)}`;
    findings.report.error(
      path,
      `Merged, ${subject} would have ${characterCount(value)} characters, over its limit of ${limit}:\n${sides}`,
      "Shorten the seed, or raise the limit.",
    );
  }
  const note = conflicts.length > 0 ? `merged, preferring the ${prefer}` : "merged";
  if (!findings.compare(text.field, current, value, { note }))
    findings.differences.push({ field: text.field, note: `${note}; the text stays as it is` });
  return value;
}

function quote(side: string, text: string): string {
  return (text || "(deleted)").replace(/\n$/, "").replace(/^/gm, `${side} | `);
}

function lossOf({ lossKind = "block", subject }: TextCase, id: string, fate: string): Loss {
  return { kind: lossKind, id, description: `Text that an agent may have written in ${subject} ${fate}.` };
}
