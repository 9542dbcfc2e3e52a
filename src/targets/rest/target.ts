// Letta Cloud and the self-hosted server.
import type { PlanOptions, Removal, Write } from "../../resources/change";
import type { Live, LiveAgent, LiveFolder, World } from "../../resources/live";
import type { AgentMark } from "../../resources/marks";
import { LettaformError } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { DEFAULT_STACK, type Desired, type Fleet, ofKind } from "../../schema/fleet";
import { Backups } from "../backups/backups";
import { withFeatures } from "../features";
import { sendFirstMessage } from "../first-message";
import { type ClaimStore, withClaim } from "../lock";
import type { TargetOperations } from "../operating/contract";
import { SharedLock } from "../shared-lock";
import type { Snapshot } from "../snapshot";
import type { ReadOptions, Target } from "../target";
import { adaptFleet } from "./adapt";
import { removeAgent, setAgentMark, writeAgent } from "./agents";
import { removeArchive, writeArchive } from "./archives";
import { removeAttachment, writeAttachment } from "./attachments";
import { removeBlock, writeBlock } from "./blocks";
import { type RestAddress, RestClient } from "./client";
import { toFile, toFolder } from "./convert";
import { RestFeatures } from "./features";
import { listFiles } from "./folder-files";
import { removeFolder, writeFolder } from "./folders";
import type { Handlers } from "./handlers";
import { removeMcpServer, writeMcpServer } from "./mcp-servers";
import { removeProvider, writeProvider } from "./providers";
import { readAhead } from "./read-ahead";
import { readWhole } from "./reading";
import { ReadingClient } from "./reading-client";
import { claimStore, deleteBlock } from "./records";
import { removeRepository, writeRepository } from "./repositories";
import { removeTool, writeTool } from "./tools";

export class RestTarget implements Target, Handlers {
  public readonly client: RestClient;
  public readonly label: string;
  public readonly backups: Backups;
  public readonly toolsLock: SharedLock;
  /** The folders that have been declared to this target, by stack and name. */
  private readonly declaredFolders = new Map<string, Desired<"folder">>();
  /** The stack last read. */
  private stack = DEFAULT_STACK;
  private readonly readings = new WeakMap<World, ReadingClient>();
  /** Holds the answers that were asked for ahead of the next reading. */
  private ahead?: ReadingClient;
  private last?: ReadingClient;
  private readonly renewals = new Map<string, Promise<void>>();

  public constructor(
    public readonly address: RestAddress,
    context: RunContext,
  ) {
    this.client = new RestClient(address, context);
    const project = address.projectId ?? address.project;
    this.label = project ? `${address.url} (project ${project})` : address.url;
    this.backups = new Backups(
      this,
      context,
      async (onSecret) => new (await import("./memory-store")).RestMemoryStore(this.client, onSecret),
    );
    this.toolsLock = new SharedLock(
      claimStore(this.client, "tools", () => this.stack),
      "The server's list of tools",
      context,
      this.label,
    );
  }

  public adapt(fleet: Fleet, options: PlanOptions): ReturnType<Target["adapt"]> {
    return adaptFleet(fleet, options, this.client);
  }

  public async read(fleet: Fleet, options: ReadOptions): Promise<World> {
    for (const folder of ofKind(fleet.resources, "folder"))
      this.declaredFolders.set(`${fleet.stack}/${folder.name}`, folder);
    // Readings that share answers share the client too, which alone can ask for them all again.
    const { cache } = options;
    const shared = cache && (await cache.once("client", async () => new ReadingClient(this.client, cache)));
    const first = shared ?? (this.ahead?.isRecent() ? this.ahead : new ReadingClient(this.client));
    this.ahead = undefined;
    const [world, client] = await readWhole(first, fleet, options);
    this.backups.heed(fleet, world);
    // Memory files are read with git, which the client does not see.
    if (!ofKind(world.objects, "agent").some(({ files }) => files?.length)) this.readings.set(world, client);
    if (options.cache) return world;
    this.renewals.clear();
    this.stack = fleet.stack;
    this.last = client;
    return world;
  }

