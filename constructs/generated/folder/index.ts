// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface FolderConfig extends cdktf.TerraformMetaArguments {
  /**
  * Its name, unique among its kind in the stack.
  */
  readonly name: string;
  /**
  * What it is for.
  */
  readonly description?: string;
  /**
  * Its files, each stored under its base name.
  */
  readonly files?: FolderFiles[] | cdktf.IResolvable;
  /**
  * The embedding model's handle.
  */
  readonly embedding?: string;
  /**
  * A raw embedding configuration as JSON, used in place of `embedding`.
  */
  readonly embeddingConfig?: string;
  /**
  * The name of the one agent that it is private to.
  */
  readonly agent?: string;
  /**
  * That agent's former name.
  */
  readonly agentRenamedFrom?: string;
  /**
  * Its former name; the object is renamed in place.
  */
  readonly renamedFrom?: string;
  /**
  * What leaving the code does: `destroy` deletes it, `retain` releases it.
  */
  readonly removalPolicy?: string;
}
export interface FolderFilesBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function folderFilesBucketToTerraform(struct?: FolderFilesBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function folderFilesBucketToHclTerraform(struct?: FolderFilesBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    name: {
      value: cdktf.stringToHclTerraform(struct!.name),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    path: {
      value: cdktf.stringToHclTerraform(struct!.path),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class FolderFilesBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): FolderFilesBucket | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._name !== undefined) {
      hasAnyValues = true;
      internalValueResult.name = this._name;
    }
    if (this._path !== undefined) {
      hasAnyValues = true;
      internalValueResult.path = this._path;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: FolderFilesBucket | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._name = undefined;
      this._path = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._name = value.name;
      this._path = value.path;
    }
  }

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

  // path - computed: false, optional: false, required: true
  private _path?: string; 
  public get path() {
    return this.getStringAttribute('path');
  }
  public set path(value: string) {
    this._path = value;
  }
  // Temporarily expose input value. Use with caution.
  public get pathInput() {
    return this._path;
  }
}
export interface FolderFiles {
  /**
  * A path or glob, relative to the provider's root.
  */
  readonly glob?: string;
  /**
  * A path or glob in Supabase storage.
  */
  readonly bucket?: FolderFilesBucket;
}

export function folderFilesToTerraform(struct?: FolderFiles | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    glob: cdktf.stringToTerraform(struct!.glob),
    bucket: folderFilesBucketToTerraform(struct!.bucket),
  }
}


export function folderFilesToHclTerraform(struct?: FolderFiles | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    glob: {
      value: cdktf.stringToHclTerraform(struct!.glob),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    bucket: {
      value: folderFilesBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "FolderFilesBucket",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class FolderFilesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): FolderFiles | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._glob !== undefined) {
      hasAnyValues = true;
      internalValueResult.glob = this._glob;
    }
    if (this._bucket?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.bucket = this._bucket?.internalValue;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: FolderFiles | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._glob = undefined;
      this._bucket.internalValue = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._glob = value.glob;
      this._bucket.internalValue = value.bucket;
    }
  }

  // glob - computed: false, optional: true, required: false
  private _glob?: string; 
  public get glob() {
    return this.getStringAttribute('glob');
  }
  public set glob(value: string) {
    this._glob = value;
  }
  public resetGlob() {
    this._glob = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get globInput() {
    return this._glob;
  }

  // bucket - computed: false, optional: true, required: false
  private _bucket = new FolderFilesBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: FolderFilesBucket) {
    this._bucket.internalValue = value;
  }
  public resetBucket() {
    this._bucket.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get bucketInput() {
    return this._bucket.internalValue;
  }
}

