import type { NamedId } from "../../../resources/live";
import type { AgentChanges, Lifecycle, NewAgent, NoteCopying } from "../../operating/contract";
import { recompile } from "../agents";
import { INDEX_FILE } from "../block-file";
import { joinPrompt, splitPrompt, stockPrompt } from "../instructions";
import { AgentMemory, plainPath } from "../memory";
import { liveAgent } from "../read";
import { modelSettingsOf, settingsOf } from "../settings";
import { RUNTIME_TAGS } from "../tags";
import type { RuntimeTarget } from "../target";
import { KEPT_FOLDER } from "../write-memory";
import { usersTags } from "./inventory";
import { isBlockPath, MemoryView } from "./memory-items";

export class RuntimeLifecycle implements Lifecycle {
  public readonly copiers: Lifecycle["copiers"] = { agent: (source, name) => this.copyAgent(source, name) };
  public readonly removers: Lifecycle["removers"] = { agent: (id) => this.removeAgent(id) };

  public constructor(private readonly connection: RuntimeTarget) {}

  public async createAgent(agent: NewAgent): Promise<string> {
    this.noteMeaningless(agent);
    const { name, description, model, tags = [], contextWindow } = agent;
    const system = await this.prompt(agent.system, true);
    const model_settings = modelSettingsOf({ context_window: contextWindow });
    const body = { name, description, model, tags: [...tags, ...RUNTIME_TAGS], system, model_settings };
    return (await this.connection.client.request("agent_create", { body })).agent.id;
  }

  public async updateAgent({ id: agent_id }: NamedId, changes: AgentChanges): Promise<void> {
    this.noteMeaningless(changes);
    const { client } = this.connection;
    const { agent } = await client.request("agent_retrieve", { agent_id });
    const { name, description, model, contextWindow } = changes;
    // A new model resets the settings, even those sent with it.
    const movesModel = model !== undefined && model !== agent.model;
    if (movesModel) await client.request("agent_update", { agent_id, body: { model } });
    const { temperature, reasoning, max_tokens, context_window } = settingsOf(agent);
    const { withInstructions = true } = splitPrompt(agent.system);
    const body = {
      name,
      description,
      system: changes.system === undefined ? undefined : await this.prompt(changes.system, withInstructions),
      tags: changes.tags && [...changes.tags, ...agent.tags.filter((tag) => !usersTags(agent).includes(tag))],
      model_settings: modelSettingsOf({
        ...(movesModel && { temperature, reasoning, max_tokens }),
        context_window: contextWindow ?? (movesModel ? context_window : undefined),
      }),
    };
    await client.request("agent_update", { agent_id, body });
  }

  public async usersOf(): Promise<string[]> {
    return [];
  }

  public async copyNotes(source: NamedId, copy: NamedId, { isNew, except }: NoteCopying): Promise<void> {
    const { agent } = await this.connection.client.request("agent_retrieve", { agent_id: source.id });
    const from = new MemoryView(this.connection, agent);
    const to = new AgentMemory(this.connection, copy.id);
    const files = from.manifest.files.filter(({ kept }) => !kept);
    const deployed = new Set([...from.manifest.blocks, ...files].map(({ path }) => path));
    const seeded = new Set([INDEX_FILE, ...files.flatMap(({ path, owner }) => (owner === "agent" ? path : []))]);
    const paths: string[] = [];
    for (const path of (await from.paths()).filter((each) => !except.includes(each))) {
      if (deployed.has(path) && !seeded.has(path)) continue;
      const held = await to.read(path);
      const outdated = isNew && seeded.has(path) && held && !(await from.memory.read(path))?.equals(held);
      if (!held || outdated) paths.push(path);
    }
    if (paths.length > 0) await this.copyFiles(from.memory, to, paths);
  }

  private async copyFiles(from: AgentMemory, to: AgentMemory, paths: readonly string[]): Promise<void> {
    // The runtime takes a folder's files only once it has the folder's index.
    const rank = (path: string): number => 2 * path.split("/").length - (path.endsWith(INDEX_FILE) ? 1 : 0);
    for (const path of paths.toSorted((a, b) => rank(a) - rank(b))) {
      const content = await from.read(path);
      if (!content) continue;
      const committed = isBlockPath(path) ? await from.committedUnder(path, content.toString()) : undefined;
      if (committed !== undefined) await to.putDraft(plainPath(path), committed, content);
      else await to.putBack(plainPath(path), content, await from.isExecutable(path));
    }
    await recompile(this.connection.client, to.agentId);
  }

  private async copyAgent(source: NamedId, name: string): Promise<string> {
    const { client } = this.connection;
    const { agent } = await client.request("agent_retrieve", { agent_id: source.id });
    const { description, system, model, model_settings, compaction_settings } = agent;
    const from = new AgentMemory(this.connection, source.id);
    const paths = (await from.listAll()).filter((path) => !path.startsWith(`${KEPT_FOLDER}/`));
    const tags = [...usersTags(agent), ...RUNTIME_TAGS];
    const body = { name, description, system, model, model_settings, compaction_settings, tags };
    const { id } = (await client.request("agent_create", { body })).agent;
    try {
      await this.copyFiles(from, new AgentMemory(this.connection, id), paths);
      return id;
    } catch (error) {
      await this.removeAgent(id);
      throw error;
    }
  }

  /** As a deploy does it, with the agent's schedules, secrets and MCP servers. */
  private async removeAgent(agent_id: string): Promise<void> {
    const { agent } = await this.connection.client.request("agent_retrieve", { agent_id });
    const { mcpServers } = new MemoryView(this.connection, agent).manifest;
    const live = { ...liveAgent({ ...agent, tags: [] }), mcpServers };
    await this.connection.writer.remove({
      kind: "agent",
      action: "delete",
      name: agent.name,
      live,
      differences: [],
      losses: [],
    });
  }

  private prompt(text: string | undefined, withInstructions: boolean): Promise<string> {
    return joinPrompt({ text, withInstructions }, () => stockPrompt(this.connection));
  }

  private noteMeaningless({ embedding, timezone }: AgentChanges): void {
    for (const [setting, value] of Object.entries({ "embedding model": embedding, "time zone": timezone })) {
      if (value === undefined) continue;
      const message = `An agent on the runtime has no ${setting}; it is ignored.`;
      this.connection.client.context.emit({ type: "diagnostic", diagnostic: { severity: "notice", message } });
    }
  }
}
