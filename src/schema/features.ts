// An agent's memory files, skills, secrets, schedules and conversations, and model providers.
import {
  bool,
  type ConfigOf,
  list,
  loadedFiles,
  loadedSecret,
  map,
  object,
  optional,
  required,
  type SpecOf,
  text,
} from "./attributes";
import {
  blockAttributes,
  checkLabel,
  checkMemoryPath,
  checkName,
  checkVariableName,
  content,
  fileSources,
  named,
  nonBlank,
  referenceTo,
  removalPolicy,
  secret,
  secretSources,
} from "./shapes";

const checkSecretName = named(/^[A-Z_][A-Z0-9_]*$/, "capital letters, digits and _");
const checkSkillName = named(/^[a-z0-9][a-z0-9-]*$/, "small letters, digits and -");
const checkProviderName = named(/^[a-z0-9][a-z0-9._-]*$/, "small letters, digits, ., _ and -");

const CRON_FIELDS = [
  ["minute", 0, 59],
  ["hour", 0, 23],
  ["day", 1, 31],
  ["month", 1, 12],
  ["weekday", 0, 7],
] as const;

/** The part of cron that every target takes: numbers, ranges, lists and steps. */
export function checkCron(cron: string): string | undefined {
  const fields = cron.trim().split(/\s+/);
  if (fields.length !== CRON_FIELDS.length) return 'Cron text has five fields, as "0 9 * * 1-5" does.';
  for (const [index, [name, least, most]] of CRON_FIELDS.entries()) {
    const fits = (part: string): boolean => {
      const match = /^(?:(\d+)|(?:\*|(\d+)-(\d+))(?:\/[1-9]\d?)?)$/.exec(part);
      const [from, to] = [Number(match?.[1] ?? match?.[2] ?? least), Number(match?.[1] ?? match?.[3] ?? most)];
      return match !== null && least <= from && from <= to && to <= most;
    };
    if (!fields[index]?.split(",").every(fits)) {
      return `The ${name} must be *, or numbers from ${least} to ${most}, with ranges and steps such as 1-5 and */2.`;
    }
  }
  return undefined;
}

function checkInstant(at: string): string | undefined {
  const day = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/.exec(at)?.[1];
  // Date takes 30 February for a day in March.
  const isReal = day && !Number.isNaN(Date.parse(at)) && new Date(day).toISOString().startsWith(day);
  return isReal ? undefined : "It must be a date and time with its offset, such as 2030-01-31T09:00:00Z.";
}

export function checkTimezone(timeZone: string): string | undefined {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return undefined;
  } catch {
    return "It must be a time zone such as UTC or Europe/Paris.";
  }
}

const tree = loadedFiles(
  object(
    {
      ...fileSources,
      directory: optional(nonBlank, "A folder, relative to the provider's root. Its files keep their paths below it."),
    },
    ["glob", "bucket", "directory"],
  ),
);

const memoryFile = object(
  {
    owner: blockAttributes.owner,
    content: optional(content, "The file's text, or its seed."),
    variables: optional(map(text(), checkVariableName), "Texts that replace each `{{NAME}}` in `content`."),
    files: optional(tree, "Makes the path a folder that holds these files."),
    from_block: optional(text({ check: checkLabel }), "Seeds the file, once, with the live text of this block."),
    section: optional(nonBlank, "Takes only the part of that block under this Markdown heading."),
  },
  ["content", "files", "from_block"],
);

const skill = object({
  files: required(tree, "Its files, with a SKILL.md."),
  owner: optional(blockAttributes.owner.shape, "`agent` lets the agent improve it. Default: `code`."),
});

const agentSecret = loadedSecret(
  object(
    {
      ...secretSources,
      preserve_existing: optional(bool, "When `env` is not set, keep the value that the agent has. Default: false."),
    },
    ["env", "template", "value"],
  ),
);

const schedule = object(
  {
    message: required(content, "What the agent is sent."),
    cron: optional(text({ check: checkCron }), "When it repeats: minute, hour, day, month and weekday."),
    timezone: optional(text({ check: checkTimezone }), "The time zone of `cron`. Default: UTC."),
    at: optional(text({ check: checkInstant }), "When it is sent, once, such as `2030-01-31T09:00:00Z`."),
    unrestricted: optional(bool, "On the runtime, let its turns use tools without approval. Default: false."),
  },
  ["cron", "at"],
);

const conversation = object({
  summary: required(nonBlank, "Its summary, by which it is found."),
  isolated_blocks: optional(list(nonBlank), "Labels of the blocks of which it gets its own copy, at creation."),
});

const memoryCheck = object({
  message: optional(nonBlank, "A message that the agent must answer."),
  core_memory_empty: optional(bool, "On REST, the agent's context must hold no core memory."),
});

export const AGENT_FEATURES = {
  memory_files: optional(map(memoryFile, checkMemoryPath), "Files in its memory, by path."),
  skills: optional(map(skill, checkSkillName), "Its skills, by name."),
  prune_paths: optional(list(text({ check: checkMemoryPath })), "Files to delete from its memory, whoever made them."),
  memory_check: optional(memoryCheck, "What must hold after its memory files change."),
  secrets: optional(map(agentSecret, checkSecretName), "Its secrets, by name. Those that others set are kept."),
  preserve_secrets: optional(list(text({ check: checkSecretName })), "Secrets that stay when they leave the code."),
  secrets_version: optional(text(), "Change it to send the secrets again to a server that masks them."),
  schedules: optional(map(schedule, checkName), "Messages that it is sent at set times, by name."),
  conversations: optional(list(conversation), "Conversations to create. None is ever deleted."),
  model_providers: optional(list(referenceTo("model_provider")), "The `reference` of the providers of its models."),
};

export const MODEL_PROVIDER = {
  description: "A provider of models, with its key.",
  shape: object({
    name: required(text({ check: checkProviderName }), "Its name, with which its models' handles start."),
    type: optional(nonBlank, "Its kind, such as `anthropic` or `openai-compatible`. Default: the name."),
    api_key: optional(secret, "Its key."),
    access_key: optional(secret, "For Bedrock: the access key's id."),
    base_url: optional(nonBlank, "Its address, where that is not the usual one."),
    region: optional(nonBlank, "For Bedrock: the region."),
    profile: optional(nonBlank, "For Bedrock on the runtime: an AWS profile, in place of keys."),
    secrets_version: optional(text(), "Change it to send the keys again, and to have the models listed anew."),
    removal_policy: optional(removalPolicy, "What leaving the code does: `destroy` deletes it, `retain` releases it."),
  }),
};

interface ProviderIdentity {
  readonly name: string;
  readonly type?: string;
  readonly base_url?: string;
}

/** Letta 0.16 names the models of any OpenAI provider at another address `openai-proxy/...`. */
export function servesHandle({ name, type = name, base_url }: ProviderIdentity, handle: string | undefined): boolean {
  const isProxy = /^openai(-compatible)?$/.test(type) && !/^https:\/\/api\.openai\.com\b/.test(base_url ?? "");
  return [name, ...(isProxy && base_url ? ["openai-proxy"] : [])].some((prefix) => handle?.startsWith(`${prefix}/`));
}

export type MemoryFileSpec = SpecOf<typeof memoryFile>;
export type MemoryCheckSpec = SpecOf<typeof memoryCheck>;
export type ScheduleSpec = SpecOf<typeof schedule>;
export type ConversationSpec = SpecOf<typeof conversation>;
export type TreeSourceConfig = ConfigOf<typeof tree>[number];
export type AgentSecretConfig = ConfigOf<typeof agentSecret>;
