// Messages and runs. Both targets speak of them in the same shapes.
import { isRecord } from "../../schema/values";

export interface Message {
  readonly id: string;
  readonly role: "user" | "assistant" | "reasoning" | "system" | "tool_call" | "tool_result";
  readonly text: string;
  readonly tool?: string;
  readonly date?: string;
}

export interface Run {
  readonly id: string;
  readonly agentId: string;
  readonly conversationId?: string;
  /** As the target reports it. `completed` does not mean success: see `getEffectiveRunStatus`. */
  readonly status: string;
  readonly stopReason?: string;
  readonly error?: string;
  readonly createdAt?: string;
  readonly completedAt?: string;
}

export type RunStatus = "running" | "completed" | "failed" | "cancelled";

/** One of our runs, or one as Letta's own client gives it. */
export type RunState = Partial<Pick<Run, "status" | "stopReason">> & { readonly stop_reason?: string | null };

const GOOD_ENDINGS = ["end_turn", "tool_rule"];

/** A run that hit its step limit, or stopped for approval, reports `completed`; its stop reason tells the truth. */
export function getEffectiveRunStatus(run: RunState): RunStatus {
  const { status, stopReason = run.stop_reason } = run;
  if (status === "cancelled" || stopReason === "cancelled") return "cancelled";
  if (status === "failed") return "failed";
  if (stopReason) return GOOD_ENDINGS.includes(stopReason) ? "completed" : "failed";
  return status === "completed" ? "completed" : "running";
}

export function isRunTerminal(run: RunState): boolean {
  return getEffectiveRunStatus(run) !== "running";
}

export interface WireToolCall {
  readonly name?: string | null;
  readonly arguments?: string | null;
  readonly tool_call_id?: string | null;
}

export interface WireMessage {
  readonly id?: string;
  readonly message_type?: string;
  readonly date?: string;
  readonly run_id?: string | null;
  readonly content?: unknown;
  readonly reasoning?: string;
  readonly summary?: string;
  readonly tool_call?: WireToolCall | null;
  readonly tool_calls?: readonly WireToolCall[] | WireToolCall | null;
  readonly tool_return?: unknown;
  readonly stop_reason?: string;
  /** Of an error. */
  readonly message?: string;
  readonly detail?: string;
}

export const DENIAL = "The operator did not approve this call.";

export function toolCallsOf(wire: WireMessage): WireToolCall[] {
  return [wire.tool_calls ?? wire.tool_call ?? []].flat();
}

export function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).join("");
  if (isRecord(content)) return typeof content.text === "string" ? content.text : `[${String(content.type)}]`;
  return typeof content === "string" ? content : "";
}

/** Notes that the targets put into a conversation in the user's role. */
const SERVER_NOTE = /^\{\s*"type":\s*"(login|heartbeat|system_alert)"/;
const REMINDER = /<system-reminder>.*?<\/system-reminder>\s*/gs;

export function toMessages(wire: WireMessage): Message[] {
  const one = (role: Message["role"], text: string, tool?: string): Message => ({
    id: wire.id ?? "",
    role,
    text,
    tool,
    date: wire.date,
  });
  switch (wire.message_type) {
    case "user_message": {
      const whole = textOf(wire.content);
      const said = whole.replace(REMINDER, "");
      return [said === "" || SERVER_NOTE.test(said) ? one("system", whole) : one("user", said)];
    }
    case "assistant_message":
      return [one("assistant", textOf(wire.content))];
    case "system_message":
    case "summary_message":
      return [one("system", wire.summary ?? textOf(wire.content))];
    case "reasoning_message":
      return [one("reasoning", wire.reasoning ?? "")];
    case "tool_call_message":
    case "approval_request_message":
      return toolCallsOf(wire).map((call) => one("tool_call", call.arguments ?? "", call.name ?? undefined));
    case "tool_return_message":
      return [one("tool_result", textOf(wire.tool_return))];
    default:
      return [];
  }
}

/** Joins the pieces of a streamed turn into whole messages. */
export class Transcript {
  public readonly messages: Message[] = [];

  public constructor(private readonly onText?: (text: string) => void) {}

  public add(wire: WireMessage): void {
    for (const piece of toMessages(wire)) {
      const last = this.messages.at(-1);
      const continues =
        last?.id === piece.id && last.role === piece.role && piece.role !== "tool_result" && !piece.tool;
      if (piece.role === "assistant") {
        const follows = !continues && this.messages.some(({ role }) => role === "assistant");
        this.onText?.(follows ? `\n\n${piece.text}` : piece.text);
      }
      if (continues) this.messages[this.messages.length - 1] = { ...last, text: last.text + piece.text };
      else this.messages.push(piece);
    }
  }
}

export interface Compaction {
  /** Counts of messages in the context. */
  readonly before: number;
  readonly after: number;
  readonly summary: string;
}

export interface WireCompaction {
  readonly num_messages_before: number;
  readonly num_messages_after: number;
  readonly summary: string;
}

export function toCompaction(wire: WireCompaction): Compaction {
  return { before: wire.num_messages_before, after: wire.num_messages_after, summary: wire.summary };
}
