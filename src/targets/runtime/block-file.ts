// On the runtime a block is a Markdown file at the root of the agent's memory.

export const INDEX_FILE = "MEMORY.md";
export const EMPTY_INDEX = "# Memory\n";
/** The runtime's limits, in characters, frontmatter included. */
export const FILE_LIMIT = 20_000;
export const ROOT_LIMIT = 65_536;

export interface BlockText {
  readonly value: string;
  readonly description: string;
}

/** As the runtime names it, apart from the labels that it would fail on. */
export function blockStem(label: string): string {
  const stem = label
    .replace(/^system\//, "")
    .replaceAll("/", "_")
    .replace(/(\.md| )+$/, "")
    .trim()
    .replace(/^\./, "_");
  return /^(memory|[-_ ]*)$/i.test(stem) ? `${stem}_block` : stem;
}

export function blockPath(label: string): string {
  return `${blockStem(label)}.md`;
}

/** A description as one line of frontmatter can hold it. The runtime takes the excluded ones for YAML syntax. */
export function oneLine(description: string): string {
  const line = description.replace(/\s*[\r\n\u2028\u2029]\s*/g, " ").trim();
  return /^(""|''|[|>][+-]?)$/.test(line) ? "" : line;
}

/** The runtime requires a description. */
function placeholder(label: string): string {
  return `Memory block ${blockStem(label)}`;
}

export function renderBlock(label: string, { value, description }: BlockText): string {
  const words = blockStem(label).split(/[-_]+/).filter(Boolean);
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
  return `---\nname: ${name}\ndescription: ${description || placeholder(label)}\n---\n${value}`;
}

/** The agent may have left anything in the file. Without frontmatter, all of it is the text. */
export function parseBlock(label: string, file: string): BlockText {
  const [head = "", fields = ""] = /^\uFEFF?---\r?\n(.*?)\r?\n---(?:\r?\n|$)/s.exec(file) ?? [];
  const description = /^description:(.*)$/m.exec(fields)?.[1]?.trim() ?? "";
  return { value: file.slice(head.length), description: description === placeholder(label) ? "" : description };
}
