import type { Backups } from "../../backups/backups";
import type { TargetOperations } from "../../operating/contract";
import type { RestClient } from "../client";
import { RestAgentFiles } from "./agent-files";
import { RestArchives } from "./archives";
import { RestInventory } from "./inventory";
import { RestLifecycle } from "./lifecycle";
import { RestMessaging } from "./messaging";
import { RestRuns } from "./runs";

export function restOperations(client: RestClient, backups: Backups): TargetOperations {
  const runs = new RestRuns(client);
  const archives = new RestArchives(client);
  return {
    context: client.context,
    label: client.address.url,
    backups,
    inventory: new RestInventory(client),
    messaging: new RestMessaging(client, runs),
    lifecycle: new RestLifecycle(client, archives),
    runs,
    archives,
    agentFiles: new RestAgentFiles(client),
  };
}
