// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface AttachmentConfig extends cdktf.TerraformMetaArguments {
  /**
  * Its name, unique among its kind in the stack.
  */
  readonly name: string;
  /**
  * The `reference` of the agent's lookup.
  */
  readonly agent: string;
  /**
  * The `reference` of each shared block.
  */
  readonly sharedBlocks?: string[];
  /**
  * The `reference` of each folder.
  */
  readonly folders?: string[];
  /**
  * Its tools.
  */
  readonly tools?: AttachmentTools[] | cdktf.IResolvable;
}
export interface AttachmentTools {
  /**
  * The name of a tool that the server already has.
  */
  readonly builtin?: string;
  /**
  * A tool's `reference`.
  */
  readonly tool?: string;
  /**
  * An MCP server's `reference`.
  */
  readonly mcpServer?: string;
  /**
  * Which of that server's tools. Default: all.
  */
  readonly names?: string[];
  /**
  * Ask before each call. Default: false.
  */
  readonly requiresApproval?: boolean | cdktf.IResolvable;
  /**
  * Give this built-in tool only to a new agent, and only if the server has it.
  */
  readonly ifAvailable?: boolean | cdktf.IResolvable;
}

export function attachmentToolsToTerraform(struct?: AttachmentTools | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    builtin: cdktf.stringToTerraform(struct!.builtin),
    tool: cdktf.stringToTerraform(struct!.tool),
    mcp_server: cdktf.stringToTerraform(struct!.mcpServer),
    names: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.names),
    requires_approval: cdktf.booleanToTerraform(struct!.requiresApproval),
    if_available: cdktf.booleanToTerraform(struct!.ifAvailable),
  }
}


