// Save a stack's memory on demand, and put a backup back.

import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { type StackHoldings, saveStack } from "../operations/backup";
import { putBack } from "../operations/restore/restorer";
import { isWriting, type RestoreStep, restoring } from "../operations/restore/steps";
import { LettaformError, suggest } from "../schema/diagnostics";
import { agentOf } from "../schema/fleet";
import { asOneRun, INCOMPLETE_FILE, REQUESTED } from "../targets/backups/folder";
import type { BackupSummary } from "../targets/backups/holdings";
import {
  type Entry,
  findBackup,
  loadHoldings,
  readEntries,
  stackOf,
  listBackups as summarizeBackups,
} from "../targets/backups/reader";
import { type ChooseOptions, chooseTarget, placeOf } from "../targets/choose";
import type { Target } from "../targets/target";
import { keepingRuntime, type Session, withTarget } from "./session";
import { type CodeChoice, findStacks, hasCode, type StackPlace } from "./stack-places";

export type { BackupSummary };

/** Newest first. Its type is spelt out to keep the reader's schemas out of the SDK's declarations. */
export const listBackups: (session: Pick<Session, "cwd">) => BackupSummary[] = summarizeBackups;
export type { RestoreStep };

export interface BackupOptions extends CodeChoice {
  /** Only this agent, by name or id. */
  readonly agent?: string;
}

export interface StackBackup {
  readonly stack: string;
  readonly target: string;
  readonly agents: number;
  readonly blocks: number;
  readonly files: number;
  readonly passages: number;
  readonly messages: number;
}

export interface BackupResult {
  readonly name: string;
  readonly folder: string;
  readonly stacks: readonly StackBackup[];
}

/** Saves blocks, memory files, passages and transcripts. It writes nothing to the target. */
export async function backUp(session: Session, options: BackupOptions = {}): Promise<BackupResult> {
  const stacks: StackBackup[] = [];
  let folder: string | undefined;
  await keepingRuntime(asOneRun(session), async (run) => {
    for (const place of await findStacks(session, options)) {
      const save = async (target: Target): Promise<void> => {
        const held = await saveStack(await target.operations(), place, REQUESTED, options.agent);
        stacks.push({ stack: place.stack, target: target.label, ...countsOf(held) });
        if (target.backups.folder.used) folder = target.backups.folder.path;
      };
      await withTarget(run, save, place.choose);
    }
  });
  if (folder) {
    await rm(join(folder, INCOMPLETE_FILE));
    return { name: basename(folder), folder, stacks };
  }
  const where = stacks.map(({ stack, target }) => `the stack ${stack} on ${target}`).join(", or ");
  throw new LettaformError(
    `There is ${options.agent ? `no agent "${options.agent}"` : "nothing"} to save in ${where}.`,
  );
}

export function countsOf({ agents, blocks, archives, messages }: StackHoldings): Omit<StackBackup, "stack" | "target"> {
  const holders = [...agents, ...agents.flatMap(({ transcripts }) => transcripts)];
  const held = [...blocks, ...holders.flatMap((each) => each.blocks ?? [])].filter(({ missing }) => !missing);
  return {
    agents: agents.length,
    blocks: new Set(held.map(({ id }) => id)).size,
    files: agents.flatMap(({ files }) => files.filter(({ stock, missing }) => !stock && !missing)).length,
    passages: archives.reduce((sum, { passages }) => sum + passages.length, 0),
    messages,
  };
}

export interface RestorePlan {
  readonly backup: string;
  readonly target: string;
  readonly steps: readonly RestoreStep[];
}

export interface RestoreResult extends RestorePlan {
  /** `failed` when any step did. What cannot be put back is among the steps, and is no failure. */
  readonly status: "restored" | "previewed" | "declined" | "failed";
  /** The folder in which the text that it overwrote was saved. */
  readonly overwritten?: string;
}

export interface RestoreOptions extends BackupOptions {
  readonly dryRun?: boolean;
  /** Allow a target other than the one that the backup was taken from. */
  readonly otherTarget?: boolean;
  /** Asked when there is something to write. Default: yes. */
  readonly approve?: (plan: RestorePlan) => boolean | Promise<boolean>;
}

/** `backup` is a name, `latest`, or a folder. There is a result for each target that it is put back on. */
export async function restore(
  session: Session,
  backup: string,
  options: RestoreOptions = {},
): Promise<RestoreResult[]> {
  const folder = findBackup(session, backup);
  const all = readEntries(folder);
  const places = hasCode(session, options) ? await findStacks(session, options) : [];
  const entries = narrowed(all, places, options);
  // Every text is read before the first write.
  loadHoldings(entries);

  const groups = new Map<string, { choose?: ChooseOptions; entries: Entry[] }>();
  for (const entry of entries) {
    // With provider aliases, one stack may be on several targets.
    const own = places.filter(({ stack }) => stack === stackOf(entry));
    const isOrigin = ({ choose }: StackPlace): boolean =>
      entry.target.startsWith(placeOf(chooseTarget(session.target, session, choose)));
    const { choose } = own.find(isOrigin) ?? own[0] ?? places[0] ?? {};
    const address = chooseTarget(session.target, session, choose);
    // With nothing configured it is the default, and should not be installed only to be refused.
    if (address.kind === "embedded" && !options.otherTarget) checkOrigin([entry], placeOf(address));
    const key = JSON.stringify(address);
    const group = groups.get(key) ?? { choose, entries: [] };
    group.entries.push(entry);
    groups.set(key, group);
  }
  const run = asOneRun(session);
  const results: RestoreResult[] = [];
  for (const group of groups.values()) {
    const work = (target: Target): Promise<RestoreResult> =>
      restoreOn(target, basename(folder), group.entries, options);
    results.push(await withTarget(run, work, group.choose));
  }
  return results;
}

