// The memory files, skills, secrets and schedules that a stack gave a live agent, and its providers, as declarations.
import { summary } from "../resources/agent-files";
import { ownSchedules } from "../resources/agent-schedules";
import { SKILL_FILE } from "../resources/file-sources";
import type { LiveAgent, LiveModelProvider } from "../resources/live";
import type { Config } from "../schema/resources";
import type { ContentConfig, SecretConfig } from "../schema/shapes";
import { hashOf } from "../schema/values";
import type { SnapshotMemoryFile } from "../targets/snapshot";
import type { Variables } from "./live-mcp";
import { variableName } from "./secret-references";
import type { SideFiles } from "./side-files";
import { defined } from "./translation";

type Agent = Config<"agent">;
type Writable<T> = { -readonly [K in keyof T]: T[K] };

export function liveFeatures(
  agent: LiveAgent,
  held: readonly SnapshotMemoryFile[],
  side: SideFiles,
  content: (text: string, steps: readonly string[]) => ContentConfig,
): Partial<Agent> {
  const { name, mark } = agent;
  // No value is written out, and the agent keeps the one that it has until the variable is set.
  const secrets = mark?.secrets?.map((key) => [key, { env: variableName(name, key), preserve_existing: true }]);
  const schedules = Array.from(ownSchedules(agent), ([key, { id: _id, name: _name, message, ...timing }]) => [
    key,
    defined({ ...timing, message: content(message, ["schedules", name, key]) }),
  ]);
  return defined({
    ...filesOf(name, held, side, content),
    secrets: secrets && Object.fromEntries(secrets),
    secrets_version: mark?.secretsVersion,
    schedules: schedules[0] && Object.fromEntries(schedules),
  });
}

function filesOf(
  agent: string,
  held: readonly SnapshotMemoryFile[],
  side: SideFiles,
  content: (text: string, steps: readonly string[]) => ContentConfig,
): Pick<Agent, "memory_files" | "skills"> {
  const files: Writable<NonNullable<Agent["memory_files"]>> = {};
  const skills: Writable<NonNullable<Agent["skills"]>> = {};
  const directories = new Map<string, string>();
  for (const file of held) {
    const { path, owner, seed, bytes } = file;
    const [, folder, skill] = /^(skills\/([a-z0-9][a-z0-9-]*)|[^/]+)\//.exec(path) ?? [];
    const isSkill = skill !== undefined && held.some((each) => each.path === `${folder}/${SKILL_FILE}` && isCopy(each));
    const sameOwner = (skills[skill ?? ""] ?? files[folder ?? ""] ?? file).owner === owner;
    if (folder === undefined || !bytes || !sameOwner || !isCopy(file)) {
      // A merged file's live text as its seed would be a change to merge.
      const text = (owner === "merge" || !bytes ? seed : undefined) ?? bytes?.toString() ?? "";
      files[path] = { owner, content: content(text, ["memory", agent, path.replace(/\.md$/, "")]) };
      continue;
    }
    const directory =
      directories.get(folder) ?? side.reserve(isSkill ? ["skills", agent, skill] : ["memory", agent, folder]);
    directories.set(folder, directory);
    side.contents.set(directory + path.slice(folder.length), bytes);
    if (isSkill) skills[skill] = { owner, files: [{ directory }] };
    else files[folder] = { owner, files: [{ directory }] };
  }
  const unlessNone = <T extends object>(entries: T): T | undefined =>
    Object.keys(entries).length > 0 ? entries : undefined;
  return { memory_files: unlessNone(files), skills: unlessNone(skills) };
}

/** Whether it was deployed as one of a folder's files. Those have no seed, and are marked by their size and hash. */
function isCopy({ path, owner, hash, seed, bytes = Buffer.alloc(0) }: SnapshotMemoryFile): boolean {
  if (owner !== "code") return seed === undefined;
  if (hash === hashOf(bytes)) return false;
  return hash === hashOf(summary({ size: bytes.length, hash: hashOf(bytes) })) || path.startsWith("skills/");
}

export function providerConfig(live: LiveModelProvider, variables: Variables): Config<"model_provider"> {
  const { name, type, mark } = live;
  const key = (part: "api_key" | "access_key"): SecretConfig | undefined =>
    mark?.keys.includes(part)
      ? { env: variables.nameFor(live[part]?.reveal() ?? "", name, part, "model provider") }
      : undefined;
  return {
    name,
    type,
    ...mark?.settings,
    api_key: key("api_key"),
    access_key: key("access_key"),
    secrets_version: mark?.secretsVersion,
    removal_policy: mark?.removalPolicy,
  };
}
