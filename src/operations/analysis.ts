// Asks agents to judge their own memory.
import type { NamedId } from "../resources/live";
import { isRecord } from "../schema/values";
import type { TargetOperations } from "../targets/operating/contract";
import type { AgentSelector } from "./select";
import { type BulkSendOptions, bulkSendMessage, type SendResult } from "./send";

export interface BlockAnalysis {
  readonly label: string;
  readonly topics?: number;
  /** `healthy`, `crowded`, `near-full` or `empty`, if the agent answers as asked. */
  readonly status?: string;
  readonly split: boolean;
}

export interface Findings {
  readonly blocks: readonly BlockAnalysis[];
  readonly stale: readonly string[];
  readonly missing: readonly string[];
  readonly redundancy: readonly string[];
  readonly contradictions: readonly string[];
  readonly actions: readonly string[];
}

export interface MemoryAnalysis {
  readonly agent: NamedId;
  readonly status: SendResult["status"];
  readonly error?: string;
  /** Absent when the reply was not in the form asked for. */
  readonly findings?: Findings;
  readonly reply: string;
}

const REQUEST = `Audit your own memory blocks. Change nothing and call no tool. Answer with one JSON object only:
{
  "blocks": [{"label": "...", "topics": <how many distinct topics it holds>,
              "status": "healthy" | "crowded" | "near-full" | "empty", "split": <true if it should be broken up>}],
  "stale": ["facts, dates or references that are out of date"],
  "missing": ["subjects that you are asked about and have no block for"],
  "redundancy": ["what is said in more than one block"],
  "contradictions": ["where blocks disagree"],
  "actions": ["what you would change in the layout of your memory"]
}
Name the block in each entry, and leave a list empty when you have nothing for it.`;

export async function analyzeMemory(
  target: TargetOperations,
  selector: AgentSelector,
  options: Pick<BulkSendOptions, "confirm" | "concurrency" | "timeout" | "onResult"> = {},
): Promise<MemoryAnalysis[]> {
  const results = await bulkSendMessage(target, selector, REQUEST, { ...options, withoutTools: true });
  return results.map(({ agent, status, error, reply }) => ({
    agent,
    status,
    error,
    findings: parseFindings(reply),
    reply,
  }));
}

/** Models wrap JSON in prose or a code fence, and get types wrong. */
export function parseFindings(reply: string): Findings | undefined {
  let parsed: unknown;
  try {
    parsed = JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
  if (!isRecord(parsed) || !Array.isArray(parsed.blocks)) return undefined;
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? ""));
  const texts = (value: unknown): string[] => [value ?? []].flat().map(asText).filter(Boolean);
  return {
    blocks: parsed.blocks.filter(isRecord).map((block) => ({
      label: asText(block.label),
      topics: typeof block.topics === "number" ? block.topics : undefined,
      status: typeof block.status === "string" ? block.status : undefined,
      split: block.split === true,
    })),
    stale: texts(parsed.stale),
    missing: texts(parsed.missing),
    redundancy: texts(parsed.redundancy),
    contradictions: texts(parsed.contradictions),
    actions: texts(parsed.actions),
  };
}
