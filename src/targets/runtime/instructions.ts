// The runtime's instructions on using memory live in its stock prompt, so a prompt of the user's would drop them.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { LettaformError } from "../../schema/diagnostics";
import { EVERYTHING, INTERNAL_TAG } from "./agents";
import type { Connection } from "./disk";

const OPEN = "<runtime_instructions>\n";
const CLOSE = "\n</runtime_instructions>";
const ON_MEMORY = /^# Context Architecture\n.*?\$MEMORY_DIR.*?(?=^# )/ms;
const ABANDONED_MS = 600_000;
const SAMPLE_TAG = `${INTERNAL_TAG}:sample`;

export interface Prompt {
  /** Undefined for the runtime's own. */
  readonly text?: string;
  /** Undefined when the text itself holds them, as that of an adopted stock agent does. */
  readonly withInstructions?: boolean;
}

export async function joinPrompt({ text, withInstructions }: Prompt, stock: () => Promise<string>): Promise<string> {
  if (!withInstructions || ON_MEMORY.test(text ?? "")) return text ?? "";
  // Wrapped even when it stands alone: the runtime rewrites a prompt that equals its own.
  if (!text) return `${OPEN}${await stock()}${CLOSE}`;
  const whole = await stock();
  const onMemory = ON_MEMORY.exec(whole)?.[0].trim() ?? whole;
  return `${text}\n\n${OPEN}${onMemory}${CLOSE}`;
}

export function splitPrompt(system: string): Prompt {
  const start = system.endsWith(CLOSE) ? system.lastIndexOf(OPEN) : -1;
  if (start < 0) return { text: system, withInstructions: ON_MEMORY.test(system) ? undefined : false };
  return { text: start === 0 ? undefined : system.slice(0, start).replace(/\n\n$/, ""), withInstructions: true };
}

export async function stockPrompt({ client, embedded }: Connection): Promise<string> {
  if (embedded) {
    const presets = pathToFileURL(join(embedded.installation.runtime, "dist", "agent-presets.js")).href;
    const { buildSystemPrompt } = (await import(presets)) as { buildSystemPrompt: (...choice: string[]) => string };
    return buildSystemPrompt("default", "root-memfs");
  }
  // No command returns it, so a stock agent is made, read and deleted.
  const request = { personality: "blank", pin_global: false, tags: [INTERNAL_TAG, SAMPLE_TAG] };
  const { agent_id } = await client.request("create_agent", request);
  const { agents } = await client.request("agent_list", { query: { tags: [SAMPLE_TAG], limit: EVERYTHING } });
  for (const { id, last_run_completion = "" } of agents) {
    const abandoned = Date.now() - Date.parse(last_run_completion) > ABANDONED_MS;
    if (id === agent_id || abandoned) await client.request("agent_delete", { agent_id: id }).catch(() => {});
  }
  const system = agents.find(({ id }) => id === agent_id)?.system;
  if (!system) throw new LettaformError("The App Server did not give its stock prompt.");
  return system;
}