function narrowed(all: readonly Entry[], places: readonly StackPlace[], options: RestoreOptions): Entry[] {
  const { agent, fleet, stacks = [] } = options;
  const inPlace = (entry: Entry): boolean =>
    places.some(({ stack, partial, agents }) => {
      const declared = agents.some((names) => names.includes(entry.name));
      if (entry.kind !== "agent") return stackOf(entry) === stack && !partial;
      return stackOf(entry) === stack ? !partial || declared : stackOf(entry) === undefined && declared;
    });
  const byCode = fleet !== undefined || stacks.length > 0;
  if (!byCode && agent === undefined) return [...all];
  const agents = all.flatMap((entry) => (entry.kind === "agent" && (!byCode || inPlace(entry)) ? entry : []));
  const chosen = agents.filter(({ id, name }) => agent === undefined || [id, name].includes(agent));
  const used = new Set(chosen.flatMap(({ blocks, archive }) => [archive, ...blocks.map(({ id }) => id)]));
  // For one agent its own copy of a shared block serves, which then is not written over what others use.
  const others = all.filter((entry) => {
    if (entry.kind === "agent") return false;
    if (agent === undefined)
      return (
        used.has(entry.id) ||
        inPlace(entry) ||
        (agents.length === 0 && places.some(({ stack }) => stack === stackOf(entry)))
      );
    return (entry.kind === "archive" && used.has(entry.id)) || agentOf(String(entry.mark?.name)) === agent;
  });
  if (chosen.length + others.length > 0) return [...chosen, ...others];
  if (agent === undefined) throw new LettaformError("The backup holds nothing of that stack.");
  const names = [...new Set(agents.map(({ name }) => name))];
  throw new LettaformError(`The backup has no agent "${agent}".`, {
    hint: suggest(agent, names) ?? (names.length > 0 ? `It has ${names.slice(0, 10).join(", ")}.` : undefined),
  });
}

async function restoreOn(
  target: Target,
  backup: string,
  entries: readonly Entry[],
  { dryRun, otherTarget, approve = () => true }: RestoreOptions,
): Promise<RestoreResult> {
  if (!otherTarget) checkOrigin(entries, target.label);
  const operations = await target.operations();
  const holdings = loadHoldings(entries);
  const policy = restoring(target.backups.censor);
  const pass = async (write: boolean): Promise<RestorePlan> => {
    const steps = [...(await putBack(operations, holdings, { policy, write })), ...transcriptSteps(entries)];
    return { backup, target: target.label, steps };
  };
  const failed = ({ steps }: RestorePlan): boolean => steps.some(({ action }) => action === "fail");

  const preview = await pass(false);
  if (failed(preview)) return { ...preview, status: "failed", steps: preview.steps.filter((step) => !isWriting(step)) };
  if (dryRun) return { ...preview, status: "previewed" };
  if (preview.steps.some(isWriting) && !(await approve(preview))) return { ...preview, status: "declined" };
  // In one order, so that two restores cannot wait on each other.
  const stacks = [...new Set(entries.flatMap((entry) => stackOf(entry) ?? []))].sort();
  const locked = stacks.reduceRight(
    (work, stack) => () => target.withLock(stack, work),
    () => pass(true),
  );
  const done = await locked();
  const { folder } = target.backups;
  return { ...done, status: failed(done) ? "failed" : "restored", overwritten: folder.used ? folder.path : undefined };
}

function checkOrigin(entries: readonly Entry[], label: string): void {
  // A project's folder may move, with its embedded runtime.
  const place = (label: string): string => label.replace(/^(the embedded runtime) .*/s, "$1");
  const origin = entries.find((entry) => place(entry.target) !== place(label))?.target;
  if (origin !== undefined) {
    throw new LettaformError(`The backup is of ${origin}, but the target is ${label}.`, {
      hint: "Name that target, or pass --other-target to put it here all the same.",
    });
  }
}

function transcriptSteps(entries: readonly Entry[]): RestoreStep[] {
  const messages = entries
    .flatMap((entry) => (entry.kind === "agent" ? entry.transcripts : []))
    .reduce((sum, transcript) => sum + transcript.messages, 0);
  return historyLeft(messages);
}

export function historyLeft(messages: number): RestoreStep[] {
  const name = `of ${messages} ${messages === 1 ? "message" : "messages"}`;
  return messages > 0 ? [{ action: "leave", kind: "transcript", name, note: "no target can take history back" }] : [];
}
