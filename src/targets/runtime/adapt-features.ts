// What the runtime makes of schedules, conversations, providers and Cloud's layout of memory.
import type { Origin } from "../../schema/diagnostics";
import type { MemoryFileSpec } from "../../schema/features";
import type { Desired } from "../../schema/fleet";
import type { Spec } from "../../schema/resources";
import type { Verdicts } from "../verdicts";
import type { PlacedBlock } from "./adapt-memory";

const MOST_SCHEDULES = 50;
const SYSTEM_FILE = /^system\/(.+)\.md$/;

export function lowerFeatures(
  { spec, origin }: Desired<"agent">,
  embedded: boolean,
  verdicts: Verdicts,
): Pick<Spec<"agent">, "schedules" | "conversations"> {
  const schedules = Object.entries(spec.schedules ?? {});
  if (schedules.length > MOST_SCHEDULES) {
    verdicts.refuse(
      origin,
      ["schedules"],
      `The runtime allows an agent ${MOST_SCHEDULES} schedules.`,
      "The rest are left out.",
    );
  }
  if (schedules.length > 0) {
    verdicts.note(
      embedded
        ? "Schedules fire only while the embedded runtime is up. Keep it running with `lettaform serve`."
        : "Schedules fire only while the App Server is up.",
    );
  }
  verdicts.ignore(spec.memory_check ?? {}, ["core_memory_empty"], "memory_check.");
  const conversations = spec.conversations?.filter(({ isolated_blocks = [] }, index) => {
    const reason = "On the runtime all of an agent's conversations share its memory.";
    if (isolated_blocks.length > 0) verdicts.refuse(origin, ["conversations", index, "isolated_blocks"], reason);
    return isolated_blocks.length === 0;
  });
  return { schedules: Object.fromEntries(schedules.slice(0, MOST_SCHEDULES)), conversations };
}

/** On REST the Markdown under `system/` is what the prompt holds. Here that is what blocks are. */
export function splitSystemFiles(
  { memory_files = {} }: Spec<"agent">,
  origin: Origin,
  verdicts: Verdicts,
): { blocks: PlacedBlock[]; files: [string, MemoryFileSpec][] } {
  const blocks: PlacedBlock[] = [];
  const files: [string, MemoryFileSpec][] = [];
  for (const [file, spec] of Object.entries(memory_files)) {
    const { owner, content, from_block, section } = spec;
    const path = ["memory_files", file];
    const label = SYSTEM_FILE.exec(file)?.[1];
    if (from_block !== undefined) {
      if (from_block === label && section === undefined) continue;
      verdicts.refuse(origin, path, "On the runtime a block is a file already, and is not copied.");
    } else if (label !== undefined && content !== undefined) {
      const [frontmatter = ""] = /^---\n.*?\n---(\n|$)/s.exec(content) ?? [];
      const description = /^description: *(["']?)(.*)\1 *$/m.exec(frontmatter)?.[2];
      blocks.push({ label, block: { owner, description, content: content.slice(frontmatter.length) }, origin, path });
    } else if (spec.files && file.split("/")[0] === "system") {
      verdicts.refuse(
        origin,
        path,
        "On the runtime each file under system/ becomes a block, so must be declared alone.",
      );
    } else {
      files.push([file, spec]);
    }
  }
  return { blocks, files };
}
