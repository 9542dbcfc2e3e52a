// The stacks that a command is about, and where each lives, for commands that need no more of the code than that.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { beyondNative } from "../engine/terraform-json/beyond-native";
import { providerBodies } from "../engine/terraform-json/document";
import { evaluateProvider, evaluateStack } from "../engine/terraform-json/evaluate";
import type { StackOutline } from "../operations/backup";
import { LettaformError } from "../schema/diagnostics";
import { DEFAULT_STACK, type FleetConfig, ofKind } from "../schema/fleet";
import { declaredTarget } from "../sources/secrets";
import type { ChooseOptions } from "../targets/choose";
import { type AppOptions, loadStacks } from "./app-stacks";
import { driverFor } from "./choose-driver";
import { NativeDriver } from "./native-driver";
import type { Session } from "./session";
import type { FleetInput, YamlOptions } from "./yaml";

/** A construct app, unless there is a `fleet`. */
export interface CodeChoice extends AppOptions, Pick<YamlOptions, "root" | "stack"> {
  readonly fleet?: FleetInput;
}

export interface StackPlace extends StackOutline {
  /** Its name in the app, which may differ from the one in its marks. */
  readonly id: string;
  readonly choose: ChooseOptions;
  readonly models: readonly string[];
  /** The native engine can deploy it. */
  readonly native: boolean;
}

export function hasCode({ cwd }: Session, { fleet, app }: CodeChoice): boolean {
  return fleet !== undefined || app !== undefined || existsSync(join(cwd, "cdktf.json"));
}

export async function findStacks(session: Session, options: CodeChoice): Promise<StackPlace[]> {
  const { fleet, root, stack, stacks = [] } = options;
  if (fleet) {
    if (stacks.length > 0) throw new LettaformError("With a fleet file, name its stack with --stack.");
    const config = await (await import("./yaml")).readYaml(session, fleet, { root, stack });
    return [{ id: config.stack, ...outlineOf(config), choose: { needsExplicitLocal: true }, native: true }];
  }
  if (stack !== undefined) throw new LettaformError("--stack goes with --file. Name an app's stacks as arguments.");
  const inputs = { env: session.env, variables: options.variables };
  return (await loadStacks(session, options))
    .filter(({ selected }) => selected)
    .flatMap((synthesized) => {
      const native = driverFor(synthesized, session, options) instanceof NativeDriver;
      const config =
        beyondNative(synthesized).length === 0
          ? evaluateStack(synthesized, { ...inputs, allowUnset: "all" }).fleet
          : undefined;
      return providerBodies(synthesized).map(({ alias: _, ...body }) => {
        const provider = evaluateProvider(synthesized, inputs, body);
        const outline = outlineOf(config ?? { stack: provider.stack ?? DEFAULT_STACK, declarations: [] });
        return {
          id: synthesized.name,
          ...outline,
          choose: { declared: declaredTarget(provider, session.env) },
          native,
        };
      });
    });
}

function outlineOf(
  config: Pick<FleetConfig, "stack" | "partial" | "declarations">,
): StackOutline & Pick<StackPlace, "models"> {
  const agents = ofKind(config.declarations, "agent").map((agent) => agent.config);
  return {
    stack: config.stack,
    partial: config.partial ?? false,
    agents: agents.map(({ name, renamed_from }) => (renamed_from ? [name, renamed_from] : [name])),
    models: [...new Set(agents.flatMap(({ model }) => model ?? []))],
  };
}
