// Runs scenarios on any driver and target. Every deploy is preceded by a plan, and followed by one that must be empty.
import { randomBytes } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import type { PlanOptions } from "../../src/resources/change";
import type { Declaration, FleetConfig, Lookup } from "../../src/schema/fleet";
import { deployConfig, type PlanSummary, planConfig } from "../../src/sdk/fleet";
import { type Files, Project } from "../support/project";

/**
 * Configs by key, `kind.name` or `data.kind.name`. An attribute refers to a resource by its key. `name` defaults to the
 * key's name, made unique.
 */
export type Resources = Record<string, Record<string, unknown>>;

export interface Step {
  /** What happens outside the code first. */
  before?: () => Promise<unknown>;
  files?: Files;
  env?: Record<string, string | undefined>;
  /** Default: the stack's last fleet. */
  fleet?: Resources;
  /** Default: "main". */
  stack?: string;
  options?: PlanOptions;
  /** Every change of the plan, as "action kind name", without the unique suffix. */
  changes?: string[];
  /** The plan is stopped, and nothing is written. */
  refused?: RegExp;
  /** The deploy begins, and fails. */
  fails?: RegExp;
  /** Looks at the native engine's plan. */
  plan?: (plan: PlanSummary) => void;
  check?: () => Promise<unknown>;
}

export interface AgentView {
  id: string;
  description: string;
  model: string;
  contextWindow?: number;
  maxTokens?: number;
  temperature?: number;
  prompt: string;
  compaction?: { prompt?: string | null; clip_chars?: number | null } | null;
  /** Without marks, and without what the server adds. */
  tags: string[];
  /** The texts in its prompt, by label. */
  memory: Record<string, string>;
}

/** A target, seen from outside the product. */
export interface Server {
  kind: "rest" | "runtime";
  models: [string, string];
  /** What makes a command use it. */
  env(project: Project): Record<string, string>;
  /** Throws if two have the name. */
  agent(name: string): Promise<AgentView | undefined>;
  /** An agent that lettaform knows nothing of. */
  makeAgent(name: string, memory: Record<string, string>): Promise<void>;
  /** Changes an agent as its user might by hand. */
  editAgent(name: string, edit: { addTag?: string; description?: string }): Promise<void>;
  /** The agent itself, in a real turn, adds a line to a block. */
  learn(name: string, label: string, line: string): Promise<void>;
  /** Starts a conversation and has one turn in it. */
  converse(name: string): Promise<string>;
  promptSeenBy(name: string, conversationId?: string): Promise<string>;
  /** A count that goes up when it is written to. */
  writes?(): number;
}

export interface Run {
  project: Project;
  config: FleetConfig;
  env: Record<string, string | undefined>;
  options: PlanOptions;
}

export interface Driver {
  name: string;
  /** It plans all resources together, and so writes nothing when any is refused. */
  seesWholeStack?: boolean;
  /** Rejects when the plan is stopped. `changes` is compared with the step's only if `plan` is given. */
  plan(run: Run): Promise<{ changes: string[]; plan?: PlanSummary }>;
  /** Rejects unless the target then holds what was declared. */
  deploy(run: Run): Promise<void>;
}

export interface Tools<S extends Server = Server> {
  server: S;
  /** The name made unique to this run. It is valid in Python too. */
  n(name: string): string;
  /** The agent with that name made unique, which must exist. */
  agent(name: string): Promise<AgentView>;
  model: string;
}

export interface Scenario<S extends Server = Server> {
  name: string;
  /** It leans on something that plain Terraform lacks: a view of the whole stack. */
  nativeOnly?: boolean;
  steps(tools: Tools<S>): Step[];
}

export const nativeDriver: Driver = {
  name: "native",
  seesWholeStack: true,
  async plan(run) {
    const { plan } = await planConfig(sessionOf(run), run.config, run.options);
    return { plan, changes: plan.changes.map(({ action, kind, name }) => `${action} ${kind} ${name}`) };
  },
  async deploy(run) {
    const { status, errors } = await deployConfig(sessionOf(run), run.config, run.options);
    if (status !== "deployed")
      throw new Error(errors.map(({ message, hint }) => `${message} ${hint ?? ""}`).join("\n"));
  },
};

export function sessionOf({ project, env }: Pick<Run, "project" | "env">) {
  return { cwd: project.dir, env: { ...project.env, ...env }, target: {}, emit() {} };
}

export function toConfig(stack: string, root: string, resources: Resources, n: (name: string) => string): FleetConfig {
  const declarations: Declaration[] = [];
  const lookups: Lookup[] = [];
  for (const [key, config] of Object.entries(resources)) {
    const [kind = "", name = ""] = key.replace(/^data\./, "").split(".");
    const origin = { where: key };
    if (key.startsWith("data.")) lookups.push({ key, kind, origin, config } as Lookup);
    else
      declarations.push({
        key,
        kind,
        origin,
        config: kind === "tool" ? config : { name: n(name), ...config },
      } as Declaration);
  }
  return { stack, root, declarations, lookups };
}

export function runScenarios<S extends Server>(scenarios: Scenario<S>[], server: S, driver: Driver): void {
  for (const scenario of scenarios.filter(({ nativeOnly }) => !nativeOnly || driver.seesWholeStack)) {
    test(scenario.name, async () => void (await runScenario(scenario, server, driver)));
  }
}

/** Returns the suffix that made its names unique, by which what it left can be found. */
export async function runScenario<S extends Server>(scenario: Scenario<S>, server: S, driver: Driver): Promise<string> {
  const suffix = `_${randomBytes(4).toString("hex")}`;
  const n = (name: string) => name + suffix;
  const agent = async (name: string) => (await server.agent(n(name))) ?? expect.fail(`There is no agent ${name}.`);
  const project = new Project();
  onTestFinished(() => project.remove());
  const fleets = new Map<string, Resources>();
  const env: Run["env"] = server.env(project);

  for (const [index, step] of scenario.steps({ server, n, agent, model: server.models[0] }).entries()) {
    const at = `step ${index + 1}`;
    const { stack = "main", options = {}, fleet = fleets.get(stack) ?? {} } = step;
    if (!step.refused) fleets.set(stack, fleet);
    await step.before?.();
    project.write(step.files ?? {});
    Object.assign(env, step.env);
    const run = { project, env, options, config: toConfig(n(stack), project.dir, fleet, n) };

    const writes = server.writes?.();
    if (step.refused) {
      await expect(driver.deploy(run), at).rejects.toThrow(step.refused);
      if (driver.seesWholeStack) expect(server.writes?.(), `${at} wrote`).toBe(writes);
    } else {
      const { changes, plan } = await driver.plan(run);
      expect(server.writes?.(), `${at}'s plan wrote`).toBe(writes);
      if (plan && step.changes) {
        expect(changes.map((change) => change.replaceAll(suffix, "")).sort(), at).toEqual([...step.changes].sort());
      }
      if (plan) step.plan?.(plan);
      if (step.fails) {
        await expect(driver.deploy(run), at).rejects.toThrow(step.fails);
      } else {
        await driver.deploy(run);
        if (plan && changes.length === 0) expect(server.writes?.(), `${at} wrote`).toBe(writes);
        const after = await driver.plan({ ...run, options: { ...options, adopt: false } });
        expect(after.plan?.changes ?? after.changes, `the plan after ${at}`).toEqual([]);
      }
    }
    await step.check?.();
  }
  return suffix;
}
