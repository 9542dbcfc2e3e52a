// The headline as an SVG: a group of bars for each job.
import type { Result } from "./stopwatch";

const JOBS = ["First deploy", "Unchanged deploy", "Plan", "One block edited"];
const COLOURS = { lettactl: "#9a6700", "lettaform apply": "#0969da", "bare client": "#8c959f" };
const WIDTH = 790;
const LEFT = 280;
const LONGEST_BAR = 330;
const ROW = 20;

export function chartOf(results: readonly Result[], title: string): string {
  const shown = results.filter(({ job }) => JOBS.includes(job));
  const longest = Math.max(...shown.map(({ seconds }) => seconds));
  const parts = [`<text x="16" y="28" font-size="15" font-weight="bold">${title}</text>`];
  let y = 64;
  for (const job of JOBS) {
    parts.push(`<text x="16" y="${y}" font-weight="bold">${job}</text>`);
    for (const [client, colour] of Object.entries(COLOURS)) {
      const result = shown.find((each) => each.job === job && each.client === client);
      if (!result) continue;
      const length = Math.round((result.seconds / longest) * LONGEST_BAR);
      parts.push(
        `<text x="${LEFT - 8}" y="${y}" text-anchor="end">${client}</text>`,
        `<rect x="${LEFT}" y="${y - 12}" width="${length}" height="15" fill="${colour}"/>`,
        `<text x="${LEFT + length + 6}" y="${y}">${result.seconds.toFixed(2)} s, ${result.requests} requests</text>`,
      );
      y += ROW;
    }
    y += ROW / 2;
  }
  const height = y - ROW / 2;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" fill="#ffffff"/>
${parts.join("\n")}
</svg>
`;
}
