import { type Command, Option } from "commander";
import { LettaformError } from "../../schema/diagnostics";
import type { RemoteSummary } from "../../sdk/remotes";
import { sessionFor, withExample } from "../session";
import type { OutputFlags } from "../views/output";
import { group, outputOption, tell } from "./operation";

interface AddFlags {
  readonly apiKey?: string;
  readonly projectId?: string;
  readonly project?: string;
}

const remotes = (): Promise<typeof import("../../sdk/remotes")> => import("../../sdk/remotes");

export function addRemoteCommands(program: Command): void {
  const remote = withExample(group(program, "remote", "name the servers that you use"), "lettaform remote list");

  const add = remote
    .command("add")
    .description("save a server under a name")
    .argument("<name>", "a name for it")
    .argument("<url>", "http(s) for REST, ws(s) for the runtime")
    .option("--api-key <key>", "its key or token; - reads it from stdin")
    .option("--project-id <id>", "the Letta Cloud project's id")
    .addOption(new Option("--project <slug>", "the Letta Cloud project's slug").conflicts("projectId"))
    .action(async (name: string, url: string, flags: AddFlags) => {
      const { text } = await import("node:stream/consumers");
      const apiKey = flags.apiKey === "-" ? (await text(process.stdin)).trim() : flags.apiKey;
      await (await remotes()).addRemote(sessionFor(add), name, { url, ...flags, apiKey });
      tell(add, `Added ${name}. Use it with --remote ${name}, or \`lettaform remote use ${name}\`.`);
    });
  withExample(add, "lettaform remote add cloud https://api.letta.com --project support --api-key - < key.txt");

  const use = remote
    .command("use")
    .description("make a remote the default target")
    .argument("[name]", "the remote")
    .option("--none", "have no default remote")
    .action(async (name: string | undefined, { none }: { readonly none?: boolean }) => {
      if ((name === undefined) === !none) throw new LettaformError("Name a remote, or pass --none.");
      await (await remotes()).useRemote(sessionFor(use), name);
      tell(use, name === undefined ? "No remote is current." : `Now using ${name}.`);
      if (process.env.LETTA_BASE_URL) tell(use, "LETTA_BASE_URL is set, and comes before the current remote.");
    });
  withExample(use, "lettaform remote use cloud");

  const list = remote
    .command("list")
    .description("list remotes; keys are never shown")
    .addOption(outputOption())
    .action(async (flags: OutputFlags) => {
      const { showTable } = await import("../views/output");
      await showTable<RemoteSummary>(
        flags,
        [
          { title: "NAME", value: (entry) => entry.name },
          { title: "CURRENT", value: (entry) => (entry.current ? "yes" : undefined) },
          { title: "URL", value: (entry) => entry.url },
          { title: "PROJECT", value: (entry) => entry.project ?? entry.projectId, elastic: true },
          { title: "KEY", value: (entry) => (entry.hasKey ? "stored" : undefined) },
        ],
        (await remotes()).listRemotes(sessionFor(list)),
        "No remotes.",
      );
    });
  withExample(list, "lettaform remote list");

  const remove = remote
    .command("remove")
    .description("forget a remote and its key")
    .argument("<name>", "the remote")
    .action(async (name: string) => {
      await (await remotes()).removeRemote(sessionFor(remove), name);
      tell(remove, `Removed ${name}.`);
    });
  withExample(remove, "lettaform remote remove cloud");
}
