import { shortTime } from "../../operations/kinds";
import type { SendResult } from "../../operations/send";
import { getEffectiveRunStatus, type Message, type Run } from "../../targets/operating/messages";
import { log, paint, print, type Style } from "../terminal";
import { block, type OutputFlags, printFields, show, showTable } from "./output";
import { cut, oneLine, type StyledColumn } from "./table";

const STATUS_STYLES: Readonly<Record<SendResult["status"], Style>> = {
  completed: "green",
  running: "cyan",
  failed: "red",
  cancelled: "yellow",
  timeout: "yellow",
};
const TOOL_TEXT_WIDTH = 300;

export function showMessages(flags: OutputFlags, messages: readonly Message[]): Promise<void> {
  return show(flags, messages, () => {
    if (messages.length === 0) log("No messages.");
    for (const { role, tool, text, date } of messages) {
      const speaker = oneLine(`${role.replace("_", " ")} ${tool ?? ""}`);
      const brief = role.startsWith("tool") && flags.output !== "wide";
      print(`${paint(role === "user" ? "cyan" : "bold", speaker)}  ${paint("dim", shortTime(date) ?? "")}`);
      print(block(brief ? cut(oneLine(text.slice(0, 2 * TOOL_TEXT_WIDTH)), TOOL_TEXT_WIDTH) : text, "  "));
    }
  });
}

export function showResults(flags: OutputFlags, results: readonly SendResult[]): Promise<void> {
  const started = results.some(({ status }) => status === "running");
  const columns: StyledColumn<SendResult>[] = [
    { title: "AGENT", value: (result) => result.agent.name },
    { title: "STATUS", value: (result) => result.status, style: (result) => STATUS_STYLES[result.status] },
    { title: "RUN", value: (result) => result.runId, wide: !started },
    { title: "REPLY", value: (result) => result.error ?? result.reply, elastic: true },
  ];
  return showTable(flags, columns, results, "No agents.");
}

function withOutcome<T extends Run>(run: T): T & { readonly outcome: SendResult["status"] } {
  return { ...run, outcome: getEffectiveRunStatus(run) };
}

export function showRuns(flags: OutputFlags, runs: readonly (Run & { readonly agentName?: string })[]): Promise<void> {
  const rows = runs.map(withOutcome);
  const columns: StyledColumn<(typeof rows)[number]>[] = [
    { title: "ID", value: (run) => run.id },
    { title: "AGENT", value: (run) => run.agentName ?? run.agentId, elastic: true },
    { title: "STATUS", value: (run) => run.outcome, style: (run) => STATUS_STYLES[run.outcome] },
    { title: "STOP REASON", value: (run) => run.stopReason, elastic: true },
    { title: "STARTED", value: (run) => shortTime(run.createdAt), elastic: true },
  ];
  return showTable(flags, columns, rows, "No runs.");
}

export function showRun(flags: OutputFlags, run: Run): Promise<void> {
  return show(flags, withOutcome(run), () =>
    printFields([
      ["ID", run.id],
      ["Agent", run.agentId],
      ["Conversation", run.conversationId],
      ["Status", getEffectiveRunStatus(run)],
      ["Stop reason", run.stopReason],
      ["Error", run.error],
      ["Started", run.createdAt],
      ["Ended", run.completedAt],
    ]),
  );
}
