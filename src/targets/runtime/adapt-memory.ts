// Fits blocks, folders and files to the runtime's rules for memory, which it enforces only halfway through a write.
import { posix } from "node:path";
import type { AttributePath, Origin } from "../../schema/diagnostics";
import type { MemoryFileSpec } from "../../schema/features";
import type { Spec } from "../../schema/resources";
import type { PrivateBlockSpec } from "../../schema/shapes";
import { characterCount } from "../../schema/values";
import type { Verdicts } from "../verdicts";
import { blockPath, EMPTY_INDEX, FILE_LIMIT, INDEX_FILE, oneLine, ROOT_LIMIT, renderBlock } from "./block-file";

/** In MB. A file travels in one message, as base64: the runtime takes messages of up to 100 MB, and sends less. */
const LARGEST_FILE = { embedded: 50, remote: 25 };
/** In bytes, with room for the ending of a kept block. */
const LONGEST_NAME = 240;
const DEEPEST_MARKDOWN = 2;
const FRONTMATTER = /^---\n(name: *\S.*\ndescription: *\S.*|description: *\S.*\nname: *\S.*)\n---(\n|$)/;
const FOLDER_NOTE = "A deploy replaces these files, so keep notes elsewhere.";

export interface PlacedBlock {
  readonly label: string;
  readonly block: PrivateBlockSpec;
  readonly origin: Origin;
  readonly path: AttributePath;
}

type PlacedFile = [path: string, file: MemoryFileSpec];

export function fitBlocks(
  blocks: readonly PlacedBlock[],
  agent: Origin,
  verdicts: Verdicts,
): Record<string, PrivateBlockSpec> {
  const fitted = new Map<string, PrivateBlockSpec>();
  const labels = new Map<string, string>();
  let total = EMPTY_INDEX.length;
  for (const { label, block, origin, path } of blocks) {
    const { limit, read_only, ...rest } = block;
    if (limit !== undefined) verdicts.ignoreNamed("a block's limit");
    if (read_only) verdicts.ignoreNamed("a block's read_only");
    const description = oneLine(block.description ?? "");
    const size = characterCount(renderBlock(label, { value: block.content ?? "", description }));
    const file = blockPath(label);
    const rival = labels.get(file.toLowerCase());
    if (rival !== undefined) {
      verdicts.refuse(
        origin,
        path,
        `On the runtime the blocks "${rival}" and "${label}" would both be the file ${file}.`,
      );
    } else if (Buffer.byteLength(file) > LONGEST_NAME) {
      verdicts.refuse(origin, path, "The label is too long for a file's name, which it is on the runtime.");
    } else if (size > FILE_LIMIT) {
      verdicts.refuse(
        origin,
        path,
        `The block "${label}" takes ${size} characters, and the runtime allows ${FILE_LIMIT}.`,
      );
    } else if (total + size > ROOT_LIMIT) {
      verdicts.refuse(
        agent,
        ["memory"],
        `The block "${label}" takes the agent past the runtime's ${ROOT_LIMIT} characters.`,
      );
    } else {
      total += size;
      labels.set(file.toLowerCase(), label);
      // A merge is held to this limit, although the agent is not.
      const room = FILE_LIMIT - (size - characterCount(block.content ?? ""));
      fitted.set(label, { ...rest, description, limit: Math.min(limit ?? room, room) });
    }
  }
  return Object.fromEntries(fitted);
}

/** A folder in the agent's memory, which the prompt lists because it has an index. */
export function folderAsFiles({ name, description, files = [] }: Spec<"folder">): PlacedFile[] {
  const plain = name.replace(/[\\:*?"<>|[\]]/g, "_").replace(/^\./, "_");
  const folder = /^(skills|mods|system)$|\.md$/i.test(plain) ? `${plain}-files` : plain;
  // The runtime holds Markdown to its frontmatter and size, and leaves any other file as it is.
  const stored = files
    .map((file) => (/\.md$|^\.git/i.test(file.name) ? { ...file, name: `${file.name}.txt` } : file))
    .toSorted((one, other) => (one.name < other.name ? -1 : 1));
  let index = `# ${name}\n\n${description ? `${description.slice(0, 2000)}\n\n` : ""}${FOLDER_NOTE}\n\n`;
  for (const [position, file] of stored.entries()) {
    if (index.length > FILE_LIMIT - 1000) {
      index += `\nList the folder for ${stored.length - position} more.\n`;
      break;
    }
    index += `- [${file.name}](<${file.name}>)\n`;
  }
  return [
    [`${folder}/${INDEX_FILE}`, { owner: "code", content: index }],
    [folder, { owner: "code", files: stored }],
  ];
}

/** Undefined for an index that folderAsFiles did not write. */
export function parseFolderIndex(index: string): { name: string; description: string } | undefined {
  const end = index.lastIndexOf(`\n\n${FOLDER_NOTE}\n`);
  const [, name, description = ""] = /^# ([^\n]+)(?:\n\n(.*))?$/s.exec(index.slice(0, Math.max(end, 0))) ?? [];
  return name === undefined ? undefined : { name, description };
}

export function fitFiles(
  entries: readonly PlacedFile[],
  labels: readonly string[],
  origin: Origin,
  verdicts: Verdicts,
  embedded: boolean,
): Record<string, MemoryFileSpec> {
  const largest = LARGEST_FILE[embedded ? "embedded" : "remote"];
  const declared = new Set(
    entries.flatMap(([path, { files = [] }]) => [path, ...files.map(({ name }) => `${path}/${name}`)]),
  );
  const taken = new Set([INDEX_FILE, ...labels.map(blockPath)].map((path) => path.toLowerCase()));
  const fits = (path: string, size: number, text?: string): boolean => {
    const problem = taken.has(path.toLowerCase())
      ? "something else in the agent's memory has that path"
      : size > largest * 1024 * 1024
        ? `it is larger than ${largest} MB`
        : markdownProblem(path, text, declared);
    taken.add(path.toLowerCase());
    if (problem) verdicts.refuse(origin, [], `The runtime cannot hold the file "${path}": ${problem}.`);
    return !problem;
  };
  return Object.fromEntries(
    entries.flatMap(([path, { owner, content = "", files }]): PlacedFile[] => {
      if (!fits(path, content.length, content)) return [];
      if (!files) return [[path, { owner, content }]];
      return [[path, { owner, files: files.filter(({ name, size }) => fits(`${path}/${name}`, size)) }]];
    }),
  );
}

export function markdownProblem(
  path: string,
  text: string | undefined,
  declared: ReadonlySet<string>,
): string | undefined {
  if (!path.endsWith(".md")) return undefined;
  const folders = path.split("/").slice(0, -1);
  if (folders[0] === "skills") return folders.length > 1 ? undefined : "a skill is a folder with a SKILL.md";
  if (folders.length > DEEPEST_MARKDOWN) return `Markdown may be at most ${DEEPEST_MARKDOWN} folders deep`;
  const indexes = folders.map((_, depth) => posix.join(...folders.slice(0, depth + 1), INDEX_FILE));
  const absent = indexes.find((index) => !declared.has(index));
  if (absent) return `Markdown in a folder needs the index ${absent}`;
  if (text === undefined) return undefined;
  if (characterCount(text) > FILE_LIMIT) return `Markdown may have at most ${FILE_LIMIT} characters`;
  if (posix.basename(path) === INDEX_FILE) return /^---(\n|$)/.test(text) ? "an index has no frontmatter" : undefined;
  return FRONTMATTER.test(text) ? undefined : "Markdown needs frontmatter with a name and a description, and no more";
}
