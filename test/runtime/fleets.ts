// Deploys small fleets, written as attributes, to a suite's runtime.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import type { Declaration, FleetConfig } from "../../src/schema/fleet";
import type { Config, Kind } from "../../src/schema/resources";
import { type ApplyOptions, deployConfig, planConfig } from "../../src/sdk/fleet";
import type { Session } from "../../src/sdk/session";
import { RUNTIME_MODEL, type TestRuntime } from "../support/runtime";

export const owned = (owner: "agent" | "code" | "merge", text: string, more = {}) => ({
  owner,
  content: { text },
  ...more,
});

/** One stack with one agent. Other resources go by their keys, such as `block.policy`. */
export class OneAgent {
  readonly name = `agent-${randomUUID().slice(0, 8)}`;
  readonly root: string;
  id = "";
  private readonly session: Session;

  constructor(
    private readonly runtime: TestRuntime,
    { remote = false, env = {} } = {},
  ) {
    this.root = join(runtime.context.cwd, this.name);
    const { context, remoteEnv } = runtime;
    this.session = {
      ...context,
      env: { ...context.env, ...(remote && remoteEnv), ...env },
      target: { local: !remote || undefined },
    };
  }

  source(path: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
  }

  /** A path in the agent's repository. */
  path(path = ""): string {
    return join(this.runtime.context.cwd, ".lettaform/runtime/backend/memfs", this.id, "memory", path);
  }

  read(path: string): string {
    return readFileSync(this.path(path), "utf8");
  }

  config(agent: Partial<Config<"agent">>, others: Record<string, object> = {}): FleetConfig {
    const all = { ...others, "agent.it": { name: this.name, model: RUNTIME_MODEL, ...agent } };
    const declarations = Object.entries(all).map(([key, config]) => {
      const [kind, name] = key.split(".") as [Kind, string];
      return {
        key,
        kind,
        config: kind === "tool" ? config : { name, ...config },
        origin: { where: key },
      } as Declaration;
    });
    return { stack: this.name, root: this.root, declarations, lookups: [] };
  }

  async plan(config: FleetConfig, options?: ApplyOptions) {
    return (await planConfig(this.session, config, options)).plan;
  }

  async attempt(config: FleetConfig, options?: ApplyOptions) {
    const result = await deployConfig(this.session, config, options);
    this.id = result.resources.find(({ key }) => key === "agent.it")?.id ?? this.id;
    return result;
  }

  /** Deploys, and checks that the next plan is empty. */
  async deploy(config: FleetConfig, options?: ApplyOptions) {
    const result = await this.attempt(config, options);
    expect(result.errors).toEqual([]);
    expect((await this.plan(config, options)).changes).toEqual([]);
    return result;
  }
}
