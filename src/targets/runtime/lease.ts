import type { Socket } from "node:net";
import { createInterface } from "node:readline";

export interface KeeperMessage {
  readonly port?: number;
  readonly url?: string;
  readonly tools?: readonly string[];
  readonly error?: string;
}

/** A user's line to the keeper. The embedded runtime stays up while any lease is open. */
export class Lease {
  private readonly lines: AsyncIterator<string>;

  public constructor(private readonly socket: Socket) {
    const reader = createInterface({ input: socket }).on("error", () => {});
    socket.on("error", () => {}).once("close", () => reader.close());
    this.lines = reader[Symbol.asyncIterator]();
  }

  public say(message: object): void {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }

  /** The keeper's next message. Undefined when the lease has closed, and "silent" when none came in time. */
  public async next(timeoutMs: number): Promise<KeeperMessage | "silent" | undefined> {
    let silent = false;
    const timer = setTimeout(() => {
      silent = true;
      this.socket.destroy();
    }, timeoutMs);
    try {
      const { value, done } = await this.lines.next();
      if (done) return silent ? "silent" : undefined;
      return JSON.parse(value) as KeeperMessage;
    } catch {
      this.socket.destroy();
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** If this was the last lease, it returns once the runtime has gone. */
  public async release(): Promise<void> {
    this.say({ bye: true });
    await this.next(10_000);
    this.socket.destroy();
  }
}
