// What `import` and `export` do with fleets, as against agent files.
import { relative } from "node:path";
import { type Command, Option } from "commander";
import type { Written } from "../../sdk/yaml-transfer";
import { type GlobalFlags, sessionFor, withExample } from "../session";
import { logDiagnostic } from "../terminal";
import { tagsOption, tell } from "./operation";

interface SelectFlags {
  readonly match?: string;
  readonly tags?: readonly string[];
  readonly force?: boolean;
}

export interface FleetImportFlags extends SelectFlags {
  readonly fromServer?: boolean;
  readonly out?: string;
  readonly stack?: string;
  readonly root?: string;
}

export interface YamlExportFlags extends SelectFlags {
  readonly format?: "af" | "yaml";
  readonly output?: string;
  readonly skipFirstMessage?: boolean;
  readonly all?: boolean;
}

export function isYaml(file: string | undefined): file is string {
  return /\.ya?ml$/i.test(file ?? "");
}

export function withFleetImportOptions(command: Command): Command {
  return command
    .option("--from-server", "write code for the agents on the target")
    .option("--match <glob>", "with --from-server: only agents whose names match")
    .addOption(tagsOption())
    .option("--out <file>", "the TypeScript file to write (default: main.ts)")
    .option("--stack <name>", "the stack's name; give the one that the YAML was applied with, if any")
    .option("--root <folder>", "what the YAML's paths are relative to (default: its folder)")
    .option("--force", "replace files that exist");
}

export function withYamlExportOptions(command: Command, ...formats: string[]): Command {
  return command
    .addOption(new Option("-f, --format <format>", "what to write").choices(formats))
    .option("--skip-first-message", "for YAML: leave first_message out");
}

export async function importFleet(command: Command, file: string | undefined, flags: FleetImportFlags): Promise<void> {
  if (Boolean(flags.fromServer) === (file !== undefined)) command.error("error: give either a file or --from-server");
  if (file !== undefined && (flags.match ?? flags.tags)) command.error("error: --match and --tags need --from-server");
  const sdk = await import("../../sdk/yaml-transfer");
  const session = sessionFor(command);
  const options = { ...flags, overwrite: flags.force };
  const written = await (file === undefined
    ? sdk.importFromServer(session, options)
    : sdk.importYaml(session, { path: file }, options));
  report(command, written);
  const flag = written.adopts ? " --adopt" : "";
  tell(command, `\nNext, in its folder:\n  lettaform plan${flag}`);
}

export async function exportAsYaml(command: Command, agent: string | undefined, flags: YamlExportFlags): Promise<void> {
  const { exportYaml } = await import("../../sdk/yaml-transfer");
  const options = { ...flags, agent, file: flags.output, overwrite: flags.force };
  report(command, await exportYaml(sessionFor(command), options));
}

export function addExportAgents(parent: Command): void {
  const command = withYamlExportOptions(parent.command("agents"), "yaml")
    .description("write agents as one YAML file, with their folders' files beside it")
    .option("--all", "every agent, which is the default")
    .option("--match <glob>", "only agents whose names match")
    .addOption(tagsOption())
    .option("-o, --output <file>", "the file (default: agents.yml)")
    .option("--force", "replace files that exist")
    .action((flags: YamlExportFlags) => exportAsYaml(command, undefined, flags));
  withExample(command, "lettaform export agents --tags tenant:acme -f yaml -o acme.yml");
}

function report(command: Command, { file, otherFiles, agents, diagnostics }: Written): void {
  const { quiet } = command.optsWithGlobals<GlobalFlags>();
  for (const diagnostic of diagnostics) if (!quiet || diagnostic.severity !== "notice") logDiagnostic(diagnostic);
  const shown = (path: string): string => relative(process.cwd(), path);
  const others = otherFiles.length > 4 ? `${otherFiles.length} more files` : otherFiles.map(shown).join(", ");
  tell(
    command,
    `Wrote ${shown(file)} with ${agents} ${agents === 1 ? "agent" : "agents"}${others && `, and ${others}`}.`,
  );
}
