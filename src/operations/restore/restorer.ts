// Puts saved memory on a target. A preview takes the same path, and skips only the writes.
import pLimit from "p-limit";
import type { HeldAgent, HeldBlock, Holdings, MemoryStore } from "../../targets/backups/holdings";
import type { TargetOperations } from "../../targets/operating/contract";
import type { AgentItem } from "../../targets/operating/items";
import { restoreArchive } from "./archives";
import { restoreConversations } from "./conversations";
import { restoreBlock, restoreFiles } from "./memory";
import { type AgentWork, RestoreRun } from "./run";
import { fingerprint, isWriting, type Policy, type RestoreStep } from "./steps";

/** With many more, the runtime's git subprocesses time out. */
const AGENTS_AT_ONCE = 4;

export interface RestoreOptions {
  readonly policy: Policy;
  readonly write: boolean;
  /** The live agent for each saved one. Default: the one with its id, its mark, or else its name. */
  readonly heirOf?: (saved: HeldAgent) => string | undefined;
}

export async function putBack(
  target: TargetOperations,
  holdings: Holdings,
  { policy, write, heirOf }: RestoreOptions,
): Promise<RestoreStep[]> {
  const [store, listed] = await Promise.all([
    target.backups.openStore(),
    heirOf ? [] : target.inventory.agents({ hidden: true }),
  ]);
  const heirs = new Map(holdings.agents.map((saved) => [saved, heirOf ? heirOf(saved) : heirAmong(listed, saved)]));
  const run = new RestoreRun(target, store, holdings, policy, write, new Set(heirs.values()));
  const ofAgents = await pLimit(AGENTS_AT_ONCE).map(heirs, async ([saved, heir]) => {
    const steps: RestoreStep[] = [];
    await run.attempt(steps, { kind: "agent", name: saved.name }, () => restoreAgent(run, saved, heir, steps));
    return steps.map((step) => ({ ...step, agent: saved.name }));
  });

  const loose: RestoreStep[] = [];
  const attached = new Set(holdings.agents.flatMap(({ blocks, archive }) => [archive, ...blocks.map(({ id }) => id)]));
  for (const saved of [...holdings.blocks, ...holdings.archives].filter(({ id }) => !attached.has(id))) {
    // What has neither mark nor agent can only be told by its looks, which a second restore must not double.
    const alike = saved.mark ? [] : ((await store.shared?.orphansLike(saved)) ?? []);
    const taken = new Set(run.ids.values());
    const twin = alike.find((id) => id === saved.id) ?? alike.find((id) => !taken.has(id));
    if (twin) run.ids.set(saved.id, twin);
    if (!("value" in saved)) await restoreArchive(run, saved.id, undefined, loose);
    else if (!twin) await restoreBlock(run, saved, undefined, loose);
  }
  return [...ofAgents.flat(), ...loose];
}

/** A name alone never makes a stack's agent the heir of another. */
function heirAmong(agents: readonly AgentItem[], { id, name, mark }: HeldAgent): string | undefined {
  const alike = agents.filter((agent) =>
    mark ? agent.stack === mark.stack && agent.declaredAs === mark.name : !agent.stack && agent.name === name,
  );
  return (agents.find((agent) => agent.id === id) ?? alike[0])?.id;
}

async function restoreAgent(
  run: RestoreRun,
  saved: HeldAgent,
  heir: string | undefined,
  steps: RestoreStep[],
): Promise<void> {
  const { store } = run;
  const found = heir === undefined ? undefined : await store.readAgent(heir);
  const live = found ?? (await recreate(run, saved, steps));
  if (!live) return;
  const work: AgentWork = { saved, live, recreated: !found, written: [] };
  // What shrinks goes first, where an agent's memory has a limit.
  const growth = (block: HeldBlock): number =>
    block.value.length - (live.blocks.find(({ name }) => name === block.name)?.value.length ?? 0);
  for (const block of saved.blocks.toSorted((a, b) => Math.sign(growth(a)) - Math.sign(growth(b)))) {
    await restoreBlock(run, block, work, steps);
  }
  await restoreFiles(run, work, steps);
  await restoreConversations(run, work, steps);
  if (saved.archive) await restoreArchive(run, saved.archive, work, steps);
  // Also when nothing differs: an earlier run may have stopped between its last write and this.
  if (run.write) await store.settle(live.id, run.ids);
  if (run.write && steps.some(isWriting)) steps.push(...(await verify(run, work)));
}

async function recreate(run: RestoreRun, saved: HeldAgent, steps: RestoreStep[]): Promise<HeldAgent | undefined> {
  const { name, setup } = saved;
  const obstacle = obstacleTo(saved, run.store, run.policy);
  if (obstacle || !setup) {
    steps.push({ action: "leave", kind: "agent", name, note: obstacle });
    return undefined;
  }
  if (!run.write) {
    steps.push({ action: "create", kind: "agent", name, note: WITHOUT });
    return { ...saved, id: "", blocks: [], files: saved.files.filter(({ stock }) => stock), archive: undefined };
  }
  const { id, lacks } = await run.store.createAgent(saved, setup);
  run.heirs.add(id);
  const note = lacks.length > 0 ? `${WITHOUT}, and ${lacks.join(", ")}` : WITHOUT;
  steps.push({ action: "create", kind: "agent", name, note });
  return run.store.readAgent(id);
}

const WITHOUT = "under a new id, without its history, secrets and schedules";

function obstacleTo({ setup }: HeldAgent, store: MemoryStore, policy: Policy): string | undefined {
  if (policy.moving) return "the code no longer declares it";
  if (!setup) return "it is gone, and this backup holds only a part of it; restore or deploy it first";
  return setup.for === store.kind ? undefined : "it was saved from another kind of target; deploy it here first";
}

/** Reads back what was written. */
async function verify({ store, target }: RestoreRun, { live, written }: AgentWork): Promise<RestoreStep[]> {
  const now = await store.readAgent(live.id);
  const { censor } = target.backups;
  const steps: RestoreStep[] = [];
  for (const item of written) {
    const held =
      "bytes" in item
        ? now?.files.find(({ name }) => name === item.name)
        : (item.detached && (await store.shared?.readBlock(item))) || now?.blocks.find(({ id }) => id === item.id);
    if (held && fingerprint(held, censor) === fingerprint(item, censor)) continue;
    const note = "it was written, but reads back as something else";
    steps.push({ action: "fail", kind: "bytes" in item ? "file" : "block", name: item.name, note });
  }
  return steps;
}
