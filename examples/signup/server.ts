// A service that gives each customer a stack. It has no authentication, so it listens on loopback only.
//   PUT /customers/ID {"company": "..."}   signs up, or updates
//   DELETE /customers/ID                   removes the customer, with all that the agent has learned
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { App } from "cdktf";
import { Lettaform } from "lettaform/sdk";
import { CustomerStack } from "./customer";

const { PORT = "3000", MODEL = "openai/gpt-4.1", EMBEDDING = "openai/text-embedding-3-small" } = process.env;
const LARGEST_BODY = 2000;

const lettaform = new Lettaform();

async function signUp(customer: string, company: string): Promise<object> {
  // Each app synthesizes into a folder of its own, so sign-ups can overlap.
  const outdir = await mkdtemp(join(tmpdir(), "signup-"));
  try {
    const app = new App({ outdir });
    new CustomerStack(app, customer, { company, model: MODEL, embedding: EMBEDDING });
    const [result] = await lettaform.deploy(app);
    return { assistantId: result?.outputs.assistant_id };
  } finally {
    await rm(outdir, { recursive: true });
  }
}

async function answer(request: IncomingMessage): Promise<[status: number, body: object]> {
  const customer = /^\/customers\/([a-z0-9-]{1,40})$/.exec(request.url ?? "")?.[1];
  if (customer && request.method === "DELETE") {
    const { plan } = await lettaform.destroy(
      { config: { agents: [] } },
      { stack: `customer-${customer}`, force: true },
    );
    return [200, { removed: plan.changes.length }];
  }
  if (!customer || request.method !== "PUT") return [404, { error: "Use PUT or DELETE on /customers/ID." }];

  const fits = Number(request.headers["content-length"]) <= LARGEST_BODY;
  const body = (fits ? await json(request).catch(() => null) : null) as { company?: unknown } | null;
  // cdktf would read "${TfToken[" and its like in a text as a reference to another value.
  if (typeof body?.company !== "string" || body.company.includes("TfToken")) {
    return [400, { error: 'Send {"company": "its name"}.' }];
  }
  return [200, await signUp(customer, body.company)];
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error: unknown): [number, object] => {
    console.error(error);
    return [502, { error: "That did not finish. The same request again will finish it." }];
  });
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
