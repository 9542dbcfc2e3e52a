// Evaluates expressions against one stack's variables, locals and blocks.
import { type Diagnostic, suggest } from "../../schema/diagnostics";
import { LOOKUP, RESOURCES } from "../../schema/resources";
import { isRecord, LIMITS, pendingId } from "../../schema/values";
import { type Block, type Body, blocksOf, bodyOf, producerOf, type TerraformDocument } from "./document";
import { type Expression, parseTemplate, type Step, type Template, UnsupportedTemplate } from "./template";
import { EvaluationError, Sensitive, UNKNOWN } from "./values";
import { type VariableInputs, variableValue } from "./variables";

export interface Inputs extends VariableInputs {
  /** The outputs of the stacks that it refers to, by stack and output. Secret ones are `Sensitive`. */
  readonly upstream?: ReadonlyMap<string, Body>;
}

const MAX_CHAIN = 100;

export class Scope {
  public readonly blocks: ReadonlyMap<string, Block>;
  public readonly diagnostics: Diagnostic[] = [];
  private readonly known = new Map<string, unknown>();
  private readonly underWay = new Set<string>();

  public constructor(
    private readonly document: TerraformDocument,
    private readonly inputs: Inputs,
  ) {
    this.blocks = blocksOf(document);
  }

  /** Evaluates every string and key of a JSON value. A mistake is reported at `where`, and gives UNKNOWN. */
  public evaluate(json: unknown, where: string): unknown {
    return this.reported(where, () => this.valueOf(json));
  }

  private reported(where: string, work: () => unknown): unknown {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof EvaluationError || error instanceof UnsupportedTemplate)) throw error;
      this.diagnostics.push({ severity: "error", where, message: error.message });
      return UNKNOWN;
    }
  }

  private valueOf(json: unknown): unknown {
    if (typeof json === "string") return this.template(parseTemplate(json));
    if (Array.isArray(json)) return json.map((item: unknown) => this.valueOf(item));
    if (!isRecord(json)) return json;
    const entries = new Map<string, unknown>();
    for (const [source, item] of Object.entries(json)) {
      const key = this.joined(parseTemplate(source));
      if (key === UNKNOWN) return UNKNOWN;
      if (typeof key !== "string") throw new EvaluationError("A sensitive value cannot be a key.");
      if (entries.has(key)) throw new EvaluationError(`The key ${JSON.stringify(key)} is given twice.`);
      entries.set(key, this.valueOf(item));
    }
    return Object.fromEntries(entries);
  }

  /** A template that is one expression and nothing else keeps that expression's type. */
  private template(parts: Template): unknown {
    const [only] = parts;
    return parts.length === 1 && typeof only === "object" ? this.expression(only) : this.joined(parts);
  }

  private joined(parts: Template): string | Sensitive | typeof UNKNOWN {
    const values = parts.map((part) => (typeof part === "string" ? part : this.expression(part)));
    if (values.includes(UNKNOWN)) return UNKNOWN;
    let text = "";
    for (const value of values) {
      const plain = value instanceof Sensitive ? value.reveal() : value;
      if (typeof plain === "object") throw new EvaluationError("A list, a map or null cannot be part of a text.");
      text += String(plain);
      if (text.length > LIMITS.textBytes)
        throw new EvaluationError(`A text is over ${LIMITS.textBytes / 2 ** 20} MiB.`);
    }
    // Terraform does this to every string, and both drivers must leave the same text.
    text = text.normalize("NFC");
    return values.some((value) => value instanceof Sensitive) ? new Sensitive(text) : text;
  }

  private expression(expression: Expression): unknown {
    if (expression.type === "literal") return expression.value;
    if (expression.type === "template") return this.template(expression.parts);
    const { steps } = expression;
    const length = steps[0] === "data" ? 3 : 2;
    const address = steps.slice(0, length).join(".");
    const rest = steps.slice(length);
    if (steps[0] === "var") return descend(this.variable(String(steps[1])), rest, address);
    if (steps[0] === "local") return descend(this.local(String(steps[1])), rest, address);
    const block = this.blocks.get(address);
    if (!block) throw undeclared(address, this.blocks.keys());
    const producer = producerOf(block);
    if (producer !== undefined) return descend(this.upstream(producer, rest), rest.slice(2), address);
    if (rest.length > 0) return descend(this.attribute(block, String(rest[0])), rest.slice(1), address);
    const names = ["id", "reference", ...Object.keys(block.body).filter((name) => isAttribute(block, name))];
    return Object.fromEntries(names.map((name) => [name, this.attribute(block, name)]));
  }

  private variable(name: string): unknown {
    const declarations = bodyOf(this.document.json.variable);
    if (!Object.hasOwn(declarations, name)) throw undeclared(name, Object.keys(declarations), "var.");
    return this.once(`var.${name}`, () =>
      this.reported(`${this.document.name}/${name}`, () =>
        variableValue(name, bodyOf(declarations[name]), this.inputs),
      ),
    );
  }

  private local(name: string): unknown {
    const locals = bodyOf(this.document.json.locals);
    if (!Object.hasOwn(locals, name)) throw undeclared(name, Object.keys(locals), "local.");
    return this.once(`local.${name}`, () => this.valueOf(locals[name]));
  }

  private attribute(block: Block, name: string): unknown {
    if (name === "reference") return block.address;
    if (name === "id") return pendingId(block.address);
    if (!isAttribute(block, name)) throw new EvaluationError(`${block.where} has no attribute "${name}".`);
    return this.once(`${block.address}.${name}`, () => this.valueOf(block.body[name] ?? null));
  }

  private upstream(producer: string, [section, output]: readonly Step[]): unknown {
    const name = String(output);
    if (/^cross-stack-output-(data)?letta_.*reference$/.test(name)) {
      throw new EvaluationError("A reference means nothing in another stack. Look the object up there by its id.");
    }
    const outputs = this.inputs.upstream?.get(producer);
    if (section === "outputs" && outputs && Object.hasOwn(outputs, name)) return outputs[name];
    throw new EvaluationError(`The stack ${producer} has no output "${name}".`);
  }

  private once(address: string, work: () => unknown): unknown {
    if (this.known.has(address)) return this.known.get(address);
    if (this.underWay.has(address)) throw new EvaluationError(`${address} refers to itself.`);
    if (this.underWay.size >= MAX_CHAIN)
      throw new EvaluationError(`References are chained more than ${MAX_CHAIN} deep.`);
    this.underWay.add(address);
    try {
      this.known.set(address, work());
      return this.known.get(address);
    } finally {
      this.underWay.delete(address);
    }
  }
}

function isAttribute({ kind, isData }: Block, name: string): boolean {
  return kind !== undefined && Object.hasOwn((isData ? LOOKUP : RESOURCES[kind].shape).attributes, name);
}

function descend(value: unknown, steps: readonly Step[], address: string): unknown {
  let inner = value;
  let sensitive = false;
  for (const step of steps) {
    if (inner === UNKNOWN) return inner;
    if (inner instanceof Sensitive) [inner, sensitive] = [inner.reveal(), true];
    const found = Array.isArray(inner) ? step !== "length" : isRecord(inner);
    if (!found || !Object.hasOwn(inner as object, step)) {
      throw new EvaluationError(`${address} holds no ${JSON.stringify(step)}.`);
    }
    inner = (inner as Body)[step];
  }
  return sensitive ? new Sensitive(inner) : inner;
}

function undeclared(name: string, declared: Iterable<string>, prefix = ""): EvaluationError {
  return new EvaluationError(`${prefix}${name} is not declared. ${suggest(name, declared) ?? ""}`.trim());
}
