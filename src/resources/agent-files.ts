// Files at paths in an agent's memory. They follow the ownership rules of blocks.
import type { AttributePath } from "../schema/diagnostics";
import type { Spec } from "../schema/resources";
import type { BlockOwner } from "../schema/shapes";
import { hashOf, type SourceFile } from "../schema/values";
import type { FileWork, FileWrite } from "./change";
import type { LiveAgent, LiveMemoryFile } from "./live";
import type { Findings, Scope } from "./scope";
import { decideText } from "./text-ownership";

export interface DeclaredFile {
  readonly path: string;
  readonly owner: BlockOwner;
  readonly content: string | SourceFile;
  /** Where it is in its agent. */
  readonly at: AttributePath;
}

/** One entry for each file, with folders spread out. */
export function declaredFiles({ memory_files = {} }: Spec<"agent">): DeclaredFile[] {
  return Object.entries(memory_files).flatMap(([path, { owner, content = "", files }]): DeclaredFile[] => {
    const at = ["memory_files", path];
    return (
      files?.map((file) => ({ path: `${path}/${file.name}`, owner, content: file, at })) ?? [
        { path, owner, content, at },
      ]
    );
  });
}

/** A folder's files may be large or binary, so plans compare and show this in place of their bytes. */
export function summary({ size, hash }: { readonly size: number; readonly hash: string }): string {
  return `${size} bytes, hash ${hash}`;
}

/** Whether a text or file is what the code last put there. */
export function holdsDeployed(
  held: Parameters<typeof summary>[0],
  mark: { readonly hash: string } | undefined,
): boolean {
  return mark !== undefined && [held.hash, hashOf(summary(held))].includes(mark.hash);
}

export function planFiles(
  spec: Spec<"agent">,
  agent: LiveAgent | undefined,
  scope: Scope,
  findings: Findings,
): FileWork {
  const unclaimed = new Map(agent?.files?.map((file) => [file.path, file]));
  const write: FileWrite[] = [];
  for (const declared of declaredFiles(spec)) {
    const since = findings.differences.length;
    const planned = planFile(declared, unclaimed.get(declared.path), scope, findings);
    if (findings.differences.length > since) write.push(planned);
    unclaimed.delete(declared.path);
  }

  const remove: LiveMemoryFile[] = [];
  for (const live of unclaimed.values()) {
    const { path, mark } = live;
    const field = `memory_files.${path}`;
    const pruned = spec.prune_paths?.includes(path);
    if (!pruned && (!mark || mark.kept)) continue;
    if (!pruned && mark && mark.owner !== "code") {
      write.push({ path, live, mark: { ...mark, kept: true } });
      findings.differences.push({ field, note: "no longer declared; it stays with the agent" });
      continue;
    }
    remove.push(live);
    findings.differences.push({ field, before: live.missing ? "(already gone)" : summary(live) });
    if (!live.missing && !(mark && holdsDeployed(live, mark))) {
      const description = `Text that an agent may have written in the file "${path}" is deleted.`;
      findings.losses.push({ kind: "file", id: live.id, description });
      if (mark?.owner !== "code" && !scope.options.force) {
        const message = `Pruning "${path}" would delete text that an agent may have learned.`;
        findings.report.error(["prune_paths"], message, "Pass --force, or take the path off the list.");
      }
    }
  }
  return { write, remove };
}

function planFile(
  { path, owner, content, at }: DeclaredFile,
  live: LiveMemoryFile | undefined,
  { options }: Scope,
  findings: Findings,
): FileWrite {
  const field = `memory_files.${path}`;
  const subject = `the file "${path}"`;
  const deployed = live?.mark;
  const since = findings.differences.length;
  if (live && !deployed && !options.adopt) {
    const message = `The agent already has a file "${path}", which is not managed by lettaform.`;
    findings.report.error(at, message, "Choose another path, or run once with --adopt to take it over.");
    return { path, mark: { owner, hash: "" } };
  }
  const isText = typeof content === "string";
  const text = decideText(
    {
      owner,
      declared: isText ? content : summary(content),
      live: live && { ...live, value: (isText ? live.text : undefined) ?? summary(live) },
      deployed,
      field,
      path: at,
      subject,
      lossKind: "file",
    },
    options,
    findings,
  );
  if (live && !deployed) findings.differences.push({ field, note: "adopted" });
  if (deployed) findings.compare(`${field}.owner`, deployed.owner, owner);
  if (deployed?.kept) findings.differences.push({ field, note: "declared again; it is as the agent left it" });
  if (deployed && deployed.hash !== text.hash && findings.differences.length === since) {
    findings.differences.push({ field, note: "its mark is brought up to date" });
  }
  const written = isText || text.value === undefined ? text.value : content;
  return { path, live, content: written, mark: { owner, hash: text.hash }, seed: isText ? text.seed : undefined };
}
