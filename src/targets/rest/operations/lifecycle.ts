import type Letta from "@letta-ai/letta-client";
import type { NamedId } from "../../../resources/live";
import type { AgentChanges, Lifecycle, NewAgent, RemovableKind } from "../../operating/contract";
import type { Items } from "../../operating/items";
import type { RestClient } from "../client";
import type { RestArchives } from "./archives";
import { copyAgent, copyBlock, copyFolder } from "./copies";
import { agentsOfArchive } from "./readers";
import type { AgentState } from "./to-items";
import { isMarkTag } from "./unmarked";

export class RestLifecycle implements Lifecycle {
  public readonly copiers: Lifecycle["copiers"] = {
    agent: (source, name) => copyAgent(this.client, source, name),
    block: (source, name) => copyBlock(this.client, source, name),
    folder: (source, name) => copyFolder(this.client, source, name),
    archive: (source, name) => this.archives.create(name, source.embedding, source.description),
  };

  public readonly removers: Lifecycle["removers"] = {
    agent: (id) => this.remove((letta) => letta.agents.delete(id)),
    block: (id) => this.remove((letta) => letta.blocks.delete(id)),
    archive: (id) => this.remove((letta) => letta.archives.delete(id)),
    folder: (id) => this.remove((letta) => letta.folders.delete(id)),
    tool: (id) => this.remove((letta) => letta.tools.delete(id)),
    mcp_server: (id) => this.remove((letta) => letta.mcpServers.delete(id)),
  };

  public constructor(
    private readonly client: RestClient,
    private readonly archives: RestArchives,
  ) {}

  public createAgent(agent: NewAgent): Promise<string> {
    const { name, model, tags, contextWindow, addTools } = agent;
    const body = {
      ...plainSettings(agent),
      model,
      tags,
      context_window_limit: contextWindow,
      tool_ids: addTools?.map(({ id }) => id),
    };
    return this.client.create(
      async (letta) => (await letta.post<AgentState>("/v1/agents/", { body })).id,
      // The name was free a moment ago.
      async () => (await this.client.page<NamedId>("/v1/agents/", { name }))[0]?.id,
    );
  }

  public async updateAgent({ id }: NamedId, changes: AgentChanges): Promise<void> {
    const { client } = this;
    const path = `/v1/agents/${id}`;
    const live = await client.send((letta) => letta.get<AgentState>(path, { query: { include: ["agent.tags"] } }));
    const body = {
      ...plainSettings(changes),
      ...modelSettings(live, changes),
      tags: changes.tags && [
        ...changes.tags,
        ...live.tags.filter((tag) => isMarkTag(tag) || tag === "git-memory-enabled"),
      ],
    };
    await client.send((letta) => letta.patch(path, { body }));
    for (const tool of changes.removeTools ?? []) {
      await client.send((letta) => letta.agents.tools.detach(tool.id, { agent_id: id }));
    }
    for (const tool of changes.addTools ?? []) {
      await client.send((letta) => letta.agents.tools.attach(tool.id, { agent_id: id }));
    }
  }

  public async usersOf(kind: RemovableKind, { id, agents = [] }: Items[RemovableKind]): Promise<string[]> {
    const ids = (users: readonly NamedId[]): string[] => users.map((user) => user.id);
    if (kind === "archive") return ids(await agentsOfArchive(this.client, id));
    if (kind === "block") return ids(await this.client.list(`/v1/blocks/${id}/agents`, { include: ["agent.tags"] }));
    if (kind === "folder") return this.client.list<string>(`/v1/folders/${id}/agents`);
    // No route names the agents of a tool; the listing that found it counted hidden ones.
    return ids(agents);
  }

  private async remove(request: (letta: Letta) => PromiseLike<unknown>): Promise<void> {
    await this.client.sendUnlessMissing(request);
  }
}

function plainSettings({ name, description, system, embedding, timezone }: AgentChanges): object {
  return { name, description, system, embedding, timezone };
}

/** A new model or window makes the server rebuild all model settings, so the present ones go with it. */
function modelSettings(live: AgentState, { model, contextWindow }: AgentChanges): object {
  if (model === undefined && contextWindow === undefined) return {};
  const { handle, context_window, enable_reasoner, parallel_tool_calls } = live.llm_config;
  const sameProvider = model === undefined || model.split("/")[0] === handle?.split("/")[0];
  return {
    model: model ?? handle,
    context_window_limit: contextWindow ?? context_window,
    model_settings: sameProvider ? { ...live.model_settings, parallel_tool_calls } : undefined,
    reasoning: enable_reasoner,
    max_files_open: live.max_files_open,
    per_file_view_window_char_limit: live.per_file_view_window_char_limit,
  };
}
