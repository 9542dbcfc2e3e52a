import { APIError } from "@letta-ai/letta-client";
import type { NamedId } from "../../../resources/live";
import { LettaformError, messageOf } from "../../../schema/diagnostics";
import type { Messaging, Thread, Turn, TurnOptions } from "../../operating/contract";
import {
  type Compaction,
  DENIAL,
  isRunTerminal,
  type Message,
  type Run,
  Transcript,
  toCompaction,
  toolCallsOf,
  type WireCompaction,
  type WireMessage,
} from "../../operating/messages";
import { pollUntil } from "../../operating/poll";
import { type RestClient, statusOf } from "../client";
import { RestHistory } from "../history";
import { recompileConversation } from "../recompile";
import { type RestRuns, sendOnce, userMessage } from "./runs";

/** An agent may ask for a denied tool for ever. */
const MOST_APPROVAL_ROUNDS = 25;
const RUNS_CHECKED = 100;
/** The caller's signal sets the real limit. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

type Hear = (message: WireMessage) => void;

export class RestMessaging implements Messaging {
  public constructor(
    private readonly client: RestClient,
    private readonly runs: RestRuns,
  ) {}

  public async send(thread: Thread, text: string, options: TurnOptions): Promise<Turn> {
    const transcript = new Transcript(options.onText);
    let message = userMessage(text);
    for (let round = 0; ; round++) {
      // A streamed call comes in pieces, and only the first names it.
      const calls: { id: string; tool: string; input: string }[] = [];
      const run = await this.exchange(thread, message, options, (heard) => {
        if (heard.message_type !== "user_message") transcript.add(heard);
        if (heard.message_type !== "approval_request_message") return;
        for (const { tool_call_id: id, name, arguments: input } of toolCallsOf(heard)) {
          if (id && !calls.some((call) => call.id === id)) calls.push({ id, tool: "", input: "" });
          const call = calls.findLast((each) => !id || each.id === id);
          if (call) Object.assign(call, { tool: name ?? call.tool, input: call.input + (input ?? "") });
        }
      });
      if (run.stopReason !== "requires_approval" || calls.length === 0 || round === MOST_APPROVAL_ROUNDS) {
        return { run, messages: transcript.messages };
      }
      const approvals = [];
      for (const { id, tool, input } of calls) {
        const approve = await options.approve({ agent: thread.agent, tool, input });
        approvals.push({ type: "approval", tool_call_id: id, approve, reason: approve ? undefined : DENIAL });
      }
      message = { type: "approval", approvals };
    }
  }

  private async exchange(thread: Thread, message: object, options: TurnOptions, hear: Hear): Promise<Run> {
    try {
      // Only the default conversation has background runs.
      const polls = options.delivery === "poll" && !thread.conversationId;
      return await (polls ? this.poll(thread, message, options, hear) : this.hold(thread, message, options, hear));
    } catch (error) {
      if (statusOf(error) !== 409 || !/approv/i.test(messageOf(error))) throw error;
      return { id: "", agentId: thread.agent.id, status: "failed", stopReason: "requires_approval" };
    }
  }

  private async poll(thread: Thread, message: object, options: TurnOptions, hear: Hear): Promise<Run> {
    const { id } = await this.runs.startWith(thread, message, options.maxSteps);
    options.onRun?.(id);
    const run = await pollUntil(() => this.runs.get(id), isRunTerminal, options.signal);
    for (const heard of await this.runs.wireMessages(id)) hear(heard);
    return run;
  }

  /** One request that lasts as long as the turn. */
  private async hold(thread: Thread, message: object, options: TurnOptions, hear: Hear): Promise<Run> {
    const { agent, conversationId } = thread;
    const { signal } = options;
    // Server 0.16 closes a conversation's run only when it streams.
    const streaming = options.delivery !== "sync" || conversationId !== undefined;
    const path = conversationId ? `/v1/conversations/${conversationId}/messages` : `/v1/agents/${agent.id}/messages`;
    const stream_tokens = options.delivery === "stream";
    const body = { messages: [message], max_steps: options.maxSteps, streaming, stream_tokens, include_pings: true };
    type Reply = AsyncIterable<WireMessage> | { messages: WireMessage[]; stop_reason: WireMessage };
    const reply = await sendOnce(this.client, (letta) =>
      letta.post<Reply>(path, { body, stream: streaming, signal, timeout: NO_TIMEOUT_MS }),
    );
    let run: Run = { id: "", agentId: agent.id, conversationId, status: "completed" };
    try {
      for await (const heard of "messages" in reply ? [...reply.messages, reply.stop_reason] : reply) {
        if (heard.run_id && !run.id) options.onRun?.(heard.run_id);
        run = { ...run, id: run.id || (heard.run_id ?? ""), stopReason: heard.stop_reason ?? run.stopReason };
        if (heard.message_type === "error_message")
          run = { ...run, status: "failed", error: heard.detail ?? heard.message };
        hear(heard);
      }
    } catch (error) {
      signal.throwIfAborted();
      const detail = error instanceof APIError ? (error.error as WireMessage | undefined)?.detail : undefined;
      return { ...run, status: "failed", error: detail ?? messageOf(error) };
    }
    // The client ends a stream quietly when it is aborted or cut.
    signal.throwIfAborted();
    return run.stopReason || run.error ? run : { ...run, status: "failed", error: "The reply was cut short." };
  }

  public history({ agent, conversationId }: Thread, limit: number, before?: string): Promise<Message[]> {
    return new RestHistory(this.client, agent.id).page(conversationId, limit, before);
  }

  public async isBusy({ agent, conversationId }: Thread): Promise<boolean> {
    return (await this.runs.underWay([agent], conversationId)).length > 0;
  }

  public async cancel(thread: Thread, runIds?: readonly string[]): Promise<string[]> {
    const run_ids = await this.stoppable(thread, runIds);
    if (run_ids.length === 0) return [];
    const results = await this.client.send((letta) => letta.agents.messages.cancel(thread.agent.id, { run_ids }));
    const failed = run_ids.filter((id) => results[id] === "failed");
    if (failed.length > 0) throw new LettaformError(`The server could not cancel ${failed.join(", ")}.`);
    return run_ids;
  }

  /** The server calls any run cancelled, even one that had ended. */
  private async stoppable({ agent, conversationId }: Thread, runIds?: readonly string[]): Promise<string[]> {
    const awaitsApproval = (run: Run): boolean => run.stopReason === "requires_approval";
    if (runIds) {
      const runs = await Promise.all(runIds.map((id) => this.runs.get(id)));
      return runs.filter((run) => !isRunTerminal(run) || awaitsApproval(run)).map(({ id }) => id);
    }
    const recent = await this.runs.list({ agent, limit: RUNS_CHECKED });
    const runs = recent.filter((run) => !conversationId || run.conversationId === conversationId);
    // Messages that were turned away while it waited leave failed runs on top.
    const latest = runs.find((run) => run.status !== "failed");
    return runs.filter((run) => !isRunTerminal(run) || (run === latest && awaitsApproval(run))).map(({ id }) => id);
  }

  public async compact({ agent, conversationId }: Thread, model?: string): Promise<Compaction> {
    const path = conversationId ? `/v1/conversations/${conversationId}/compact` : `/v1/agents/${agent.id}/summarize`;
    const attempt = (mode?: string): Promise<WireCompaction> => {
      const body = model || mode ? { compaction_settings: { model, mode } } : {};
      return sendOnce(this.client, (letta) => letta.post<WireCompaction>(path, { body }));
    };
    // A sliding window finds nothing to drop from a short conversation.
    const compacted = attempt().catch((error: unknown) =>
      statusOf(error) === 400 ? attempt("all") : Promise.reject(error),
    );
    return toCompaction(await compacted);
  }

  public async recompile({ agent, conversationId }: Thread): Promise<void> {
    if (conversationId) await recompileConversation(this.client, conversationId);
    else await this.client.send((letta) => letta.agents.recompile(agent.id));
  }

  public async createConversation(agent: NamedId): Promise<string> {
    return (await sendOnce(this.client, (letta) => letta.conversations.create({ agent_id: agent.id }))).id;
  }

  public async reset(agent: NamedId, addDefault: boolean): Promise<void> {
    await this.client.send((letta) =>
      letta.agents.messages.reset(agent.id, { add_default_initial_messages: addDefault }),
    );
  }
}
