// A live agent's settings, tags and rules as attributes. Of a marked agent, only those that its stack sets.
import { ruleHash } from "../resources/agent";
import { STOCK_COMPACTION, settingHash } from "../resources/agent-settings";
import { ARCHIVAL_TOOLS, BASE_TOOLS } from "../resources/links";
import type { AgentSettings, LiveAgent } from "../resources/live";
import type { CompactionSpec, Config, ToolRuleSpec } from "../schema/resources";
import { checkTag } from "../schema/shapes";
import { unlessEmpty } from "./translation";

const COMPACTION = ["mode", "model", "prompt", "prompt_acknowledgement", "clip_chars", "sliding_window_percentage"];

export function agentSettings(agent: LiveAgent, hasTools: boolean): Config<"agent"> & { readonly prompt?: string } {
  const { settings, mark } = agent;
  const setting = <F extends keyof AgentSettings>(field: F): AgentSettings[F] =>
    mark && mark.applied[field] === undefined ? undefined : settings[field];
  const hasBaseTools = !hasTools || agent.tools.some(({ name }) => BASE_TOOLS.includes(name));
  const reasoning = mark || settings.reasoning === false ? setting("reasoning") : undefined;
  // The runtime cannot hold exactly 128,000.
  const wasRound = mark?.applied.context_window === settingHash(128_000) && settings.context_window === 127_999;
  return {
    name: agent.name,
    description: mark ? setting("description") : settings.description || undefined,
    model: settings.model ?? "",
    context_window: wasRound ? 128_000 : setting("context_window"),
    max_tokens: setting("max_tokens"),
    temperature: setting("temperature"),
    reasoning: mark?.respelled?.reasoning === undefined ? reasoning : !settings.reasoning,
    embedding: setting("embedding"),
    prompt: setting("system_prompt"),
    memory_instructions: agent.memoryInstructions === false ? false : undefined,
    compaction: compactionOf(agent),
    tags: unlessEmpty(agent.tags.filter((tag) => (mark ? mark.tags?.includes(tag) : !checkTag(tag)))),
    tool_rules: unlessEmpty(
      agent.rules.filter((rule) => (mark ? mark.rules?.includes(ruleHash(rule)) : !isStockRule(rule))).map(plainRule),
    ),
    base_tools: (mark ? mark.noBaseTools : !hasBaseTools) ? false : undefined,
    removal_policy: mark?.removalPolicy,
    local_id: mark?.localId,
  };
}

function isStockRule({ type, tool_name }: ToolRuleSpec): boolean {
  return type === "continue_loop" && [...BASE_TOOLS, ...ARCHIVAL_TOOLS].includes(tool_name);
}

/** What server 0.16 fills in by itself. */
function isStockCompaction([key, value]: readonly unknown[], model = ""): boolean {
  if (key === "prompt")
    return /^The following messages are being evicted from the BEGINNING.*Only output the summary\.$/s.test(`${value}`);
  if (key === "model")
    return ["openai/gpt-5-mini", "anthropic/claude-haiku-4-5", "google_ai/gemini-2.5-flash", model].includes(
      `${value}`,
    );
  return STOCK_COMPACTION[`${key}`] === value;
}

function plainRule(rule: ToolRuleSpec): ToolRuleSpec {
  const { type, tool_name, children, max_count_limit, child_output_mapping, default_child } = rule;
  const members = Object.entries({ type, tool_name, children, max_count_limit, child_output_mapping, default_child });
  return Object.fromEntries(members.filter(([, value]) => value != null)) as unknown as ToolRuleSpec;
}

/** The server fills in what was not declared. The mark tells which members were. */
function compactionOf({ settings, mark }: LiveAgent): CompactionSpec | undefined {
  const held = COMPACTION.flatMap((key) =>
    settings.compaction?.[key] == null ? [] : [[key, settings.compaction[key]]],
  );
  const hash = mark?.applied.compaction;
  if (held.length === 0 || (mark && hash === undefined)) return undefined;
  const declared = Object.fromEntries(held.filter(([key]) => mark?.applied[`compaction.${key}`] !== undefined));
  if (settingHash(declared) === hash) return declared;
  const { model_settings } = settings.compaction ?? {};
  const chosen = held.filter((entry) => !isStockCompaction(entry, settings.model));
  if (model_settings) chosen.push(["model_settings", JSON.stringify(model_settings)]);
  return chosen.length > 0 ? Object.fromEntries(chosen) : undefined;
}
