import { randomUUID } from "node:crypto";
import type { NamedId } from "../../../resources/live";
import { LettaformError } from "../../../schema/diagnostics";
import type { Messaging, Thread, Turn, TurnOptions } from "../../operating/contract";
import {
  type Compaction,
  DENIAL,
  type Message,
  Transcript,
  toCompaction,
  type WireCompaction,
  type WireMessage,
} from "../../operating/messages";
import { pollUntil } from "../../operating/poll";
import { listConversations } from "../agents";
import type { RuntimeClient } from "../client";
import type { Connection } from "../disk";
import { historyPage } from "../history";
import type { Frame } from "../protocol";

interface Scope {
  readonly agent_id: string;
  readonly conversation_id: string;
}

interface TurnEnd {
  readonly stop_reason: string;
  readonly run_id?: string;
  readonly error?: string;
}

function scopeOf({ agent, conversationId }: Thread): Scope {
  return { agent_id: agent.id, conversation_id: conversationId ?? "default" };
}

/** A request for approval names its conversation at the top; other events do under `runtime`. */
function concerns(frame: Frame, { agent_id, conversation_id }: Scope): boolean {
  const scope = (frame.runtime ?? frame) as Partial<Scope>;
  return scope.agent_id === agent_id && scope.conversation_id === conversation_id;
}

export class RuntimeMessaging implements Messaging {
  private readonly client: RuntimeClient;

  public constructor(private readonly connection: Connection) {
    this.client = connection.client;
  }

  public async send(thread: Thread, text: string, options: TurnOptions): Promise<Turn> {
    if (options.maxSteps !== undefined) throw new LettaformError("The Letta Code runtime has no limit on steps.");
    const { signal } = options;
    const runtime = scopeOf(thread);
    // The mode belongs to the conversation, so setting it now would change the rules of someone else's turn.
    if (await this.isInTurn(runtime)) {
      const message = `Waiting for ${thread.agent.name} to finish another turn; \`cancel-messages\` stops it`;
      this.client.context.emit({ type: "status", message });
      await pollUntil(
        () => this.isInTurn(runtime),
        (busy) => !busy,
        signal,
      );
    }
    // A turn without tools needs no mode, and leaves the conversation's as it is.
    const mode = options.withoutTools ? undefined : options.permissionMode;
    await this.client.request("runtime_start", { ...runtime, mode, recover_approvals: false });

    const id = randomUUID();
    const transcript = new Transcript(options.onText);
    let error: string | undefined;
    let heardOurs = false;
    let queued = false;
    let stopListening = (): void => {};
    const ended = new Promise<TurnEnd>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { once: true });
      this.client.closed.then(reject);
      stopListening = this.client.subscribe((frame) => {
        if (!concerns(frame, runtime)) return;
        const delta = frame.type === "stream_delta" ? (frame.delta as WireMessage & { otid?: string }) : undefined;
        heardOurs ||= delta?.otid === id;
        if (queued && !heardOurs) return;
        if (frame.type === "turn_finished") resolve(frame as unknown as TurnEnd);
        else if (frame.type === "control_request") this.answer(thread, frame, options).catch(reject);
        else if (delta?.message_type === "error_message") error = delta.message;
        else if (delta && delta.message_type !== "user_message" && !frame.subagent_id) transcript.add(delta);
      });
    });
    const start = async (): Promise<void> => {
      signal.throwIfAborted();
      const payload = {
        kind: "create_message",
        messages: [{ role: "user", content: text, client_message_id: id }],
        exclude_interactive_tools: true,
        client_tool_allowlist: options.withoutTools ? [] : undefined,
      };
      queued = (await this.client.request("input", { runtime, payload })).disposition === "queued";
    };
    try {
      const [end] = await Promise.all([ended, start()]);
      const outcome = { stopReason: end.stop_reason, error: end.error && (error ?? end.error) };
      const run = { id: end.run_id ?? "", agentId: thread.agent.id, status: "completed", ...outcome };
      return { run, messages: transcript.messages };
    } catch (fault) {
      // No one would be left to answer its requests for approval.
      if (heardOurs || !queued) await this.client.request("abort_message", { runtime }).catch(() => {});
      throw fault;
    } finally {
      stopListening();
    }
  }

  private async answer(thread: Thread, frame: Frame, { approve }: TurnOptions): Promise<void> {
    const { tool_name: tool, input } = frame.request as { tool_name: string; input: unknown };
    const allowed = await approve({ agent: thread.agent, tool, input: JSON.stringify(input) });
    const decision = allowed ? { behavior: "allow" } : { behavior: "deny", message: DENIAL };
    const payload = { kind: "approval_response", request_id: frame.request_id, decision };
    await this.client.request("input", { runtime: scopeOf(thread), payload });
  }

  public history({ agent, conversationId = "default" }: Thread, limit: number, before?: string): Promise<Message[]> {
    return historyPage({ connection: this.connection, agentId: agent.id, conversationId }, limit, before);
  }

  public async isBusy(thread: Thread): Promise<boolean> {
    return (await this.busyScopes(thread)).length > 0;
  }

  public async cancel(thread: Thread): Promise<string[]> {
    const stopped: string[] = [];
    for (const runtime of await this.busyScopes(thread)) {
      const { aborted } = await this.client.request("abort_message", { runtime });
      if (aborted) stopped.push(`the turn in ${runtime.conversation_id}`);
    }
    return stopped;
  }

  /** With no conversation named, any of the agent's counts. */
  private async busyScopes(thread: Thread): Promise<Scope[]> {
    const others = thread.conversationId ? [] : await listConversations(this.client, thread.agent.id);
    const scopes = [thread, ...others.map(({ id }) => ({ ...thread, conversationId: id }))].map(scopeOf);
    const busy = await Promise.all(scopes.map((scope) => this.isInTurn(scope)));
    return scopes.filter((_scope, index) => busy[index]);
  }

  /** No command returns the status, but a sync replays it. */
  private async isInTurn(runtime: Scope): Promise<boolean> {
    let status = "WAITING_ON_INPUT";
    const stopListening = this.client.subscribe((frame) => {
      if (frame.type !== "update_loop_status" || !concerns(frame, runtime)) return;
      status = (frame.loop_status as { status: string }).status;
    });
    await this.client.request("sync", { runtime, recover_approvals: false }).finally(stopListening);
    return status !== "WAITING_ON_INPUT";
  }

  public async compact(thread: Thread, model?: string): Promise<Compaction> {
    const { agent_id, conversation_id } = scopeOf(thread);
    const body = { agent_id, compaction_settings: model && { model } };
    const { compaction } = await this.client.request("conversation_compact", { conversation_id, body });
    return toCompaction(compaction as WireCompaction);
  }

  public async recompile(thread: Thread): Promise<void> {
    const { agent_id, conversation_id } = scopeOf(thread);
    await this.client.request("conversation_recompile", { conversation_id, body: { agent_id } });
  }

  public async createConversation(agent: NamedId): Promise<string> {
    return (await this.client.request("conversation_create", { body: { agent_id: agent.id } })).conversation.id;
  }
}
