// The client: everything that the CLI can do, bound to one target.
import type { RemovalEntry, RemovalOptions } from "../operations/removal";
import type { AgentSelector } from "../operations/select";
import * as sending from "../operations/send";
import { LettaformError, messageOf } from "../schema/diagnostics";
import type { Run } from "../targets/operating/messages";
import { appOutputs, synthApp } from "./app";
import { checkArguments, checkKeys } from "./arguments";
import { backUp, listBackups, restore } from "./backups";
import { type CallOptions, withKeys } from "./client-base";
import { FleetClient } from "./client-fleets";
import { graphApp, graphYaml } from "./graph";
import { migrate } from "./migrate";
import * as operations from "./operations";
import { deploySavedPlan, savePlan } from "./saved-plans";
import { withTarget } from "./session";
import { forceUnlock } from "./unlock";
import { validateYaml } from "./yaml";
import { exportYaml, importFromServer, importYaml } from "./yaml-transfer";

export interface MessageOptions extends CallOptions {
  /** Called in the background when the run has ended, well or not. */
  readonly onComplete?: (run: Run) => unknown;
  /** Called when the wait for that fails or times out, or `onComplete` throws. */
  readonly onError?: (error: Error) => unknown;
  /** Seconds to wait for the run. */
  readonly timeout?: number;
}

export interface BulkMessageOptions extends Omit<sending.BulkSendOptions, "confirm">, AgentSelector, CallOptions {
  /** lettactl's name for `match`. */
  readonly pattern?: string;
  /** A function is asked once, before anything is sent. */
  readonly confirm?: boolean | sending.BulkSendOptions["confirm"];
}

const BULK_KEYS: readonly string[] = [
  ...["pattern", "match", "tags", "agent", "agents", "confirm", "concurrency", "onResult", "wait", "timeout"],
  ...["permissionMode", "approve", "delivery", "maxSteps", "withoutTools", "signal", "onProgress"],
];

const SELECTOR_KEYS: readonly (keyof AgentSelector)[] = ["agent", "agents", "match", "tags"];
const REMOVAL_KEYS: readonly (keyof RemovalOptions)[] = ["force", "confirm"];

/** The runtime keeps no record of runs, so the latest of those that ended on it are kept here. */
const endedRuns = new Map<string, Run>();
const MOST_ENDED_RUNS = 1000;

export class Lettaform extends FleetClient {
  public readonly synth = this.reads(synthApp);
  public readonly outputs = this.reads(appOutputs);
  public readonly validateYaml = this.reads(validateYaml, "source, options?");
  public readonly graphApp = this.reads(graphApp);
  public readonly graphYaml = this.reads(graphYaml, "source, options?");
  public readonly importYaml = this.writes(importYaml, "source, options?");
  public readonly importFromServer = this.writes(importFromServer);
  public readonly exportYaml = this.writes(exportYaml);

  public readonly savePlan = this.reads(savePlan, "file, options?");
  public readonly deploySavedPlan = this.writes(deploySavedPlan, "file, options?");
  public readonly backUp = this.reads(backUp);
  public readonly listBackups = this.reads(async (session) => listBackups(session));
  public readonly restore = this.writes(restore, "backup, options?");
  public readonly migrate = this.writes(migrate, "options");
  public readonly forceUnlock = this.writes(forceUnlock);

  public readonly checkHealth = this.reads(operations.checkHealth);
  public readonly listItems = this.reads(operations.listItems, "kind, options?");
  public readonly listAll = this.reads(operations.listAll);
  public readonly describeItem = this.reads(operations.describeItem, "kind, reference, options?");
  public readonly listPassages = this.reads(operations.listPassages, "agent, options?");
  public readonly listAgentFiles = this.reads(operations.listAgentFiles, "agent");
  public readonly getContextUsage = this.reads(operations.getContextUsage, "agent, conversationId?");
  public readonly reportMemory = this.reads(operations.reportMemory, "selector?");
  public readonly listLearned = this.reads(operations.listLearned, "selector?");
  public readonly analyzeMemory = this.writes(
    withKeys(operations.analyzeMemory, 0, SELECTOR_KEYS),
    "selector, options?",
  );

  /** Sends a message and waits for the reply. */
  public readonly send = this.writes(operations.sendMessage, "agent, text, options?");
  public readonly listMessages = this.reads(operations.listMessages, "agent, options?");
  public readonly resetMessages = this.writes(operations.resetMessages, "agent, options?");
  public readonly compactMessages = this.writes(operations.compactMessages, "agent, options?");
  public readonly cancelMessages = this.writes(operations.cancelMessages, "agent, options?");
  public readonly recompile = this.writes(operations.recompile, "agent, options?");
  public readonly createConversation = this.writes(operations.createConversation, "agent");
  public readonly listRuns = this.reads(operations.listRuns);
  public readonly getRunMessages = this.reads(operations.getRunMessages, "id");
  public readonly deleteRun = this.writes(operations.deleteRun, "id");

