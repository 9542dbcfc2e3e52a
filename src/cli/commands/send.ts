import { type Command, Option } from "commander";
import type { SendOptions, SendResult } from "../../operations/send";
import { LettaformError } from "../../schema/diagnostics";
import { PERMISSION_MODES, type PermissionMode, type ToolRequest } from "../../targets/operating/contract";
import type { AgentItem } from "../../targets/operating/items";
import { positiveInteger, withExample } from "../session";
import { clearStatus, confirm, isInteractive, logDiagnostic, print, printable } from "../terminal";
import type { OutputFlags } from "../views/output";
import { conversationOption, load, outputOption, type Tools, tagsOption } from "./operation";

interface SendFlags extends OutputFlags {
  readonly all?: string;
  readonly tags?: string[];
  readonly confirm?: boolean;
  readonly concurrency?: number;
  readonly stream?: boolean;
  readonly sync?: boolean;
  readonly wait: boolean;
  readonly timeout?: number;
  readonly maxSteps?: number;
  readonly conversationId?: string;
  readonly permissionMode?: PermissionMode;
}

const NAMES_SHOWN = 10;

function permissionOption(): Option {
  return new Option("--permission-mode <mode>", "which tool calls need approval (default: strict)").choices(
    PERMISSION_MODES,
  );
}

export function addSendCommand(program: Command): void {
  const command = program
    .command("send")
    .description("send a message to one agent, or to many")
    .argument("[agent]", "its name or id; left out with --all or --tags")
    .argument("[message]", "the text, or - to read it from stdin")
    .addOption(new Option("--stream", "print the reply as it comes").conflicts(["sync", "wait", "all", "tags"]))
    .addOption(new Option("--sync", "hold one request open instead of polling").conflicts("wait"))
    .option("--no-wait", "print the run's id and return")
    .option("--all <glob>", "every agent whose name matches")
    .addOption(tagsOption())
    .option("--confirm", "send to many without asking")
    .option("--concurrency <count>", "how many agents answer at once (default: 5)", positiveInteger)
    .option("--timeout <seconds>", "how long to wait for each reply (default: 600)", positiveInteger)
    .option("--max-steps <count>", "the most steps that the agent may take", positiveInteger)
    .addOption(conversationOption().conflicts(["all", "tags"]))
    .addOption(permissionOption())
    .addOption(outputOption())
    .action(async (first: string | undefined, second: string | undefined, flags: SendFlags) => {
      const bulk = flags.all !== undefined || flags.tags !== undefined;
      const message = bulk ? first : second;
      if (first === undefined || message === undefined || (bulk && second !== undefined)) {
        throw new LettaformError("Give an agent and a message, or a message with --all or --tags.");
      }
      const text = message === "-" ? await (await import("node:stream/consumers")).text(process.stdin) : message;
      const tools = await load(command);
      const delivery = flags.stream ? "stream" : flags.sync ? "sync" : "poll";
      const options: SendOptions = { ...flags, delivery, approve: askOnTerminal() };
      await (bulk ? sendToMany(tools, text, flags, options) : sendToOne(tools, first, text, flags, options));
    });
  withExample(
    command,
    'lettaform send triage "What do you know about order 1042?"',
    'lettaform send --tags tenant:acme "The refund policy has changed." --confirm',
  );
}

async function sendToOne(
  { sdk, views, session }: Tools,
  agent: string,
  text: string,
  flags: SendFlags,
  options: SendOptions,
): Promise<void> {
  const streams = flags.stream && !views.isData(flags);
  let streamed = false;
  const onText = (piece: string): void => {
    clearStatus();
    streamed = true;
    process.stdout.write(views.block(piece));
  };
  const result = await sdk.sendMessage(session, agent, text, { ...options, onText: streams ? onText : undefined });
  await views.show(flags, result, () => {
    if (streamed) print("");
    else if (!flags.wait) print(result.runId ?? "");
    else if (result.reply) print(views.block(result.reply));
  });
  warnOfDenials([result]);
  if (result.error) throw new LettaformError(`${result.agent.name}: ${result.error}`);
}

async function sendToMany(
  { sdk, views, session }: Tools,
  text: string,
  flags: SendFlags,
  options: SendOptions,
): Promise<void> {
  const results = await sdk.bulkSendMessage(session, { match: flags.all, tags: flags.tags }, text, {
    ...options,
    concurrency: flags.concurrency,
    confirm: flags.confirm ? undefined : confirmAgents("Send the message to"),
    onResult: ({ agent, status }) => session.emit({ type: "status", message: `${agent.name}: ${status}` }),
  });
  await views.showResults(flags, results);
  warnOfDenials(results);
  throwOnFailures(results);
}

export function throwOnFailures(results: readonly { readonly error?: string }[]): void {
  const failed = results.filter(({ error }) => error).length;
  if (failed > 0) throw new LettaformError(`${failed} of ${results.length} agents did not answer.`);
}

export function confirmAgents(action: string): (agents: readonly AgentItem[]) => Promise<boolean> {
  return (agents) => {
    const names = agents.slice(0, NAMES_SHOWN).map(({ name }) => name);
    const more = agents.length > names.length ? ` and ${agents.length - names.length} more` : "";
    return confirm(`${action} ${names.join(", ")}${more}?`, "--confirm");
  };
}

/** Agents answer in parallel, but their questions take turns. Without a terminal there is no one to ask. */
function askOnTerminal(): SendOptions["approve"] {
  if (!isInteractive()) return undefined;
  let previous: Promise<unknown> = Promise.resolve();
  return ({ agent, tool, input }: ToolRequest, signal: AbortSignal) => {
    const question = `\n${agent.name} wants to call ${tool} with ${input}\nAllow it?`;
    const answer = previous.then(() => !signal.aborted && confirm(question, "--permission-mode", signal));
    previous = answer;
    return answer;
  };
}

function warnOfDenials(results: readonly SendResult[]): void {
  if (isInteractive()) return;
  for (const { agent, denied } of results.filter((result) => result.denied.length > 0)) {
    logDiagnostic({
      severity: "warning",
      message: printable(
        `${agent.name} was denied ${[...new Set(denied)].join(", ")}: there is no terminal to ask on.`,
      ),
      hint: "--permission-mode can allow it.",
    });
  }
}
