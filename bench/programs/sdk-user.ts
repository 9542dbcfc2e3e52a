// A program that does one job through the built SDK: `sdk-user.js JOB STACK [--local]`.
const { Lettaform }: typeof import("../../src/sdk") = require("lettaform/sdk");

const [job = "", stack = "", flag] = process.argv.slice(2);
const client = new Lettaform(flag === "--local" ? { local: true } : {});
const options = { stack, pruneAgents: true, force: true };
const tags = [stack];

const JOBS: Record<string, () => Promise<unknown>> = {
  deploy: () => client.deploy({ path: "fleet.yml" }, options),
  async plan(): Promise<void> {
    if ((await client.plan({ path: "fleet.yml" }, options)).changes.length > 0) throw new Error("It has changes.");
  },
  destroy: () => client.deploy({ path: "empty.yml" }, options),
  "get agents": () => client.listItems("agent"),
  "get blocks": () => client.listItems("block"),
  "describe agent": () => client.describeItem("agent", `${stack}-0`),
  "report memory": () => client.reportMemory(),
  "export agents": () => client.exportYaml({ tags, file: "exported/agents.yml", overwrite: true }),
  "import --from-server": () => client.importFromServer({ tags, out: "imported.ts", overwrite: true }),
  "send to all": () => client.bulkSendMessage("Hello.", { tags }),
  backup: () => client.backUp({ fleet: { path: "fleet.yml" }, stack }),
};

void (JOBS[job] as () => Promise<unknown>)();
