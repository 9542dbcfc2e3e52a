import type { Desired } from "../schema/fleet";
import { suggestHandle } from "./availability";
import type { FolderWork, Write } from "./change";
import { planEmbeddingConfig } from "./embedding";
import type { LiveFile, LiveFolder } from "./live";
import type { FolderEntry, FolderMark } from "./marks";
import { baseMark, type Findings, ownMark, type Scope } from "./scope";

/** A changed file is first uploaded under this prefix, to prove that the server can process it. */
export const TRIAL_PREFIX = "lettaform-trial.";

export function planFolder(
  desired: Desired<"folder">,
  live: LiveFolder | undefined,
  scope: Scope,
  findings: Findings,
): Write<"folder"> | undefined {
  const { spec, name } = desired;
  findings.compare("name", ownMark<"folder">(scope, live)?.name ?? name, name);
  if (!live && scope.index.named("folder", spec.name).length > 0) {
    findings.differences.push({ field: "name", note: "taken on this server, so the folder gets a qualified one" });
  }
  findings.compare("description", live?.description, spec.description);
  const { embeddings, foldersAreRepositories } = scope.index.world;
  if (!live && !spec.embedding && !spec.embedding_config && embeddings && !foldersAreRepositories) {
    findings.report.error(["embedding"], "A folder needs an embedding model.", suggestHandle("", embeddings));
  }
  const embeddingConfig = planEmbeddingConfig(spec.embedding_config, live?.embeddingConfig, findings);
  const byHandle = spec.embedding !== undefined && !spec.embedding_config && (!live || live.embedding !== undefined);
  const reembed = byHandle ? findings.compare("embedding", live?.embedding, spec.embedding) : !!embeddingConfig;

  const deployed = new Map(Object.entries(live?.mark?.files ?? {}));
  const byName = new Map<string, LiveFile[]>();
  for (const file of live?.files ?? []) byName.set(file.name, [...(byName.get(file.name) ?? []), file]);
  const files = new Map<string, FolderEntry>();
  const upload: FolderWork["upload"][number][] = [];
  for (const file of spec.files ?? []) {
    const entry = deployed.get(file.name);
    const namesakes = byName.get(file.name) ?? [];
    byName.delete(file.name);
    const stale = namesakes.map(({ id }) => id).filter((id) => reembed || entry?.stale?.includes(id));
    const same = namesakes.find(
      ({ id, hash, failed }) => !failed && !stale.includes(id) && (id === entry?.id ? entry.hash : hash) === file.hash,
    );
    if (same) {
      files.set(file.name, { id: same.id, hash: file.hash });
      continue;
    }
    files.set(file.name, { id: "", hash: "", ...(stale.length > 0 && { stale }) });
    upload.push({ file, replaces: namesakes });
    const drift = entry?.hash === file.hash && !reembed;
    findings.differences.push(
      namesakes.length > 0
        ? { field: "files", drift, note: `${file.name} is uploaded again` }
        : { field: "files", drift, after: file.name },
    );
  }

  const remove = [...byName.values()].flat().filter((file) => isOurFile(file, live?.mark));
  for (const file of remove) findings.differences.push({ field: "files", before: file.name });
  const mark: FolderMark = { ...baseMark(scope, name, spec), files: Object.fromEntries(files) };
  return findings.toWrite<"folder">(scope, desired, live, mark, { upload, remove, embeddingConfig });
}

export function isOurFile({ id, name }: LiveFile, mark: FolderMark | undefined): boolean {
  const entry = mark && Object.hasOwn(mark.files, name) ? mark.files[name] : undefined;
  return name.startsWith(TRIAL_PREFIX) || entry?.id === id || entry?.id === "";
}
