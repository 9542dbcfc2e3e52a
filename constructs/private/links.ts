import type { Construct } from "constructs";
import type { IFolder } from "../folder";
import type * as raw from "../generated";
import type { IBlock } from "../shared-block";
import type { ITool } from "../tool";
import { escapeAll } from "./escape";
import { referenceTo } from "./lookup";
import { hasMember, refuse } from "./props";

/** The shared blocks, folders and tools of an agent or attachment. Adding one twice adds it once. */
export class Links {
  private readonly blocks = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly tools: raw.agent.AgentTools[] = [];

  public constructor(
    private readonly scope: Construct,
    private readonly resource: raw.agent.Agent | raw.attachment.Attachment,
  ) {}

  public addBlock(block: IBlock): void {
    if (hasMember(block, "blockId")) {
      this.resource.sharedBlocks = [...this.blocks.add(referenceTo(this.scope, "block", block))];
    } else {
      refuse(this.scope, "sharedBlocks takes a SharedBlock, or one from SharedBlock.fromName().");
    }
  }

  public addFolder(folder: IFolder): void {
    if (hasMember(folder, "folderId")) {
      this.resource.folders = [...this.folders.add(referenceTo(this.scope, "folder", folder))];
    } else {
      refuse(this.scope, "folders takes a SharedFolder, or one from SharedFolder.fromName().");
    }
  }

  public addTool(tool: ITool): void {
    if (hasMember(tool, "bind")) {
      this.tools.push(escapeAll(tool.bind(this.scope)));
      this.resource.putTools(this.tools);
    } else {
      refuse(
        this.scope,
        'tools takes Tool.builtin("name"), a PythonTool, or server.tool("name") or server.allTools().',
      );
    }
  }
}
