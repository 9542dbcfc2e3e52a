// Writes the SDK's declarations into dist/types/.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";

const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.sdk.json"], { stdio: ["ignore", process.stderr, "inherit"] });

// A user may not have Node's types. Only inner interfaces name Buffer, and a Buffer is a Uint8Array.
for (const file of globSync("dist/types/**/*.d.ts")) {
  const text = readFileSync(file, "utf8");
  if (text.includes("Buffer")) writeFileSync(file, text.replace(/\bBuffer\b/g, "Uint8Array"));
}
