// Puts back blocks and memory files.
import { posix } from "node:path";
import { unversioned } from "../../resources/claims";
import { REPLACED } from "../../targets/backups/folder";
import { type HeldBlock, type HeldFile, isPristine } from "../../targets/backups/holdings";
import type { AgentWork, RestoreRun } from "./run";
import type { RestoreStep } from "./steps";

export function restoreBlock(
  run: RestoreRun,
  copy: HeldBlock,
  work: AgentWork | undefined,
  steps: RestoreStep[],
): Promise<void> {
  const {
    policy,
    store: { shared },
  } = run;
  // A shared block's own entry is newer than an agent's copy of it.
  const own = run.holdings.blocks.find(({ id }) => id === copy.id);
  const saved = own ? { ...own, detached: copy.detached } : copy;
  const held = work && counterpart(work.live.blocks, saved);
  const subject = { kind: "block", name: saved.name } as const;
  const leave = (note: string): void => void steps.push({ action: "leave", ...subject, note });

  const restore = async (): Promise<void> => {
    if (!work && !shared) return isPristine(saved) ? undefined : leave("the runtime has no blocks outside an agent");
    const written = run.blocks.get(held?.id ?? (shared && run.ids.get(saved.id)) ?? "");
    const like = { id: policy.moving ? "" : saved.id, mark: saved.mark };
    const found = written ?? held ?? (policy.moving && work ? undefined : await shared?.readBlock(like));
    const key = `${saved.id} ${work?.live.id ?? found?.id ?? ""}`;
    // Agents were saved one after another, so their copies of one block may differ. The first is put back.
    const settled = written !== undefined && run.ids.get(saved.id) === written.id;
    const verdict = settled
      ? undefined
      : policy.decide({ saved, live: found, key, recreated: work?.recreated ?? true });
    let live = found;
    if (verdict && "leave" in verdict) leave(verdict.leave);
    else if (verdict) {
      // Only a file can be gone; a block is emptied.
      const put = shared ? { ...verdict.put, missing: undefined } : verdict.put;
      const users = found && !own && !policy.moving ? await shared?.usersOf("block", found.id) : [];
      const isOthers = users?.some((id) => !run.heirs.has(id));
      const refusal = isOthers
        ? "agents outside this restore share it"
        : work && run.store.refusal?.(work.live, put, found);
      if (refusal) leave(refusal);
      else {
        live = await writeBlock(run, put, found, work);
        if (shared) run.ids.set(saved.id, live.id);
        steps.push({ ...subject, ...changeOf(run, found, put), note: verdict.note });
      }
    }
    if (run.write && (settled || live !== found)) policy.arrived(key, saved);

    if (!shared || !work || !live || held || saved.detached || live.mark?.kept) return;
    if (run.write) await shared.attach("block", live.id, work.live.id);
    run.ids.set(saved.id, live.id);
    if (!work.live.blocks.includes(live)) work.live = { ...work.live, blocks: [...work.live.blocks, live] };
    if (found) steps.push({ action: "attach", ...subject });
  };
  return run.attempt(steps, subject, restore, shared && (held?.id ?? saved.id));
}

/** Saves what it writes over. Returns the block as the target now has it. */
async function writeBlock(
  run: RestoreRun,
  put: HeldBlock,
  live: HeldBlock | undefined,
  work?: AgentWork,
): Promise<HeldBlock> {
  const { folder } = run.target.backups;
  if (run.write && live && !live.missing && !isPristine(live)) {
    await (work ? folder.saveAgent({ ...partOf(work), blocks: [live] }, REPLACED) : folder.saveBlock(live, REPLACED));
  }
  const block = { ...put, id: run.write ? await run.store.putBlock(work?.live.id, put, live) : put.id };
  run.blocks.set(block.id, block);
  work?.written.push(block);
  if (work) work.live = { ...work.live, blocks: [...work.live.blocks.filter(({ id }) => id !== block.id), block] };
  return block;
}

export function changeOf(
  run: RestoreRun,
  live: HeldBlock | undefined,
  put: HeldBlock,
): Pick<RestoreStep, "action" | "before" | "after"> {
  const [before, after] = [live, put].map((block) =>
    block && !block.missing ? run.target.backups.censor.memory(block.value) : undefined,
  );
  return { action: after === undefined ? "remove" : before === undefined ? "create" : "overwrite", before, after };
}

/** The live agent's block that a saved one stands for. */
function counterpart(blocks: readonly HeldBlock[], saved: HeldBlock): HeldBlock | undefined {
  const named = blocks.filter(({ name }) => name === saved.name || name === unversioned(saved.name));
  return (
    blocks.find(({ id, path }) => id === saved.id && (path === saved.path || saved.mark)) ??
    named.find(({ detached }) => !detached === !saved.detached) ??
    // Two blocks of one label are one only if the code has since taken it out, or declared it again.
    named.find(({ mark }) => mark && mark.name === saved.mark?.name) ??
    blocks.find(
      ({ path, name }) => path !== undefined && (path === saved.path || name === saved.name.replaceAll("/", "_")),
    )
  );
}

export async function restoreFiles(run: RestoreRun, work: AgentWork, steps: RestoreStep[]): Promise<void> {
  const { store, policy, target } = run;
  // The runtime takes a folder's files only once it has the folder's index.
  const rank = ({ name }: HeldFile): number =>
    2 * name.split("/").length - Number(posix.basename(name) === "MEMORY.md");
  for (const saved of work.saved.files.toSorted((a, b) => rank(a) - rank(b))) {
    const subject = { kind: "file", name: saved.name } as const;
    await run.attempt(steps, subject, async () => {
      const live = work.live.files.find(({ name }) => name === saved.name);
      const key = `${work.saved.id}:${saved.name} ${work.live.id}`;
      const verdict = policy.decide({ saved, live, key, recreated: work.recreated });
      if (!verdict || (saved.missing && store.kind === "rest")) return;
      const refusal = "leave" in verdict ? verdict.leave : await store.fileRefusal(work.live, saved, work.saved);
      if (refusal && !isPristine(saved)) steps.push({ action: "leave", ...subject, note: refusal });
      if (refusal || "leave" in verdict) return;
      const { put, note } = verdict;
      const exists = live !== undefined && !live.missing;
      if (run.write) {
        if (exists && !isPristine(live))
          await target.backups.folder.saveAgent({ ...partOf(work), files: [live] }, REPLACED);
        await store.putFile(work.live.id, put, live);
        policy.arrived(key, saved);
      }
      work.written.push(put);
      steps.push({ action: put.missing ? "remove" : exists ? "overwrite" : "create", ...subject, note });
    });
  }
}

export function partOf({ live: { id, name, mark } }: AgentWork): AgentWork["live"] {
  return { id, name, mark, blocks: [], files: [], transcripts: [] };
}
