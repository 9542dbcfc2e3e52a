import type { Live } from "../resources/live";
import { agentOf } from "../schema/fleet";

type Identity = Pick<Live, "kind" | "id" | "name" | "mark">;

interface Filed {
  /** The positions of the rows that every reading gets. */
  readonly common: number[];
  /** Those of the others, by id, by name and by their agent's name. */
  readonly byKey: Map<string, number[]>;
}

/** Lets many small readings share their listings. It sees no writes, so it serves one pass over a stack. */
export class ReadCache {
  private readonly tallies = new Map<string, Set<string>>();
  private readonly answers = new Map<string, Promise<unknown>>();
  private readonly filed = new WeakMap<object, Filed>();

  public once<T>(question: unknown, ask: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(question);
    if (!this.answers.has(key)) this.answers.set(key, ask());
    return this.answers.get(key) as Promise<T>;
  }

  /** Adds items to a topic, and says how many it has had in all. Past a few, one listing is cheaper than asking for each. */
  public tally(topic: string, items: Iterable<string>): number {
    const all = this.tallies.get(topic) ?? new Set();
    for (const item of items) all.add(item);
    this.tallies.set(topic, all);
    return all.size;
  }

  /** A listing without the stack's agents, and what is private to them, that `only` does not name. */
  public narrow<T>(rows: T[], stack: string, only: readonly string[] | undefined, identify: (row: T) => Identity): T[] {
    if (!only) return rows;
    const filed = this.filed.get(rows) ?? file(rows.map(identify), stack);
    this.filed.set(rows, filed);
    const positions = new Set([...filed.common, ...only.flatMap((key) => filed.byKey.get(key) ?? [])]);
    return [...positions].map((position) => rows[position] as T);
  }
}

function file(objects: readonly Identity[], stack: string): Filed {
  const filed: Filed = { common: [], byKey: new Map() };
  const firsts = new Map<string, number>();
  for (const [position, { kind, id, name, mark }] of objects.entries()) {
    const agent = mark?.stack === stack && (kind === "agent" ? mark.name : agentOf(mark.name));
    if (!agent) {
      filed.common.push(position);
      continue;
    }
    // Two objects with one mark stop every plan.
    const twin = firsts.get(mark.name);
    if (twin === undefined) firsts.set(mark.name, position);
    else filed.common.push(twin, position);
    for (const key of [agent, id, name])
      filed.byKey
        .set(key, filed.byKey.get(key) ?? [])
        .get(key)
        ?.push(position);
  }
  return filed;
}
