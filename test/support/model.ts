import { createHash, randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type Running, sendJson, serve } from "./http";
import { DEFAULT_REPLY, EMBEDDING_FAILS, parseScript, type Step, SUMMARY } from "./script";

export const CHAT_MODELS = ["gpt-4.1", "gpt-4.1-mini", "gpt-4o", "gpt-4o-mini"];

const EMBEDDING_WIDTH = 1536;
const REQUESTS_KEPT = 2000;

export interface ChatMessage {
  role: string;
  content?: string | { text?: string }[] | null;
}

export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  tools?: { function: { name: string } }[];
  stream?: boolean;
  [setting: string]: unknown;
}

/** Starts an OpenAI-compatible model that follows script.ts. Its `url` is the base URL, ending in /v1. */
export async function startModel(): Promise<Running> {
  const received: string[] = [];
  const server = await serve(async ({ url, body, response }) => {
    // Letta 0.16 makes a client for each call. With their connections left open, one call in 25 stalls for five seconds.
    response.setHeader("connection", "close");
    switch (url.pathname) {
      case "/v1/models":
        return sendJson(response, 200, { object: "list", data: CHAT_MODELS.map((id) => ({ id, object: "model" })) });
      case "/v1/embeddings":
        return embed(JSON.parse(body.toString()), response);
      case "/v1/chat/completions":
        if (received.push(body.toString()) > REQUESTS_KEPT) received.shift();
        return complete(JSON.parse(body.toString()), response);
      case "/v1/received": {
        const matches = received.filter((text) => text.includes(url.searchParams.get("nonce") ?? ""));
        return sendJson(
          response,
          200,
          matches.map((text) => JSON.parse(text)),
        );
      }
      default:
        return sendJson(response, 404, { error: { message: `The scripted model has no ${url.pathname}` } });
    }
  });
  return { ...server, url: `${server.url}/v1` };
}

/** The chat requests that held the nonce anywhere, oldest first. Keep a nonce to letters, digits and dashes. */
export async function receivedBy(modelUrl: string, nonce: string): Promise<ChatRequest[]> {
  const response = await fetch(`${modelUrl}/received?${new URLSearchParams({ nonce })}`);
  return (await response.json()) as ChatRequest[];
}

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : (content ?? "");
}

/** The system prompt, with the memory that the server compiled into it. */
export function systemPromptOf(request: ChatRequest): string {
  return request.messages
    .filter(({ role }) => role === "system" || role === "developer")
    .map(textOf)
    .join("\n");
}

// Both servers put notes of their own into the conversation, in the user's role.
function isFromUser(message: ChatMessage): boolean {
  const text = textOf(message).replace(/<system-reminder>.*?<\/system-reminder>/gs, "");
  return message.role === "user" && text.trim() !== "" && !/^\{\s*"type": "(heartbeat|system_alert)"/.test(text);
}

function nextStep(request: ChatRequest): Step {
  // A request for a summary quotes old scripts, which must not run again.
  if (!request.tools?.length && /\bsummary\b/i.test(systemPromptOf(request).slice(0, 600))) return { say: SUMMARY };
  const start = request.messages.findLastIndex(isFromUser);
  const [message, ...since] = request.messages.slice(start);
  const steps = message ? parseScript(textOf(message)) : [];
  return steps[since.filter(({ role }) => role === "assistant").length] ?? { say: DEFAULT_REPLY };
}

async function complete(request: ChatRequest, response: ServerResponse): Promise<void> {
  const step = nextStep(request);
  if (step.delayMs) await sleep(step.delayMs, undefined, { ref: false });
  if ("fail" in step) return sendJson(response, step.fail, { error: { message: "A scripted failure." } });

  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: request.model };
  const message = { role: "assistant", ...("say" in step ? { content: step.say } : toolCall(step.tool, step.args)) };
  const finish_reason = "say" in step ? "stop" : "tool_calls";
  const prompt_tokens = Math.ceil(JSON.stringify(request.messages).length / 4);
  const usage = { prompt_tokens, completion_tokens: 10, total_tokens: prompt_tokens + 10 };
  if (!request.stream) {
    const choices = [{ index: 0, message, finish_reason }];
    return sendJson(response, 200, { ...head, object: "chat.completion", choices, usage });
  }

  // Text arrives in two pieces, so that a reader has to join them.
  const [first, rest] = "say" in step ? step.say.split(/(?<=^\S*\s)/) : [];
  const deltas = rest ? [{ ...message, content: first }, { content: rest }] : [message];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of chunks) {
    response.write(`data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk })}\n\n`);
  }
  response.end("data: [DONE]\n\n");
}

function toolCall(name: string, args: object): object {
  const tool_calls = [args].flat().map((each, index) => ({
    index,
    id: `call_${randomUUID().replaceAll("-", "").slice(0, 24)}`,
    type: "function",
    function: { name, arguments: JSON.stringify(each) },
  }));
  return { content: null, tool_calls };
}

function embed(request: { model: string; input: string | string[] }, response: ServerResponse): void {
  const texts = [request.input].flat();
  if (texts.some((text) => text.includes(EMBEDDING_FAILS))) {
    sendJson(response, 400, { error: { message: "A scripted embedding failure." } });
    return;
  }
  const data = texts.map((text, index) => ({ object: "embedding", index, embedding: wordCounts(text) }));
  sendJson(response, 200, { object: "list", model: request.model, data, usage: { prompt_tokens: 1, total_tokens: 1 } });
}

// Texts that share words lie close together, so a search has a right answer.
function wordCounts(text: string): number[] {
  const counts = new Array<number>(EMBEDDING_WIDTH).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [""]) {
    const slot = createHash("sha1").update(word).digest().readUInt16BE() % EMBEDDING_WIDTH;
    counts[slot] = (counts[slot] ?? 0) + 1;
  }
  return counts;
}
