// Terraform's string templates, as far as the native engine reads them: text, escapes, literals and references.

export type Step = string | number;

export type Expression =
  | { readonly type: "literal"; readonly value: string | number | boolean | null }
  | { readonly type: "reference"; readonly steps: readonly Step[] }
  | { readonly type: "template"; readonly parts: Template };

/** Text, and the expressions between. */
export type Template = readonly (string | Expression)[];

/** The template holds more than that. The message names it, as in "the function upper". */
export class UnsupportedTemplate extends Error {}

const MAX_NESTING = 32;
const TEXT_END = /\$\$\{|%%\{|\$\{|%\{/g;
const QUOTED_TEXT_END = /\$\$\{|%%\{|\$\{|%\{|["\n]|\\(?:u[\dA-Fa-f]{4}|[^u])?/g;
const SPACE = /[ \t\r\n]*/y;
const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const DIGITS = /\d+/y;
const KEYWORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const ESCAPES: Readonly<Record<string, string>> = { "\\n": "\n", "\\r": "\r", "\\t": "\t", '\\"': '"', "\\\\": "\\" };

export function parseTemplate(source: string): Template {
  return source.includes("{") ? new Parser(source).template(0) : [source];
}

/** The references in a template, at any depth. */
export function referencesIn(template: Template): (readonly Step[])[] {
  return template.flatMap((part) => {
    if (typeof part === "string" || part.type === "literal") return [];
    return part.type === "reference" ? [part.steps] : referencesIn(part.parts);
  });
}

class Parser {
  private position = 0;

  public constructor(private readonly source: string) {}

  /** At depth 0 it runs to the end of the source; deeper, to a closing quote. */
  public template(depth: number): Template {
    if (depth > MAX_NESTING) throw new UnsupportedTemplate(`templates nested more than ${MAX_NESTING} deep`);
    const pattern = depth === 0 ? TEXT_END : QUOTED_TEXT_END;
    const parts: (string | Expression)[] = [];
    for (;;) {
      pattern.lastIndex = this.position;
      const match = pattern.exec(this.source);
      const text = this.source.slice(this.position, match?.index);
      if (text) parts.push(text);
      if (!match && depth === 0) return parts;
      if (!match || match[0] === "\n") throw new UnsupportedTemplate("a quote that is not closed");
      const [mark] = match;
      this.position = match.index + mark.length;
      if (mark === '"') return parts;
      if (mark === "%{") throw new UnsupportedTemplate("a template directive");
      parts.push(mark === "${" ? this.enclosed("}", depth) : unescaped(mark));
    }
  }

  private enclosed(closer: string, depth: number): Expression {
    this.match(SPACE);
    const expression = this.expression(depth);
    this.match(SPACE);
    if (!this.take(closer)) throw this.unexpected();
    return expression;
  }

  private expression(depth: number): Expression {
    if (this.take('"')) return { type: "template", parts: this.template(depth + 1) };
    const number = this.match(NUMBER);
    if (number) return { type: "literal", value: Number(number) };
    const name = this.match(NAME);
    if (!name) throw this.unexpected();
    if (this.take("(")) throw new UnsupportedTemplate(`the function ${name}`);
    const keyword = KEYWORDS.get(name);
    if (keyword !== undefined) return { type: "literal", value: keyword };
    const steps: Step[] = [name];
    for (let step = this.step(depth); step !== undefined; step = this.step(depth)) steps.push(step);
    return { type: "reference", steps };
  }

  private step(depth: number): Step | undefined {
    const indexed = this.take("[");
    if (!indexed && !this.take(".")) return undefined;
    const digits = this.match(DIGITS);
    const name = indexed ? this.quotedKey(depth) : this.match(NAME);
    const step = digits ? Number(digits) : name;
    if (step === undefined || (digits && name) || (indexed && !this.take("]"))) throw this.unexpected();
    return step;
  }

  private quotedKey(depth: number): string | undefined {
    if (!this.take('"')) return undefined;
    const parts = this.template(depth + 1);
    return parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
  }

  private take(character: string): boolean {
    const found = this.source[this.position] === character;
    if (found) this.position += 1;
    return found;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const [text] = pattern.exec(this.source) ?? [];
    this.position += text?.length ?? 0;
    return text;
  }

  private unexpected(): UnsupportedTemplate {
    const ended = this.position >= this.source.length;
    return new UnsupportedTemplate(ended ? "an expression that is not closed" : "an expression other than a reference");
  }
}

function unescaped(mark: string): string {
  if (!mark.startsWith("\\")) return mark.slice(1);
  const text = mark.length === 6 ? String.fromCharCode(Number.parseInt(mark.slice(2), 16)) : ESCAPES[mark];
  if (text === undefined) throw new UnsupportedTemplate("an unknown escape in a quoted string");
  return text;
}
