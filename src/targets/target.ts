import type { PlanOptions, Removal, Write } from "../resources/change";
import type { Live, World } from "../resources/live";
import type { Diagnostic } from "../schema/diagnostics";
import type { Fleet } from "../schema/fleet";
import type { Backups } from "./backups/backups";
import type { ClaimStore } from "./lock";
import type { TargetOperations } from "./operating/contract";
import type { ReadCache } from "./read-cache";
import type { Snapshot } from "./snapshot";

/** Where to connect, once flags, props, environment and remotes have been weighed. */
export type TargetAddress =
  | {
      readonly kind: "rest";
      readonly url: string;
      readonly apiKey?: string;
      readonly projectId?: string;
      readonly project?: string;
    }
  | { readonly kind: "runtime"; readonly url: string; readonly apiKey?: string }
  | { readonly kind: "embedded"; readonly dataFolder: string };

export interface ReadOptions extends PlanOptions {
  readonly cache?: ReadCache;
  /** With a cache: the names and ids that matter. The stack's other agents, and what is private to them, may be left out. */
  readonly only?: readonly string[];
}

/** The handlers. Both drivers call these and nothing else. */
export interface Target {
  readonly address: TargetAddress;
  /** Names it in a plan. Holds no credentials. */
  readonly label: string;
  /** `write` and `remove` first save here what they would destroy. */
  readonly backups: Backups;

  /** Recasts a fleet as what this target can hold, and says what it refuses or approximates. It writes nothing. */
  adapt(fleet: Fleet, options: PlanOptions): Promise<{ fleet: Fleet; diagnostics: readonly Diagnostic[] }>;

  /** Reads in bulk, and writes nothing. A failed or partial listing throws. */
  read(fleet: Fleet, options: ReadOptions): Promise<World>;

  /** Sets the server to work on the next reading, while the fleet is still being loaded. It never fails. */
  readAhead?(stack: string): Promise<void>;

  /** Lets the next reading use the answers of the last, if it follows within moments. */
  keepReading?(): void;

  /** Whether another reading would give the same, found more cheaply than by reading. In doubt, false. */
  stillHolds?(world: World): Promise<boolean>;

  /** Returns the object as its dependents must see it. */
  write(change: Write): Promise<Live>;

  remove(change: Removal): Promise<void>;

  /** Runs `work` while no other deploy of the stack does. */
  withLock<T>(stack: string, work: () => Promise<T>): Promise<T>;

  /** Where that lock is kept. */
  claimsOn(stack: string): ClaimStore;

  /** Removes claims that a reading found abandoned. */
  clearClaims(ids: readonly string[]): Promise<void>;

  /** Inspecting, messaging and changes by hand. Their code is loaded on first use. */
  operations(): Promise<TargetOperations>;

  /** Reads these agents with all that they hold, whoever owns it. */
  snapshot(agentIds: readonly string[]): Promise<Snapshot>;

  close(): Promise<void>;
}
