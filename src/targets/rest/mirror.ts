// The server copies pushed Markdown into blocks only after the push has returned, and a prompt is made from the blocks.
import { setTimeout as sleep } from "node:timers/promises";
import { LettaformError } from "../../schema/diagnostics";
import type { RestClient } from "./client";

const POLL_MS = 250;
const POLLS = 240;
/** Cloud does not promise such copies, so there they get only a moment. */
const CLOUD_POLLS = 4;

/** Waits until a recompile would see these files. Undefined stands for one that was deleted. */
export async function awaitMirror(
  client: RestClient,
  agentId: string,
  files: ReadonlyMap<string, Buffer | undefined>,
): Promise<void> {
  const mirrored = [...files].filter(([path]) => labelOf(path) !== undefined);
  for (let poll = 1; mirrored.length > 0; poll++) {
    const { blocks } = await client.send((letta) => letta.agents.retrieve(agentId, { include: ["agent.blocks"] }));
    const values = new Map(blocks.map(({ label, value }) => [label, value]));
    if (mirrored.every(([path, bytes]) => mirrors(values.get(labelOf(path)), bytes?.toString()))) return;
    if (client.isCloud && poll === CLOUD_POLLS) return;
    if (poll === POLLS) {
      throw new LettaformError("The files were pushed, but the server has not put them in the agent's memory.", {
        hint: "See the server's log, then deploy again.",
      });
    }
    await sleep(POLL_MS);
  }
}

/** The label of the block that the server makes of a file. */
export function labelOf(path: string): string | undefined {
  return (path.startsWith("skills/") ? /^(skills\/[^/]+)\/SKILL\.md$/ : /^(.*)\.md$/s).exec(path)?.[1];
}

/** A block holds the file without its frontmatter. */
function mirrors(value: string | undefined, file: string | undefined): boolean {
  if (value === undefined || file === undefined) return value === file;
  return [file, file.replace(/^---\n.*?\n---(\n|$)/s, "")].some((text) => text.trim() === value.trim());
}
