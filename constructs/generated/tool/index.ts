// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface ToolConfig extends cdktf.TerraformMetaArguments {
  /**
  * The Python source. The function needs a docstring.
  */
  readonly source: ToolSource;
  /**
  * What it does. Default: from the docstring.
  */
  readonly description?: string;
  /**
  * Packages that it needs, as `name` or `name==version`.
  */
  readonly pipRequirements?: string[];
  /**
  * Ask before each call, on every agent. Default: false.
  */
  readonly requiresApproval?: boolean | cdktf.IResolvable;
  /**
  * The longest result, in characters.
  */
  readonly returnCharLimit?: number;
  /**
  * What leaving the code does: `destroy` deletes it, `retain` releases it.
  */
  readonly removalPolicy?: string;
}
export interface ToolSourceBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function toolSourceBucketToTerraform(struct?: ToolSourceBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function toolSourceBucketToHclTerraform(struct?: ToolSourceBucket | cdktf.IResolvable): any {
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

export class ToolSourceBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): ToolSourceBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: ToolSourceBucket | cdktf.IResolvable | undefined) {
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
export interface ToolSource {
  /**
  * The text itself.
  */
  readonly text?: string;
  /**
  * A UTF-8 file, relative to the provider's root.
  */
  readonly file?: string;
  /**
  * A UTF-8 file in Supabase storage.
  */
  readonly bucket?: ToolSourceBucket;
  /**
  * Cut white space, and a fence of three backticks, from both ends. Default: false.
  */
  readonly trim?: boolean | cdktf.IResolvable;
  /**
  * A file whose trimmed text goes first, followed by an empty line.
  */
  readonly prefixFile?: string;
}

export function toolSourceToTerraform(struct?: ToolSource | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    text: cdktf.stringToTerraform(struct!.text),
    file: cdktf.stringToTerraform(struct!.file),
    bucket: toolSourceBucketToTerraform(struct!.bucket),
    trim: cdktf.booleanToTerraform(struct!.trim),
    prefix_file: cdktf.stringToTerraform(struct!.prefixFile),
  }
}


