import type { FleetConfig } from "./fleet";
import type { ProviderConfig } from "./resources";

export interface StackOutput {
  /** Its strings may hold pending ids. */
  readonly value: unknown;
  readonly sensitive: boolean;
}

/** A synthesized stack that the native engine can deploy, with its expressions evaluated. */
export interface NativeStack {
  readonly provider: ProviderConfig;
  readonly fleet: FleetConfig;
  readonly outputs: Readonly<Record<string, StackOutput>>;
}
