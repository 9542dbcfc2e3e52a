// Creates, changes and removes agents.

import { respellings } from "../../resources/agent-settings";
import type { Removal, Write } from "../../resources/change";
import type { LiveAgent } from "../../resources/live";
import { changedSincePlan } from "../memory-files";
import { recompile } from "./agents";
import { blockPath, blockStem, EMPTY_INDEX, INDEX_FILE, parseBlock, renderBlock } from "./block-file";
import { isAgentGone } from "./client";
import type { Connection } from "./disk";
import { Draft } from "./draft";
import type { RuntimeFeatures } from "./features";
import { joinPrompt, splitPrompt, stockPrompt } from "./instructions";
import type { McpSettings } from "./mcp";
import { AgentMemory } from "./memory";
import type { RuntimeAgent } from "./protocol";
import { liveAgent } from "./read";
import { bodyOf, modelSettingsOf, settingsOf } from "./settings";
import { EMPTY_MANIFEST, MERGING_TAG, markTags, RUNTIME_TAGS, withoutMarks } from "./tags";
import { MemoryWriter, newBlockEntry, placeOf } from "./write-memory";

export class AgentWriter {
  private stock?: Promise<string>;

  public constructor(
    private readonly connection: Connection,
    private readonly mcp: McpSettings | undefined,
    private readonly features: RuntimeFeatures,
  ) {}

  public async write(change: Write<"agent">): Promise<LiveAgent> {
    const { live, work, desired } = change;
    if (live && work.merge) return this.merge(change, live);
    const { setMcpServers = [], removeMcpServers = [] } = work.harness ?? {};
    for (const [name, server] of setMcpServers) await this.mcp?.check(name, server);

    const draft = live ? await this.update(change, live) : await this.create(change);
    const { id } = draft.agent;
    const memory = new MemoryWriter(new AgentMemory(this.connection, id), draft);
    const unfinished = live?.mark?.unfinished;
    const blocks = live ? work.writeBlocks.length + work.deleteBlocks.length : 0;
    const files = (work.files?.write.length ?? 0) + (work.files?.remove.length ?? 0);
    if (unfinished) await memory.finishEarlierWork();
    else if (live && blocks + files > 0) await memory.ensureIndex();
    if (live) await memory.writeBlocks(work);
    if (work.files) await memory.writeFiles(work.files);
    if (unfinished || blocks + files > 0) await recompile(this.connection.client, id);

    if (setMcpServers.length + removeMcpServers.length > 0) {
      for (const [name, { tools }] of setMcpServers) draft.mcpServers.set(name, tools);
      await draft.save();
      await this.mcp?.change(id, setMcpServers, removeMcpServers);
      for (const name of removeMcpServers) draft.mcpServers.delete(name);
    }
    await draft.finish(respellings(desired.spec, settingsOf(draft.agent)));
    return liveAgent(draft.agent);
  }

  public async remove({ action, live }: Removal<"agent">): Promise<void> {
    const { client } = this.connection;
    const agent_id = live.id;
    try {
      const { agent } = await client.request("agent_retrieve", { agent_id });
      if (action !== "delete") {
        await client.request("agent_update", { agent_id, body: { tags: withoutMarks(agent.tags) } });
        return;
      }
      // The runtime would leave all of these behind.
      await client.request("cron_delete_all", { agent_id });
      const unset = [...(await this.features.secrets(agent_id)).keys()];
      if (unset.length > 0) await this.features.changeSecrets(agent_id, [], unset);
      const servers = live.mcpServers?.map(({ name }) => name) ?? [];
      if (servers.length > 0) await this.mcp?.change(agent_id, [], servers);
      await client.request("agent_delete", { agent_id });
    } catch (error) {
      if (!isAgentGone(error)) throw error;
    }
  }

