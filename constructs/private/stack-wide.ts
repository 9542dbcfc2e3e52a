// What a stack gives each of its agents, whichever of them is made first.
import { TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { servesHandle } from "../../src/schema/features";
import type * as raw from "../generated";
import { escapeAll } from "./escape";

type Secrets = Readonly<Record<string, raw.agent.AgentSecrets>>;

interface Provider {
  readonly name: string;
  readonly type?: string;
  readonly base_url?: string;
  readonly reference: string;
}

const byStack = new WeakMap<TerraformStack, StackWide>();

export class StackWide {
  private readonly providers: Provider[] = [];
  /** Each agent's own secrets, and its models' handles. */
  private readonly agents = new Map<raw.agent.Agent, { secrets: Secrets; readonly handles: readonly unknown[] }>();
  private secrets: Secrets = {};

  public static of(scope: Construct): StackWide {
    const stack = TerraformStack.of(scope);
    const found = byStack.get(stack) ?? new StackWide();
    byStack.set(stack, found);
    return found;
  }

  public addAgent(agent: raw.agent.Agent, handles: readonly unknown[]): void {
    this.agents.set(agent, { secrets: {}, handles });
    this.spread(agent);
  }

  public addProvider(provider: Provider): void {
    this.providers.push(provider);
    for (const agent of this.agents.keys()) this.spread(agent);
  }

  /** For one agent, or else for all. An agent's own secret wins. */
  public addSecrets(secrets: Secrets = {}, only?: raw.agent.Agent): void {
    const own = only && this.agents.get(only);
    if (own) own.secrets = { ...own.secrets, ...secrets };
    else this.secrets = { ...this.secrets, ...secrets };
    for (const agent of only ? [only] : this.agents.keys()) this.spread(agent);
  }

  private spread(agent: raw.agent.Agent): void {
    const { secrets: own, handles = [] } = this.agents.get(agent) ?? {};
    const secrets = { ...this.secrets, ...own };
    if (Object.keys(secrets).length > 0) agent.putSecrets(escapeAll(secrets));
    const used = this.providers.filter((provider) => handles.some((handle) => servesHandle(provider, String(handle))));
    if (used.length > 0) agent.modelProviders = used.map(({ reference }) => reference);
  }
}
