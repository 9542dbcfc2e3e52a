// The provider as Terraform launches it, with nothing but its environment to go by.
import type { PlanOptions } from "../resources/change";
import { type Diagnostic, LettaformError } from "../schema/diagnostics";
import type { Environment, RunContext } from "../schema/events";
import type { Run } from "./run";
import type { Host } from "./service";

export function launchedHost(context: RunContext, onShutDown: () => void): Host {
  const { env, cwd: folder } = context;
  const remarks: Diagnostic[] = [];
  const emit: RunContext["emit"] = (event) => {
    if (event.type === "diagnostic") remarks.push({ ...event.diagnostic, path: undefined });
    context.emit(event);
  };
  let opening: Promise<Run> | undefined;
  return {
    async configure(config) {
      const { Run } = await import("./run");
      // The embedded runtime is the project's, and Terraform runs in a folder below that.
      const project = { ...context, emit, cwd: env.LETTAFORM_PROJECT_DIR || folder };
      const flags = { local: isSet(env.LETTAFORM_LOCAL), remote: env.LETTAFORM_REMOTE || undefined };
      opening = Run.open(config, { context: project, folder, flags, options: optionsIn(env) });
      return opening;
    },
    takeRemarks: () => remarks.splice(0),
    async shutDown() {
      await opening?.then(({ target }) => target.close()).catch(() => undefined);
      onShutDown();
    },
  };
}

function optionsIn(env: Environment): PlanOptions {
  const prefer = env.LETTAFORM_PREFER || undefined;
  if (prefer !== undefined && prefer !== "code" && prefer !== "agent") {
    throw new LettaformError("LETTAFORM_PREFER must be code or agent.");
  }
  return {
    force: isSet(env.LETTAFORM_FORCE),
    adopt: isSet(env.LETTAFORM_ADOPT),
    bestEffort: isSet(env.LETTAFORM_BEST_EFFORT),
    skipFirstMessage: isSet(env.LETTAFORM_SKIP_FIRST_MESSAGE),
    prefer,
  };
}

function isSet(value: string | undefined): true | undefined {
  return value === "1" || value === "true" || undefined;
}
