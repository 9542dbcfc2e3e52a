import { agentOf, DEFAULT_STACK, type Desired, type Fleet, ofKind, privateName } from "../schema/fleet";
import type { Spec } from "../schema/resources";
import type { Write } from "./change";
import { planEmbeddingConfig } from "./embedding";
import type { LiveArchive } from "./live";
import { baseMark, Findings, type Scope } from "./scope";

export function planArchive(
  desired: Desired<"archive">,
  live: LiveArchive | undefined,
  scope: Scope,
  findings: Findings,
): Write<"archive"> | undefined {
  const { spec } = desired;
  findings.compare("name", live?.name ?? spec.name, spec.name);
  findings.compare("description", live?.description, spec.description);
  if (!live) compareEmbedding(spec, live, findings);
  else if (!spec.embedding_is_default && compareEmbedding(spec, live, new Findings(findings.report))) {
    const held = live.embedding ?? live.embeddingConfig?.embedding_model ?? "none";
    findings.report.error(
      [spec.embedding_config ? "embedding_config" : "embedding"],
      `Letta cannot change the embedding that an archive was made with (${held}).`,
      "Take the setting out to keep it, or declare a new archive.",
    );
  }
  return findings.toWrite<"archive">(scope, desired, live, baseMark(scope, desired.name, spec), undefined);
}

function compareEmbedding(spec: Spec<"archive">, live: LiveArchive | undefined, findings: Findings): boolean {
  if (spec.embedding_config) return !!planEmbeddingConfig(spec.embedding_config, live?.embeddingConfig, findings);
  return spec.embedding !== undefined && findings.compare("embedding", live?.embedding, spec.embedding);
}

/** The archives that are filed under an agent's former name or stack, each with the name that it should have. */
export function archivesLeftBehind(fleet: Fleet, { index, bindings }: Scope): Map<LiveArchive, string> {
  const holders = new Map<string, string>();
  for (const { key, name, formerNames } of ofKind(fleet.resources, "agent")) {
    for (const former of formerNames) holders.set(`${fleet.stack}/${former}`, name);
    const adopted = bindings.get(key)?.live?.mark;
    if (adopted?.stack === DEFAULT_STACK && fleet.stack !== DEFAULT_STACK)
      holders.set(`${DEFAULT_STACK}/${adopted.name}`, name);
  }
  return new Map(
    ofKind(index.world.objects, "archive").flatMap((archive) => {
      const { stack, name = "" } = archive.mark ?? {};
      const agent = agentOf(name);
      const holder = agent && holders.get(`${stack}/${agent}`);
      return holder ? [[archive, privateName(holder, name.slice(agent.length + 1))] as const] : [];
    }),
  );
}
