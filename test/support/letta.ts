import { randomBytes } from "node:crypto";
import Letta from "@letta-ai/letta-client";
import { type ChatRequest, receivedBy, systemPromptOf } from "./model";

/** The REST server's URL, or "" when there is none. */
export const LETTA_URL = process.env.LETTA_TEST_URL ?? "";

export const MODEL = "openai-proxy/gpt-4.1";
export const OTHER_MODEL = "openai-proxy/gpt-4.1-mini";
export const EMBEDDING = "openai/text-embedding-3-small";
export const OTHER_EMBEDDING = "openai/text-embedding-ada-002";

/** A name that no other test on the server has. */
export function unique(prefix: string, separator = "-"): string {
  return `${prefix}${separator}${randomBytes(4).toString("hex")}`;
}

/** Letta's own client, for looking at the server from outside the product. */
export function lettaClient(baseURL = LETTA_URL): Letta {
  return new Letta({ baseURL: baseURL || "http://127.0.0.1", apiKey: "test", maxRetries: 0, timeout: 180_000 });
}

/** The chat requests that the server's scripted model received and that held the nonce, oldest first. */
export async function modelRequests(nonce: string): Promise<ChatRequest[]> {
  const endpoint = (await lettaClient().models.list()).find(({ handle }) => handle === MODEL)?.model_endpoint;
  if (!endpoint) throw new Error(`${LETTA_URL} does not list ${MODEL}. Start it with \`npm run letta:rest\`.`);
  return receivedBy(endpoint, nonce);
}

/** Sends a real message, in the default thread or a conversation, and returns the system prompt that the model saw. */
export async function promptSeenBy(agentId: string, conversationId?: string): Promise<string> {
  const input = unique("probe");
  const client = lettaClient();
  if (conversationId) await (await client.conversations.messages.create(conversationId, { input }).asResponse()).text();
  else await client.agents.messages.create(agentId, { input });
  const [request] = await modelRequests(input);
  if (!request) throw new Error(`The message to ${agentId} did not reach the model.`);
  return systemPromptOf(request);
}
