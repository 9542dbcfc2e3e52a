// The runtime's instructions on using memory live in its stock prompt, so a prompt of the user's would drop them.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { EVERYTHING, INTERNAL_TAG } from "./agents";
import type { Connection } from "./memory";

const OPEN = "<runtime_instructions>\n";
const CLOSE = "\n</runtime_instructions>";
const SAMPLE_TAG = `${INTERNAL_TAG}:sample`;

export interface Prompt {
  /** Undefined for the runtime's own. */
  readonly text?: string;
  readonly withInstructions: boolean;
}

export async function joinPrompt({ text, withInstructions }: Prompt, stock: () => Promise<string>): Promise<string> {
  if (!withInstructions) return text ?? "";
  // Wrapped even when it stands alone: the runtime rewrites a prompt that equals its own.
  if (text === undefined) return `${OPEN}${await stock()}${CLOSE}`;
  const whole = await stock();
  const onMemory = /^# Context Architecture\n.*?(?=^# )/ms.exec(whole)?.[0].trim() ?? whole;
  return `${text}\n\n${OPEN}${onMemory}${CLOSE}`;
}

export function splitPrompt(system: string): Prompt {
  const start = system.endsWith(CLOSE) ? system.lastIndexOf(OPEN) : -1;
  if (start < 0) return { text: system, withInstructions: false };
  return { text: start === 0 ? undefined : system.slice(0, start).replace(/\n\n$/, ""), withInstructions: true };
}

export async function stockPrompt({ client, embedded }: Connection): Promise<string> {
  if (embedded) {
    const presets = pathToFileURL(join(embedded.installation.runtime, "dist", "agent-presets.js")).href;
    const { buildSystemPrompt } = (await import(presets)) as { buildSystemPrompt: (...choice: string[]) => string };
    return buildSystemPrompt("default", "root-memfs");
  }
  // No command returns it, so a stock agent is made and read. One left by a run that stopped here serves as well.
  const samples = async (): Promise<{ id: string; system: string }[]> =>
    (await client.request("agent_list", { query: { tags: [SAMPLE_TAG], limit: EVERYTHING } })).agents;
  const left = await samples();
  const request = { personality: "blank", pin_global: false, tags: [INTERNAL_TAG, SAMPLE_TAG] };
  const sample = left[0] ?? (await client.request("agent_retrieve", await client.request("create_agent", request))).agent;
  await client.request("agent_delete", { agent_id: sample.id }).catch(() => {});
  return sample.system;
}
