/** Lets many small readings share their listings. It sees no writes, so it serves one pass over a stack. */
export class ReadCache {
  /** The agents that have been asked for by name so far. */
  public readonly agentNames = new Set<string>();
  private readonly answers = new Map<string, Promise<unknown>>();

  public once<T>(question: unknown, ask: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(question);
    if (!this.answers.has(key)) this.answers.set(key, ask());
    return this.answers.get(key) as Promise<T>;
  }
}
