export type { CalibrationResult } from "../engine/rollout/calibration";
export type { CheckResult } from "../engine/rollout/canary";
export type { RemovalEntry } from "../operations/removal";
export type { AgentSelector } from "../operations/select";
export type { SendOptions, SendResult } from "../operations/send";
export { type Diagnostic, LettaformError } from "../schema/diagnostics";
export type { ProgressEvent } from "../schema/events";
export type { AgentItem, ItemKind, Items } from "../targets/operating/items";
export {
  getEffectiveRunStatus,
  isRunTerminal,
  type Message,
  type Run,
  type RunStatus,
} from "../targets/operating/messages";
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
export {
  type BackupOptions,
  type BackupResult,
  type BackupSummary,
  backUp,
  listBackups,
  type RestoreOptions,
  type RestoreResult,
  type RestoreStep,
  restore,
} from "./backups";
export {
  type AgentConfig,
  type FleetConfig,
  FleetConfigBuilder,
  type McpServerConfig,
  type SharedBlockConfig,
  type SharedFolderConfig,
} from "./builder";
export { type BulkMessageOptions, Lettaform, Lettaform as LettaCtl, type MessageOptions } from "./client";
export type { CallOptions, ClientOptions } from "./client-base";
export {
  type AppCallOptions,
  type AppSource,
  DeployError,
  type FleetOptions,
  type FleetResult,
  type YamlCallOptions,
  type YamlSource,
} from "./client-fleets";
export type { ChangeSummary, DeployResult, PlanSummary, RolloutOptions } from "./fleet";
export { type Graph, type GraphNode, graphApp, graphYaml, toDot, toMermaid } from "./graph";

export { type InitResult, initProject } from "./init";
export { type MigrateOptions, type MigrateResult, migrate } from "./migrate";
export { type InstalledProvider, installProvider } from "./provider";
export { deploySavedPlan, savePlan } from "./saved-plans";
export { type Serving, serve } from "./serve";
export type { Session } from "./session";
export { forceUnlock, type StackLock, type UnlockOptions } from "./unlock";
export {
  applyYaml,
  destroyYaml,
  type FleetInput,
  planYaml,
  validateYaml,
  type YamlApplyOptions,
  type YamlOptions,
} from "./yaml";
export {
  type CodeOptions,
  exportYaml,
  importFromServer,
  importYaml,
  type Written,
  type YamlExportOptions,
} from "./yaml-transfer";
