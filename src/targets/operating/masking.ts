// Secrets that a server returns in clear text, and the places where people put them.
import { isRecord, REDACTED } from "../../schema/values";

export const SECRET_NAME = /token|secret|passw|credential|auth(?!or$)|(^|[^a-z]|api|access|private)key|lettabot/i;
/** Long, and mixing letters with digits. */
const KEY_LIKE = /(?<![\w+=-])(?=[\w+=-]*\d)(?=[\w+=-]*[a-z])[\w+=-]{20,}/gi;

export function maskValues(names: Iterable<string>): Record<string, string> {
  return Object.fromEntries(Array.from(names, (name) => [name, REDACTED]));
}

/** Masks members whose names suggest a secret. lettactl keeps LettaBot's tokens in an agent's metadata. */
export function maskMetadata(metadata: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const mask = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(mask);
    return isRecord(value) ? maskMetadata(value) : value;
  };
  const isSecret = (name: string, value: unknown): boolean =>
    SECRET_NAME.test(name) && typeof value !== "number" && typeof value !== "boolean";
  return Object.fromEntries(
    Object.entries(metadata).map(([name, value]) => [name, isSecret(name, value) ? REDACTED : mask(value)]),
  );
}

/** Masks credentials, the values of the query, and whatever looks like a key. */
export function maskUrl(url: string): string {
  return url
    .replace(/(?<=:\/\/)[^/]*(?=@)/, REDACTED)
    .replace(/(?<=[?&#][^=&]{0,200}=)[^&]*/g, REDACTED)
    .replace(KEY_LIKE, REDACTED);
}

export function maskArguments(args: readonly string[]): string[] {
  return args.map((argument, index) => {
    const previous = args[index - 1] ?? "";
    if (/^-[^=]*$/.test(previous) && (SECRET_NAME.test(previous) || /^(-H|--header)$/.test(previous))) return REDACTED;
    const name = /^[\w-]+[=:](?!\/\/)/.exec(argument)?.[0];
    return name && SECRET_NAME.test(name) ? `${name}${REDACTED}` : maskUrl(argument);
  });
}

/** Where an MCP server is: its URL, or its command line. */
export function maskAddress(url: string | undefined, command = "", args: readonly string[] = []): string {
  return url ? maskUrl(url) : maskArguments([command, ...args]).join(" ");
}
