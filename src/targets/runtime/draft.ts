import type { AgentMark } from "../../resources/marks";
import type { Entry } from "../memory-files";
import type { RuntimeClient } from "./client";
import type { RuntimeAgent } from "./protocol";
import { type BlockEntry, manifestOf, markTags, withoutMarks } from "./tags";

/** An agent's marks while a deploy changes it. Every save but the last says that the deploy is unfinished. */
export class Draft {
  /** By key. */
  public readonly blocks: Map<string, BlockEntry>;
  /** By path. */
  public readonly files: Map<string, Entry>;
  /** The named tools of each server. */
  public readonly mcpServers: Map<string, readonly string[]>;

  public constructor(
    private readonly client: RuntimeClient,
    public agent: RuntimeAgent,
    private readonly mark: AgentMark,
  ) {
    const { blocks, files, mcpServers } = manifestOf(agent);
    this.blocks = new Map(blocks.map((entry) => [entry.key, entry]));
    this.files = new Map(files.map((entry) => [entry.path, entry]));
    this.mcpServers = new Map(mcpServers.map(({ name, tools }) => [name, tools]));
  }

  /** `body` changes other fields in the same write. */
  public save(body: object = {}, retag?: (tags: string[]) => string[]): Promise<void> {
    return this.store({ ...this.mark, unfinished: true }, body, retag);
  }

  /** Call it once every entry's file has been committed. */
  public finish(respelled: AgentMark["respelled"]): Promise<void> {
    for (const [key, entry] of this.blocks) this.blocks.set(key, { ...entry, pending: undefined });
    for (const [path, entry] of this.files) this.files.set(path, { ...entry, pending: undefined });
    return this.store({ ...this.mark, respelled }, {});
  }

  private async store(mark: AgentMark, body: object, retag = (tags: string[]): string[] => tags): Promise<void> {
    const agent_id = this.agent.id;
    const manifest = {
      blocks: [...this.blocks.values()],
      files: [...this.files.values()],
      mcpServers: [...this.mcpServers].map(([name, tools]) => ({ name, tools })),
    };
    // An update replaces all tags, and others may have added theirs since the last look.
    const { agent } = await this.client.request("agent_retrieve", { agent_id });
    const tags = [...new Set(retag(withoutMarks(agent.tags))), ...markTags(mark, manifest)];
    this.agent = (await this.client.request("agent_update", { agent_id, body: { ...body, tags } })).agent;
  }
}
