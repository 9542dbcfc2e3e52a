import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import type { RestoreStep } from "../../src/sdk";

/** Every file and folder below `root`, with its mode and text. */
export function filesBelow(root: string): { path: string; mode: number; text?: string }[] {
  if (!existsSync(root)) return [];
  return readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    const text = entry.isFile() ? readFileSync(path, "utf8") : undefined;
    return { path: relative(root, path), mode: statSync(path).mode & 0o777, text };
  });
}

export function textBelow(root: string | undefined): string {
  return filesBelow(root ?? "")
    .map(({ text }) => text ?? "")
    .join("\n");
}

/** As "action kind name", sorted. */
export function stepsOf(result: { steps: readonly RestoreStep[] } | undefined): string[] {
  const named = (result?.steps ?? []).filter(({ kind }) => kind !== "transcript");
  return named.map(({ action, kind, name }) => `${action} ${kind} ${name}`).sort();
}

export function yamlBlock(name: string, value: string, agent_owned: boolean | "merge" = true) {
  return { name, description: name, limit: 50_000, value, agent_owned };
}

export function yamlAgent(name: string, model: string, more: object = {}) {
  const llm_config = { model, context_window: 32_000 };
  return { name, description: "A test", system_prompt: { value: "Be brief." }, llm_config, ...more };
}
