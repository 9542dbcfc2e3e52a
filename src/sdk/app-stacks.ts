// Which of an app's stacks a command takes, in what order, and through which driver.
import { bodyOf, providerBody } from "../engine/terraform-json/document";
import { type Diagnostic, LettaformError, suggest, throwOnErrors } from "../schema/diagnostics";
import { canonicalJson } from "../schema/values";
import { type InMemoryApp, type SynthesizedStack, synthesize } from "../sources/app";
import type { Session } from "./session";

export interface AppOptions {
  /** A cdktf `App`, or a command or file to run in place of the app in cdktf.json. */
  readonly app?: string | InMemoryApp;
  /** Default: all. */
  readonly stacks?: readonly string[];
  /** Default: native, unless the stack needs OpenTofu or Terraform, or is with one already. */
  readonly engine?: "native" | "tofu" | "terraform";
  /** Values for the app's variables; lists and maps as JSON. */
  readonly variables?: Readonly<Record<string, string>>;
}

export interface AppStack extends SynthesizedStack {
  /** Otherwise it is only read, because a selected stack refers to it. */
  readonly selected: boolean;
}

/** The selected stacks and those that they refer to, each after its dependencies. */
export async function loadStacks(session: Session, options: AppOptions): Promise<AppStack[]> {
  const all = await synthesize(session, options.app);
  if (all.length === 0) throw new LettaformError("The app has no stacks.", { hint: "Add a FleetStack to it." });
  const byName = new Map(all.map((stack) => [stack.name, stack]));
  const names = new Set(options.stacks?.length ? options.stacks : byName.keys());
  const variables = new Set(all.flatMap(({ json }) => Object.keys(bodyOf(json.variable))));
  throwOnErrors([
    ...unknownNames("stack", names, new Set(byName.keys())),
    ...unknownNames("variable", Object.keys(options.variables ?? {}), variables),
    ...sharedMarks(all),
  ]);

  // cdktf has refused any cycle.
  const ordered = new Set<SynthesizedStack>();
  const visit = (name: string): void => {
    const stack = byName.get(name);
    if (!stack || ordered.has(stack)) return;
    for (const dependency of stack.dependencies) visit(dependency);
    ordered.add(stack);
  };
  for (const name of names) visit(name);
  return [...ordered].map((stack) => ({ ...stack, selected: names.has(stack.name) }));
}

function unknownNames(noun: string, given: Iterable<string>, known: ReadonlySet<string>): Diagnostic[] {
  return [...given]
    .filter((name) => !known.has(name))
    .map((name) => ({
      severity: "error",
      message: `The app has no ${noun} "${name}".`,
      hint: suggest(name, known) ?? (known.size > 0 ? `It has ${[...known].join(", ")}.` : undefined),
    }));
}

/** Two stacks that mark objects alike on one target would each remove the other's. */
function sharedMarks(stacks: readonly SynthesizedStack[]): Diagnostic[] {
  const seen = new Map<string, string>();
  return stacks.flatMap((stack): Diagnostic[] => {
    const { root: _root, ...settings } = providerBody(stack);
    const key = canonicalJson(settings);
    const other = seen.get(key);
    if (Object.keys(settings).length > 0) seen.set(key, stack.name);
    if (other === undefined) return [];
    return [{ severity: "error", where: stack.name, message: `It has the same stackName and target as ${other}.` }];
  });
}
