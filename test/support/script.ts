// The model keeps no script of its own: each one travels in the user's message, so tests can share a model.

export const DEFAULT_REPLY = "Hello from the scripted model.";
export const SUMMARY = "A scripted summary of the conversation.";

/** Embedding fails for any text that holds this. */
export const EMBEDDING_FAILS = "EMBEDDING-FAILS";

/** One answer of the model. A list of `args` makes that many calls at once. */
export type Step = { delayMs?: number } & ({ say: string } | { tool: string; args: object } | { fail: number });

/** A message that makes the model take these steps, then give the default reply. Other text may surround it. */
export function script(...steps: Step[]): string {
  // Encoded, so that finding the text in a prompt or a reply proves that it came from somewhere else.
  return `script.${Buffer.from(JSON.stringify(steps)).toString("base64url")}.end`;
}

export function parseScript(message: string): Step[] {
  const encoded = /script\.([\w-]+)\.end/.exec(message)?.[1];
  return encoded ? JSON.parse(Buffer.from(encoded, "base64url").toString()) : [];
}

export function say(text: string): string {
  return script({ say: text });
}

export function sayAfter(delayMs: number, text = DEFAULT_REPLY): string {
  return script({ say: text, delayMs });
}

export function callTool(tool: string, args: object, reply = DEFAULT_REPLY): string {
  return script({ tool, args }, { say: reply });
}

/** The model answers with this HTTP status. Clients retry 429 and 5xx, which takes time. */
export function failWith(status = 400): string {
  return script({ fail: status });
}
