// Writes the files that are generated from the schema.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { BINDINGS, generatedFiles } from "./generated-files";

generatedFiles().then((files) => {
  rmSync(BINDINGS, { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
});
