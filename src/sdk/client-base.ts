// What a client knows of its surroundings, and how it turns them into a session for each call.
import { resolve } from "node:path";
import type { Environment, ProgressEvent } from "../schema/events";
import type { TargetChoice } from "../targets/choose";
import { checkArguments, checkKeys } from "./arguments";
import { keepingRuntime, type Session } from "./session";

export interface CallOptions {
  /** Reads end at once. A deploy finishes the writes in flight, and starts no more. */
  readonly signal?: AbortSignal;
  /** What it throws is ignored. */
  readonly onProgress?: (event: ProgressEvent) => void;
}

export interface ClientOptions extends TargetChoice, CallOptions {
  /** What paths are relative to, and where `.lettaform/` is. Default: the working folder. */
  readonly root?: string;
  /** Where settings and secrets are read from. Default: a copy of `process.env` as it is now. */
  readonly env?: Environment;
  readonly supabaseUrl?: string;
  readonly supabaseAnonKey?: string;
  readonly supabaseServiceRoleKey?: string;
  /** lettactl's name for `baseUrl`. */
  readonly lettaBaseUrl?: string;
  /** lettactl's name for `apiKey`. */
  readonly lettaApiKey?: string;
  /** lettactl's name for `projectId`. */
  readonly lettaProjectId?: string;
  /** lettactl's name for `project`. */
  readonly lettaProject?: string;
}

const OPTIONS: readonly (keyof ClientOptions)[] = [
  ...(["baseUrl", "apiKey", "remote", "local", "projectId", "project", "signal", "onProgress", "root", "env"] as const),
  ...(["supabaseUrl", "supabaseAnonKey", "supabaseServiceRoleKey"] as const),
  ...(["lettaBaseUrl", "lettaApiKey", "lettaProjectId", "lettaProject"] as const),
];

/** Checks the keys of one argument, for an operation where a misspelt filter would select the whole fleet. */
export function withKeys<Given extends unknown[], Result>(
  operation: (session: Session, ...given: Given) => Result,
  position: number,
  known: readonly string[],
): (session: Session, ...given: Given) => Result {
  return (session, ...given) => {
    checkKeys(given[position] ?? {}, known);
    return operation(session, ...given);
  };
}

export class ClientBase {
  /** Out of sight of `console.log` and JSON, since it holds keys. */
  #session: Session;

  public constructor(options: ClientOptions = {}) {
    checkArguments("options", options);
    checkKeys(options, OPTIONS);
    const { baseUrl = options.lettaBaseUrl, apiKey = options.lettaApiKey, remote, local } = options;
    const { projectId = options.lettaProjectId, project = options.lettaProject } = options;
    const storage = Object.entries({
      SUPABASE_URL: options.supabaseUrl,
      SUPABASE_ANON_KEY: options.supabaseAnonKey,
      // It would win over an anonymous key that was given here.
      SUPABASE_SERVICE_ROLE_KEY: options.supabaseServiceRoleKey ?? (options.supabaseAnonKey && ""),
    }).filter(([, value]) => value !== undefined);
    this.#session = narrowed(
      {
        env: { ...(options.env ?? process.env), ...Object.fromEntries(storage) },
        cwd: resolve(options.root ?? "."),
        target: { baseUrl, apiKey, remote, local, projectId, project },
        emit: () => {},
      },
      options,
    );
  }

  /** A client for the same target whose calls also heed this signal, and report to this listener too. */
  public with(options: CallOptions): this {
    checkArguments("options", options);
    return this.#withSession(narrowed(this.#session, options));
  }

  /** Keeps the embedded runtime running for the calls that `work` makes. Otherwise each call starts it. */
  public async keepRuntime<T>(work: (client: this) => Promise<T>): Promise<T> {
    checkArguments("work", work);
    return keepingRuntime(this.#session, (session) => work(this.#withSession(session)));
  }

  protected session(options: CallOptions = {}): Session {
    checkArguments("options", options);
    const session = narrowed(this.#session, options);
    session.signal?.throwIfAborted();
    return session;
  }

  /** A function of a session as a method. It sees to the signal itself. */
  protected writes<Given extends unknown[], Result>(
    operation: (session: Session, ...given: Given) => Promise<Result>,
    signature = "options?",
  ): (...given: Given) => Promise<Result> {
    return async (...given) => {
      checkArguments(signature, ...given);
      return operation(this.session(), ...given);
    };
  }

  /** The same for one that changes nothing, and so can be left at any moment. */
  protected reads<Given extends unknown[], Result>(
    operation: (session: Session, ...given: Given) => Promise<Result>,
    signature = "options?",
  ): (...given: Given) => Promise<Result> {
    return this.writes(
      (session, ...given: Given) => untilAborted(operation(session, ...given), session.signal),
      signature,
    );
  }

  #withSession(session: Session): this {
    const client = new (this.constructor as new (options: ClientOptions) => this)({ env: {} });
    client.#session = session;
    return client;
  }
}

function narrowed(session: Session, { signal, onProgress }: CallOptions): Session {
  const emit = (event: ProgressEvent): void => {
    session.emit(event);
    try {
      onProgress?.(event);
    } catch {
      // A listener's mistake must not cut a deploy short.
    }
  };
  return {
    ...session,
    emit,
    signal: signal && session.signal ? AbortSignal.any([signal, session.signal]) : (signal ?? session.signal),
  };
}

/** Rejects when the signal fires, unless the work has by then begun something that must be seen through. */
export function untilAborted<T>(
  work: Promise<T>,
  signal?: AbortSignal,
  isCommitted = (): boolean => false,
): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      if (!isCommitted()) reject(signal.reason);
    };
    if (signal.aborted) leave();
    signal.addEventListener("abort", leave, { once: true });
    work
      .then(resolve, (error: unknown) => reject(signal.aborted ? signal.reason : error))
      .finally(() => signal.removeEventListener("abort", leave));
  });
}
