// Names, and the addresses that Terraform knows resources by.
import { TerraformElement, type TerraformResource, TerraformStack, Token } from "cdktf";
import type { Construct, IConstruct } from "constructs";
import { hashOf } from "../../src/schema/values";

const stacksByApp = new WeakMap<IConstruct, Map<string, TerraformStack>>();
const takenByStack = new WeakMap<TerraformStack, Set<string>>();

/** The construct's ids below its stack, joined with `-`. */
export function defaultName(construct: Construct): string {
  return idsBelowStack(construct).join("-");
}

function idsBelowStack(construct: Construct): string[] {
  const { scopes } = construct.node;
  return scopes.slice(scopes.indexOf(TerraformStack.of(construct)) + 1).map((scope) => scope.node.id);
}

/** A valid Terraform identifier that no other text gives. */
function logicalId(text: string): string {
  if (/^[A-Za-z][\w-]{0,99}$/.test(text) && !text.includes("__")) return text;
  const readable = text.replace(/[^A-Za-z0-9-]+/g, "_").slice(0, 80);
  return `${/^[A-Za-z_]/.test(readable) ? "" : "_"}${readable}__${hashOf(JSON.stringify(text))}`;
}

function takenIn(stack: TerraformStack): Set<string> {
  const taken = takenByStack.get(stack) ?? new Set();
  takenByStack.set(stack, taken);
  return taken;
}

function isKnown(name: unknown): name is string {
  return typeof name === "string" && !Token.isUnresolved(name);
}

/**
 * Addresses an element by its name, which is its identity, so that it keeps its address when it moves in the code.
 * With no such name, or a taken one, its path serves: two of one name must both reach the checks.
 */
export function assignAddress(element: TerraformElement, type: string, name?: string): void {
  const taken = takenIn(element.cdktfStack);
  const byName = isKnown(name) && !taken.has(`${type}.${logicalId(name)}`);
  const id = logicalId(byName ? name : `/${idsBelowStack(element).slice(0, -1).join("/")}`);
  taken.add(`${type}.${id}`);
  element.overrideLogicalId(id);
}

/** Tells Terraform that a resource had another name. cdktf's own `moveFromId` needs a Terraform binary at synthesis. */
export class Move extends TerraformElement {
  public constructor(
    private readonly resource: TerraformResource,
    private readonly formerName: string,
  ) {
    super(resource, "Move");
  }

  public override toTerraform(): object {
    if (!isKnown(this.formerName)) return {};
    const type = this.resource.terraformResourceType;
    const from = `${type}.${logicalId(this.formerName)}`;
    if (takenIn(this.cdktfStack).has(from)) return {};
    return { moved: [{ from, to: `${type}.${this.resource.friendlyUniqueId}` }] };
  }
}

/** cdktf drops characters from ids, and merges the outputs, variables or resources that end up with one address. */
export function addressProblems(stack: TerraformStack): string[] {
  const seen = new Map<string, string>();
  const problems: string[] = [];
  for (const element of stack.node.findAll().filter(TerraformElement.isTerraformElement)) {
    const type = addressedType(element);
    if (type === undefined || element.cdktfStack !== stack) continue;
    const { friendlyUniqueId: id, node } = element;
    const other = seen.get(`${type}.${id}`);
    if (other) problems.push(`${other} and ${node.path} are both "${id}" to Terraform. Give one another id.`);
    else if (!/^[\p{L}_]/u.test(id))
      problems.push(`${node.path}: Terraform needs an id that starts with a letter from A to Z.`);
    seen.set(`${type}.${id}`, node.path);
  }
  return problems;
}

/** cdktf names a stack's output after its id alone, so one stack would overwrite another of the same id. */
export function claimStackId(stack: TerraformStack): void {
  const { root, id, path } = stack.node;
  const stacks = stacksByApp.get(root) ?? new Map<string, TerraformStack>();
  const other = stacks.get(id) ?? stack;
  if (other !== stack) throw new Error(`The stacks ${other.node.path} and ${path} have the same id. Give one another.`);
  stacksByApp.set(root, stacks.set(id, stack));
}

function addressedType(element: TerraformElement): string | undefined {
  if ("staticId" in element) return "output";
  if ("alias" in element || !("terraformResourceType" in element || "nullable" in element)) return undefined;
  if (!("terraformResourceType" in element)) return "var";
  return `${"moveTo" in element ? "" : "data."}${element.terraformResourceType}`;
}
