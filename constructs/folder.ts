import type { Construct } from "constructs";
import { FleetObject, type IFleetObject } from "./fleet-object";
import type * as raw from "./generated";
import { defaultName } from "./private/addresses";
import { declareLookup } from "./private/lookup";
import { checkProps } from "./private/props";
import { declareFolder } from "./private/store";
import { FOLDER_PROPS } from "./private/values";
import type { StoreProps } from "./store";

export interface IFolder extends IFleetObject {
  /** The same as `id`. */
  readonly folderId: string;
}

/** Files in Supabase storage. */
export interface BucketFiles {
  readonly bucket: string;
  /** A path or glob in the bucket. */
  readonly path: string;
}

export interface FolderProps extends StoreProps {
  /**
   * Paths or globs, relative to the stack's root. Each file is stored under its base name.
   * @default - none
   */
  readonly files?: string[];
  /**
   * Files from Supabase storage.
   * @default - none
   */
  readonly bucketFiles?: BucketFiles[];
}

export interface SharedFolderProps extends FolderProps {
  /**
   * Its name, which is its identity in the stack.
   * @default - its construct ids below the stack, joined with `-`
   */
  readonly name?: string;
}

/** Files that several agents can open and search. */
export class SharedFolder extends FleetObject implements IFolder {
  /** Refers to an existing folder without owning it. */
  public static fromName(scope: Construct, id: string, name: string): IFolder {
    return new ExistingFolder(scope, id, { name });
  }

  /** Refers to an existing folder without owning it. */
  public static fromId(scope: Construct, id: string, folderId: string): IFolder {
    return new ExistingFolder(scope, id, { id: folderId });
  }

  public readonly name: string;

  public constructor(scope: Construct, id: string, props: SharedFolderProps = {}) {
    super(scope, id);
    checkProps(this, props, [...FOLDER_PROPS, "name"]);
    this.name = props.name ?? defaultName(this);
    declareFolder(this, this.name, props);
  }

  public get folderId(): string {
    return this.id;
  }
}

class ExistingFolder extends FleetObject implements IFolder {
  public constructor(scope: Construct, id: string, lookup: raw.dataLettaFolder.DataLettaFolderConfig) {
    super(scope, id);
    declareLookup(this, "folder", lookup);
  }

  public get folderId(): string {
    return this.id;
  }
}
