// What an agent has beside its settings, memory and links: secrets, schedules and conversations.
import type { Reporter } from "../schema/diagnostics";
import type { ConversationSpec, MemoryCheckSpec } from "../schema/features";
import type { Spec } from "../schema/resources";
import { type LiveSchedule, planSchedules, type SchedulesWork } from "./agent-schedules";
import { type LiveSecrets, planSecrets, type SecretsWork } from "./agent-secrets";
import type { FileWork } from "./change";
import type { LiveAgent } from "./live";
import type { Findings, Scope } from "./scope";

/** Each is read only for an agent that declares some, or whose mark lists some. */
export interface LiveFeatures {
  readonly secrets?: LiveSecrets;
  readonly schedules?: readonly LiveSchedule[];
  /** Their summaries. */
  readonly conversations?: readonly string[];
}

export interface FeatureMarks {
  /** The names of the secrets that we set. */
  readonly secrets?: readonly string[];
  readonly secretsVersion?: string;
  /** A hash of each schedule that we made, by name. */
  readonly schedules?: Readonly<Record<string, string>>;
  /** Its memory files changed, and the check that follows has not passed yet. */
  readonly owesMemoryCheck?: true;
}

export interface FeatureWork {
  readonly secrets: SecretsWork;
  readonly schedules: SchedulesWork;
  readonly conversations: readonly ConversationSpec[];
  readonly memoryCheck?: MemoryCheckSpec;
}

export function planFeatures(
  spec: Spec<"agent">,
  live: LiveAgent | undefined,
  files: FileWork,
  scope: Scope,
  findings: Findings,
): { work: FeatureWork; mark: FeatureMarks } {
  const secrets = planSecrets(spec, live, scope, findings);
  const schedules = planSchedules(spec, live, findings);
  const conversations = (spec.conversations ?? []).filter(({ summary }) => !live?.conversations?.includes(summary));
  for (const { summary } of conversations) findings.differences.push({ field: "conversations", after: summary });

  const filesChange = files.remove.length > 0 || files.write.some(({ content }) => content !== undefined);
  const memoryCheck = filesChange || live?.mark?.owesMemoryCheck ? spec.memory_check : undefined;
  if (memoryCheck) findings.differences.push({ field: "memory_check", note: "run once the files are in place" });
  return {
    work: { secrets: secrets.work, schedules: schedules.work, conversations, memoryCheck },
    mark: {
      secrets: secrets.marked,
      secretsVersion: spec.secrets_version,
      schedules: schedules.marked,
      owesMemoryCheck: memoryCheck && true,
    },
  };
}

export function checkFeatures(spec: Spec<"agent">, report: Reporter): void {
  spec.conversations?.forEach(({ summary }, index, all) => {
    if (all.findIndex((other) => other.summary === summary) === index) return;
    report.error(["conversations", index], `Two conversations have the summary "${summary}".`);
  });
  for (const [name, { message, at, timezone }] of Object.entries(spec.schedules ?? {})) {
    if (message.trim() === "") report.error(["schedules", name, "message"], "The message must not be blank.");
    if (at && timezone)
      report.error(["schedules", name, "timezone"], '"at" has its own offset, and takes no time zone.');
  }
}

/** Which of them a spec declares, by attribute. */
export function declaredFeatures(spec: Spec<"agent">): string[] {
  const attributes = ["secrets", "schedules", "conversations", "prune_paths"] as const;
  return attributes.filter((attribute) => Object.keys(spec[attribute] ?? {}).length > 0);
}
