// Has a user's app synthesize, as cdktf.json says, and reads the stacks that it leaves.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { lock } from "proper-lockfile";
import { compileCacheFolder } from "../schema/cache-folder";
import { type Diagnostic, LettaformError, messageOf } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { isRecord } from "../schema/values";
import { runApp } from "./app-process";

/** One stack as the app left it. */
export interface SynthesizedStack {
  readonly name: string;
  /** The absolute folder that holds its cdk.tf.json. */
  readonly folder: string;
  readonly json: Readonly<Record<string, unknown>>;
  /** The stacks that must be deployed before it. */
  readonly dependencies: readonly string[];
  /** What its constructs had to say. */
  readonly diagnostics: readonly Diagnostic[];
}

/** What we use of a cdktf `App`. */
export interface InMemoryApp {
  readonly outdir: string;
  synth(): void;
}

interface AppConfig {
  readonly app: string;
  readonly output: string;
  readonly context: unknown;
}

interface ManifestStack {
  readonly name: string;
  readonly constructPath: string;
  readonly workingDirectory: string;
  readonly synthesizedStackPath: string;
  readonly dependencies: readonly string[];
  readonly annotations: readonly { constructPath: string; level: string; message: string }[];
}

const MANIFEST = "manifest.json";

/** `app` is a command or entry file to run in place of the one in cdktf.json, or an app that is already built. */
export async function synthesize(context: RunContext, app?: string | InMemoryApp): Promise<SynthesizedStack[]> {
  if (typeof app === "object") return synthesizeInMemory(app);
  const config = readConfig(context.cwd, app);
  const output = resolve(context.cwd, config.output);
  mkdirSync(output, { recursive: true });
  // Another command may be synthesizing into the same folder.
  const release = await lock(output, {
    lockfilePath: join(output, "synth.lock"),
    stale: 5000,
    retries: { retries: 6000, factor: 1, minTimeout: 100 },
    onCompromised: (error) => context.emit({ type: "debug", message: error.message }),
  });
  try {
    // Only the manifest says which stacks there are. Their folders stay, as Terraform keeps files in them.
    rmSync(join(output, MANIFEST), { force: true });
    const env = {
      NODE_COMPILE_CACHE: compileCacheFolder(context),
      ...context.env,
      CDKTF_OUTDIR: output,
      CDKTF_CONTEXT_JSON: JSON.stringify(config.context),
      // The constructs' errors then reach us in the manifest, to be reported with all others.
      CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS: "true",
      SYNTH_HCL_OUTPUT: "false",
    };
    await runApp(config.app, { ...context, env });
    if (existsSync(join(output, MANIFEST))) return readStacks(output);
    throw new LettaformError(`The app (${config.app}) synthesized nothing in ${config.output}.`, {
      hint: "End it with app.synth(), and give the App no outdir of its own.",
    });
  } finally {
    await release().catch(() => undefined);
  }
}

function synthesizeInMemory(app: InMemoryApp): SynthesizedStack[] {
  try {
    app.synth();
  } catch (error) {
    throw new LettaformError(messageOf(error), { cause: error });
  }
  return readStacks(resolve(app.outdir));
}

function readConfig(cwd: string, command: string | undefined): AppConfig {
  const path = join(cwd, "cdktf.json");
  if (!existsSync(path) && command === undefined) {
    throw new LettaformError(`There is no cdktf.json in ${cwd}.`, {
      hint: "Run `lettaform init` to start a project here, or name the app with --app.",
    });
  }
  const config: Record<string, unknown> = existsSync(path) ? readJson(path) : {};
  const { output = "cdktf.out", context = {} } = config;
  const app = command ?? config.app;
  if (typeof app === "string" && app.trim() && typeof output === "string" && output && isRecord(context)) {
    return { app: app.trim(), output, context };
  }
  throw new LettaformError(`${path} must give "app" as a command, such as "npx tsx main.ts".`, {
    hint: 'If present, "output" is a folder and "context" an object.',
  });
}

function readJson(path: string): Record<string, unknown> {
  try {
    const json: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (isRecord(json)) return json;
    throw new Error("It must hold an object.");
  } catch (error) {
    throw new LettaformError(`${path} cannot be read as JSON: ${messageOf(error)}`, { cause: error });
  }
}

function readStacks(output: string): SynthesizedStack[] {
  const stacks = Object.values(readJson(join(output, MANIFEST)).stacks ?? {}) as ManifestStack[];
  const nameByPath = new Map(stacks.map(({ constructPath, name }) => [constructPath, name]));
  return stacks.map(({ name, workingDirectory, synthesizedStackPath, dependencies, annotations }) => ({
    name,
    folder: realpathSync(join(output, workingDirectory)),
    json: readJson(join(output, synthesizedStackPath)),
    dependencies: dependencies.map((path) => nameByPath.get(path) ?? path),
    diagnostics: annotations.map(({ constructPath, level, message }) => ({
      severity: level.endsWith("error") ? "error" : level.endsWith("warn") ? "warning" : "notice",
      where: constructPath,
      message,
    })),
  }));
}
