// The embedded runtime's folders and environment.
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "../../schema/events";

export interface RuntimeFolders {
  readonly root: string;
  /** Agents, conversations and memory repositories. */
  readonly backend: string;
  /** Settings and schedules. */
  readonly config: string;
  /** The HOME and working folder of the runtime, and so of its agents' shells. */
  readonly home: string;
  readonly state: string;
  readonly log: string;
}

export function runtimeFolders(dataFolder: string): RuntimeFolders {
  const root = join(dataFolder, "runtime");
  return {
    root,
    backend: join(root, "backend"),
    config: join(root, "config"),
    home: join(root, "home"),
    state: join(root, "process.json"),
    log: join(root, "runtime.log"),
  };
}

const SYSTEM =
  /^(LANG|LC_\w+|TZ|TERM|USER|LOGNAME|SHELL|TMPDIR|TE?MP|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|SYSTEMROOT|COMSPEC|PATHEXT)$/i;
const PROVIDERS = [
  ...["AI_GATEWAY", "ANTHROPIC", "AWS", "AZURE_OPENAI", "BASETEN", "CEREBRAS", "DEEPSEEK", "FIREWORKS", "GEMINI"],
  ...["GOOGLE", "GROQ", "HF", "KIMI", "LLAMACPP", "LLAMA_CPP", "LMSTUDIO", "MINIMAX", "MISTRAL", "MOONSHOT", "NVIDIA"],
  ...["OLLAMA", "OPENAI", "OPENROUTER", "TOGETHER", "XAI", "ZAI", "ZHIPU"],
];

/** Agents' shells inherit it, so of the user's variables it gets only the system's and the model providers'. */
export function runtimeEnvironment(env: Environment, folders: RuntimeFolders, node: string): Environment {
  const passes = (name: string): boolean => SYSTEM.test(name) || PROVIDERS.some((each) => name.startsWith(`${each}_`));
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => passes(name))),
    PATH: [env.PATH ?? env.Path, dirname(node)].filter(Boolean).join(delimiter),
    // Errors from git are told apart by their words.
    LANGUAGE: "en",
    HOME: folders.home,
    USERPROFILE: folders.home,
    LETTA_LOCAL_BACKEND_EXPERIMENTAL: "1",
    LETTA_LOCAL_BACKEND_DIR: folders.backend,
    LETTA_CONFIG_DIR: folders.config,
    LETTA_CODE_TELEM: "0",
    DO_NOT_TRACK: "1",
    DISABLE_AUTOUPDATER: "1",
    LETTA_CODE_OFFLINE: "1",
    LETTA_DISABLE_LSP_DOWNLOAD: "1",
    LETTA_SKIP_KEYCHAIN_CHECK: "1",
  };
}
