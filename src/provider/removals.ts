// Terraform's verbs for a resource that has left the code.
import type { Change, Removal, Write } from "../resources/change";
import { failureOf } from "../resources/failure";
import type { Live } from "../resources/live";
import { fatesOf, holdsMemory, planRemoval, reportMoves } from "../resources/removals";
import type { Scope } from "../resources/scope";
import { WorldIndex } from "../resources/world-index";
import { type Diagnostic, isError, LettaformError, throwOnErrors } from "../schema/diagnostics";
import { ofKind } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import { handOver, sparingOthers } from "./attachments";
import type { State } from "./examine";
import type { Run } from "./run";

/** What a plan tells the apply about a destruction. */
export interface Verdict {
  /** `forget` takes it out of the state, and leaves the object as it is. A replacement has none. */
  readonly fate?: Removal["action"] | "forget";
  /** The name under which what takes its place looks for its object. */
  readonly heir?: string;
}

export const RENAME_FIRST =
  "Apply the new name first, without -replace and after `untaint`, or give it `renamed_from`.";
const OUTSIDE_HINT = "Outside lettaform, LETTAFORM_FORCE=1 stands for --force. If it only moved, add a `moved` block.";
const FATES = { release: "is released, not deleted", keep: "is detached and kept, not deleted" } as const;

export async function planDestroy(
  run: Run,
  kind: Kind,
  prior: State,
): Promise<Verdict & { diagnostics: Diagnostic[] }> {
  if (run.supervision) return { fate: "forget", diagnostics: [] };
  const { pass } = run;
  const { live, scope } = await locate(run, kind, prior);
  if (!live) return { fate: "forget", diagnostics: [] };
  const subject = subjectOf(live);
  if (isDeclared(run, live)) {
    const message = `${subject} is still declared at another address, so only this address goes.`;
    return { fate: "forget", diagnostics: [{ severity: "warning", message }] };
  }
  const writes = pass.examined.flatMap(({ write }) => write ?? []);
  const removal = removalOf(run, live, scope, [...writes, ...pass.leaving.values()]);
  if (!removal) return { fate: "forget", diagnostics: [] };
  pass.leaving.set(live.id, removal);
  reportMoves(writes, [removal], scope);
  const notes = [
    ...removal.differences.flatMap(({ note }) => note ?? []),
    ...removal.losses.map(({ description }) => description),
  ];
  const title = `${subject} ${removal.action === "delete" ? "is deleted" : FATES[removal.action]}`;
  const told = notes.length > 0 && !scope.diagnostics.some(isError);
  const warning: Diagnostic = { severity: "warning", message: [title, ...notes].join("\n") };
  return {
    fate: removal.action,
    heir: ofKind(writes, "attachment").find(
      ({ action, mark }) => action === "create" && live.kind === "attachment" && mark.agentId === live.mark?.agentId,
    )?.name,
    diagnostics: told ? [...scope.diagnostics, warning] : scope.diagnostics.map(withHint),
  };
}

export async function destroy(run: Run, kind: Kind, prior: State, { fate, heir }: Verdict): Promise<void> {
  if (run.supervision || fate === "forget") return;
  const { live, scope } = await locate(run, kind, prior);
  if (!live) return;
  const subject = subjectOf(live);
  if (isDeclared(run, live) || heir === live.mark?.name) {
    const message = `${subject} is still declared, so it is kept as it is. To start afresh, destroy it first.`;
    return run.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  }
  if (!fate && holdsMemory(live))
    throw new LettaformError(`${subject} would be replaced by one that has learned nothing.`, { hint: RENAME_FIRST });
  if (live.kind === "attachment" && heir && !scope.index.firstMarked(kind, [heir])) return handOver(run, live, heir);
  // The agents whose deletion allowed this one's may be gone by now.
  const options = { ...scope.options, destroy: fate === "delete" };
  const found = removalOf(run, live, { ...scope, options }, run.pass.applied);
  throwOnErrors(scope.diagnostics.map(withHint));
  if (!found) return;
  const removal = found.action === "delete" && kind !== "agent" && fate ? { ...found, action: fate } : found;
  await run.target.remove(removal).catch((error: unknown) => Promise.reject(failureOf(error, removal)));
  run.pass.applied.push(removal);
  run.pass.reading.note(removal);
}

/** For a creation that is planned after the removal that it may be the other half of. */
export function reportMovesSoFar({ pass, stack, options }: Run, write: Write | undefined): Diagnostic[] {
  if (!write || pass.leaving.size === 0) return [];
  const scope = scopeOf(new WorldIndex({ objects: [] }, stack), options);
  reportMoves([write], [...pass.leaving.values()], scope);
  return scope.diagnostics;
}

async function locate(run: Run, kind: Kind, { id }: State): Promise<{ live?: Live; scope: Scope }> {
  const index = await run.pass.reading.forRemoval();
  const live = index.get(kind, id);
  return { live: live?.mark?.stack === run.stack ? live : undefined, scope: scopeOf(index, run.options) };
}

function subjectOf({ kind, mark }: Live): string {
  return `The ${kind.replace("_", " ")} "${mark?.name}"`;
}

function scopeOf(index: WorldIndex, options: Scope["options"]): Scope {
  return { index, options, partial: false, bindings: new Map(), diagnostics: [] };
}

export function isDeclared({ pass }: Run, { id }: Live | State): boolean {
  return pass.examined.some(({ live }) => live?.id === id);
}

/** Terraform removes an object before it updates the agents that used it, so they are taken to be letting go. */
function removalOf({ pass }: Run, live: Live, scope: Scope, changes: readonly Change[]): Removal | undefined {
  const fates = fatesOf(scope, undefined, changes);
  const unchanged = pass.examined.flatMap(({ live, write }) => (live && !write ? live.id : []));
  const outsiders = (used: Live): string[] => [
    ...new Set([...fates.outsiders(used), ...(used.usedBy ?? []).filter((id) => unchanged.includes(id))]),
  ];
  return sparingOthers(planRemoval(live, { ...fates, outsiders }, scope), scope.index);
}

/** With no path it is named by its place, as there is no code left for Terraform to point at. */
function withHint({ path: _path, ...diagnostic }: Diagnostic): Diagnostic {
  const forceable = diagnostic.hint?.includes("--force");
  return forceable ? { ...diagnostic, hint: `${diagnostic.hint}\n${OUTSIDE_HINT}` } : diagnostic;
}
