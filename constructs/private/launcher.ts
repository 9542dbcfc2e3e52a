// Makes plain `tofu` and `terraform` work in a stack's folder.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Manifest, type TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { launcherFiles, lockEntry } from "../../src/schema/launcher";
import { PROVIDER_SOURCE } from "../../src/schema/resources";

/** cdktf and cdktn call what is under this key, but export no function that puts it there. */
const CUSTOM_SYNTHESIS = Symbol.for("cdktf/customSynthesis");

export function installAtSynthesis(provider: Construct, stack: TerraformStack): void {
  const onSynthesize = ({ outdir }: { outdir: string }): void =>
    install(join(outdir, Manifest.stacksFolder, stack.node.id));
  Object.defineProperty(provider, CUSTOM_SYNTHESIS, { value: { onSynthesize } });
}

function install(folder: string): void {
  const bundle = join(dirname(require.resolve("lettaform/package.json")), "dist/provider.mjs");
  for (const [name, text] of launcherFiles({ node: process.execPath, bundle, project: process.cwd() })) {
    const path = join(folder, "terraform.d", name);
    // Terraform may be running it.
    if (textOf(path) === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: 0o755 });
  }
  // With a provider missing from it, cdktf's CLI asks that provider's registry, and ours has none.
  const lockFile = join(folder, ".terraform.lock.hcl");
  const locked = textOf(lockFile);
  if (!locked.includes(PROVIDER_SOURCE)) writeFileSync(lockFile, locked ? `${locked}\n${lockEntry()}` : lockEntry());
}

function textOf(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}
