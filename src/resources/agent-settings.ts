// An agent's plain settings: only those that the code sets, or used to set, are ever written.
import type { CompactionSpec, Spec } from "../schema/resources";
import { canonicalJson, hashOf, isRecord } from "../schema/values";
import type { AgentWork, PlanOptions } from "./change";
import type { AgentSettings, LiveAgent } from "./live";
import type { AgentMark } from "./marks";
import type { Findings } from "./scope";

type Field = keyof AgentSettings;

/** What happens to a setting that leaves the code. Some have a default that a target can go back to. */
const ON_REMOVAL: Readonly<Record<Field, "reset" | "stay" | "by member">> = {
  name: "stay",
  description: "reset",
  model: "stay",
  context_window: "reset",
  max_tokens: "reset",
  temperature: "reset",
  reasoning: "reset",
  embedding: "stay",
  system_prompt: "reset",
  compaction: "by member",
};
const FIELDS = Object.keys(ON_REMOVAL) as Field[];
const MEMBER = "compaction.";

/** What server 0.16 fills in by itself. */
export const STOCK_COMPACTION: Readonly<Record<string, unknown>> = {
  mode: "sliding_window",
  prompt_acknowledgement: false,
  clip_chars: 50_000,
  sliding_window_percentage: 0.3,
};

export interface SettingsWork extends Pick<AgentMark, "applied" | "respelled"> {
  readonly settings: AgentWork["settings"];
}

export function planSettings(
  spec: Spec<"agent">,
  live: LiveAgent | undefined,
  findings: Findings,
  models?: PlanOptions["models"],
): SettingsWork {
  const wanted = declaredSettings(spec);
  const settings: Record<string, unknown> = {};
  const applied: Record<string, string> = {};
  const respelled: Record<string, string> = {};
  const mark = live?.mark;
  for (const field of FIELDS) {
    const want = wanted[field];
    const have = comparable(live?.settings[field], want);
    if (want !== undefined) {
      applied[field] = settingHash(want);
      const asDeployed = mark?.applied[field] === applied[field];
      const respelling = mark?.respelled?.[field];
      const standIn = field === "model" ? standInFor(spec.model, models) : undefined;
      if (standIn !== undefined && standIn !== want) {
        // As a respelling it stays, for any checkout, until the code names another model.
        respelled[field] = settingHash(standIn);
        if (findings.compare(field, have, standIn, { note: `in place of ${spec.model}` })) settings[field] = standIn;
      } else if (asDeployed && respelling === settingHash(have)) respelled[field] = respelling;
      else if (field === "reasoning" && !mark && reasonsAsFarAsItCan(spec, live)) respelled[field] = settingHash(have);
      else if (!live && field === "name") settings[field] = want;
      else if (findings.compare(field, have, want, { drift: asDeployed })) settings[field] = want;
    } else if (mark?.applied[field] !== undefined && ON_REMOVAL[field] === "reset") {
      settings[field] = null;
      findings.compare(field, have, undefined, { note: field === "description" ? undefined : "back to the default" });
    } else if (mark?.applied[field] !== undefined && ON_REMOVAL[field] === "stay") {
      findings.differences.push({ field, note: "no longer declared; it stays as it is" });
    }
  }
  for (const [member, value] of Object.entries(wanted.compaction ?? {})) applied[MEMBER + member] = settingHash(value);
  for (const field of Object.keys(mark?.applied ?? {}).filter((key) => key.startsWith(MEMBER) && !applied[key])) {
    const member = field.slice(MEMBER.length);
    settings.compaction = { ...(settings.compaction ?? wanted.compaction), [member]: null };
    findings.compare(field, live?.settings.compaction?.[member], undefined, { note: "back to the default" });
  }
  return { settings, applied, respelled: Object.keys(respelled).length > 0 ? respelled : undefined };
}

/** The families in which the server lets reasoning be on. For any other it quietly holds `false`. */
const MAY_REASON = /claude-(3-7|\w+-[4-9])|gemini-(2\.5|[3-9])|gpt-[5-9]|\bo[1-9]|glm-|^(openrouter|baseten|letta)\//;

/** lettactl asks every agent to reason, so taking one over must not read the server's refusal as a change. */
function reasonsAsFarAsItCan({ reasoning, model }: Spec<"agent">, live: LiveAgent | undefined): boolean {
  const { reasoning: held, model: heldModel = "" } = live?.settings ?? {};
  return reasoning === true && held === false && (model ?? heldModel) === heldModel && !MAY_REASON.test(heldModel);
}

/** The settings that a target, just told to hold them, reports otherwise. They would show as drift for ever. */
export function respellings(spec: Spec<"agent">, held: AgentSettings): Record<string, string> | undefined {
  const wanted = declaredSettings(spec);
  const entries = FIELDS.flatMap((field) => {
    const have = settingHash(comparable(held[field], wanted[field]));
    return wanted[field] === undefined || have === settingHash(wanted[field]) ? [] : [[field, have] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function standInFor(model: string, models: PlanOptions["models"] = {}): string | undefined {
  if (Object.hasOwn(models, model)) return models[model];
  const provider = model.slice(0, model.indexOf("/") + 1);
  return models[`${provider}*`]?.replace(/\*$/, () => model.slice(provider.length));
}

/** The model that the agent is to have: the declared one, unless another stands in for it. */
export function modelFor({ model }: Spec<"agent">, live: LiveAgent | undefined, models: PlanOptions["models"]): string {
  const held = live?.settings.model;
  const stands = live?.mark?.applied.model === settingHash(model) && live.mark.respelled?.model === settingHash(held);
  return standInFor(model, models) ?? (stands ? held : undefined) ?? model;
}

function declaredSettings(spec: Spec<"agent">): AgentSettings {
  const embedding = spec.embedding_config === undefined ? spec.embedding : undefined;
  return { ...spec, embedding, compaction: spec.compaction && compactionSettings(spec.compaction) };
}

function compactionSettings({ model_settings, ...rest }: CompactionSpec): Record<string, unknown> {
  return model_settings === undefined ? rest : { ...rest, model_settings: JSON.parse(model_settings) };
}

/** Of an object that the server fills with defaults, only the declared members count. */
function comparable(have: unknown, want: unknown): unknown {
  if (!isRecord(have) || !isRecord(want)) return have;
  return Object.fromEntries(Object.keys(want).map((key) => [key, comparable(have[key], want[key])]));
}

export function settingHash(value: unknown): string {
  return hashOf(typeof value === "string" ? value : value === undefined ? "" : canonicalJson(value)).slice(0, 10);
}
