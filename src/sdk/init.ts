// Starts a project.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DEFAULT_STACK } from "../schema/fleet";

export interface InitResult {
  readonly stack: string;
  /** The app's file. */
  readonly entry: string;
  readonly created: readonly string[];
  /** Files that were there already, and are left as they were. */
  readonly kept: readonly string[];
}

/** Writes a working project into a folder, and overwrites nothing. */
export function initProject(folder: string): InitResult {
  const stack = stackNameFor(basename(resolve(folder)));
  const entry = holdsOtherProgram(join(folder, "main.ts")) ? "fleet.ts" : "main.ts";
  const created: string[] = [];
  const kept: string[] = [];
  for (const [name, text] of Object.entries(projectFiles(stack, entry))) {
    (writeNew(join(folder, name), text) ? created : kept).push(name);
  }
  return { stack, entry, created, kept };
}

/** Writes what an app needs beside it, where that is missing. */
export function writeSupportFiles(folder: string, entry: string): { created: string[]; runsEntry: boolean } {
  const missing = Object.entries(supportFiles(entry)).filter(([name, text]) => writeNew(join(folder, name), text));
  const runsEntry = readFileSync(join(folder, "cdktf.json"), "utf8").includes(basename(entry));
  return { created: missing.map(([name]) => name), runsEntry };
}

export function stackNameFor(folderName: string): string {
  const words = folderName.normalize("NFC").match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["fleet"];
  const name = [...words.join("-")].slice(0, 60).join("");
  // That stack holds what `apply` deploys, which this one would take as removed.
  return name === DEFAULT_STACK ? `${name}-fleet` : name;
}

/** A deploy must not run a main.ts that has another purpose. */
function holdsOtherProgram(path: string): boolean {
  return existsSync(path) && !/["'](lettaform|cdktf)["']/.test(readFileSync(path, "utf8"));
}

function writeNew(path: string, text: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, text, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

function projectFiles(stack: string, entry: string): Record<string, string> {
  return {
    [entry]: program(stack),
    "prompts/assistant.md": "You are a helpful assistant. Keep what you learn about the user in your memory.\n",
    ...supportFiles(entry),
  };
}

function supportFiles(entry: string): Record<string, string> {
  // A shell runs the command.
  const quoted = /^[\w./-]+$/.test(entry) ? entry : `'${entry.replaceAll("'", "'\\''")}'`;
  const compilerOptions = {
    target: "es2022",
    module: "preserve",
    moduleResolution: "bundler",
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  };
  return {
    "cdktf.json": asJson({ language: "typescript", app: `npx tsx ${quoted}`, sendCrashReports: "false" }),
    "tsconfig.json": asJson({ compilerOptions }),
    ".gitignore": "node_modules/\ncdktf.out/\n.lettaform/\n.env\n*.tfstate\n*.tfstate.*\n",
  };
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

function program(stack: string): string {
  return `import { App, TerraformOutput, TerraformVariable } from "cdktf";
import { Agent, Content, FleetStack, Owner } from "lettaform";

const app = new App();
const fleet = new FleetStack(app, ${JSON.stringify(stack)});

// Choose another with --var model=... or TF_VAR_model.
const model = new TerraformVariable(fleet, "model", { default: "openai/gpt-4.1" });

const assistant = new Agent(fleet, "assistant", {
  model: model.stringValue,
  systemPrompt: Content.fromFile("prompts/assistant.md"),
  memory: {
    // The code owns this text: every deploy brings it up to date.
    rules: {
      description: "How I work",
      owner: Owner.CODE,
      content: Content.fromText("Answer briefly. Say so when you are not sure."),
    },
    // The agent owns this text: it is seeded once, and no deploy writes it again.
    human: {
      description: "What I know of the user",
      owner: Owner.AGENT,
      content: Content.fromText("Nothing yet."),
    },
  },
});

new TerraformOutput(fleet, "assistant_id", { value: assistant.id });

app.synth();
`;
}
