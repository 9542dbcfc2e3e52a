/**
 * A module that runs inside the embedded runtime's process, ahead of the runtime, and ends it with its last user.
 *
 * Each user holds a lease: the starter a pipe on descriptor 3, the others a loopback socket. The system closes a lease
 * when its holder dies, however that happens. Leases carry lines of JSON. The keeper says `{port}` to the starter and
 * `{url}` to everyone; a user says `{token}` first, and then `{mcp}` or `{bye}`. The last lease stays open until the
 * process has gone, so its holder can wait for that.
 *
 * It is text because it must reach the disk unchanged from every bundle.
 */
export const KEEPER_SOURCE = String.raw`// Written by lettaform. It ends the runtime when the last command that uses it has ended.
import { readFileSync, rmSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { createServer, Socket } from "node:net";
import { createInterface } from "node:readline";

const { LETTAFORM_KEEPER_STATE: stateFile, LETTAFORM_KEEPER_CACHE: compileCache } = process.env;
delete process.env.LETTAFORM_KEEPER_STATE;
delete process.env.LETTAFORM_KEEPER_CACHE;
process.execArgv.length = 0;
enableCompileCache(compileCache);

const users = new Set();
let url;
let stopping = false;
const say = (lease, message) => lease.write(JSON.stringify(message) + "\n");

function state() {
  try {
    return JSON.parse(readFileSync(stateFile, "utf8"));
  } catch {
    return {};
  }
}

function leave(lease) {
  if (!users.delete(lease)) return;
  if (users.size > 0) return lease.destroy();
  stopping = true;
  setTimeout(() => process.exit(), 5000);
  if (!process.emit("SIGTERM")) process.exit();
}

// The runtime overwrites its settings file from memory, so MCP servers must be set from inside.
async function setMcpServers(lease, { agentId, servers }) {
  try {
    globalThis.__lettaSettingsManager.setMcpServers(agentId, servers);
    await globalThis.__lettaSettingsManager.flush();
    say(lease, {});
  } catch (error) {
    say(lease, { error: error.message });
  }
}

function hear(lease, line) {
  const message = JSON.parse(line);
  if (users.has(lease)) return message.mcp ? setMcpServers(lease, message.mcp) : leave(lease);
  if (stopping) return;
  if (!message.token || message.token !== state().token) return lease.destroy();
  users.add(lease);
  if (url) say(lease, { url });
}

function attend(lease) {
  lease.on("close", () => leave(lease));
  createInterface({ input: lease })
    .on("error", () => {})
    .on("line", (line) => {
      try {
        hear(lease, line);
      } catch {
        lease.destroy();
      }
    });
}

const log = console.log;
console.log = (...words) => {
  log(...words);
  url = /^WebSocket: (\S+)/.exec(words[0])?.[1];
  if (!url) return;
  console.log = log;
  for (const lease of users) say(lease, { url });
};

process.on("exit", () => {
  if (state().pid === process.pid) rmSync(stateFile, { force: true });
  if (process.platform === "win32") return;
  process.on("SIGTERM", () => {});
  process.kill(-process.pid, "SIGTERM");
});

const starter = new Socket({ fd: 3 });
users.add(starter);
attend(starter);
const server = createServer(attend);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
say(starter, { port: server.address().port });
`;
