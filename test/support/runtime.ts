import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import type { RunContext } from "../../src/schema/events";
import type { RuntimeClient } from "../../src/targets/runtime/client";
import { RuntimeTarget } from "../../src/targets/runtime/target";
import { embeddedEnv, installTestRuntime } from "./embedded";
import { receivedBy, startModel, systemPromptOf } from "./model";
import { callTool } from "./script";

export * from "./embedded";

const INSTALL_MS = 900_000;

export interface TestRuntime {
  /** Open as the embedded runtime. */
  target: RuntimeTarget;
  client: RuntimeClient;
  /** Its `cwd` holds the `.lettaform/` folder: a session with it and `local: true` joins this runtime. */
  context: RunContext;
  modelUrl: string;
  /** For a command that starts an embedded runtime of its own. */
  embeddedEnv: Record<string, string>;
  /** For a command that reaches this one as a remote App Server. */
  remoteEnv: { LETTA_BASE_URL: string; LETTA_API_KEY: string };
  /** One turn, with every tool allowed. Rejects if the turn fails. */
  turn(agentId: string, text: string, conversationId?: string): Promise<void>;
  /** Has the agent run a shell command in its memory folder. */
  shell(agentId: string, command: string): Promise<void>;
  /** The system prompt that the model gets in the agent's next turn. */
  promptSeenBy(agentId: string, conversationId?: string): Promise<string>;
  stop(): Promise<void>;
}

/** Starts a real App Server, through the product, with the scripted model connected. */
export async function startRuntime(): Promise<TestRuntime> {
  await installTestRuntime();
  const model = await startModel();
  const cwd = realpathSync(mkdtempSync(join(process.env.LETTAFORM_TEST_TMP ?? tmpdir(), "runtime-")));
  const env = { PATH: process.env.PATH, HOME: join(cwd, "home"), ...embeddedEnv(model.url) };
  const context = { env, cwd, emit() {} };
  const target = await RuntimeTarget.open({ kind: "embedded", dataFolder: join(cwd, ".lettaform") }, context);
  const { client, embedded } = target;
  return {
    target,
    client,
    context,
    modelUrl: model.url,
    embeddedEnv: embeddedEnv(model.url),
    remoteEnv: { LETTA_BASE_URL: embedded?.url ?? "", LETTA_API_KEY: embedded?.token ?? "" },
    turn: (agentId, text, conversationId) => turn(client, agentId, text, conversationId),
    shell: (agentId, command) =>
      turn(client, agentId, callTool("Bash", { command: `cd "$MEMORY_DIR" && ${command}`, description: "A test" })),
    async promptSeenBy(agentId, conversationId) {
      const nonce = randomUUID();
      await turn(client, agentId, nonce, conversationId);
      const [request] = await receivedBy(model.url, nonce);
      if (!request) throw new Error("The turn did not reach the model.");
      return systemPromptOf(request);
    },
    async stop() {
      await target.close();
      await model.stop();
    },
  };
}

/** One runtime for the enclosing suite. Its fields are set once the tests begin. */
export function useRuntime(): TestRuntime {
  const runtime = {} as TestRuntime;
  beforeAll(async () => void Object.assign(runtime, await startRuntime()), INSTALL_MS);
  afterAll(() => runtime.stop?.());
  return runtime;
}

async function turn(client: RuntimeClient, agent_id: string, content: string, conversation_id = "default") {
  const { runtime } = await client.request("runtime_start", { agent_id, conversation_id, mode: "unrestricted" });
  let unsubscribe = () => {};
  const finished = new Promise<Record<string, unknown>>((resolve) => {
    unsubscribe = client.subscribe((frame) => {
      const scope = frame.runtime as { agent_id?: string; conversation_id?: string } | undefined;
      const ours = scope?.agent_id === agent_id && scope.conversation_id === conversation_id;
      if (ours && frame.type === "turn_finished") resolve(frame);
    });
  });
  try {
    const messages = [{ role: "user", content, client_message_id: randomUUID() }];
    await client.request("input", { runtime, payload: { kind: "create_message", messages } });
    const end = await Promise.race([finished, client.closed.then((error) => Promise.reject(error))]);
    if (end.stop_reason !== "end_turn") throw new Error(`The turn failed: ${JSON.stringify(end)}`);
  } finally {
    unsubscribe();
  }
}
