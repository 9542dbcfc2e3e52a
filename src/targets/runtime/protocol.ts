// The App Server's commands that lettaform sends (protocol 1), with the fields that it reads.

export interface RuntimeAgent {
  readonly id: string;
  readonly name: string;
  readonly description: string | null;
  readonly system: string;
  readonly tags: readonly string[];
  readonly model: string;
  readonly model_settings: Readonly<Record<string, unknown>>;
  readonly compaction_settings?: Readonly<Record<string, unknown>> | null;
  readonly message_ids?: readonly string[];
  readonly last_run_completion?: string;
}

export interface RuntimeConversation {
  readonly id: string;
  readonly agent_id: string | null;
  readonly summary?: string | null;
  readonly created_at?: string | null;
  readonly last_message_at?: string | null;
}

/** The runtime strips the frontmatter and trims the text. `read_memory_file` gives a file as it is. */
export interface MemoryEntry {
  readonly relative_path: string;
  readonly description: string | null;
  readonly content: string;
  readonly size: number;
}

export interface RuntimeSchedule {
  readonly id: string;
  readonly agent_id: string;
  readonly conversation_id: string;
  readonly name: string;
  readonly description: string;
  readonly prompt: string;
  readonly recurring: boolean;
  readonly cron: string;
  readonly timezone: string;
  readonly scheduled_for: string | null;
  readonly status: string;
}

interface ProviderField {
  readonly key: string;
  readonly required?: boolean;
}

/** A kind of provider that the runtime knows, connected or not. */
export interface RuntimeProvider {
  readonly id: string;
  readonly provider_type: string;
  readonly is_oauth?: boolean;
  readonly fields?: readonly ProviderField[];
  readonly auth_methods?: readonly { readonly id: string; readonly fields: readonly ProviderField[] }[];
  readonly connected: { readonly id?: string; readonly base_url?: string; readonly region?: string };
}

/** Any message on the socket. */
export interface Frame {
  readonly type: string;
  readonly [field: string]: unknown;
}

interface Replies {
  readonly app_server_info: { readonly backend: string; readonly letta_code_version: string };
  readonly agent_list: { readonly agents: RuntimeAgent[] };
  readonly agent_create: { readonly agent: RuntimeAgent };
  readonly agent_retrieve: { readonly agent: RuntimeAgent };
  readonly agent_update: { readonly agent: RuntimeAgent };
  readonly create_agent: { readonly agent_id: string };
  readonly conversation_list: { readonly conversations: RuntimeConversation[] };
  readonly conversation_create: { readonly conversation: RuntimeConversation };
  readonly list_memory: { readonly entries: MemoryEntry[] };
  readonly read_memory_file: { readonly content: string };
  readonly read_file: { readonly content: string };
  readonly list_in_directory: { readonly files: string[]; readonly folders: string[] };
  readonly write_memory_file: { readonly committed: boolean };
  readonly memory_file_at_ref: { readonly content: string };
  readonly secret_list: { readonly secrets: { readonly key: string; readonly value: string }[] };
  readonly cron_list: { readonly tasks: RuntimeSchedule[] };
  readonly list_connect_providers: { readonly providers: RuntimeProvider[] };
  readonly connect_provider: { readonly providers: RuntimeProvider[] };
}

export type Reply<Command extends string> = Command extends keyof Replies ? Replies[Command] : Frame;
