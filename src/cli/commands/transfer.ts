import { type Command, Option } from "commander";
import type { ImportOptions } from "../../operations/transfer";
import { withExample } from "../session";
import { print, printable } from "../terminal";
import {
  addExportAgents,
  exportAsYaml,
  type FleetImportFlags,
  importFleet,
  isYaml,
  withFleetImportOptions,
  withYamlExportOptions,
  type YamlExportFlags,
} from "./fleet-transfer";
import { group, load } from "./operation";

export interface ExportFlags {
  readonly output?: string;
  readonly force?: boolean;
}

async function exportAgentFile(command: Command, agent: string, flags: ExportFlags): Promise<void> {
  const { sdk, views, session, tell } = await load(command);
  const exported = await sdk.exportAgent(session, agent, { file: flags.output, overwrite: flags.force });
  tell(`Wrote ${exported.file}.`);
  if (exported.passagesFile) tell(`Wrote ${views.count(exported.passages, "passage")} to ${exported.passagesFile}.`);
  if (!exported.transcriptsFile) return;
  tell(`Wrote ${views.count(exported.messages, "message")} to ${exported.transcriptsFile}.`);
  tell(
    "An import brings back only the messages now in the default conversation's context. It does not read that file.",
  );
}

function withAgentFileOptions(command: Command): Command {
  return command
    .option("-n, --name <name>", "for an agent file: the new agent's name")
    .option("--append-copy", "for an agent file: add _copy to the name")
    .option("-m, --model <handle>", "for an agent file: use this model")
    .option("-e, --embedding <handle>", "for an agent file: use this embedding model");
}

async function importAgentFile(command: Command, file: string, flags: ImportOptions): Promise<void> {
  const { sdk, views, session } = await load(command);
  const { name, id, passages } = await sdk.importAgent(session, file, flags);
  print(printable(`Imported agent ${name} (${id})${passages > 0 ? ` with ${views.count(passages, "passage")}` : ""}.`));
}

export function addTransferCommands(program: Command): void {
  const example = "lettaform export agent triage -o triage.af";
  const exporting = withExample(group(program, "export", "write agents to files"), example);
  const agent = withYamlExportOptions(exporting.command("agent"), "af", "yaml")
    .description("write an agent file, with passages and transcripts beside it, or the agent as YAML")
    .argument("<agent>", "its name or id")
    .option("-o, --output <file>", "the file (default: the agent's name, with .af or .yml)")
    .option("--force", "replace a file that exists")
    .addOption(new Option("--legacy-format").hideHelp())
    .action((name: string, flags: YamlExportFlags & { legacyFormat?: boolean }) => {
      if (flags.legacyFormat) agent.error("error: Letta no longer writes the legacy format; leave out --legacy-format");
      const asYaml = flags.format ? flags.format === "yaml" : isYaml(flags.output);
      return (asYaml ? exportAsYaml : exportAgentFile)(agent, name, flags);
    });
  withExample(agent, example, "lettaform export agent triage -f yaml");
  addExportAgents(exporting);

  const command = withAgentFileOptions(withFleetImportOptions(program.command("import")))
    .description("write code from a fleet's YAML or from live agents, or make an agent from an agent file")
    .argument("[file]", "a .yml or .yaml file, or an agent file")
    .action((file: string | undefined, flags: ImportOptions & FleetImportFlags) => {
      const writesCode = file === undefined || isYaml(file) || flags.fromServer || flags.out !== undefined;
      return writesCode ? importFleet(command, file, flags) : importAgentFile(command, file, flags);
    });
  withExample(
    command,
    "lettaform import fleet.yml --out main.ts",
    'lettaform import --from-server --match "support-*"',
    "lettaform import triage.af --name triage-restored",
  );
}
