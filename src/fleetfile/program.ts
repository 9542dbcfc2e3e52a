// A construct app as data. `import` prints it as TypeScript, and FleetFile runs it.

export type Expression =
  | { readonly type: "literal"; readonly value: string | number | boolean | null }
  /** A variable, or an export of lettaform, and the members after it. */
  | { readonly type: "name"; readonly path: readonly string[] }
  | { readonly type: "call"; readonly isNew?: boolean; readonly callee: readonly string[]; readonly args: Expression[] }
  | { readonly type: "array"; readonly entries: readonly Entry[] }
  | { readonly type: "object"; readonly entries: readonly Entry[] };

export interface Entry {
  readonly key?: string;
  readonly value: Expression;
  readonly comments?: readonly string[];
  readonly spread?: boolean;
}

export interface Statement {
  readonly expression: Expression;
  readonly variable?: string;
  readonly comments?: readonly string[];
  /** The key of the declaration or lookup that it makes. */
  readonly key?: string;
}

/** The variable that holds the stack, or whatever else the constructs go in. */
export const SCOPE = "fleet";

export function name(...path: string[]): Expression {
  return { type: "name", path };
}

export function call(callee: string, ...args: (Expression | undefined)[]): Expression {
  return { type: "call", callee: callee.split("."), args: args.filter((arg) => arg !== undefined) };
}

export function construct(className: string, ...args: (Expression | undefined)[]): Expression {
  return { ...call(className, ...args), isNew: true } as Expression;
}

export function array(values: readonly Expression[]): Expression {
  return { type: "array", entries: values.map((value) => ({ value })) };
}

/** Plain data as an expression. */
export function data(value: string | number | boolean | object): Expression;
export function data(value: unknown): Expression | undefined;
export function data(value: unknown): Expression | undefined {
  if (value === undefined) return undefined;
  if (Array.isArray(value)) return array(value.map((item: NonNullable<unknown>) => data(item)));
  if (typeof value !== "object" || value === null) return { type: "literal", value: value as string };
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  return { type: "object", entries: members.map(([key, item]) => ({ key, value: data(item as object) })) };
}

/** An object of the members that are given, or nothing when none is. */
export function props(
  members: Readonly<Record<string, Expression | undefined>>,
  commentsOn: (key: string) => readonly string[] = () => [],
): Expression | undefined {
  const entries = Object.entries(members).flatMap(([key, value]) =>
    value ? [{ key, value, comments: commentsOn(key) }] : [],
  );
  return entries.length > 0 ? { type: "object", entries } : undefined;
}

/** The variables and exports that an expression uses. */
export function namesIn(expression: Expression): string[] {
  switch (expression.type) {
    case "literal":
      return [];
    case "name":
      return expression.path.slice(0, 1);
    case "call":
      return [...expression.callee.slice(0, 1), ...expression.args.flatMap(namesIn)];
    default:
      return expression.entries.flatMap(({ value }) => namesIn(value));
  }
}

type Callable = ((...args: unknown[]) => unknown) & (new (...args: unknown[]) => unknown);

/** Runs statements against lettaform's exports, and returns what they made, by key. */
export function run(statements: readonly Statement[], exports: object, scope: unknown): Map<string, unknown> {
  const variables: Record<string, unknown> = { ...exports, [SCOPE]: scope };
  const follow = (path: readonly string[]): unknown =>
    path.reduce<unknown>((holder, member) => (holder as Record<string, unknown>)[member], variables);

  function evaluate(expression: Expression): unknown {
    switch (expression.type) {
      case "literal":
        return expression.value;
      case "name":
        return follow(expression.path);
      case "array":
        return expression.entries.flatMap(({ value, spread }) => (spread ? evaluate(value) : [evaluate(value)]));
      case "object":
        return Object.fromEntries(expression.entries.map(({ key, value }) => [key, evaluate(value)]));
      case "call": {
        const callee = follow(expression.callee) as Callable;
        const args = expression.args.map(evaluate);
        return expression.isNew ? new callee(...args) : callee.apply(follow(expression.callee.slice(0, -1)), args);
      }
    }
  }

  const made = new Map<string, unknown>();
  for (const { expression, variable, key } of statements) {
    const value = evaluate(expression);
    if (variable) variables[variable] = value;
    if (key) made.set(key, value);
  }
  return made;
}
