// Puts a loopback port at a distance, for what is no HTTP exchange.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export async function startRelay(port: number, roundTripMs: number): Promise<{ port: number; close(): void }> {
  const carry = (from: Socket, to: Socket): void => {
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), roundTripMs / 2));
    from.on("close", () => setTimeout(() => to.end(), roundTripMs / 2));
    from.on("error", () => to.destroy());
  };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port, noDelay: true });
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: (server.address() as AddressInfo).port, close: () => void server.close() };
}
