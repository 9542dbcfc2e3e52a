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
  const { store, policy, target } = run;
  const { shared } = store;
  const { censor, folder } = target.backups;
  // A shared block's own entry is newer than an agent's copy of it.
  const own = run.holdings.blocks.find(({ id }) => id === copy.id);
  const saved = own ? { ...own, detached: copy.detached } : copy;
  const held = work && counterpart(work.live.blocks, saved);
  const subject = { kind: "block", name: saved.name } as const;
  const leave = (note: string): void => void steps.push({ action: "leave", ...subject, note });

  const restore = async (): Promise<void> => {
    if (!work && !shared) return isPristine(saved) ? undefined : leave("the runtime has no blocks outside an agent");
    const done = run.blocks.get(held?.id ?? (shared && run.ids.get(saved.id)) ?? "");
    const elsewhere = { id: policy.moving ? "" : saved.id, mark: saved.mark };
    let live = done ?? held ?? (policy.moving && work ? undefined : await shared?.readBlock(elsewhere));
    const key = `${saved.id} ${work?.live.id ?? live?.id ?? ""}`;
    // Agents were saved one after another, so their copies of one block may differ.
    const settled = done !== undefined && run.ids.get(saved.id) === done.id;
    const verdict = settled ? undefined : policy.decide({ saved, live, key, recreated: work?.recreated ?? true });
    if (settled) policy.arrived(key, saved);

    if (verdict && "leave" in verdict) leave(verdict.leave);
    if (verdict && "put" in verdict) {
      const put = verdict.put.missing && shared ? { ...verdict.put, missing: undefined } : verdict.put;
      const strangers = live && !own && !policy.moving ? await shared?.usersOf("block", live.id) : [];
      const refusal = strangers?.some((id) => !run.heirs.has(id))
        ? "agents outside this restore share it"
        : work && store.refusal?.(work.live, put, live);
      if (refusal) leave(refusal);
      else {
        const exists = live !== undefined && !live.missing;
        if (run.write && live && exists && !isPristine(live)) {
          await (work
            ? folder.saveAgent({ ...partOf(work), blocks: [live] }, REPLACED)
            : folder.saveBlock(live, REPLACED));
        }
        const id = run.write ? await store.putBlock(work?.live.id, put, live) : (live?.id ?? saved.id);
        const action = put.missing ? "remove" : exists ? "overwrite" : "create";
        const texts = {
          before: exists ? censor.memory(live?.value ?? "") : undefined,
          after: censor.memory(put.value),
        };
        steps.push({ action, ...subject, note: verdict.note, ...texts });
        live = { ...put, id };
        run.blocks.set(id, live);
        if (shared) run.ids.set(saved.id, id);
        if (run.write) policy.arrived(key, saved);
        work?.written.push(live);
        if (work) work.live = { ...work.live, blocks: [...work.live.blocks.filter((each) => each.id !== id), live] };
      }
    }

    if (!shared || !work || !live || held || saved.detached || live.mark?.kept) return;
    const created = run.blocks.get(live.id) === live && steps.at(-1)?.action === "create" && !settled;
    if (run.write) await shared.attach("block", live.id, work.live.id);
    run.ids.set(saved.id, live.id);
    if (!created) steps.push({ action: "attach", ...subject });
  };
  return run.attempt(steps, subject, restore, shared && (held?.id ?? saved.id));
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
      if (!verdict || (!store.putFile && isPristine(saved))) return;
      if ("leave" in verdict || !store.putFile) {
        const note = "leave" in verdict ? verdict.leave : "this target has no memory files";
        steps.push({ action: "leave", ...subject, note });
        return;
      }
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

function partOf({ live: { id, name, mark } }: AgentWork): AgentWork["live"] {
  return { id, name, mark, blocks: [], files: [], transcripts: [] };
}
