// The client: everything that the CLI can do, bound to one target.
import type { RemovalEntry, RemovalOptions } from "../operations/removal";
import type { AgentSelector } from "../operations/select";
import * as sending from "../operations/send";
import { LettaformError, messageOf } from "../schema/diagnostics";
import type { Run } from "../targets/operating/messages";
import { appOutputs, synthApp } from "./app";
import { backUp, listBackups, restore } from "./backups";
import { type CallOptions, checkKeys, withKeys } from "./client-base";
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
  public readonly validateYaml = this.reads(validateYaml);
  public readonly graphApp = this.reads(graphApp);
  public readonly graphYaml = this.reads(graphYaml);
  public readonly importYaml = this.writes(importYaml);
  public readonly importFromServer = this.writes(importFromServer);
  public readonly exportYaml = this.writes(exportYaml);

  public readonly savePlan = this.reads(savePlan);
  public readonly deploySavedPlan = this.writes(deploySavedPlan);
  public readonly backUp = this.reads(backUp);
  public readonly listBackups = this.reads(async (session) => listBackups(session));
  public readonly restore = this.writes(restore);
  public readonly migrate = this.writes(migrate);
  public readonly forceUnlock = this.writes(forceUnlock);

  public readonly checkHealth = this.reads(operations.checkHealth);
  public readonly listItems = this.reads(operations.listItems);
  public readonly listAll = this.reads(operations.listAll);
  public readonly describeItem = this.reads(operations.describeItem);
  public readonly listPassages = this.reads(operations.listPassages);
  public readonly listAgentFiles = this.reads(operations.listAgentFiles);
  public readonly getContextUsage = this.reads(operations.getContextUsage);
  public readonly reportMemory = this.reads(operations.reportMemory);
  public readonly listLearned = this.reads(operations.listLearned);
  public readonly analyzeMemory = this.writes(withKeys(operations.analyzeMemory, 0, SELECTOR_KEYS));

  /** Sends a message and waits for the reply. */
  public readonly send = this.writes(operations.sendMessage);
  public readonly listMessages = this.reads(operations.listMessages);
  public readonly resetMessages = this.writes(operations.resetMessages);
  public readonly compactMessages = this.writes(operations.compactMessages);
  public readonly cancelMessages = this.writes(operations.cancelMessages);
  public readonly recompile = this.writes(operations.recompile);
  public readonly createConversation = this.writes(operations.createConversation);
  public readonly listRuns = this.reads(operations.listRuns);
  public readonly getRunMessages = this.reads(operations.getRunMessages);
  public readonly deleteRun = this.writes(operations.deleteRun);

  public readonly createAgent = this.writes(operations.createAgent);
  public readonly updateAgent = this.writes(operations.updateAgent);
  public readonly duplicateItem = this.writes(operations.duplicateItem);
  public readonly deleteItem = this.writes(withKeys(operations.deleteItem, 2, REMOVAL_KEYS));
  public readonly deleteAll = this.writes(withKeys(operations.deleteAll, 1, [...REMOVAL_KEYS, "pattern", "tags"]));
  public readonly cleanup = this.writes(withKeys(operations.cleanup, 1, REMOVAL_KEYS));
  public readonly exportAgent = this.writes(operations.exportAgent);
  public readonly importAgent = this.writes(operations.importAgent);

  /** Deletes an agent, by name or id, with what only it uses. It asks no one. */
  public async deleteAgent(agent: string, options: CallOptions = {}): Promise<RemovalEntry[]> {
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
    return endedRuns.get(id) ?? this.with(options).reads(operations.getRun)(id);
  }

  /** `timeout` is in seconds. Judge the run with `getEffectiveRunStatus`. */
  public async waitForRun(id: string, options: CallOptions & { readonly timeout?: number } = {}): Promise<Run> {
    return endedRuns.get(id) ?? this.with(options).reads(operations.waitForRun)(id, options);
  }

  /** One result an agent. One agent's failure does not stop the others, and is not thrown. */
  public async bulkSendMessage(text: string, options: BulkMessageOptions): Promise<sending.SendResult[]> {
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
