// The REST server as scenarios see it. The product talks to it through a proxy that counts.
import { afterAll, beforeAll } from "vitest";
import { LETTA_URL, lettaClient, MODEL, OTHER_MODEL, promptSeenBy } from "../support/letta";
import { type RecordingProxy, startProxy } from "../support/proxy";
import { callTool } from "../support/script";
import type { Server } from "./harness";

export type RestServer = ReturnType<typeof useRestServer>;

const RELATIONS = ["agent.blocks", "agent.tools", "agent.sources", "agent.tags"] as const;

export function useRestServer() {
  const letta = lettaClient();
  const find = async (name: string) => {
    const { items } = await letta.agents.list({ name, include: [...RELATIONS] });
    if (items.length > 1) throw new Error(`${items.length} agents are named ${name}.`);
    return items[0];
  };
  const state = async (name: string) => (await find(name)) ?? Promise.reject(new Error(`There is no agent ${name}.`));
  const list = <T>(path: string, query = {}) => letta.get<T[]>(path, { query: { limit: 10_000, ...query } });

  const common: Server = {
    kind: "rest",
    models: [MODEL, OTHER_MODEL],
    env: () => ({ LETTA_BASE_URL: server.proxy.url }),
    writes: () => server.proxy.writes().length,
    async agent(name) {
      const agent = await find(name);
      if (!agent) return undefined;
      const { handle, context_window, max_tokens, temperature } = agent.llm_config;
      return {
        id: agent.id,
        description: agent.description ?? "",
        model: handle ?? "",
        contextWindow: context_window,
        maxTokens: max_tokens ?? undefined,
        temperature,
        prompt: agent.system,
        compaction: agent.compaction_settings,
        tags: agent.tags.filter((tag) => !tag.startsWith("lettaform:")).sort(),
        memory: Object.fromEntries(agent.blocks.map(({ label, value }) => [label, value])),
      };
    },
    async makeAgent(name, memory) {
      const memory_blocks = Object.entries(memory).map(([label, value]) => ({ label, value }));
      await letta.agents.create({ name, model: MODEL, memory_blocks });
    },
    async editAgent(name, { addTag, description }) {
      const { id, tags } = await state(name);
      await letta.agents.update(id, { description, tags: addTag ? [...tags, addTag] : undefined });
    },
    async learn(name, label, line) {
      const input = callTool("memory_insert", { label, new_string: line, insert_line: -1 });
      await letta.agents.messages.create((await state(name)).id, { input });
      if (!(await common.agent(name))?.memory[label]?.includes(line)) throw new Error(`${name} did not learn.`);
    },
    async converse(name) {
      const agent_id = (await state(name)).id;
      const { id } = await letta.conversations.create({ agent_id });
      await promptSeenBy(agent_id, id);
      return id;
    },
    promptSeenBy: async (name, conversationId) => promptSeenBy((await state(name)).id, conversationId),
  };
  const server = {
    ...common,
    letta,
    proxy: undefined as unknown as RecordingProxy,
    state,
    list,
    /** Its tools other than the server's own. */
    toolsOf: async (name: string) =>
      (await state(name)).tools
        .filter(({ tool_type }) => !tool_type?.startsWith("letta_"))
        .map((tool) => tool.name)
        .sort(),
    /** Texts by the name that the agent sees. */
    async filesOf(name: string) {
      const files: [string, string][] = [];
      for (const { id } of (await state(name)).sources) {
        const stored = await list<{ file_name: string; content: string }>(`/v1/folders/${id}/files`, {
          include_content: true,
        });
        files.push(...stored.map(({ file_name, content }): [string, string] => [file_name, content]));
      }
      if (new Set(files.map(([file]) => file)).size < files.length) throw new Error(`${name} has a file twice.`);
      return Object.fromEntries(files);
    },
    /** Everything that carries the suffix, in its name or its stack's, as "kind name". */
    async inventory(suffix: string, stacks = ["main", "other"]) {
      const tags = stacks.flatMap((stack) => [
        `lettaform:stack:${stack}${suffix}`,
        `lettaform:lock:stack:${stack}${suffix}`,
      ]);
      type Row = { name?: string; label?: string; server_name?: string };
      const listings = await Promise.all([
        list<Row>("/v1/agents/", { query_text: suffix }),
        list<Row>("/v1/blocks/", { tags }),
        list<Row>("/v1/folders/"),
        list<Row>("/v1/archives/"),
        list<Row>("/v1/tools/", { search: suffix }),
        list<Row>("/v1/mcp-servers/"),
      ]);
      return ["agent", "block", "folder", "archive", "tool", "mcp_server"]
        .flatMap((kind, index) =>
          (listings[index] ?? []).map((row) => `${kind} ${row.label ?? row.server_name ?? row.name}`),
        )
        .filter((entry) => entry.startsWith("block ") || entry.includes(suffix))
        .map((entry) => entry.replaceAll(suffix, ""))
        .sort();
    },
  };
  beforeAll(async () => {
    server.proxy = await startProxy(LETTA_URL);
  });
  afterAll(() => server.proxy?.stop());
  return server;
}
