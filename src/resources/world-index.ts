// Finds objects in a reading of the target.
import { agentOf } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import type { Live, LiveBlock, World } from "./live";

export class WorldIndex {
  /** The objects that carry the stack's mark. */
  public readonly ours: Live[] = [];
  private readonly byId = new Map<string, Live>();
  private readonly groups = new Map<string, Live[]>();

  public constructor(
    public readonly world: World,
    public readonly stack: string,
  ) {
    for (const live of world.objects) {
      this.byId.set(live.id, live);
      this.addTo(`named ${live.kind} ${live.name}`, live);
      const agent = live.kind === "block" ? agentOf(live.mark?.name ?? "") : undefined;
      if (agent !== undefined) this.addTo(`private ${agent}/${live.mark?.stack}`, live);
      if (live.mark?.stack !== stack) continue;
      this.ours.push(live);
      this.addTo(`marked ${live.kind} ${live.mark.name}`, live);
    }
  }

  public get<K extends Kind>(kind: K, id: string | undefined): Live<K> | undefined {
    const live = id === undefined ? undefined : this.byId.get(id);
    return live?.kind === kind ? (live as Live<K>) : undefined;
  }

  public all<K extends Kind>(kind: K, ids: readonly (string | undefined)[]): Live<K>[] {
    return ids.flatMap((id) => this.get(kind, id) ?? []);
  }

  /** Whoever owns them. */
  public named<K extends Kind>(kind: K, name: string): Live<K>[] {
    return this.group(`named ${kind} ${name}`);
  }

  /** The stack's objects with this identity. More than one is a fault. */
  public marked<K extends Kind>(kind: K, name: string): Live<K>[] {
    return this.group(`marked ${kind} ${name}`);
  }

  /** The stack's object under the first of these identities that has one. */
  public firstMarked<K extends Kind>(kind: K, names: readonly string[]): Live<K> | undefined {
    return names.flatMap((name) => this.marked(kind, name))[0];
  }

  /** The stack's blocks that are private to an agent, attached or not. */
  public privateBlocks(agentNames: readonly string[], stack = this.stack): LiveBlock[] {
    return agentNames.flatMap((name) => this.group<"block">(`private ${name}/${stack}`));
  }

  private group<K extends Kind>(key: string): Live<K>[] {
    return (this.groups.get(key) ?? []) as Live<K>[];
  }

  private addTo(key: string, live: Live): void {
    const group = this.groups.get(key);
    if (group) group.push(live);
    else this.groups.set(key, [live]);
  }
}
