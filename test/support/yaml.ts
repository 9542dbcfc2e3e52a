import { stringify } from "yaml";
import type { PlanSummary } from "../../src/sdk/fleet";
import type { Session } from "../../src/sdk/session";
import { EMBEDDING, MODEL } from "./letta";
import type { Project } from "./project";

export const FLEET = { path: "fleet.yml" };

export function sessionOf(project: Project, env: NodeJS.ProcessEnv = {}): Session {
  return { env: { ...project.env, ...env }, cwd: project.dir, emit() {}, target: {} };
}

export function writeFleet(project: Project, fleet: object, file = FLEET.path): void {
  project.write({ [file]: stringify(fleet) });
}

export function agentYaml(name: string, more: object = {}): object {
  return { name, llm_config: { model: MODEL, context_window: 32000 }, embedding: EMBEDDING, ...more };
}

export function toolSource(name: string, result = "done"): string {
  return `def ${name}() -> str:\n    """Does it."""\n    return "${result}"\n`;
}

/** Everything in a plan beyond taking ownership. */
export function beyondOwnership({ changes }: PlanSummary): string[] {
  return changes.flatMap(({ action, kind, name, differences }) => [
    ...(action === "adopt" ? [] : [`${action} ${kind} ${name}`]),
    ...differences
      .filter(({ field, before, note }) => !note?.startsWith("adopted") && !(/(^|\.)owner$/.test(field) && !before))
      .map(({ field, after = "" }) => `${name} ${field} ${after}`.trim()),
  ]);
}
