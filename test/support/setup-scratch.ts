import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// One folder holds every temporary project of a run.
export default function setup(): (() => void) | undefined {
  if (process.env.LETTAFORM_TEST_TMP) return;
  const folder = mkdtempSync(join(tmpdir(), "lettaform-test-"));
  process.env.LETTAFORM_TEST_TMP = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
