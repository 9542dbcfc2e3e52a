// The runtime has no bulk read of memory, so blocks, folders and files cost a listing an agent.
import pLimit from "p-limit";
import type { NamedId } from "../../../resources/live";
import { MARK_PREFIX } from "../../../schema/shapes";
import type { AgentQuery, Inventory, Readers } from "../../operating/contract";
import {
  type AgentDetails,
  type AgentFile,
  type AgentItem,
  type ModelItem,
  toConversationItem,
} from "../../operating/items";
import { listAgents, listConversations } from "../agents";
import type { RuntimeAgent } from "../protocol";
import type { RuntimeTarget as Connection } from "../target";

const PARALLEL = 4;
const RUNTIME_TAGS = ["git-memory-enabled", "origin:letta-code"];

export function isUsersTag(tag: string): boolean {
  return !tag.startsWith(MARK_PREFIX) && !RUNTIME_TAGS.includes(tag);
}

export class RuntimeInventory implements Inventory {
  public readonly readers: Readers = {
    conversation: (scope) =>
      this.fromEach(scope, async (agent) =>
        (await listConversations(this.connection.client, agent.id)).map((wire) => toConversationItem(wire, agent)),
      ),
    model: () => this.models(),
  };

  public constructor(private readonly connection: Connection) {}

  public async agents({ id, name, tags = [] }: AgentQuery): Promise<AgentItem[]> {
    return (await listAgents(this.connection.client))
      .filter((agent) => (id ?? agent.id) === agent.id && (name ?? agent.name) === agent.name)
      .filter((agent) => tags.every((tag) => agent.tags.includes(tag)))
      .map(toAgentItem);
  }

  public agentDetails(): Promise<AgentDetails> {
    throw new Error("not built yet");
  }

  public filesOf(): Promise<AgentFile[]> {
    throw new Error("not built yet");
  }

  public async version(): Promise<string> {
    return `Letta Code ${(await this.connection.client.request("app_server_info")).letta_code_version}`;
  }

  private async fromEach<T>(
    scope: readonly NamedId[] | undefined,
    read: (agent: RuntimeAgent) => Promise<T[]>,
  ): Promise<T[]> {
    const ids = new Set(scope?.map(({ id }) => id));
    const agents = (await listAgents(this.connection.client)).filter(({ id }) => !scope || ids.has(id));
    agents.sort((a, b) => a.name.localeCompare(b.name));
    return (await pLimit(PARALLEL).map(agents, read)).flat();
  }

  private async models(): Promise<ModelItem[]> {
    const { entries } = await this.connection.client.request("list_models");
    // The runtime lists a model once for each level of reasoning.
    const models = (entries as { handle: string; updateArgs?: { context_window?: number } }[]).map(
      ({ handle, updateArgs }): ModelItem => ({
        id: handle,
        name: handle,
        type: "chat",
        contextWindow: updateArgs?.context_window,
      }),
    );
    return [...new Map(models.map((model) => [model.id, model])).values()];
  }
}

function numberIn({ model_settings }: RuntimeAgent, setting: string): number | undefined {
  const value = model_settings[setting];
  return typeof value === "number" ? value : undefined;
}

function toAgentItem(agent: RuntimeAgent): AgentItem {
  return {
    id: agent.id,
    name: agent.name,
    description: agent.description ?? undefined,
    model: agent.model,
    contextWindow: numberIn(agent, "context_window_limit"),
    tags: agent.tags.filter(isUsersTag).sort(),
    lastActiveAt: agent.last_run_completion,
  };
}
