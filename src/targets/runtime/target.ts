import type { PlanOptions, Removal, Write } from "../../resources/change";
import type { Live, World } from "../../resources/live";
import { messageOf } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import type { Fleet } from "../../schema/fleet";
import type { TargetOperations } from "../operating/contract";
import type { Target, TargetAddress } from "../target";
import { RuntimeClient } from "./client";
import { EmbeddedRuntime } from "./embedded";

export type RuntimeAddress = Exclude<TargetAddress, { kind: "rest" }>;

/** Letta Code's App Server, remote or embedded. */
export class RuntimeTarget implements Target {
  private constructor(
    public readonly address: RuntimeAddress,
    public readonly label: string,
    public readonly client: RuntimeClient,
    public readonly embedded?: EmbeddedRuntime,
  ) {}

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

  public adapt(fleet: Fleet): ReturnType<Target["adapt"]> {
    return { fleet, diagnostics: [] };
  }

  public read(_fleet: Fleet, _options: PlanOptions): Promise<World> {
    throw new Error("not built yet");
  }

  public write(_change: Write): Promise<Live> {
    throw new Error("not built yet");
  }

  public remove(_change: Removal): Promise<void> {
    throw new Error("not built yet");
  }

  public withLock<T>(_stack: string, work: () => Promise<T>): Promise<T> {
    return work();
  }

  public async operations(): Promise<TargetOperations> {
    return (await import("./operations")).runtimeOperations(this);
  }

  public async close(): Promise<void> {
    await this.client.close();
    await this.embedded?.release();
  }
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
