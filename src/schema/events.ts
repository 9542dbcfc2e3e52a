import type { Diagnostic } from "./diagnostics";

/** What long work tells its caller as it goes. */
export type ProgressEvent =
  | { readonly type: "status"; readonly message: string }
  | { readonly type: "debug"; readonly message: string }
  | { readonly type: "diagnostic"; readonly diagnostic: Diagnostic }
  | {
      readonly type: "change";
      readonly state: "started" | "done" | "failed" | "skipped";
      readonly action: string;
      readonly kind: string;
      readonly name: string;
      /** How many of the plan's `total` changes have ended. */
      readonly ended: number;
      readonly total: number;
    };

export type Environment = Readonly<Record<string, string | undefined>>;

/** The surroundings of one run. Nothing below the CLI takes them from the process. */
export interface RunContext {
  readonly env: Environment;
  readonly cwd: string;
  readonly emit: (event: ProgressEvent) => void;
  readonly signal?: AbortSignal;
}
