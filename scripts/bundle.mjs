// Bundles src/ into dist/. The programs are split into chunks, so a command loads only the code it runs.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  minifyWhitespace: true,
  minifySyntax: true,
  mainFields: ["module", "main"],
  external: ["lettaform/package.json", "tsx", "bufferutil", "utf-8-validate"],
  // Its Node build reads process.env for every token.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: {
      cli: "src/cli/main.ts",
      provider: "src/cli/provider-main.ts",
      "app-fallback": "src/sources/app-fallback.ts",
    },
    format: "esm",
    splitting: true,
    outExtension: { ".js": ".mjs" },
    // Bundled CommonJS libraries call require.
    banner: {
      js: 'import{createRequire as __require_from}from"node:module";const require=__require_from(import.meta.url);',
    },
  }),
  build({
    ...shared,
    entryPoints: { sdk: "src/sdk/index.ts", "fleet-file": "src/fleetfile/include.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    // Bundled ES modules pass it to createRequire, which takes a path too.
    define: { "import.meta.url": "__filename" },
  }),
]);
