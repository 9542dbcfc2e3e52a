// Projects in which OpenTofu and Terraform find their providers with no registry.
import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { PROVIDER_SOURCE } from "../../src/schema/resources";
import { PROVIDER_VERSION } from "../../src/schema/terraform";
import { LETTA_URL } from "../support/letta";
import { CONDA_BIN, PROVIDER_MIRROR } from "../support/paths";
import { type Files, Project, type Result } from "../support/project";
import { program } from "../support/stacks";

export type Engine = "tofu" | "terraform";
export const DEPLOY = ["deploy", "--auto-approve"];
export const APPLY = ["apply", "-auto-approve", "-no-color"];
export const REQUIRED = { letta: { source: PROVIDER_SOURCE, version: PROVIDER_VERSION } };

/** With `mirror`, `random` and `local` can be installed. Without, the CLI configuration says nothing of providers. */
export function terraformEnv(project: Project, mirror = false): Record<string, string> {
  const TF_CLI_CONFIG_FILE = join(project.home, "cli.tfrc");
  const installation = `provider_installation {\n  filesystem_mirror {\n    path = "${PROVIDER_MIRROR}"\n  }\n}\n`;
  writeFileSync(TF_CLI_CONFIG_FILE, `disable_checkpoint = true\n${mirror ? installation : ""}`);
  return { TF_CLI_CONFIG_FILE, PATH: [dirname(process.execPath), CONDA_BIN, process.env.PATH].join(delimiter) };
}

export function newProject(files: Files, { mirror = false, env = {} } = {}): Project {
  const project = new Project(files, { LETTA_BASE_URL: LETTA_URL, ...env });
  Object.assign(project.env, terraformEnv(project, mirror));
  onTestFinished(() => project.remove());
  return project;
}

/** An app's files. `other(stack, "random_pet", id, attributes)` declares a resource of `random` or `local`. */
export function appFiles(body: string): Files {
  const other = `import { PgBackend, TerraformResource, TerraformStack } from "cdktf";
function other(stack, type, id, attributes = {}) {
  const name = type.split("_")[0];
  if (name !== "terraform") stack.addOverride("terraform.required_providers." + name, { source: "registry.terraform.io/hashicorp/" + name });
  const resource = new TerraformResource(stack, id, { terraformResourceType: type });
  for (const [key, value] of Object.entries(attributes)) resource.addOverride(key, value);
  return resource;
}
`;
  return { "cdktf.json": '{"app": "npx tsx main.ts"}', "main.ts": other + program(body) };
}

export function hcl(stack: string, body: string): Files {
  return {
    "main.tf": `terraform {
  required_providers {
    letta = { source = "${PROVIDER_SOURCE}", version = "${PROVIDER_VERSION}" }
  }
}
provider "letta" {
  stack = "${stack}"
}
${body}`,
  };
}

export async function ok(running: Promise<Result>): Promise<Result> {
  const result = await running;
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result;
}

/** What it said, with the lines that Terraform wraps joined again. */
export async function refused(running: Promise<Result>): Promise<string> {
  const { code, stdout, stderr } = await running;
  expect(code, stdout + stderr).toBe(1);
  return stderr.replace(/\s+/g, " ");
}
