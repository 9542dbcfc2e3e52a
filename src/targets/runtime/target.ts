import pLimit from "p-limit";
import type { Change, PlanOptions, Removal, Write } from "../../resources/change";
import type { Live, LiveAgent, World } from "../../resources/live";
import type { AgentMark } from "../../resources/marks";
import { LettaformError, messageOf } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import type { Fleet } from "../../schema/fleet";
import { Backups } from "../backups/backups";
import { withFeatures } from "../features";
import { sendFirstMessage } from "../first-message";
import { type ClaimStore, isAbandoned, withClaim } from "../lock";
import type { TargetOperations } from "../operating/contract";
import { ReadCache } from "../read-cache";
import type { Snapshot } from "../snapshot";
import type { ReadOptions, Target, TargetAddress } from "../target";
import { adaptFleet } from "./adapt";
import { claimStore } from "./claims";
import { RuntimeClient } from "./client";
import { Draft } from "./draft";
import { EmbeddedRuntime } from "./embedded";
import { RuntimeFeatures } from "./features";
import { McpSettings } from "./mcp";
import { AGENTS_READ_AT_ONCE } from "./memory";
import type { RuntimeAgent } from "./protocol";
import { removeProvider, writeProvider } from "./providers";
import { liveAgent, readWorld } from "./read";
import { AgentWriter } from "./write";

export type RuntimeAddress = Exclude<TargetAddress, { kind: "rest" }>;

/** With many more, the runtime's git subprocesses time out. */
const WRITES_AT_ONCE = 4;

/** Letta Code's App Server, remote or embedded. */
export class RuntimeTarget implements Target {
  private readonly inTurn = pLimit(WRITES_AT_ONCE);
  /** A removal makes no commit, and is mostly the reading for its backup. */
  private readonly removals = pLimit(AGENTS_READ_AT_ONCE);
  /** Providers share one file. */
  private readonly oneProvider = pLimit(1);
  private readonly mcp?: McpSettings;
  public readonly writer: AgentWriter;
  public readonly backups: Backups;
  private readonly features: RuntimeFeatures;

  private constructor(
    public readonly address: RuntimeAddress,
    public readonly label: string,
    public readonly client: RuntimeClient,
    public readonly embedded?: EmbeddedRuntime,
  ) {
    this.mcp = embedded && new McpSettings(embedded, client.context);
    this.features = new RuntimeFeatures(client);
    this.writer = new AgentWriter(this, this.mcp, this.features);
    this.backups = new Backups(
      this,
      client.context,
      async (onSecret) => new (await import("./memory-store")).RuntimeMemoryStore(this, onSecret),
    );
  }

  public static async open(address: RuntimeAddress, context: RunContext): Promise<RuntimeTarget> {
    if (address.kind === "runtime") {
      const { url, apiKey: token } = address;
      return new RuntimeTarget(address, url, await RuntimeClient.connect({ url, token, label: url }, context));
    }
    const embedded = await EmbeddedRuntime.open(address.dataFolder, context);
    try {
      const { url, token } = embedded;
      const client = await RuntimeClient.connect({ url, token, label: "the embedded runtime" }, context);
      await connectLocalModel(client);
      return new RuntimeTarget(address, `the embedded runtime (${address.dataFolder})`, client, embedded);
    } catch (error) {
      await embedded.release();
      throw error;
    }
  }

  public adapt(fleet: Fleet, options: PlanOptions): ReturnType<Target["adapt"]> {
    return adaptFleet(fleet, options, this.embedded !== undefined);
  }

  public async read(fleet: Fleet, options: ReadOptions): Promise<World> {
    const { cache = new ReadCache() } = options;
    if (
      !this.embedded &&
      (await cache.once("info", () => this.client.request("app_server_info"))).backend !== "local"
    ) {
      throw new LettaformError(`${this.label} keeps its agents on another Letta server.`, {
        hint: "Deploy to that server, or start the App Server with `--backend local`.",
      });
    }
    const [world, claims] = await Promise.all([
      readWorld(this, this.mcp, fleet, options),
      cache.once("claims", () => this.claimsOn(fleet.stack).list()),
    ]);
    this.backups.heed(fleet, world);
    return { ...world, abandonedClaims: claims.filter(({ claim }) => isAbandoned(claim)).map(({ id }) => id) };
  }

  public write(change: Write): Promise<Live> {
    if (change.kind === "model_provider") return this.oneProvider(() => writeProvider(this.client, change));
    if (change.kind !== "agent") throw notAnAgent(change);
    return withFeatures(this, this.features, change, () =>
      this.inTurn(() => this.backups.before(change).then(() => this.writer.write(change))),
    ).then((agent) => sendFirstMessage(this, change, agent));
  }

  public remove(change: Removal): Promise<void> {
    if (change.kind === "model_provider") return this.oneProvider(() => removeProvider(this.client, change));
    if (change.kind !== "agent") throw notAnAgent(change);
    return this.removals(() => this.backups.before(change).then(() => this.writer.remove(change)));
  }

  public async setMark({ native }: LiveAgent, mark: AgentMark): Promise<LiveAgent> {
    const draft = new Draft(this.client, native as RuntimeAgent, mark);
    await draft.finish(mark.respelled);
    return liveAgent(draft.agent);
  }

  public withLock<T>(stack: string, work: () => Promise<T>): Promise<T> {
    return withClaim(this.claimsOn(stack), `The stack "${stack}"`, this.client.context, work);
  }

  public claimsOn(stack: string): ClaimStore {
    return claimStore(this.client, `stack:${stack}`);
  }

  public async clearClaims(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map(claimStore(this.client, "").withdraw));
  }

  public async snapshot(agentIds: readonly string[]): Promise<Snapshot> {
    return (await import("./snapshot")).readSnapshot(this, this.mcp, agentIds);
  }

  public async operations(): Promise<TargetOperations> {
    return (await import("./operations")).runtimeOperations(this);
  }

  public async close(): Promise<void> {
    await this.client.close();
    await this.embedded?.release();
  }
}

function notAnAgent({ kind, name }: Change): Error {
  return new Error(`The runtime holds only agents; the ${kind} "${name}" should have been folded into them by adapt.`);
}

/** The runtime reads other providers from its environment, but an OpenAI-compatible one only from its store. */
async function connectLocalModel(client: RuntimeClient): Promise<void> {
  const { env, emit } = client.context;
  const baseUrl = env.OPENAI_COMPATIBLE_BASE_URL;
  if (!baseUrl) return;
  const fields = { baseUrl, apiKey: env.OPENAI_COMPATIBLE_API_KEY || undefined };
  try {
    await client.request("connect_provider", { target: "local", provider_id: "openai-compatible", fields });
  } catch (error) {
    // Deploying needs no model.
    const message = `OPENAI_COMPATIBLE_BASE_URL is not in use. ${messageOf(error)}`;
    emit({ type: "diagnostic", diagnostic: { severity: "warning", message } });
  }
}
