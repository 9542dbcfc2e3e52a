// The calls of one provider instance. The wire's forms end here.
import { setTimeout as sleep } from "node:timers/promises";
import type { Shape } from "../schema/attributes";
import { type Diagnostic, diagnosticsOf, LettaformError, Reporter } from "../schema/diagnostics";
import { LOOKUP, PROVIDER, type ProviderConfig, RESOURCES } from "../schema/resources";
import { UNKNOWN, validateShape } from "../schema/validate";
import { canonicalJson, isPending } from "../schema/values";
import type { State } from "./examine";
import { isWriteOnly, mapLeaves, type Values, valueAt, withoutSecrets } from "./leaves";
import type { Call, Request, WireValue } from "./protocol";
import type { Verdict } from "./removals";
import type { Run } from "./run";
import {
  kindOf,
  LOOKUP_STATE,
  pack,
  stateShape,
  typed,
  unpack,
  upgraded,
  wirePath,
  wireProblems,
  wireSchemas,
} from "./values";

/** Whoever runs the provider: Terraform's launcher, or lettaform. */
export interface Host {
  /** The host itself reports what is wrong with a resource. */
  readonly validates?: boolean;
  configure(config: ProviderConfig): Promise<Run>;
  /** What the handlers have said since it was last asked, if the host cannot show that itself. */
  takeRemarks?(): Diagnostic[];
  shutDown(): Promise<void>;
}

type Reply = Readonly<Record<string, unknown>> & { readonly diagnostics?: readonly Diagnostic[] };

/** How long no other resource must have been planned before a removal is, so that it sees what is still declared. */
const QUIET_MS = 250;

type Verbs = typeof import("./verbs");

// Two launches in three only ask for the schema or validate, and need none of this.
const verbs = (): Promise<Verbs> => import("./verbs");

export class Service {
  /** Undefined while the provider's own config is not known. */
  private run?: Run;
  private underWay = 0;
  private lastActive = 0;
  private stopped = false;

  public constructor(private readonly host: Host) {}

  public async answer(call: Call, request: Request): Promise<object> {
    const { diagnostics = [], ...reply } = await this.reply(call, request).catch(
      (error: unknown): Reply => ({ diagnostics: diagnosticsOf(error), state: request.prior }),
    );
    const remarks = call === "ApplyResourceChange" ? (this.host.takeRemarks?.() ?? []) : [];
    return { ...reply, problems: wireProblems([...diagnostics, ...remarks]) };
  }

  private async reply(call: Call, request: Request): Promise<Reply> {
    switch (call) {
      case "GetProviderSchema":
        return { ...wireSchemas() };
      case "ValidateProviderConfig":
        return validate(PROVIDER, request.config);
      case "ValidateDataResourceConfig":
        return validate(LOOKUP, request.config);
      case "ValidateResourceConfig":
        return this.host.validates ? {} : validate(RESOURCES[kindOf(request.type)].shape, request.config);
      case "ConfigureProvider":
        return this.busy(() => this.configure(request));
      case "UpgradeResourceState":
        return { state: upgraded(kindOf(request.type), request.version, request.stored?.json) };
      case "ReadResource":
        return this.busy(() => this.read(request));
      case "PlanResourceChange":
        return unpack(request.config) ? this.plan(request) : this.planDestroy(request);
      case "ApplyResourceChange":
        return this.apply(request);
      case "ImportResourceState": {
        const kind = kindOf(request.type);
        const state = await (await verbs()).importResource(this.configured(), kind, request.id);
        return { imported: [{ type: request.type, state: pack(stateShape(kind), state) }] };
      }
      case "ReadDataSource": {
        const config = typed(LOOKUP, unpack(request.config));
        const found = await this.busy(async () =>
          (await verbs()).readLookup(this.configured(), kindOf(request.type), config),
        );
        return { state: pack(LOOKUP_STATE, found) };
      }
      case "StopProvider":
        // The writes in flight are finished.
        this.stopped = true;
        return {};
      case "Shutdown":
        await this.host.shutDown();
        return {};
    }
  }

  private async configure({ config: wire }: Request): Promise<Reply> {
    const config = typed(PROVIDER, unpack(wire));
    if (!holdsUnknown(PROVIDER, config) && !isPending(JSON.stringify(config)))
      this.run = await this.host.configure(config);
    return {};
  }

  private async read({ type, prior: state }: Request): Promise<Reply> {
    const prior = priorOf(type, state);
    if (!this.run || !prior) return { state };
    const id = await (await verbs()).currentId(this.run, kindOf(type), prior);
    return { state: pack(stateShape(kindOf(type)), id === undefined ? undefined : { ...unpack(state), id }) };
  }

