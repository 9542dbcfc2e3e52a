// Terraform's verbs for a resource that the code declares.
import type { Difference, Write } from "../resources/change";
import { isAdoptable } from "../resources/claims";
import { failureOf } from "../resources/failure";
import { type Diagnostic, isError, LettaformError, Reporter, throwOnErrors } from "../schema/diagnostics";
import type { Kind } from "../schema/resources";
import { canonicalJson, showPending } from "../schema/values";
import { examine, type State } from "./examine";
import type { Values } from "./leaves";
import { find } from "./lookups";
import { parseReference } from "./reference";
import { RENAME_FIRST, reportMovesSoFar } from "./removals";
import type { Examined, Run } from "./run";
import { isPlaceholder } from "./stand-ins";

const LONGEST_SHOWN = 60;

export interface Planned {
  /** Undefined where it is not known. */
  readonly id?: string;
  readonly reference?: string;
  readonly changes: boolean;
  readonly replaces?: boolean;
  readonly heir?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Its id, if it is still there. What differs is for the plan to find, so no live text ever enters the state. */
export async function currentId(run: Run, kind: Kind, { id, reference }: State): Promise<string | undefined> {
  const known = parseReference(reference);
  if (!known || known.carried()?.inlined) return id;
  const own = await run.pass.reading.own();
  if (own.get(kind, id)?.mark?.stack === run.stack) return id;
  // What was restored from a backup has its mark, and a new id.
  return own.firstMarked(kind, [known.name])?.id;
}

export async function planChange(run: Run, kind: Kind, config: Values, prior: State | undefined): Promise<Planned> {
  // Before a destroy Terraform plans once as usual, and that must work when the files and secrets are gone.
  if (run.options.destroy) return { id: prior?.id, reference: prior?.reference, changes: false, diagnostics: [] };
  const examined = await examine(run, kind, config, prior);
  const { desired, live, reference, write, replaces, guessed } = examined;
  const found = [...examined.diagnostics, ...enter(run, examined)];
  const stopped = found.some(isError);
  const id = stopped ? prior?.id : guessed.length > 0 && (!prior || kind === "mcp_server") ? undefined : examined.id;
  // To a provider the second half of a replacement looks like any creation.
  const heir = prior ? undefined : (live?.mark?.name ?? desired?.name);
  const planned = { id, reference, replaces, heir, changes: write !== undefined || stopped };
  if (run.supervision) return { ...planned, diagnostics: run.supervision === "applying" ? found.filter(isError) : [] };

  const news = found.filter((diagnostic) => isError(diagnostic) || isNews(run, diagnostic));
  return { ...planned, diagnostics: [...news, ...(write?.live && !stopped ? [describe(write)] : [])] };
}

/** Returns its id and reference. Throws unless the target then holds what is declared. */
export async function applyChange(run: Run, kind: Kind, config: Values, prior: State | undefined): Promise<Values> {
  const examined = await examine(run, kind, config, prior);
  const { declaration, reference, write, redact } = examined;
  const { key } = declaration;
  throwOnErrors(examined.diagnostics);
  if (!write) return { id: examined.id, reference };
  // A tool may be declared more than once.
  const id = await run.pass.reading.cache.once(["write", key], async () => {
    run.onChange?.(write, "started");
    try {
      const live = await run.target.write(write);
      run.pass.written.set(key, live);
      run.pass.applied.push(write);
      run.pass.reading.note(write, live);
      run.onChange?.(write, "done");
      return live.id;
    } catch (error) {
      run.onChange?.(write, "failed");
      throw failureOf(error, write, redact);
    }
  });
  return { id, reference };
}

/** Takes an id, or a name. */
export async function importResource(run: Run, kind: Kind, given: string): Promise<State> {
  const own = await run.pass.reading.own();
  const marked = own.firstMarked(kind, [given]) ?? own.get(kind, given);
  const live = marked ?? (await find(run, kind, { id: given }).catch(() => find(run, kind, { name: given })));
  if (live.mark?.stack !== run.stack && !isAdoptable(live)) {
    throw new LettaformError(`${live.id} belongs to the stack "${live.mark?.stack}".`, {
      hint: "Refer to it with a data source, or give the provider that stack's name.",
    });
  }
  const [name, agent] = (live.mark?.name ?? live.name).split("/").reverse();
  return { id: live.id, name, agent };
}

/** Adds it to the pass, and says what is wrong with it beside the others. */
function enter(run: Run, examined: Examined): Diagnostic[] {
  const { pass } = run;
  const { declaration, desired, live } = examined;
  const earlier = pass.byKey.get(declaration.key);
  const sameCode = (other: Examined): boolean =>
    canonicalJson({ ...other.desired?.spec, renamed_from: null }) ===
    canonicalJson({ ...desired?.spec, renamed_from: null });
  // Terraform plans a replacement twice: first as an update, then as a creation.
  const isReplacement = earlier?.hasPrior && !examined.hasPrior && sameCode(earlier);
  if (earlier && isReplacement) pass.examined.splice(pass.examined.indexOf(earlier), 1);
  pass.examined.push(examined);
  pass.byKey.set(declaration.key, examined);
  if (!desired) return [];
  run.declared.set(declaration.key, desired);

  const diagnostics: Diagnostic[] = [];
  const report = new Reporter(diagnostics, desired.origin);
  const subject = `${desired.kind.replace("_", " ")} "${desired.name}"`;
  if (earlier && !isReplacement && !isPlaceholder(desired.name) && !(desired.kind === "tool" && sameCode(earlier))) {
    report.error(["name"], `The ${subject} is declared twice in the stack "${run.stack}".`);
  }
  if (isReplacement && earlier.live && !live)
    report.error(["name"], `The ${subject} cannot be renamed and replaced at once.`, RENAME_FIRST);
  if (live && pass.leaving.has(live.id)) {
    report.error(
      [],
      `This plan destroys the ${subject} at another address, and declares it here.`,
      "If it moved, add a `moved` block. Otherwise take the other address out with `state rm`.",
    );
  }
  return [...diagnostics, ...reportMovesSoFar(run, examined.write)];
}

function isNews({ pass }: Run, { where, message }: Diagnostic): boolean {
  const before = pass.said.size;
  return pass.said.add(`${where} ${message}`).size > before;
}

/** Terraform shows how the code changed. This shows how the object will, without any text that the target holds. */
function describe({ kind, name, action, differences, losses }: Write): Diagnostic {
  const line = ({ field, before, after, drift, note }: Difference): string => {
    const sign =
      before === undefined && after !== undefined ? "+" : after === undefined && before !== undefined ? "-" : "~";
    const isText = /(content|prompt)$|^memory/.test(field) || (after ?? before ?? "").length > LONGEST_SHOWN;
    const value = isText ? undefined : showPending(after ?? before ?? "").replace(/\p{Cc}/gu, " ");
    const remarks = [value, drift && "(drift: changed outside the code)", note && `(${note})`];
    return `  ${sign} ${[field, ...remarks].filter(Boolean).join(" ")}`;
  };
  const title = `${action === "adopt" ? "Adopting" : "Changes to"} the ${kind.replace("_", " ")} "${name}"`;
  const lines = [title, ...differences.map(line), ...losses.map(({ description }) => `  ! ${description}`)];
  return { severity: "warning", message: lines.join("\n") };
}
