import { ARCHIVAL_TOOLS, BASE_TOOLS } from "../../resources/links";
import { ofKind } from "../../schema/fleet";
import type { Query, RestClient } from "./client";
import { type Block, type McpServer, type Tool, toMcpServer, toTool } from "./convert";
import { recordTag } from "./marks";
import type { Reading } from "./reading";
import { blocksTagged, recordsAmong } from "./records";

const NAMES_PER_QUERY = 40;

/** Server 0.16 ignores a cursor that names no tool. */
const NO_TOOL = "tool-00000000-0000-4000-8000-000000000000";

/** Without a cursor, server 0.16 rewrites all of its built-in tools whenever a listing lacks one of them. */
export function listTools(client: RestClient, filter: Query): Promise<Tool[]> {
  return client.list("/v1/tools/", client.isCloud ? filter : { ...filter, after: NO_TOOL });
}

/** Tools cannot be listed by tag. */
export function customTools(client: RestClient): Promise<Tool[]> {
  return listTools(client, { tool_types: ["custom"] });
}

export async function readCustomTools(reading: Reading): Promise<void> {
  const wanted = new Set(ofKind(reading.fleet.resources, "tool").map(({ name }) => name));
  for (const tool of await customTools(reading.client)) {
    const live = toTool(tool, reading.fleet.stack);
    if (wanted.delete(live.name) || live.mark) reading.put(live);
  }
  // A built-in or MCP tool may hold a declared name.
  for (const tool of await toolsNamed(reading.client, [...wanted])) reading.put(toTool(tool, reading.fleet.stack));
}

export async function readNamedTools(reading: Reading): Promise<void> {
  const known = new Set(reading.all("tool").map(({ name }) => name));
  const index = reading.index();
  const used = reading.fleet.resources.flatMap((desired) => {
    if (desired.kind !== "agent" && desired.kind !== "attachment") return [];
    const live = index.firstMarked("agent", [desired.name, ...desired.formerNames]);
    return [
      ...(desired.spec.tools ?? []).flatMap(({ builtin, if_available }) =>
        builtin && !(if_available && live) ? builtin : [],
      ),
      ...(desired.kind === "agent" && desired.spec.archive ? ARCHIVAL_TOOLS : []),
      ...(live?.mark?.noBaseTools && desired.kind === "agent" && desired.spec.base_tools !== false ? BASE_TOOLS : []),
    ];
  });
  const names = [...new Set([...used, ...reading.lookedUp("tool", "name")])].filter((name) => !known.has(name));
  const found = await Promise.all([
    toolsNamed(reading.client, names),
    ...reading.lookedUp("tool", "id").map((id) => reading.retrieve<Tool>("/v1/tools/", id)),
  ]);
  // A name that is not there may be a slip, and the built-in tools give the suggestion.
  const declared = new Set(ofKind(reading.fleet.resources, "tool").map(({ name }) => name));
  if (names.some((name) => !declared.has(name) && !found.flat().some((tool) => tool.name === name))) {
    found.push(await reading.client.list<Tool>("/v1/tools/", { return_only_letta_tools: true }));
  }
  for (const tool of found.flat()) reading.put(toTool(tool, reading.fleet.stack));
}

export async function readMcpServers(reading: Reading, stackBlocks: readonly Block[]): Promise<void> {
  const own = recordsAmong("mcp_server", stackBlocks);
  const declared = ofKind(reading.fleet.resources, "mcp_server").flatMap(({ name, formerNames }) => [
    name,
    ...formerNames,
  ]);
  const ids = reading.lookedUp("mcp_server", "id");
  const names = new Set([...declared, ...own.map(({ mark }) => mark.name), ...reading.lookedUp("mcp_server", "name")]);
  if (names.size + ids.length === 0) return;
  const ownIds = new Set(own.map(({ mark }) => mark.id));
  const servers = (await reading.client.page<McpServer>("/v1/mcp-servers/")).filter(
    ({ id, server_name }) => names.has(server_name) || ids.includes(id) || ownIds.has(id),
  );
  // A record names its server until it can hold the id.
  const isFor =
    (server: McpServer) =>
    ({ mark }: (typeof own)[number]): boolean =>
      mark.id ? mark.id === server.id : mark.name === server.server_name;
  const foreign = servers.some((server) => !own.some(isFor(server)));
  const [others, ...tools] = await Promise.all([
    foreign ? blocksTagged(reading.client, recordTag("mcp_server")) : [],
    ...servers.map(({ id }) => reading.client.page<Tool>(`/v1/mcp-servers/${id}/tools`)),
  ]);
  servers.forEach((server, position) => {
    const record = own.find(isFor(server)) ?? recordsAmong("mcp_server", others).find(isFor(server));
    reading.put({ ...toMcpServer(server, tools[position]), mark: record?.mark, native: record?.id });
  });
  for (const { id, mark } of own.filter((record) => !servers.some((server) => isFor(server)(record)))) {
    reading.put({
      kind: "mcp_server",
      id,
      name: mark.name,
      mark,
      connection: {},
      tools: [],
      missing: true,
      native: id,
    });
  }
}

export async function toolsNamed(client: RestClient, names: readonly string[]): Promise<Tool[]> {
  const batches = Array.from({ length: Math.ceil(names.length / NAMES_PER_QUERY) }, (_, batch) =>
    names.slice(batch * NAMES_PER_QUERY, (batch + 1) * NAMES_PER_QUERY),
  );
  return (await Promise.all(batches.map((batch) => listTools(client, { names: batch })))).flat();
}
