import { initProject } from "../sdk/init";
import type { ViewFlags } from "./deploy-view";
import { print, printJson } from "./terminal";

export function init(flags: ViewFlags): void {
  const result = initProject(process.cwd());
  if (flags.output) printJson(result);
  if (flags.output || flags.quiet) return;
  const { entry, created, kept } = result;
  for (const name of created) print(`created  ${name}`);
  for (const name of kept) print(`kept     ${name} (it was already there)`);
  if (kept.includes(".gitignore")) print("\nAdd cdktf.out/ and *.tfstate to your .gitignore.");
  print(`
The fleet is in ${entry}. Next:
  lettaform deploy                  with no server configured, it runs on this machine
  lettaform get agents
  lettaform send assistant "Hello"  needs the model's key, such as OPENAI_API_KEY`);
}
