// Each operation as a function of a session: it opens the target, does the work and closes it.
import * as agents from "../operations/agents";
import * as analysis from "../operations/analysis";
import * as inspect from "../operations/inspect";
import * as memory from "../operations/memory";
import * as messages from "../operations/messages";
import * as removal from "../operations/removal";
import * as runs from "../operations/runs";
import * as send from "../operations/send";
import * as transfer from "../operations/transfer";
import type { TargetOperations } from "../targets/operating/contract";
import type { ItemKind, Items } from "../targets/operating/items";
import { type Session, withTarget } from "./session";

function inSession<Arguments extends unknown[], Result>(
  operation: (target: TargetOperations, ...rest: Arguments) => Promise<Result>,
): (session: Session, ...rest: Arguments) => Promise<Result> {
  return (session, ...rest) => withTarget(session, async (target) => operation(await target.operations(), ...rest));
}

export const listItems: <K extends ItemKind>(
  session: Session,
  kind: K,
  options?: inspect.ListOptions,
) => Promise<Items[K][]> = inSession(inspect.listItems);
export const describeItem: <K extends ItemKind>(
  session: Session,
  kind: K,
  reference: string,
  options?: { readonly agent?: string },
) => Promise<inspect.Description<K>> = inSession(inspect.describeItem);
export const listAll = inSession(inspect.listAll);
export const listPassages = inSession(inspect.listPassages);
export const listAgentFiles = inSession(inspect.listAgentFiles);
export const getContextUsage = inSession(inspect.getContextUsage);
export const checkHealth = inSession(inspect.checkHealth);

export const sendMessage = inSession(send.sendMessage);
export const bulkSendMessage = inSession(send.bulkSendMessage);
export const startRun = inSession(send.startRun);
export const listMessages = inSession(messages.listMessages);
export const resetMessages = inSession(messages.resetMessages);
export const compactMessages = inSession(messages.compactMessages);
export const cancelMessages = inSession(messages.cancelMessages);
export const recompile = inSession(messages.recompile);
export const createConversation = inSession(messages.createConversation);

export const listRuns = inSession(runs.listRuns);
export const getRun = inSession(runs.getRun);
export const getRunMessages = inSession(runs.getRunMessages);
export const waitForRun = inSession(runs.waitForRun);
export const deleteRun = inSession(runs.deleteRun);
export { getEffectiveRunStatus, isRunTerminal } from "../targets/operating/messages";

export const reportMemory = inSession(memory.reportMemory);
export const listLearned = inSession(memory.listLearned);
export const analyzeMemory = inSession(analysis.analyzeMemory);

export const createAgent = inSession(agents.createAgent);
export const updateAgent = inSession(agents.updateAgent);
export const duplicateItem = inSession(agents.duplicateItem);
export const deleteItem = inSession(removal.deleteItem);
export const deleteAll = inSession(removal.deleteAll);
export const cleanup = inSession(removal.cleanup);
export const exportAgent = inSession(transfer.exportAgent);
export const importAgent = inSession(transfer.importAgent);
