// An agent's secrets. Values are compared with the live ones, so no mark holds one, nor a hash of one.
import type { Spec } from "../schema/resources";
import { REDACTED, type SecretValue } from "../schema/values";
import type { LiveAgent } from "./live";
import { type Findings, markList, type Scope } from "./scope";

/** By name. Undefined where the server masks the value. */
export type LiveSecrets = ReadonlyMap<string, SecretValue | undefined>;
export type SecretEntry = readonly [name: string, value: SecretValue];

export interface SecretsWork {
  readonly add: readonly SecretEntry[];
  readonly change: readonly SecretEntry[];
  readonly remove: readonly string[];
}

export function planSecrets(
  spec: Spec<"agent">,
  agent: LiveAgent | undefined,
  { options }: Scope,
  findings: Findings,
): { work: SecretsWork; marked?: string[] } {
  const held: LiveSecrets = agent?.secrets ?? new Map();
  const ours = agent?.mark?.secrets ?? [];
  const declared = new Map(Object.entries(spec.secrets ?? {}));
  const rotated = findings.compare("secrets_version", agent?.mark?.secretsVersion, spec.secrets_version);
  const [add, change, remove, marked] = [[] as SecretEntry[], [] as SecretEntry[], [] as string[], [] as string[]];
  for (const [name, value] of declared) {
    const field = `secrets.${name}`;
    const live = held.get(name)?.reveal();
    // Only `preserve_existing` lets a secret load as empty.
    const isUnset = value.reveal() === "";
    if (!isUnset || ours.includes(name)) marked.push(name);
    if (isUnset) {
      if (held.has(name)) continue;
      findings.report.error(
        ["secrets", name],
        `The variable of ${name} is not set, and the agent has no value to keep.`,
      );
    } else if (!held.has(name)) {
      add.push([name, value]);
      findings.differences.push({ field, after: REDACTED, drift: ours.includes(name) });
    } else if (live === undefined ? rotated || !ours.includes(name) : live !== value.reveal()) {
      change.push([name, value]);
      findings.differences.push({ field, note: live === undefined ? "sent again" : "the value changes" });
      if (ours.includes(name) || options.adopt) continue;
      findings.report.error(
        ["secrets", name],
        `The agent already has a secret ${name}, which is not managed by lettaform.`,
        "Run once with --adopt to replace its value.",
      );
    }
  }
  for (const name of ours.filter((each) => !declared.has(each) && held.has(each))) {
    const field = `secrets.${name}`;
    if (spec.preserve_secrets?.includes(name)) {
      findings.differences.push({ field, note: "no longer declared; it is preserved" });
    } else {
      remove.push(name);
      findings.differences.push({ field, before: REDACTED });
    }
  }
  return { work: { add, change, remove }, marked: markList(marked) };
}
