// Settings that the REST server takes only at creation. A later change must not pass in silence.
import type { Spec } from "../schema/resources";
import { BASE_TOOLS } from "./links";
import type { EmbeddingShape, LiveAgent } from "./live";
import type { Findings } from "./scope";

export function checkEmbeddingConfig(
  { embedding_config }: { readonly embedding_config?: string },
  held: EmbeddingShape | undefined,
  { report }: Findings,
): void {
  if (embedding_config === undefined || !held) return;
  const declared = JSON.parse(embedding_config) as Record<string, unknown>;
  const differing = Object.entries(held).filter(([key, value]) => (declared[key] ?? value) !== value);
  if (differing.length === 0) return;
  const kept = differing.map(([key, value]) => `${key} ${value}`).join(", ");
  report.warning(["embedding_config"], `An embedding configuration counts only at creation, so it keeps ${kept}.`);
}

export function checkBaseToolRules(spec: Spec<"agent">, live: LiveAgent | undefined, { report }: Findings): void {
  if (!spec.base_tool_rules || !live) return;
  const tools = live.tools.filter(({ name }) => BASE_TOOLS.includes(name));
  if (tools.length === 0 || live.rules.some(({ tool_name }) => BASE_TOOLS.includes(tool_name))) return;
  report.warning(
    ["base_tool_rules"],
    "The server adds its rules for the base tools only at creation, and this agent has none.",
    "Declare them as tool rules of the type continue_loop.",
  );
}
