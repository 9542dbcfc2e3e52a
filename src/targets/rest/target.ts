import type { PlanOptions, Removal, Write } from "../../resources/change";
import type { Live, World } from "../../resources/live";
import type { RunContext } from "../../schema/events";
import type { Fleet } from "../../schema/fleet";
import type { TargetOperations } from "../operating/contract";
import type { Target } from "../target";
import { type RestAddress, RestClient } from "./client";

export class RestTarget implements Target {
  public readonly client: RestClient;
  public readonly label: string;

  public constructor(
    public readonly address: RestAddress,
    context: RunContext,
  ) {
    this.client = new RestClient(address, context);
    this.label = address.url;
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
    return (await import("./operations")).restOperations(this.client);
  }

  public async close(): Promise<void> {}
}
