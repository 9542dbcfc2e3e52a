import { type SpawnOptions, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const START_TIMEOUT_MS = 300_000;

interface Daemon extends SpawnOptions {
  log: string;
  stopSignal: NodeJS.Signals;
  isReady(): Promise<boolean>;
}

/** Starts a server, waits until it is ready, and returns what stops it. It also stops when this process exits. */
export async function startDaemon(command: string, args: string[], daemon: Daemon): Promise<() => Promise<void>> {
  const { log, stopSignal, isReady, ...options } = daemon;
  const output = openSync(log, "a");
  const child = spawn(command, args, { ...options, stdio: ["ignore", output, output] });
  closeSync(output);

  const kill = (): boolean => child.kill(stopSignal);
  process.once("exit", kill);
  let ending: string | undefined;
  const ended = new Promise<unknown>((resolve) => {
    child.once("error", resolve).once("exit", (code, signal) => resolve(`ended with ${code ?? signal}`));
  }).then((reason) => {
    ending = String(reason);
    process.off("exit", kill);
  });
  const stop = async (): Promise<void> => {
    kill();
    await ended;
  };

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isReady().catch(() => false))) {
    if (ending || Date.now() > deadline) {
      const reason = ending ?? "timed out";
      await stop();
      throw new Error(`${command} did not start: ${reason}\n${readFileSync(log, "utf8").slice(-4000)}`);
    }
    await sleep(200);
  }
  return stop;
}
