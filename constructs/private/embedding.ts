import { TerraformStack, Token } from "cdktf";
import type { Construct } from "constructs";
import * as raw from "../generated";

/** Gives a folder or archive that names no embedding that of the agent, if it is the first to have one. */
export function lendEmbedding(agent: raw.agent.Agent, store: Construct): void {
  const resource = store.node.defaultChild;
  if (!(resource instanceof raw.folder.Folder || resource instanceof raw.archive.Archive)) return;
  if (resource.embeddingInput !== undefined || resource.embeddingConfigInput !== undefined) return;
  const { embeddingInput: handle, embeddingConfigInput: config } = agent;
  // A token would make each of two stacks depend on the other.
  if (TerraformStack.of(store) !== agent.cdktfStack && [handle, config].some(Token.isUnresolved)) return;
  if (resource instanceof raw.archive.Archive && (handle ?? config)) resource.embeddingIsDefault = true;
  if (handle !== undefined) resource.embedding = handle;
  if (config !== undefined) resource.embeddingConfig = config;
}
