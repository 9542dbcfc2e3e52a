import { type Command, Option } from "commander";
import { sessionFor, withExample } from "../session";
import { print, printJson } from "../terminal";

interface GraphFlags {
  readonly file?: string;
  readonly app?: string;
  readonly root?: string;
  readonly output: "mermaid" | "dot" | "json";
}

export function addGraphCommand(program: Command): void {
  withExample(program.command("graph"), "lettaform graph", "lettaform graph -f fleet.yml -o dot > fleet.dot")
    .description("draw the agents and what they share; it needs no server")
    .argument("[stack...]", "the app's stacks to draw; default: all")
    .option("--app <command>", "run this command or file in place of the app in cdktf.json")
    .addOption(new Option("-f, --file <path>", "draw this YAML in place of an app").conflicts("app"))
    .option("--root <folder>", "with -f: what its paths are relative to, unless it has a root_path")
    .addOption(new Option("-o, --output <format>", "the format").choices(["mermaid", "dot", "json"]).default("mermaid"))
    .action(async (stacks: string[], { file, app, root, output }: GraphFlags, command: Command) => {
      if (file !== undefined && stacks.length > 0) command.error("error: a YAML file has no stacks to choose from");
      const sdk = await import("../../sdk/graph");
      const session = sessionFor(command);
      const graph = await (file === undefined
        ? sdk.graphApp(session, { app, stacks })
        : sdk.graphYaml(session, { path: file }, { root }));
      if (output === "json") printJson(graph);
      else print(output === "dot" ? sdk.toDot(graph) : sdk.toMermaid(graph));
    });
}
