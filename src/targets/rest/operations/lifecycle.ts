import type Letta from "@letta-ai/letta-client";
import type { NamedId } from "../../../resources/live";
import { LettaformError, messageOf } from "../../../schema/diagnostics";
import type { AgentChanges, Lifecycle, NewAgent, RemovableKind } from "../../operating/contract";
import type { Items } from "../../operating/items";
import { noneIfGone, type RestClient } from "../client";
import { type AgentState, toAgent } from "../convert";
import { withoutMarkTags } from "../marks";
import { modelBody } from "../model-settings";
import { agentsUsing } from "../users";
import type { RestArchives } from "./archives";
import { copyAgent, copyBlock, copyFolder } from "./copies";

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
    const { name, model, embedding, tags, contextWindow, addTools } = agent;
    const body = {
      ...plainSettings(agent),
      model,
      tags,
      context_window_limit: contextWindow,
      tool_ids: addTools?.map(({ id }) => id),
    };
    return this.client
      .create(
        async (letta) => (await letta.post<AgentState>("/v1/agents/", { body })).id,
        // The name was free a moment ago.
        async () => (await this.client.page<NamedId>("/v1/agents/", { name }))[0]?.id,
      )
      .catch((error: unknown) => {
        const handle = [model, embedding].find((each) => messageOf(error).includes(`Handle ${each} not found`));
        if (!handle) throw error;
        throw new LettaformError(`The server has no model "${handle}".`, { hint: "See `lettaform get models`." });
      });
  }

  public async updateAgent({ id }: NamedId, changes: AgentChanges): Promise<void> {
    const { client } = this;
    const path = `/v1/agents/${id}`;
    const live = await client.send((letta) => letta.get<AgentState>(path, { query: { include: ["agent.tags"] } }));
    const ofUser = withoutMarkTags(live.tags);
    const body = {
      ...plainSettings(changes),
      ...(await modelBody(client, { model: changes.model, context_window: changes.contextWindow }, toAgent(live))),
      tags: changes.tags && [
        ...changes.tags,
        ...live.tags.filter((tag) => !ofUser.includes(tag) || tag === "git-memory-enabled"),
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
    if (kind === "archive" || kind === "block" || kind === "folder")
      return agentsUsing(this.client, kind, id).catch(noneIfGone);
    // No route names the agents of a tool; the listing that found it counted hidden ones.
    return agents.map((agent) => agent.id);
  }

  private async remove(request: (letta: Letta) => PromiseLike<unknown>): Promise<void> {
    await this.client.sendUnlessMissing(request);
  }
}

function plainSettings({ name, description, system, embedding, timezone }: AgentChanges): object {
  return { name, description, system, embedding, timezone };
}
