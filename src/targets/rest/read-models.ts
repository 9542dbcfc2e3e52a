import { ofKind } from "../../schema/fleet";
import type { Reading } from "./reading";

export async function readModels(reading: Reading): Promise<string[] | undefined> {
  const index = reading.index();
  const brought = ofKind(reading.fleet.resources, "agent").some(({ name, formerNames, spec }) => {
    const { model, compaction } = index.firstMarked("agent", [name, ...formerNames])?.settings ?? {};
    return model !== spec.model || (spec.compaction?.model ?? compaction?.model) !== compaction?.model;
  });
  return brought ? (await reading.client.models()).flatMap(({ handle }) => handle ?? []) : undefined;
}

export async function readEmbeddings(reading: Reading): Promise<string[] | undefined> {
  const index = reading.index();
  const brought = reading.fleet.resources.some(({ kind, name, formerNames, spec }) => {
    const live = index.firstMarked(kind, [name, ...formerNames]);
    const held =
      live?.kind === "agent" ? live.settings.embedding : live && "embedding" in live ? live.embedding : undefined;
    return "embedding" in spec && spec.embedding !== undefined
      ? spec.embedding !== held
      : kind === "folder" && !live && !reading.client.isCloud;
  });
  return brought ? (await reading.client.embeddings()).flatMap(({ handle }) => handle ?? []) : undefined;
}
