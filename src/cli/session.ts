// Turns the flags that every command shares into a session.
import { type Command, InvalidArgumentError } from "commander";
import type { ProgressEvent } from "../schema/events";
import type { Session } from "../sdk/session";
import { log, logDiagnostic, paint, printable, showStatus } from "./terminal";

export interface GlobalFlags {
  readonly verbose?: boolean;
  readonly quiet?: boolean;
  readonly remote?: string;
  readonly local?: boolean;
}

export function sessionFor(command: Command): Session {
  const flags = command.optsWithGlobals<GlobalFlags>();
  const interruption = new AbortController();
  // The listener stays: with none left, the lock library's own would end the process at the first interrupt.
  process.on("SIGINT", () => {
    if (interruption.signal.aborted) process.exit(130);
    log("Interrupted: finishing the writes in flight. Interrupt again to stop at once.");
    interruption.abort();
  });
  return {
    env: process.env,
    cwd: process.cwd(),
    signal: interruption.signal,
    emit: (event) => report(event, flags),
    target: { remote: flags.remote, local: flags.local },
  };
}

const PAST: Readonly<Record<string, string>> = {
  create: "created",
  update: "updated",
  adopt: "adopted",
  delete: "deleted",
  release: "released",
  keep: "kept",
};

function report(event: ProgressEvent, { quiet, verbose }: GlobalFlags): void {
  const live = process.stderr.isTTY && !verbose;
  if (event.type === "diagnostic") {
    if (!quiet || event.diagnostic.severity !== "notice") logDiagnostic(event.diagnostic);
  } else if (quiet) {
    return;
  } else if (event.type === "debug") {
    if (verbose) log(paint("dim", printable(event.message), process.stderr));
  } else if (event.type === "status") {
    (live ? showStatus : log)(printable(event.message));
  } else {
    const subject = `[${event.ended}/${event.total}] ${event.kind.replace("_", " ")} ${printable(event.name)}`;
    if (event.state === "failed" || event.state === "skipped") log(`${subject}: ${event.state}`);
    else if (live) showStatus(subject);
    else if (event.state === "done") log(`${subject}: ${PAST[event.action]}`);
  }
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(value);
}

export function commaList(value: string): string[] {
  return value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Adds an example to a command's help. */
export function withExample(command: Command, ...examples: string[]): Command {
  return command.addHelpText("after", `\nExample:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}
