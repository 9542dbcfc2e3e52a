// Any change to the model's settings makes the server rebuild all of them, so they are always sent together.
import type { AgentUpdateParams } from "@letta-ai/letta-client/resources/agents/agents";
import { STOCK_COMPACTION } from "../../resources/agent-settings";
import type { AgentWork } from "../../resources/change";
import type { LiveAgent } from "../../resources/live";
import type { RestClient } from "./client";
import type { AgentNative } from "./convert";

type ModelBody = Pick<
  AgentUpdateParams,
  | "model"
  | "context_window_limit"
  | "max_tokens"
  | "reasoning"
  | "model_settings"
  | "max_files_open"
  | "per_file_view_window_char_limit"
>;

const MODEL_FIELDS = ["model", "context_window", "max_tokens", "temperature", "reasoning"] as const;

export async function modelBody(
  client: RestClient,
  settings: AgentWork["settings"],
  live: LiveAgent | undefined,
): Promise<ModelBody> {
  if (MODEL_FIELDS.every((field) => settings[field] === undefined)) return {};
  const kept = <F extends (typeof MODEL_FIELDS)[number]>(field: F): LiveAgent["settings"][F] =>
    (settings[field] === undefined
      ? live?.settings[field]
      : (settings[field] ?? undefined)) as LiveAgent["settings"][F];
  const [model, temperature] = [kept("model"), kept("temperature")];
  const body: ModelBody = {
    model,
    context_window_limit: kept("context_window"),
    max_tokens: kept("max_tokens"),
    reasoning: kept("reasoning"),
  };
  if (!live && temperature === undefined) return body;

  const listed = (await client.models()).find(({ handle }) => handle === model);
  const {
    llm_config: held,
    model_settings: heldSettings,
    max_files_open,
    per_file_view_window_char_limit,
  } = (live?.native ?? {}) as Partial<AgentNative>;
  const providerType = listed?.model_endpoint_type ?? held?.model_endpoint_type;
  const sameProvider = providerType === held?.model_endpoint_type;
  const model_settings = {
    ...(sameProvider ? heldSettings : { provider_type: providerType }),
    // Left out, the effort becomes "high"; as read, it is "minimal", which some models refuse.
    ...(providerType === "openai" && {
      reasoning: { reasoning_effort: (sameProvider && held?.reasoning_effort) || "medium" },
    }),
    temperature: temperature ?? listed?.temperature,
    max_output_tokens: body.max_tokens ?? (live && listed?.max_tokens) ?? undefined,
    parallel_tool_calls: (held ?? listed)?.parallel_tool_calls ?? false,
  } as ModelBody["model_settings"];
  const sameWindow = settings.context_window === undefined;
  return { ...body, model_settings, ...(sameWindow && { max_files_open, per_file_view_window_char_limit }) };
}

/** The server merges what it is sent, so a member goes back to its default only by being sent that. */
export function compactionBody(
  compaction: AgentWork["settings"]["compaction"],
): AgentUpdateParams["compaction_settings"] {
  if (!compaction) return undefined;
  return Object.fromEntries(
    Object.entries(compaction).map(([member, value]) => [member, value ?? STOCK_COMPACTION[member] ?? null]),
  );
}
