// Folders whose files keep their paths: skills, and trees of memory files.
import { readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { LettaformError } from "../schema/diagnostics";
import { LIMITS } from "../schema/values";

const BUILD_FOLDERS = ["node_modules", "dist", "build", "__pycache__"];
const PLACEHOLDERS = [".gitkeep", ".keep"];

/** Its files' paths below it, sorted. Hidden files, which may hold secrets, links and build folders are left out. */
export function listDirectory(root: string, directory: string): string[] {
  if (!statSync(resolve(root, directory), { throwIfNoEntry: false })?.isDirectory()) {
    throw new LettaformError(`The folder ${directory} does not exist (in ${root}).`);
  }
  const paths: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of readdirSync(resolve(root, directory, folder), { withFileTypes: true })) {
      const { name } = entry;
      if (name.startsWith(".") && !PLACEHOLDERS.includes(name)) continue;
      if (entry.isFile()) paths.push(folder + name);
      else if (entry.isDirectory() && !BUILD_FOLDERS.includes(name)) folders.push(`${folder}${name}/`);
    }
    if (paths.length + folders.length > LIMITS.filesPerFolder) {
      throw new LettaformError(`${directory} holds more than the limit of ${LIMITS.filesPerFolder} files.`);
    }
  }
  if (paths.length === 0) throw new LettaformError(`The folder ${directory} holds no files.`);
  return paths.sort();
}
