// Data goes to stdout; progress, questions and problems to stderr.
import { type Diagnostic, LettaformError } from "../schema/diagnostics";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof CODES;

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && !process.env.NO_COLOR ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

/** Shows control characters as escapes, so that no one's text can drive the terminal. Newlines and tabs stay. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, escaped);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(data: unknown): void {
  print(printable(JSON.stringify(data, undefined, 2)));
}

let statusShown = false;

/** A line that the next output replaces. Only for a terminal. */
export function showStatus(text: string): void {
  clearStatus();
  process.stderr.write(printable(text).slice(0, (process.stderr.columns || 80) - 1));
  statusShown = true;
}

export function clearStatus(): void {
  if (statusShown) process.stderr.write("\r\x1b[2K");
  statusShown = false;
}

export function log(text: string): void {
  clearStatus();
  process.stderr.write(`${text}\n`);
}

const HEADINGS = { error: ["red", "Error"], warning: ["yellow", "Warning"], notice: ["cyan", "Note"] } as const;

export function logDiagnostic({ severity, where, message, hint }: Diagnostic): void {
  const [style, heading] = HEADINGS[severity];
  const text = where ? `${where}: ${message}${hint ? `\n${hint}` : ""}` : [message, hint].filter(Boolean).join(" ");
  log(`${paint(style, `${heading}:`, process.stderr)} ${printable(text).replaceAll("\n", "\n  ")}`);
}

export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Asks a yes-or-no question. Without a terminal it refuses, and names the flag that skips the question. */
export async function confirm(question: string, flag: string, signal?: AbortSignal): Promise<boolean> {
  if (!isInteractive()) {
    throw new LettaformError("There is no terminal to ask for approval on.", { hint: `Pass ${flag} to go on.` });
  }
  clearStatus();
  const { createInterface } = await import("node:readline");
  const prompt = createInterface({ input: process.stdin, output: process.stderr, signal });
  const answer = await new Promise<string | undefined>((resolve) => {
    prompt.once("close", () => resolve(undefined));
    // Readline takes Ctrl-C for itself, and the command would go on as after a no.
    prompt.once("SIGINT", () => {
      process.kill(process.pid, "SIGINT");
      prompt.close();
    });
    prompt.question(`${printable(question)} [y/N] `, resolve);
  });
  prompt.close();
  if (answer === undefined) log("");
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}
