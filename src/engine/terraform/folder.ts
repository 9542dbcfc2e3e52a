// What Terraform, and we, have left in a stack's folder and in its local state.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import { PROVIDER_NAME } from "../../schema/resources";
import { canonicalJson, hashOf } from "../../schema/values";
import { type Body, bodyOf, entriesOf, type TerraformDocument } from "../terraform-json/document";
import { ENGINES, type TerraformEngine } from "./binary";

const NOTE = ".terraform/lettaform.json";

/** The addresses of the resources in its local state. Empty when it has none, or another backend. */
export function localResources(document: TerraformDocument): string[] {
  const path = localStatePath(document);
  const resources = (path === undefined ? undefined : readJson(path).resources) ?? [];
  return (resources as Body[])
    .filter(({ mode, instances }) => mode === "managed" && Array.isArray(instances) && instances.length > 0)
    .map(({ module, type, name }) => [module, type, name].filter(Boolean).join("."));
}

export function isOurs(address: string): boolean {
  return address.startsWith(`${PROVIDER_NAME}_`);
}

/** Sets the state aside, once the native engine holds all that it held. */
export function retireLocalState(document: TerraformDocument): void {
  const path = localStatePath(document);
  if (path !== undefined && existsSync(path)) renameSync(path, `${path}.retired`);
}

/** The backend that the code declares. */
export function declaredBackend({ json }: TerraformDocument): string {
  const { backend, cloud } = bodyOf(json.terraform);
  return cloud ? "cloud" : (entriesOf(backend)[0]?.[0] ?? "local");
}

/** The backend that the folder was last initialized with. */
export function initializedBackend({ folder }: TerraformDocument): string {
  return String(bodyOf(readJson(join(folder, ".terraform/terraform.tfstate")).backend).type ?? "local");
}

export function lastEngine({ folder }: TerraformDocument): TerraformEngine | undefined {
  const { engine } = readJson(join(folder, NOTE));
  return Object.hasOwn(ENGINES, String(engine)) ? (engine as TerraformEngine) : undefined;
}

/** Whether `init` would find nothing to do. With modules or a remote backend only it can tell. */
export function isInitialized(document: TerraformDocument, engine: TerraformEngine): boolean {
  const note = readJson(join(document.folder, NOTE));
  return note.engine === engine && note.needs !== undefined && note.needs === needsOf(document);
}

function needsOf(document: TerraformDocument): string | undefined {
  if (declaredBackend(document) !== "local" || initializedBackend(document) !== "local" || document.json.module)
    return undefined;
  const { folder, json } = document;
  const providers = [json.provider, json.resource, json.data].flatMap((section) =>
    Object.keys(bodyOf(section)).map((type) => type.split("_")[0]),
  );
  const lockFile = join(folder, ".terraform.lock.hcl");
  const locked = existsSync(lockFile) && readFileSync(lockFile, "utf8");
  return hashOf(
    canonicalJson([json.terraform, [...new Set(providers)], locked, existsSync(join(folder, ".terraform/providers"))]),
  );
}

export function noteInitialized(document: TerraformDocument, engine: TerraformEngine): void {
  const { folder } = document;
  mkdirSync(join(folder, ".terraform"), { recursive: true });
  writeFileSync(join(folder, NOTE), `${JSON.stringify({ v: 1, engine, needs: needsOf(document) })}\n`);
}

/**
 * Has the stack read other stacks' values from us, not from their state: a native stack has none, and in a plan
 * another's may be about to change. `values` are by stack and output. Returns how to undo it.
 */
export function lendValues(
  { folder, json }: TerraformDocument,
  values: ReadonlyMap<string, Body>,
  scratch: string,
): () => void {
  const file = join(folder, "lettaform_override.tf.json");
  const readers = bodyOf(bodyOf(json.data).terraform_remote_state);
  const overrides = [...values].flatMap(([stack, outputs], index) => {
    const reader = `cross-stack-reference-input-${stack}`;
    if (!Object.hasOwn(readers, reader)) return [];
    const path = join(scratch, `${index}.tfstate`);
    const typed = Object.entries(outputs).map(([name, value]) => [name, { value, type: typeOf(value) }]);
    const state = {
      version: 4,
      terraform_version: "1.0.0",
      serial: 1,
      lineage: stack,
      outputs: Object.fromEntries(typed),
      resources: [],
    };
    writeFileSync(path, JSON.stringify(state));
    return [[reader, { backend: "local", workspace: "default", config: { path: path.replace(/([$%])\{/g, "$1$1{") } }]];
  });
  const undo = (): void => rmSync(file, { force: true });
  undo();
  if (overrides.length > 0)
    writeFileSync(file, JSON.stringify({ data: { terraform_remote_state: Object.fromEntries(overrides) } }));
  return undo;
}

function typeOf(value: unknown): unknown {
  if (value === null) return "string";
  if (Array.isArray(value)) return ["tuple", value.map(typeOf)];
  if (typeof value !== "object") return typeof value === "boolean" ? "bool" : typeof value;
  return ["object", Object.fromEntries(Object.entries(value).map(([key, member]) => [key, typeOf(member)]))];
}

function localStatePath(document: TerraformDocument): string | undefined {
  if (declaredBackend(document) !== "local") return undefined;
  const { path = "terraform.tfstate" } = bodyOf(bodyOf(bodyOf(document.json.terraform).backend).local);
  return resolve(document.folder, String(path));
}

function readJson(path: string): Body {
  try {
    return bodyOf(JSON.parse((existsSync(path) && readFileSync(path, "utf8")) || "{}"));
  } catch (error) {
    throw new LettaformError(`${path} cannot be read as JSON: ${messageOf(error)}`, { cause: error });
  }
}
