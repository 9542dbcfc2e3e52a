import type { RunContext } from "../schema/events";
import { type ClaimStore, withClaim } from "./lock";

/** The last claim that this process has queued on each lock. Its own claimants wait here, and not by polling. */
const queues = new Map<string, Promise<unknown>>();

/** A lock against other processes. One claim serves all of our own work that asks while it stands. */
export class SharedLock {
  private current?: { readonly held: Promise<void>; readonly sharers: Promise<unknown>[] };
  private readonly claims: Promise<void>[] = [];

  public constructor(
    private readonly store: ClaimStore,
    private readonly subject: string,
    private readonly context: RunContext,
    /** Tells this lock from those of other servers. */
    private readonly place: string,
  ) {}

  /** Resolves when `work` does, without waiting for the claim to be withdrawn. */
  public run<T>(work: () => Promise<T>): Promise<T> {
    this.current ??= this.take();
    const result = this.current.held.then(work);
    this.current.sharers.push(result);
    return result;
  }

  public async released(): Promise<void> {
    await Promise.all(this.claims);
  }

  private take(): NonNullable<SharedLock["current"]> {
    const sharers: Promise<unknown>[] = [];
    const held = new Promise<void>((resolve, reject) => {
      const hold = async (): Promise<void> => {
        resolve();
        // The list may grow while we wait.
        for (const sharer of sharers) await Promise.allSettled([sharer]);
        this.current = undefined;
      };
      const claim = Promise.resolve(queues.get(this.place))
        .then(() => withClaim(this.store, this.subject, this.context, hold))
        .catch((error: unknown) => {
          this.current = undefined;
          reject(error);
        });
      queues.set(this.place, claim);
      this.claims.push(claim);
    });
    return { held, sharers };
  }
}
