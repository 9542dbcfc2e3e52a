// The project's `.lettaform/` folder: private to the user, versioned, and ignored by git.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LettaformError } from "../schema/diagnostics";

const VERSION = "1";

export function prepareDataFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, text] of Object.entries({ ".gitignore": "*", version: VERSION })) {
    if (!existsSync(join(folder, name))) writeFileSync(join(folder, name), `${text}\n`);
  }
  // It is empty for the moment in which another command writes it.
  const version = readFileSync(join(folder, "version"), "utf8").trim() || VERSION;
  if (version !== VERSION) {
    throw new LettaformError(`${folder} has format version ${version.slice(0, 20)}; this lettaform reads ${VERSION}.`, {
      hint: "Upgrade lettaform.",
    });
  }
}
