// From YAML to code, and from live agents to either.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Comments } from "../fleetfile/comments";
import { fromLive, type LiveFleet, type LiveOptions } from "../fleetfile/from-live";
import { printApp } from "../fleetfile/print-typescript";
import { type FleetInput, readFleetFile } from "../fleetfile/read";
import { SecretReferences } from "../fleetfile/secret-references";
import { safeName, writeFiles } from "../fleetfile/side-files";
import { toProgram } from "../fleetfile/to-constructs";
import { toYaml } from "../fleetfile/to-yaml";
import { type AgentSelector, readSurvivors, selectAgents } from "../operations/select";
import type { LiveAgent } from "../resources/live";
import { type Diagnostic, LettaformError, throwOnErrors } from "../schema/diagnostics";
import { DEFAULT_STACK, type FleetConfig, ofKind } from "../schema/fleet";
import { checkName } from "../schema/shapes";
import { stackNameFor, writeSupportFiles } from "./init";
import { type Session, withTarget } from "./session";
import { checkConfig } from "./yaml";

export interface CodeOptions {
  /** The TypeScript file to write. Default: `main.ts`. */
  readonly out?: string;
  /** The stack's name. Default: the one that owns the agents, or else the name of the project's folder. */
  readonly stack?: string;
  readonly overwrite?: boolean;
}

