// An MCP server has no room for a mark, so its record is written before it is created and deleted after it.
import type { Removal, Write } from "../../resources/change";
import type { LiveMcpServer } from "../../resources/live";
import { type ConnectionParts, revealConnection } from "../../resources/mcp-server";
import { LettaformError } from "../../schema/diagnostics";
import { type RestClient, statusOf } from "./client";
import { type McpServer, type Tool, toMcpServer } from "./convert";
import type { Handlers } from "./handlers";
import { toolsNamed } from "./read-tools";
import { deleteBlock, writeRecord } from "./records";

const PATH = "/v1/mcp-servers/";

/** Two of one deploy's servers could otherwise both find a tool's name free. */
const registrations = new WeakMap<RestClient, Promise<unknown>>();

export function writeMcpServer(handlers: Handlers, change: Write<"mcp_server">): Promise<LiveMcpServer> {
  const { client, toolsLock } = handlers;
  const previous = registrations.get(client)?.catch(() => undefined);
  const registration = toolsLock.run(async () => {
    await previous;
    return register(client, change);
  });
  registrations.set(client, registration);
  return registration;
}

export async function removeMcpServer(client: RestClient, { action, live }: Removal<"mcp_server">): Promise<void> {
  if (action === "delete" && !live.missing) await client.sendUnlessMissing((letta) => letta.mcpServers.delete(live.id));
  await deleteBlock(client, live.native as string);
}

async function register(
  client: RestClient,
  { name, live: found, mark, work }: Write<"mcp_server">,
): Promise<LiveMcpServer> {
  const live = found?.missing ? undefined : found;
  const parts = revealConnection(work.connection);
  const config = configOf(parts);
  const offered = work.connectionChanged ? await refuseTakeover(client, name, config, live) : undefined;

  const stays = live && canUpdate(live, parts) ? live : undefined;
  if (live && !stays) await client.sendUnlessMissing((letta) => letta.mcpServers.delete(live.id));
  const record = await writeRecord(client, "mcp_server", found?.native as string | undefined, {
    ...mark,
    id: stays?.id,
    unfinished: true,
  });
  let server: McpServer;
  if (stays) {
    // An update may ignore the token, but custom headers always take its place.
    const update = parts.transport === "stdio" ? config : { ...config, custom_headers: parts.headers };
    server = await client.send((letta) =>
      letta.patch<McpServer>(PATH + stays.id, { body: { server_name: name, config: update } }),
    );
    if (work.connectionChanged) await client.send((letta) => letta.mcpServers.refresh(stays.id));
  } else {
    const landed = async (): Promise<McpServer | undefined> =>
      (await client.page<McpServer>(PATH)).find(({ server_name }) => server_name === name);
    server = await client
      .create((letta) => letta.post<McpServer>(PATH, { body: { server_name: name, config } }), landed)
      .catch(async (error: unknown) => {
        // Refused outright, perhaps because someone has just taken the name: the record must not claim theirs.
        if ((statusOf(error) ?? 500) < 500) await deleteBlock(client, record);
        throw error;
      });
  }
  const final = { ...mark, id: server.id };
  const listed = await client.page<Tool>(`${PATH}${server.id}/tools`);
  // A refresh looks for withdrawn tools only among the server's first fifty, of any kind.
  const withdrawn = listed.filter((tool) => stays && offered && !offered.includes(tool.name ?? ""));
  await Promise.all(withdrawn.map(({ id }) => client.sendUnlessMissing((letta) => letta.tools.delete(id))));
  const tools = listed.filter((tool) => !withdrawn.includes(tool));
  await writeRecord(client, "mcp_server", record, final);
  return { ...toMcpServer(server, tools), mark: final, native: record };
}

/** The server would silently hand a tool of the same name, and its callers, to the newcomer. Returns its tools. */
async function refuseTakeover(
  client: RestClient,
  name: string,
  config: Record<string, unknown>,
  live: LiveMcpServer | undefined,
): Promise<string[]> {
  const { mcp_server_type: type, ...rest } = config;
  const body = { ...rest, type, server_name: name };
  const { tools } = await client.send((letta) =>
    letta.post<{ tools: { name: string }[] }>("/v1/tools/mcp/servers/test", { body }),
  );
  const offered = tools.map((tool) => tool.name);
  const taken = (await toolsNamed(client, offered)).filter(({ id }) => !live?.tools.some((own) => own.id === id));
  if (taken.length === 0) return offered;
  const holders = taken.map((tool) => {
    const server = tool.tags?.find((tag) => tag.startsWith("mcp:"))?.slice("mcp:".length);
    return `"${tool.name}" (${server ? `from the MCP server "${server}"` : tool.id})`;
  });
  throw new LettaformError(`It offers tools whose names are taken on this server: ${holders.join(", ")}.`, {
    hint: "Registering it would take them over, so it was not. Share one MCP server, or rename its tools.",
  });
}

function configOf({ transport, url, command, args, headers, env }: ConnectionParts): Record<string, unknown> {
  if (transport === "stdio") return { mcp_server_type: transport, command, args, env };
  // The server drops its token when there are custom headers, and sends it only as a bearer token.
  const onlyToken = Object.keys(headers).length === 1 && headers.Authorization?.startsWith("Bearer ");
  const credentials = onlyToken
    ? { auth_header: "Authorization", auth_token: headers.Authorization }
    : { custom_headers: headers };
  return { mcp_server_type: transport, server_url: url, ...credentials };
}

/** An update can neither change the transport nor clear a token. */
function canUpdate({ connection }: LiveMcpServer, { transport, headers }: ConnectionParts): boolean {
  const hadHeaders = Object.keys(connection).some((field) => field.startsWith("headers."));
  return connection.transport?.reveal() === transport && (!hadHeaders || Object.keys(headers).length > 0);
}
