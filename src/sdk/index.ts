export { type Diagnostic, LettaformError } from "../schema/diagnostics";
export type { ProgressEvent } from "../schema/events";
export {
  type AppOptions,
  appOutputs,
  type DeployAppOptions,
  deployApp,
  destroyApp,
  planApp,
  type StackPlan,
  type StackResult,
  type SynthResult,
  synthApp,
} from "./app";
export { type InitResult, initProject } from "./init";
export { type InstalledProvider, installProvider } from "./provider";
export { applyYaml, type FleetInput, planYaml, validateYaml, type YamlApplyOptions, type YamlOptions } from "./yaml";
export {
  type CodeOptions,
  exportYaml,
  importFromServer,
  importYaml,
  type Written,
  type YamlExportOptions,
} from "./yaml-transfer";
