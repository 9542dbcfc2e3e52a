// The picture of what an app or a YAML file declares. It needs no server, secret or variable.
import { beyondNative } from "../engine/terraform-json/beyond-native";
import { buildGraph, type Graph, type GraphSource } from "../operations/graph";
import { isError, throwOnErrors } from "../schema/diagnostics";
import type { FleetConfig } from "../schema/fleet";
import { loadFleet } from "../sources/load";
import { type AppOptions, loadStacks } from "./app-stacks";
import { NativeDriver } from "./native-driver";
import type { Session } from "./session";
import type { StackValues } from "./stack-driver";
import { type FleetInput, readYaml, type YamlOptions } from "./yaml";

export type { Graph, GraphNode } from "../operations/graph";
export { toDot, toMermaid } from "../operations/graph-formats";

/** The chosen stacks, and those that they refer to. */
export async function graphApp(session: Session, options: AppOptions = {}): Promise<Graph> {
  const upstream = new Map<string, StackValues>();
  const sources: GraphSource[] = [];
  for (const stack of await loadStacks(session, options)) {
    const driver = new NativeDriver(stack, session, options.variables);
    const { diagnostics, ...values } = await driver.check(upstream);
    if (beyondNative(stack).length === 0) throwOnErrors(diagnostics);
    else if (diagnostics.some(isError)) {
      const message = "What only Terraform can evaluate is left out of the picture.";
      session.emit({ type: "diagnostic", diagnostic: { severity: "notice", where: stack.name, message } });
    }
    sources.push((await sourceOf(session, stack.name, driver.declared(upstream))).source);
    upstream.set(stack.name, values);
  }
  return buildGraph(sources);
}

export async function graphYaml(
  session: Session,
  input: FleetInput,
  options: Pick<YamlOptions, "root" | "stack"> = {},
): Promise<Graph> {
  const { source, diagnostics } = await sourceOf(session, "", await readYaml(session, input, options));
  throwOnErrors(diagnostics);
  return buildGraph([source]);
}

/** A name that is not known yet stands as a random UUID, and a tool whose source is unread as its key. */
const STAND_IN = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

async function sourceOf(
  { env }: Session,
  name: string,
  fleet: FleetConfig,
): Promise<{ source: GraphSource; diagnostics: NonNullable<FleetConfig["diagnostics"]> }> {
  const { fleet: loaded, diagnostics } = await loadFleet(fleet, env, { offline: true });
  const names = new Map<string, string>();
  for (const { key, config } of fleet.declarations) {
    names.set(key, "name" in config && !STAND_IN.test(config.name) ? config.name : key.slice(key.indexOf(".") + 1));
  }
  for (const { kind, key, name: tool } of loaded.resources) if (kind === "tool" && tool !== key) names.set(key, tool);
  return { source: { name, fleet, names }, diagnostics };
}
