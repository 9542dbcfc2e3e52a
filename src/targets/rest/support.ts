// What REST cannot hold, found when planning.
import { type Diagnostic, Reporter } from "../../schema/diagnostics";
import { type Fleet, ofKind } from "../../schema/fleet";

export function checkSupport(fleet: Fleet): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const { spec, origin } of ofKind(fleet.resources, "folder")) {
    const report = new Reporter(diagnostics, origin);
    for (const file of spec.files ?? []) {
      if (file.size === 0) report.error(["files"], `${file.origin} is empty, and Letta cannot process an empty file.`);
      else if (!file.isText && !/\.pdf$/i.test(file.name)) {
        report.error(
          ["files"],
          `${file.origin} is neither UTF-8 text nor a PDF, so Letta cannot read it.`,
          "Save it as one of those, or narrow the glob.",
        );
      }
    }
  }
  for (const { spec, origin } of ofKind(fleet.resources, "agent")) {
    if (Object.keys(spec.memory_files ?? {}).length === 0) continue;
    new Reporter(diagnostics, origin).error(["memory_files"], "Memory files are deployed only to the runtime.");
  }
  return diagnostics;
}
