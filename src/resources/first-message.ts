import type { Spec } from "../schema/resources";
import type { LiveAgent } from "./live";
import { type Findings, ownMark, type Scope } from "./scope";

/** The message to send once the agent is complete. It is owed from creation, so an adopted agent gets none. */
export function planFirstMessage(
  { first_message: text }: Spec<"agent">,
  live: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): string | undefined {
  if (text === undefined || (live && !ownMark<"agent">(scope, live)?.owesFirstMessage)) return undefined;
  if (scope.options.skipFirstMessage) {
    findings.differences.push({ field: "first_message", note: "skipped; no later deploy sends it" });
    return undefined;
  }
  findings.differences.push({ field: "first_message", after: text, note: live && "still owed since its creation" });
  return text;
}
