import * as messages from "../targets/operating/messages";
import * as app from "./app";
import { checked, checkedAsync } from "./arguments";
import * as backups from "./backups";
import * as graph from "./graph";
import * as init from "./init";
import * as migration from "./migrate";
import * as provider from "./provider";
import * as plans from "./saved-plans";
import * as serving from "./serve";
import * as unlock from "./unlock";
import * as yaml from "./yaml";
import * as transfer from "./yaml-transfer";

export type { CalibrationResult } from "../engine/rollout/calibration";
export type { CheckResult } from "../engine/rollout/canary";
export type { RemovalEntry } from "../operations/removal";
export type { AgentSelector } from "../operations/select";
export type { SendOptions, SendResult } from "../operations/send";
export { type Diagnostic, LettaformError } from "../schema/diagnostics";
export type { ProgressEvent } from "../schema/events";
export type { AgentItem, ItemKind, Items } from "../targets/operating/items";
export type { Message, Run, RunStatus } from "../targets/operating/messages";
export type { AppOptions, DeployAppOptions, StackPlan, StackResult, SynthResult } from "./app";
export type { BackupOptions, BackupResult, BackupSummary, RestoreOptions, RestoreResult, RestoreStep } from "./backups";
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
export type { Graph, GraphNode } from "./graph";
export type { InitResult } from "./init";
export type { MigrateOptions, MigrateResult } from "./migrate";
export type { InstalledProvider } from "./provider";
export type { Serving } from "./serve";
export type { Session } from "./session";
export type { StackLock, UnlockOptions } from "./unlock";
export type { FleetInput, YamlApplyOptions, YamlOptions } from "./yaml";
export type { CodeOptions, Written, YamlExportOptions } from "./yaml-transfer";

export const getEffectiveRunStatus = checked(messages.getEffectiveRunStatus, "run");
export const isRunTerminal = checked(messages.isRunTerminal, "run");
export const appOutputs = checkedAsync(app.appOutputs);
export const deployApp = checkedAsync(app.deployApp);
export const destroyApp = checkedAsync(app.destroyApp);
export const planApp = checkedAsync(app.planApp);
export const synthApp = checkedAsync(app.synthApp);
export const backUp = checkedAsync(backups.backUp);
export const listBackups = checked(backups.listBackups, "place");
export const restore = checkedAsync(backups.restore, "backup, options?");
export const graphApp = checkedAsync(graph.graphApp);
export const graphYaml = checkedAsync(graph.graphYaml, "source, options?");
export const toDot = checked(graph.toDot, "graph");
export const toMermaid = checked(graph.toMermaid, "graph");
export const initProject = checked(init.initProject, "folder");
export const migrate = checkedAsync(migration.migrate, "options");
export const installProvider = checked(provider.installProvider, "context, dir?");
export const deploySavedPlan = checkedAsync(plans.deploySavedPlan, "file, options?");
export const savePlan = checkedAsync(plans.savePlan, "file, options?");
export const serve = checkedAsync(serving.serve, "onReady?");
export const forceUnlock = checkedAsync(unlock.forceUnlock);
export const applyYaml = checkedAsync(yaml.applyYaml, "source, options?");
export const destroyYaml = checkedAsync(yaml.destroyYaml, "source, options?");
export const planYaml = checkedAsync(yaml.planYaml, "source, options?");
export const validateYaml = checkedAsync(yaml.validateYaml, "source, options?");
export const exportYaml = checkedAsync(transfer.exportYaml);
export const importFromServer = checkedAsync(transfer.importFromServer);
export const importYaml = checkedAsync(transfer.importYaml, "source, options?");