  public readAhead(stack: string): Promise<void> {
    this.ahead = new ReadingClient(this.client);
    return readAhead(this.ahead, stack);
  }

  public keepReading(): void {
    this.ahead = this.last;
  }

  public async stillHolds(world: World): Promise<boolean> {
    return (await this.readings.get(world)?.stillHolds()) ?? false;
  }

  public async write(change: Write): Promise<Live> {
    await this.backups.before(change);
    switch (change.kind) {
      case "agent":
        return withFeatures(this, new RestFeatures(this.client), change, () => writeAgent(this, change)).then((agent) =>
          sendFirstMessage(this, change, agent),
        );
      case "block":
        return writeBlock(this.client, change.work);
      case "folder":
        return (this.client.isCloud ? writeRepository : writeFolder)(this.client, change);
      case "archive":
        return writeArchive(this.client, change);
      case "tool":
        return writeTool(this, change);
      case "mcp_server":
        return writeMcpServer(this, change);
      case "model_provider":
        return writeProvider(this.client, change);
      case "attachment":
        return writeAttachment(this, change);
    }
  }

  public async remove(change: Removal): Promise<void> {
    await this.backups.before(change);
    switch (change.kind) {
      case "agent":
        return removeAgent(this, change);
      case "block":
        return removeBlock(this.client, change);
      case "folder":
        return (this.client.isCloud ? removeRepository : removeFolder)(this.client, change);
      case "archive":
        return removeArchive(this.client, change);
      case "tool":
        return removeTool(this, change);
      case "mcp_server":
        return removeMcpServer(this.client, change);
      case "model_provider":
        return removeProvider(this.client, change);
      case "attachment":
        return removeAttachment(this, change);
    }
  }

  public setMark(agent: LiveAgent, mark: AgentMark): Promise<LiveAgent> {
    return setAgentMark(this.client, agent.id, mark);
  }

  public withLock<T>(stack: string, work: () => Promise<T>): Promise<T> {
    return withClaim(this.claimsOn(stack), `The stack "${stack}"`, this.client.context, work);
  }

  public claimsOn(stack: string): ClaimStore {
    return claimStore(this.client, `stack:${stack}`, () => stack);
  }

  public async clearClaims(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map((id) => deleteBlock(this.client, id)));
  }

  public async snapshot(agentIds: readonly string[]): Promise<Snapshot> {
    return (await import("./snapshot")).readSnapshot(this.client, agentIds);
  }

  public async operations(): Promise<TargetOperations> {
    return (await import("./operations")).restOperations(this.client, this.backups);
  }

  public close(): Promise<void> {
    return this.toolsLock.released();
  }

  public readonly renewFiles = (folderId: string): Promise<void> => {
    if (!this.renewals.has(folderId)) this.renewals.set(folderId, this.uploadAgain(folderId));
    return this.renewals.get(folderId) as Promise<void>;
  };

  private async uploadAgain(folderId: string): Promise<void> {
    const live: LiveFolder = toFolder(await this.client.send((letta) => letta.folders.retrieve(folderId)));
    const desired = live.mark && this.declaredFolders.get(`${live.mark.stack}/${live.mark.name}`);
    if (!desired || !live.mark) {
      throw new LettaformError(`The server cannot attach the folder "${live.name}" to an agent that had it before.`, {
        hint: "Have the folder's owner upload its files again, then deploy again.",
      });
    }
    const files = (await listFiles(this.client, folderId)).map(toFile);
    const upload = (desired.spec.files ?? []).map((file) => ({
      file,
      replaces: files.filter(({ name }) => name === file.name),
    }));
    const mark = {
      ...live.mark,
      files: Object.fromEntries(upload.map(({ file }) => [file.name, { id: "", hash: "" }])),
    };
    const { name } = desired;
    await writeFolder(this.client, {
      kind: "folder",
      action: "update",
      name,
      desired,
      live,
      mark,
      work: { upload, remove: [] },
      differences: [],
      losses: [],
    });
  }
}
