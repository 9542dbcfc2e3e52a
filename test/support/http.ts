import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Running {
  url: string;
  stop(): Promise<void>;
}

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  body: Buffer;
}

/** Serves on a free loopback port. A handler that throws answers 500. */
export async function serve(handle: (exchange: Exchange) => void | Promise<void>): Promise<Running> {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    try {
      const url = new URL(request.url ?? "/", "http://127.0.0.1");
      await handle({ request, response, url, body: await buffer(request) });
    } catch (error) {
      if (response.headersSent) response.destroy();
      else sendJson(response, 500, { error: { message: String(error) } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** A loopback port that nothing listens on. */
export async function freePort(): Promise<number> {
  const probe = await serve(() => {});
  await probe.stop();
  return Number(new URL(probe.url).port);
}
