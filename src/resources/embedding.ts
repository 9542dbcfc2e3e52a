// A raw embedding configuration against the one that the server holds.
import { canonicalJson } from "../schema/values";
import type { EmbeddingConfig } from "./live";
import type { Findings } from "./scope";

/** Notes the declared members that differ, and gives the configuration to send if any does. */
export function planEmbeddingConfig(
  json: string | undefined,
  held: EmbeddingConfig | undefined,
  findings: Findings,
): EmbeddingConfig | undefined {
  if (json === undefined) return undefined;
  const declared = JSON.parse(json) as EmbeddingConfig;
  // The server drops the members that it does not know, and fills in those that are null.
  const differing = Object.entries(declared).filter(
    ([key, value]) => value !== null && (!held || (key in held && canonicalJson(held[key]) !== canonicalJson(value))),
  );
  for (const [key, value] of differing) findings.compare(`embedding_config.${key}`, held?.[key], value);
  return differing.length > 0 ? declared : undefined;
}
