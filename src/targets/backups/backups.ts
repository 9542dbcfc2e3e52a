// Saves what an agent may have written, just before anything destroys it. Whatever throws here stops that change.
import { type Change, isWrite } from "../../resources/change";
import type { LiveAgent, LiveBlock, LiveMemoryFile, NamedId, World } from "../../resources/live";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { type Fleet, isCanaryStack } from "../../schema/fleet";
import type { Target } from "../target";
import { Censor } from "./censor";
import { BackupFolder } from "./folder";
import { type HeldBlock, type HeldFile, isPristine, type MemoryStore, type SecretSink, toHeldBlock } from "./holdings";

export class Backups {
  public readonly censor: Censor;
  public readonly folder: BackupFolder;
  private current?: Promise<MemoryStore>;
  /** The blocks and archives that were saved with the agent that had them. */
  private readonly savedWithAgent = new Set<string>();

  public constructor(
    { label, address }: Pick<Target, "label" | "address">,
    context: RunContext,
    private readonly open: (onSecret: SecretSink) => Promise<MemoryStore>,
  ) {
    this.censor = new Censor(context.env, "apiKey" in address ? address.apiKey : undefined);
    this.folder = new BackupFolder(context, label, this.censor);
  }

  /** A store remembers the marks that it has listed, so each piece of work opens its own. */
  public openStore(): Promise<MemoryStore> {
    return this.open(this.censor.add);
  }

  /** Call it with every reading that is planned on. */
  public heed(fleet: Fleet, world: World): void {
    this.current = undefined;
    this.censor.heed(fleet, world);
  }

  /** It goes by what the change writes, not by its `losses`: an agent may have written since the plan. */
  public before(change: Change): Promise<void> {
    return orRefuse(async () => {
      const { live, action } = change;
      if (isCanaryStack(live?.mark?.stack ?? "")) return;
      if (action === "delete" && live.kind === "agent") return this.saveAgent(live.id, live);
      if (action === "delete" && live.kind === "archive") return this.saveArchive(live.id);
      if (action === "delete" && live.kind === "block") return this.saveIfWritten(live, "deleted");
      if (!isWrite(change)) return;
      if (change.kind === "block" && change.live && change.work.fields.value !== undefined) {
        return this.saveIfWritten(change.live, "overwritten");
      }
      if (change.kind !== "agent") return;
      const { writeBlocks, deleteBlocks, files } = change.work;
      // Where a block is a file, a new description rewrites all of it.
      const rewritten = writeBlocks.filter(
        ({ fields }) => fields.value !== undefined || (fields.description !== undefined && change.live?.files),
      );
      const blocks = [...deleteBlocks, ...rewritten.flatMap((write) => write.live ?? [])];
      const replaced = files?.write.flatMap((write) => (write.content === undefined ? [] : (write.live ?? []))) ?? [];
      if (change.live) return this.saveParts(change.live, blocks, [...(files?.remove ?? []), ...replaced]);
      for (const block of blocks) await this.saveIfWritten(block, "overwritten");
    });
  }

  /** For deletions by hand. `users` are the agents that had the object when it was listed. */
  public beforeDeleting(kind: string, id: string, users: number): Promise<void> {
    return orRefuse(async () => {
      if (kind === "agent") await this.saveAgent(id);
      if (kind === "archive") await this.saveArchive(id);
      if (kind !== "block" || (users <= 1 && this.savedWithAgent.has(id))) return;
      const block = await (await this.store()).shared?.readBlock({ id });
      if (block) await this.folder.saveBlock(block, "deleted");
    });
  }

  public beforeReset({ id }: NamedId): Promise<void> {
    return orRefuse(async () => {
      const store = await this.store();
      const [agent, read] = await Promise.all([store.readAgent(id), store.readTranscripts(id)]);
      if (!agent) return;
      const { name, mark } = agent;
      // A reset leaves memory alone, and so must the restore of its backup.
      const transcripts = read.map((transcript) => ({ ...transcript, blocks: undefined }));
      await this.folder.saveAgent({ id, name, mark, blocks: [], files: [], transcripts }, "reset");
    });
  }

  private store(): Promise<MemoryStore> {
    this.current ??= this.openStore();
    return this.current;
  }

  private async saveAgent(id: string, planned?: LiveAgent): Promise<void> {
    const store = await this.store();
    // Memory last: a long history takes a while.
    const transcripts = await store.readTranscripts(id, true);
    const agent = await store.readAgent(id, planned);
    if (!agent) return;
    await this.folder.saveAgent({ ...agent, transcripts }, "deleted");
    for (const block of agent.blocks) this.savedWithAgent.add(block.id);
    // Passages are best listed through an agent, and this is the last chance.
    if (agent.archive && (await store.shared?.usersOf("archive", agent.archive))?.length === 1) {
      await this.saveArchive(agent.archive);
      this.savedWithAgent.add(agent.archive);
    }
  }

  private async saveArchive(id: string): Promise<void> {
    if (this.savedWithAgent.has(id)) return;
    const archive = await (await this.store()).shared?.readArchive({ id });
    if (archive) await this.folder.saveArchive(archive, "deleted");
  }

  private async saveIfWritten(planned: LiveBlock, reason: string): Promise<void> {
    if (!isAtRisk(planned)) return;
    const block = await (await this.store()).shared?.readBlock({ id: planned.id });
    if (block && isWritten(block)) await this.folder.saveBlock({ ...block, seed: planned.seed }, reason);
  }

  private async saveParts(agent: LiveAgent, planned: LiveBlock[], plannedFiles: LiveMemoryFile[]): Promise<void> {
    const atRisk = planned.filter(isAtRisk);
    if (atRisk.length + plannedFiles.length === 0) return;
    const now = await (await this.store()).reread(agent, atRisk, plannedFiles);
    // The plan may have seen a committed text that the file on disk no longer shows.
    const blocks = atRisk.flatMap(
      (block) => [now.blocks.find(({ id }) => id === block.id), toHeldBlock(block)].find(isWritten) ?? [],
    );
    const files = now.files.filter(isWritten);
    if (blocks.length + files.length === 0) return;
    const { id, name, mark } = agent;
    await this.folder.saveAgent({ id, name, mark, blocks, files, transcripts: [] }, "overwritten");
  }
}

function isWritten(item: HeldBlock | HeldFile | undefined): boolean {
  return item !== undefined && !item.missing && !isPristine(item);
}

/** No agent can write to a read-only block, so the plan's reading of it stands. */
function isAtRisk(block: LiveBlock): boolean {
  return !block.readOnly || isWritten(block);
}

async function orRefuse(save: () => Promise<void>): Promise<void> {
  try {
    await save();
  } catch (error) {
    throw new LettaformError(`It was left as it is, since its backup failed. ${messageOf(error)}`, { cause: error });
  }
}
