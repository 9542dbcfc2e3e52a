// A folder of many files, and one with a large file.
import { yaml } from "../clients";
import { repeat, type Stopwatch } from "../stopwatch";
import { projectFiles } from "../workload";

export async function files(watch: Stopwatch): Promise<void> {
  const client = yaml("files");
  const cases = {
    "1000 files": projectFiles({ name: "many", agents: 1, files: 1000 }),
    "A 50 MB PDF": projectFiles({ name: "large", agents: 1, largeFileBytes: 50e6 }),
  };
  for (const [name, contents] of Object.entries(cases)) {
    const project = watch.project(contents);
    const time = (job: string): Promise<string> => watch.time(`${name}: ${job}`, client.name, project, client.deploy);
    await time("First deploy");
    await repeat(watch.settings.slowRuns, async (round) => {
      await time("Unchanged deploy");
      project.write({ "manuals/page1.md": `Page 1, edition ${round}.\n` });
      await time("One small file edited");
    });
    await watch.prepare(project, client.destroy);
  }
}
