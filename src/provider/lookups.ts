// Data sources.
import { lookUp } from "../resources/claims";
import type { Live } from "../resources/live";
import type { Scope } from "../resources/scope";
import { throwOnErrors } from "../schema/diagnostics";
import type { Fleet, Lookup } from "../schema/fleet";
import type { Kind, LookupConfig } from "../schema/resources";
import { isPending } from "../schema/values";
import type { Values } from "./leaves";
import { lookupOf } from "./reference";
import type { Run } from "./run";
import { PENDING } from "./stand-ins";

export async function readLookup(run: Run, kind: Kind, config: LookupConfig): Promise<Values> {
  // What is missing may be about to come from another stack, and lettaform says so if it is not.
  const lenient = run.supervision === "planning" || (run.options.bestEffort === true && !(await canLookUp(run, kind)));
  const wanted = config.id ?? config.name ?? "";
  const live = isPending(wanted)
    ? undefined
    : await find(run, kind, config).catch((error: unknown) => (lenient ? undefined : Promise.reject(error)));
  const lookup = live ? lookupOf(kind, live.id) : { ...lookupOf(kind, PENDING + wanted), config };
  run.pass.lookups.set(lookup.key, lookup);
  return { id: live?.id ?? config.id ?? PENDING, name: config.name ?? live?.name ?? PENDING, reference: lookup.key };
}

/** Throws unless there is exactly one. */
export async function find(run: Run, kind: Kind, config: LookupConfig): Promise<Live> {
  const lookup: Lookup = { ...lookupOf(kind, config.id ?? config.name ?? ""), config };
  const fleet = fleetOf(run, lookup);
  throwOnErrors((await run.target.adapt(fleet, {})).diagnostics);
  const index = await run.pass.reading.of(fleet);
  const scope: Scope = { index, options: run.options, partial: true, bindings: new Map(), diagnostics: [] };
  const live = lookUp(lookup, fleet, scope);
  throwOnErrors(scope.diagnostics);
  return live as Live;
}

async function canLookUp(run: Run, kind: Kind): Promise<boolean> {
  return (await run.target.adapt(fleetOf(run, lookupOf(kind, PENDING)), run.options)).fleet.lookups.length > 0;
}

function fleetOf({ stack }: Run, lookup: Lookup): Fleet {
  return { stack, partial: true, resources: [], lookups: [lookup], redact: (text) => text };
}