  private async plan(request: Request): Promise<Reply> {
    const kind = kindOf(request.type);
    const { shape } = RESOURCES[kind];
    const raw = unpack(request.config);
    const config = typed(shape, raw);
    const prior = priorOf(request.type, request.prior);
    const { run } = this;
    const planned = run && (await this.busy(async () => (await verbs()).planChange(run, kind, config, prior)));
    const { id, reference, changes, replaces, heir, diagnostics } = planned ?? { changes: true };
    const kept = { ...withoutSecrets(shape, config), id, reference, revision: prior?.revision };
    const same = !changes && !holdsUnknown(shape, config) && canonicalJson(kept) === canonicalJson(prior);
    const computed = { id: id ?? UNKNOWN, reference: reference ?? UNKNOWN, revision: same ? prior?.revision : UNKNOWN };
    // Another address may still declare what this one was. The second half of the replacement gets the first's note.
    const stays = run && prior && replaces && (await this.onceQuiet(run, ({ isDeclared }) => isDeclared(run, prior)));
    const fate = stays ? "forget" : verdictIn(request).fate;
    return {
      state: pack(stateShape(kind), { ...raw, ...computed }),
      replaces: replaces ? [wirePath("reference")] : [],
      note: fate || heir ? noteOf({ fate, heir }) : undefined,
      diagnostics,
    };
  }

  private async planDestroy({ type, prior: state, planned }: Request): Promise<Reply> {
    const prior = priorOf(type, state);
    const { run } = this;
    if (!run || !prior) return { state: planned };
    const { diagnostics, ...verdict } = await this.onceQuiet(run, ({ planDestroy }) =>
      planDestroy(run, kindOf(type), prior),
    );
    return { state: planned, note: noteOf(verdict), diagnostics };
  }

  private async apply(request: Request): Promise<Reply> {
    if (this.stopped) throw new LettaformError("Interrupted before this was written.");
    const kind = kindOf(request.type);
    const { shape } = RESOURCES[kind];
    const prior = priorOf(request.type, request.prior);
    const planned = unpack(request.planned);
    const run = this.configured();
    const { applyChange, destroy, inTurn } = await verbs();
    if (!planned) {
      if (prior) await inTurn(run, [prior], () => destroy(run, kind, prior, verdictIn(request)));
      return { state: request.planned };
    }
    // The plan has what `ignore_changes` kept, and only the config has the secrets.
    const given = typed(shape, unpack(request.config));
    const config = mapLeaves(shape, typed(shape, planned), (value, leaf, path) =>
      isWriteOnly(leaf) ? valueAt(given, path) : value,
    ) as Values;
    const told = await inTurn(run, [config, prior], () => applyChange(run, kind, config, prior));
    const revision = typeof planned.revision === "number" ? planned.revision : (prior?.revision ?? 0) + 1;
    return { state: pack(stateShape(kind), { ...planned, ...told, revision }) };
  }

  private configured(): Run {
    if (this.run) return this.run;
    throw new LettaformError("The provider's own attributes are not known yet.", {
      hint: "Apply what they come from first, or put that in another stack.",
    });
  }

  private async onceQuiet<T>({ supervision }: Run, work: (loaded: Verbs) => T): Promise<T> {
    while (!supervision && (this.underWay > 0 || Date.now() - this.lastActive < QUIET_MS)) await sleep(QUIET_MS / 5);
    return work(await verbs());
  }

  private async busy<T>(work: () => Promise<T>): Promise<T> {
    this.underWay++;
    try {
      return await work();
    } finally {
      this.underWay--;
      this.lastActive = Date.now();
    }
  }
}

function noteOf(verdict: Verdict): Buffer {
  return Buffer.from(JSON.stringify({ v: 1, ...verdict }));
}

function verdictIn({ note }: Request): Verdict {
  return JSON.parse(Buffer.from(note).toString() || "{}") as Verdict;
}

function validate(shape: Shape, config: WireValue | undefined): Reply {
  const report = new Reporter([], { where: "" });
  validateShape(shape, typed(shape, unpack(config)), report);
  return { diagnostics: report.diagnostics };
}

function priorOf(type: string, wire: WireValue | undefined): State | undefined {
  const raw = unpack(wire);
  return raw && (typed(stateShape(kindOf(type)), raw) as State);
}

function holdsUnknown(shape: Shape, config: Values): boolean {
  let found = false;
  mapLeaves(shape, config, (value) => {
    found ||= value === UNKNOWN;
  });
  return found;
}
