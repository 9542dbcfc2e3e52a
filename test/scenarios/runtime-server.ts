// The runtime as scenarios see it. By default the product reaches it as a remote App Server.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { hashOf } from "../../src/schema/values";
import { OTHER_RUNTIME_MODEL, RUNTIME_MODEL, type TestRuntime } from "../support/runtime";
import type { Server } from "./harness";

export function runtimeServer(runtime: TestRuntime): Server {
  const find = async (name: string) => {
    const { agents } = await runtime.client.request("agent_list", { query: { name } });
    if (agents.length > 1) throw new Error(`${agents.length} agents are named ${name}.`);
    return agents[0];
  };
  const state = async (name: string) => (await find(name)) ?? Promise.reject(new Error(`There is no agent ${name}.`));

  const backend = () => join(runtime.context.cwd, ".lettaform/runtime/backend");
  // Writes are told by the runtime's files, whatever made them: agents, compiled prompts, memory and its commits.
  const states = new Set<string>();
  const writes = () => {
    const watched = ["agents/*", "conversations/*/system-prompt.json", "memfs/*/memory/**"];
    const place = { cwd: backend(), absolute: true };
    const files = [...globSync(watched, place), ...globSync("memfs/*/memory/.git/logs/HEAD", place)].sort();
    return states.add(hashOf(files.map((file) => file + statSync(file).mtimeMs).join())).size;
  };

  // The prompt is made of the root files at HEAD.
  const memoryOf = (id: string) => {
    const cwd = join(backend(), "memfs", id, "memory");
    const git = (...args: string[]) => execFileSync("git", args, { cwd, encoding: "utf8" });
    const files = git("ls-tree", "-z", "--name-only", "HEAD").split("\0");
    return Object.fromEntries(
      files
        .filter((file) => file.endsWith(".md") && file !== "MEMORY.md")
        .map((file) => [file.slice(0, -3), git("show", `HEAD:${file}`).replace(/^---\n.*?\n---\n/s, "")]),
    );
  };

  return {
    kind: "runtime",
    models: [RUNTIME_MODEL, OTHER_RUNTIME_MODEL],
    env: () => ({ ...runtime.remoteEnv }),
    writes,
    async agent(name) {
      const agent = await find(name);
      if (!agent) return undefined;
      const { context_window_limit, max_tokens, temperature } = agent.model_settings as Record<string, number>;
      return {
        id: agent.id,
        description: agent.description ?? "",
        model: agent.model,
        contextWindow: context_window_limit,
        maxTokens: max_tokens,
        temperature,
        prompt: agent.system,
        compaction: agent.compaction_settings,
        tags: agent.tags.filter((tag) => !/^(lettaform:|git-memory-enabled$|origin:letta-code$)/.test(tag)).sort(),
        memory: memoryOf(agent.id),
      };
    },
    async makeAgent(name, memory) {
      const memory_blocks = Object.entries(memory).map(([label, value]) => ({ label, value }));
      await runtime.client.request("agent_create", { body: { name, model: RUNTIME_MODEL, memory_blocks } });
    },
    async editAgent(name, { addTag, description }) {
      const { id, tags } = await state(name);
      const body = { description, tags: addTag ? [...tags, addTag] : undefined };
      await runtime.client.request("agent_update", { agent_id: id, body });
    },
    async learn(name, label, line) {
      const { id } = await state(name);
      await runtime.shell(id, `printf '\\n%s' '${line}' >> '${label}.md' && git commit -qam Learn`);
      if (!memoryOf(id)[label]?.includes(line)) throw new Error(`${name} did not learn.`);
    },
    async converse(name) {
      const agent_id = (await state(name)).id;
      const { conversation } = await runtime.client.request("conversation_create", { body: { agent_id } });
      await runtime.promptSeenBy(agent_id, conversation.id);
      return conversation.id;
    },
    promptSeenBy: async (name, conversationId) => runtime.promptSeenBy((await state(name)).id, conversationId),
  };
}
