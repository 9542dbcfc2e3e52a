import type { BlockAnalysis, MemoryAnalysis } from "../../operations/analysis";
import type { BlockUsage, LearnedBlock } from "../../operations/memory";
import { log, paint, print, type Style } from "../terminal";
import { block, count, isData, type OutputFlags, printSection, show, showTable } from "./output";
import { oneLine, printTable, type StyledColumn } from "./table";

const BAR_CELLS = 10;

export function fillStyle(percent: number): Style {
  return percent >= 80 ? "red" : percent >= 50 ? "yellow" : "green";
}

function fillBar(percent: number): string {
  const full = Math.min(BAR_CELLS, Math.round((percent * BAR_CELLS) / 100));
  return `${"█".repeat(full)}${"░".repeat(BAR_CELLS - full)} ${percent}%`;
}

function agentsOf({ agents }: { readonly agents: readonly string[] }): string {
  return agents.length === 1 ? (agents[0] ?? "") : count(agents.length, "agent");
}

export async function showMemory(flags: OutputFlags, blocks: readonly BlockUsage[], oneAgent: boolean): Promise<void> {
  const columns: StyledColumn<BlockUsage>[] = [
    ...(oneAgent ? [] : [{ title: "AGENT", value: agentsOf }]),
    { title: "BLOCK", value: ({ label, shared }) => (shared ? `${label}*` : label) },
    {
      title: "FILL",
      value: ({ fillPercent }) => (fillPercent === undefined ? undefined : fillBar(fillPercent)),
      style: ({ fillPercent }) => fillStyle(fillPercent ?? 0),
    },
    { title: "USED", value: (usage) => usage.characters },
    { title: "LIMIT", value: (usage) => usage.limit },
    { title: "PREVIEW", value: (usage) => usage.preview, elastic: true },
    { title: "ID", value: (usage) => usage.id, wide: true },
  ];
  await showTable(flags, columns, blocks, "No memory blocks.");
  if (!isData(flags) && blocks.some(({ shared }) => shared)) print(paint("dim", "* shared between agents"));
}

export function showAnalyses(flags: OutputFlags, analyses: readonly MemoryAnalysis[]): Promise<void> {
  const columns: StyledColumn<BlockAnalysis>[] = [
    { title: "BLOCK", value: (entry) => entry.label, elastic: true },
    { title: "TOPICS", value: (entry) => entry.topics },
    { title: "SPACE", value: (entry) => entry.status, elastic: true },
    { title: "SPLIT", value: (entry) => (entry.split ? "yes" : "no") },
  ];
  const list = (title: string, entries: readonly string[]): void =>
    printSection(title, entries.map((entry) => `- ${oneLine(entry)}`).join("\n"));
  return show(flags, analyses, () => {
    for (const [index, { agent, error, findings, reply }] of analyses.entries()) {
      print(`${index > 0 ? "\n" : ""}${paint("cyan", oneLine(agent.name))}`);
      if (!findings) {
        print(block(error ?? reply, "  "));
        continue;
      }
      printTable(columns, findings.blocks);
      list("Stale", findings.stale);
      list("Missing", findings.missing);
      list("Redundant", findings.redundancy);
      list("Contradictions", findings.contradictions);
      list("Suggested", findings.actions);
    }
  });
}

const DIFF_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "dim" };

export function showLearned(flags: OutputFlags, blocks: readonly LearnedBlock[]): Promise<void> {
  return show(flags, blocks, () => {
    if (blocks.length === 0) log("No block differs from its seed.");
    for (const [index, learned] of blocks.entries()) {
      const heading = `${agentsOf(learned)}: ${learned.label}${learned.missing ? " (moved or deleted)" : ""}`;
      print(`${index > 0 ? "\n" : ""}${paint("bold", oneLine(heading))}`);
      for (const line of learned.diff) {
        const style = DIFF_STYLES[line.charAt(0)];
        const text = block(line.replace(/\r$/, ""));
        print(style ? paint(style, text) : text);
      }
    }
  });
}
