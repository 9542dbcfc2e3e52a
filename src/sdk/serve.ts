// Keeps the embedded runtime up, so that schedules fire and other commands need not start it.
import { once } from "node:events";
import { LettaformError } from "../schema/diagnostics";
import { chooseTarget } from "../targets/choose";
import type { Session } from "./session";

const REFRESH_MS = 10_000;

export interface Serving {
  readonly dataFolder: string;
  /** Of the runtime's process. */
  readonly pid: number;
  /** Those that are waiting for their time, whoever made them. */
  readonly schedules: number;
}

/** Returns once `session.signal` is aborted. Throws if the runtime ends before that. */
export async function serve(session: Session, onReady: (serving: Serving) => void = () => {}): Promise<void> {
  const address = chooseTarget({ ...session.target, local: true }, session);
  if (address.kind !== "embedded") throw new LettaformError("Only the embedded runtime can be served.");
  const target = await (await import("../targets/runtime/target")).RuntimeTarget.open(address, session);
  const unattended = new (await import("../targets/runtime/unattended")).UnattendedSchedules(target.client);
  // Deploys add schedules meanwhile. A look that fails is made good by the next.
  const timer = setInterval(() => unattended.refresh().catch(() => {}), REFRESH_MS);
  try {
    const schedules = await unattended.refresh();
    onReady({ dataFolder: address.dataFolder, pid: target.embedded?.pid ?? 0, schedules });
    const { signal = new AbortController().signal } = session;
    if (!signal.aborted) await Promise.race([once(signal, "abort"), target.client.closed]);
    if (!signal.aborted)
      throw new LettaformError("The embedded runtime has ended.", { hint: `See ${target.embedded?.folders.log}.` });
  } finally {
    clearInterval(timer);
    await target.close();
  }
}
