// The part of Terraform's plugin protocol 6 that we speak. The field numbers are the protocol's; the names are ours.
import type { MethodDefinition } from "@grpc/grpc-js";
import { parse } from "protobufjs";

const MESSAGES = `syntax = "proto3";
message Empty {}
message Value { bytes msgpack = 1; }
message Step { oneof selector { string attribute = 1; string key = 2; int32 index = 3; } }
message Path { repeated Step steps = 1; }
message Problem { int32 severity = 1; string summary = 2; string detail = 3; Path path = 4; }
message Nested { repeated Attribute attributes = 1; int32 nesting = 3; }
message Attribute {
  string name = 1; bytes type = 2; string description = 3; bool required = 4; bool optional = 5; bool computed = 6;
  bool sensitive = 7; Nested nested = 10; bool writeOnly = 11;
}
message Block { repeated Attribute attributes = 2; string description = 4; }
message Schema { int32 version = 1; Block block = 2; }
message Capabilities { bool planDestroy = 1; bool schemaOptional = 2; }
message SchemaReply {
  Schema provider = 1; map<string, Schema> resources = 2; map<string, Schema> dataSources = 3;
  Capabilities capabilities = 6;
}
message Checked { repeated Problem problems = 1; }
message Answer { Value state = 1; repeated Problem problems = 2; }
message ProviderCheck { Value config = 1; }
message Configured { string type = 1; Value config = 2; }
message Stored { bytes json = 1; }
message Upgrade { string type = 1; int32 version = 2; Stored stored = 3; }
message Read { string type = 1; Value prior = 2; }
message Change { string type = 1; Value prior = 2; Value planned = 3; Value config = 4; bytes note = 5; }
message PlanReply { Value state = 1; repeated Path replaces = 2; bytes note = 3; repeated Problem problems = 4; }
message ApplyReply { Value state = 1; repeated Problem problems = 3; }
message Import { string type = 1; string id = 2; }
message Imported { string type = 1; Value state = 2; }
message ImportReply { repeated Imported imported = 1; repeated Problem problems = 2; }`;

/** Each call's request and reply. */
const CALLS = {
  GetProviderSchema: ["Empty", "SchemaReply"],
  ValidateProviderConfig: ["ProviderCheck", "Answer"],
  ValidateResourceConfig: ["Configured", "Checked"],
  ValidateDataResourceConfig: ["Configured", "Checked"],
  ConfigureProvider: ["Configured", "Checked"],
  UpgradeResourceState: ["Upgrade", "Answer"],
  ReadResource: ["Read", "Answer"],
  PlanResourceChange: ["Change", "PlanReply"],
  ApplyResourceChange: ["Change", "ApplyReply"],
  ImportResourceState: ["Import", "ImportReply"],
  ReadDataSource: ["Configured", "Answer"],
  StopProvider: ["Empty", "Empty"],
  Shutdown: ["Empty", "Empty"],
} as const;

export type Call = keyof typeof CALLS;

export interface WireValue {
  readonly msgpack: Uint8Array;
}

/** The fields of all requests. Each call has those of its own message. */
export interface Request {
  readonly type: string;
  readonly id: string;
  readonly version: number;
  readonly stored?: { readonly json: Uint8Array };
  readonly config?: WireValue;
  readonly prior?: WireValue;
  readonly planned?: WireValue;
  readonly note: Uint8Array;
}

export const SEVERITY = { error: 1, warning: 2, notice: 2 } as const;
export const NESTING = { single: 1, list: 2, map: 4 } as const;

const { root } = parse(MESSAGES);

export const METHODS = Object.fromEntries(
  Object.entries(CALLS).map(([call, [requestName, replyName]]) => {
    const [request, reply] = [root.lookupType(requestName), root.lookupType(replyName)];
    const method: MethodDefinition<object, object> = {
      path: call === "Shutdown" ? "/plugin.GRPCController/Shutdown" : `/tfplugin6.Provider/${call}`,
      requestStream: false,
      responseStream: false,
      requestSerialize: (message) => Buffer.from(request.encode(message).finish()),
      requestDeserialize: (bytes) => request.decode(bytes),
      responseSerialize: (message) => Buffer.from(reply.encode(message).finish()),
      responseDeserialize: (bytes) => reply.decode(bytes),
    };
    return [call, method];
  }),
);
