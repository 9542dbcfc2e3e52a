// Skills, variables and copies of blocks all end as plain memory files.
import type { Reporter } from "../schema/diagnostics";
import type { MemoryFileSpec } from "../schema/features";
import type { Spec } from "../schema/resources";
import { checkMemoryPath } from "../schema/shapes";
import { declaredFiles } from "./agent-files";
import type { LiveAgent } from "./live";
import type { Findings, Scope } from "./scope";

export const SKILL_FILE = "SKILL.md";

/** Puts each skill among the memory files, and fills in their variables. */
export function withPlainFiles({ skills = {}, ...spec }: Spec<"agent">, report: Reporter): Spec<"agent"> {
  const entries = new Map<string, MemoryFileSpec>();
  for (const [path, { variables, ...file }] of Object.entries(spec.memory_files ?? {})) {
    const problem = problemOf({ ...file, variables });
    if (problem) report.error(["memory_files", path], problem);
    const fill = (whole: string, name: string): string =>
      variables && Object.hasOwn(variables, name) ? (variables[name] as string) : whole;
    entries.set(path, file.content ? { ...file, content: file.content.replace(/\{\{(\w+)\}\}/g, fill) } : file);
  }
  for (const [name, { files, owner = "code" }] of Object.entries(skills)) {
    const at = ["skills", name];
    if (entries.has(`skills/${name}`)) report.error(at, `skills/${name} is also among the memory files.`);
    if (owner === "merge") report.error(at, "A skill is owned by the code or by the agent; it cannot be merged.");
    // With no files it could not be read, which has its own error.
    if (files.length > 0 && !files.some((file) => file.name === SKILL_FILE)) {
      report.error(at, `The skill "${name}" has no ${SKILL_FILE}.`);
    }
    entries.set(`skills/${name}`, { owner, files });
  }
  if (entries.size === 0) return spec;
  // An entry for one file takes the place of a folder's.
  for (const [path, entry] of entries) {
    if (entry.files)
      entries.set(path, { ...entry, files: entry.files.filter((f) => !entries.has(`${path}/${f.name}`)) });
  }
  const plain = { ...spec, memory_files: Object.fromEntries(entries) };
  checkPaths(plain, report);
  return plain;
}

function problemOf({ owner, content, variables, files, from_block, section }: MemoryFileSpec): string | undefined {
  if (variables && content === undefined) return '"variables" needs "content".';
  if (section !== undefined && from_block === undefined) return '"section" needs "from_block".';
  if (from_block !== undefined && owner !== "agent") return "A copy of a block is owned by the agent.";
  return files && owner === "merge" ? "Only a file given as `content` can be merged." : undefined;
}

function checkPaths(spec: Spec<"agent">, report: Reporter): void {
  const files = declaredFiles(spec);
  const seen = new Set<string>();
  for (const { path, at, content } of files) {
    const problem = typeof content === "string" ? undefined : checkMemoryPath(path);
    if (problem) report.error(at, problem);
    // Agents check their memory out on file systems that ignore case, too.
    if (seen.has(path.toLowerCase())) report.error(at, `Two memory files have the path "${path}".`);
    if (spec.prune_paths?.includes(path)) report.error(at, `"${path}" is declared, and also listed in prune_paths.`);
    seen.add(path.toLowerCase());
  }
  for (const { path, at } of files) {
    const file = foldersOf(path).find((folder) => seen.has(folder.toLowerCase()));
    if (file) report.error(at, `"${file}" is declared both as a file and as a folder.`);
  }
}

/** `a/b/c` is in `a` and `a/b`. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

/** Gives each copy of a block its text: the block's, until the file exists. */
export function withBlockCopies(
  spec: Spec<"agent">,
  agent: LiveAgent | undefined,
  { index }: Scope,
  { report }: Findings,
): Spec<"agent"> {
  if (!Object.values(spec.memory_files ?? {}).some(({ from_block }) => from_block)) return spec;
  const blocks = index.all("block", agent?.blocks ?? []);
  const entries = Object.entries(spec.memory_files ?? {}).map(([path, file]): [string, MemoryFileSpec] => {
    const { from_block: label, section } = file;
    if (label === undefined) return [path, file];
    const existing = agent?.files?.find((each) => each.path === path);
    if (existing) return [path, { owner: "agent", content: existing.seed ?? existing.text }];
    const live = blocks.find(({ name }) => name === label || name === `system/${label}`);
    const whole = live?.value ?? (spec.memory?.[label] && (spec.memory[label].content ?? ""));
    const content = whole === undefined || section === undefined ? whole : sectionOf(whole, section);
    if (whole === undefined) report.error(["memory_files", path], `The agent has no block "${label}" to copy.`);
    else if (content === undefined) report.error(["memory_files", path], `"${label}" has no heading "${section}".`);
    return [path, { owner: "agent", content }];
  });
  return { ...spec, memory_files: Object.fromEntries(entries) };
}

/** The text under a Markdown heading, up to the next one that is as high. */
function sectionOf(text: string, heading: string): string | undefined {
  const lines = text.split(/\r?\n/);
  const levelOf = (line = ""): number => /^#{1,6}(?=\s)/.exec(line)?.[0].length ?? 0;
  const start = lines.findIndex((line) => levelOf(line) > 0 && line.slice(levelOf(line)).trim() === heading);
  if (start < 0) return undefined;
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => levelOf(line) > 0 && levelOf(line) <= levelOf(lines[start]));
  return `${(end < 0 ? rest : rest.slice(0, end)).join("\n").trim()}\n`;
}
