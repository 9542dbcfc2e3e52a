import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve(__dirname, "../..");

// A conda environment records its own path, so a linked folder must be resolved.
const servers = join(ROOT, ".servers");
export const SERVERS = existsSync(servers) ? realpathSync(servers) : servers;

export const CONDA_PREFIX = join(SERVERS, "env");
export const CONDA_BIN = join(CONDA_PREFIX, "bin");
export const PYTHON = join(CONDA_BIN, "python");
export const TOFU = join(CONDA_BIN, "tofu");

/** A filesystem mirror that holds registry.terraform.io/hashicorp/random and /local. */
export const PROVIDER_MIRROR = join(CONDA_PREFIX, "plugins");
