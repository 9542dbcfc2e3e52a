// The floor on the runtime: it is started as lettaform starts it, and then gets the fewest calls that do the job.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import pLimit from "p-limit";
import { listAgents } from "../../src/targets/runtime/agents";
import { blockPath } from "../../src/targets/runtime/block-file";
import { RuntimeClient } from "../../src/targets/runtime/client";
import { EmbeddedRuntime } from "../../src/targets/runtime/embedded";
import { AgentMemory } from "../../src/targets/runtime/memory";
import type { FleetData } from "../workload";

const fleet: FleetData = JSON.parse(readFileSync("fleet.json", "utf8"));

async function work(client: RuntimeClient, embedded: EmbeddedRuntime): Promise<void> {
  const ids = new Map((await listAgents({ client })).map(({ name, id }) => [name, id]));
  await pLimit(4).map(fleet.agents, async ({ name, prompt, blocks }) => {
    const agent_id = ids.get(name);
    const memory_blocks = [...blocks, ...fleet.sharedBlocks];
    if (process.argv[2] === "destroy") return client.request("agent_delete", { agent_id });
    if (!agent_id) {
      const body = { name, system: prompt, model: fleet.model, tags: [fleet.tag, "git-memory-enabled"], memory_blocks };
      return client.request("agent_create", { body });
    }
    for (const { label, value } of memory_blocks) {
      const path = blockPath(label);
      const content = (await new AgentMemory({ client, embedded }, agent_id).readText(path)) ?? "";
      if (content.includes(value)) continue;
      await client.request("write_memory_file", { agent_id, path, content: content.replace(/[^\n]+\n?$/, value) });
    }
  });
}

async function main(): Promise<void> {
  const context = { env: process.env, cwd: process.cwd(), emit(): void {} };
  const runtime = await EmbeddedRuntime.open(resolve(".lettaform"), context);
  const client = await RuntimeClient.connect({ url: runtime.url, token: runtime.token, label: "the runtime" }, context);
  await work(client, runtime);
  await client.close();
  await runtime.release();
}

void main();
