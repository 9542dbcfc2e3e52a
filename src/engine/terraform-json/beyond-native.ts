// What in a stack needs OpenTofu or Terraform.
import { COMPUTED, PROVIDER_NAME } from "../../schema/resources";
import { isRecord } from "../../schema/values";
import {
  type Block,
  blocksOf,
  bodyOf,
  entriesOf,
  producerOf,
  stackOfStateFile,
  type TerraformDocument,
} from "./document";
import { parseTemplate, referencesIn, type Step, UnsupportedTemplate } from "./template";

export interface Unsupported {
  /** A construct path. */
  readonly where: string;
  /** Completes "It uses ...". */
  readonly what: string;
}

const NATIVE_SECTIONS = ["//", "terraform", "provider", "resource", "data", "variable", "locals", "output", "moved"];
const META_ARGUMENTS = ["count", "for_each", "lifecycle", "provisioner", "connection", "dynamic"];
const TERRAFORM_VALUES = ["path", "terraform", "each", "count", "self", "module"];

/** Empty when the native engine can evaluate the whole stack. */
export function beyondNative(document: TerraformDocument): Unsupported[] {
  const { name, json } = document;
  const blocks = blocksOf(document);
  const at = (where: string, things: readonly string[]): Unsupported[] =>
    [...new Set(things)].map((what) => ({ where, what }));
  return [
    ...[...blocks.values()].flatMap((block) => at(block.where, inBlock(block, blocks))),
    ...at(name, [...inSettings(document), ...inValue(bodyOf(json.provider)[PROVIDER_NAME], blocks)]),
    ...Object.entries(bodyOf(json.locals)).flatMap(([id, value]) => at(`${name}/${id}`, inValue(value, blocks))),
    ...entriesOf(json.variable).flatMap(([id, { validation }]) =>
      at(`${name}/${id}`, validation ? ["a variable's validation"] : []),
    ),
    ...entriesOf(json.output).flatMap(([id, { value, precondition }]) =>
      at(`${name}/${id}`, [...inValue(value, blocks), ...(precondition ? ["a precondition"] : [])]),
    ),
  ];
}

function inSettings({ name, json }: TerraformDocument): string[] {
  const { backend, cloud } = bodyOf(json.terraform);
  const { [PROVIDER_NAME]: ours, ...others } = bodyOf(json.provider);
  const backends = entriesOf(backend).filter(
    ([type, { path }]) => type !== "local" || (path !== undefined && stackOfStateFile(path) !== name),
  );
  return [
    ...Object.keys(json)
      .filter((section) => !NATIVE_SECTIONS.includes(section))
      .map((section) => `the block "${section}"`),
    ...Object.keys(others).map((provider) => `the provider ${provider}`),
    ...backends.map(([type]) => `the backend ${type}`),
    ...(cloud ? ["a cloud backend"] : []),
    ...(ours === undefined ? ["no LettaProvider"] : []),
    ...(Array.isArray(ours) && (ours.length > 1 || bodyOf(ours[0]).alias) ? ["a provider alias"] : []),
  ];
}

function inBlock(block: Block, blocks: ReadonlyMap<string, Block>): string[] {
  if (producerOf(block) !== undefined) return [];
  if (!block.kind) return [`the ${block.isData ? "data source" : "resource"} ${block.type}`];
  const used = META_ARGUMENTS.filter((argument) => argument in block.body);
  return used.length > 0 ? used : inValue(block.body, blocks);
}

function inValue(value: unknown, blocks: ReadonlyMap<string, Block>): string[] {
  if (Array.isArray(value)) return value.flatMap((item: unknown) => inValue(item, blocks));
  if (isRecord(value)) return Object.entries(value).flatMap((entry) => inValue(entry, blocks));
  if (typeof value !== "string" || !value.includes("{")) return [];
  try {
    return referencesIn(parseTemplate(value)).flatMap((steps) => inReference(steps, blocks));
  } catch (error) {
    if (error instanceof UnsupportedTemplate) return [error.message];
    throw error;
  }
}

function inReference(steps: readonly Step[], blocks: ReadonlyMap<string, Block>): string[] {
  const [root, , , attribute] = steps;
  if (TERRAFORM_VALUES.includes(String(root))) return [`the value ${steps.slice(0, 2).join(".")}`];
  const lookup = root === "data" ? blocks.get(steps.slice(0, 3).join(".")) : undefined;
  if (!lookup?.kind || attribute === undefined || attribute in COMPUTED || attribute in lookup.body) return [];
  return [`the ${attribute} that ${lookup.where} finds`];
}
