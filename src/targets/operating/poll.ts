import { setTimeout as sleep } from "node:timers/promises";
import type { TargetOperations } from "./contract";

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 2000;
/** Timers overflow past this, and fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Fires after the time limit, or when the caller gives up. */
export function deadline({ context }: TargetOperations, seconds: number): AbortSignal {
  const controller = new AbortController();
  // AbortSignal.any holds a timeout signal only weakly, and may lose it before it fires.
  setTimeout(() => controller.abort(), Math.min(seconds * 1000, LONGEST_TIMER_MS)).unref();
  return context.signal ? AbortSignal.any([context.signal, controller.signal]) : controller.signal;
}

/** Reads again, ever less often, until the answer will do or the signal fires. */
export async function pollUntil<T>(
  read: () => Promise<T>,
  isDone: (value: T) => boolean,
  signal?: AbortSignal,
): Promise<T> {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    const value = await read();
    if (isDone(value)) return value;
    await sleep(wait, undefined, { signal });
  }
}
