// Terraform asks about one resource at a time. Here its questions share one set of listings.
import { setTimeout as sleep } from "node:timers/promises";
import { type Change, isWrite, type PlanOptions } from "../resources/change";
import type { Live, World } from "../resources/live";
import { WorldIndex } from "../resources/world-index";
import type { Fleet } from "../schema/fleet";
import { ReadCache } from "../targets/read-cache";
import type { Target } from "../targets/target";
import { type AgentLinks, linksAfter } from "./attachments";

const LONGEST_GATHERING_MS = 25;

interface Batch {
  readonly fleets: Fleet[];
  readonly index: Promise<WorldIndex>;
}

export class SharedReading {
  public readonly cache = new ReadCache();
  private readonly empty: Fleet;
  /** By whether they adopt. */
  private readonly gathering = new Map<boolean, Batch>();
  /** What we have done since the listings, by id. Undefined for what is gone. */
  private readonly outcomes = new Map<string, Live | undefined>();
  /** What attachments have left on agents, by id. */
  private readonly links = new Map<string, AgentLinks>();
  private attachmentChanges = 0;
  private removable?: { readonly after: number; readonly index: WorldIndex };
  private inTurn: Promise<unknown> = Promise.resolve();
  private lastReadMs = 0;

  public constructor(
    private readonly target: Target,
    stack: string,
    private readonly options: PlanOptions,
  ) {
    this.empty = { stack, partial: true, resources: [], lookups: [], redact: (text) => text };
  }

  /** A reading for a few resources, made together with any others that ask meanwhile. */
  public of(part: Partial<Fleet>, adopt = false): Promise<WorldIndex> {
    const batch = this.gathering.get(adopt) ?? this.gather(adopt);
    batch.fleets.push({ ...this.empty, ...part });
    return batch.index;
  }

  /** The stack's own objects. */
  public own(): Promise<WorldIndex> {
    return this.cache.once("own", () => this.read(this.empty, false).then((world) => this.indexOf(world)));
  }

  /** The same, with all that removing them needs. */
  public async forRemoval(): Promise<WorldIndex> {
    const world = await this.cache.once("for removal", () => this.read({ ...this.empty, partial: false }, false));
    if (this.removable?.after !== this.attachmentChanges)
      this.removable = { after: this.attachmentChanges, index: this.indexOf(world) };
    return this.removable.index;
  }

  public note(change: Change, written?: Live): void {
    if (change.live) this.outcomes.set(change.live.id, undefined);
    if (written) this.outcomes.set(written.id, written);
    if (change.kind === "attachment") this.attachmentChanges++;
    for (const [id, links] of linksAfter(change)) this.links.set(id, links);
    if (written) this.links.delete(written.id);
    if (isWrite(change) || change.kind !== "agent") return;
    for (const { id } of [...(change.work?.deleteBlocks ?? []), ...(change.work?.releaseBlocks ?? [])])
      this.outcomes.set(id, undefined);
  }

  private gather(adopt: boolean): Batch {
    const fleets: Fleet[] = [];
    const index = this.inTurn.then(async () => {
      // Even from the cache a reading costs time for each object, so the larger the stack the longer we gather.
      await sleep(Math.min(this.lastReadMs, LONGEST_GATHERING_MS));
      this.gathering.delete(adopt);
      const all = <T>(pick: (fleet: Fleet) => readonly T[] | undefined): T[] => [
        ...new Set(fleets.flatMap((fleet) => pick(fleet) ?? [])),
      ];
      const started = Date.now();
      const read = await this.read(
        {
          ...this.empty,
          resources: all(({ resources }) => resources),
          lookups: all(({ lookups }) => lookups),
          leftOut: all(({ leftOut }) => leftOut),
        },
        adopt,
      );
      this.lastReadMs = Date.now() - started;
      return this.indexOf(read);
    });
    this.inTurn = index.catch(() => undefined);
    this.gathering.set(adopt, { fleets, index });
    return { fleets, index };
  }

  private read(fleet: Fleet, adopt: boolean): Promise<World> {
    return this.target.read(fleet, { ...this.options, adopt, cache: this.cache });
  }

  private indexOf(world: World): WorldIndex {
    const written = [...this.outcomes.values()].filter((live) => live !== undefined);
    const objects = [...world.objects.filter(({ id }) => !this.outcomes.has(id)), ...written].map((live) =>
      this.links.has(live.id) ? ({ ...live, ...this.links.get(live.id) } as Live) : live,
    );
    return new WorldIndex({ ...world, objects }, this.empty.stack);
  }
}
