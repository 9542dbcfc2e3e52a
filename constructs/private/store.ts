// Declares folders and archives, which are shared or private to one agent.
import type { Construct } from "constructs";
import { privateName } from "../../src/schema/fleet";
import type { ArchiveProps } from "../archive";
import type { FolderProps } from "../folder";
import * as raw from "../generated";
import type { StoreProps } from "../store";
import { declare, type Identity } from "./declare";
import { asJson } from "./escape";
import { checkProps, listOf } from "./props";
import { STORE_PROPS } from "./values";

/** The agent that a store is private to. */
export interface Holder {
  readonly name: string;
  readonly renamedFrom?: string;
}

export function declareFolder(scope: Construct, name: string, props: FolderProps, holder?: Holder): void {
  const files = [
    ...listOf(scope, "files", props.files).map((glob) => ({ glob })),
    ...listOf(scope, "bucketFiles", props.bucketFiles).map(({ bucket, path }) => ({ bucket: { name: bucket, path } })),
  ];
  declare(scope, raw.folder.Folder, { ...storeConfig(name, props, holder), files }, identityOf(name, props, holder));
}

export function declareArchive(scope: Construct, name: string, props: ArchiveProps, holder?: Holder): void {
  checkProps(scope, props, [...STORE_PROPS, "name"]);
  const config = { ...storeConfig(name, props, holder), localId: scope.node.id };
  declare(scope, raw.archive.Archive, config, identityOf(name, props, holder));
}

function storeConfig(name: string, props: StoreProps, holder?: Holder): raw.archive.ArchiveConfig {
  const { description, embedding, renamedFrom, removalPolicy } = props;
  const held = { agent: holder?.name, agentRenamedFrom: holder?.renamedFrom };
  const embeddingConfig = asJson(props.embeddingConfig);
  return { name, description, embedding, embeddingConfig, renamedFrom, removalPolicy, ...held };
}

function identityOf(name: string, { renamedFrom }: StoreProps, holder?: Holder): Identity {
  if (!holder) return { name, formerName: renamedFrom };
  // With nothing renamed this is its present name, and no move is made.
  const formerName = privateName(holder.renamedFrom ?? holder.name, renamedFrom ?? name);
  return { name: privateName(holder.name, name), formerName };
}
