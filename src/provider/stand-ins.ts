// Makes a config that the planner can read from one that Terraform knows only in part.
import type { ObjectShape, Shape } from "../schema/attributes";
import type { AttributePath } from "../schema/diagnostics";
import { UNKNOWN } from "../schema/validate";
import { isPending, pendingId } from "../schema/values";
import { mapLeaves, type Values, valueAt } from "./leaves";

export const PENDING = pendingId("unknown");

/** The attributes that say which object a resource is. */
const IDENTIFYING = ["name", "agent", "source"];
const PLACEHOLDER = /not known yet \d+/g;
let placeholders = 0;

export interface Completed {
  readonly config: Values;
  /** Where a value is not known. A text there is pending. */
  readonly unknown: readonly AttributePath[];
  /** Those among them that hold a guess: the prior value, a made-up name, or nothing. */
  readonly guessed: readonly AttributePath[];
}

/** A valid name that nothing else has. */
export function placeholderName(): string {
  return `not known yet ${++placeholders}`;
}

export function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, "(known after deploy)");
}

export function isIdentifying(path: AttributePath): boolean {
  return IDENTIFYING.includes(String(path[0]));
}

export function withStandIns(
  shape: ObjectShape,
  given: Values,
  prior: Values | undefined,
  guessReference: (kind: string, before: unknown) => string | undefined,
): Completed {
  const unknown: AttributePath[] = [];
  const guessed: AttributePath[] = [];
  const config = mapLeaves(shape, given, (value, leaf, path) => {
    const names = ["name", "agent", "label"].includes(path.join());
    // A name from a stack that is not deployed yet is no better known.
    if (value !== UNKNOWN && !(names && typeof value === "string" && isPending(value))) return value;
    unknown.push(path);
    const before = valueAt(prior, path);
    // Terraform knows no part of such a text, and merging a pending seed whole would find conflicts that are none.
    const isContent = path.at(-1) === "text" || (leaf.type === "object" && leaf.loadsAs === "text");
    const pending = names || (isContent && before !== undefined) ? undefined : pendingValue(leaf);
    if (pending !== undefined) return pending;
    guessed.push(path);
    if (leaf.type !== "string") return hasReferences(leaf) ? undefined : before;
    if (leaf.refersTo) return guessReference(leaf.refersTo, before);
    return before ?? (names ? placeholderName() : leaf.json ? "{}" : leaf.oneOf?.[0]);
  }) as Record<string, unknown>;

  // A tool whose reference could not be guessed is left out whole.
  for (const name of new Set(guessed.map(([attribute]) => String(attribute)))) {
    const list = shape.attributes[name]?.shape;
    const choices = list?.type === "list" && list.of.type === "object" ? list.of.exactlyOneOf : undefined;
    if (choices)
      config[name] = (config[name] as Values[] | undefined)?.filter((item) => choices.some((key) => key in item));
  }
  return { config, unknown, guessed };
}

function pendingValue(shape: Shape): unknown {
  if (shape.type === "string") return shape.oneOf || shape.json || shape.refersTo ? undefined : PENDING;
  if (shape.type !== "object" || !shape.loadsAs) return undefined;
  return shape.loadsAs === "text" ? { text: PENDING } : { value: PENDING };
}

/** Its prior value may name resources that are gone. */
function hasReferences(shape: Shape): boolean {
  if (shape.type === "object") return Object.values(shape.attributes).some((each) => hasReferences(each.shape));
  return shape.type === "list" || shape.type === "map"
    ? hasReferences(shape.of)
    : shape.type === "string" && !!shape.refersTo;
}

/** In Terraform a resource is its address, so a new name there is a rename. */
export function withRenames(shape: ObjectShape, config: Values, prior: Values | undefined): Values {
  const renames = [
    ["name", "renamed_from"],
    ["agent", "agent_renamed_from"],
  ] as const;
  const changed = renames.filter(
    ([now, former]) => former in shape.attributes && prior?.[now] && prior[now] !== config[now],
  );
  return { ...config, ...Object.fromEntries(changed.map(([now, former]) => [former, prior?.[now]])) };
}

export function isPlaceholder(name: string): boolean {
  return withoutPlaceholders(name) !== name;
}