export class FolderFilesList extends cdktf.ComplexList {
  public internalValue? : FolderFiles[] | cdktf.IResolvable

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
  public get(index: number): FolderFilesOutputReference {
    return new FolderFilesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a letta_folder
*/
export class Folder extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta_folder";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a Folder resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the Folder to import
  * @param importFromId The id of the existing Folder that should be imported.
  * @param provider? Optional instance of the provider where the Folder to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta_folder", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta_folder Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options FolderConfig
  */
  public constructor(scope: Construct, id: string, config: FolderConfig) {
    super(scope, id, {
      terraformResourceType: 'letta_folder',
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
    this._description = config.description;
    this._files.internalValue = config.files;
    this._embedding = config.embedding;
    this._embeddingConfig = config.embeddingConfig;
    this._agent = config.agent;
    this._agentRenamedFrom = config.agentRenamedFrom;
    this._renamedFrom = config.renamedFrom;
    this._removalPolicy = config.removalPolicy;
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

  // description - computed: false, optional: true, required: false
  private _description?: string; 
  public get description() {
    return this.getStringAttribute('description');
  }
  public set description(value: string) {
    this._description = value;
  }
  public resetDescription() {
    this._description = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get descriptionInput() {
    return this._description;
  }

  // files - computed: false, optional: true, required: false
  private _files = new FolderFilesList(this, "files", false);
  public get files() {
    return this._files;
  }
  public putFiles(value: FolderFiles[] | cdktf.IResolvable) {
    this._files.internalValue = value;
  }
  public resetFiles() {
    this._files.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get filesInput() {
    return this._files.internalValue;
  }

  // embedding - computed: false, optional: true, required: false
  private _embedding?: string; 
  public get embedding() {
    return this.getStringAttribute('embedding');
  }
  public set embedding(value: string) {
    this._embedding = value;
  }
  public resetEmbedding() {
    this._embedding = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get embeddingInput() {
    return this._embedding;
  }

  // embedding_config - computed: false, optional: true, required: false
  private _embeddingConfig?: string; 
  public get embeddingConfig() {
    return this.getStringAttribute('embedding_config');
  }
  public set embeddingConfig(value: string) {
    this._embeddingConfig = value;
  }
  public resetEmbeddingConfig() {
    this._embeddingConfig = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get embeddingConfigInput() {
    return this._embeddingConfig;
  }

  // agent - computed: false, optional: true, required: false
  private _agent?: string; 
  public get agent() {
    return this.getStringAttribute('agent');
  }
  public set agent(value: string) {
    this._agent = value;
  }
  public resetAgent() {
    this._agent = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get agentInput() {
    return this._agent;
  }

  // agent_renamed_from - computed: false, optional: true, required: false
  private _agentRenamedFrom?: string; 
  public get agentRenamedFrom() {
    return this.getStringAttribute('agent_renamed_from');
  }
  public set agentRenamedFrom(value: string) {
    this._agentRenamedFrom = value;
  }
  public resetAgentRenamedFrom() {
    this._agentRenamedFrom = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get agentRenamedFromInput() {
    return this._agentRenamedFrom;
  }

  // renamed_from - computed: false, optional: true, required: false
  private _renamedFrom?: string; 
  public get renamedFrom() {
    return this.getStringAttribute('renamed_from');
  }
  public set renamedFrom(value: string) {
    this._renamedFrom = value;
  }
  public resetRenamedFrom() {
    this._renamedFrom = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get renamedFromInput() {
    return this._renamedFrom;
  }

  // removal_policy - computed: false, optional: true, required: false
  private _removalPolicy?: string; 
  public get removalPolicy() {
    return this.getStringAttribute('removal_policy');
  }
  public set removalPolicy(value: string) {
    this._removalPolicy = value;
  }
  public resetRemovalPolicy() {
    this._removalPolicy = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get removalPolicyInput() {
    return this._removalPolicy;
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
      description: cdktf.stringToTerraform(this._description),
      files: cdktf.listMapper(folderFilesToTerraform, false)(this._files.internalValue),
      embedding: cdktf.stringToTerraform(this._embedding),
      embedding_config: cdktf.stringToTerraform(this._embeddingConfig),
      agent: cdktf.stringToTerraform(this._agent),
      agent_renamed_from: cdktf.stringToTerraform(this._agentRenamedFrom),
      renamed_from: cdktf.stringToTerraform(this._renamedFrom),
      removal_policy: cdktf.stringToTerraform(this._removalPolicy),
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
      description: {
        value: cdktf.stringToHclTerraform(this._description),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      files: {
        value: cdktf.listMapperHcl(folderFilesToHclTerraform, false)(this._files.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "FolderFilesList",
      },
      embedding: {
        value: cdktf.stringToHclTerraform(this._embedding),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      embedding_config: {
        value: cdktf.stringToHclTerraform(this._embeddingConfig),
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
      agent_renamed_from: {
        value: cdktf.stringToHclTerraform(this._agentRenamedFrom),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      renamed_from: {
        value: cdktf.stringToHclTerraform(this._renamedFrom),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      removal_policy: {
        value: cdktf.stringToHclTerraform(this._removalPolicy),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    // remove undefined attributes
    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
