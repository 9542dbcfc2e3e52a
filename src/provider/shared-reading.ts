// Terraform asks about one resource at a time. Here its questions share one set of listings.
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Change, isWrite, type PlanOptions } from "../resources/change";
import type { Live, World } from "../resources/live";
import { WorldIndex } from "../resources/world-index";
import { agentOf, type Fleet, ofKind } from "../schema/fleet";
import { ReadCache } from "../targets/read-cache";
import type { Target } from "../targets/target";
import { type AgentLinks, linksAfter } from "./attachments";

interface Batch {
  readonly fleets: Fleet[];
  /** The names and ids that they are about. */
  readonly only: string[];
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

  public constructor(
    private readonly target: Target,
    stack: string,
    private readonly options: PlanOptions,
  ) {
    this.empty = { stack, partial: true, resources: [], lookups: [], redact: (text) => text };
  }

  /**
   * A reading for a few resources, made together with any others that ask meanwhile. It holds the agents that they
   * name, or that `related` does, and so costs no more in a larger fleet.
   */
  public of(part: Partial<Fleet>, adopt = false, related: readonly string[] = []): Promise<WorldIndex> {
    const batch = this.gathering.get(adopt) ?? this.gather(adopt);
    const fleet = { ...this.empty, ...part };
    const names = [
      ...related,
      ...fleet.resources.flatMap(({ name, formerNames }) => [name, ...formerNames]),
      ...ofKind(fleet.resources, "folder").map(({ spec }) => spec.name),
      ...fleet.lookups.flatMap(({ config }) => config.id ?? config.name ?? []),
    ];
    batch.fleets.push(fleet);
    batch.only.push(...names.map((name) => agentOf(name) ?? name));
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
    const only: string[] = [];
    const index = this.inTurn.then(async () => {
      await nextTurn();
      this.gathering.delete(adopt);
      const all = <T>(pick: (fleet: Fleet) => readonly T[] | undefined): T[] => [
        ...new Set(fleets.flatMap((fleet) => pick(fleet) ?? [])),
      ];
      const read = await this.read(
        {
          ...this.empty,
          resources: all(({ resources }) => resources),
          lookups: all(({ lookups }) => lookups),
          leftOut: all(({ leftOut }) => leftOut),
        },
        adopt,
        only,
      );
      return this.indexOf(read);
    });
    this.inTurn = index.catch(() => undefined);
    this.gathering.set(adopt, { fleets, only, index });
    return { fleets, only, index };
  }

  private read(fleet: Fleet, adopt: boolean, only?: readonly string[]): Promise<World> {
    return this.target.read(fleet, { ...this.options, adopt, only, cache: this.cache });
  }

  private indexOf(world: World): WorldIndex {
    const written = [...this.outcomes.values()].filter((live) => live !== undefined);
    const objects = [...world.objects.filter(({ id }) => !this.outcomes.has(id)), ...written].map((live) =>
      this.links.has(live.id) ? ({ ...live, ...this.links.get(live.id) } as Live) : live,
    );
    return new WorldIndex({ ...world, objects }, this.empty.stack);
  }
}
