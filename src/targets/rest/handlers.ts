import type { SharedLock } from "../shared-lock";
import type { RestClient } from "./client";

/** What one handler may need of the target. */
export interface Handlers {
  readonly client: RestClient;
  /** Uploads a folder's files again, once however many agents ask. */
  readonly renewFiles: (folderId: string) => Promise<void>;
  /** Guards the server-wide namespace of tools. */
  readonly toolsLock: SharedLock;
}
