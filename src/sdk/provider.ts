// Sets the Terraform provider up for people who write HCL.
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { RunContext } from "../schema/events";
import { launcherFiles } from "../schema/launcher";
import { PROVIDER_SOURCE } from "../schema/resources";
import { PROVIDER_VERSION } from "../schema/terraform";

export interface InstalledProvider {
  /** Where its files are. */
  readonly folder: string;
  /** For `required_providers`. */
  readonly source: string;
  readonly version: string;
}

/** For every configuration of this user, or only for the one in `dir`. */
export function installProvider({ env, cwd }: Pick<RunContext, "env" | "cwd">, dir?: string): InstalledProvider {
  const folder = dir === undefined ? join(env.HOME || homedir(), ".terraform.d") : resolve(cwd, dir, "terraform.d");
  const bundle = join(dirname(require.resolve("lettaform/package.json")), "dist/provider.mjs");
  for (const [name, text] of launcherFiles({ node: process.execPath, bundle })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: 0o755 });
  }
  return { folder, source: PROVIDER_SOURCE, version: PROVIDER_VERSION };
}
