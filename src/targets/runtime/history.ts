// The runtime lists only the messages in a conversation's context. Those that a compaction took out are in its log.
import { readHistory } from "../backups/holdings";
import { type Message, toMessages } from "../operating/messages";
import { type Connection, FileTooLarge, memoryFolder, readFromDisk } from "./disk";
import { RuntimeMessaging } from "./operations/messaging";

interface LoggedPart {
  readonly type: string;
  readonly thinking?: string;
  readonly name?: string;
  readonly arguments?: unknown;
}

interface LoggedMessage {
  readonly id: string;
  readonly role: string;
  readonly content: string | readonly LoggedPart[];
  readonly metadata?: { readonly created_at?: string; readonly compaction?: { readonly summary: string } };
}

/** Oldest first. A log that is too large to read fails only the `lastChance` to save it. */
export async function wholeHistory(
  connection: Connection,
  agentId: string,
  conversationId: string,
  lastChance: boolean,
): Promise<Message[]> {
  const { client } = connection;
  const messaging = new RuntimeMessaging(client);
  const thread = { agent: { id: agentId, name: agentId }, conversationId };
  const listed = await readHistory((limit, before) => messaging.history(thread, limit, before));
  // A compacted conversation starts with its summary.
  if (listed[0]?.role !== "system") return listed;

  const key = conversationId === "default" ? `default:${agentId}` : `conversation:${conversationId}`;
  const backend = (await memoryFolder(connection, agentId)).replace(/[\\/]memfs[\\/][^\\/]+[\\/]memory$/, "");
  const path = `${backend}/conversations/${Buffer.from(key).toString("base64url")}/messages.jsonl`;
  const log = await readFromDisk(connection, path).catch((error: unknown) => {
    if (lastChance || !(error instanceof FileTooLarge)) throw error;
    const message = `Messages from before a compaction are not in the backup. ${error.message}`;
    client.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  });
  const logged = parseLog(log?.toString() ?? "");
  // The listing gives the parts of a message ids of their own, and has the turn that is under way.
  const unlogged = listed.filter(({ id }) => !logged.has(id.replace(/:(assistant|reasoning|tool):.*/s, "")));
  return [...[...logged.values()].flatMap(messagesOf), ...unlogged];
}

/** A message is logged again when it changes. */
function parseLog(text: string): Map<string, LoggedMessage> {
  const messages = new Map<string, LoggedMessage>();
  for (const line of text.split("\n")) {
    try {
      const { message } = JSON.parse(line) as { message?: LoggedMessage };
      if (message) messages.set(message.id, message);
    } catch {
      // A line is cut short while it is written, and by a crash.
    }
  }
  return messages;
}

function messagesOf({ id, role, content, metadata = {} }: LoggedMessage): Message[] {
  const as = (type: string, fields: object): Message[] =>
    toMessages({ id, date: metadata.created_at, message_type: `${type}_message`, ...fields });
  if (metadata.compaction) return as("summary", { summary: metadata.compaction.summary });
  if (role === "toolResult") return as("tool_return", { tool_return: content });
  if (role === "user" || typeof content === "string") return as(role, { content });
  return content.flatMap((part) => {
    if (part.type === "thinking") return as("reasoning", { reasoning: part.thinking });
    if (part.type !== "toolCall") return as("assistant", { content: part });
    return as("tool_call", { tool_call: { name: part.name, arguments: JSON.stringify(part.arguments ?? {}) } });
  });
}
