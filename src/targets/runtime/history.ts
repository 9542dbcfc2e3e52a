// The runtime lists only the messages in a conversation's context. Those that a compaction took out are in its log.
import { readHistory } from "../backups/holdings";
import { type Message, toHistory, toMessages, type WireMessage } from "../operating/messages";
import { type Connection, FileTooLarge, memoryFolder, readFromDisk } from "./disk";

interface Place {
  readonly connection: Connection;
  readonly agentId: string;
  readonly conversationId: string;
}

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

/** Newest first. After the context's last page comes one with all that was compacted away. */
export async function historyPage(place: Place, limit: number, before?: string): Promise<Message[]> {
  const page = await contextPage(place, limit, before);
  if (page.length > 0 || !before) return page;
  const { listed, logged } = await readBoth(place, true);
  const inContext = new Set(listed.map(loggedId));
  return [...logged.values()].flatMap((each) => (inContext.has(each.id) ? [] : messagesOf(each))).reverse();
}

/** Oldest first. A log that is too large to read fails only the `lastChance` to save it. */
export async function wholeHistory(place: Place, lastChance: boolean): Promise<Message[]> {
  const { listed, logged } = await readBoth(place, !lastChance);
  // The listing has the turn that is under way.
  return [...[...logged.values()].flatMap(messagesOf), ...listed.filter((each) => !logged.has(loggedId(each)))];
}

async function contextPage(
  { connection, agentId, conversationId }: Place,
  limit: number,
  before?: string,
): Promise<Message[]> {
  const query = { agent_id: agentId, order: "desc", limit, before };
  const { messages } = await connection.client.request("conversation_messages_list", {
    conversation_id: conversationId,
    query,
  });
  return toHistory(messages as WireMessage[]);
}

/** The log is read only if there was a compaction. */
async function readBoth(
  place: Place,
  mayLackLog: boolean,
): Promise<{ listed: Message[]; logged: Map<string, LoggedMessage> }> {
  const { connection, agentId, conversationId } = place;
  const listed = await readHistory((limit, before) => contextPage(place, limit, before));
  // A compacted conversation starts with its summary, and any other with a user's message and its reminders.
  const first = listed.findLast(({ id }) => id === listed[0]?.id);
  if (first?.role !== "system") return { listed, logged: new Map() };

  const key = conversationId === "default" ? `default:${agentId}` : `conversation:${conversationId}`;
  const backend = (await memoryFolder(connection, agentId)).replace(/[\\/]memfs[\\/][^\\/]+[\\/]memory$/, "");
  const path = `${backend}/conversations/${Buffer.from(key).toString("base64url")}/messages.jsonl`;
  const log = await readFromDisk(connection, path).catch((error: unknown) => {
    if (!mayLackLog || !(error instanceof FileTooLarge)) throw error;
    const message = `Messages from before a compaction are left out. ${error.message}`;
    connection.client.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  });
  return { listed, logged: parseLog(log?.toString() ?? "") };
}

/** The listing gives the parts of a message ids of their own. */
function loggedId({ id }: Message): string {
  return id.replace(/:(assistant|reasoning|tool):.*/s, "");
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
