// Managing named remotes. A key is stored, and never returned.
import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import { LettaformError } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { remoteAddress } from "../targets/choose";
import { namedRemote, type Remote, type RemotesFile, readRemotes, remotesPath } from "../targets/remotes";

export interface RemoteSummary extends Omit<Remote, "apiKey"> {
  readonly name: string;
  readonly current: boolean;
  readonly hasKey: boolean;
}

export function listRemotes({ env }: RunContext): RemoteSummary[] {
  const { remotes, current } = readRemotes(env);
  return Object.entries(remotes).map(([name, { url, projectId, project, apiKey }]) => ({
    name,
    url,
    projectId,
    project,
    current: name === current,
    hasKey: Boolean(apiKey),
  }));
}

/** It does not become the current one: that would silently redirect every project on the machine. */
export async function addRemote(context: RunContext, name: string, remote: Remote): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u.test(name)) {
    throw new LettaformError("A remote's name is up to 100 letters, digits, dots, dashes and underscores.");
  }
  if (name === "local") throw new LettaformError('"local" stands for the embedded runtime. Choose another name.');
  if (remote.apiKey !== undefined && !/^[!-~]+$/.test(remote.apiKey)) {
    throw new LettaformError("The key is empty, or holds spaces or characters that a header cannot carry.");
  }
  remoteAddress(remote);
  await change(context, (file) => {
    if (!Object.hasOwn(file.remotes, name)) return { ...file, remotes: { ...file.remotes, [name]: remote } };
    throw new LettaformError(`There is already a remote named "${name}".`, { hint: "Remove it first." });
  });
}

/** With no name, no remote is current. */
export function useRemote(context: RunContext, name: string | undefined): Promise<void> {
  return change(context, (file) => {
    if (name !== undefined) namedRemote(name, context.env);
    return { ...file, current: name };
  });
}

export function removeRemote(context: RunContext, name: string): Promise<void> {
  return change(context, (file) => {
    namedRemote(name, context.env);
    const { [name]: _removed, ...remotes } = file.remotes;
    return { ...file, remotes, current: file.current === name ? undefined : file.current };
  });
}

async function change({ env }: RunContext, edit: (file: RemotesFile) => RemotesFile): Promise<void> {
  const path = remotesPath(env);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const release = await lock(path, { realpath: false, retries: { retries: 100, minTimeout: 20, maxTimeout: 200 } });
  try {
    const text = `${JSON.stringify(edit(readRemotes(env)), undefined, 2)}\n`;
    const draft = `${path}.${randomUUID()}`;
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    await release();
  }
}
