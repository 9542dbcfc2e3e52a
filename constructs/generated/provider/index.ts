// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface LettaProviderConfig {
  /**
  * The stack name that marks its objects. Default: `default`.
  */
  readonly stack?: string;
  /**
  * An `http(s)` URL for REST, or a `ws(s)` URL for the runtime.
  */
  readonly baseUrl?: string;
  /**
  * The key or bearer token. Default: `LETTA_API_KEY`.
  */
  readonly apiKey?: LettaProviderApiKey;
  /**
  * A named remote.
  */
  readonly remote?: string;
  /**
  * Use the embedded runtime.
  */
  readonly local?: boolean | cdktf.IResolvable;
  /**
  * The Letta Cloud project's id.
  */
  readonly projectId?: string;
  /**
  * The Letta Cloud project's slug.
  */
  readonly project?: string;
  /**
  * The folder that paths are relative to. Default: the working folder.
  */
  readonly root?: string;
  /**
  * Alias name
  */
  readonly alias?: string;
}
export interface LettaProviderApiKey {
  /**
  * The environment variable that holds the value.
  */
  readonly env?: string;
  /**
  * Text in which each `${NAME}` stands for an environment variable.
  */
  readonly template?: string;
  /**
  * The value, from a variable or another resource.
  */
  readonly value?: string;
}

export function lettaProviderApiKeyToTerraform(struct?: LettaProviderApiKey | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    env: cdktf.stringToTerraform(struct!.env),
    template: cdktf.stringToTerraform(struct!.template),
    value: cdktf.stringToTerraform(struct!.value),
  }
}


export function lettaProviderApiKeyToHclTerraform(struct?: LettaProviderApiKey | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    env: {
      value: cdktf.stringToHclTerraform(struct!.env),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    template: {
      value: cdktf.stringToHclTerraform(struct!.template),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    value: {
      value: cdktf.stringToHclTerraform(struct!.value),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}


/**
* Represents a letta
*/
export class LettaProvider extends cdktf.TerraformProvider {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a LettaProvider resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the LettaProvider to import
  * @param importFromId The id of the existing LettaProvider that should be imported.
  * @param provider? Optional instance of the provider where the LettaProvider to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options LettaProviderConfig = {}
  */
  public constructor(scope: Construct, id: string, config: LettaProviderConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'letta',
      terraformGeneratorMetadata: {
        providerName: 'letta',
        providerVersion: '1.0.0',
        providerVersionConstraint: '1.0.0'
      },
      terraformProviderSource: 'lettaform.invalid/lettaform/letta'
    });
    this._stack = config.stack;
    this._baseUrl = config.baseUrl;
    this._apiKey = config.apiKey;
    this._remote = config.remote;
    this._local = config.local;
    this._projectId = config.projectId;
    this._project = config.project;
    this._root = config.root;
    this._alias = config.alias;
  }

  // ==========
  // ATTRIBUTES
  // ==========

  // stack - computed: false, optional: true, required: false
  private _stack?: string; 
  public get stack() {
    return this._stack;
  }
  public set stack(value: string | undefined) {
    this._stack = value;
  }
  public resetStack() {
    this._stack = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get stackInput() {
    return this._stack;
  }

  // base_url - computed: false, optional: true, required: false
  private _baseUrl?: string; 
  public get baseUrl() {
    return this._baseUrl;
  }
  public set baseUrl(value: string | undefined) {
    this._baseUrl = value;
  }
  public resetBaseUrl() {
    this._baseUrl = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get baseUrlInput() {
    return this._baseUrl;
  }

  // api_key - computed: false, optional: true, required: false
  private _apiKey?: LettaProviderApiKey; 
  public get apiKey() {
    return this._apiKey;
  }
  public set apiKey(value: LettaProviderApiKey | undefined) {
    this._apiKey = value;
  }
  public resetApiKey() {
    this._apiKey = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get apiKeyInput() {
    return this._apiKey;
  }

  // remote - computed: false, optional: true, required: false
  private _remote?: string; 
  public get remote() {
    return this._remote;
  }
  public set remote(value: string | undefined) {
    this._remote = value;
  }
  public resetRemote() {
    this._remote = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get remoteInput() {
    return this._remote;
  }

  // local - computed: false, optional: true, required: false
  private _local?: boolean | cdktf.IResolvable; 
  public get local() {
    return this._local;
  }
  public set local(value: boolean | cdktf.IResolvable | undefined) {
    this._local = value;
  }
  public resetLocal() {
    this._local = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get localInput() {
    return this._local;
  }

  // project_id - computed: false, optional: true, required: false
  private _projectId?: string; 
  public get projectId() {
    return this._projectId;
  }
  public set projectId(value: string | undefined) {
    this._projectId = value;
  }
  public resetProjectId() {
    this._projectId = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get projectIdInput() {
    return this._projectId;
  }

  // project - computed: false, optional: true, required: false
  private _project?: string; 
  public get project() {
    return this._project;
  }
  public set project(value: string | undefined) {
    this._project = value;
  }
  public resetProject() {
    this._project = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get projectInput() {
    return this._project;
  }

  // root - computed: false, optional: true, required: false
  private _root?: string; 
  public get root() {
    return this._root;
  }
  public set root(value: string | undefined) {
    this._root = value;
  }
  public resetRoot() {
    this._root = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get rootInput() {
    return this._root;
  }

  // alias - computed: false, optional: true, required: false
  private _alias?: string; 
  public get alias() {
    return this._alias;
  }
  public set alias(value: string | undefined) {
    this._alias = value;
  }
  public resetAlias() {
    this._alias = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get aliasInput() {
    return this._alias;
  }

  // =========
  // SYNTHESIS
  // =========

  protected synthesizeAttributes(): { [name: string]: any } {
    return {
      stack: cdktf.stringToTerraform(this._stack),
      base_url: cdktf.stringToTerraform(this._baseUrl),
      api_key: lettaProviderApiKeyToTerraform(this._apiKey),
      remote: cdktf.stringToTerraform(this._remote),
      local: cdktf.booleanToTerraform(this._local),
      project_id: cdktf.stringToTerraform(this._projectId),
      project: cdktf.stringToTerraform(this._project),
      root: cdktf.stringToTerraform(this._root),
      alias: cdktf.stringToTerraform(this._alias),
    };
  }

  protected synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      stack: {
        value: cdktf.stringToHclTerraform(this._stack),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      base_url: {
        value: cdktf.stringToHclTerraform(this._baseUrl),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      api_key: {
        value: lettaProviderApiKeyToHclTerraform(this._apiKey),
        isBlock: true,
        type: "struct",
        storageClassType: "LettaProviderApiKey",
      },
      remote: {
        value: cdktf.stringToHclTerraform(this._remote),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      local: {
        value: cdktf.booleanToHclTerraform(this._local),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      project_id: {
        value: cdktf.stringToHclTerraform(this._projectId),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      project: {
        value: cdktf.stringToHclTerraform(this._project),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      root: {
        value: cdktf.stringToHclTerraform(this._root),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      alias: {
        value: cdktf.stringToHclTerraform(this._alias),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    // remove undefined attributes
    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
