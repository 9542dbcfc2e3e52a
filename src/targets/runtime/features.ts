// Secrets, schedules and conversations on the runtime.

import pLimit from "p-limit";
import { type LiveSchedule, tidyCron } from "../../resources/agent-schedules";
import type { LiveSecrets, SecretEntry } from "../../resources/agent-secrets";
import type { ConversationSpec, ScheduleSpec } from "../../schema/features";
import { SecretValue } from "../../schema/values";
import type { FeatureStore } from "../features";
import { listConversations } from "./agents";
import type { RuntimeClient } from "./client";
import type { RuntimeSchedule } from "./protocol";

const DESCRIPTION = "Declared with lettaform";
/** As a schedule's conversation: a new one for each run, in the server's default mode. */
const NEW_CONVERSATION = "new";

export function isRestricted({ description, conversation_id }: RuntimeSchedule): boolean {
  return description === DESCRIPTION && conversation_id !== NEW_CONVERSATION;
}

export class RuntimeFeatures implements FeatureStore {
  /** All agents' secrets share one file, which the runtime rewrites without a lock. */
  private readonly inTurn = pLimit(1);

  public constructor(private readonly client: RuntimeClient) {}

  public async secrets(agent_id: string): Promise<LiveSecrets> {
    const { secrets } = await this.client.request("secret_list", { agent_id });
    return new Map(secrets.map(({ key, value }) => [key, new SecretValue(value)]));
  }

  public async changeSecrets(
    agent_id: string,
    entries: readonly SecretEntry[],
    unset: readonly string[],
  ): Promise<void> {
    const set = Object.fromEntries(entries.map(([name, value]) => [name, value.reveal()]));
    await this.inTurn(() => this.client.request("secret_apply", { agent_id, set, unset }));
  }

  public async schedules(agent_id: string): Promise<LiveSchedule[]> {
    const { tasks } = await this.client.request("cron_list", { agent_id });
    return tasks
      .filter(({ description, status }) => description === DESCRIPTION && status !== "cancelled")
      .map(({ id, name, prompt, recurring, cron, timezone, scheduled_for, conversation_id }) => ({
        id,
        name,
        message: prompt,
        ...(recurring ? { cron, timezone } : { at: scheduled_for ?? undefined }),
        unrestricted: conversation_id === NEW_CONVERSATION || undefined,
      }));
  }

  public async addSchedule(agent_id: string, name: string, schedule: ScheduleSpec): Promise<void> {
    const { cron = "", timezone = "UTC", message, unrestricted } = schedule;
    const at = schedule.at === undefined ? undefined : new Date(schedule.at);
    await this.client.request("cron_add", {
      agent_id,
      conversation_id: unrestricted ? NEW_CONVERSATION : await this.strictConversation(agent_id, name),
      name,
      description: DESCRIPTION,
      prompt: message,
      timezone,
      recurring: !at,
      // A one-off needs cron text too.
      cron: at
        ? `${at.getUTCMinutes()} ${at.getUTCHours()} ${at.getUTCDate()} ${at.getUTCMonth() + 1} *`
        : tidyCron(cron),
      scheduled_for: at?.toISOString(),
    });
  }

  public async removeSchedule(_agentId: string, task_id: string): Promise<void> {
    await this.client.request("cron_delete", { task_id });
  }

  public async conversations(agentId: string): Promise<string[]> {
    return (await listConversations(this.client, agentId)).flatMap(({ summary }) => summary ?? []);
  }

  public async addConversation(agent_id: string, { summary }: ConversationSpec): Promise<string> {
    return (await this.client.request("conversation_create", { body: { agent_id, summary } })).conversation.id;
  }

  /** The mode belongs to a conversation, so a restricted schedule runs in one of its own. */
  private async strictConversation(agent_id: string, name: string): Promise<string> {
    const summary = `Schedule: ${name}`;
    const existing = (await listConversations(this.client, agent_id)).find((each) => each.summary === summary);
    const conversation_id = existing?.id ?? (await this.addConversation(agent_id, { summary }));
    await this.client.request("runtime_start", { agent_id, conversation_id, mode: "strict", recover_approvals: false });
    return conversation_id;
  }
}
