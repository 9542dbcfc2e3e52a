// Validate, plan and apply a fleet in lettactl's YAML.
import { resolve } from "node:path";
import { inStages, plannedStage, type RolloutOptions, rolloutOptions } from "../engine/rollout/options";
import { type FleetInput, readFleetFile } from "../fleetfile/read";
import {
  type Diagnostic,
  describeDiagnostic,
  isError,
  LettaformError,
  suggest,
  throwOnErrors,
} from "../schema/diagnostics";
import { type FleetConfig, ofKind } from "../schema/fleet";
import { loadFleet } from "../sources/load";
import { type ApplyOptions, type DeployResult, deployConfig, type PlanResult, planConfig } from "./fleet";
import { keepingRuntime, readingAhead, type Session, withTarget } from "./session";

export type { FleetInput };

export interface YamlOptions {
  /** The folder that the fleet's paths are relative to, unless it has a `root_path`. Default: the file's folder. */
  readonly root?: string;
  /** The file is the whole of this stack. Default: it is a part of the `default` stack. */
  readonly stack?: string;
  /** Only the agents whose names hold this text. */
  readonly agent?: string;
  /** Only the agents with all of these tags. */
  readonly scope?: readonly string[];
  /** Merge the file's first agent into the existing agents whose names match this glob. */
  readonly match?: string;
}

export interface YamlApplyOptions
  extends YamlOptions,
    RolloutOptions,
    Pick<ApplyOptions, "adopt" | "force" | "prefer" | "models" | "bestEffort" | "parallelism" | "approve"> {
  /** With `stack` and `force`, delete the agents that have left the file. */
  readonly pruneAgents?: boolean;
  /** After a deploy, write the ids of what is declared to this file. `true` puts it beside the YAML. */
  readonly manifest?: string | true;
  /** Called as each deploy ends. A promotion makes several. */
  readonly onResult?: (result: DeployResult) => void;
}

