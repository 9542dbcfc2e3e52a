// Serves the provider over gRPC.
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { type handleUnaryCall, Server, ServerCredentials } from "@grpc/grpc-js";
import { selfSigned } from "./certificate";
import { type Call, METHODS, type Request } from "./protocol";
import { type Host, Service } from "./service";

/** Terraform's own limit. */
const LARGEST_MESSAGE = 256 * 1024 * 1024;

/** For a provider that Terraform launched. Returns the line that tells it how to connect. */
export async function serveWithTls(host: Host, clientCertificate: string): Promise<string> {
  const { certificate, key } = selfSigned();
  const identity = { cert_chain: Buffer.from(certificate.toString()), private_key: Buffer.from(key) };
  const credentials = ServerCredentials.createSsl(Buffer.from(clientCertificate), [identity], true);
  const server = serverFor(host);
  const port = await promisify(server.bindAsync).call(server, "127.0.0.1:0", credentials);
  return `1|6|tcp|127.0.0.1:${port}|grpc|${certificate.raw.toString("base64").replace(/=+$/, "")}`;
}

/** For Terraform to attach to. The socket's folder must be private. Returns how to stop. */
export async function serveOnSocket(host: Host, path: string): Promise<() => void> {
  const servers: Server[] = [];
  // Each instance of the provider makes a connection of its own, and nothing else tells them apart.
  const listener = createServer((socket) => {
    const server = serverFor(host);
    servers.push(server);
    server.createConnectionInjector(ServerCredentials.createInsecure()).injectConnection(socket);
  });
  await once(listener.listen(path), "listening");
  return () => {
    listener.close();
    for (const server of servers) server.forceShutdown();
  };
}

function serverFor(host: Host): Server {
  const service = new Service(host);
  const server = new Server({ "grpc.max_receive_message_length": LARGEST_MESSAGE, "grpc.enable_channelz": 0 });
  const handlerOf =
    (call: Call): handleUnaryCall<Request, object> =>
    ({ request }, respond) =>
      void service.answer(call, request).then((reply) => respond(null, reply), respond);
  server.addService(METHODS, Object.fromEntries(Object.keys(METHODS).map((call) => [call, handlerOf(call as Call)])));
  return server;
}