export function toolSourceToHclTerraform(struct?: ToolSource | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    text: {
      value: cdktf.stringToHclTerraform(struct!.text),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    file: {
      value: cdktf.stringToHclTerraform(struct!.file),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    bucket: {
      value: toolSourceBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "ToolSourceBucket",
    },
    trim: {
      value: cdktf.booleanToHclTerraform(struct!.trim),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    prefix_file: {
      value: cdktf.stringToHclTerraform(struct!.prefixFile),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class ToolSourceOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): ToolSource | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._text !== undefined) {
      hasAnyValues = true;
      internalValueResult.text = this._text;
    }
    if (this._file !== undefined) {
      hasAnyValues = true;
      internalValueResult.file = this._file;
    }
    if (this._bucket?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.bucket = this._bucket?.internalValue;
    }
    if (this._trim !== undefined) {
      hasAnyValues = true;
      internalValueResult.trim = this._trim;
    }
    if (this._prefixFile !== undefined) {
      hasAnyValues = true;
      internalValueResult.prefixFile = this._prefixFile;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: ToolSource | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._text = undefined;
      this._file = undefined;
      this._bucket.internalValue = undefined;
      this._trim = undefined;
      this._prefixFile = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._text = value.text;
      this._file = value.file;
      this._bucket.internalValue = value.bucket;
      this._trim = value.trim;
      this._prefixFile = value.prefixFile;
    }
  }

  // text - computed: false, optional: true, required: false
  private _text?: string; 
  public get text() {
    return this.getStringAttribute('text');
  }
  public set text(value: string) {
    this._text = value;
  }
  public resetText() {
    this._text = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get textInput() {
    return this._text;
  }

  // file - computed: false, optional: true, required: false
  private _file?: string; 
  public get file() {
    return this.getStringAttribute('file');
  }
  public set file(value: string) {
    this._file = value;
  }
  public resetFile() {
    this._file = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get fileInput() {
    return this._file;
  }

  // bucket - computed: false, optional: true, required: false
  private _bucket = new ToolSourceBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: ToolSourceBucket) {
    this._bucket.internalValue = value;
  }
  public resetBucket() {
    this._bucket.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get bucketInput() {
    return this._bucket.internalValue;
  }

  // trim - computed: false, optional: true, required: false
  private _trim?: boolean | cdktf.IResolvable; 
  public get trim() {
    return this.getBooleanAttribute('trim');
  }
  public set trim(value: boolean | cdktf.IResolvable) {
    this._trim = value;
  }
  public resetTrim() {
    this._trim = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get trimInput() {
    return this._trim;
  }

  // prefix_file - computed: false, optional: true, required: false
  private _prefixFile?: string; 
  public get prefixFile() {
    return this.getStringAttribute('prefix_file');
  }
  public set prefixFile(value: string) {
    this._prefixFile = value;
  }
  public resetPrefixFile() {
    this._prefixFile = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get prefixFileInput() {
    return this._prefixFile;
  }
}

/**
* Represents a letta_tool
*/
export class Tool extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta_tool";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a Tool resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the Tool to import
  * @param importFromId The id of the existing Tool that should be imported.
  * @param provider? Optional instance of the provider where the Tool to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta_tool", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta_tool Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options ToolConfig
  */
  public constructor(scope: Construct, id: string, config: ToolConfig) {
    super(scope, id, {
      terraformResourceType: 'letta_tool',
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
    this._source.internalValue = config.source;
    this._description = config.description;
    this._pipRequirements = config.pipRequirements;
    this._requiresApproval = config.requiresApproval;
    this._returnCharLimit = config.returnCharLimit;
    this._removalPolicy = config.removalPolicy;
  }

  // ==========
  // ATTRIBUTES
  // ==========

  // source - computed: false, optional: false, required: true
  private _source = new ToolSourceOutputReference(this, "source");
  public get source() {
    return this._source;
  }
  public putSource(value: ToolSource) {
    this._source.internalValue = value;
  }
  // Temporarily expose input value. Use with caution.
  public get sourceInput() {
    return this._source.internalValue;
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

  // pip_requirements - computed: false, optional: true, required: false
  private _pipRequirements?: string[]; 
  public get pipRequirements() {
    return this.getListAttribute('pip_requirements');
  }
  public set pipRequirements(value: string[]) {
    this._pipRequirements = value;
  }
  public resetPipRequirements() {
    this._pipRequirements = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get pipRequirementsInput() {
    return this._pipRequirements;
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

  // return_char_limit - computed: false, optional: true, required: false
  private _returnCharLimit?: number; 
  public get returnCharLimit() {
    return this.getNumberAttribute('return_char_limit');
  }
  public set returnCharLimit(value: number) {
    this._returnCharLimit = value;
  }
  public resetReturnCharLimit() {
    this._returnCharLimit = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get returnCharLimitInput() {
    return this._returnCharLimit;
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
      source: toolSourceToTerraform(this._source.internalValue),
      description: cdktf.stringToTerraform(this._description),
      pip_requirements: cdktf.listMapper(cdktf.stringToTerraform, false)(this._pipRequirements),
      requires_approval: cdktf.booleanToTerraform(this._requiresApproval),
      return_char_limit: cdktf.numberToTerraform(this._returnCharLimit),
      removal_policy: cdktf.stringToTerraform(this._removalPolicy),
    };
  }

  protected synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      source: {
        value: toolSourceToHclTerraform(this._source.internalValue),
        isBlock: true,
        type: "struct",
        storageClassType: "ToolSource",
      },
      description: {
        value: cdktf.stringToHclTerraform(this._description),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      pip_requirements: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._pipRequirements),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      requires_approval: {
        value: cdktf.booleanToHclTerraform(this._requiresApproval),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      return_char_limit: {
        value: cdktf.numberToHclTerraform(this._returnCharLimit),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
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
