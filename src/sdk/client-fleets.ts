// The client's methods that plan, deploy and destroy.
import { ROLLOUT_KEYS } from "../engine/rollout/options";
import { type Diagnostic, LettaformError } from "../schema/diagnostics";
import type { InMemoryApp } from "../sources/app";
import { type DeployAppOptions, deployApp, destroyApp, planApp, type StackPlan, type StackResult } from "./app";
import { checkArguments, checkKeys } from "./arguments";
import { type FleetConfig, FleetConfigBuilder } from "./builder";
import { type CallOptions, ClientBase, untilAborted } from "./client-base";
import type { ApplyOptions, DeployResult, PlanSummary } from "./fleet";
import type { Session } from "./session";
import { applyYaml, destroyYaml, planYaml, type YamlApplyOptions } from "./yaml";

/** A cdktf `App`, or the command or file that makes one. `{}` is the app that cdktf.json names. */
export type AppSource = InMemoryApp | { readonly app?: string | InMemoryApp };
export type YamlSource = { readonly path: string } | { readonly text: string } | { readonly config: FleetConfig };
export type AppCallOptions = Omit<DeployAppOptions, "app" | "seedsAreCopies" | "driver"> & CallOptions;
export type YamlCallOptions = YamlApplyOptions & CallOptions;

export interface FleetOptions extends Omit<YamlCallOptions, "scope"> {
  /** Only plan. */
  readonly dryRun?: boolean;
  /** lettactl's name for `agent`. */
  readonly agentPattern?: string;
  /** lettactl's name for `root`. */
  readonly rootPath?: string;
  /** Only the agents with all of these tags, as a list or with commas between them. */
  readonly scope?: string | readonly string[];
}

/** Names of agents. After a dry run, they say what a deploy would do. */
export interface FleetResult extends Omit<DeployResult, "status"> {
  readonly status: DeployResult["status"] | "planned";
  /** Ids by name, of those that exist. */
  readonly agents: Readonly<Record<string, string>>;
  readonly created: readonly string[];
  readonly updated: readonly string[];
  readonly unchanged: readonly string[];
}

/** A deploy that began and did not end well. Running it again finishes it. */
export class DeployError extends LettaformError {
  public override readonly name: string = "DeployError";

  /** `results` has one entry for each stack that was reached. */
  public constructor(
    diagnostics: readonly Diagnostic[],
    public readonly results: readonly DeployResult[],
    options?: { readonly cause?: unknown },
  ) {
    super(diagnostics, options);
  }
}

const COMMON_KEYS = [
  ...ROLLOUT_KEYS,
  ...["signal", "onProgress", "onResult", "approve", "adopt", "force", "prefer", "bestEffort", "parallelism"],
];
const APP_KEYS = [...COMMON_KEYS, "stacks", "variables", "engine", "destroy"];
const YAML_KEYS = [...COMMON_KEYS, "root", "stack", "agent", "scope", "match", "pruneAgents", "manifest"];

export class FleetClient extends ClientBase {
  /** Writes nothing. */
  public plan(source: YamlSource, options?: YamlCallOptions): Promise<PlanSummary>;
  public plan(source: AppSource, options?: AppCallOptions): Promise<StackPlan[]>;
  public async plan(source: YamlSource | AppSource, options: YamlCallOptions = {}): Promise<PlanSummary | StackPlan[]> {
    const session = this.#open(source, options);
    if (isYaml(source)) return (await untilAborted(planYaml(session, source, options), session.signal)).plan;
    return untilAborted(planApp(session, { ...options, app: appOf(source) }), session.signal);
  }

  /** Asks no one unless given `approve`. Throws a DeployError if it fails after it has begun to write. */
  public deploy(source: YamlSource, options?: YamlCallOptions): Promise<DeployResult>;
  public deploy(source: AppSource, options?: AppCallOptions): Promise<StackResult[]>;
  public deploy(source: YamlSource | AppSource, options: YamlCallOptions = {}): Promise<DeployResult | StackResult[]> {
    return this.#write(source, options, applyYaml, deployApp);
  }

  /** Agents and archives go only with `force`, or a removal policy that allows it. */
  public destroy(source: YamlSource, options?: Omit<YamlCallOptions, "match">): Promise<DeployResult>;
  public destroy(source: AppSource, options?: AppCallOptions): Promise<StackResult[]>;
  public destroy(source: YamlSource | AppSource, options: YamlCallOptions = {}): Promise<DeployResult | StackResult[]> {
    return this.#write(source, options, destroyYaml, destroyApp);
  }

  public createFleetConfig(): FleetConfigBuilder {
    return new FleetConfigBuilder();
  }

  public deployFleet(config: FleetConfig, options?: FleetOptions): Promise<FleetResult> {
    return this.#deployAgents({ config }, options);
  }

