import { BARE } from "./clients";
import type { Result } from "./stopwatch";

/** A Markdown table, with each time beside the floor's and lettactl's where those were taken. */
export function tableOf(results: readonly Result[]): string {
  const jobs = [...new Set(results.map(({ job }) => job))];
  const secondsOf = (job: string, client: string): number =>
    results.find((result) => result.job === job && result.client === client)?.seconds ?? Number.NaN;
  const ratio = (value: number, digits: number): string => (Number.isNaN(value) ? "" : `${value.toFixed(digits)}x`);
  const rows = jobs
    .flatMap((job) => results.filter((result) => result.job === job))
    .map(({ job, client, runs, seconds, cpuSeconds, requests, megabytes }) => [
      job,
      client,
      runs,
      seconds.toFixed(3),
      cpuSeconds.toFixed(2),
      requests,
      megabytes.toFixed(0),
      ratio(seconds / secondsOf(job, BARE.name), 2),
      ratio(secondsOf(job, "lettactl") / seconds, 1),
    ]);
  const head = ["Job", "Client", "Runs", "Seconds", "CPU seconds", "Requests", "Peak MB", "Of the floor", "Speed-up"];
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
