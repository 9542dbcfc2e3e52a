// The listings that need only a stack's name, asked for while the fleet is still being loaded.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { stackTag } from "./marks";
import { listAgents } from "./read-agents";
import { customTools } from "./read-tools";
import type { ReadingClient } from "./reading-client";
import { blocksTagged } from "./records";

const SENT = "undici:client:sendHeaders";
const LONGEST_WAIT_MS = 150;

/** Resolves once the slowest is on its way, since loading a fleet holds the thread. A reading meets any failure. */
export function readAhead(client: ReadingClient, stack: string): Promise<void> {
  return new Promise((resolve) => {
    const goOn = (): void => {
      unsubscribe(SENT, onSent);
      clearTimeout(timer);
      resolve();
    };
    const onSent = (message: unknown): void => {
      if ((message as { request: { path: string } }).request.path.includes("/v1/agents/?")) setImmediate(goOn);
    };
    const timer = setTimeout(goOn, LONGEST_WAIT_MS);
    subscribe(SENT, onSent);
    void Promise.allSettled([
      listAgents(client, { tags: [stackTag(stack)] }),
      blocksTagged(client, stackTag(stack)),
      client.list("/v1/archives/"),
      client.isCloud || client.list("/v1/folders/"),
      customTools(client),
    ]);
  });
}