  public deployFromYaml(path: string, options?: FleetOptions): Promise<FleetResult> {
    return this.#deployAgents({ path }, options);
  }

  public deployFromYamlString(text: string, options?: FleetOptions): Promise<FleetResult> {
    return this.#deployAgents({ text }, options);
  }

  async #deployAgents(source: YamlSource, given: FleetOptions = {}): Promise<FleetResult> {
    const scope =
      typeof given?.scope === "string" ? given.scope.split(",").flatMap((tag) => tag.trim() || []) : given?.scope;
    checkArguments(
      `${Object.keys(source)}, options`,
      Object.values(source)[0],
      scope === undefined ? given : { ...given, scope },
    );
    checkKeys(given, [...YAML_KEYS, "dryRun", "agentPattern", "rootPath"]);
    const { dryRun, agentPattern, rootPath, ...rest } = given;
    const options = { agent: agentPattern, root: rootPath, ...rest, scope };
    if (!dryRun) return byAgent(await this.deploy(source, options));
    const session = this.session(options);
    const planned = await untilAborted(planYaml(session, source, options), session.signal);
    return byAgent({ ...planned, status: "planned", failed: [], skipped: [], errors: [] });
  }

  async #write(
    source: YamlSource | AppSource,
    given: YamlCallOptions,
    onYaml: (session: Session, input: YamlSource, options: YamlApplyOptions) => Promise<DeployResult>,
    onApp: (session: Session, options: DeployAppOptions) => Promise<StackResult[]>,
  ): Promise<DeployResult | StackResult[]> {
    const session = this.#open(source, given);
    let writing = false;
    const approve: ApplyOptions["approve"] = async (plan, again) => {
      const approved = (await given.approve?.(plan, again)) ?? !given.approve;
      writing ||= approved;
      return approved;
    };
    const options = { ...given, approve };
    const work = isYaml(source) ? onYaml(session, source, options) : onApp(session, { ...options, app: appOf(source) });
    const result = await untilAborted<DeployResult | StackResult[]>(work, session.signal, () => writing);
    throwOnFailure([result].flat(), session.signal);
    return result;
  }

  #open(source: YamlSource | AppSource, options: YamlCallOptions): Session {
    const keys = typeof source === "object" && source !== null ? Object.keys(source) : [""];
    const isOne = keys.length <= 1 && keys.every((key) => ["app", "path", "text", "config"].includes(key));
    if (!isOne && !isApp(source)) {
      throw new LettaformError("Give an App, or one of { app }, { path }, { text } and { config }.");
    }
    checkArguments("source, options", isApp(source) ? {} : source, options);
    checkKeys(options, isYaml(source) ? YAML_KEYS : APP_KEYS);
    return this.session(options);
  }
}

function isApp(source: unknown): source is InMemoryApp {
  return typeof (source as Partial<InMemoryApp> | undefined)?.synth === "function";
}

function isYaml(source: YamlSource | AppSource): source is YamlSource {
  return !isApp(source) && ["path", "text", "config"].some((key) => key in source);
}

function appOf(source: AppSource): string | InMemoryApp | undefined {
  return isApp(source) ? source : source.app;
}

function throwOnFailure(results: readonly DeployResult[], signal?: AbortSignal): void {
  const problems = results.flatMap(({ status, errors, calibrated = [], checks = [] }): Diagnostic[] => [
    ...errors,
    ...calibrated.flatMap(({ agent, error }) => (error ? problem(error, agent.name) : [])),
    ...checks.flatMap(({ agent, passed, message, pattern, error }) =>
      passed
        ? []
        : problem(error ?? `The reply to ${JSON.stringify(message)} does not match /${pattern}/.`, agent.name),
    ),
    ...(status === "failed" && errors.length === 0 ? [problem("The deploy was interrupted.")] : []),
  ]);
  if (problems.length > 0) throw new DeployError(problems, results, signal?.aborted ? { cause: signal.reason } : {});
}

function problem(message: string, where?: string): Diagnostic {
  return { severity: "error", where, message };
}

function byAgent(result: Omit<FleetResult, "agents" | "created" | "updated" | "unchanged">): FleetResult {
  const changes = result.status === "declined" ? [] : result.plan.changes.filter(({ kind }) => kind === "agent");
  const named = (...actions: string[]): string[] =>
    changes.filter(({ action }) => actions.includes(action)).map(({ name }) => name);
  const changed = new Set(changes.map(({ name }) => name));
  const existing = [...result.resources, ...changes.filter(({ action }) => action === "update")].flatMap(
    ({ kind, name, id }) => (kind === "agent" && id !== undefined ? [[name, id] as const] : []),
  );
  const agents = Object.fromEntries(existing);
  const unchanged = Object.keys(agents).filter((name) => !changed.has(name));
  return { ...result, agents, created: named("create"), updated: named("update", "adopt"), unchanged };
}
