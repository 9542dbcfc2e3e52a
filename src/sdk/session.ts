import type { RunContext } from "../schema/events";
import { type ChooseOptions, chooseTarget, openTarget, type TargetChoice } from "../targets/choose";
import type { Target } from "../targets/target";

/** What every SDK function starts from: the surroundings, and the caller's word on the target. */
export interface Session extends RunContext {
  readonly target: TargetChoice;
  /** Offered each target when its work is done. Returning true takes over the duty to close it. */
  readonly keep?: (target: Target) => boolean;
}

export async function withTarget<T>(
  session: Session,
  work: (target: Target) => Promise<T>,
  options?: ChooseOptions,
): Promise<T> {
  const target = await openTarget(chooseTarget(session.target, session, options), session);
  try {
    return await work(target);
  } finally {
    if (!session.keep?.(target)) await target.close();
  }
}

/** The embedded runtime takes seconds to start, so work in several steps keeps it running between them. */
export async function keepingRuntime<T>(session: Session, work: (session: Session) => Promise<T>): Promise<T> {
  let kept: Target | undefined;
  const keep = (target: Target): boolean => {
    if (target.address.kind === "embedded") kept ??= target;
    return kept === target;
  };
  try {
    return await work({ ...session, keep });
  } finally {
    await kept?.close();
  }
}
