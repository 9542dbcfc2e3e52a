// Messages and runs. Both targets speak of them in the same shapes.
import { isRecord } from "../../schema/values";

export interface Message {
  readonly id: string;
  readonly role: "user" | "assistant" | "reasoning" | "system" | "tool_call" | "tool_result" | "approval";
  readonly text: string;
  readonly tool?: string;
  /** Ties a tool call to its approval and its result. */
  readonly callId?: string;
  readonly date?: string;
  /** What it holds beside its text, as the target gives it: images, a sender's name, a tool's status and prints. */
  readonly details?: Readonly<Record<string, unknown>>;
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

/** A tool's result, or the answer to a request for approval. */
interface WireAnswer {
  readonly tool_call_id?: string | null;
  readonly tool_return?: unknown;
  readonly status?: string;
  readonly stdout?: unknown;
  readonly stderr?: unknown;
  readonly approve?: boolean | null;
  readonly reason?: string | null;
}

export interface WireMessage extends WireAnswer {
  readonly id?: string;
  readonly message_type?: string;
  readonly date?: string;
  readonly run_id?: string | null;
  readonly content?: unknown;
  readonly name?: string | null;
  readonly reasoning?: string;
  readonly hidden_reasoning?: string | null;
  readonly summary?: string;
  readonly tool_call?: WireToolCall | null;
  readonly tool_calls?: readonly WireToolCall[] | WireToolCall | null;
  readonly tool_returns?: readonly WireAnswer[] | null;
  readonly approvals?: readonly WireAnswer[] | null;
  readonly stop_reason?: string;
  /** Of an error. */
  readonly message?: string;
  readonly detail?: string;
}

export const DENIAL = "The operator did not approve this call.";

export function toolCallsOf(wire: WireMessage): WireToolCall[] {
  return [wire.tool_calls ?? wire.tool_call ?? []].flat();
}

export function textOf(content: unknown, separator = ""): string {
  if (Array.isArray(content)) return content.map((part) => textOf(part)).join(separator);
  if (isRecord(content)) return typeof content.text === "string" ? content.text : `[${String(content.type)}]`;
  return typeof content === "string" ? content : "";
}

/** Notes that the targets put into a conversation in the user's role. */
const SERVER_NOTE = /^\{\s*"type":\s*"(login|heartbeat|system_alert)"/;
const REMINDER = /<system-reminder>.*?<\/system-reminder>\s*/gs;

/** Without the members that say nothing. */
function detailsOf(content: unknown, more: object): Message["details"] {
  const attachments = [content].flat().filter((part) => isRecord(part) && typeof part.text !== "string");
  const held = Object.entries({ attachments, ...more }).filter(([, value]) => value?.length > 0);
  return held.length > 0 ? Object.fromEntries(held) : undefined;
}

export function toMessages(wire: WireMessage): Message[] {
  const one = (role: Message["role"], text: string, more?: Partial<Message>): Message => ({
    id: wire.id ?? "",
    role,
    text,
    date: wire.date,
    ...more,
  });
  const answers = (role: Message["role"], all: WireMessage["approvals"]): Message[] =>
    (all?.length ? all : [wire]).map(({ tool_call_id, tool_return, status, stdout, stderr, approve, reason }) => {
      const verdict = `${approve ? "Approved" : "Denied"}${reason ? `: ${reason}` : "."}`;
      return one(role, typeof approve === "boolean" ? verdict : textOf(tool_return, "\n"), {
        callId: tool_call_id ?? undefined,
        details: detailsOf(tool_return, { status, stdout, stderr }),
      });
    });
  switch (wire.message_type) {
    case "user_message": {
      const whole = textOf(wire.content, "\n");
      const said = whole.replace(REMINDER, "");
      if (said === "" || SERVER_NOTE.test(said)) return [one("system", whole)];
      const reminders = (whole.match(REMINDER) ?? []).map((reminder) => one("system", reminder));
      return [...reminders, one("user", said, { details: detailsOf(wire.content, { name: wire.name }) })];
    }
    case "assistant_message":
      return [one("assistant", textOf(wire.content))];
    case "system_message":
    case "summary_message":
      return [one("system", wire.summary ?? textOf(wire.content))];
    case "reasoning_message":
      return [one("reasoning", wire.reasoning ?? "")];
    case "hidden_reasoning_message":
      return wire.hidden_reasoning
        ? [one("reasoning", "[hidden]", { details: { hidden: wire.hidden_reasoning } })]
        : [];
    case "tool_call_message":
    case "approval_request_message":
      return toolCallsOf(wire).map((call) =>
        one("tool_call", call.arguments ?? "", {
          tool: call.name ?? undefined,
          callId: call.tool_call_id ?? undefined,
        }),
      );
    case "approval_response_message":
      return answers("approval", wire.approvals);
    case "tool_return_message":
      return answers("tool_result", wire.tool_returns);
    default:
      return [];
  }
}

/** Of a page that is newest first, and stays so. */
export function toHistory(page: readonly WireMessage[]): Message[] {
  return page.flatMap((wire) => toMessages(wire).reverse());
}

/** Joins the pieces of a streamed turn into whole messages. */
export class Transcript {
  public readonly messages: Message[] = [];

  public constructor(private readonly onText?: (text: string) => void) {}

  public add(wire: WireMessage): void {
    for (const piece of toMessages(wire)) {
      const last = this.messages.at(-1);
      const isWhole = piece.tool || piece.details || piece.role === "tool_result" || piece.role === "approval";
      const continues = last?.id === piece.id && last.role === piece.role && !isWhole;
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
