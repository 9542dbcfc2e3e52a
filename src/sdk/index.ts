export { type Diagnostic, LettaformError } from "../schema/diagnostics";
export type { ProgressEvent } from "../schema/events";
