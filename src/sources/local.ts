// Files and globs on this machine.

import { readFileSync, statSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import { LettaformError } from "../schema/diagnostics";
import { LIMITS, type SourceFile } from "../schema/values";
import { listDirectory } from "./directory";
import { decodeText, describeFile, refuseOver } from "./text";

export function readLocalText(root: string, path: string): string {
  return decodeText(readBytes(root, path, LIMITS.textBytes), path);
}

export async function findLocalFiles(root: string, pattern: string): Promise<SourceFile[]> {
  // A file's own name may look like a glob, as "notes [draft].md" does.
  const paths = statSync(resolve(root, pattern), { throwIfNoEntry: false })?.isFile()
    ? [resolve(root, pattern)]
    : await (await import("tinyglobby")).glob(pattern, { cwd: root, absolute: true });
  if (paths.length === 0) throw new LettaformError(`No file matches ${pattern} (in ${root}).`);
  if (paths.length > LIMITS.filesPerFolder) {
    throw new LettaformError(`${pattern} matches more than the limit of ${LIMITS.filesPerFolder} files.`);
  }
  const files: SourceFile[] = [];
  for (const absolute of paths.sort()) {
    const path = relative(root, absolute).replaceAll(sep, "/");
    files.push(await describeFile(path, async () => readBytes(root, path, LIMITS.fileBytes)));
  }
  return files;
}

/** Each file is named by its path below the folder. */
export async function findDirectoryFiles(root: string, directory: string): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const name of listDirectory(root, directory)) {
    const path = posix.join(directory, name);
    const file = await describeFile(path, async () => readBytes(root, path, LIMITS.fileBytes));
    files.push({ ...file, name: name.normalize("NFC") });
  }
  return files;
}

function readBytes(root: string, path: string, limit: number): Buffer {
  const absolute = resolve(root, path);
  const stats = statSync(absolute, { throwIfNoEntry: false });
  if (!stats) throw new LettaformError(`The file ${path} does not exist (in ${root}).`);
  if (!stats.isFile()) throw new LettaformError(`${path} is not a file.`);
  refuseOver(limit, stats.size, path);
  return readFileSync(absolute);
}
