import { type TerraformDataSource, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import type { LookupConfig, LookupKind } from "../../src/schema/resources";
import { hashOf } from "../../src/schema/values";
import type { IFleetObject } from "../fleet-object";
import * as raw from "../generated";
import { assignAddress } from "./addresses";
import { withoutStackTraces } from "./declare";
import { escapeAll } from "./escape";

const DATA_SOURCES = {
  agent: raw.dataLettaAgent.DataLettaAgent,
  block: raw.dataLettaBlock.DataLettaBlock,
  folder: raw.dataLettaFolder.DataLettaFolder,
  archive: raw.dataLettaArchive.DataLettaArchive,
  tool: raw.dataLettaTool.DataLettaTool,
  mcp_server: raw.dataLettaMcpServer.DataLettaMcpServer,
} as const;

export function declareLookup(scope: Construct, kind: LookupKind, config: LookupConfig): TerraformDataSource {
  const source = withoutStackTraces(() => new DATA_SOURCES[kind](scope, "Resource", escapeAll(config)));
  assignAddress(source, `data.${source.terraformResourceType}`);
  return source;
}

/** Stands in one stack for an object of another. */
class CrossStackLookup extends Construct {
  public readonly reference: string;

  public constructor(stack: TerraformStack, id: string, kind: LookupKind, objectId: string) {
    super(stack, id);
    this.reference = declareLookup(this, kind, { id: objectId }).getStringAttribute("reference");
  }
}

/** What a resource in `scope` takes to refer to an object. A `reference` means something only in its own stack. */
export function referenceTo(scope: Construct, kind: LookupKind, object: IFleetObject): string {
  const stack = TerraformStack.of(scope);
  if (TerraformStack.of(object) === stack) return object.reference;
  const id = `${object.node.path.replaceAll("/", "-")}-${hashOf(object.node.path).slice(0, 8)}`;
  const existing = stack.node.tryFindChild(id) as CrossStackLookup | undefined;
  return (existing ?? new CrossStackLookup(stack, id, kind, object.id)).reference;
}
