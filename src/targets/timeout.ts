import type { RunContext } from "../schema/events";

/** How long a server may take over one answer. */
export function answerTimeoutMs({ env }: RunContext): number {
  return Number(env.LETTAFORM_TIMEOUT_SECONDS || 120) * 1000;
}
