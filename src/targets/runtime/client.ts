// One WebSocket to an App Server: requests with their replies, and events.
import { randomUUID } from "node:crypto";
import WebSocket from "ws";
import { LettaformError } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import { isRecord } from "../../schema/values";
import { answerTimeoutMs } from "../timeout";
import type { Frame, Reply } from "./protocol";

const HANDSHAKE_MS = 30_000;

/** The runtime answered, and said no. It gives no error codes, so callers go by `reason`. */
export class RuntimeRefusal extends LettaformError {
  public constructor(
    command: string,
    public readonly reason: string,
  ) {
    super(`The runtime refused ${command}: ${reason}`);
  }
}

export function isAgentGone(error: unknown): boolean {
  return error instanceof RuntimeRefusal && /^Agent .*not found/i.test(error.reason);
}

export function unlessGone<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => (isAgentGone(error) ? undefined : Promise.reject(error)));
}

export interface Endpoint {
  readonly url: string;
  readonly token?: string;
  /** Names it in errors. */
  readonly label: string;
}

interface Pending {
  readonly take: (frame: Frame) => void;
  readonly fail: (error: Error) => void;
}

export class RuntimeClient {
  /** Resolves, with the error to report, when the connection has ended. Race it against a wait for an event. */
  public readonly closed: Promise<LettaformError>;
  private readonly pending = new Map<unknown, Pending>();
  private readonly listeners = new Set<(frame: Frame) => void>();

  private constructor(
    private readonly socket: WebSocket,
    private readonly label: string,
    public readonly context: RunContext,
  ) {
    socket.on("message", (data) => this.receive(String(data)));
    this.closed = new Promise((resolve) => {
      socket.once("close", () => {
        for (const request of this.pending.values()) request.fail(this.lost());
        resolve(this.lost());
      });
    });
  }

  public static connect(endpoint: Endpoint, context: RunContext): Promise<RuntimeClient> {
    const socket = new WebSocket(endpoint.url, {
      headers: endpoint.token ? { authorization: `Bearer ${endpoint.token}` } : {},
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: 0,
    });
    return new Promise((resolve, reject) => {
      socket.on("error", (error) => reject(explain(error, endpoint)));
      socket.once("open", () => resolve(new RuntimeClient(socket, endpoint.label, context)));
    });
  }

  /**
   * Sends a command and returns its reply, with a chunked listing joined. A refusal throws `RuntimeRefusal`.
   * The runtime never answers a command that it cannot parse, hence the time-out.
   */
  public request<Command extends string>(
    type: Command,
    fields: object = {},
    timeoutMs?: number,
  ): Promise<Reply<Command>> {
    const request_id = randomUUID();
    const wait = timeoutMs ?? answerTimeoutMs(this.context);
    const entries: unknown[] = [];
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Reply<Command>>((resolve, fail) => {
      const take = (frame: Frame): void => {
        if (frame.success === false || frame.accepted === false) {
          fail(new RuntimeRefusal(type, String(frame.error ?? "it gave no reason")));
        } else if (frame.done === undefined || !Array.isArray(frame.entries)) {
          resolve(frame as Reply<Command>);
        } else {
          entries.push(...frame.entries);
          if (frame.done) resolve({ ...frame, entries } as Frame as Reply<Command>);
        }
      };
      this.pending.set(request_id, { take, fail });
      timer = setTimeout(
        () => fail(new LettaformError(`No answer to ${type} came from ${this.label} in ${wait / 1000} seconds.`)),
        wait,
      );
      this.send({ ...fields, type, request_id });
    }).finally(() => {
      clearTimeout(timer);
      this.pending.delete(request_id);
    });
  }

  /** Sends a frame that has no reply. */
  public send(frame: Frame): void {
    if (this.socket.readyState !== WebSocket.OPEN) throw this.lost();
    this.context.emit({ type: "debug", message: [frame.type, frame.agent_id, frame.path].filter(Boolean).join(" ") });
    this.socket.send(JSON.stringify(frame));
  }

  /** Hears every frame that answers no request, until the returned function is called. */
  public subscribe(listener: (frame: Frame) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  public async close(): Promise<void> {
    const timer = setTimeout(() => this.socket.terminate(), 1000);
    this.socket.close();
    await this.closed;
    clearTimeout(timer);
  }

  private receive(text: string): void {
    const frame = parseFrame(text);
    if (!frame) return;
    const request = this.pending.get(frame.request_id);
    if (request) request.take(frame);
    else for (const listener of this.listeners) listener(frame);
  }

  private lost(): LettaformError {
    return new LettaformError(`The connection to ${this.label} was lost.`, { hint: "Run the command again." });
  }
}

function parseFrame(text: string): Frame | undefined {
  try {
    const frame: unknown = JSON.parse(text);
    return isRecord(frame) && typeof frame.type === "string" ? (frame as Frame) : undefined;
  } catch {
    return undefined;
  }
}

function explain(error: NodeJS.ErrnoException, { label, token }: Endpoint): LettaformError {
  if (/response: 40[13]$/.test(error.message)) {
    return new LettaformError(`${label} ${token ? "refused the token" : "needs a token"}.`, {
      hint: "Check LETTA_API_KEY, or the remote's key.",
    });
  }
  return new LettaformError(`Cannot reach ${label} (${error.code ?? error.message}).`, {
    hint: "Check the URL, and that an App Server is listening there.",
  });
}
