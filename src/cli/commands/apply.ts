import { type Command, InvalidArgumentError, Option } from "commander";
import type { DeployResult } from "../../sdk/fleet";
import type { Session } from "../../sdk/session";
import type { YamlApplyOptions } from "../../sdk/yaml";
import type { ViewFlags } from "../deploy-view";
import { commaList, type GlobalFlags, positiveInteger, sessionFor, withExample } from "../session";
import { logDiagnostic, print, printable, printJson } from "../terminal";
import { listOption, tell } from "./operation";
import { withRolloutOptions } from "./rollout-options";

interface ApplyFlags extends ViewFlags, Omit<YamlApplyOptions, "approve" | "pruneAgents"> {
  readonly file: string;
  readonly dryRun?: boolean;
  readonly detailedExitcode?: boolean;
  readonly prune?: readonly string[] | true;
}

/** lettactl's. All but agents go without being asked here, and `all` never means agents by accident. */
const PRUNABLE = ["blocks", "tools", "secrets", "agents", "all"];

function pruneTargets(value: string): string[] {
  const targets = commaList(value);
  if (targets.every((target) => PRUNABLE.includes(target))) return targets;
  throw new InvalidArgumentError(`It takes ${PRUNABLE.join(", ")}.`);
}

function withFileOptions(command: Command): Command {
  return command
    .option("-f, --file <path>", "the fleet's YAML", "agents.yml")
    .option("--root <folder>", "what its paths are relative to, unless it has a root_path (default: its folder)");
}

async function apply(command: Command): Promise<void> {
  const flags = command.optsWithGlobals<ApplyFlags>();
  if (flags.detailedExitcode && !flags.dryRun) command.error("error: --detailed-exitcode needs --dry-run");
  if (flags.output === "markdown" && !flags.dryRun) command.error("error: -o markdown needs --dry-run");
  // The server can work while our own code loads.
  const session = await (await import("../../sdk/session")).readingAhead(sessionFor(command), flags);
  try {
    await planOrApply(command, flags, session);
  } catch (error) {
    // The file was refused before anything but those listings began. They must not keep the refusal waiting.
    if (session.opened?.()) setImmediate(() => process.stderr.write("", () => process.exit(1)));
    throw error;
  }
}

async function planOrApply(command: Command, flags: ApplyFlags, session: Session): Promise<void> {
  const [sdk, view] = await Promise.all([import("../../sdk/yaml"), import("../deploy-view")]);
  const options = { ...flags, pruneAgents: flags.prune !== true && flags.prune?.includes("agents") };
  if (flags.dryRun) {
    const result = await sdk.planYaml(session, { path: flags.file }, options);
    view.showPlan(result.plan, flags);
    if (flags.output) await view.printPlans(result, [result.plan], flags);
    if (flags.detailedExitcode && result.plan.changes.length > 0) process.exitCode = 2;
    return;
  }
  const approve = view.approval({ ...flags, autoApprove: true });
  const onResult = (ended: DeployResult): void => {
    view.showResult(ended, flags);
    if (flags.promote && !flags.output && !flags.quiet) print("");
  };
  const result = await sdk.applyYaml(session, { path: flags.file }, { ...options, approve, onResult });
  if (flags.output) printJson(result);
  if (result.manifest) tell(command, `Wrote ${result.manifest}.`);
}

async function validate(command: Command): Promise<void> {
  const { file, root, template, quiet } = command.optsWithGlobals<GlobalFlags & ApplyFlags & { template?: boolean }>();
  const { validateYaml } = await import("../../sdk/yaml");
  const options = { root, match: template ? "*" : undefined };
  const { agents, diagnostics } = await validateYaml(sessionFor(command), { path: file }, options);
  for (const diagnostic of diagnostics) if (!quiet || diagnostic.severity !== "notice") logDiagnostic(diagnostic);
  if (!quiet) print(printable(`${file} is valid: ${agents} ${agents === 1 ? "agent" : "agents"}.`));
}

export function addApplyCommands(program: Command): void {
  const applying = withFileOptions(program.command("apply"))
    .description("deploy a fleet in lettactl's YAML, without asking")
    .option("--dry-run", "show the plan, and change nothing")
    .option("--detailed-exitcode", "with --dry-run, exit with 2 when there are changes")
    .option("--adopt", "take over what exists already, such as a fleet that lettactl deployed")
    .option("--stack <name>", "make the file the whole of this stack (default: a part of the stack `default`)")
    .option("--agent <text>", "only the agents whose names hold this text")
    .addOption(listOption("--scope <tags>", "only the agents with all of these comma-separated tags"))
    .option("--match <glob>", "merge the first agent, as a template, into the existing agents that match")
    .option("--force", "overwrite learned text where the file says so, and detach a removed archive")
    .option("--prune [kinds]", "`agents`, with --stack and --force, deletes those that left the file", pruneTargets)
    .addOption(new Option("--prefer <side>", "who wins a merge conflict").choices(["code", "agent"]))
    .option("--best-effort", "deploy what the target supports, and list the rest")
    .option("--parallelism <count>", "how many changes to make at once", positiveInteger)
    .option("--manifest [path]", "write the ids as JSON (default: NAME.manifest.json beside the file)")
    .addOption(
      new Option("-o, --output <format>", "print the result as data; with --dry-run, also as Markdown").choices([
        "json",
        "markdown",
      ]),
    )
    .action(() => apply(applying));
  withExample(
    withRolloutOptions(applying),
    "lettaform apply -f fleet.yml --dry-run",
    'lettaform apply -f template.yml --match "user-*"',
  );

  const validating = withFileOptions(program.command("validate"))
    .description("check a fleet in lettactl's YAML, with no server")
    .option("--template", "check it as a template for apply --match")
    .action(() => validate(validating));
  withExample(validating, "lettaform validate -f fleet.yml");
}
