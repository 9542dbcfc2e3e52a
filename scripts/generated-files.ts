import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { buildProgram } from "../src/cli/program";
import { PROVIDER_NAME, PROVIDER_SOURCE } from "../src/schema/resources";
import { PROVIDER_VERSION, providerSchema } from "../src/schema/terraform";
import { cliPage } from "./cli-page";
import { referencePage } from "./reference-page";

export const BINDINGS = "constructs/generated";

/** The text of every generated file, by its path in the repository. */
export async function generatedFiles(): Promise<Map<string, string>> {
  return new Map([
    ...(await bindings()),
    ["docs/resources.md", referencePage(providerSchema())],
    ["docs/cli.md", cliPage(buildProgram())],
  ]);
}

async function bindings(): Promise<[string, string][]> {
  // Importing the generator runs `terraform version`, which would check for updates.
  process.env.CHECKPOINT_DISABLE = "1";
  const { CodeMaker, TerraformProviderConstraint, TerraformProviderGenerator } = await import(
    "@cdktf/provider-generator"
  );
  const { ConstructsMakerProviderTarget, Language } = await import("@cdktf/commons");
  const generator = new TerraformProviderGenerator(new CodeMaker(), {
    provider_schemas: { [PROVIDER_SOURCE]: providerSchema() },
    provider_versions: { [PROVIDER_SOURCE]: PROVIDER_VERSION },
  } as never);
  const constraint = new TerraformProviderConstraint(`${PROVIDER_SOURCE}@${PROVIDER_VERSION}`);
  generator.generate(new ConstructsMakerProviderTarget(constraint, Language.TYPESCRIPT));

  const scratch = mkdtempSync(join(tmpdir(), "lettaform-bindings-"));
  try {
    await generator.save(scratch);
    const cwd = join(scratch, "providers", PROVIDER_NAME);
    return globSync("**/index.ts", { cwd }).map((path) => [
      `${BINDINGS}/${path}`,
      withoutLinks(readFileSync(join(cwd, path), "utf8")),
    ]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The generator links to a registry's pages, and this provider has none. */
function withoutLinks(source: string): string {
  return source
    .replace(/^\/\/ https:.*\n/, "")
    .replace(/^ *\*\n *\* Docs at Terraform Registry:.*\n/gm, "")
    .replace(/ Refer to the \{@link [^}]*\} in the documentation of this resource for the id to use/g, "")
    .replace(/\{@link https:\S+ ([^}]*)\}/g, "$1");
}
