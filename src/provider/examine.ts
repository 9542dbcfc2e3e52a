// Plans one resource as a small fleet, by the rules that the native engine plans a whole one with.
import { checkAvailability } from "../resources/availability";
import { bindFleet, isAdoptable } from "../resources/claims";
import type { Live } from "../resources/live";
import { planResource } from "../resources/plan";
import type { Binding, Scope } from "../resources/scope";
import type { WorldIndex } from "../resources/world-index";
import { type Diagnostic, diagnosticsOf, isError, type Origin, Reporter, throwOnErrors } from "../schema/diagnostics";
import type { Declaration, Desired, Fleet, Lookup } from "../schema/fleet";
import { type Kind, RESOURCES } from "../schema/resources";
import { canonicalJson } from "../schema/values";
import { loadFleet } from "../sources/load";
import { sparingOthers } from "./attachments";
import { mapLeaves, type Values, withoutSecrets } from "./leaves";
import { keyOf, lookupOf, parseReference, type Reference, referenceOf } from "./reference";
import type { Examined, Run } from "./run";
import { isIdentifying, isPlaceholder, PENDING, placeholderName, withRenames, withStandIns } from "./stand-ins";

/** A resource as the state holds it. One that was only imported has no reference yet. */
export type State = Values & { readonly id: string; readonly reference?: string; readonly revision?: number };

interface Loaded {
  readonly declaration: Declaration;
  readonly references: readonly Reference[];
  readonly desired?: Desired;
  readonly diagnostics: readonly Diagnostic[];
  readonly redact: Fleet["redact"];
}

/** Never throws: what stops it is among its diagnostics. */
export async function examine(run: Run, kind: Kind, given: Values, prior: State | undefined): Promise<Examined> {
  const { shape } = RESOURCES[kind];
  const { config, unknown, guessed } = withStandIns(shape, given, prior, (to, before) =>
    guessReference(run, to, before),
  );
  const loaded = await load(run, kind, withRenames(shape, config, prior));
  const { declaration, desired, redact } = loaded;
  const base = { declaration, desired, guessed, unsure: unknown.length > 0, redact, hasPrior: prior !== undefined };
  if (!desired || loaded.diagnostics.some(isError))
    return { ...base, reference: declaration.key, diagnostics: loaded.diagnostics };

  const diagnostics = [...loaded.diagnostics];
  try {
    const referents = await Promise.all(loaded.references.map((reference) => declarationOf(run, reference)));
    const resources = referents.filter((referent) => referent !== undefined);
    const lookups = loaded.references.flatMap(({ isLookup, kind, name }) => (isLookup ? lookupOf(kind, name) : []));
    const adapted = await run.target.adapt(
      { stack: run.stack, partial: true, resources: [...resources, desired], lookups, redact },
      run.options,
    );
    diagnostics.push(...adapted.diagnostics.map((diagnostic) => placed(diagnostic, desired.origin)));

    const inlined = adapted.fleet.inlined?.get(desired.key);
    // On REST an agent may have to upload a folder's files again.
    const carries = inlined !== undefined || kind === "folder";
    const { renamed_from: _former, agent_renamed_from: _formerAgent, ...lasting } = withoutSecrets(shape, config);
    const unnamed = carries ? unknown.length > 0 : guessed.some(isIdentifying) || isPlaceholder(desired.name);
    const reference = unnamed
      ? undefined
      : referenceOf(desired.key, carries ? { config: lasting, inlined: inlined && true } : undefined);
    if (inlined && !run.supervision && canonicalJson(withoutSecrets(shape, config)) !== canonicalJson(config)) {
      new Reporter(diagnostics, desired.origin).error(
        [],
        "On the runtime each agent gets its own copy of this, and Terraform cannot hand it a write-only value.",
        "Give the secret as `env`, or deploy with `lettaform deploy`.",
      );
    }
    if (inlined || diagnostics.some(isError))
      return { ...base, reference, id: guessed.some(isIdentifying) ? undefined : inlined?.id, diagnostics };

    const former = parseReference(prior?.reference);
    const replaces = former !== undefined && ![desired.name, ...desired.formerNames].includes(former.name);
    const planned = await plan(run, loaded, adapted.fleet, replaces ? undefined : prior, diagnostics);
    return { ...base, ...planned, reference, replaces, diagnostics };
  } catch (error) {
    return { ...base, reference: declaration.key, diagnostics: [...diagnostics, ...diagnosticsOf(error)] };
  }
}

