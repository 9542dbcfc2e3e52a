// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface ArchiveConfig extends cdktf.TerraformMetaArguments {
  /**
  * Its name, unique among its kind in the stack.
  */
  readonly name: string;
  /**
  * What it is for.
  */
  readonly description?: string;
  /**
  * The embedding model's handle.
  */
  readonly embedding?: string;
  /**
  * A raw embedding configuration as JSON, used in place of `embedding`.
  */
  readonly embeddingConfig?: string;
  /**
  * The embedding is only for a new archive; an existing one keeps its own.
  */
  readonly embeddingIsDefault?: boolean | cdktf.IResolvable;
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
  /**
  * The construct's own id, by which a move is told from a removal.
  */
  readonly localId?: string;
}

/**
* Represents a letta_archive
*/
export class Archive extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta_archive";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a Archive resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the Archive to import
  * @param importFromId The id of the existing Archive that should be imported.
  * @param provider? Optional instance of the provider where the Archive to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta_archive", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta_archive Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options ArchiveConfig
  */
  public constructor(scope: Construct, id: string, config: ArchiveConfig) {
    super(scope, id, {
      terraformResourceType: 'letta_archive',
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
    this._embedding = config.embedding;
    this._embeddingConfig = config.embeddingConfig;
    this._embeddingIsDefault = config.embeddingIsDefault;
    this._agent = config.agent;
    this._agentRenamedFrom = config.agentRenamedFrom;
    this._renamedFrom = config.renamedFrom;
    this._removalPolicy = config.removalPolicy;
    this._localId = config.localId;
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

  // embedding_is_default - computed: false, optional: true, required: false
  private _embeddingIsDefault?: boolean | cdktf.IResolvable; 
  public get embeddingIsDefault() {
    return this.getBooleanAttribute('embedding_is_default');
  }
  public set embeddingIsDefault(value: boolean | cdktf.IResolvable) {
    this._embeddingIsDefault = value;
  }
  public resetEmbeddingIsDefault() {
    this._embeddingIsDefault = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get embeddingIsDefaultInput() {
    return this._embeddingIsDefault;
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

  // local_id - computed: false, optional: true, required: false
  private _localId?: string; 
  public get localId() {
    return this.getStringAttribute('local_id');
  }
  public set localId(value: string) {
    this._localId = value;
  }
  public resetLocalId() {
    this._localId = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get localIdInput() {
    return this._localId;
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
      embedding: cdktf.stringToTerraform(this._embedding),
      embedding_config: cdktf.stringToTerraform(this._embeddingConfig),
      embedding_is_default: cdktf.booleanToTerraform(this._embeddingIsDefault),
      agent: cdktf.stringToTerraform(this._agent),
      agent_renamed_from: cdktf.stringToTerraform(this._agentRenamedFrom),
      renamed_from: cdktf.stringToTerraform(this._renamedFrom),
      removal_policy: cdktf.stringToTerraform(this._removalPolicy),
      local_id: cdktf.stringToTerraform(this._localId),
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
      embedding_is_default: {
        value: cdktf.booleanToHclTerraform(this._embeddingIsDefault),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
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
      local_id: {
        value: cdktf.stringToHclTerraform(this._localId),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    // remove undefined attributes
    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
