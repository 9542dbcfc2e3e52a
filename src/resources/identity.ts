// The name by which a declaration is marked, and those it had before.
import type { Reporter } from "../schema/diagnostics";
import { type Desired, privateName } from "../schema/fleet";
import { isPending } from "../schema/values";
import { toolNameOf } from "./python";

type Identity = Pick<Desired, "name" | "formerNames">;

export function identify(desired: Desired, report: Reporter): Identity {
  switch (desired.kind) {
    case "tool": {
      const { name, problem } = toolNameOf(desired.spec.source);
      if (problem && !isPending(desired.spec.source)) report.error(["source"], problem);
      return { name: name ?? desired.key, formerNames: [] };
    }
    case "attachment":
    case "model_provider":
      return { name: desired.spec.name, formerNames: [] };
    case "folder":
    case "archive": {
      const { name, renamed_from, agent, agent_renamed_from } = desired.spec;
      if (agent === undefined) return among([name, renamed_from]);
      return privateIdentity([agent, agent_renamed_from], [name, renamed_from]);
    }
    default:
      return among([desired.spec.name, desired.spec.renamed_from]);
  }
}

/** Either the agent or the object may have been renamed, or both. Each list has the current name first. */
export function privateIdentity(
  agents: readonly (string | undefined)[],
  names: readonly (string | undefined)[],
): Identity {
  return among(agents.flatMap((agent) => names.map((name) => agent && name && privateName(agent, name))));
}

function among(names: readonly (string | undefined)[]): Identity {
  const [name = "", ...formerNames] = new Set(names.filter((candidate) => candidate !== undefined));
  return { name, formerNames };
}