  public readonly createAgent = this.writes(operations.createAgent, "name, options?");
  public readonly updateAgent = this.writes(operations.updateAgent, "agent, changes");
  public readonly duplicateItem = this.writes(operations.duplicateItem, "kind, reference, name, options?");
  public readonly deleteItem = this.writes(
    withKeys(operations.deleteItem, 2, REMOVAL_KEYS),
    "kind, reference, options?",
  );
  public readonly deleteAll = this.writes(
    withKeys(operations.deleteAll, 1, [...REMOVAL_KEYS, "pattern", "tags"]),
    "kind, options?",
  );
  public readonly cleanup = this.writes(withKeys(operations.cleanup, 1, REMOVAL_KEYS), "kind, options?");
  public readonly exportAgent = this.writes(operations.exportAgent, "agent, options?");
  public readonly importAgent = this.writes(operations.importAgent, "path, options?");

  /** Deletes an agent, by name or id, with what only it uses. It asks no one. */
  public async deleteAgent(agent: string, options: CallOptions = {}): Promise<RemovalEntry[]> {
    checkArguments("agent", agent);
    const entries = await operations.deleteItem(this.session(options), "agent", agent, { force: true });
    const failed = entries.filter(({ outcome }) => outcome === "failed");
    if (failed.length === 0) return entries;
    throw new LettaformError(
      failed.map(({ kind, name, note }) => ({
        severity: "error",
        message: `Could not delete the ${kind} "${name}": ${note}`,
      })),
    );
  }

  /** Returns the run as soon as it has started. The runtime has no background runs, so there it has ended. */
  public async sendMessage(agent: string, text: string, options: MessageOptions = {}): Promise<Run> {
    checkArguments("agent, text, options", agent, text, options);
    const { onComplete, onError, timeout } = options;
    const session = this.session(options);
    const run = await withTarget(session, async (target) => {
      const means = await target.operations();
      if (means.runs) return sending.startRun(means, agent, text);
      return remember(await sending.sendMessage(means, agent, text, { timeout }));
    });
    if (!onComplete && !onError) return run;
    this.waitForRun(run.id, options)
      .then(onComplete)
      .catch(onError)
      .catch((error: unknown) => {
        // Left unhandled, it would end the caller's process.
        session.emit({
          type: "diagnostic",
          diagnostic: { severity: "warning", where: run.id, message: messageOf(error) },
        });
      });
    return run;
  }

  public async getRun(id: string, options: CallOptions = {}): Promise<Run> {
    return endedRuns.get(id) ?? this.with(options).reads(operations.getRun, "id")(id);
  }

  /** `timeout` is in seconds. Judge the run with `getEffectiveRunStatus`. */
  public async waitForRun(id: string, options: CallOptions & { readonly timeout?: number } = {}): Promise<Run> {
    return endedRuns.get(id) ?? this.with(options).reads(operations.waitForRun, "id")(id, options);
  }

  /** One result an agent. One agent's failure does not stop the others, and is not thrown. */
  public async bulkSendMessage(text: string, options: BulkMessageOptions): Promise<sending.SendResult[]> {
    checkArguments("text, options?", text, options);
    checkKeys(options ?? {}, BULK_KEYS);
    const { pattern, match = pattern, tags, agent, agents, confirm = true, ...rest } = options ?? {};
    if ([match, tags, agent, agents].every((filter) => filter === undefined)) {
      throw new LettaformError("Say which agents get the message.", { hint: 'For all, pass { pattern: "*" }.' });
    }
    return operations.bulkSendMessage(this.session(options), { match, tags, agent, agents }, text, {
      ...rest,
      confirm: typeof confirm === "boolean" ? async () => confirm : confirm,
    });
  }
}

function remember({ agent, status, stopReason, error }: sending.SendResult): Run {
  // Runs of every target meet in one map, so the id is our own.
  const id = `run-${crypto.randomUUID()}`;
  const run = { id, agentId: agent.id, status: status === "timeout" ? "failed" : status, stopReason, error };
  endedRuns.set(id, run);
  if (endedRuns.size > MOST_ENDED_RUNS) endedRuns.delete(endedRuns.keys().next().value as string);
  return run;
}
