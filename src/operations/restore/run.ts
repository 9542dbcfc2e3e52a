// What the agents of one restore share.
import { messageOf } from "../../schema/diagnostics";
import type { HeldAgent, HeldBlock, HeldFile, Holdings, MemoryStore } from "../../targets/backups/holdings";
import type { TargetOperations } from "../../targets/operating/contract";
import type { Policy, RestoreStep } from "./steps";

export interface AgentWork {
  readonly saved: HeldAgent;
  /** Kept up to date as blocks are written. */
  live: HeldAgent;
  readonly recreated: boolean;
  readonly written: (HeldBlock | HeldFile)[];
}

export class RestoreRun {
  /** By saved id, what stands for a shared block or an archive now. */
  public readonly ids = new Map<string, string>();
  /** By id, the blocks that this run has written, or would. */
  public readonly blocks = new Map<string, HeldBlock>();
  /** Each pair of a saved and a live archive that has been filled. */
  public readonly filled = new Set<string>();
  private readonly queues = new Map<string, Promise<unknown>>();

  public constructor(
    public readonly target: TargetOperations,
    public readonly store: MemoryStore,
    public readonly holdings: Holdings,
    public readonly policy: Policy,
    public readonly write: boolean,
    /** The ids of the live agents that are being restored. */
    public readonly heirs: Set<string | undefined>,
  ) {}

  /** A failure becomes a step, and stops nothing else. Work with the same `queue` is done one at a time. */
  public async attempt(
    steps: RestoreStep[],
    subject: Pick<RestoreStep, "kind" | "name">,
    work: () => Promise<void>,
    queue?: string,
  ): Promise<void> {
    const { context, backups } = this.target;
    const done = (this.queues.get(queue ?? "") ?? Promise.resolve())
      .then(() => (context.signal?.aborted ? Promise.reject(new Error("interrupted")) : work()))
      .catch((error: unknown) => {
        steps.push({ action: "fail", ...subject, note: backups.censor.transcript(messageOf(error)) });
      });
    if (queue) this.queues.set(queue, done);
    await done;
  }
}
