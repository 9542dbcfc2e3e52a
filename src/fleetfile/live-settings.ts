// A live agent's settings, tags and rules as attributes. Of a marked agent, only those that its stack sets.
import { ruleHash } from "../resources/agent";
import { settingHash } from "../resources/agent-settings";
import { BASE_TOOLS } from "../resources/links";
import type { AgentSettings, LiveAgent } from "../resources/live";
import type { CompactionSpec, Config, ToolRuleSpec } from "../schema/resources";
import { checkTag } from "../schema/shapes";
import { defined, unlessEmpty } from "./translation";

const COMPACTION = ["mode", "model", "prompt", "prompt_acknowledgement", "clip_chars", "sliding_window_percentage"];

export function agentSettings(agent: LiveAgent, hasTools: boolean): Config<"agent"> & { readonly prompt?: string } {
  const { settings, mark } = agent;
  const setting = <F extends keyof AgentSettings>(field: F): AgentSettings[F] =>
    mark && mark.applied[field] === undefined ? undefined : settings[field];
  const hasBaseTools = !hasTools || agent.tools.some(({ name }) => BASE_TOOLS.includes(name));
  // The runtime cannot hold exactly 128,000.
  const wasRound = mark?.applied.context_window === settingHash(128_000) && settings.context_window === 127_999;
  return {
    name: agent.name,
    description: mark ? setting("description") : settings.description || undefined,
    model: settings.model ?? "",
    context_window: wasRound ? 128_000 : setting("context_window"),
    max_tokens: setting("max_tokens"),
    temperature: setting("temperature"),
    reasoning: mark?.respelled?.reasoning === undefined ? setting("reasoning") : !settings.reasoning,
    embedding: setting("embedding"),
    prompt: setting("system_prompt"),
    memory_instructions: agent.memoryInstructions === false ? false : undefined,
    compaction: compactionOf(agent),
    tags: unlessEmpty(agent.tags.filter((tag) => (mark ? mark.tags?.includes(tag) : !checkTag(tag)))),
    tool_rules: unlessEmpty(agent.rules.filter((rule) => !mark || mark.rules?.includes(ruleHash(rule))).map(plainRule)),
    base_tools: (mark ? mark.noBaseTools : !hasBaseTools) ? false : undefined,
    removal_policy: mark?.removalPolicy,
    local_id: mark?.localId,
  };
}

function plainRule(rule: ToolRuleSpec): ToolRuleSpec {
  const { type, tool_name, children, max_count_limit, child_output_mapping, default_child } = rule;
  const members = Object.entries({ type, tool_name, children, max_count_limit, child_output_mapping, default_child });
  return Object.fromEntries(members.filter(([, value]) => value != null)) as unknown as ToolRuleSpec;
}

/** The server fills in what was not declared. The mark's hash tells which members were. */
function compactionOf({ settings, mark }: LiveAgent): CompactionSpec | undefined {
  const held = COMPACTION.flatMap((key) =>
    settings.compaction?.[key] == null ? [] : [[key, settings.compaction[key]]],
  );
  const hash = mark?.applied.compaction;
  if (held.length === 0 || (mark && hash === undefined)) return undefined;
  const subsets = Array.from({ length: 2 ** held.length }, (_, bits) => held.filter((_, bit) => bits & (1 << bit)));
  const declared = subsets.find((subset) => settingHash(Object.fromEntries(subset)) === hash) ?? held;
  const { model_settings } = settings.compaction ?? {};
  const modelSettings = declared === held && model_settings ? JSON.stringify(model_settings) : undefined;
  return defined({ ...Object.fromEntries(declared), model_settings: modelSettings });
}
