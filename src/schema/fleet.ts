// The desired model. Constructs, YAML and the provider all produce a FleetConfig.
import type { Diagnostic, Origin } from "./diagnostics";
import type { Config, Kind, LookupConfig, LookupKind, Spec } from "./resources";

/** The stack of YAML applied without `--stack`. */
export const DEFAULT_STACK = "default";

/** No declared stack has a slash in its name, so a canary's can never be someone's real one. */
export function canaryStack(stack: string, prefix?: string): string {
  return [stack, "canary", ...(prefix === undefined ? [] : [prefix])].join("/");
}

export function isCanaryStack(stack: string): boolean {
  return stack.includes("/");
}

interface Declared {
  /** Unique in its fleet. Attributes that refer to a resource or lookup hold its key. */
  readonly key: string;
  readonly origin: Origin;
}

export type Declaration<K extends Kind = Kind> = {
  [P in K]: Declared & {
    readonly kind: P;
    readonly config: Config<P>;
    /** Keys to be written before it, besides those that it refers to. */
    readonly dependsOn?: readonly string[];
  };
}[K];

export interface Lookup extends Declared {
  readonly kind: LookupKind;
  readonly config: LookupConfig;
}

export interface FleetConfig {
  readonly stack: string;
  /** The absolute folder that paths are relative to. */
  readonly root: string;
  readonly declarations: readonly Declaration[];
  readonly lookups: readonly Lookup[];
  /** The fleet is not the whole of its stack: what it does not name is not taken as removed. */
  readonly partial?: boolean;
  /** Deploy only the agents with these keys, and what they need. */
  readonly onlyAgents?: readonly string[];
  /** Merge its one agent, as a template, into these existing agents. */
  readonly templateFor?: readonly { readonly id: string; readonly name: string }[];
  /** What its source already found to say. */
  readonly diagnostics?: readonly Diagnostic[];
}

/** A declaration, checked and loaded. */
export type Desired<K extends Kind = Kind> = {
  [P in K]: Declared & {
    readonly kind: P;
    /** With the stack and the kind, its identity. `agent/name` for what is private to an agent. */
    readonly name: string;
    /** Names under which it may still be marked. */
    readonly formerNames: readonly string[];
    readonly spec: Spec<P>;
    /** The keys that it refers to, or whose ids its texts hold. */
    readonly dependsOn: readonly string[];
    /** Some text in its spec holds a pending id. */
    readonly holdsIds?: boolean;
    /** Agents outside the selection use it, so it may be created but not changed. */
    readonly frozen?: boolean;
  };
}[K];

export interface Fleet {
  readonly stack: string;
  readonly partial: boolean;
  readonly resources: readonly Desired[];
  readonly lookups: readonly Lookup[];
  /** Its agents are copies of a template. The key of each is the id of the agent to merge it into. */
  readonly template?: boolean;
  /** What a filter left out. It is still declared, so it is never taken as removed. */
  readonly leftOut?: readonly Pick<Desired, "kind" | "name" | "formerNames">[];
  /** By key, the resources that a target holds as part of each agent, and the ids that stand for them. */
  readonly inlined?: ReadonlyMap<string, { readonly name: string; readonly id: string }>;
  /** Every secret value in it, to be cut out of whatever a server says. */
  readonly redact: (text: string, spare?: (secret: string) => boolean) => string;
}

export function ofKind<T extends { readonly kind: string }, K extends T["kind"]>(
  items: readonly T[],
  kind: K,
): Extract<T, { readonly kind: K }>[] {
  return items.filter((item): item is Extract<T, { readonly kind: K }> => item.kind === kind);
}

/** The identity of a block, folder or archive that is private to an agent. Agent names hold no slash. */
export function privateName(agent: string, name: string): string {
  return `${agent}/${name}`;
}

/** The agent that an identity is private to, if any. */
export function agentOf(name: string): string | undefined {
  const slash = name.indexOf("/");
  return slash < 0 ? undefined : name.slice(0, slash);
}

/** Unique in a stack. */
export function identityOf({ kind, name }: { readonly kind: Kind; readonly name: string }): string {
  return `${kind} ${name}`;
}
