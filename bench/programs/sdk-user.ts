// A program that deploys fleet.yml through the built SDK.
const sdk: typeof import("../../src/sdk") = require("lettaform/sdk");

const session = { env: process.env, cwd: process.cwd(), target: {}, emit(): void {} };
const options = { stack: "sdk", pruneAgents: true, force: true };

async function succeeds(verb: string | undefined): Promise<boolean> {
  const input = { path: verb === "destroy" ? "empty.yml" : "fleet.yml" };
  if (verb === "plan") return (await sdk.planYaml(session, input, options)).plan.changes.length === 0;
  return (await sdk.applyYaml(session, input, options)).status === "deployed";
}

void succeeds(process.argv[2]).then((done) => {
  process.exitCode = done ? 0 : 1;
});
