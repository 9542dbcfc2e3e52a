// Prepares a deploy of the canary in place of production, and finishes it: learned memory, then the checks.
import pLimit from "p-limit";
import { sendMessage } from "../../operations/send";
import type { PlanOptions } from "../../resources/change";
import type { LiveAgent, LiveArchive, NamedId } from "../../resources/live";
import type { Plan } from "../../resources/plan";
import { bindingOf } from "../../resources/scope";
import { type Diagnostic, LettaformError, messageOf, throwOnErrors } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { canaryStack, type FleetConfig, ofKind } from "../../schema/fleet";
import { toRegExp } from "../../schema/shapes";
import { fillPending } from "../../schema/values";
import type { Archives, TargetOperations } from "../../targets/operating/contract";
import type { Target } from "../../targets/target";
import { type ApplyOptions, makePlan, type Prepared, prepare } from "../deploy";
import { limitRemoval } from "../partial-removal";
import { type Canary, canaryOf } from "./canary-fleet";
import { DEFAULT_CANARY_PREFIX } from "./options";

export interface CheckResult {
  /** The canary that was asked. */
  readonly agent: NamedId;
  readonly message: string;
  readonly pattern: string;
  readonly reply: string;
  readonly passed: boolean;
  /** Why there was no reply. */
  readonly error?: string;
}

export interface PreparedCanary {
  readonly prepared: Prepared;
  readonly options: ApplyOptions;
  /** Call it once the plan has been applied in full. */
  copyLearned(plan: Plan): Promise<void>;
}

const AGENTS_AT_ONCE = 4;

/** Nothing in a canary's stack is precious, and nothing outside it may be taken in. */
const DISPOSABLE: PlanOptions = {
  adopt: false,
  force: true,
  spareAgents: false,
  spareArchives: false,
  destroy: false,
  prefer: "code",
  seedsAreCopies: true,
};

export async function prepareCanary(
  config: FleetConfig,
  target: Target,
  context: RunContext,
  given: ApplyOptions,
): Promise<PreparedCanary> {
  if (config.templateFor) throw new LettaformError("--match changes existing agents in place, so it has no canary.");
  const { canaryPrefix: prefix = DEFAULT_CANARY_PREFIX } = given;
  const stack = canaryStack(config.stack, prefix === DEFAULT_CANARY_PREFIX ? undefined : prefix);
  const options = { ...given, ...DISPOSABLE };
  const own = await prepare(config, target, context, given);
  if (given.destroy) {
    const prepared = { ...own, fleet: await limitRemoval({ ...own.fleet, stack }, config, target, prefix) };
    return { prepared, options: { ...options, destroy: true }, copyLearned: async () => {} };
  }
  // What production would lose or remove is for its own deploy to ask about.
  const asked = { ...own, fleet: { ...own.fleet, partial: true } };
  const production = await makePlan(asked, target, { ...given, force: true });
  const canary = canaryOf(production, stack, prefix);
  throwOnErrors(canary.diagnostics);
  const diagnostics = [...production.diagnostics, ...notices(canary, given)];
  return {
    prepared: { fleet: { ...canary.fleet, partial: own.fleet.partial }, diagnostics },
    options,
    copyLearned: async (plan) => copyLearned(await target.operations(), canary, production, plan),
  };
}

function notices({ fleet, originals }: Canary, { promote }: ApplyOptions): Diagnostic[] {
  const unchecked = promote && !ofKind(fleet.resources, "agent").some(({ spec }) => spec.checks?.length);
  return [
    originals.size > 0 && "The canaries start from a copy of what production has learned.",
    unchecked && "No agent declares checks, so nothing holds the promotion back.",
  ].flatMap((message) => (message ? [{ severity: "notice", message }] : []));
}

/** Copies only what the canary lacks, so a rerun finishes it and doubles nothing. */
async function copyLearned(
  { archives, lifecycle, context }: TargetOperations,
  { originals }: Canary,
  production: Plan,
  plan: Plan,
): Promise<void> {
  const created = new Set(plan.changes.flatMap((change) => (change.action === "create" ? change.desired.key : [])));
  await pLimit(AGENTS_AT_ONCE).map(originals, async ([key, original]) => {
    const copy = plan.scope.bindings.get(key)?.live;
    if (!copy || context.signal?.aborted) return;
    const { desired } = bindingOf(production.scope, "agent", key);
    const how = { isNew: created.has(key), except: desired?.spec.prune_paths ?? [] };
    if (original.kind === "agent") await lifecycle.copyNotes?.(original, copy, how);
    else if (archives)
      await copyPassages(archives, withUser(original, production), withUser(copy as LiveArchive, plan));
  });
}

type UsedArchive = NamedId & { readonly agents: readonly NamedId[] };

/** Passages are best listed through an agent. */
function withUser({ id, name }: LiveArchive, { scope }: Plan): UsedArchive {
  return { id, name, agents: ofKind(scope.index.world.objects, "agent").filter(({ archive }) => archive === id) };
}

async function copyPassages(archives: Archives, from: UsedArchive, to: UsedArchive): Promise<void> {
  const passages = await archives.read(from);
  if (passages.length === 0) return;
  const held = new Set((await archives.read(to)).map(({ text }) => text));
  const missing = passages.filter(({ text }) => !held.has(text));
  if (missing.length > 0) await archives.insert(to.id, missing);
}

/** Each check has a new conversation, so that no earlier talk gives the answer away. */
export async function runChecks(operations: TargetOperations, { fleet, scope }: Plan): Promise<CheckResult[]> {
  const liveAt = (key: string): LiveAgent | undefined => scope.bindings.get(key)?.live as LiveAgent | undefined;
  const results = await pLimit(AGENTS_AT_ONCE).map(ofKind(fleet.resources, "agent"), async ({ key, name, spec }) => {
    const agent = { id: liveAt(key)?.id ?? "", name };
    const own: CheckResult[] = [];
    for (const check of spec.checks ?? []) {
      const [message = "", pattern = ""] = [check.message, check.pattern].map((text) =>
        fillPending(text, (other) => liveAt(other)?.id),
      );
      operations.context.emit({
        type: "status",
        message: `${name}: check ${own.length + 1} of ${spec.checks?.length}`,
      });
      const { reply, error } = await operations.messaging
        .createConversation(agent)
        .then((conversationId) => sendMessage(operations, agent.id, message, { conversationId }))
        .catch((fault: unknown) => ({ reply: "", error: messageOf(fault) }));
      const passed = error === undefined && toRegExp(pattern).test(reply);
      own.push({ agent, message, pattern, passed, reply: fleet.redact(reply), error: error && fleet.redact(error) });
    }
    return own;
  });
  return results.flat();
}
