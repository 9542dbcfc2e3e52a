// The folders and archive that are declared inside an agent.
import { Construct } from "constructs";
import type { ArchiveProps, IArchive } from "../archive";
import { FleetObject } from "../fleet-object";
import type { FolderProps, IFolder } from "../folder";
import { checkProps } from "./props";
import { declareArchive, declareFolder, type Holder } from "./store";
import { FOLDER_PROPS } from "./values";

export class PrivateFolder extends FleetObject implements IFolder {
  public constructor(agent: Construct, name: string, props: FolderProps, holder: Holder) {
    // In a scope of their own, so that no name clashes with the agent's other children.
    super(agent.node.tryFindChild("privateFolders") ?? new Construct(agent, "privateFolders"), name);
    checkProps(this, props, FOLDER_PROPS);
    declareFolder(this, name, props, holder);
  }

  public get folderId(): string {
    return this.id;
  }
}

export class PrivateArchive extends FleetObject implements IArchive {
  public constructor(agent: Construct, props: ArchiveProps, holder: Holder) {
    super(agent, "privateArchive");
    declareArchive(this, props.name ?? "archive", props, holder);
  }

  public get archiveId(): string {
    return this.id;
  }
}
