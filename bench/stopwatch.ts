// Times whole processes against a real server that is 50 ms away.
import { join } from "node:path";
import { buildSync } from "esbuild";
import { CLI, type Files, Project } from "../test/support/project";
import type { RecordingProxy } from "../test/support/proxy";

export const LATENCY_MS = 50;
/** GNU time, which counts the children's processor time and memory too. */
const TIME = "/usr/bin/time";

export interface Figures {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly requests: number;
  readonly megabytes: number;
}

export interface Result extends Figures {
  readonly job: string;
  readonly client: string;
  readonly runs: number;
}

export interface Settings {
  /** How often a quick job is run. */
  readonly runs: number;
  /** How often a job of many seconds is run. */
  readonly slowRuns: number;
  /** The size of the usual fleet. */
  readonly agents: number;
  readonly sizes: readonly number[];
  readonly peer?: string;
  /** Prints each request with the time at which it was sent. */
  readonly trace?: boolean;
}

export const cli = (...args: string[]): string[] => [CLI, ...args];

export class Stopwatch {
  private readonly samples = new Map<string, { job: string; client: string; all: Figures[] }>();
  private readonly projects: Project[] = [];

  public constructor(
    public readonly serverUrl: string,
    private readonly proxy: RecordingProxy,
    public readonly settings: Settings,
  ) {}

  public get proxyUrl(): string {
    return this.proxy.url;
  }

  /** A project that has the programs of bench/programs, and reaches the server through the proxy. */
  public project(files: Files, env: NodeJS.ProcessEnv = { LETTA_BASE_URL: this.proxyUrl }): Project {
    const project = new Project(files, { ...env, NO_COLOR: "1" });
    const entryPoints = [join(__dirname, "programs/*.ts")];
    const external = ["lettaform/*", "bufferutil", "utf-8-validate"];
    buildSync({ entryPoints, outdir: project.dir, bundle: true, platform: "node", external, logLevel: "error" });
    this.projects.push(project);
    return project;
  }

  /** Runs Node with these arguments, untimed and without the latency. */
  public async prepare(project: Project, args: string[]): Promise<string> {
    this.proxy.reset();
    return succeed(project, process.execPath, args);
  }

  /** Runs Node with these arguments, and returns what it printed. */
  public async time(job: string, client: string, project: Project, args: string[]): Promise<string> {
    const { proxy } = this;
    proxy.reset();
    proxy.latencyMs = LATENCY_MS;
    const start = performance.now();
    if (this.settings.trace) {
      proxy.intercept = ({ method, path, query }) =>
        void console.error(`  ${(performance.now() - start).toFixed(0).padStart(6)} ${method} ${path}?${query}`);
    }
    const printed = await succeed(project, TIME, ["-f", "%U %S %M", "-o", "../usage", process.execPath, ...args]);
    const seconds = (performance.now() - start) / 1000;
    const [user = 0, system = 0, kilobytes = 0] = project.read("../usage").split(" ").map(Number);
    const sample = { seconds, cpuSeconds: user + system, requests: proxy.requests.length, megabytes: kilobytes / 1024 };
    const key = `${job}\n${client}`;
    this.samples.set(key, { job, client, all: [...(this.samples.get(key)?.all ?? []), sample] });
    console.error(`${job}, ${client}: ${seconds.toFixed(2)} s, ${sample.requests} requests`);
    return printed;
  }

  /** The medians since the last call. It removes the projects. */
  public finish(): Result[] {
    const results = [...this.samples.values()].map(({ job, client, all }) => ({
      job,
      client,
      runs: all.length,
      seconds: median(all, "seconds"),
      cpuSeconds: median(all, "cpuSeconds"),
      requests: median(all, "requests"),
      megabytes: median(all, "megabytes"),
    }));
    this.samples.clear();
    for (const project of this.projects.splice(0)) project.remove();
    return results;
  }
}

export async function repeat(count: number, work: (round: number) => Promise<unknown>): Promise<void> {
  for (let round = 1; round <= count; round++) await work(round);
}

async function succeed(project: Project, command: string, args: string[]): Promise<string> {
  const { code, stdout, stderr } = await project.run(command, args);
  if (code !== 0) throw new Error(`${args.join(" ")} ended with ${code}:\n${(stdout + stderr).slice(-2000)}`);
  return stdout;
}

function median(samples: readonly Figures[], field: keyof Figures): number {
  const sorted = samples.map((sample) => sample[field]).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
