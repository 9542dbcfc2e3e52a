// Models, embeddings and tools that the fleet expects the target to have.

import { type Diagnostic, Reporter, suggest } from "../schema/diagnostics";
import { servesHandle } from "../schema/features";
import { type Fleet, ofKind } from "../schema/fleet";
import { isPending } from "../schema/values";
import { modelFor } from "./agent-settings";
import type { PlanOptions } from "./change";
import { providerDifferences } from "./model-provider";
import type { WorldIndex } from "./world-index";

export function checkAvailability(
  fleet: Fleet,
  index: WorldIndex,
  diagnostics: Diagnostic[],
  options: PlanOptions = {},
): void {
  const { models, embeddings, objects } = index.world;
  // What a provider offers is not known until it has been written.
  const arriving = ofKind([...fleet.resources, ...(fleet.leftOut ?? [])], "model_provider").filter(({ name, spec }) => {
    const live = index.firstMarked("model_provider", [name]);
    return live?.mark?.unfinished || providerDifferences(spec, live).length > 0;
  });
  for (const desired of fleet.resources) {
    const report = new Reporter(diagnostics, desired.origin);
    const live = index.firstMarked(desired.kind, [desired.name, ...desired.formerNames]);
    const check = (
      field: string,
      handle: string | undefined,
      held: string | undefined,
      known: readonly string[] | undefined,
      path: readonly string[] = [field],
    ): void => {
      if (handle === undefined || handle === held || !known || known.includes(handle) || isPending(handle)) return;
      if (arriving.some(({ spec }) => servesHandle(spec, handle))) return;
      report.error(path, `The server has no ${field} "${handle}".`, suggestHandle(handle, known));
    };
    const agent = live?.kind === "agent" ? live : undefined;
    if (desired.kind === "agent") {
      check("model", modelFor(desired.spec, agent, options.models), agent?.settings.model, models);
      const summarizer = agent?.settings.compaction?.model as string | undefined;
      // Stand-ins are for the agent's own model only, so a move that needs them does not stop at the summarizer's.
      if (Object.keys(options.models ?? {}).length === 0)
        check("model", desired.spec.compaction?.model, summarizer, models, ["compaction", "model"]);
    }
    if (
      (desired.kind === "agent" || desired.kind === "folder" || desired.kind === "archive") &&
      !desired.spec.embedding_config
    ) {
      const held =
        live?.kind === "agent" ? live.settings.embedding : live && "embedding" in live ? live.embedding : undefined;
      check("embedding", desired.spec.embedding, held, embeddings);
    }
    if (desired.kind !== "agent" && desired.kind !== "attachment") continue;
    desired.spec.tools?.forEach(({ builtin, if_available }, position) => {
      if (builtin === undefined || if_available || index.named("tool", builtin).length > 0) return;
      const known = ofKind(objects, "tool").map(({ name }) => name);
      report.error(["tools", position], `The server has no tool named "${builtin}".`, suggest(builtin, known));
    });
  }
}

export function suggestHandle(handle: string, known: readonly string[]): string {
  const sameModel = known.find((candidate) => candidate.split("/").at(-1) === handle.split("/").at(-1));
  if (sameModel) return `Did you mean "${sameModel}"?`;
  return (
    suggest(handle, known) ?? `It has: ${known.slice(0, 6).join(", ") || "none"}${known.length > 6 ? ", ..." : "."}`
  );
}
