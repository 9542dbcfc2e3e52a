// What a stack has left on the REST server, without what differs between two runs of one scenario.
import { canonicalJson, mapStrings } from "../../src/schema/values";
import type { Driver } from "../scenarios/harness";
import type { RestServer } from "../scenarios/rest-server";

// biome-ignore lint/suspicious/noExplicitAny: the server's rows, as they come
type Row = Record<string, any>;

const ID = /\b([a-z_]+)-[0-9a-f]{8}-[0-9a-f-]{27}/g;
const sorted = (items: unknown[]) => items.map(canonicalJson).sort();

/** Hashes cover unique names and ids. `driver` is the one difference that is meant. */
function markOf({ driver: _driver, hash: _hash, applied, rules, files, ...mark }: Row) {
  return { ...mark, applied: Object.keys(applied ?? {}), rules: rules?.length, files: Object.keys(files ?? {}).sort() };
}

function unpacked(text: string): string {
  return text.replace(/lettaform:mark:([\w-]+)/, (_, packed) =>
    canonicalJson(markOf(JSON.parse(Buffer.from(packed, "base64url").toString()))),
  );
}

async function contentsOf(server: RestServer, stack: string): Promise<string[]> {
  const suffix = stack.slice(stack.lastIndexOf("_"));
  const named = async (path: string, query = {}) =>
    (await server.list<Row>(path, query)).filter((row) => (row.name ?? row.server_name).includes(suffix));
  const block = ({ label, value, description, limit, read_only, tags }: Row) => ({
    label,
    value: label === "lettaform_record" ? markOf(JSON.parse(value)) : value,
    description,
    limit,
    read_only,
    tags: tags?.map(unpacked).sort(),
  });
  const [agents, blocks, folders, archives, tools, servers] = await Promise.all([
    named("/v1/agents/", {
      query_text: suffix,
      include: ["agent.blocks", "agent.tools", "agent.sources", "agent.tags"],
    }),
    server.list<Row>("/v1/blocks/", { tags: [`lettaform:stack:${stack}`, `lettaform:lock:stack:${stack}`] }),
    named("/v1/folders/"),
    named("/v1/archives/"),
    named("/v1/tools/", { search: suffix }),
    named("/v1/mcp-servers/"),
  ]);
  const plain = (name: string) => name.replace(/-[0-9a-f]{6}$/, "");
  const rows = [
    ...agents.map(({ name, description, system, llm_config, tags, metadata, ...agent }) => ({
      name,
      description,
      system,
      llm_config,
      tags: tags.sort(),
      mark: metadata?.lettaform && markOf(metadata.lettaform),
      blocks: sorted(agent.blocks.map(block)),
      tools: agent.tools.map((tool: Row) => tool.name).sort(),
      folders: agent.sources.map((folder: Row) => plain(folder.name)).sort(),
      rules: sorted(agent.tool_rules ?? []),
    })),
    ...blocks.map(block),
    ...(await Promise.all(
      folders.map(async ({ id, name, description, metadata }) => ({
        name: plain(name),
        description,
        mark: metadata?.lettaform && markOf(metadata.lettaform),
        files: (
          await server.list<Row>(`/v1/folders/${id}/files`, { include_content: true })
        )
          .map((file) => `${file.file_name} ${file.content}`)
          .sort(),
      })),
    )),
    ...archives.map(({ name, description }) => ({ name, description: unpacked(description ?? "") })),
    ...tools.map(({ name, source_code, description, tags }) => ({
      name,
      source_code,
      description,
      tags: tags.map(unpacked).sort(),
    })),
    ...servers,
  ];
  return sorted(mapStrings(rows, (text) => text.replaceAll(suffix, "").replace(ID, "$1")));
}

/** The driver, noting the server's contents after each of its deploys. */
export function recording(driver: Driver, server: RestServer, history: string[][]): Driver {
  return {
    ...driver,
    async deploy(run) {
      await driver.deploy(run);
      history.push(await contentsOf(server, run.config.stack));
    },
  };
}
