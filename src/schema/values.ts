import { createHash } from "node:crypto";

/** Sizes past which input is refused. */
export const LIMITS = {
  textBytes: 10 * 1024 * 1024,
  fileBytes: 200 * 1024 * 1024,
  filesPerFolder: 20_000,
  nameLength: 200,
  defaultBlockCharacters: 100_000,
} as const;

export const REDACTED = "(sensitive)";

/** A secret's value. It shows in no JSON, log or inspection; only `reveal` gives it. */
export class SecretValue {
  readonly #value: string;

  public constructor(value: string) {
    this.#value = value;
  }

  public reveal(): string {
    return this.#value;
  }

  public toJSON(): string {
    return REDACTED;
  }

  public toString(): string {
    return REDACTED;
  }
}

/** Cutting shorter values out of a text would only garble it. */
const SHORTEST_CUT = 4;

/** `spare` picks the secrets to leave in. */
export function cutSecrets(text: string, secrets: Iterable<string>, spare?: (secret: string) => boolean): string {
  return [...secrets]
    .filter((secret) => secret.length >= SHORTEST_CUT && text.includes(secret) && !spare?.(secret))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
}

/** Settings such as `true` or `staging` are kept among secrets too. */
export function isOrdinaryWord(secret: string): boolean {
  return /^\p{L}{1,7}$/u.test(secret);
}

/** A file to upload. Its bytes are read again when needed, so a large folder is never held in memory. */
export interface SourceFile {
  readonly name: string;
  readonly hash: string;
  readonly size: number;
  /** It is UTF-8 text; its bytes then have no BOM, and lines end in LF. */
  readonly isText: boolean;
  /** Its path or bucket address, for messages. */
  readonly origin: string;
  readonly read: () => Promise<Buffer>;
}

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

/** A text as it is once read from a file: with no BOM, and plain line ends. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** JSON with sorted keys and no nulls, so that equal settings compare equal. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, inner: unknown) =>
    isRecord(inner)
      ? Object.fromEntries(
          Object.entries(inner)
            .filter(([, member]) => member !== null)
            .sort(([a], [b]) => (a < b ? -1 : 1)),
        )
      : inner,
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Letta counts a block's limit in code points. */
export function characterCount(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

// Noncharacters: Unicode reserves them for a program's internal use, so no real text holds them.
const PENDING = /\uFDD0([^\uFDD0\uFDD1]*)\uFDD1/g;

/** Stands in text for the id of a resource that may not exist yet. `key` is that resource's key in its fleet. */
export function pendingId(key: string): string {
  return `\uFDD0${key}\uFDD1`;
}

export function pendingKeys(text: string): string[] {
  return text.includes("\uFDD0") ? Array.from(text.matchAll(PENDING), (match) => match[1] ?? "") : [];
}

export function isPending(text: string): boolean {
  return text.includes("\uFDD0");
}

/** Fills in the ids that are known, and leaves the others pending. */
export function fillPending(text: string, idOf: (key: string) => string | undefined): string {
  return text.replace(PENDING, (whole, key: string) => idOf(key) ?? whole);
}

export function showPending(text: string): string {
  return fillPending(text, () => "(known after deploy)");
}

/** Rewrites every string of a plain value, secrets included. */
export function mapStrings<T>(value: T, rewrite: (text: string) => string): T {
  if (typeof value === "string") return rewrite(value) as T;
  if (value instanceof SecretValue) return new SecretValue(rewrite(value.reveal())) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, rewrite)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, rewrite)])) as T;
}
