// One schema per resource. It feeds validation, the provider, the generated bindings and the reference.

import {
  bool,
  type ConfigOf,
  list,
  map,
  number,
  object,
  oneOf,
  optional,
  required,
  type SpecOf,
  text,
} from "./attributes";
import { AGENT_FEATURES, MODEL_PROVIDER } from "./features";
import {
  blockAttributes,
  checkAgentName,
  checkLabel,
  checkName,
  checkNotBlank,
  checkPattern,
  checkTag,
  checkVariableName,
  content,
  files,
  jsonObject,
  nonBlank,
  privateBlock,
  referenceTo,
  removalPolicy,
  secret,
} from "./shapes";

const name = required(text({ check: checkName }), "Its name, unique among its kind in the stack.");
const description = optional(text(), "What it is for.");
const renamed_from = optional(nonBlank, "Its former name; the object is renamed in place.");
const local_id = optional(text(), "The construct's own id, by which a move is told from a removal.");
const removal_policy = optional(
  removalPolicy,
  "What leaving the code does: `destroy` deletes it, `retain` releases it.",
);
const embedding = optional(nonBlank, "The embedding model's handle.");
const embedding_config = optional(jsonObject, "A raw embedding configuration as JSON, used in place of `embedding`.");
const agent = optional(text({ check: checkAgentName }), "The name of the one agent that it is private to.");
const agent_renamed_from = optional(nonBlank, "That agent's former name.");
const positive = number({ integer: true, min: 1 });

const agentTool = object(
  {
    builtin: optional(nonBlank, "The name of a tool that the server already has."),
    tool: optional(referenceTo("tool"), "A tool's `reference`."),
    mcp_server: optional(referenceTo("mcp_server"), "An MCP server's `reference`."),
    names: optional(list(nonBlank), "Which of that server's tools. Default: all."),
    requires_approval: optional(bool, "Ask before each call. Default: false."),
    if_available: optional(bool, "Give this built-in tool only to a new agent, and only if the server has it."),
  },
  ["builtin", "tool", "mcp_server"],
);

const toolRule = object({
  type: required(
    oneOf(
      "run_first",
      "exit_loop",
      "continue_loop",
      "required_before_exit",
      "requires_approval",
      "max_count_per_step",
      "constrain_child_tools",
      "parent_last_tool",
      "conditional",
    ),
    "The kind of rule.",
  ),
  tool_name: required(nonBlank, "The tool that it governs."),
  children: optional(list(nonBlank), "For `constrain_child_tools` and `parent_last_tool`: the tools that follow."),
  max_count_limit: optional(positive, "For `max_count_per_step`: the most calls."),
  child_output_mapping: optional(map(nonBlank), "For `conditional`: the next tool, by this tool's output."),
  default_child: optional(nonBlank, "For `conditional`: the next tool for any other output."),
});

const compaction = object({
  mode: optional(
    oneOf("all", "sliding_window", "self_compact_all", "self_compact_sliding_window"),
    "What is summarized.",
  ),
  model: optional(nonBlank, "The summarizing model's handle."),
  prompt: optional(text(), "The summarizer's prompt."),
  prompt_acknowledgement: optional(bool, "Add an acknowledgement after the prompt."),
  clip_chars: optional(positive, "The longest summary, in characters."),
  sliding_window_percentage: optional(number({ min: 0, max: 1 }), "The share of the window, from 0 to 1."),
  model_settings: optional(jsonObject, "The summarizing model's settings, as JSON."),
});

const check = object({
  message: required(nonBlank, "The message to send, in a new conversation."),
  pattern: required(
    text({ check: checkPattern }),
    "A regular expression that the reply must match. A leading `(?i)` ignores case.",
  ),
});

const links = {
  shared_blocks: optional(list(referenceTo("block")), "The `reference` of each shared block."),
  folders: optional(list(referenceTo("folder")), "The `reference` of each folder."),
  tools: optional(list(agentTool), "Its tools."),
};

