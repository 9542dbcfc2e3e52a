// An agent's plain settings, to and from the runtime's fields.
import type { AgentWork } from "../../resources/change";
import type { AgentSettings } from "../../resources/live";
import { isRecord } from "../../schema/values";
import { splitPrompt } from "./instructions";
import type { RuntimeAgent } from "./protocol";

type Settings = AgentWork["settings"];

export function settingsOf(agent: RuntimeAgent): AgentSettings {
  const { context_window_limit, max_tokens, temperature, thinking, reasoning_effort } = agent.model_settings;
  const number = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);
  const reasons = typeof reasoning_effort === "string" ? reasoning_effort !== "none" : undefined;
  return {
    name: agent.name,
    description: agent.description ?? undefined,
    model: agent.model,
    context_window: number(context_window_limit),
    max_tokens: number(max_tokens),
    temperature: number(temperature),
    reasoning: isRecord(thinking) && thinking.type === "disabled" ? false : reasons,
    system_prompt: splitPrompt(agent.system).text,
    compaction: agent.compaction_settings ?? undefined,
  };
}

/** Everything but the prompt. JSON drops what is undefined, and the runtime leaves that as it is. */
export function bodyOf(settings: Settings): Record<string, unknown> {
  const { name, description, model, compaction } = settings;
  // The runtime replaces these whole, and only null clears them.
  const members = Object.entries(compaction ?? {}).filter(([, value]) => value !== null);
  const compaction_settings = members.length > 0 ? Object.fromEntries(members) : compaction && null;
  return { name, description, model, compaction_settings, model_settings: modelSettingsOf(settings) };
}

export function modelSettingsOf({ context_window, max_tokens, temperature, reasoning }: Settings): object {
  const thinking = reasoning !== undefined && {
    reasoning_effort: reasoning ? "medium" : null,
    thinking: reasoning === false ? { type: "disabled" } : null,
  };
  // The runtime takes exactly 128,000 for an old default, and puts the model's largest window in its place.
  const context_window_limit = context_window === 128_000 ? 127_999 : context_window;
  return { context_window_limit, max_tokens, temperature, ...thinking };
}
