// One plan of a stack that Terraform runs: its saved plan, and ours of the whole fleet that it showed the provider.
import { makePlan } from "../engine/deploy";
import { prepareStage, type Stage } from "../engine/rollout/stage";
import { type ChangeSummary, type PlanSummary, summarize } from "../engine/summary";
import {
  isIdle,
  isLetta,
  type ResourceChange,
  resourcesIn,
  type ShownPlan,
  summarizeResource,
} from "../engine/terraform/changes";
import { bodyOf } from "../engine/terraform-json/document";
import { originAt } from "../engine/terraform-json/evaluate";
import { parseReference } from "../provider/reference";
import type { Examined, Run } from "../provider/run";
import type { SharedReading } from "../provider/shared-reading";
import { withoutPlaceholders } from "../provider/stand-ins";
import type { Plan } from "../resources/plan";
import type { Diagnostic } from "../schema/diagnostics";
import type { Declaration, FleetConfig, Lookup } from "../schema/fleet";
import { RESOURCES } from "../schema/resources";
import { terraformType } from "../schema/terraform";
import { mapStrings } from "../schema/values";
import { awaitingCreation } from "./native-driver";
import type { Upstream } from "./stack-driver";

/** The part of a stack that one configuration of the provider holds. */
export interface FleetPlan {
  readonly run: Run;
  readonly config: FleetConfig;
  /** By the key in `config`. */
  readonly examined: ReadonlyMap<string, Examined>;
  readonly stage: Stage;
  readonly plan: Plan;
  readonly reading: SharedReading;
}

export type Places = (address: string) => string | undefined;

export async function planFleetOf(run: Run, shown: ShownPlan, placeOf: Places, upstream: Upstream): Promise<FleetPlan> {
  const { pass, stack, root } = run;
  const addresses = addressesIn(shown);
  const examined = new Map<string, Examined>();
  const declarations = pass.examined.map((each, index): Declaration => {
    const { declaration, reference } = each;
    const key = examined.has(declaration.key) ? `${declaration.key} ${index}` : declaration.key;
    examined.set(key, each);
    const candidates = addresses.get(reference ? declaration.key : terraformType(declaration.kind)) ?? [];
    const address = reference || candidates.length === 1 ? candidates.shift() : undefined;
    return {
      ...declaration,
      key,
      origin: address ? originAt(placeOf(address) ?? address, RESOURCES[declaration.kind].shape) : declaration.origin,
    };
  });
  const lookups = [...pass.lookups.values()].map((lookup): Lookup => awaitingCreation(lookup, upstream));
  return replan({ run, config: { stack, root, declarations, lookups }, examined }, pass.reading);
}

export async function replan(
  part: Omit<FleetPlan, "stage" | "plan" | "reading">,
  reading: SharedReading,
): Promise<FleetPlan> {
  const { target, context, options } = part.run;
  const shared = { ...options, cache: reading.cache };
  const stage = await prepareStage(part.config, target, context, shared);
  const withGuesses = (plan: Plan): Plan => ({ ...plan, undecided: undecidedIn(plan, part.examined) });
  const describe = (plan: Plan): readonly Diagnostic[] => stage.prepared.describe?.(withGuesses(plan)) ?? [];
  const plan = withGuesses(await makePlan({ ...stage.prepared, describe }, target, stage.options));
  return { ...part, stage, plan, reading };
}

/** An agent holds an MCP server by its tools. */
function undecidedIn({ scope }: Plan, examined: FleetPlan["examined"]): Map<string, string[]> {
  return new Map(
    [...examined].flatMap(([key, each]) => {
      const live = scope.bindings.get(key)?.live;
      const held = live?.kind === "mcp_server" ? live.tools : live ? [live] : [];
      return held.map(({ id }) => [id, guessedFields(each)] as const);
    }),
  );
}

function guessedFields(examined: Examined | undefined): string[] {
  return (examined?.guessed ?? []).map((path) => path.join(".").replace(/\.text$/, ""));
}

/** Our resources' addresses by key, or by type where the key is not known yet. */
function addressesIn(shown: ShownPlan): Map<string, string[]> {
  const addresses = new Map<string, string[]>();
  for (const { address, type, change } of resourcesIn(shown).filter(isLetta)) {
    const key = parseReference(bodyOf(change.after).reference)?.key ?? type;
    if (change.after) addresses.set(key, [...(addresses.get(key) ?? []), address]);
  }
  return addresses;
}

export interface Whole {
  readonly stack: string;
  readonly engine: string;
  readonly shown: ShownPlan;
  readonly diagnostics: readonly Diagnostic[];
  readonly placeOf: Places;
}

export function summarizeWhole(
  { stack, engine, shown, diagnostics, placeOf }: Whole,
  fleets: readonly FleetPlan[],
): PlanSummary {
  const parts = fleets.map(summarizeFleet);
  // Until the provider's own attributes are known, Terraform's word on its resources is all there is.
  const others = resourcesIn(shown).filter((resource) => !isLetta(resource) || isUnplanned(resource, fleets));
  return {
    stack: parts[0]?.stack ?? stack,
    target: [...new Set(parts.map(({ target }) => target))].join(" and ") || engine,
    changes: [
      ...others.flatMap((resource) => summarizeResource(resource, placeOf(resource.address))),
      ...parts.flatMap(({ changes }) => changes),
    ],
    unchanged: parts.reduce((total, { unchanged }) => total + unchanged, others.filter(isIdle).length),
    diagnostics: [...diagnostics, ...parts.flatMap((part) => part.diagnostics)],
  };
}

function isUnplanned({ type, change }: ResourceChange, fleets: readonly FleetPlan[]): boolean {
  if (fleets.length === 0) return true;
  if (!change.after || bodyOf(change.after).reference !== undefined) return false;
  const unsure = fleets.flatMap(({ examined }) => [...examined.values()]).filter(({ reference }) => !reference);
  return !unsure.some(({ declaration }) => terraformType(declaration.kind) === type);
}

/** What was planned with a guess for a value may change after all, and the plan must say so. */
function summarizeFleet({ run, plan, examined }: FleetPlan): PlanSummary {
  const summary = summarize(plan, run.target.label);
  const changes = new Map<unknown, ChangeSummary>(
    plan.changes.map((change, index) => [
      "desired" in change ? change.desired.key : change,
      summary.changes[index] as ChangeSummary,
    ]),
  );
  for (const { key, kind, name, origin } of plan.fleet.resources) {
    const fields = guessedFields(examined.get(key));
    if (fields.length === 0) continue;
    const id = plan.scope.bindings.get(key)?.live?.id;
    const change = changes.get(key) ?? {
      action: "update",
      kind,
      name,
      id,
      where: origin.where,
      differences: [],
      losses: [],
    };
    const differences = [
      ...change.differences.filter(({ field }) => !fields.includes(field)),
      ...fields.map((field) => ({ field, after: "(known after deploy)" })),
    ];
    changes.set(key, { ...change, differences });
  }
  const unchanged = summary.unchanged - (changes.size - plan.changes.length);
  return mapStrings({ ...summary, changes: [...changes.values()], unchanged }, withoutPlaceholders);
}
