// Clears the lock of a deploy that will not end.
import { describeClaim } from "../targets/lock";
import type { Target } from "../targets/target";
import { keepingRuntime, type Session, withTarget } from "./session";
import { type CodeChoice, findStacks, hasCode } from "./stack-places";

export interface StackLock {
  readonly stack: string;
  readonly target: string;
  /** Who holds it or waits for it. Empty when it is not locked. */
  readonly holders: readonly string[];
}

export interface UnlockOptions extends CodeChoice {
  /** Asked about each lock. Default: yes. */
  readonly approve?: (lock: StackLock) => boolean | Promise<boolean>;
}

/** Outside a project, `stacks` are the names in marks. Only the claims that were shown are removed. */
export function forceUnlock(
  session: Session,
  options: UnlockOptions = {},
): Promise<(StackLock & { readonly cleared: boolean })[]> {
  const { stacks = [], approve = () => true } = options;
  return keepingRuntime(session, async (run) => {
    const byName = stacks.length > 0 && !hasCode(session, options);
    const places = byName ? stacks.map((stack) => ({ stack, choose: {} })) : await findStacks(session, options);
    const results = [];
    for (const { stack, choose } of places) {
      const unlock = async (target: Target): Promise<StackLock & { cleared: boolean }> => {
        const claims = await target.claimsOn(stack).list();
        const holders = claims.map(({ claim }) => (claim ? describeClaim(claim) : "an unreadable claim"));
        const lock = { stack, target: target.label, holders };
        const cleared = claims.length > 0 && (await approve(lock));
        if (cleared) await target.clearClaims(claims.map(({ id }) => id));
        return { ...lock, cleared };
      };
      results.push(await withTarget(run, unlock, choose));
    }
    return results;
  });
}