export function attachmentToolsToHclTerraform(struct?: AttachmentTools | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    builtin: {
      value: cdktf.stringToHclTerraform(struct!.builtin),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    tool: {
      value: cdktf.stringToHclTerraform(struct!.tool),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    mcp_server: {
      value: cdktf.stringToHclTerraform(struct!.mcpServer),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    names: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.names),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    requires_approval: {
      value: cdktf.booleanToHclTerraform(struct!.requiresApproval),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    if_available: {
      value: cdktf.booleanToHclTerraform(struct!.ifAvailable),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AttachmentToolsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): AttachmentTools | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._builtin !== undefined) {
      hasAnyValues = true;
      internalValueResult.builtin = this._builtin;
    }
    if (this._tool !== undefined) {
      hasAnyValues = true;
      internalValueResult.tool = this._tool;
    }
    if (this._mcpServer !== undefined) {
      hasAnyValues = true;
      internalValueResult.mcpServer = this._mcpServer;
    }
    if (this._names !== undefined) {
      hasAnyValues = true;
      internalValueResult.names = this._names;
    }
    if (this._requiresApproval !== undefined) {
      hasAnyValues = true;
      internalValueResult.requiresApproval = this._requiresApproval;
    }
    if (this._ifAvailable !== undefined) {
      hasAnyValues = true;
      internalValueResult.ifAvailable = this._ifAvailable;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AttachmentTools | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._builtin = undefined;
      this._tool = undefined;
      this._mcpServer = undefined;
      this._names = undefined;
      this._requiresApproval = undefined;
      this._ifAvailable = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._builtin = value.builtin;
      this._tool = value.tool;
      this._mcpServer = value.mcpServer;
      this._names = value.names;
      this._requiresApproval = value.requiresApproval;
      this._ifAvailable = value.ifAvailable;
    }
  }

  // builtin - computed: false, optional: true, required: false
  private _builtin?: string; 
  public get builtin() {
    return this.getStringAttribute('builtin');
  }
  public set builtin(value: string) {
    this._builtin = value;
  }
  public resetBuiltin() {
    this._builtin = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get builtinInput() {
    return this._builtin;
  }

  // tool - computed: false, optional: true, required: false
  private _tool?: string; 
  public get tool() {
    return this.getStringAttribute('tool');
  }
  public set tool(value: string) {
    this._tool = value;
  }
  public resetTool() {
    this._tool = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get toolInput() {
    return this._tool;
  }

  // mcp_server - computed: false, optional: true, required: false
  private _mcpServer?: string; 
  public get mcpServer() {
    return this.getStringAttribute('mcp_server');
  }
  public set mcpServer(value: string) {
    this._mcpServer = value;
  }
  public resetMcpServer() {
    this._mcpServer = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get mcpServerInput() {
    return this._mcpServer;
  }

  // names - computed: false, optional: true, required: false
  private _names?: string[]; 
  public get names() {
    return this.getListAttribute('names');
  }
  public set names(value: string[]) {
    this._names = value;
  }
  public resetNames() {
    this._names = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get namesInput() {
    return this._names;
  }

  // requires_approval - computed: false, optional: true, required: false
  private _requiresApproval?: boolean | cdktf.IResolvable; 
  public get requiresApproval() {
    return this.getBooleanAttribute('requires_approval');
  }
  public set requiresApproval(value: boolean | cdktf.IResolvable) {
    this._requiresApproval = value;
  }
  public resetRequiresApproval() {
    this._requiresApproval = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get requiresApprovalInput() {
    return this._requiresApproval;
  }

  // if_available - computed: false, optional: true, required: false
  private _ifAvailable?: boolean | cdktf.IResolvable; 
  public get ifAvailable() {
    return this.getBooleanAttribute('if_available');
  }
  public set ifAvailable(value: boolean | cdktf.IResolvable) {
    this._ifAvailable = value;
  }
  public resetIfAvailable() {
    this._ifAvailable = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get ifAvailableInput() {
    return this._ifAvailable;
  }
}

export class AttachmentToolsList extends cdktf.ComplexList {
  public internalValue? : AttachmentTools[] | cdktf.IResolvable

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param wrapsSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  constructor(protected terraformResource: cdktf.IInterpolatingParent, protected terraformAttribute: string, protected wrapsSet: boolean) {
    super(terraformResource, terraformAttribute, wrapsSet)
  }

  /**
  * @param index the index of the item to return
  */
  public get(index: number): AttachmentToolsOutputReference {
    return new AttachmentToolsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a letta_attachment
*/
export class Attachment extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta_attachment";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a Attachment resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the Attachment to import
  * @param importFromId The id of the existing Attachment that should be imported.
  * @param provider? Optional instance of the provider where the Attachment to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta_attachment", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta_attachment Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options AttachmentConfig
  */
  public constructor(scope: Construct, id: string, config: AttachmentConfig) {
    super(scope, id, {
      terraformResourceType: 'letta_attachment',
      terraformGeneratorMetadata: {
        providerName: 'letta',
        providerVersion: '1.0.0',
        providerVersionConstraint: '1.0.0'
      },
      provider: config.provider,
      dependsOn: config.dependsOn,
      count: config.count,
      lifecycle: config.lifecycle,
      provisioners: config.provisioners,
      connection: config.connection,
      forEach: config.forEach
    });
    this._name = config.name;
    this._agent = config.agent;
    this._sharedBlocks = config.sharedBlocks;
    this._folders = config.folders;
    this._tools.internalValue = config.tools;
  }

  // ==========
  // ATTRIBUTES
  // ==========

  // name - computed: false, optional: false, required: true
  private _name?: string; 
  public get name() {
    return this.getStringAttribute('name');
  }
  public set name(value: string) {
    this._name = value;
  }
  // Temporarily expose input value. Use with caution.
  public get nameInput() {
    return this._name;
  }

  // agent - computed: false, optional: false, required: true
  private _agent?: string; 
  public get agent() {
    return this.getStringAttribute('agent');
  }
  public set agent(value: string) {
    this._agent = value;
  }
  // Temporarily expose input value. Use with caution.
  public get agentInput() {
    return this._agent;
  }

  // shared_blocks - computed: false, optional: true, required: false
  private _sharedBlocks?: string[]; 
  public get sharedBlocks() {
    return this.getListAttribute('shared_blocks');
  }
  public set sharedBlocks(value: string[]) {
    this._sharedBlocks = value;
  }
  public resetSharedBlocks() {
    this._sharedBlocks = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get sharedBlocksInput() {
    return this._sharedBlocks;
  }

  // folders - computed: false, optional: true, required: false
  private _folders?: string[]; 
  public get folders() {
    return this.getListAttribute('folders');
  }
  public set folders(value: string[]) {
    this._folders = value;
  }
  public resetFolders() {
    this._folders = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get foldersInput() {
    return this._folders;
  }

  // tools - computed: false, optional: true, required: false
  private _tools = new AttachmentToolsList(this, "tools", false);
  public get tools() {
    return this._tools;
  }
  public putTools(value: AttachmentTools[] | cdktf.IResolvable) {
    this._tools.internalValue = value;
  }
  public resetTools() {
    this._tools.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get toolsInput() {
    return this._tools.internalValue;
  }

  // id - computed: true, optional: false, required: false
  public get id() {
    return this.getStringAttribute('id');
  }

  // reference - computed: true, optional: false, required: false
  public get reference() {
    return this.getStringAttribute('reference');
  }

  // revision - computed: true, optional: false, required: false
  public get revision() {
    return this.getNumberAttribute('revision');
  }

  // =========
  // SYNTHESIS
  // =========

  protected synthesizeAttributes(): { [name: string]: any } {
    return {
      name: cdktf.stringToTerraform(this._name),
      agent: cdktf.stringToTerraform(this._agent),
      shared_blocks: cdktf.listMapper(cdktf.stringToTerraform, false)(this._sharedBlocks),
      folders: cdktf.listMapper(cdktf.stringToTerraform, false)(this._folders),
      tools: cdktf.listMapper(attachmentToolsToTerraform, false)(this._tools.internalValue),
    };
  }

  protected synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      name: {
        value: cdktf.stringToHclTerraform(this._name),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      agent: {
        value: cdktf.stringToHclTerraform(this._agent),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      shared_blocks: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._sharedBlocks),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      folders: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._folders),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      tools: {
        value: cdktf.listMapperHcl(attachmentToolsToHclTerraform, false)(this._tools.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "AttachmentToolsList",
      },
    };

    // remove undefined attributes
    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
