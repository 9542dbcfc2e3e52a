// Desired and live in, changes out. No I/O.

import { type Diagnostic, isError, Reporter } from "../schema/diagnostics";
import { type Desired, type Fleet, identityOf } from "../schema/fleet";
import type { Kind } from "../schema/resources";
import { fillPending, mapStrings } from "../schema/values";
import { planAgent } from "./agent";
import { planArchive } from "./archive";
import { planAttachment } from "./attachment";
import { checkAvailability } from "./availability";
import { planSharedBlock } from "./block";
import type { Change, PlanOptions, Write } from "./change";
import { bindFleet } from "./claims";
import { planFolder } from "./folder";
import type { Live, World } from "./live";
import { planMcpServer } from "./mcp-server";
import { planModelProvider } from "./model-provider";
import { followMovedFolders } from "./moved-folders";
import { planRemovals } from "./removals";
import { Findings, type Scope } from "./scope";
import { planMerge } from "./template";
import { planTool } from "./tool";
import { WorldIndex } from "./world-index";

type Planner<K extends Kind> = (
  desired: Desired<K>,
  live: Live<K> | undefined,
  scope: Scope,
  findings: Findings,
) => Write<K> | undefined;

/** In the order of planning: what agents use comes before them. */
const PLANNERS: { readonly [K in Kind]: Planner<K> } = {
  model_provider: planModelProvider,
  block: planSharedBlock,
  folder: planFolder,
  archive: planArchive,
  tool: planTool,
  mcp_server: planMcpServer,
  agent: planAgent,
  attachment: planAttachment,
};

export interface Plan {
  readonly fleet: Fleet;
  readonly changes: readonly Change[];
  readonly diagnostics: readonly Diagnostic[];
  /** What each key stands for. Applying the plan brings it up to date. */
  readonly scope: Scope;
  /** The fields that may change besides, once Terraform knows their values, by the object's id. */
  readonly undecided?: ReadonlyMap<string, readonly string[]>;
}

export function planFleet(declared: Fleet, world: World, options: PlanOptions): Plan {
  const index = new WorldIndex(world, declared.stack);
  // To Terraform another address is another resource.
  const fleet = options.driver === "terraform" ? declared : followMovedFolders(declared, index);
  const scope: Scope = { index, options, partial: fleet.partial, bindings: new Map(), diagnostics: [] };
  checkAvailability(fleet, index, scope.diagnostics, options);
  const since = scope.diagnostics.length;
  bindFleet(fleet, scope);
  checkDriver(fleet, scope);
  // With an object in doubt, whatever else the plan said about it would mislead.
  if (scope.diagnostics.slice(since).some(isError))
    return { fleet, changes: [], diagnostics: scope.diagnostics, scope };

  // A tool may be declared more than once, always alike.
  const distinct = [...new Map(fleet.resources.map((desired) => [identityOf(desired), desired])).values()];
  const writes = Object.keys(PLANNERS).flatMap((kind) =>
    distinct.flatMap((desired) => {
      const write = desired.kind === kind ? planResource(desired, scope) : undefined;
      if (write?.kind === "mcp_server" && write.work.connectionChanged) {
        scope.bindings.set(desired.key, { desired, live: write.live, toolsPending: true });
      }
      return write ?? [];
    }),
  );
  return { fleet, changes: [...writes, ...planRemovals(fleet, writes, scope)], diagnostics: scope.diagnostics, scope };
}

/** A native deploy would go behind the back of Terraform's state, and of its lock. */
function checkDriver({ stack, partial }: Fleet, { index, bindings, options, diagnostics }: Scope): void {
  const bound = [...bindings.values()].flatMap(({ desired, live }) => (desired && live) ?? []);
  const held = (partial ? bound : [...index.ours, ...bound]).find(({ mark }) => mark?.driver && !mark.kept);
  if (!held || options.driver) return;
  diagnostics.push({
    severity: "error",
    message: `The stack "${held.mark?.stack ?? stack}" was last deployed through OpenTofu or Terraform, whose state is not here.`,
    hint: "Deploy it where that state is, or pass --engine tofu or --engine terraform. --engine native takes it back.",
  });
}

/** Plans one bound resource. The engine calls it again once the ids that it waits for are known. */
export function planResource(declared: Desired, scope: Scope): Write | undefined {
  const live = scope.bindings.get(declared.key)?.live;
  const fill = (text: string): string => fillPending(text, (key) => scope.bindings.get(key)?.live?.id);
  const desired = declared.holdsIds ? mapStrings(declared, fill) : declared;
  const frozen = desired.frozen && live?.mark?.stack === scope.index.stack;
  const report = new Reporter(frozen ? [] : scope.diagnostics, desired.origin);
  const planner = scope.template && desired.kind === "agent" ? planMerge : PLANNERS[desired.kind];
  const write = (planner as Planner<Kind>)(desired, live, scope, new Findings(report));
  if (!write || !frozen) return write;
  new Reporter(scope.diagnostics, desired.origin).notice(
    [],
    `The changes to "${desired.name}" wait for a full deploy: agents outside the selection use it.`,
  );
  return undefined;
}
