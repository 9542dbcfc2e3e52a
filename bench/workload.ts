// The fleet that is timed, as data, as YAML and as constructs.
import { stringify } from "yaml";
import { EMBEDDING, MODEL } from "../test/support/letta";
import { tinyPdf } from "../test/support/pdf";
import type { Files } from "../test/support/project";
import { program } from "../test/support/stacks";

export interface Shape {
  /** Starts every name, and is the agents' tag. */
  readonly name: string;
  readonly agents: number;
  /** Goes into one private block of the first agent. */
  readonly revision?: number;
  readonly model?: string;
  readonly files?: number;
  /** The size of one more file, a PDF. */
  readonly largeFileBytes?: number;
  readonly promptLines?: number;
  /** Gives each agent an archive and a folder of its own. */
  readonly privateStores?: boolean;
  /** Leaves out the tool and the folders. */
  readonly memoryOnly?: boolean;
  /** As constructs, the agents are dealt out to this many stacks. */
  readonly stacks?: number;
}

export interface BlockData {
  readonly label: string;
  readonly description: string;
  readonly limit: number;
  readonly value: string;
}

export interface FleetData {
  readonly tag: string;
  readonly model: string;
  readonly embedding: string;
  readonly sharedBlocks: readonly BlockData[];
  readonly tool: { readonly name: string; readonly source: string };
  readonly folder: { readonly name: string; readonly files: Readonly<Record<string, string>> };
  readonly agents: readonly { readonly name: string; readonly prompt: string; readonly blocks: BlockData[] }[];
}

const CONTEXT_WINDOW = 32_000;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function fleetData({ name, agents, revision = 0, model = MODEL, files = 5, promptLines = 1 }: Shape): FleetData {
  const block = (label: string, value: string): BlockData => ({
    label,
    description: `The ${label}`,
    limit: 5000,
    value,
  });
  return {
    tag: name,
    model,
    embedding: EMBEDDING,
    sharedBlocks: ["policy", "glossary"].map((topic) => block(`${name}_${topic}`, `Our ${topic}.`)),
    tool: {
      name: `${name}_lookup`,
      source: `def ${name}_lookup(order: str) -> str:
    """Look up an order.

    Args:
        order: The order's number.
    """
    return order
`,
    },
    folder: {
      name: `${name}-manuals`,
      files: Object.fromEntries(times(files, (index) => [`page${index}.md`, `Page ${index} of the manual.\n`])),
    },
    agents: times(agents, (index) => ({
      name: `${name}-${index}`,
      prompt: times(promptLines, (line) => `Rule ${line}: help customer ${index} with their orders, briefly.`).join(
        "\n",
      ),
      blocks: [
        block("rules", `Rules for customer ${index}, revision ${index === 0 ? revision : 0}.`),
        block("customer", `Customer ${index} is new.`),
        block("notes", `No notes on customer ${index} yet.`),
      ],
    })),
  };
}

/** `fleet.yml` for `apply`, `main.ts` for `deploy`, `fleet.json` for the bare client, and what they refer to. */
export function projectFiles(shape: Shape): Files {
  const fleet = fleetData(shape);
  return {
    ...Object.fromEntries(Object.entries(fleet.folder.files).map(([name, text]) => [`manuals/${name}`, text])),
    ...(shape.largeFileBytes && { "manuals/scan.pdf": tinyPdf("A scanned manual.", shape.largeFileBytes) }),
    [`tools/${fleet.tool.name}.py`]: fleet.tool.source,
    "fleet.yml": yamlOf(fleet, shape),
    "empty.yml": "agents: []\n",
    "fleet.json": JSON.stringify(fleet),
    "cdktf.json": JSON.stringify({ app: "npx tsx main.ts" }),
    "main.ts": appOf(shape),
  };
}

function yamlOf({ tag, model, embedding, sharedBlocks, tool, folder, agents }: FleetData, shape: Shape): string {
  const block = ({ label, ...rest }: BlockData): object => ({ name: label, ...rest, agent_owned: label !== "rules" });
  // lettactl does not expand a glob in a shared folder, and would see a change on every run.
  const files = Object.keys(folder.files).map((name) => `manuals/${name}`);
  if (shape.largeFileBytes) files.push("manuals/scan.pdf");
  const fleet = {
    // On the runtime, agents cannot write to one block together.
    shared_blocks: sharedBlocks.map((each) => ({ ...block(each), agent_owned: !shape.memoryOnly })),
    shared_folders: shape.memoryOnly ? undefined : [{ name: folder.name, files }],
    agents: agents.map(({ name, prompt, blocks }) => ({
      name,
      description: "A support agent",
      system_prompt: { value: prompt, disable_base_prompt: true },
      llm_config: { model, context_window: CONTEXT_WINDOW },
      tags: [tag],
      memory_blocks: blocks.map(block),
      shared_blocks: sharedBlocks.map(({ label }) => label),
      ...(!shape.memoryOnly && { embedding, shared_folders: [folder.name], tools: [tool.name] }),
      ...(shape.privateStores && {
        archives: [{ name: `${name}-cases`, description: "Past cases", embedding }],
        folders: [{ name: `${name}-own`, files: ["manuals/page0.md"] }],
      }),
    })),
  };
  return stringify(fleet, { aliasDuplicateObjects: false });
}

function appOf({ name, memoryOnly, stacks = 1 }: Shape): string {
  const stores = `{
    embedding,
    tools: [new PythonTool(stack, tool.name, { source: Content.fromFile("tools/" + tool.name + ".py") })],
    folders: [new SharedFolder(stack, folder.name, { files: ["manuals/*.md"], embedding })],
  }`;
  return program(`const data = JSON.parse(require("node:fs").readFileSync("fleet.json", "utf8"));
const { model, embedding, tool, folder } = data;
const block = ({ label, description, limit, value }) =>
  ({ description, limit, content: Content.fromText(value), owner: label === "rules" ? Owner.CODE : Owner.AGENT });
for (let turn = 0; turn < ${stacks}; turn++) {
  const stack = new FleetStack(app, "${name}" + turn);
  const sharedBlocks = data.sharedBlocks.map((each) => new SharedBlock(stack, each.label, block(each)));
  const stores = ${memoryOnly ? "{}" : stores};
  for (const { name, prompt, blocks } of data.agents.filter((_, index) => index % ${stacks} === turn)) {
    new Agent(stack, name, {
      description: "A support agent",
      model,
      contextWindow: ${CONTEXT_WINDOW},
      systemPrompt: Content.fromText(prompt),
      tags: [data.tag],
      memory: Object.fromEntries(blocks.map((each) => [each.label, block(each)])),
      sharedBlocks,
      ...stores,
    });
  }
}`);
}