export const RESOURCES = {
  agent: {
    description: "An agent, with its private memory blocks.",
    shape: object({
      name: required(text({ check: checkAgentName }), name.description),
      description,
      model: required(nonBlank, "The model's handle, such as `openai/gpt-4.1`."),
      context_window: optional(positive, "The context window, in tokens."),
      max_tokens: optional(positive, "The longest reply, in tokens."),
      temperature: optional(number({ min: 0, max: 2 }), "The sampling temperature."),
      reasoning: optional(bool, "Turn the model's reasoning on or off, where the model allows."),
      embedding,
      embedding_config,
      system_prompt: optional(content, "The system prompt. Default: the target's own."),
      memory_instructions: optional(bool, "On the runtime, keep its instructions on using memory. Default: true."),
      tags: optional(list(text({ check: checkTag })), "Its tags. Those that others add are kept."),
      memory: optional(map(privateBlock, checkLabel), "Its private blocks, by label."),
      ...AGENT_FEATURES,
      ...links,
      archive: optional(referenceTo("archive"), "Its archive's `reference`. It brings the archival tools."),
      archival_tools: optional(bool, "With an archive, give it the tools to write and search that. Default: true."),
      tool_rules: optional(list(toolRule), "Rules on the order and number of tool calls."),
      base_tools: optional(bool, "Give it the server's memory and search tools. Default: true."),
      base_tool_rules: optional(bool, "Add the rules by which a turn goes on after those tools."),
      compaction: optional(compaction, "How its history is summarized."),
      first_message: optional(nonBlank, "A message sent once, after creation."),
      checks: optional(list(check), "What its canary must answer before `--promote` goes on."),
      renamed_from,
      removal_policy,
      local_id,
    }),
  },
  block: {
    description: "A memory block that agents share.",
    shape: object({
      name,
      label: optional(text({ check: checkLabel }), "The label that agents see. Default: the name."),
      ...blockAttributes,
      renamed_from,
      removal_policy,
      local_id,
    }),
  },
  folder: {
    description: "A folder of files that agents can open and search.",
    shape: object({
      name,
      description,
      files: optional(files, "Its files, each stored under its base name."),
      embedding,
      embedding_config,
      agent,
      agent_renamed_from,
      renamed_from,
      removal_policy,
    }),
  },
  archive: {
    description: "A store of passages that agents write and search.",
    shape: object({
      name,
      description,
      embedding,
      embedding_config,
      embedding_is_default: optional(bool, "The embedding is only for a new archive; an existing one keeps its own."),
      agent,
      agent_renamed_from,
      renamed_from,
      removal_policy,
      local_id,
    }),
  },
  tool: {
    description: "A Python tool. It takes the name of the last function in its source.",
    shape: object({
      source: required(content, "The Python source. The function needs a docstring."),
      description: optional(text(), "What it does. Default: from the docstring."),
      pip_requirements: optional(list(nonBlank), "Packages that it needs, as `name` or `name==version`."),
      requires_approval: optional(bool, "Ask before each call, on every agent. Default: false."),
      return_char_limit: optional(positive, "The longest result, in characters."),
      removal_policy,
    }),
  },
  mcp_server: {
    description: "An MCP server whose tools agents can use.",
    shape: object({
      name,
      transport: required(oneOf("streamable_http", "sse", "stdio"), "How Letta reaches it."),
      url: optional(nonBlank, "For HTTP and SSE: its address."),
      token: optional(secret, "For HTTP and SSE: its token."),
      auth_header: optional(
        nonBlank,
        "The header that carries the token. Default: `Authorization`, as a bearer token.",
      ),
      headers: optional(map(text(), checkNotBlank), "For HTTP and SSE: further headers."),
      secret_headers: optional(map(secret, checkNotBlank), "Further headers whose values are secret."),
      command: optional(nonBlank, "For stdio: the program, run on Letta's machine."),
      args: optional(list(text()), "For stdio: its arguments."),
      env: optional(map(text(), checkVariableName), "For stdio: its environment."),
      secret_env: optional(map(secret, checkVariableName), "Environment variables whose values are secret."),
      expand_env: optional(bool, "Read `${NAME}` in `url`, `command` and `args` as a secret from the environment."),
      secrets_version: optional(text(), "Change it to send the secrets again to a server that masks them."),
      renamed_from,
      removal_policy,
    }),
  },
  model_provider: MODEL_PROVIDER,
  attachment: {
    description: "Shared blocks, folders and tools attached to an agent that the stack does not own.",
    shape: object({
      name,
      agent: required(referenceTo("agent"), "The `reference` of the agent's lookup."),
      ...links,
    }),
  },
} as const;

/** What every resource and lookup tells about itself. */
export const COMPUTED = {
  id: "The object's id on the target.",
  reference: "What other resources take to refer to it.",
} as const;

/** Finds an object without owning it. Every kind but `attachment` and `model_provider` has one. */
export const LOOKUP = object(
  {
    name: optional(nonBlank, "Its name on the target; for a block, its label."),
    id: optional(nonBlank, "Its id."),
  },
  ["name", "id"],
);

export const PROVIDER = object({
  stack: optional(text({ check: checkName }), "The stack name that marks its objects. Default: `default`."),
  base_url: optional(nonBlank, "An `http(s)` URL for REST, or a `ws(s)` URL for the runtime."),
  api_key: optional(secret, "The key or bearer token. Default: `LETTA_API_KEY`."),
  remote: optional(nonBlank, "A named remote."),
  local: optional(bool, "Use the embedded runtime."),
  project_id: optional(nonBlank, "The Letta Cloud project's id."),
  project: optional(nonBlank, "The Letta Cloud project's slug."),
  root: optional(nonBlank, "The folder that paths are relative to. Default: the working folder."),
});

export const PROVIDER_NAME = "letta";
export const PROVIDER_SOURCE = "lettaform.invalid/lettaform/letta";

export type Kind = keyof typeof RESOURCES;
export type LookupKind = Exclude<Kind, "attachment" | "model_provider">;
export const KINDS = Object.keys(RESOURCES) as Kind[];
export const LOOKUP_KINDS = KINDS.filter(
  (kind): kind is LookupKind => kind !== "attachment" && kind !== "model_provider",
);

/** A resource's attributes as written. */
export type Config<K extends Kind> = ConfigOf<(typeof RESOURCES)[K]["shape"]>;
/** The same, with texts, files and secrets loaded. */
export type Spec<K extends Kind> = SpecOf<(typeof RESOURCES)[K]["shape"]>;
export type LookupConfig = ConfigOf<typeof LOOKUP>;
export type ProviderConfig = ConfigOf<typeof PROVIDER>;
export type AgentToolSpec = SpecOf<typeof agentTool>;
export type ToolRuleSpec = SpecOf<typeof toolRule>;
export type CompactionSpec = SpecOf<typeof compaction>;
