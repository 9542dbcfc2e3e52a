import type { RunContext } from "../schema/events";
import { DEFAULT_STACK } from "../schema/fleet";
import { type ChooseOptions, chooseTarget, openTarget, type TargetChoice } from "../targets/choose";
import type { Target } from "../targets/target";

/** What every SDK function starts from: the surroundings, and the caller's word on the target. */
export interface Session extends RunContext {
  readonly target: TargetChoice;
  /** Offered each target when its work is done. Returning true takes over the duty to close it. */
  readonly keep?: (target: Target) => boolean;
  /** Gives the target of `startingWith`, once. */
  readonly opened?: () => Target | undefined;
}

export async function withTarget<T>(
  session: Session,
  work: (target: Target) => Promise<T>,
  options?: ChooseOptions,
): Promise<T> {
  const target = session.opened?.() ?? (await openTarget(chooseTarget(session.target, session, options), session));
  try {
    return await work(target);
  } finally {
    if (!session.keep?.(target)) await target.close();
  }
}

/** Has a REST server list the stack while the caller loads its fleet. What goes wrong is said when the target is needed. */
export async function readingAhead(
  session: Session,
  { stack = DEFAULT_STACK, match }: { readonly stack?: string; readonly match?: string },
): Promise<Session> {
  if (session.opened || match !== undefined) return session;
  try {
    const address = chooseTarget(session.target, session);
    if (address.kind !== "rest") return session;
    const target = await openTarget(address, session);
    await target.readAhead?.(stack);
    return startingWith(session, target);
  } catch {
    return session;
  }
}

/** The session's next work goes to this target. Only for one that needs no closing while it waits. */
export function startingWith(session: Session, target: Target): Session {
  const waiting = [target];
  return { ...session, opened: () => waiting.pop() };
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
