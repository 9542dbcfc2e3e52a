// Saving, restoring and moving what agents have learned, and clearing a lock.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { BackupFlags } from "../backup-actions";
import { positiveInteger, sessionFor, withExample } from "../session";
import { jsonOption, repeated } from "./app";

type Action = "backup" | "restoreBackup" | "migrateStack" | "unlock";

export function addBackupCommands(program: Command): void {
  const backup = program
    .command("backup")
    .description("save the agents' blocks, memory files, passages and transcripts")
    .argument("[stack...]", "the app's stacks to take; default: all")
    .option("--agent <name>", "only this agent");
  withExample(withCode(backup, "backup"), "lettaform backup", "lettaform backup -f fleet.yml --agent triage");

  const restore = program
    .command("restore")
    .description("list backups, or put one's memory and passages back")
    .argument("[backup]", "its name, its folder, or `latest`; default: list them")
    .argument("[stack...]", "only these of the app's stacks")
    .option("--agent <name>", "only this agent")
    .option("--dry-run", "show what it would do, and change nothing")
    .option("--auto-approve", "do not ask")
    .option("--other-target", "allow a target other than the one that the backup was taken from");
  withExample(withCode(restore, "restoreBackup"), "lettaform restore", "lettaform restore latest --agent triage");

  const migrate = program
    .command("migrate")
    .description("deploy on another target, with what the agents have learned on the first")
    .argument("[stack...]", "the app's stacks to take; default: all")
    .requiredOption("--from <target>", "a URL, a remote's name, or `local`; it is only read")
    .requiredOption("--to <target>", "a URL, a remote's name, or `local`")
    .option("--model <old=new>", "give agents another model handle there; `a/*=b/*` maps a provider", modelPairs)
    .addOption(new Option("--prefer <side>", "who wins a conflict in a merged block").choices(["code", "agent"]))
    .option("--auto-approve", "do not ask")
    .option("--parallelism <n>", "the most writes at once", positiveInteger);
  withExample(
    withCode(migrate, "migrateStack"),
    "lettaform migrate --from http://localhost:8283 --to local --model openai-proxy/gpt-4.1=openai/gpt-4.1",
  );

  const unlock = program
    .command("force-unlock")
    .description("clear the lock of a deploy that is no longer running")
    .argument("[stack...]", "the stacks to unlock; default: all of the app's")
    .option("--force", "do not ask");
  withExample(withCode(unlock, "unlock"), "lettaform force-unlock support");
}

function withCode(command: Command, action: Action): Command {
  return command
    .addOption(new Option("-f, --file <path>", "a fleet's YAML, in place of the app").conflicts(["app", "var"]))
    .option("--stack <name>", "with --file: the stack that it is the whole of")
    .option("--root <folder>", "with --file: what its paths are relative to")
    .option("--app <command>", "run this command or file in place of the app in cdktf.json")
    .option("--var <name=value>", "set a variable; repeat it for more", repeated)
    .addOption(jsonOption())
    .action(async () => {
      const actions = await import("../backup-actions");
      await actions[action](sessionFor(command), command.args, command.optsWithGlobals<BackupFlags>());
    });
}

function modelPairs(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, old, handle] = /^([^=]+)=([^=]+)$/.exec(value) ?? [];
  if (old && handle) return { ...earlier, [old]: handle };
  throw new InvalidArgumentError("It takes OLD=NEW.");
}
