// Runs OpenTofu or Terraform in a stack's folder, and turns what it says into data.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type Diagnostic, isError, LettaformError } from "../../schema/diagnostics";
import type { RunContext } from "../../schema/events";
import type { StackOutput } from "../../schema/stack";
import { type Block, blocksOf, type TerraformDocument } from "../terraform-json/document";
import { type Binary, ENGINES } from "./binary";
import type { ShownPlan } from "./changes";
import { declaredBackend, initializedBackend, isInitialized, noteInitialized } from "./folder";

/** One line of `-json` output. */
export interface Message {
  readonly type: string;
  readonly "@message": string;
  readonly hook?: { readonly resource: { readonly addr: string }; readonly action: string };
  readonly diagnostic?: {
    readonly severity: "error" | "warning";
    readonly summary: string;
    readonly detail?: string;
    readonly address?: string;
    readonly snippet?: { readonly context?: string };
  };
}

export interface Ended {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export class TerraformCli {
  private readonly blocks: ReadonlyMap<string, Block>;

  public constructor(
    private readonly binary: Binary,
    private readonly stack: TerraformDocument,
    private readonly context: RunContext,
  ) {
    this.blocks = blocksOf(stack);
  }

  /** The construct that declares an address. */
  public placeOf(address: string): string | undefined {
    return this.blocks.get(address.replace(/\[.*$/, ""))?.where;
  }

  public async init(): Promise<void> {
    if (isInitialized(this.stack, this.binary.engine)) return;
    // A local backend holds an absolute path, which changes when the checkout moves.
    const local = declaredBackend(this.stack) === "local" && initializedBackend(this.stack) === "local";
    await this.print(["init", "-input=false", "-no-color", this.lockTimeout(), ...(local ? ["-reconfigure"] : [])]);
    noteInitialized(this.stack, this.binary.engine);
  }

  public async plan(file: string, flags: readonly string[]): Promise<Ended> {
    const { TF_CLI_ARGS, TF_CLI_ARGS_plan } = this.context.env;
    const [partial] = /-(target|exclude|refresh-only)\b/.exec(`${TF_CLI_ARGS} ${TF_CLI_ARGS_plan}`) ?? [];
    if (partial) {
      throw new LettaformError(`With ${partial} in TF_CLI_ARGS, what it leaves out would be taken as removed.`, {
        hint: `Run \`${this.binary.engine}\` yourself in ${this.stack.folder}.`,
      });
    }
    return this.stream(["plan", "-json", "-input=false", this.lockTimeout(), `-out=${file}`, ...flags]);
  }

  public async show(file: string): Promise<ShownPlan> {
    return JSON.parse(await this.print(["show", "-json", file]));
  }

  public apply(file: string, flags: readonly string[], listen: (message: Message) => void): Promise<Ended> {
    return this.stream(["apply", "-json", "-input=false", this.lockTimeout(), ...flags, file], listen);
  }

  public async outputs(): Promise<Record<string, StackOutput>> {
    return JSON.parse(await this.print(["output", "-json"]));
  }

  private lockTimeout(): string {
    return `-lock-timeout=${Number(this.context.env.LETTAFORM_LOCK_WAIT_SECONDS ?? 300)}s`;
  }

  private async print(args: readonly string[]): Promise<string> {
    const { ok, result, stderr } = await this.run(args, text);
    if (ok) return result;
    throw new LettaformError([this.failure(args, stderr || result)]);
  }

  private async stream(args: readonly string[], listen?: (message: Message) => void): Promise<Ended> {
    const diagnostics: Diagnostic[] = [];
    const { ok, stderr } = await this.run(args, async (stdout) => {
      for await (const line of createInterface({ input: stdout })) {
        if (!line.startsWith("{")) continue;
        const message = JSON.parse(line) as Message;
        this.context.emit({ type: "debug", message: message["@message"] });
        listen?.(message);
        if (!message.diagnostic) continue;
        const { severity, summary, detail, snippet } = message.diagnostic;
        const address =
          message.diagnostic.address ?? /^(?:resource\.)?((?:data\.)?[\w-]+\.[\w-]+)/.exec(snippet?.context ?? "")?.[1];
        const where = address ? (this.placeOf(address) ?? address) : this.stack.name;
        diagnostics.push({ severity, where, message: summary, hint: detail || undefined });
      }
    });
    return {
      ok,
      diagnostics: ok || diagnostics.some(isError) ? diagnostics : [...diagnostics, this.failure(args, stderr)],
    };
  }

  private async run<T>(
    args: readonly string[],
    read: (stdout: NodeJS.ReadableStream) => Promise<T>,
  ): Promise<{ ok: boolean; result: T; stderr: string }> {
    const { env, signal, emit } = this.context;
    if (signal?.aborted) throw new LettaformError("Interrupted before anything was written.");
    emit({ type: "debug", message: `Running ${this.binary.path} ${args.join(" ")}` });
    // In a group of its own it gets one interrupt, from us. At a second it would stop without saving its state.
    const child = spawn(this.binary.path, args, {
      cwd: this.stack.folder,
      env: { ...env, TF_IN_AUTOMATION: "1", CHECKPOINT_DISABLE: "1" },
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
    });
    const interrupt = (): void => void child.kill("SIGINT");
    signal?.addEventListener("abort", interrupt);
    try {
      const [[code], result, stderr] = await Promise.all([
        once(child, "close"),
        read(child.stdout),
        text(child.stderr),
      ]);
      return { ok: code === 0, result, stderr };
    } finally {
      signal?.removeEventListener("abort", interrupt);
    }
  }

  private failure([command]: readonly string[], said: string): Diagnostic {
    const { engine } = this.binary;
    const hint = `You can run \`${engine}\` yourself in ${this.stack.folder}.`;
    return {
      severity: "error",
      where: this.stack.name,
      message: `${ENGINES[engine]}'s ${command} failed.\n${said.trim()}`,
      hint,
    };
  }
}
