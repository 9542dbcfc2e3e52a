// A graph as Mermaid or DOT. Names go only into labels, where they are escaped.
import type { Graph, GraphNode } from "./graph";

type Shape = { readonly mermaid: readonly [open: string, close: string]; readonly dot: string };

const SHAPES: Partial<Record<GraphNode["kind"], Shape>> = {
  agent: { mermaid: ["([", "])"], dot: "ellipse" },
  folder: { mermaid: ["[/", "/]"], dot: "folder" },
  archive: { mermaid: ["[(", ")]"], dot: "cylinder" },
  tool: { mermaid: ["{{", "}}"], dot: "hexagon" },
  mcp_server: { mermaid: ["[[", "]]"], dot: "component" },
};
const BOX: Shape = { mermaid: ["[", "]"], dot: "box" };

export function toMermaid({ nodes, edges }: Graph): string {
  const node = (each: GraphNode): string => {
    const [open, close] = (SHAPES[each.kind] ?? BOX).mermaid;
    const label = labelOf(each).map(mermaidText).join("<br>");
    return `    ${each.id}${open}"${label}"${close}${each.external ? ":::external" : ""}`;
  };
  return [
    "flowchart LR",
    ...byStack(nodes).flatMap(([stack, members], index) => [
      `  subgraph s${index}["${mermaidText(stack)}"]`,
      ...members.map(node),
      "  end",
    ]),
    ...edges.map(({ from, to }) => `  ${from} --> ${to}`),
    ...(nodes.some(({ external }) => external) ? ["  classDef external stroke-dasharray: 4 4"] : []),
  ].join("\n");
}

export function toDot({ nodes, edges }: Graph): string {
  const node = (each: GraphNode): string => {
    const label = labelOf(each).map(dotText).join("\\n");
    const style = each.external ? ", style=dashed" : "";
    return `    ${each.id} [label="${label}", shape=${(SHAPES[each.kind] ?? BOX).dot}${style}];`;
  };
  return [
    "digraph fleet {",
    "  rankdir=LR;",
    ...byStack(nodes).flatMap(([stack, members], index) => [
      `  subgraph cluster_${index} {`,
      `    label="${dotText(stack)}";`,
      ...members.map(node),
      "  }",
    ]),
    ...edges.map(({ from, to }) => `  ${from} -> ${to};`),
    "}",
  ].join("\n");
}

function byStack(nodes: readonly GraphNode[]): [string, GraphNode[]][] {
  return [...new Set(nodes.map(({ stack }) => stack))].map((name) => [
    name,
    nodes.filter(({ stack }) => stack === name),
  ]);
}

function labelOf({ name, kind, detail }: GraphNode): string[] {
  return [name, [kind.replace("mcp_", "MCP ").replace("_", " "), detail].filter(Boolean).join(", ")];
}

function visible(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, "\uFFFD");
}

/** Mermaid reads a label as Markdown and HTML, so punctuation is spelt as a code unless it is inside a word. */
function mermaidText(text: string): string {
  const inWord = /(?<=[\p{L}\p{N}])(?:[-_/](?=[\p{L}\p{N}])|\.(?=\d)|,? (?=[\p{L}\p{N}]))/u;
  return visible(text).replace(
    new RegExp(`(${inWord.source})|[^\\p{L}\\p{M}\\p{N}]`, "gu"),
    (character, plain?: string) => plain ?? `#${character.codePointAt(0)};`,
  );
}

/** Graphviz reads backslashes and HTML entities in a label. */
function dotText(text: string): string {
  return visible(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
