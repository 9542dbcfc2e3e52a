// Puts back passages. None is ever removed, and none that the archive has is added again.
import { LettaformError } from "../../schema/diagnostics";
import type { Censor } from "../../targets/backups/censor";
import type { HeldArchive } from "../../targets/backups/holdings";
import type { Passage } from "../../targets/operating/items";
import type { AgentWork, RestoreRun } from "./run";
import type { RestoreStep } from "./steps";

export function restoreArchive(
  run: RestoreRun,
  savedId: string,
  work: AgentWork | undefined,
  steps: RestoreStep[],
): Promise<void> {
  const { shared } = run.store;
  const { censor } = run.target.backups;
  const saved = run.holdings.archives.find(({ id }) => id === savedId);
  const subject = { kind: "archive", name: saved?.name ?? savedId } as const;
  const leave = (note: string): void => void steps.push({ action: "leave", ...subject, note });

  const restore = async (): Promise<void> => {
    const known = work?.live.archive ?? run.ids.get(savedId);
    const again = run.filled.has(`${savedId} ${known ?? ""}`);
    if (!shared) {
      if (!again && saved?.passages.length) leave(`the runtime has no archives for its ${counted(saved.passages)}`);
      run.filled.add(`${savedId} `);
      return;
    }
    if (!saved && work?.live.archive) return;
    const like = { id: known ?? (run.policy.moving ? "" : savedId), mark: saved?.mark };
    const live = again ? undefined : await shared.readArchive(like);
    let id = again ? known : live?.id;
    const isNew = id === undefined;
    if (id === undefined) {
      if (!saved) return leave("it is gone, and is not in this backup");
      id = run.write ? await shared.createArchive(asCreated(saved, run)) : savedId;
    }
    run.ids.set(savedId, id);
    // Before the passages, so that a rerun finds an archive that has no mark.
    if (work && !work.live.archive) {
      if (run.write) await shared.attach("archive", id, work.live.id);
      if (!isNew) steps.push({ action: "attach", ...subject });
    }
    if (again || !saved) return;
    const absent = absentFrom(live?.passages ?? [], saved.passages, censor);
    if (run.write && absent.length > 0) {
      await shared.addPassages(id, absent);
      const lost = absentFrom((await shared.readArchive({ id }))?.passages ?? [], saved.passages, censor);
      if (lost.length > 0) throw new LettaformError(`${counted(lost)} did not read back after the write`);
    }
    run.filled.add(`${savedId} ${id}`);
    if (isNew || absent.length > 0) steps.push({ action: isNew ? "create" : "add", ...subject, note: counted(absent) });
  };
  return run.attempt(steps, subject, restore, work?.live.archive ?? savedId);
}

/** After a move, an archive that the deploy did not make is not the stack's to remove. */
function asCreated(saved: HeldArchive, { policy }: RestoreRun): HeldArchive {
  return policy.moving && saved.mark ? { ...saved, mark: { ...saved.mark, kept: true } } : saved;
}

/** A text that was stored twice is put back twice. */
function absentFrom(live: readonly Passage[], saved: readonly Passage[], censor: Censor): Passage[] {
  const counts = new Map<string, number>();
  for (const text of live.map((passage) => censor.memory(passage.text))) counts.set(text, (counts.get(text) ?? 0) + 1);
  return saved.filter((passage) => {
    const text = censor.memory(passage.text);
    const left = counts.get(text) ?? 0;
    counts.set(text, left - 1);
    return left <= 0;
  });
}

function counted({ length }: readonly Passage[]): string {
  return `${length} ${length === 1 ? "passage" : "passages"}`;
}
