import type { RunContext } from "../schema/events";
import { type ChooseOptions, chooseTarget, openTarget, type TargetChoice } from "../targets/choose";
import type { Target } from "../targets/target";

/** What every SDK function starts from: the surroundings, and the caller's word on the target. */
export interface Session extends RunContext {
  readonly target: TargetChoice;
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
    await target.close();
  }
}
