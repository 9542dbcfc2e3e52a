import type { LiveAgent, LiveFolder, World } from "../resources/live";
import type { Entry } from "./memory-files";

export interface SnapshotFile {
  readonly name: string;
  /** Absent when the target no longer has it as it was uploaded. */
  readonly content?: Uint8Array;
}

/** A memory file that a stack put there. It has no bytes if the agent has removed it. */
export interface SnapshotMemoryFile extends Entry {
  readonly bytes?: Buffer;
}

/** Some agents and all that they hold. A tool's `mark` is that of the first stack among its agents to own it. */
export interface Snapshot extends World {
  /** By agent id, the first message that lettactl recorded. */
  readonly firstMessages?: ReadonlyMap<string, string>;
  readFiles(folder: LiveFolder): Promise<SnapshotFile[]>;
  readMemoryFiles(agent: LiveAgent): Promise<SnapshotMemoryFile[]>;
}