async function plan(
  run: Run,
  { declaration: { key, kind }, references }: Loaded,
  adapted: Fleet,
  prior: State | undefined,
  diagnostics: Diagnostic[],
): Promise<Pick<Examined, "live" | "write" | "id">> {
  const desired = adapted.resources.find((each) => each.key === key) as Desired;
  const others = adapted.resources.filter((each) => each !== desired);
  const fleet = { ...adapted, resources: [desired] };
  // Importing an object is consent to adopting it.
  const adoptedId = prior && !prior.reference ? prior.id : run.pass.adoptions.get(key);
  const adopt = run.options.adopt === true || adoptedId !== undefined;
  const index = await run.pass.reading.of(
    {
      resources: [desired, ...others.filter((other) => !run.declared.has(other.key))],
      lookups: [...fleet.lookups, ...(adoptedId && kind !== "attachment" ? [lookupOf(kind, adoptedId)] : [])],
      leftOut: others,
    },
    adopt,
    [...references.map(({ name }) => name), ...(prior ? [prior.id] : [])],
  );

  const scope: Scope = { index, options: { ...run.options, adopt }, partial: false, bindings: new Map(), diagnostics };
  checkAvailability({ ...fleet, leftOut: others }, index, diagnostics, run.options);
  const adopted = index.get(kind, adoptedId);
  const takesOver = adopted && isAdoptable(adopted) && !index.firstMarked(kind, [desired.name]) && kind !== "tool";
  bindFleet({ ...fleet, resources: takesOver ? [] : [desired] }, scope);
  if (takesOver) scope.bindings.set(key, { desired, live: adopted });
  for (const reference of references) {
    if (!reference.isLookup) scope.bindings.set(reference.key, bindingOf(run, reference, index));
  }

  const live = scope.bindings.get(key)?.live;
  if (live?.id !== prior?.id && index.get(kind, prior?.id) && (live || kind === "tool")) {
    new Reporter(diagnostics, desired.origin).error(
      [],
      `The state holds ${prior?.id} here, but "${desired.name}" is ${live?.id ?? "not its name"}.`,
      "Choose another name, or rename the other one first.",
    );
  }
  const write = diagnostics.some(isError) ? undefined : sparingOthers(planResource(desired, scope), index);
  // An MCP server may have to be registered anew.
  const mayGetNewId = write?.action === "create" || (write?.kind === "mcp_server" && write.work.connectionChanged);
  return { live, write, id: mayGetNewId ? undefined : live?.id };
}

function bindingOf({ pass, declared }: Run, { key, kind, name }: Reference, index: WorldIndex): Binding {
  const desired = declared.get(key);
  const written = pass.written.get(key);
  if (written) return { desired, live: written };
  const { live, write } = pass.byKey.get(key) ?? {};
  const toolsPending = write?.kind === "mcp_server" && write.work.connectionChanged;
  return { desired, live: live ?? (index.firstMarked(kind, [name]) as Live | undefined), toolsPending };
}

/** Undefined for what the target alone tells enough of. */
async function declarationOf(run: Run, { key, kind, isLookup, carried }: Reference): Promise<Desired | undefined> {
  if (isLookup || run.declared.has(key)) return run.declared.get(key);
  const config = carried()?.config;
  if (!config) return undefined;
  const { desired, diagnostics } = await load(run, kind, config);
  throwOnErrors(diagnostics.map(({ path: _path, ...elsewhere }) => elsewhere));
  return desired;
}

function load(run: Run, kind: Kind, given: Values): Promise<Loaded> {
  return run.pass.reading.cache.once(["load", kind, given], async () => {
    const references = new Map<string, Reference>();
    const config = mapLeaves(RESOURCES[kind].shape, given, (value, leaf) => {
      const reference = leaf.type === "string" && leaf.refersTo ? parseReference(value) : undefined;
      if (reference) references.set(reference.key, reference);
      return reference?.key ?? value;
    });
    const subject = `the ${kind.replace("_", " ")}`;
    const origin = { where: typeof given.name === "string" ? `${subject} "${given.name}"` : subject };
    // A tool whose source is not known yet goes by this key.
    const unnamed = { key: placeholderName(), kind, origin, config } as Declaration;
    const lookups = [...references.values()].map(({ key, kind, name }): Lookup => ({ ...lookupOf(kind, name), key }));
    const { stack, root, context } = run;
    const { fleet, diagnostics } = await loadFleet({ stack, root, declarations: [unnamed], lookups }, context.env, {
      alone: true,
    });
    const [loaded] = fleet.resources;
    const key = keyOf(kind, loaded?.name ?? unnamed.key);
    const desired = loaded && { ...loaded, key };
    return {
      declaration: { ...unnamed, key },
      references: [...references.values()],
      desired,
      diagnostics,
      redact: fleet.redact,
    };
  });
}

/** The one that it was, or else the only one of that kind whose reference is not known. */
function guessReference({ pass }: Run, kind: string, before: unknown): string | undefined {
  const former = parseReference(before);
  if (former && (former.isLookup || pass.byKey.has(former.key))) return former.key;
  if (kind === "agent") return lookupOf(kind, PENDING).key;
  const [only, other] = pass.examined.filter(({ declaration, reference }) => declaration.kind === kind && !reference);
  return other ? undefined : only?.declaration.key;
}

/** A path means something only in the resource that Terraform asked about. */
function placed(diagnostic: Diagnostic, { where }: Origin): Diagnostic {
  return diagnostic.where?.startsWith(where) ? diagnostic : { ...diagnostic, path: undefined };
}
