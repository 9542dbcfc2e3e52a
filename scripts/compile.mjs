// Compiles constructs/ into lib/ with jsii.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

rmSync("lib", { recursive: true, force: true });
const jsii = createRequire(import.meta.url).resolve("jsii/bin/jsii");
execFileSync(process.execPath, [jsii, "--silence-warnings=reserved-word"], {
  stdio: ["ignore", process.stderr, "inherit"],
  env: {
    ...process.env,
    JSII_SILENCE_WARNING_DEPRECATED_NODE_VERSION: "1",
    JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION: "1",
  },
});

// The Python package would get a wrapper that hides the real command, and has neither a terminal nor the virtualenv.
writeFileSync(".jsii", JSON.stringify({ ...JSON.parse(readFileSync(".jsii", "utf8")), bin: undefined }));

// A jsii package may depend only on others of its kind, so the one library that the constructs use is inlined.
const outfile = "lib/src/schema/diagnostics.js";
await build({
  entryPoints: [outfile],
  outfile,
  allowOverwrite: true,
  bundle: true,
  platform: "node",
  logLevel: "warning",
});
