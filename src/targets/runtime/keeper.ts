/**
 * A module that runs inside the embedded runtime's process, ahead of the runtime, and ends it with its last user.
 *
 * Each user holds a lease: the starter a pipe on descriptor 3, the others a loopback socket. The system closes a lease
 * when its holder dies, however that happens. Leases carry lines of JSON. The keeper says `{port}` to the starter and
 * `{url}` to everyone; a user says `{token}` first, and then `{change}`, `{probe}` or `{bye}`. The last lease stays
 * open until the process has gone, so its holder can wait for that.
 *
 * It is text because it must reach the disk unchanged from every bundle.
 */
export const KEEPER_SOURCE = String.raw`// Written by lettaform. It ends the runtime when the last command that uses it has ended.
import { ChildProcess } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { createServer, Socket } from "node:net";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { LETTAFORM_KEEPER_STATE: stateFile, LETTAFORM_KEEPER_CACHE: compileCache } = process.env;
delete process.env.LETTAFORM_KEEPER_STATE;
delete process.env.LETTAFORM_KEEPER_CACHE;
process.execArgv.length = 0;
// The runtime quits when its parent does, unless it began as an orphan. Here others may still be using it.
Object.defineProperty(process, "ppid", { value: 1 });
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
  if (url) process.emit("SIGTERM", "SIGTERM");
  else process.exit();
}

// The runtime stops serving, and ends once its work in hand is done. Nothing of ours holds it up.
function stop() {
  stopping = true;
  setTimeout(() => process.exit(), 5000).unref();
}

// The runtime overwrites its settings file from memory, so MCP servers must be set from inside.
async function changeMcpServers({ agentId, servers, remove }) {
  const settings = globalThis.__lettaSettingsManager;
  const going = [...remove, ...servers.map(({ name }) => name)];
  const staying = settings.getMcpServers(agentId).filter(({ name }) => !going.includes(name));
  settings.setMcpServers(agentId, [...staying, ...servers]);
  await settings.flush();
  return {};
}

// Here, a server is started with the environment that it will have when an agent calls it.
async function probeMcpServer(config) {
  const { connectMcpServer } = await import(new URL("dist/mcp-client.js", pathToFileURL(process.argv[1])));
  const server = await connectMcpServer(config, { signal: AbortSignal.timeout(60000), stderr: "ignore" });
  await server.close();
  return { tools: server.tools.map(({ name }) => name) };
}

function serve(lease, { change, probe }) {
  if (!change && !probe) return leave(lease);
  const answer = change ? changeMcpServers(change) : probeMcpServer(probe);
  answer.catch((error) => ({ error: String(error.message) })).then((message) => say(lease, message));
}

function hear(lease, line) {
  const message = JSON.parse(line);
  if (users.has(lease)) return serve(lease, message);
  if (stopping) return;
  if (!message.token || message.token !== state().token) return lease.destroy();
  users.add(lease);
  if (url) say(lease, { url });
}

function attend(lease) {
  lease.unref().on("close", () => leave(lease));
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
  process.once("SIGTERM", stop);
  for (const lease of users) say(lease, { url });
};

// Agents' shells get process groups of their own, and the runtime leaves them running when it ends.
const groups = new Set();
function signalGroups(signal) {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch {
      groups.delete(group);
    }
  }
}
const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const result = spawn.call(this, options);
  if (options.detached && this.pid) groups.add(this.pid);
  return result;
};
// An empty group's number may go to a stranger, so it is soon forgotten.
setInterval(signalGroups, 1000, 0).unref();

// Otherwise Node would close the last lease some time before the process has gone.
process.on("beforeExit", () => process.exit());
process.on("exit", () => {
  if (state().pid === process.pid) rmSync(stateFile, { force: true });
  if (process.platform === "win32") return;
  signalGroups("SIGTERM");
  process.on("SIGTERM", () => {});
  process.kill(-process.pid, "SIGTERM");
});

const starter = new Socket({ fd: 3 });
users.add(starter);
attend(starter);
const server = createServer(attend);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
say(starter, { port: server.unref().address().port });
`;