export interface Written {
  /** The code or YAML. */
  readonly file: string;
  /** What else was written. */
  readonly otherFiles: readonly string[];
  readonly agents: number;
  readonly stack: string;
  /** The first deploy must adopt the agents, if they exist. */
  readonly adopts: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** Writes a fleet's YAML as a construct app, with whatever else the project needs to run. */
export async function importYaml(
  session: Session,
  input: FleetInput,
  options: CodeOptions & { readonly root?: string } = {},
): Promise<Written> {
  const { file, folder } = placeApp(session, options);
  const { fleet: read, source } = readFleetFile(input, { cwd: session.cwd, root: options.root });
  if (source.broken) throwOnErrors(read.diagnostics ?? []);
  const diagnostics = await checkConfig(session, read);
  const secrets = new SecretReferences(read.declarations);
  const comments = new Comments(source, secrets.redact);
  const stack = options.stack ?? stackNameFor(basename(folder));
  const fleet = options.stack === undefined ? withSharedFolders(read) : read;
  const statements = toProgram(fleet, { folder, commentsAt: comments.at });
  const code = printApp(stack, statements, comments.rest());
  writeFiles(folder, new Map([[relative(folder, file), code]]), options.overwrite);
  return {
    file,
    ...finishProject(folder, file, [], [...diagnostics, ...secrets.diagnostics]),
    agents: ofKind(fleet.declarations, "agent").length,
    stack,
    adopts: options.stack === undefined,
  };
}

/** Writes live agents as a construct app, with their prompts, block texts, files and tool sources beside it. */
export async function importFromServer(session: Session, options: CodeOptions & AgentSelector = {}): Promise<Written> {
  const { file, folder } = placeApp(session, options);
  const live = await readLive(session, options, { textsInFiles: true }, (agents) => forOneStack(agents, options.stack));
  const stack = options.stack ?? live.stacks.find((name) => name !== DEFAULT_STACK) ?? stackNameFor(basename(folder));
  const code = printApp(stack, toProgram({ ...live, stack, root: folder }, { folder }), []);
  const written = writeFiles(folder, new Map([[relative(folder, file), code], ...live.files]), options.overwrite);
  return {
    file,
    ...finishProject(folder, file, written.slice(1), live.diagnostics),
    agents: live.agents.length,
    stack,
    adopts: live.agents.some(({ mark }) => mark?.stack !== stack),
  };
}

export interface YamlExportOptions extends AgentSelector {
  /** Default: the one agent's name with `.yml`, or `agents.yml`. */
  readonly file?: string;
  readonly overwrite?: boolean;
  readonly skipFirstMessage?: boolean;
}

/** Writes live agents as one YAML file, with their folders' files beside it. */
export async function exportYaml(session: Session, options: YamlExportOptions = {}): Promise<Written> {
  const live = await readLive(session, options, { textsInFiles: false, skipFirstMessage: options.skipFirstMessage });
  const only = options.agent === undefined ? undefined : live.agents[0]?.name;
  const file = resolve(session.cwd, options.file ?? `${safeName(only ?? "agents")}.yml`);
  const [stack = DEFAULT_STACK, ...others] = live.stacks;
  const adopts = live.agents.some(({ mark }) => !mark);
  const diagnostics = [...live.diagnostics];
  if (others.length > 0) {
    const message = `The agents belong to several stacks (${live.stacks.join(", ")}), and a file is applied to one.`;
    diagnostics.push({ severity: "warning", message, hint: "Export each stack's agents apart to apply them here." });
  }
  const header = stack === DEFAULT_STACK || others.length > 0 ? [] : [`These agents belong to the stack ${stack}.`];
  const text = toYaml({ ...live, stack, root: dirname(file) }, header);
  const written = writeFiles(dirname(file), new Map([[basename(file), text], ...live.files]), options.overwrite);
  return { file, otherFiles: written.slice(1), agents: live.agents.length, stack, adopts, diagnostics };
}

/** Paths in an app are relative to its cdktf.json. */
function placeApp({ cwd }: Session, { out = "main.ts", stack }: CodeOptions): { file: string; folder: string } {
  const file = resolve(cwd, out);
  if (!/\.[cm]?ts$/.test(file))
    throw new LettaformError(`${out} is no TypeScript file.`, { hint: "End its name in .ts." });
  const problem =
    stack === DEFAULT_STACK ? "That stack is shared by all that `apply` deploys." : checkName(stack ?? "-");
  if (problem) throw new LettaformError(`The stack cannot be named "${stack}". ${problem}`);
  const inProject = existsSync(join(cwd, "cdktf.json")) && !relative(cwd, file).startsWith("..");
  return { file, folder: inProject && !existsSync(join(dirname(file), "cdktf.json")) ? cwd : dirname(file) };
}

function finishProject(
  folder: string,
  file: string,
  written: readonly string[],
  diagnostics: readonly Diagnostic[],
): Pick<Written, "otherFiles" | "diagnostics"> {
  const { created, runsEntry } = writeSupportFiles(folder, relative(folder, file));
  const message = `${join(folder, "cdktf.json")} runs another program.`;
  const warning: Diagnostic = { severity: "warning", message, hint: `Point its "app" at ${basename(file)}.` };
  return {
    otherFiles: [...written, ...created.map((name) => join(folder, name))],
    diagnostics: runsEntry ? diagnostics : [...diagnostics, warning],
  };
}

/** In a stack of its own, a folder that several agents name is simply a shared one. Adoption finds it through them. */
function withSharedFolders(fleet: FleetConfig): FleetConfig {
  const uses = new Map<string, number>();
  for (const key of ofKind(fleet.declarations, "agent").flatMap(({ config }) => config.folders ?? [])) {
    uses.set(key, (uses.get(key) ?? 0) + 1);
  }
  const keys = new Set(fleet.declarations.map(({ key }) => key));
  for (const { key, config } of ofKind(fleet.declarations, "folder")) {
    if ((uses.get(key) ?? 0) > 1 && !keys.has(`folder.${config.name}`)) Object.assign(config, { agent: undefined });
  }
  return fleet;
}

/** An app can take over unowned agents and those of the default stack, but not another stack's. */
function forOneStack<T extends { readonly stack?: string }>(agents: readonly T[], stack: string | undefined): T[] {
  const named = [...new Set(agents.flatMap((agent) => agent.stack ?? []))].filter((name) => name !== DEFAULT_STACK);
  if (stack === undefined && named.length > 1) {
    throw new LettaformError(`The agents belong to several stacks: ${named.join(", ")}.`, {
      hint: "Choose one with --stack, or narrow the choice with --match or --tags.",
    });
  }
  return agents.filter((agent) => [undefined, DEFAULT_STACK, stack ?? named[0]].includes(agent.stack));
}

interface Read extends LiveFleet {
  readonly agents: readonly LiveAgent[];
  readonly stacks: readonly string[];
}

function readLive(
  session: Session,
  selector: AgentSelector,
  options: Omit<LiveOptions, "env">,
  narrow = <T extends { readonly stack?: string }>(agents: readonly T[]): readonly T[] => agents,
): Promise<Read> {
  return withTarget(session, async (target) => {
    const operations = await target.operations();
    const matching = await selectAgents(operations, selector);
    const selected = narrow(matching);
    const none = `No agent on ${target.label} matches.`;
    if (selected.length === 0) throw new LettaformError(none);
    const twin = selected.find(({ name }, position) => name === selected[position + 1]?.name);
    if (twin) {
      throw new LettaformError(`Several agents are named "${twin.name}", and a fleet's names are unique.`, {
        hint: "Rename one, narrow the choice, or name one agent by its id.",
      });
    }
    const [{ agents, live }, all] = await Promise.all([
      readSurvivors(operations, selected, async (left) => {
        const snapshot = await target.snapshot(left.map(({ id }) => id));
        const agents = ofKind(snapshot.objects, "agent");
        return { agents, live: await fromLive(snapshot, { ...options, env: session.env }) };
      }),
      selected.some(({ stack = DEFAULT_STACK }) => stack !== DEFAULT_STACK)
        ? operations.inventory.agents({ hidden: true })
        : [],
    ]);
    if (agents.length === 0) throw new LettaformError(none);
    const stacks = [...new Set(agents.flatMap(({ mark }) => mark?.stack ?? []))];
    const notes: string[] = [];
    if (selected.length < matching.length)
      notes.push(`Agents of other stacks are left out: ${matching.length - selected.length}.`);
    const named = stacks.filter((stack) => stack !== DEFAULT_STACK);
    const rest = all.filter(({ id, stack = "" }) => named.includes(stack) && !agents.some((agent) => agent.id === id));
    if (rest.length > 0) {
      notes.push(
        `The stack ${named.join(", ")} has ${rest.length} more, which a deploy of the whole stack would take as removed.`,
      );
    }
    const diagnostics = [
      ...live.diagnostics,
      ...notes.map((message): Diagnostic => ({ severity: "warning", message })),
    ];
    return { ...live, agents, stacks, diagnostics };
  });
}