export interface ValidationResult {
  readonly agents: number;
  /** Warnings and notices. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Needs no server, bucket or secret. Throws a LettaformError that lists every error. */
export async function validateYaml(
  session: Session,
  input: FleetInput,
  options: YamlOptions = {},
): Promise<ValidationResult> {
  const config = await readYaml(session, input, options);
  return { agents: ofKind(config.declarations, "agent").length, diagnostics: await checkConfig(session, config) };
}

export async function planYaml(
  session: Session,
  input: FleetInput,
  options: YamlApplyOptions = {},
): Promise<PlanResult> {
  const ready = await readingAhead(session, options);
  return planConfig(ready, await withMatches(session, input, options), plannedStage(engineOptions(options)));
}

export async function applyYaml(
  session: Session,
  input: FleetInput,
  options: YamlApplyOptions = {},
): Promise<DeployResult & { readonly manifest?: string }> {
  const manifests = options.manifest === undefined ? undefined : await import("../fleetfile/manifest");
  const manifest = manifests?.manifestPath(input, options.manifest ?? true, session.cwd);
  const ready = await readingAhead(session, options);
  const config = await withMatches(session, input, options);
  const result = await deployStages(ready, config, options);
  if (!manifest || result.status !== "deployed") return result;
  const agents = config.templateFor ?? result.resources.filter(({ kind }) => kind === "agent");
  const ids = agents.flatMap(({ id }) => id ?? []);
  const snapshot = await withTarget(session, (target) => target.snapshot(ids), engineOptions(options));
  const file = "path" in input ? resolve(session.cwd, input.path) : "";
  await manifests?.writeManifest(manifest, file, config, result.resources, snapshot);
  return { ...result, manifest };
}

/** With `stack`, removes that whole stack. Without, what the file declares and no other agent uses. */
export async function destroyYaml(
  session: Session,
  input: FleetInput,
  options: YamlApplyOptions = {},
): Promise<DeployResult> {
  if (options.match !== undefined) throw new LettaformError("A template owns nothing, so there is nothing to destroy.");
  const removal = { ...engineOptions(options), spareAgents: false, spareArchives: false, destroy: true };
  return deployConfig(session, await readYaml(session, input, options), plannedStage(removal));
}

/** A promotion gives production's result with the canaries' checks, or else that of the stage that stopped it. */
async function deployStages(session: Session, config: FleetConfig, options: YamlApplyOptions): Promise<DeployResult> {
  const results = await keepingRuntime(session, (keeping) =>
    inStages(engineOptions(options), async (stage) => {
      const result = await deployConfig(keeping, config, stage);
      options.onResult?.(result);
      return [result];
    }),
  );
  const result = results.find(({ status }) => status !== "deployed") ?? results[1] ?? results[0];
  return { ...(result as DeployResult), checks: results[0]?.checks };
}

/** The desired model. Its errors are thrown together with all that the model's own checks find. */
export async function readYaml(
  session: Session,
  input: FleetInput,
  options: YamlApplyOptions = {},
): Promise<FleetConfig> {
  checkOptions(options);
  const { root, stack, match } = options;
  const { fleet, source } = readFleetFile(input, { cwd: session.cwd, root, stack, template: match !== undefined });
  const { diagnostics = [] } = fleet;
  if (source.broken) throwOnErrors(diagnostics);
  if (diagnostics.some(isError)) await checkConfig(session, fleet);
  return match === undefined ? { ...fleet, onlyAgents: selectedAgents(fleet, options) } : asTemplate(fleet, options);
}

/** What the model's checks and the reader found, in the order of the file. An anchor's fault is said once. */
export async function checkConfig({ env }: Session, config: FleetConfig): Promise<Diagnostic[]> {
  const { diagnostics } = await loadFleet(config, env, { offline: true });
  const lineOf = ({ where = "" }: Diagnostic): number => Number(/:(\d+):\d+$/.exec(where)?.[1] ?? 0);
  const distinct = new Map(diagnostics.map((each) => [describeDiagnostic(each), each]));
  const ordered = [...distinct.values()].sort((a, b) => lineOf(a) - lineOf(b));
  throwOnErrors(ordered);
  return ordered;
}

function checkOptions({ stack, agent, scope, match, pruneAgents }: YamlApplyOptions): void {
  // An unset shell variable must not select the whole fleet.
  if (agent === "" || match === "" || scope?.length === 0) throw new LettaformError("The filter on agents is empty.");
  if (match !== undefined && (stack !== undefined || scope || pruneAgents)) {
    throw new LettaformError("--match owns and removes nothing, so it takes no --stack, --scope or --prune agents.");
  }
}

function selectedAgents(fleet: FleetConfig, { agent, scope }: YamlOptions): string[] | undefined {
  if (agent === undefined && !scope) return undefined;
  const agents = ofKind(fleet.declarations, "agent");
  const selected = agents.filter(
    ({ config }) => config.name.includes(agent ?? "") && (scope ?? []).every((tag) => config.tags?.includes(tag)),
  );
  if (selected.length > 0) return selected.map(({ key }) => key);
  const filters = [agent && `"${agent}" in its name`, scope && `the tags ${scope.join(", ")}`].filter(Boolean);
  const names = agents.map(({ config }) => config.name);
  throw new LettaformError(`No agent in the file has ${filters.join(" and ")}.`, {
    hint: agent && suggest(agent, names),
  });
}

/** The first agent, or the first that `agent` selects, with the things that it uses. */
function asTemplate(fleet: FleetConfig, options: YamlOptions): FleetConfig {
  const agents = ofKind(fleet.declarations, "agent");
  const key = selectedAgents(fleet, options)?.[0];
  const template = agents.find((agent) => key === undefined || agent.key === key);
  if (!template) throw new LettaformError("The file has no agent to use as the template.");
  const message = `"${template.config.name}" is the template; the file's other agents are not used.`;
  const notices: Diagnostic[] =
    agents.length > 1 ? [{ severity: "notice", where: template.origin.where, message }] : [];
  return {
    ...fleet,
    declarations: fleet.declarations.filter(
      (each) => each === template || !["agent", "attachment"].includes(each.kind),
    ),
    lookups: fleet.lookups.filter(({ kind }) => kind !== "agent"),
    diagnostics: [...(fleet.diagnostics ?? []), ...notices],
  };
}

async function withMatches(session: Session, input: FleetInput, options: YamlApplyOptions): Promise<FleetConfig> {
  const config = await readYaml(session, input, options);
  const { match, pruneAgents, stack } = options;
  if (pruneAgents && stack === undefined) {
    const message = "Without --stack the file is only a part of its stack, so --prune agents deletes nothing.";
    session.emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  }
  if (match === undefined) return config;
  const { selectAgents } = await import("../operations/select");
  const templateFor = await withTarget(
    session,
    async (target) => selectAgents(await target.operations(), { match }),
    engineOptions(options),
  );
  if (templateFor.length > 0) return { ...config, templateFor };
  throw new LettaformError(`No agent matches "${match}".`, { hint: "List them with `lettaform get agents`." });
}

function engineOptions(options: YamlApplyOptions): ApplyOptions & { readonly needsExplicitLocal: true } {
  const { adopt, force, prefer, bestEffort, parallelism, approve, pruneAgents } = options;
  const spare = { spareAgents: !pruneAgents, spareArchives: true };
  return {
    adopt,
    force,
    prefer,
    models: options.models,
    bestEffort,
    parallelism,
    approve,
    ...spare,
    ...rolloutOptions(options),
    needsExplicitLocal: true,
  };
}
