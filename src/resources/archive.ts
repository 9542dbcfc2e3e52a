import type { Desired } from "../schema/fleet";
import type { Write } from "./change";
import { checkEmbeddingConfig } from "./creation-only";
import type { LiveArchive } from "./live";
import { baseMark, type Findings, type Scope } from "./scope";

export function planArchive(
  desired: Desired<"archive">,
  live: LiveArchive | undefined,
  scope: Scope,
  findings: Findings,
): Write<"archive"> | undefined {
  const { spec } = desired;
  findings.compare("name", live?.name ?? spec.name, spec.name);
  checkEmbeddingConfig(spec, live?.embeddingShape, findings);
  findings.compare("description", live?.description, spec.description);
  if (!live) {
    findings.compare("embedding", undefined, spec.embedding);
  } else if (spec.embedding !== undefined && !spec.embedding_config && spec.embedding !== live.embedding) {
    findings.report.warning(
      ["embedding"],
      `The archive keeps the embedding that it was made with (${live.embedding ?? "none"}): Letta cannot embed its passages again.`,
    );
  }
  return findings.toWrite<"archive">(scope, desired, live, baseMark(scope, desired.name, spec), undefined);
}
