// Deploys a stack on another target, with what its agents have learned on the first.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { type StackHoldings, saveStack } from "../operations/backup";
import { putBack } from "../operations/restore/restorer";
import { moving, type RestoreStep } from "../operations/restore/steps";
import { standInFor } from "../resources/agent-settings";
import { LettaformError, suggest } from "../schema/diagnostics";
import { hashOf } from "../schema/values";
import { asOneRun } from "../targets/backups/folder";
import { addressOfSide, placeOf } from "../targets/choose";
import { prepareDataFolder } from "../targets/data-folder";
import { parseStored, readStored } from "../targets/stored";
import type { Target, TargetAddress } from "../targets/target";
import { deployApp, planApp } from "./app";
import { checkArguments } from "./arguments";
import { countsOf, historyLeft, type StackBackup } from "./backups";
import type { ApplyOptions, DeployResult, PlanOptions, PlanSummary } from "./fleet";
import { keepingRuntime, type Session, withTarget } from "./session";
import { type CodeChoice, findStacks, type StackPlace } from "./stack-places";

export interface MigrateOptions
  extends CodeChoice,
    Pick<ApplyOptions, "prefer" | "parallelism" | "approve" | "models"> {
  /** Each is a URL, a remote's name, or `local`. */
  readonly from: string;
  readonly to: string;
  /** For a URL. Default: `LETTAFORM_FROM_API_KEY` and `LETTAFORM_TO_API_KEY`. */
  readonly fromApiKey?: string;
  readonly toApiKey?: string;
  /** Called as each stack's deploy ends. */
  readonly onResult?: (result: DeployResult) => void;
}

export interface MigrateResult {
  /** Only `migrated` means that the memory was read back from the new target, and that its plan is empty. */
  readonly status: "migrated" | "declined" | "failed";
  readonly from: string;
  readonly to: string;
  /** The folder that holds everything that was read. */
  readonly backup?: string;
  readonly read: readonly StackBackup[];
  /** What was carried over, and what was left in the backup. */
  readonly steps: readonly RestoreStep[];
  /** The new target's plan afterwards, for each stack. Its diagnostics say what of the code it cannot hold. */
  readonly plans: readonly PlanSummary[];
}

const RECORD_VERSION = 1;
const RECORD = z.object({ version: z.literal(RECORD_VERSION), carried: z.record(z.string(), z.string()) });

export async function migrate(session: Session, options: MigrateOptions): Promise<MigrateResult> {
  checkArguments("from, to", options.from, options.to);
  const { env } = session;
  const from = addressOfSide(options.from, options.fromApiKey ?? env.LETTAFORM_FROM_API_KEY, session);
  const to = addressOfSide(options.to, options.toApiKey ?? env.LETTAFORM_TO_API_KEY, session);
  if (placeOf(from) === placeOf(to) && projectOf(from) === projectOf(to)) {
    throw new LettaformError(`Both sides are ${placeOf(from)}.`);
  }
  const places = await findStacks(session, options);
  checkPlaces(places, options);
  return keepingRuntime(session, (run) => {
    // What is written over on the new target goes in a backup of its own.
    const there = asOneRun({ ...run, target: { address: to } });
    return withTarget({ ...run, target: { address: from } }, (old) =>
      withTarget(there, (next) => move(old, next, there, places, options)),
    );
  });
}

async function move(
  old: Target,
  next: Target,
  session: Session,
  places: readonly StackPlace[],
  options: MigrateOptions,
): Promise<MigrateResult> {
  const code = deployerOf(session, options);
  await warnOfModels(next, places, options);
  // Whatever stops the deploy is said before a long reading.
  await code.plan({ models: options.models });
  const source = await old.operations();
  const held = new Map<StackPlace, StackHoldings>();
  for (const place of places) held.set(place, await saveStack(source, place, "migrated"));
  if (!old.backups.folder.used) {
    const stacks = places.map(({ stack }) => stack).join(", ");
    throw new LettaformError(`${old.label} holds nothing of the stack ${stacks}.`, { hint: "Check --from." });
  }
  next.backups.censor.learnFrom(old.backups.censor);
  const read = [...held].map(([{ stack }, holdings]) => ({ stack, target: old.label, ...countsOf(holdings) }));
  const base = { from: old.label, to: next.label, backup: old.backups.folder.path, read, plans: [] };

  const deployed = await code.deploy();
  const stopped = deployed.find(({ status }) => status !== "deployed");
  if (stopped) return { ...base, status: stopped.status === "declined" ? "declined" : "failed", steps: [] };

  const steps: RestoreStep[] = [];
  for (const [{ stack }, holdings] of held) {
    const agents = deployed.flatMap(({ plan, resources }) => (plan.stack === stack ? resources : []));
    const heirOf = ({ id }: { id: string }): string | undefined =>
      agents.find(({ kind, name }) => kind === "agent" && name === holdings.declaredAs.get(id))?.id;
    const carry = async (carried: Map<string, string>): Promise<RestoreStep[]> =>
      putBack(await next.operations(), holdings, { policy: moving(next.backups.censor, carried), write: true, heirOf });
    steps.push(...(await next.withLock(stack, () => withRecord(session, stack, carry))));
  }
  steps.push(...historyLeft(read.reduce((sum, { messages }) => sum + messages, 0)));
  if (steps.some(({ action }) => action === "fail")) return { ...base, status: "failed", steps };

  // A seed that had changed since the old target's last deploy is merged now.
  const pending = (plans: readonly PlanSummary[]): boolean => plans.some(({ changes }) => changes.length > 0);
  let plans = await code.plan();
  if (pending(plans) && (await code.deploy()).every(({ status }) => status === "deployed")) plans = await code.plan();
  return { ...base, status: pending(plans) ? "failed" : "migrated", steps, plans };
}