  /** One request makes the agent, its marks and its blocks. It is not atomic, so the mark says unfinished. */
  private async create({ desired: { spec }, mark, work }: Write<"agent">): Promise<Draft> {
    const { client } = this.connection;
    const blocks = work.writeBlocks.map((write) => newBlockEntry(write, () => false));
    const body = {
      ...bodyOf(work.settings),
      system: await this.prompt(spec.system_prompt, spec.memory_instructions),
      tags: [
        ...new Set([...(work.tags ?? []), ...RUNTIME_TAGS]),
        ...markTags({ ...mark, unfinished: true }, { ...EMPTY_MANIFEST, blocks }),
      ],
      memory_blocks: work.writeBlocks.map(({ fields: { label = "", value, description } }) => ({
        label: blockStem(label),
        value,
        description,
      })),
    };
    return new Draft(client, (await client.request("agent_create", { body })).agent, mark);
  }

  private async update({ action, desired: { spec }, mark, work }: Write<"agent">, live: LiveAgent): Promise<Draft> {
    const agent = live.native as RuntimeAgent;
    const draft = new Draft(this.connection.client, agent, mark);
    if (action === "adopt") {
      // Of what the default stack had, a block that the code does not declare is nobody's from now on.
      const claimed = work.writeBlocks.flatMap((write) => (write.live ? [placeOf(write.live).key] : []));
      for (const { key, kept } of draft.blocks.values()) if (!kept && !claimed.includes(key)) draft.blocks.delete(key);
    }
    const { settings, harness, tags = live.tags } = work;
    const newPrompt = settings.system_prompt !== undefined || harness?.memoryInstructions !== undefined;
    const { system_prompt: text = splitPrompt(agent.system).text } = settings;
    const system = newPrompt ? await this.prompt(text ?? undefined, spec.memory_instructions) : undefined;
    const gone = live.tags.filter((tag) => !tags.includes(tag) && !RUNTIME_TAGS.includes(tag));
    const added = tags.filter((tag) => !live.tags.includes(tag));
    await draft.save({ ...bodyOf(settings), system }, (held) => [
      ...held.filter((tag) => !gone.includes(tag)),
      ...added,
    ]);
    if (settings.model !== undefined) {
      // A new model resets these, even the ones sent with it.
      const { temperature, reasoning } = live.settings;
      await draft.save({
        model_settings: modelSettingsOf({ temperature, reasoning, ...spec, ...settings } as typeof settings),
      });
    }
    return draft;
  }

  /** Merges a template into an agent, and leaves its marks as they are. */
  private async merge({ work }: Write<"agent">, live: LiveAgent): Promise<LiveAgent> {
    const { client } = this.connection;
    const { settings, tags = [], writeBlocks } = work;
    const agent_id = live.id;
    const update = async (body: object): Promise<RuntimeAgent> =>
      (await client.request("agent_update", { agent_id, body })).agent;
    const held = (await client.request("agent_retrieve", { agent_id })).agent.tags.filter((tag) => tag !== MERGING_TAG);
    const merged = [...new Set([...held, ...tags])];
    const { system_prompt } = settings;
    const system = system_prompt == null ? undefined : await this.prompt(system_prompt, live.memoryInstructions);
    await update({ ...bodyOf(settings), system, tags: [...merged, MERGING_TAG] });
    const memory = new AgentMemory(this.connection, agent_id);
    if (writeBlocks.length > 0 && !(await memory.read(INDEX_FILE))) await memory.write(INDEX_FILE, EMPTY_INDEX);
    for (const { live: block, fields } of writeBlocks) {
      const label = fields.label ?? block?.name ?? "";
      const path = block ? placeOf(block).path : blockPath(label);
      const before = parseBlock(label, (await memory.readText(path)) ?? "");
      if (before.value !== (block?.value ?? "")) throw changedSincePlan(path);
      const { value = before.value, description = before.description } = fields;
      await memory.write(path, renderBlock(label, { value, description }));
    }
    // A new model resets these, even the ones sent with it.
    const { temperature, reasoning } = live.settings;
    if (settings.model) await update({ model_settings: modelSettingsOf({ temperature, reasoning, ...settings }) });
    await recompile(client, agent_id);
    return liveAgent(await update({ tags: merged }));
  }

  private prompt(text: string | undefined, withInstructions = true): Promise<string> {
    return joinPrompt({ text, withInstructions }, () => {
      this.stock ??= stockPrompt(this.connection);
      return this.stock;
    });
  }
}
