// Which of OpenTofu and Terraform runs a stack.
import { accessSync, constants } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import type { Environment } from "../../schema/events";

export const ENGINES = { tofu: "OpenTofu", terraform: "Terraform" } as const;
export type TerraformEngine = keyof typeof ENGINES;

export interface Binary {
  readonly engine: TerraformEngine;
  readonly path: string;
}

/** The one that is asked for, or else the first that is installed of: cdktf's setting, the last one used, OpenTofu. */
export function findBinary(env: Environment, asked?: TerraformEngine, last?: TerraformEngine): Binary | undefined {
  const named = env.TERRAFORM_BINARY_NAME || undefined;
  const engineOf = (command: string): TerraformEngine => (basename(command).includes("tofu") ? "tofu" : "terraform");
  const commands = [named, last, ...Object.keys(ENGINES)].filter((command) => command !== undefined);
  for (const command of commands.filter((each) => !asked || engineOf(each) === asked)) {
    const folders = command.includes("/") ? ["."] : (env.PATH ?? "").split(delimiter).filter(Boolean);
    const path = folders.map((folder) => resolve(folder, command)).find(isExecutable);
    if (path) return { engine: engineOf(command), path };
  }
  return undefined;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