interface Deployer {
  plan(more?: PlanOptions): Promise<PlanSummary[]>;
  deploy(): Promise<DeployResult[]>;
}

function deployerOf(session: Session, options: MigrateOptions): Deployer {
  const { fleet, app, stacks, variables, root, stack, prefer, parallelism, approve, models, onResult } = options;
  // The agents have been greeted already.
  const planning = { app, stacks, variables, root, stack, prefer, bestEffort: true, skipFirstMessage: true };
  const applying = { ...planning, parallelism, approve, models };
  if (!fleet) {
    return {
      plan: (more) => planApp(session, { ...planning, ...more }),
      deploy: () => deployApp(session, { ...applying, onResult }),
    };
  }
  return {
    plan: async (more) => [(await (await import("./yaml")).planYaml(session, fleet, { ...planning, ...more })).plan],
    async deploy() {
      const result = await (await import("./yaml")).applyYaml(session, fleet, applying);
      onResult?.(result);
      return [result];
    },
  };
}

function checkPlaces(places: readonly StackPlace[], { models = {} }: MigrateOptions): void {
  const foreign = places.find(({ native }) => !native);
  if (foreign) {
    throw new LettaformError(`The stack ${foreign.id} is with OpenTofu or Terraform, whose state follows one target.`, {
      hint: "Run `lettaform backup`. Then name the new target, and run `lettaform deploy` and `lettaform restore latest --other-target`.",
    });
  }
  const declared = places.flatMap((place) => place.models);
  for (const [pattern, handle] of Object.entries(models)) {
    if (declared.some((model) => standInFor(model, { [pattern]: handle }))) continue;
    throw new LettaformError(`No agent has the model "${pattern}".`, {
      hint: suggest(pattern, declared) ?? `They have ${declared.join(", ")}.`,
    });
  }
}

/** The runtime takes any handle, and fails only at the agent's first turn. */
async function warnOfModels(target: Target, places: readonly StackPlace[], { models }: MigrateOptions): Promise<void> {
  if (target.address.kind === "rest") return;
  const { inventory, context } = await target.operations();
  const known = (await inventory.readers.model?.())?.map(({ name }) => name) ?? [];
  for (const declared of new Set(places.flatMap((place) => place.models))) {
    const handle = standInFor(declared, models) ?? declared;
    if (known.includes(handle)) continue;
    const alike = known.find((each) => each.split("/").at(-1) === handle.split("/").at(-1));
    const hint = `Connect its provider, or pass --model ${declared}=${alike ?? "HANDLE"}.`;
    const message = `${target.label} does not list the model "${handle}".`;
    context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message, hint } });
  }
}

/** What was carried before tells a text that only the last migration wrote from one that an agent has changed. */
async function withRecord<T>(
  { cwd }: Session,
  stack: string,
  work: (carried: Map<string, string>) => Promise<T>,
): Promise<T> {
  const path = join(cwd, ".lettaform", "migrations", `${hashOf(stack)}.json`);
  const stored = existsSync(path)
    ? parseStored(readStored(path).toString(), RECORD, path, "a record of migrations", RECORD_VERSION)
    : undefined;
  const carried = new Map(Object.entries(stored?.carried ?? {}));
  try {
    return await work(carried);
  } finally {
    prepareDataFolder(dirname(dirname(path)));
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const record = { version: RECORD_VERSION, stack, carried: Object.fromEntries(carried) };
    writeFileSync(`${path}.new`, JSON.stringify(record, undefined, 2), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }
}

function projectOf(address: TargetAddress): string | undefined {
  return address.kind === "rest" ? (address.projectId ?? address.project) : undefined;
}
