import type { Construct } from "constructs";
import { FleetObject, type IFleetObject } from "./fleet-object";
import type * as raw from "./generated";
import { defaultName } from "./private/addresses";
import { declareLookup } from "./private/lookup";
import { declareArchive } from "./private/store";
import type { StoreProps } from "./store";

export interface IArchive extends IFleetObject {
  /** The same as `id`. */
  readonly archiveId: string;
}

export interface ArchiveProps extends StoreProps {
  /**
   * Its name, which is its identity in the stack or, for a private archive, in its agent.
   * @default - its construct ids below the stack, joined with `-`; `archive` for a private one
   */
  readonly name?: string;
}

/** A store of passages that agents write and search. */
export class Archive extends FleetObject implements IArchive {
  /** Refers to an existing archive without owning it. */
  public static fromName(scope: Construct, id: string, name: string): IArchive {
    return new ExistingArchive(scope, id, { name });
  }

  /** Refers to an existing archive without owning it. */
  public static fromId(scope: Construct, id: string, archiveId: string): IArchive {
    return new ExistingArchive(scope, id, { id: archiveId });
  }

  public readonly name: string;

  public constructor(scope: Construct, id: string, props: ArchiveProps = {}) {
    super(scope, id);
    this.name = props.name ?? defaultName(this);
    declareArchive(this, this.name, props);
  }

  public get archiveId(): string {
    return this.id;
  }
}

class ExistingArchive extends FleetObject implements IArchive {
  public constructor(scope: Construct, id: string, lookup: raw.dataLettaArchive.DataLettaArchiveConfig) {
    super(scope, id);
    declareLookup(this, "archive", lookup);
  }

  public get archiveId(): string {
    return this.id;
  }
}
