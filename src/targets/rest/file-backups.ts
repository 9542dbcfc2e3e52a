// The files in an agent's repository, for backups and restores.
import { hashOf } from "../../schema/values";
import type { HeldFile } from "../backups/holdings";
import { fileMarkOf } from "../memory-files";
import type { RestClient } from "./client";
import { type AgentState, toAgent } from "./convert";
import { GIT_TAG, hasRepository, manifestOf, servesGit, writeMemoryFiles } from "./memory-files";

/** With no `paths`, every file but those in the prompt that are saved as blocks. */
export async function backUpFiles(
  client: RestClient,
  agent: AgentState,
  paths: readonly string[] | undefined,
): Promise<HeldFile[]> {
  const entries = new Map(manifestOf({ id: agent.id, native: agent }).map((entry) => [entry.path, entry]));
  const mayHaveFiles = hasRepository({ tags: agent.tags ?? [] }) || entries.size > 0;
  if (!mayHaveFiles || !(await servesGit(client))) return [];
  const mirrors = new Set(agent.blocks.map(({ label }) => `${label}.md`));
  const isWanted = (path: string): boolean => entries.has(path) || !mirrors.has(path) || !path.startsWith("system/");
  const held = await (await import("./git")).withClone(client, agent.id, (clone) =>
    clone.read(paths ?? [...clone.tree.keys()].filter(isWanted)),
  );
  return Array.from(held, ([name, bytes]) => {
    const entry = entries.get(name);
    return {
      name,
      bytes,
      seed: entry?.seed,
      mark: entry && fileMarkOf(entry),
    };
  });
}

export async function restoreFile(client: RestClient, id: string, file: HeldFile, held?: HeldFile): Promise<void> {
  const { name: path, bytes, seed } = file;
  const agent = toAgent(await client.send((letta) => letta.agents.retrieve(id, { include: ["agent.tags"] })));
  const content = {
    name: path,
    origin: path,
    hash: hashOf(bytes),
    size: bytes.length,
    isText: false,
    read: async () => bytes,
  };
  const live = held && {
    id: `${id}:${path}`,
    path,
    size: held.bytes.length,
    hash: hashOf(held.bytes),
    seed: held.seed,
  };
  const mark = file.mark ?? { owner: "agent", hash: "" };
  await writeMemoryFiles(client, agent, { write: [{ path, live, content, mark, seed }], remove: [] }, [GIT_TAG]);
}
