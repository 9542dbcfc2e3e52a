// Sending a message to one agent or to many.
import pLimit from "p-limit";
import type { NamedId } from "../resources/live";
import { LettaformError, messageOf } from "../schema/diagnostics";
import { LIMITS } from "../schema/values";
import {
  PERMISSION_MODES,
  type PermissionMode,
  type TargetOperations,
  type Thread,
  type ToolRequest,
  type TurnOptions,
} from "../targets/operating/contract";
import { type AgentItem, namedId } from "../targets/operating/items";
import { getEffectiveRunStatus, type Message, type Run, type RunStatus } from "../targets/operating/messages";
import { deadline } from "../targets/operating/poll";
import { findThread } from "./messages";
import { DEFAULT_TIMEOUT_SECONDS, explainRun } from "./runs";
import { type AgentSelector, isDeleted, need, selectAgents } from "./select";

export interface SendOptions extends Partial<Pick<TurnOptions, "delivery" | "onText" | "maxSteps" | "withoutTools">> {
  readonly conversationId?: string;
  /** False returns as soon as the run has started. */
  readonly wait?: boolean;
  /** Seconds to wait for each agent. */
  readonly timeout?: number;
  /** Default: `strict`, under which no tool of the runtime runs unless `approve` allows it. */
  readonly permissionMode?: PermissionMode;
  /** Asked about each tool call that needs approval. Default: deny. The signal fires when no answer is wanted any more. */
  readonly approve?: (request: ToolRequest, signal: AbortSignal) => Promise<boolean>;
}

export interface SendResult {
  readonly agent: NamedId;
  readonly status: RunStatus | "timeout";
  readonly runId?: string;
  readonly stopReason?: string;
  readonly error?: string;
  /** What the agent said. */
  readonly reply: string;
  /** The tools that it was not allowed to call. */
  readonly denied: readonly string[];
  readonly messages: readonly Message[];
}

export interface BulkSendOptions extends Omit<SendOptions, "conversationId" | "onText"> {
  /** How many agents answer at once. */
  readonly concurrency?: number;
  /** Asked once, before anything is sent. */
  readonly confirm?: (agents: readonly AgentItem[]) => Promise<boolean>;
  readonly onResult?: (result: SendResult) => void;
}

const DEFAULT_CONCURRENCY = 5;

export async function sendMessage(
  target: TargetOperations,
  agent: string,
  text: string,
  options: SendOptions = {},
): Promise<SendResult> {
  checkMessage(target, text, options);
  return deliver(target, await findThread(target, agent, options.conversationId), text, options);
}

/** Sends a message and returns its run at once. */
export async function startRun(
  target: TargetOperations,
  agent: string,
  text: string,
  options: Pick<SendOptions, "conversationId" | "maxSteps"> = {},
): Promise<Run> {
  checkMessage(target, text, { wait: false });
  return need(target.runs, "runs").start(
    await findThread(target, agent, options.conversationId),
    text,
    options.maxSteps,
  );
}

/** One result an agent, in order of name. One agent's failure does not stop the others. */
export async function bulkSendMessage(
  target: TargetOperations,
  selector: AgentSelector,
  text: string,
  options: BulkSendOptions = {},
): Promise<SendResult[]> {
  checkMessage(target, text, options);
  const agents = await selectAgents(target, selector);
  if (agents.length === 0) throw new LettaformError("No agent matches.", { hint: "See `lettaform get agents`." });
  if (options.confirm && !(await options.confirm(agents))) throw new LettaformError("Cancelled; nothing was sent.");
  // One that was asked for by name is missed.
  return sendToEach(target, agents, text, options, selector.agent === undefined && selector.agents === undefined);
}

export async function sendToEach(
  target: TargetOperations,
  agents: readonly NamedId[],
  text: string,
  options: BulkSendOptions = {},
  skipDeleted = false,
): Promise<SendResult[]> {
  const results = await pLimit(options.concurrency ?? DEFAULT_CONCURRENCY).map(agents, async (agent) => {
    const result = await deliver(target, { agent }, text, options).catch((error: unknown) =>
      unanswered(agent, "failed", messageOf(error)),
    );
    if (skipDeleted && result.status === "failed" && (await isDeleted(target, agent))) {
      const message = `${agent.name} has just been deleted, and is left out.`;
      target.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
      return [];
    }
    options.onResult?.(result);
    return [result];
  });
  return results.flat();
}

function checkMessage(target: TargetOperations, text: string, { wait, permissionMode }: SendOptions): void {
  // The runtime would go on in the conversation's last mode, which may allow everything.
  if (permissionMode !== undefined && !PERMISSION_MODES.includes(permissionMode)) {
    throw new LettaformError(`Unknown permission mode "${permissionMode}".`, {
      hint: `Use one of ${PERMISSION_MODES.join(", ")}.`,
    });
  }
  if (text.trim() === "") throw new LettaformError("The message is empty.");
  if (Buffer.byteLength(text) > LIMITS.textBytes) {
    throw new LettaformError(`The message is longer than ${LIMITS.textBytes / 1024 / 1024} MiB.`);
  }
  if (wait === false) need(target.runs, "background runs", "Wait for the reply.");
}

async function deliver(
  target: TargetOperations,
  thread: Thread,
  text: string,
  options: SendOptions,
): Promise<SendResult> {
  const { agent } = thread;
  const { timeout = DEFAULT_TIMEOUT_SECONDS, permissionMode = "strict" } = options;
  if (target.context.signal?.aborted) return unanswered(agent, "cancelled", "Interrupted before it was sent.");
  if (options.wait === false) {
    const run = await need(target.runs, "runs").start(thread, text, options.maxSteps);
    return { ...unanswered(agent, getEffectiveRunStatus(run)), runId: run.id };
  }
  const signal = deadline(target, timeout);
  const ended = new AbortController();
  const unwanted = AbortSignal.any([signal, ended.signal]);
  const denied: string[] = [];
  let runId: string | undefined;
  const approve = async (request: ToolRequest): Promise<boolean> => {
    const allowed = permissionMode === "unrestricted" || (await options.approve?.(request, unwanted)) === true;
    if (!allowed) denied.push(request.tool);
    return allowed;
  };
  const onRun = (id: string): void => {
    runId = id;
  };
  try {
    const delivery = options.delivery ?? "poll";
    const turn = { ...options, delivery, permissionMode, approve, onRun, signal };
    const { run, messages } = await target.messaging.send(thread, text, turn);
    const said = messages.filter(({ role }) => role === "assistant").map((message) => message.text);
    return {
      agent: namedId(agent),
      status: getEffectiveRunStatus(run),
      runId: run.id || undefined,
      stopReason: run.stopReason,
      error: explainRun(run),
      reply: said.join("\n\n"),
      denied,
      messages,
    };
  } catch (error) {
    if (!signal.aborted) throw error;
    const interrupted = target.context.signal?.aborted;
    const cause = interrupted ? "Interrupted." : `No reply within ${timeout} s.`;
    const next = target.runs && runId ? ` Follow it with \`lettaform run ${runId} --wait\`.` : "";
    return { ...unanswered(agent, interrupted ? "cancelled" : "timeout", cause + next), runId, denied };
  } finally {
    ended.abort();
  }
}

function unanswered(agent: NamedId, status: SendResult["status"], error?: string): SendResult {
  return { agent: namedId(agent), status, error, reply: "", denied: [], messages: [] };
}
