// The provider inside lettaform's own process, for Terraform to attach to. That spares its launches, and shows
// lettaform the whole stack, where Terraform shows a provider one resource at a time.
import { join } from "node:path";
import type { Diagnostic } from "../schema/diagnostics";
import { diagnosticsOf, LettaformError, throwOnErrors } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import { PROVIDER_SOURCE, type ProviderConfig } from "../schema/resources";
import { canonicalJson } from "../schema/values";
import { Pass, Run, type RunSettings } from "./run";
import { serveOnSocket } from "./server";
import type { Host } from "./service";

export class Supervisor implements Host {
  public readonly validates = true;
  /** One for each configuration of the provider. */
  public readonly runs: Run[] = [];
  private readonly opening = new Map<string, Promise<Run>>();
  private readonly failures: Diagnostic[] = [];
  private planning = false;
  private stop?: () => void;

  public constructor(private readonly settings: RunSettings) {}

  /** Returns what to add to Terraform's environment. `folder` must be private. */
  public async listen(folder: string): Promise<Environment> {
    const path = join(folder, "socket");
    this.stop = await serveOnSocket(this, path);
    const provider = {
      Protocol: "grpc",
      ProtocolVersion: 6,
      Pid: process.pid,
      Test: true,
      Addr: { Network: "unix", String: path },
    };
    return { TF_REATTACH_PROVIDERS: JSON.stringify({ [PROVIDER_SOURCE]: provider }) };
  }

  /** While `work` runs, Terraform is planning. */
  public async whilePlanning<T>(work: () => Promise<T>): Promise<T> {
    for (const run of this.runs) {
      run.supervision = "planning";
      run.pass = new Pass(run.newReading());
      run.declared.clear();
    }
    this.planning = true;
    const result = await work().finally(() => {
      this.planning = false;
    });
    throwOnErrors(this.failures);
    return result;
  }

  public configure(config: ProviderConfig): Promise<Run> {
    const key = canonicalJson(config);
    const opening = this.opening.get(key) ?? this.open(config);
    this.opening.set(key, opening);
    return opening;
  }

  /** Terraform's own end is not ours. */
  public async shutDown(): Promise<void> {}

  public async close(): Promise<void> {
    this.stop?.();
    await Promise.all(this.runs.map(({ target }) => target.close()));
  }

  private async open(config: ProviderConfig): Promise<Run> {
    try {
      const run = await Run.open(config, this.settings);
      // One whose attributes were not known when planning has no whole plan, and fends for itself.
      if (this.planning) run.supervision = "planning";
      const shares = this.runs.some(({ stack, target }) => stack === run.stack && target.label === run.target.label);
      this.runs.push(run);
      if (shares) {
        throw new LettaformError(
          `Two providers have the stack name "${run.stack}" and one target, so each would remove the other's objects.`,
          {
            hint: "Give one another stackName.",
          },
        );
      }
      return run;
    } catch (error) {
      this.failures.push(...diagnosticsOf(error));
      throw error;
    }
  }
}
