// Agent files, and the file of passages that goes beside each.
import { existsSync } from "node:fs";
import { readFile, stat, writeFile } from "node:fs/promises";
import { format, parse, resolve } from "node:path";
import type { NamedId } from "../resources/live";
import { LettaformError, messageOf } from "../schema/diagnostics";
import { isRecord, LIMITS } from "../schema/values";
import type { AgentFileData, AgentFiles, ImportSettings, TargetOperations } from "../targets/operating/contract";
import { type ArchiveContents, checkNewAgentName, withArchive } from "./agents";
import { findAgent, need, readItems } from "./select";

const PASSAGES_VERSION = 1;

export interface Exported {
  readonly agent: NamedId;
  readonly file: string;
  /** Absent when the agent has no archive. */
  readonly passagesFile?: string;
  readonly passages: number;
}

export interface ExportOptions {
  /** Default: the agent's name with `.af`, in the working folder. */
  readonly file?: string;
  readonly overwrite?: boolean;
}

function agentFilesOf(target: TargetOperations): AgentFiles {
  return need(target.agentFiles, "agent files");
}

function passagesFileOf(file: string): string {
  const { dir, name } = parse(file);
  return format({ dir, name, ext: ".passages.json" });
}

export async function exportAgent(
  target: TargetOperations,
  reference: string,
  options: ExportOptions = {},
): Promise<Exported> {
  const agentFiles = agentFilesOf(target);
  const agent = await findAgent(target, reference);
  const file = resolve(target.context.cwd, options.file ?? `${agent.name.replace(/[\\/]/g, "_")}.af`);
  const passagesFile = passagesFileOf(file);
  const existing = [file, passagesFile].filter((path) => existsSync(path));
  if (existing.length > 0 && !options.overwrite) {
    throw new LettaformError(`${existing[0]} exists.`, { hint: "Name another file, or pass --force to replace it." });
  }
  const [data, [archive]] = await Promise.all([agentFiles.export(agent), readItems(target, "archive", [agent])]);
  const passages = archive ? await need(target.archives, "archives").read(archive) : [];
  await writeJson(file, data);
  // An older export's passages must not pass for this one's.
  const hasPassages = archive !== undefined || existing.includes(passagesFile);
  if (hasPassages)
    await writeJson(passagesFile, { version: PASSAGES_VERSION, embedding: archive?.embedding, passages });
  return {
    agent: { id: agent.id, name: agent.name },
    file,
    passagesFile: hasPassages ? passagesFile : undefined,
    passages: passages.length,
  };
}

export interface ImportOptions extends ImportSettings {
  /** Add `_copy` to the name. */
  readonly appendCopy?: boolean;
}

export async function importAgent(
  target: TargetOperations,
  path: string,
  options: ImportOptions = {},
): Promise<NamedId & { readonly passages: number }> {
  const agentFiles = agentFilesOf(target);
  const file = resolve(target.context.cwd, path);
  const data = toAgentFile(await readJson(file), file);
  const beside = passagesFileOf(file);
  const saved = existsSync(beside) ? toContents(await readJson(beside), beside) : undefined;
  const contents = saved && { ...saved, embedding: options.embedding ?? saved.embedding };
  const name = `${options.name ?? data.agents[0]?.name}${options.appendCopy ? "_copy" : ""}`;
  await checkNewAgentName(target, name, "Pass --name or --append-copy.");
  const id = await withArchive(target, name, contents, () => agentFiles.import(data, { ...options, name }));
  return { id, name, passages: contents?.passages.length ?? 0 };
}

function toAgentFile(data: unknown, file: string): AgentFileData {
  const agents = isRecord(data) && Array.isArray(data.agents) ? data.agents : [];
  if (agents.length > 0 && agents.every((agent) => isRecord(agent) && typeof agent.name === "string")) {
    return data as AgentFileData;
  }
  throw new LettaformError(`${file} is not an agent file: it needs a list of named \`agents\`.`, {
    hint: "The format that Letta calls legacy is not read.",
  });
}

function toContents(data: unknown, file: string): ArchiveContents {
  if (!isRecord(data) || data.version !== PASSAGES_VERSION || !Array.isArray(data.passages)) {
    throw new LettaformError(`${file} is not a file of passages, version ${PASSAGES_VERSION}.`);
  }
  const bad = data.passages.findIndex((passage) => !isRecord(passage) || typeof passage.text !== "string");
  if (bad >= 0) throw new LettaformError(`${file}: passages[${bad}] has no text.`);
  return data as unknown as ArchiveContents;
}

async function readJson(file: string): Promise<unknown> {
  try {
    if ((await stat(file)).size > LIMITS.fileBytes) throw new Error(`it is over ${LIMITS.fileBytes / 1024 / 1024} MiB`);
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(file)));
  } catch (error) {
    throw new LettaformError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

/** Only for its owner: it holds conversations. */
function writeJson(file: string, data: unknown): Promise<void> {
  return writeFile(file, `${JSON.stringify(data, undefined, 2)}\n`, { mode: 0o600 });
}
