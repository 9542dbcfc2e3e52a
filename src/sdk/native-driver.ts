// Takes a synthesized stack through the native engine.
import { type EvaluatedStack, evaluateProvider, evaluateStack } from "../engine/terraform-json/evaluate";
import type { Inputs } from "../engine/terraform-json/scope";
import { Sensitive } from "../engine/terraform-json/values";
import { LettaformError, throwOnErrors } from "../schema/diagnostics";
import type { FleetConfig, Lookup } from "../schema/fleet";
import { fillPending, mapStrings, pendingId, pendingKeys } from "../schema/values";
import type { SynthesizedStack } from "../sources/app";
import { loadFleet } from "../sources/load";
import { declaredTarget } from "../sources/secrets";
import type { ChooseOptions } from "../targets/choose";
import type { Target } from "../targets/target";
import {
  type ApplyOptions,
  type DeployedResource,
  deployConfig,
  type PlanOptions,
  planConfig,
  readResources,
} from "./fleet";
import { type Session, startingWith } from "./session";
import type { Outputs, StackDriver, StackValues, Upstream } from "./stack-driver";

export class NativeDriver implements StackDriver {
  /** The target of the last plan, whose reading a deploy may start from. */
  private planned?: Target;

  public constructor(
    protected readonly stack: SynthesizedStack,
    private readonly session: Session,
    private readonly variables: Inputs["variables"],
  ) {}

  public async check(upstream: Upstream): ReturnType<StackDriver["check"]> {
    const evaluated = this.evaluate(upstream, "all");
    const { diagnostics } = await loadFleet(evaluated.fleet, this.session.env, { offline: true });
    return { ...this.valuesOf(evaluated, []), diagnostics };
  }

  /** What it declares, as far as that is known without variables. */
  public declared(upstream: Upstream): FleetConfig {
    return this.evaluate(upstream, "all").fleet;
  }

  public async read(upstream: Upstream): Promise<StackValues> {
    const evaluated = this.evaluate(upstream, "sensitive");
    throwOnErrors(evaluated.fleet.diagnostics ?? []);
    return this.valuesOf(evaluated, await readResources(this.session, evaluated.fleet, this.targetOf(upstream)));
  }

  public async plan(upstream: Upstream, options: PlanOptions): ReturnType<StackDriver["plan"]> {
    const evaluated = this.evaluate(upstream);
    const lookups = evaluated.fleet.lookups.map((lookup) => awaitingCreation(lookup, upstream));
    const fleet = configFor({ ...evaluated.fleet, lookups }, options);
    const keep = (target: Target): boolean => {
      if (target.keepReading) this.planned = target;
      return this.session.keep?.(target) ?? false;
    };
    const session = { ...this.session, keep };
    const { plan, resources } = await planConfig(session, fleet, { ...options, ...this.targetOf(upstream) });
    const coming = comingIn(fleet, resources);
    return { ...this.valuesOf(evaluated, resources), coming, plan, awaits: awaitedBy(fleet, upstream) };
  }

  public async deploy(upstream: Upstream, options: ApplyOptions): ReturnType<StackDriver["deploy"]> {
    const evaluated = this.evaluate(upstream);
    const fleet = configFor(evaluated.fleet, options);
    const [awaited] = awaitedBy(fleet, upstream);
    if (awaited) throw notDeployedYet(this.stack.name, awaited);
    this.planned?.keepReading?.();
    const session = this.planned ? startingWith(this.session, this.planned) : this.session;
    this.forgetReading();
    const result = await deployConfig(session, fleet, { ...options, ...this.targetOf(upstream) });
    return { ...this.valuesOf(evaluated, result.resources), result };
  }

  public forgetReading(): void {
    this.planned = undefined;
  }

  private evaluate(upstream: Upstream, allowUnset?: Inputs["allowUnset"]): EvaluatedStack {
    const evaluated = evaluateStack(this.stack, { ...this.inputs(upstream), allowUnset });
    const diagnostics = [...this.stack.diagnostics, ...(evaluated.fleet.diagnostics ?? [])];
    return { ...evaluated, fleet: { ...evaluated.fleet, diagnostics } };
  }

  private inputs(upstream: Upstream): Inputs {
    const exported = (exports: Outputs): Record<string, unknown> =>
      Object.fromEntries(
        Object.entries(exports).map(([name, { value, sensitive }]) => [name, sensitive ? new Sensitive(value) : value]),
      );
    return {
      env: this.session.env,
      variables: this.variables,
      upstream: new Map([...upstream].map(([stack, { exports }]) => [stack, exported(exports)])),
    };
  }

  private targetOf(upstream: Upstream): ChooseOptions {
    return { declared: declaredTarget(evaluateProvider(this.stack, this.inputs(upstream)), this.session.env) };
  }

  private valuesOf({ outputs, exports }: EvaluatedStack, resources: readonly DeployedResource[]): StackValues {
    const ids = new Map(resources.map(({ key, id }) => [key, id]));
    const idOf = (key: string): string | undefined =>
      key.includes("/") ? undefined : (ids.get(key) ?? pendingId(`${this.stack.name}/${key}`));
    return mapStrings({ outputs, exports }, (text) => fillPending(text, idOf));
  }
}

export function notDeployedYet(stack: string, producer: string): LettaformError {
  return new LettaformError(`The stack ${stack} needs an id that the stack ${producer} has not deployed yet.`, {
    hint: `Name both stacks, or deploy ${producer} first.`,
  });
}

/** Removing a stack goes by its marks, so mistakes in its declarations do not stand in the way. */
function configFor(fleet: FleetConfig, { destroy }: PlanOptions): FleetConfig {
  return destroy ? { ...fleet, declarations: [], lookups: [], diagnostics: [] } : fleet;
}

function awaitedBy({ declarations, lookups }: FleetConfig, upstream: Upstream): string[] {
  if (upstream.size === 0) return [];
  const keys = pendingKeys(JSON.stringify([declarations, lookups])).filter((key) => key.includes("/"));
  return [...new Set(keys.map((key) => key.slice(0, key.indexOf("/"))))];
}

export function comingIn({ declarations }: FleetConfig, resources: readonly DeployedResource[]): Set<string> {
  const labels = new Map(declarations.map(({ key, config }) => [key, "label" in config ? config.label : undefined]));
  const absent = resources.filter(({ id }) => id === undefined);
  return new Set(absent.map(({ key, kind, name }) => `${kind} ${labels.get(key) ?? name}`));
}

/** In a plan, what an earlier stack is about to create cannot be found yet. */
export function awaitingCreation(lookup: Lookup, upstream: Upstream): Lookup {
  const [producer] = [...upstream].find(([, { coming }]) => coming?.has(`${lookup.kind} ${lookup.config.name}`)) ?? [];
  return producer === undefined ? lookup : { ...lookup, config: { id: pendingId(`${producer}/${lookup.key}`) } };
}
