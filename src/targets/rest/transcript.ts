// What a reading asked and was told. Asking it all again at once shows in one round trip whether the reading still holds.
import { AsyncLocalStorage } from "node:async_hooks";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../schema/values";
import { LOCK_LABEL } from "./marks";

/**
 * Agents are listed again without their tools, which cost the server four fifths of a listing. A deploy that changes
 * an agent's tools writes to the agent too, so it shows. A tool attached by hand does not, which is why a reading that
 * is older than this, as after a question or a wait, is never vouched for.
 */
const RECENT_MS = 3000;

const current = new AsyncLocalStorage<Transcript>();

export class Transcript {
  private readonly checks: (() => Promise<boolean>)[] = [];
  private ended = Number.NEGATIVE_INFINITY;

  /** Notes every request that `read` makes. */
  public async record<T>(read: () => Promise<T>): Promise<T> {
    const result = await current.run(this, read);
    this.ended = performance.now();
    return result;
  }

  public async stillHolds(): Promise<boolean> {
    if (performance.now() - this.ended > RECENT_MS) return false;
    return (await Promise.all(this.checks.map((check) => check()))).every(Boolean);
  }

  /** Asks, and notes the answer if a transcript is being recorded. The requests within `ask` count as one. */
  public static note<T>(ask: () => Promise<T>, askAgain: () => Promise<unknown> = ask): Promise<T> {
    const transcript = current.getStore();
    if (!transcript) return ask();
    const answer = current.exit(ask);
    const before = outcomeOf(answer);
    transcript.checks.push(async () => isDeepStrictEqual(await outcomeOf(askAgain()), await before));
    return answer;
  }
}

function outcomeOf(answer: Promise<unknown>): Promise<unknown> {
  return answer.then(
    (body) => (Array.isArray(body) ? body.filter((row) => row?.label !== LOCK_LABEL).map(comparable) : body),
    // A refusal, such as "not found", is an answer. Any other failure equals nothing.
    (error: unknown) => (isRecord(error) && Number(error.status) < 500 ? error.status : Symbol()),
  );
}

/** An agent's `memory` repeats its blocks, and its relations come in any order. */
function comparable(row: unknown): unknown {
  if (!isRecord(row) || !("llm_config" in row)) return row;
  const { tools: _tools, memory: _memory, blocks, sources, tags, ...rest } = row;
  const sorted = (items: unknown): string[] => ((items ?? []) as unknown[]).map((item) => JSON.stringify(item)).sort();
  return [rest, ...[blocks, sources, tags].map(sorted)];
}
