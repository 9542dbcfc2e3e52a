// The embedded runtime's installation and environment, for programs outside vitest too.
import { join } from "node:path";
import { installRuntime } from "../../src/targets/runtime/install";
import { ROOT, SERVERS } from "./paths";

export const RUNTIME_CACHE = join(SERVERS, "cache");
export const RUNTIME_MODEL = "openai-compatible/gpt-4.1";
export const OTHER_RUNTIME_MODEL = "openai-compatible/gpt-4o-mini";

/** Fills the cache through the product's installer. Pass an old Node's version to get the newer Node too. */
export async function installTestRuntime(nodeVersion?: string): Promise<void> {
  await installRuntime(
    { env: { ...process.env, LETTAFORM_CACHE_DIR: RUNTIME_CACHE }, cwd: ROOT, emit() {} },
    nodeVersion,
  );
}

/** What a command needs to use the embedded runtime with the scripted model. Model discovery goes there too. */
export function embeddedEnv(modelUrl: string): Record<string, string> {
  const nothing = `${modelUrl}/nothing`;
  return {
    LETTAFORM_CACHE_DIR: RUNTIME_CACHE,
    OPENAI_COMPATIBLE_BASE_URL: modelUrl,
    OLLAMA_BASE_URL: nothing,
    LMSTUDIO_BASE_URL: nothing,
    LLAMA_CPP_BASE_URL: nothing,
  };
}
