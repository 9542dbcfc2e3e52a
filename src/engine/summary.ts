// A plan as it is shown and saved: plain data that holds no secret.
import { type Action, type Change, type Difference, isWrite, type Loss } from "../resources/change";
import type { Plan } from "../resources/plan";
import { type Diagnostic, isError } from "../schema/diagnostics";
import { type Fleet, identityOf } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import { canonicalJson, hashOf, isOrdinaryWord, mapStrings, showPending } from "../schema/values";

export interface ChangeSummary {
  readonly action: Action;
  /** `resource` is another provider's, and goes by its Terraform address. */
  readonly kind: Kind | "resource";
  readonly name: string;
  /** Absent for what does not exist yet. */
  readonly id?: string;
  /** Where it is declared; absent for what has left the code. */
  readonly where?: string;
  /** Stands for all that is declared of it, files included and secrets left out. */
  readonly digest?: string;
  readonly differences: readonly Difference[];
  readonly losses: readonly Loss[];
}

export interface PlanSummary {
  readonly stack: string;
  readonly target: string;
  readonly changes: readonly ChangeSummary[];
  /** How many declared resources are already as declared. */
  readonly unchanged: number;
  /** Warnings and notices. */
  readonly diagnostics: readonly Diagnostic[];
}

export function summarize({ fleet, changes, diagnostics }: Plan, target: string): PlanSummary {
  return {
    stack: fleet.stack,
    target,
    changes: changes.map((change) => withoutSecrets(change, fleet)),
    unchanged: new Set(fleet.resources.map(identityOf)).size - changes.filter(isWrite).length,
    diagnostics: diagnostics.filter((diagnostic) => !isError(diagnostic)).map(({ path: _path, ...shown }) => shown),
  };
}

/** A live text may repeat a secret, and an MCP server's address may hold one. */
function withoutSecrets(change: Change, { redact }: Fleet): ChangeSummary {
  const summary = summarizeChange(change);
  const cut = (text: string | undefined): string | undefined => text && redact(text, isOrdinaryWord);
  return {
    ...summary,
    digest: isWrite(change)
      ? hashOf(canonicalJson(mapStrings(change.desired.spec, (text) => redact(text))))
      : undefined,
    differences: summary.differences.map((each) => ({ ...each, before: cut(each.before), after: cut(each.after) })),
  };
}

export function summarizeChange(change: Change): ChangeSummary {
  const { action, kind, name, live, losses } = change;
  const differences = change.differences.map(({ field, before, after, drift, note }) => ({
    field,
    before,
    after: after && showPending(after),
    drift: drift || undefined,
    note,
  }));
  const id = action === "create" ? undefined : live?.id;
  return {
    action,
    kind,
    name,
    id,
    where: isWrite(change) ? change.desired.origin.where : undefined,
    differences,
    losses,
  };
}
