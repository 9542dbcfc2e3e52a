// Secrets, schedules and conversations on REST.

import type { ScheduleListResponse } from "@letta-ai/letta-client/resources/agents/schedule";
import { type LiveSchedule, scheduleHash, tidyCron } from "../../resources/agent-schedules";
import type { LiveSecrets, SecretEntry } from "../../resources/agent-secrets";
import { LettaformError } from "../../schema/diagnostics";
import type { ConversationSpec, ScheduleSpec } from "../../schema/features";
import { SecretValue } from "../../schema/values";
import type { FeatureStore } from "../features";
import type { RestClient } from "./client";
import { type AgentState, isMasked } from "./convert";
import { listAgents } from "./read-agents";

const WITH_SECRETS = { include: ["agent.secrets" as const] };
const SCHEDULES_PER_PAGE = "100";

export class RestFeatures implements FeatureStore {
  /** `listed` is a listing of agents with their secrets, which saves asking for each. */
  public constructor(
    private readonly client: RestClient,
    private readonly listed: ReadonlyMap<string, AgentState> = new Map(),
  ) {}

  public static async withListing(client: RestClient, tag: string): Promise<RestFeatures> {
    const agents = await listAgents(client, { tags: [tag], ...WITH_SECRETS });
    return new RestFeatures(client, new Map(agents.map((agent) => [agent.id, agent])));
  }

  public async secrets(id: string): Promise<LiveSecrets> {
    const { client } = this;
    const rows = client.isCloud
      ? await client.page<{ key: string; value?: string }>(`/v1/agents/${id}/secrets`)
      : (this.listed.get(id) ?? (await client.send((letta) => letta.agents.retrieve(id, WITH_SECRETS)))).secrets;
    // Only Cloud masks, so elsewhere a value that looks masked is the value.
    const isHidden = (value: string | undefined): boolean => client.isCloud && (!value || isMasked(value));
    return new Map(rows?.map(({ key, value }) => [key, isHidden(value) ? undefined : new SecretValue(value ?? "")]));
  }

  public async changeSecrets(id: string, set: readonly SecretEntry[], remove: readonly string[]): Promise<void> {
    const { client } = this;
    if (client.isCloud) {
      const path = (name: string): string => `/v1/agents/${id}/vault/${name}`;
      for (const [name, value] of set)
        await client.send((letta) => letta.put(path(name), { body: { value: value.reveal() } }));
      for (const name of remove) await client.sendUnlessMissing((letta) => letta.delete(path(name)));
      return;
    }
    // An update replaces them all.
    const all = [...(await this.secrets(id)), ...set].filter(([name]) => !remove.includes(name));
    const secrets = Object.fromEntries(all.map(([name, value]) => [name, value?.reveal() ?? ""]));
    await client.send((letta) => letta.agents.update(id, { secrets }));
  }

  public async schedules(id: string): Promise<LiveSchedule[]> {
    const found = new Map<string, LiveSchedule>();
    for (let after: string | undefined; ; ) {
      const page = await this.client.send((letta) =>
        letta.agents.schedule.list(id, { limit: SCHEDULES_PER_PAGE, after }),
      );
      const known = found.size;
      for (const row of page.scheduled_messages) found.set(row.id, toSchedule(row));
      if (!page.has_next_page) return [...found.values()];
      if (found.size === known) throw new LettaformError(`The schedules of ${id} changed while they were read.`);
      after = page.scheduled_messages.at(-1)?.id;
    }
  }

  public async addSchedule(id: string, _name: string, wanted: ScheduleSpec): Promise<void> {
    const { cron = "", at, message } = wanted;
    const schedule =
      at === undefined
        ? { type: "recurring" as const, cron_expression: tidyCron(cron) }
        : { type: "one-time" as const, scheduled_at: Date.parse(at) };
    await this.client.create<unknown>(
      (letta) => letta.agents.schedule.create(id, { schedule, messages: [{ role: "user", content: message }] }),
      async () => (await this.schedules(id)).find((each) => scheduleHash(each) === scheduleHash(wanted)),
    );
  }

  public async removeSchedule(agent_id: string, id: string): Promise<void> {
    await this.client.sendUnlessMissing((letta) => letta.agents.schedule.delete(id, { agent_id }));
  }

  public async conversations(agent_id: string): Promise<string[]> {
    const rows = await this.client.list<{ id: string; summary?: string | null }>("/v1/conversations/", { agent_id });
    return rows.flatMap(({ summary }) => summary ?? []);
  }

  public addConversation(agent_id: string, { summary, isolated_blocks }: ConversationSpec): Promise<unknown> {
    const body = { summary, isolated_block_labels: isolated_blocks };
    return this.client.create<unknown>(
      (letta) => letta.post("/v1/conversations/", { query: { agent_id }, body }),
      async () => (await this.conversations(agent_id)).find((each) => each === summary),
    );
  }

  public async coreMemoryTokens(id: string): Promise<number> {
    const path = `/v1/agents/${id}/context`;
    return (await this.client.send((letta) => letta.get<{ num_tokens_core_memory: number }>(path)))
      .num_tokens_core_memory;
  }
}

function toSchedule({ id, schedule, message }: ScheduleListResponse.ScheduledMessage): LiveSchedule {
  const texts = message.messages.flatMap(({ content }) =>
    typeof content === "string" ? content : content.map((part) => ("text" in part ? part.text : "")),
  );
  const when =
    "cron_expression" in schedule
      ? { cron: schedule.cron_expression }
      : { at: new Date(schedule.scheduled_at).toISOString() };
  return { id, message: texts.join(""), ...when };
}
