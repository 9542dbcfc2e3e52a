import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { ROOT } from "./paths";

export const CLI = join(ROOT, "dist/cli.mjs");

/** Contents by relative path. */
export type Files = Record<string, string | Buffer>;

export interface RunOptions {
  /** Added to the project's environment; undefined unsets. */
  env?: NodeJS.ProcessEnv;
  /** Written to stdin. */
  input?: string;
  /** Relative to the project. */
  cwd?: string;
}

export interface Result {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A user's project in a temporary folder, with lettaform installed and nothing inherited from this machine. */
export class Project {
  private readonly scratch = realpathSync(mkdtempSync(join(process.env.LETTAFORM_TEST_TMP ?? tmpdir(), "project-")));
  private readonly children = new Set<ChildProcess>();
  readonly dir = join(this.scratch, "project");
  readonly home = join(this.scratch, "home");
  readonly env: NodeJS.ProcessEnv;

  constructor(files: Files = {}, env: NodeJS.ProcessEnv = {}) {
    // Above the project, which therefore starts empty.
    const modules = join(this.scratch, "node_modules");
    for (const folder of [this.dir, this.home, join(modules, ".bin")]) mkdirSync(folder, { recursive: true });
    symlinkSync(ROOT, join(modules, "lettaform"));
    symlinkSync(CLI, join(modules, ".bin/lettaform"));
    for (const name of ["cdktf", "constructs", "tsx", ".bin/tsx"]) {
      symlinkSync(join(ROOT, "node_modules", name), join(modules, name));
    }
    this.env = {
      PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: this.home,
      XDG_CONFIG_HOME: join(this.home, ".config"),
      TMPDIR: tmpdir(),
      LANG: "C.UTF-8",
      CHECKPOINT_DISABLE: "1",
      DO_NOT_TRACK: "1",
      npm_config_update_notifier: "false",
      ...env,
    };
    this.write(files);
  }

  path(relative: string): string {
    return join(this.dir, relative);
  }

  write(files: Files): void {
    for (const [relative, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(relative)), { recursive: true });
      writeFileSync(this.path(relative), content);
    }
  }

  read(relative: string): string {
    return readFileSync(this.path(relative), "utf8");
  }

  /** Runs the built CLI. */
  cli(args: string[], options?: RunOptions): Promise<Result> {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  run(command: string, args: string[], options?: RunOptions): Promise<Result> {
    return this.start(command, args, options).result;
  }

  /** Starts a program and hands it over, for a test that signals it. */
  start(command: string, args: string[], options: RunOptions = {}): { child: ChildProcess; result: Promise<Result> } {
    const child = spawn(command, args, { cwd: this.path(options.cwd ?? "."), env: { ...this.env, ...options.env } });
    this.children.add(child);
    // A program may end without reading its input.
    child.stdin.on("error", () => {}).end(options.input);
    const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
    return { child, result: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
  }

  /** Ends what is still running and deletes the folder. The end of the run deletes any folder that is left. */
  remove(): void {
    for (const child of this.children) child.kill();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
