// One stack in one project, for tests that are not a plain sequence of steps.
import { onTestFinished } from "vitest";
import { type ApplyOptions, deployConfig, planConfig } from "../../src/sdk/fleet";
import { unique } from "../support/letta";
import { type Files, Project } from "../support/project";
import { type Resources, type Server, sessionOf, toConfig } from "./harness";

export function workbench(server: Server, files: Files = {}, extraEnv: Record<string, string> = {}) {
  const suffix = unique("", "_");
  const n = (name: string) => name + suffix;
  const project = new Project(files, { ...server.env(), ...extraEnv });
  onTestFinished(() => project.remove());
  const session = sessionOf({ project, env: {} });
  const config = (fleet: Resources, stack = "main") => toConfig(n(stack), project.dir, fleet, n);
  const attempt = (fleet: Resources, options: ApplyOptions & { stack?: string } = {}) =>
    deployConfig(session, config(fleet, options.stack), options);
  return {
    n,
    suffix,
    project,
    session,
    config,
    attempt,
    plan: async (fleet: Resources, options: ApplyOptions = {}) =>
      (await planConfig(session, config(fleet), options)).plan,
    /** Rejects unless all of it was deployed. */
    async deploy(fleet: Resources, options?: Parameters<typeof attempt>[1]) {
      const result = await attempt(fleet, options);
      if (result.status !== "deployed") throw new Error(result.errors.map(({ message }) => message).join("\n"));
      return result;
    },
  };
}

/** `LETTAFORM_PROOF=full` runs every case of the long proofs, where the suite otherwise runs a sample. */
export const FULL_PROOF = process.env.LETTAFORM_PROOF === "full";
export const SEED = Number(process.env.LETTAFORM_SEED ?? 2027);
