// Agent files, and the files of passages and transcripts that go beside each.
import { existsSync } from "node:fs";
import { readFile, stat, writeFile } from "node:fs/promises";
import { format, parse, resolve } from "node:path";
import type { NamedId } from "../resources/live";
import { LettaformError, messageOf } from "../schema/diagnostics";
import { isRecord, LIMITS, mapStrings } from "../schema/values";
import type { Censor } from "../targets/backups/censor";
import type { AgentFileData, AgentFiles, ImportSettings, TargetOperations } from "../targets/operating/contract";
import { type ArchiveContents, checkNewAgentName, withArchive } from "./agents";
import { findAgent, need, readItems } from "./select";

const PASSAGES_VERSION = 1;
const TRANSCRIPTS_VERSION = 1;

export interface Exported {
  readonly agent: NamedId;
  readonly file: string;
  /** Absent when the agent has no archive. */
  readonly passagesFile?: string;
  readonly passages: number;
  /** Every conversation in full, which no import reads. Absent when nothing was ever said. */
  readonly transcriptsFile?: string;
  readonly messages: number;
}

export interface ExportOptions {
  /** Default: the agent's name with `.af`, in the working folder. */
  readonly file?: string;
  readonly overwrite?: boolean;
}

function agentFilesOf(target: TargetOperations): AgentFiles {
  return need(target.agentFiles, "agent files");
}

function fileBeside(file: string, holds: "passages" | "transcripts"): string {
  const { dir, name } = parse(file);
  return format({ dir, name, ext: `.${holds}.json` });
}

export async function exportAgent(
  target: TargetOperations,
  reference: string,
  options: ExportOptions = {},
): Promise<Exported> {
  const agentFiles = agentFilesOf(target);
  const agent = await findAgent(target, reference);
  const file = resolve(target.context.cwd, options.file ?? `${agent.name.replace(/[\\/]/g, "_")}.af`);
  const passagesFile = fileBeside(file, "passages");
  const transcriptsFile = fileBeside(file, "transcripts");
  const existing = [file, passagesFile, transcriptsFile].filter((path) => existsSync(path));
  if (existing.length > 0 && !options.overwrite) {
    throw new LettaformError(`${existing[0]} exists.`, { hint: "Name another file, or pass --force to replace it." });
  }
  const { censor } = target.backups;
  const store = await target.backups.openStore();
  const [data, [archive], read] = await Promise.all([
    agentFiles.export(agent),
    readItems(target, "archive", [agent]),
    store.readTranscripts(agent.id),
    // This tells the censor the agent's secrets.
    store.readAgent(agent.id),
  ]);
  const passages = archive ? await need(target.archives, "archives").read(archive) : [];
  await writeJson(file, { ...data, agents: data.agents.map((entry) => withMessagesCut(entry, censor)) });
  // An older export's files must not pass for this one's.
  const hasPassages = archive !== undefined || existing.includes(passagesFile);
  if (hasPassages)
    await writeJson(passagesFile, { version: PASSAGES_VERSION, embedding: archive?.embedding, passages });
  const transcripts = read.map(({ name, summary, blocks, messages }) => ({
    name,
    summary: summary && censor.memory(summary),
    blocks: blocks?.map((block) => ({ name: block.name, value: censor.memory(block.value) })),
    messages: messages.map(censor.message),
  }));
  const hasTranscripts = transcripts.length > 0 || existing.includes(transcriptsFile);
  if (hasTranscripts) await writeJson(transcriptsFile, { version: TRANSCRIPTS_VERSION, transcripts });
  return {
    agent: { id: agent.id, name: agent.name },
    file,
    passagesFile: hasPassages ? passagesFile : undefined,
    passages: passages.length,
    transcriptsFile: hasTranscripts ? transcriptsFile : undefined,
    messages: transcripts.reduce((sum, { messages }) => sum + messages.length, 0),
  };
}

/** An import reads these, so their ids and dates stay, and words such as `text` that are part of the format. */
function withMessagesCut(agent: AgentFileData["agents"][number], censor: Censor): object {
  const cut = ([key, value]: [string, unknown]): unknown[] => [
    key,
    /^(content|tool_calls|tool_returns|approvals|denial_reason)$/.test(key) ? mapStrings(value, censor.memory) : value,
  ];
  const messages: object[] = Array.isArray(agent.messages) ? agent.messages : [];
  return { ...agent, messages: messages.map((message) => Object.fromEntries(Object.entries(message).map(cut))) };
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
  const beside = fileBeside(file, "passages");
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
