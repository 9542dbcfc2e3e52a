// Puts back the copies of blocks that conversations have to themselves.
import { REPLACED } from "../../targets/backups/folder";
import type { HeldBlock, HeldConversation } from "../../targets/backups/holdings";
import { changeOf, partOf } from "./memory";
import type { AgentWork, RestoreRun } from "./run";
import type { RestoreStep } from "./steps";

export async function restoreConversations(run: RestoreRun, work: AgentWork, steps: RestoreStep[]): Promise<void> {
  const { censor } = run.target.backups;
  const hasBlocks = ({ blocks = [] }: HeldConversation): boolean => blocks.length > 0;
  const all = work.saved.transcripts.filter(hasBlocks);
  if (all.length === 0) return;
  const listed = work.recreated ? [] : ((await run.store.shared?.conversationsOf(work.live.id)) ?? []);
  // One that was made again, by a deploy or a restore, goes by its summary.
  const unclaimed = new Set(listed.filter((each) => hasBlocks(each) && !all.some(({ name }) => name === each.name)));
  for (const saved of all) {
    const summary = saved.summary || `Restored from ${saved.name}`;
    const live =
      listed.find(({ name }) => name === saved.name) ??
      [...unclaimed].find((each) => censor.memory(each.summary ?? "") === censor.memory(summary));
    if (live) unclaimed.delete(live);
    await run.attempt(steps, { kind: "conversation", name: censor.memory(summary) }, () =>
      restoreConversation(run, work, { ...saved, summary }, live, steps),
    );
  }
}

async function restoreConversation(
  run: RestoreRun,
  work: AgentWork,
  { name, summary, blocks = [] }: HeldConversation & { readonly summary: string },
  found: HeldConversation | undefined,
  steps: RestoreStep[],
): Promise<void> {
  const { store, policy, target } = run;
  const { shared } = store;
  const title = target.backups.censor.memory(found ? found.summary || found.name : summary);
  const subjectOf = (block: HeldBlock): Pick<RestoreStep, "kind" | "name"> => ({
    kind: "block",
    name: `${block.name} in the conversation "${title}"`,
  });
  const keyOf = (block: HeldBlock): string => `${block.id} ${work.live.id}`;

  const due = blocks.flatMap((saved) => {
    const copy = labelled(found?.blocks, saved);
    const original = labelled(work.live.blocks, saved);
    // Its original's mark tells whether a copy still holds the seed. No deploy writes to a copy.
    const live = copy && { ...copy, mark: original?.mark && { ...original.mark, owner: "agent" as const } };
    const verdict = policy.decide<HeldBlock>({ saved, live, key: keyOf(saved), recreated: work.recreated });
    if (!verdict) return [];
    const obstacle =
      ("leave" in verdict && verdict.leave) ||
      (!shared && "on the runtime a conversation has no blocks of its own") ||
      (found ? !copy && "the conversation has no copy of it" : !original && "the agent has no such block to copy");
    if (obstacle) steps.push({ action: "leave", ...subjectOf(saved), note: obstacle });
    return "put" in verdict && !obstacle ? [{ saved, copy, note: verdict.note }] : [];
  });
  if (due.length === 0) return;

  let conversation = found;
  if (!found) {
    const labels = due.map(({ saved }) => saved.name);
    if (run.write) conversation = await shared?.createConversation(work.live.id, summary, labels);
    steps.push({
      action: "create",
      kind: "conversation",
      name: title,
      note: `in place of ${name}, without its history`,
    });
  } else if (run.write) {
    const replaced = { ...found, blocks: due.flatMap(({ copy }) => copy ?? []), messages: [] };
    await target.backups.folder.saveAgent({ ...partOf(work), transcripts: [replaced] }, REPLACED);
  }
  for (const { saved, copy, note } of due) {
    if (run.write) {
      const live = labelled(conversation?.blocks, saved);
      if (!live) throw new Error(`the server gave it no copy of the block ${saved.name}`);
      const put = { ...live, value: saved.value };
      await store.putBlock(undefined, put, live);
      work.written.push({ ...put, detached: true });
      policy.arrived(keyOf(saved), saved);
    }
    steps.push({ ...subjectOf(saved), ...changeOf(run, copy, saved), note });
  }
}

function labelled(blocks: readonly HeldBlock[] | undefined, { name }: HeldBlock): HeldBlock | undefined {
  return blocks?.find((block) => block.name === name && !block.detached);
}
