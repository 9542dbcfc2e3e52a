// Recasts a fleet as what Letta Cloud or the self-hosted server can hold, and says what it cannot.
import { declaredFiles } from "../../resources/agent-files";
import { standInFor } from "../../resources/agent-settings";
import type { PlanOptions } from "../../resources/change";
import type { MemoryFileSpec } from "../../schema/features";
import { type Desired, type Fleet, ofKind } from "../../schema/fleet";
import type { Spec } from "../../schema/resources";
import type { SourceFile } from "../../schema/values";
import type { Target } from "../target";
import { Verdicts } from "../verdicts";
import type { RestClient } from "./client";
import { fileOfBlock, GIT_TAG, NO_GIT, servesGit } from "./memory-files";

const LARGEST_FOLDER_FILE = 50 * 1024 * 1024;
const LARGEST_REPOSITORY_FILE = 10 * 1024 * 1024;
const MOST_REPOSITORY_FILES = 2000;

/** The runtime's names for kinds of provider that REST calls otherwise. */
const PROVIDER_TYPES: Readonly<Record<string, string>> = {
  "openai-compatible": "openai",
  "amazon-bedrock": "bedrock",
  google: "google_ai",
  lmstudio: "lmstudio_openai",
};

/** Server 0.16 holds `reasoning` on for these, whatever it is told. */
const ALWAYS_REASONS = /^(openai(-proxy)?\/(o[134]|gpt-5)|google_\w+\/gemini-(2\.5-pro|3))/;

export async function adaptFleet(fleet: Fleet, options: PlanOptions, client: RestClient): ReturnType<Target["adapt"]> {
  const { isCloud } = client;
  // Without best effort the reading refuses them, and asks only for an agent that has no repository yet.
  const hasFiles = ofKind(fleet.resources, "agent").some(({ spec }) => declaredFiles(spec).length > 0);
  const dropsFiles = options.bestEffort === true && hasFiles && !(await servesGit(client));
  const verdicts = new Verdicts(options, isCloud ? "Letta Cloud" : "REST");
  const resources = fleet.resources.map((desired): Desired => {
    switch (desired.kind) {
      case "folder":
        return { ...desired, spec: lowerFolder(desired, isCloud, verdicts) };
      case "agent": {
        const spec = {
          ...lowerFiles(desired, dropsFiles, verdicts),
          schedules: lowerSchedules(desired, isCloud, verdicts),
        };
        const model = standInFor(spec.model, options.models) ?? spec.model;
        if (isCloud || spec.reasoning !== false || !ALWAYS_REASONS.test(model)) return { ...desired, spec };
        verdicts.refuse(desired.origin, ["reasoning"], `The server cannot turn reasoning off for ${model}.`);
        return { ...desired, spec: { ...spec, reasoning: undefined } };
      }
      case "model_provider": {
        const { profile, name, type = name } = desired.spec;
        if (profile) verdicts.refuse(desired.origin, ["profile"], "Letta's server takes AWS keys, and no profile.");
        const known = Object.hasOwn(PROVIDER_TYPES, type) ? PROVIDER_TYPES[type] : type;
        return { ...desired, spec: { ...desired.spec, type: known, profile: undefined } };
      }
      default:
        return desired;
    }
  });
  return { fleet: { ...fleet, resources }, diagnostics: verdicts.diagnostics() };
}

function lowerFolder({ spec, origin }: Desired<"folder">, isCloud: boolean, verdicts: Verdicts): Spec<"folder"> {
  const files = spec.files?.filter((file) => {
    const problem = isCloud ? repositoryProblem(file) : folderProblem(file);
    if (problem) verdicts.refuse(origin, ["files"], `${file.origin} ${problem}.`);
    return !problem;
  });
  if (!isCloud) return { ...spec, files };
  if (files && files.length > MOST_REPOSITORY_FILES) {
    const reason = `A repository on Letta Cloud holds at most ${MOST_REPOSITORY_FILES} files, and this has ${files.length}.`;
    verdicts.refuse(origin, ["files"], reason, "The rest are left out.");
  }
  verdicts.ignore(spec, ["description", "embedding", "embedding_config"], "a folder's ");
  const { description, embedding, embedding_config, ...rest } = spec;
  return { ...rest, files: files?.slice(0, MOST_REPOSITORY_FILES) };
}

function folderProblem({ name, size, isText }: SourceFile): string | undefined {
  if (size === 0) return "is empty, and Letta cannot process an empty file";
  if (size > LARGEST_FOLDER_FILE) return "is over the server's limit of 50 MiB a file";
  return isText || /\.pdf$/i.test(name) ? undefined : "is neither UTF-8 text nor a PDF, so Letta cannot read it";
}

function repositoryProblem({ size, isText }: SourceFile): string | undefined {
  if (!isText) return "is not UTF-8 text, which is all that a repository on Letta Cloud holds";
  return size > LARGEST_REPOSITORY_FILE ? "is over Letta Cloud's limit of 10 MiB a file" : undefined;
}

function lowerSchedules(
  { spec, origin }: Desired<"agent">,
  isCloud: boolean,
  verdicts: Verdicts,
): Spec<"agent">["schedules"] {
  const entries = Object.entries(spec.schedules ?? {}).flatMap(
    ([name, { unrestricted, timezone = "UTC", ...schedule }]) => {
      if (isCloud && timezone === "UTC") {
        verdicts.ignore({ unrestricted }, ["unrestricted"], "a schedule's ");
        return [[name, schedule] as const];
      }
      const reason = isCloud
        ? "Letta Cloud reads cron text in UTC only."
        : "A self-hosted Letta server has no schedules.";
      verdicts.refuse(origin, ["schedules", name], reason);
      return [];
    },
  );
  return Object.fromEntries(entries);
}

/** Memory files give the agent a repository, in which each of its blocks is the file `system/LABEL.md`. */
function lowerFiles({ spec, origin }: Desired<"agent">, drop: boolean, verdicts: Verdicts): Spec<"agent"> {
  const entries = Object.entries(spec.memory_files ?? {});
  if (entries.length === 0) return spec;
  if (drop) {
    verdicts.refuse(origin, ["memory_files"], NO_GIT, "They are left out.");
    return { ...spec, memory_files: undefined };
  }
  if (spec.shared_blocks?.length) {
    const reason = "On REST an agent with memory files keeps its blocks in its own repository, so it can share none.";
    verdicts.refuse(origin, ["shared_blocks"], reason, "They are left out.");
  }
  const blockFiles = new Set(Object.keys(spec.memory ?? {}).map(fileOfBlock));
  const isFree = (path: string, at: string): boolean => {
    if (blockFiles.has(path))
      verdicts.refuse(origin, ["memory_files", at], `On REST ${path} is the file of one of the agent's blocks.`);
    return !blockFiles.has(path);
  };
  const files = entries.flatMap(([path, file]): [string, MemoryFileSpec][] => {
    // The server makes that copy itself.
    if (file.from_block !== undefined && file.section === undefined && fileOfBlock(file.from_block) === path) return [];
    if (!isFree(path, path)) return [];
    return [
      [path, file.files ? { ...file, files: file.files.filter(({ name }) => isFree(`${path}/${name}`, path)) } : file],
    ];
  });
  return {
    ...spec,
    shared_blocks: undefined,
    tags: [...(spec.tags ?? []), GIT_TAG],
    memory_files: Object.fromEntries(files),
  };
}
