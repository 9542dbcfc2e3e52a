// Turns a synthesized stack into the desired model.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { memberOf, type Shape } from "../../schema/attributes";
import { type AttributePath, type Origin, Reporter, throwOnErrors } from "../../schema/diagnostics";
import { DEFAULT_STACK, type Declaration, type Lookup } from "../../schema/fleet";
import { LOOKUP, PROVIDER, type ProviderConfig, RESOURCES } from "../../schema/resources";
import type { NativeStack, StackOutput } from "../../schema/stack";
import { validateShape } from "../../schema/validate";
import { isPending, isRecord, pendingId } from "../../schema/values";
import { type Block, type Body, entriesOf, isCrossStackOutput, providerBody, type TerraformDocument } from "./document";
import { type Inputs, Scope } from "./scope";
import { converted, holdsSensitive, revealed, Sensitive, UNKNOWN } from "./values";

export interface EvaluatedStack extends NativeStack {
  /** The outputs that cdktf added for other stacks. Only those that hold a secret count as sensitive. */
  readonly exports: Readonly<Record<string, StackOutput>>;
}

/** The stack must have passed `beyondNative`. Mistakes are returned among the fleet's diagnostics. */
export function evaluateStack(document: TerraformDocument, inputs: Inputs): EvaluatedStack {
  const scope = new Scope(document, inputs);
  const declarations: Declaration[] = [];
  const lookups: Lookup[] = [];
  // The JSON is sorted by type and address; plans and errors read better in the order of paths.
  for (const block of [...scope.blocks.values()].sort((a, b) => (a.where < b.where ? -1 : 1))) {
    const { kind, isData, address: key, where } = block;
    if (!kind) continue;
    const { depends_on: _order, provider: _provider, ...body } = block.body;
    const shape = isData ? LOOKUP : RESOURCES[kind].shape;
    const origin = originAt(where, shape);
    const config = configOf(scope, shape, body, origin);
    if (isData) lookups.push({ kind, key, origin, config } as Lookup);
    else declarations.push({ kind, key, origin, config, dependsOn: dependenciesOf(block, scope) } as Declaration);
  }
  const provider = providerIn(scope, document);
  const { stack = DEFAULT_STACK, root = "." } = provider;
  return {
    ...outputsOf(document, scope),
    provider,
    fleet: { stack, root: resolve(document.folder, root), declarations, lookups, diagnostics: scope.diagnostics },
  };
}

/** The provider's props alone. They say where to write, so anything in doubt throws. */
export function evaluateProvider(document: TerraformDocument, inputs: Inputs, body?: Body): ProviderConfig {
  const scope = new Scope(document, { ...inputs, allowUnset: undefined });
  const provider = providerIn(scope, document, body);
  const report = new Reporter(scope.diagnostics, originAt(document.name, PROVIDER));
  if (scope.diagnostics.length === 0 && isPending(JSON.stringify(provider))) {
    report.error([], "The provider's props must be known when planning, so they cannot hold an id.");
  }
  validateShape(PROVIDER, provider, report);
  throwOnErrors(scope.diagnostics);
  return provider;
}

function providerIn(scope: Scope, document: TerraformDocument, body = providerBody(document)): ProviderConfig {
  return configOf(scope, PROVIDER, body, originAt(document.name, PROVIDER)) as ProviderConfig;
}

export function originAt(where: string, shape: Shape): Origin {
  return { where, placeOf: (path) => (path.length > 0 ? `${where} (${asProps(path, shape).join(".")})` : where) };
}

/** Attributes are shown as props are spelt, but the keys of maps as they are. */
function asProps([step, ...rest]: AttributePath, shape: Shape | undefined): AttributePath {
  if (step === undefined) return [];
  const camel = String(step).replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return [shape?.type === "object" ? camel : step, ...asProps(rest, memberOf(shape, step))];
}

function configOf(scope: Scope, shape: Shape, body: Body, origin: Origin): unknown {
  const values = Object.entries(body).map(([name, json]) => [
    name,
    scope.evaluate(json, origin.placeOf?.([name]) ?? origin.where),
  ]);
  return conform(Object.fromEntries(values), shape, [], new Reporter(scope.diagnostics, origin));
}

/** Converts as Terraform does, and lets sensitive values into secrets only. The schema's checks come later. */
function conform(value: unknown, shape: Shape | undefined, path: AttributePath, reporter: Reporter): unknown {
  if (value instanceof Sensitive) {
    if (shape?.type === "string" && shape.writeOnly) return converted(value.reveal(), "string");
    reporter.error(path, "A sensitive variable can be used only in a secret.", "Use Secret.fromVariable().");
    return conform(UNKNOWN, shape, path, reporter);
  }
  if (value === UNKNOWN) return standIn(shape, path);
  const member = (item: unknown, key: string | number): unknown =>
    conform(item, memberOf(shape, key), [...path, key], reporter);
  if (Array.isArray(value)) return value.map(member);
  if (!isRecord(value)) return converted(value ?? undefined, shape?.type ?? "any");
  const entries = Object.entries(value).map(([key, item]) => [key, member(item, key)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** A value that passes the checks in place of an unknown one, so that one mistake is not reported twice. */
function standIn(shape: Shape | undefined, path: AttributePath): string | undefined {
  if (shape?.type !== "string") return undefined;
  if (path.length === 1 && (path[0] === "name" || path[0] === "label")) return randomUUID();
  return shape.json ? "{}" : (shape.oneOf?.[0] ?? pendingId("unknown"));
}

function dependenciesOf({ body, where }: Block, scope: Scope): string[] | undefined {
  if (!Array.isArray(body.depends_on)) return undefined;
  return body.depends_on.flatMap((entry: unknown) => {
    const address = String(entry).replace(/^\$\{(.*)\}$/, "$1");
    const block = scope.blocks.get(address);
    // What is read, here or from another stack, is read before any write.
    if (block) return block.isData ? [] : [address];
    scope.diagnostics.push({ severity: "error", where, message: `It depends on ${address}, which is not declared.` });
    return [];
  });
}

function outputsOf(document: TerraformDocument, scope: Scope): Pick<EvaluatedStack, "outputs" | "exports"> {
  const outputs: [string, StackOutput][] = [];
  const exported: [string, StackOutput][] = [];
  for (const [name, body] of entriesOf(document.json.output)) {
    const where = `${document.name}/${name}`;
    const value = scope.evaluate(body.value ?? null, where);
    const secret = holdsSensitive(value);
    if (isCrossStackOutput(name)) {
      exported.push([name, { value: value === UNKNOWN ? pendingId("unknown") : revealed(value), sensitive: secret }]);
    } else if (secret && !body.sensitive) {
      const hint = "Give the output sensitive: true.";
      scope.diagnostics.push({ severity: "error", where, message: "It holds a sensitive variable.", hint });
    } else {
      outputs.push([name, { value: revealed(value), sensitive: Boolean(body.sensitive) }]);
    }
  }
  return { outputs: Object.fromEntries(outputs), exports: Object.fromEntries(exported) };
}
