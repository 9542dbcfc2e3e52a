import { diagnosticsOf, LettaformError } from "../schema/diagnostics";
import { type Change, isWrite } from "./change";

/** Says which change an error stopped, and where that is declared. */
export function failureOf(error: unknown, change: Change, redact = (text: string): string => text): LettaformError {
  const subject = `${change.kind.replace("_", " ")} "${change.name}"`;
  return new LettaformError(
    diagnosticsOf(error).map((diagnostic) => ({
      ...diagnostic,
      where: diagnostic.where ?? (isWrite(change) ? change.desired.origin.where : subject),
      message: redact(`Could not ${change.action} the ${subject}. ${diagnostic.message}`),
    })),
  );
}
