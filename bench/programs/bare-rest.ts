// The floor on REST: the fewest requests that do the job, over node:http. It has no locks, marks, checks or retries.
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import pLimit from "p-limit";
import type { FleetData } from "../workload";

interface Row {
  readonly id: string;
  readonly name: string;
  readonly label: string;
  readonly value: string;
  readonly blocks: readonly Row[];
}

const fleet: FleetData = JSON.parse(readFileSync("fleet.json", "utf8"));
const inTurn = pLimit(16);

function call<T = Row>(method: string, path: string, body?: object | string, type = "application/json"): Promise<T> {
  const exchange = (): Promise<T> =>
    new Promise((resolve, reject) => {
      request(`${process.env.LETTA_BASE_URL}/v1/${path}`, { method, headers: { "content-type": type } }, (reply) => {
        if (reply.statusCode === 200) resolve(json(reply) as Promise<T>);
        else reject(new Error(`${method} ${path} answered ${reply.statusCode}.`));
      })
        .on("error", reject)
        .end(typeof body === "object" ? JSON.stringify(body) : body);
    });
  return inTurn(exchange);
}

const list = (path: string): Promise<Row[]> => call<Row[]>("GET", `${path}&limit=100000`);

async function read(): Promise<{ agents: Row[]; tool?: Row; folder?: Row }> {
  const include = ["blocks", "tools", "sources", "tags"].map((relation) => `include=agent.${relation}`).join("&");
  const [agents, [tool], folder] = await Promise.all([
    list(`agents/?tags=${fleet.tag}&include_relationships=tags&${include}`),
    list(`tools/?name=${fleet.tool.name}`),
    list(`folders/?name=${fleet.folder.name}`).then(async ([found]) => {
      if (found) await list(`folders/${found.id}/files?`);
      return found;
    }),
  ]);
  return { agents, tool, folder };
}

async function createFolder(): Promise<Row> {
  const folder = await call("POST", "folders/", { name: fleet.folder.name, embedding: fleet.embedding });
  const uploads = Object.entries(fleet.folder.files).map(([name, text]) => {
    const head = `Content-Disposition: form-data; name="file"; filename="${name}"\r\nContent-Type: text/plain`;
    const form = `--cut\r\n${head}\r\n\r\n${text}\r\n--cut--\r\n`;
    return call("POST", `folders/${folder.id}/upload`, form, "multipart/form-data; boundary=cut");
  });
  await Promise.all(uploads);
  return folder;
}

async function create(): Promise<void> {
  const [tool, folder, ...shared] = await Promise.all([
    call("PUT", "tools/", { source_code: fleet.tool.source }),
    createFolder(),
    ...fleet.sharedBlocks.map((block) => call("POST", "blocks/", block)),
  ]);
  const common = {
    model: fleet.model,
    embedding: fleet.embedding,
    tags: [fleet.tag],
    block_ids: shared.map(({ id }) => id),
    tool_ids: [tool.id],
    folder_ids: [folder.id],
  };
  await Promise.all(
    fleet.agents.map(({ name, prompt, blocks }) =>
      call("POST", "agents/", { ...common, name, system: prompt, memory_blocks: blocks }),
    ),
  );
}

async function deploy(): Promise<void> {
  const live = new Map((await read()).agents.map((agent) => [agent.name, agent]));
  if (live.size === 0) return create();
  const edits = fleet.agents.flatMap(({ name, blocks }) =>
    blocks.flatMap(({ label, value }) => {
      const held = live.get(name)?.blocks.find((block) => block.label === label);
      return held?.value === value ? [] : call("PATCH", `blocks/${held?.id}`, { value });
    }),
  );
  await Promise.all(edits);
}

/** It goes by the tag and the names, so it removes the fleet whoever deployed it. */
async function destroy(): Promise<void> {
  const { agents, tool, folder } = await read();
  await Promise.all(agents.map(({ id }) => call("DELETE", `agents/${id}`)));
  const blocks = new Set(agents.flatMap((agent) => agent.blocks.map(({ id }) => `blocks/${id}`)));
  const others = [tool && `tools/${tool.id}`, folder && `folders/${folder.id}`].flatMap((path) => path ?? []);
  await Promise.all([...blocks, ...others].map((path) => call("DELETE", path)));
}

const tagged = (): Promise<Row[]> => list(`agents/?tags=${fleet.tag}&include_relationships=tags&include=agent.tags`);

async function send(): Promise<void> {
  await pLimit(5).map(await tagged(), ({ id }) => call("POST", `agents/${id}/messages`, { input: "Hello." }));
}

const VERBS: Record<string, () => Promise<unknown>> = { deploy, destroy, send, get: tagged };

void VERBS[process.argv[2] ?? "deploy"]?.();
