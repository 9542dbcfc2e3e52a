// A lock on a server with no compare-and-swap: announce a claim, list the claims, and go on only when alone.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { threadId } from "node:worker_threads";
import { LettaformError, messageOf } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { isRecord } from "../schema/values";

const LEASE_MS = 90_000;
const DEFAULT_WAIT_SECONDS = 300;

export interface Claim {
  readonly v: 1;
  readonly token: string;
  readonly user: string;
  readonly host: string;
  readonly pid: number;
  readonly thread?: number;
  /** Milliseconds since the epoch. */
  readonly since: number;
  readonly expires: number;
}

export interface StoredClaim {
  readonly id: string;
  /** Undefined when it cannot be read. */
  readonly claim: Claim | undefined;
}

/** Where one lock's claims are kept. */
export interface ClaimStore {
  announce(claim: Claim): Promise<string>;
  list(): Promise<StoredClaim[]>;
  renew(id: string, claim: Claim): Promise<unknown>;
  withdraw(id: string): Promise<unknown>;
}

/** The claims that this process still stands behind. */
const activeTokens = new Set<string>();

export function parseClaim(text: string): Claim | undefined {
  try {
    const claim: unknown = JSON.parse(text);
    return isRecord(claim) && typeof claim.expires === "number" ? (claim as unknown as Claim) : undefined;
  } catch {
    return undefined;
  }
}

export function describeClaim({ user, host, pid, since }: Claim): string {
  return `${user}@${host} (process ${pid}) since ${new Date(since).toISOString()}`;
}

/** `subject` names what is locked, as in 'The stack "support"'. */
export async function withClaim<T>(
  store: ClaimStore,
  subject: string,
  context: RunContext,
  work: () => Promise<T>,
): Promise<T> {
  const user = context.env.USER || context.env.USERNAME || "someone";
  const base = {
    v: 1,
    token: randomUUID(),
    user,
    host: hostname(),
    pid: process.pid,
    thread: threadId,
    since: Date.now(),
  } as const;
  const fresh = (): Claim => ({ ...base, expires: Date.now() + LEASE_MS });
  const own: { id?: string } = {};
  // A renewal that fails is tried again long before the lease ends.
  const heartbeat = setInterval(
    () => own.id && store.renew(own.id, fresh()).catch(() => undefined),
    LEASE_MS / 5,
  ).unref();
  activeTokens.add(base.token);
  try {
    await waitUntilAlone(store, own, fresh, subject, context);
    return await work();
  } finally {
    clearInterval(heartbeat);
    activeTokens.delete(base.token);
    if (own.id) {
      await store.withdraw(own.id).catch((error: unknown) => {
        const message = `${subject} stays locked for ${LEASE_MS / 1000} seconds. ${messageOf(error)}`;
        context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
      });
    }
  }
}

/** Of several claimants the oldest keeps its claim and the others step back, so one always gets through. */
async function waitUntilAlone(
  store: ClaimStore,
  own: { id?: string },
  fresh: () => Claim,
  subject: string,
  context: RunContext,
): Promise<void> {
  const mine = fresh();
  const deadline = mine.since + Number(context.env.LETTAFORM_LOCK_WAIT_SECONDS ?? DEFAULT_WAIT_SECONDS) * 1000;
  let yielding = false;
  let told = false;
  for (let round = 0; ; round++) {
    if (!yielding) own.id ??= await store.announce(fresh());
    const stored = await store.list();
    const others = stored.filter(({ id }) => id !== own.id);
    const dead = others.filter(({ claim }) => claim?.token === mine.token || isAbandoned(claim));
    await Promise.all(dead.map(({ id }) => store.withdraw(id)));
    const rivals = others.filter((other) => !dead.includes(other)).flatMap(({ claim }) => claim ?? []);
    // Someone may have cleared our claim, and then it protects nothing.
    if (stored.length === others.length) own.id = undefined;
    const [holder] = rivals.sort(byAge);
    if (!holder && own.id) return;

    yielding = holder !== undefined && byAge(holder, mine) < 0;
    if (yielding && own.id) await store.withdraw(own.id);
    if (yielding) own.id = undefined;
    if (Date.now() > deadline) {
      throw new LettaformError(
        holder ? `${subject} is locked by ${describeClaim(holder)}.` : `${subject} could not be locked.`,
        {
          hint: "Try again when that deploy ends. If it has crashed, its lock expires, or run `lettaform force-unlock`.",
        },
      );
    }
    if (!holder) continue;
    if (!told && Date.now() - mine.since > 1000) {
      told = true;
      context.emit({ type: "status", message: `${subject} is locked by ${describeClaim(holder)}; waiting.` });
    }
    await sleep(Math.min(40 * 1.4 ** round, 1000) * (0.5 + Math.random()), undefined, { signal: context.signal });
  }
}

function byAge(a: Claim, b: Claim): number {
  return a.since - b.since || (a.token < b.token ? -1 : 1);
}

/** No one stands behind it: it has expired, or its process on this machine has ended. */
export function isAbandoned(claim: Claim | undefined): boolean {
  if (!claim) return true;
  const { expires, host, pid, thread, token } = claim;
  if (expires < Date.now()) return true;
  if (host !== hostname()) return false;
  if (pid === process.pid) return thread === threadId && !activeTokens.has(token);
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
