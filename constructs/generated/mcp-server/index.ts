// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface McpServerConfig extends cdktf.TerraformMetaArguments {
  /**
  * Its name, unique among its kind in the stack.
  */
  readonly name: string;
  /**
  * How Letta reaches it.
  */
  readonly transport: string;
  /**
  * For HTTP and SSE: its address.
  */
  readonly url?: string;
  /**
  * For HTTP and SSE: its token.
  */
  readonly token?: McpServerToken;
  /**
  * The header that carries the token. Default: `Authorization`, as a bearer token.
  */
  readonly authHeader?: string;
  /**
  * For HTTP and SSE: further headers.
  */
  readonly headers?: { [key: string]: string };
  /**
  * Further headers whose values are secret.
  */
  readonly secretHeaders?: { [key: string]: McpServerSecretHeaders } | cdktf.IResolvable;
  /**
  * For stdio: the program, run on Letta's machine.
  */
  readonly command?: string;
  /**
  * For stdio: its arguments.
  */
  readonly args?: string[];
  /**
  * For stdio: its environment.
  */
  readonly env?: { [key: string]: string };
  /**
  * Environment variables whose values are secret.
  */
  readonly secretEnv?: { [key: string]: McpServerSecretEnv } | cdktf.IResolvable;
  /**
  * Read `${NAME}` in `url`, `command` and `args` as a secret from the environment.
  */
  readonly expandEnv?: boolean | cdktf.IResolvable;
  /**
  * Change it to send the secrets again to a server that masks them.
  */
  readonly secretsVersion?: string;
  /**
  * Its former name; the object is renamed in place.
  */
  readonly renamedFrom?: string;
  /**
  * What leaving the code does: `destroy` deletes it, `retain` releases it.
  */
  readonly removalPolicy?: string;
}
export interface McpServerToken {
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

export function mcpServerTokenToTerraform(struct?: McpServerToken | cdktf.IResolvable): any {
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


export function mcpServerTokenToHclTerraform(struct?: McpServerToken | cdktf.IResolvable): any {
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

export class McpServerTokenOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): McpServerToken | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._env !== undefined) {
      hasAnyValues = true;
      internalValueResult.env = this._env;
    }
    if (this._template !== undefined) {
      hasAnyValues = true;
      internalValueResult.template = this._template;
    }
    if (this._value !== undefined) {
      hasAnyValues = true;
      internalValueResult.value = this._value;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: McpServerToken | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._env = undefined;
      this._template = undefined;
      this._value = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._env = value.env;
      this._template = value.template;
      this._value = value.value;
    }
  }

  // env - computed: false, optional: true, required: false
  private _env?: string; 
  public get env() {
    return this.getStringAttribute('env');
  }
  public set env(value: string) {
    this._env = value;
  }
  public resetEnv() {
    this._env = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get envInput() {
    return this._env;
  }

  // template - computed: false, optional: true, required: false
  private _template?: string; 
  public get template() {
    return this.getStringAttribute('template');
  }
  public set template(value: string) {
    this._template = value;
  }
  public resetTemplate() {
    this._template = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get templateInput() {
    return this._template;
  }

  // value - computed: false, optional: true, required: false
  private _value?: string; 
  public get value() {
    return this.getStringAttribute('value');
  }
  public set value(value: string) {
    this._value = value;
  }
  public resetValue() {
    this._value = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get valueInput() {
    return this._value;
  }
}
export interface McpServerSecretHeaders {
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

export function mcpServerSecretHeadersToTerraform(struct?: McpServerSecretHeaders | cdktf.IResolvable): any {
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


export function mcpServerSecretHeadersToHclTerraform(struct?: McpServerSecretHeaders | cdktf.IResolvable): any {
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

export class McpServerSecretHeadersOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectKey the key of this item in the map
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectKey: string) {
    super(terraformResource, terraformAttribute, false, complexObjectKey);
  }

  public get internalValue(): McpServerSecretHeaders | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._env !== undefined) {
      hasAnyValues = true;
      internalValueResult.env = this._env;
    }
    if (this._template !== undefined) {
      hasAnyValues = true;
      internalValueResult.template = this._template;
    }
    if (this._value !== undefined) {
      hasAnyValues = true;
      internalValueResult.value = this._value;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: McpServerSecretHeaders | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._env = undefined;
      this._template = undefined;
      this._value = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._env = value.env;
      this._template = value.template;
      this._value = value.value;
    }
  }

  // env - computed: false, optional: true, required: false
  private _env?: string; 
  public get env() {
    return this.getStringAttribute('env');
  }
  public set env(value: string) {
    this._env = value;
  }
  public resetEnv() {
    this._env = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get envInput() {
    return this._env;
  }

  // template - computed: false, optional: true, required: false
  private _template?: string; 
  public get template() {
    return this.getStringAttribute('template');
  }
  public set template(value: string) {
    this._template = value;
  }
  public resetTemplate() {
    this._template = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get templateInput() {
    return this._template;
  }

  // value - computed: false, optional: true, required: false
  private _value?: string; 
  public get value() {
    return this.getStringAttribute('value');
  }
  public set value(value: string) {
    this._value = value;
  }
  public resetValue() {
    this._value = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get valueInput() {
    return this._value;
  }
}

export class McpServerSecretHeadersMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: McpServerSecretHeaders } | cdktf.IResolvable

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  constructor(protected terraformResource: cdktf.IInterpolatingParent, protected terraformAttribute: string) {
    super(terraformResource, terraformAttribute)
  }

  /**
  * @param key the key of the item to return
  */
  public get(key: string): McpServerSecretHeadersOutputReference {
    return new McpServerSecretHeadersOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}
export interface McpServerSecretEnv {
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

export function mcpServerSecretEnvToTerraform(struct?: McpServerSecretEnv | cdktf.IResolvable): any {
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


export function mcpServerSecretEnvToHclTerraform(struct?: McpServerSecretEnv | cdktf.IResolvable): any {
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

export class McpServerSecretEnvOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectKey the key of this item in the map
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectKey: string) {
    super(terraformResource, terraformAttribute, false, complexObjectKey);
  }

  public get internalValue(): McpServerSecretEnv | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._env !== undefined) {
      hasAnyValues = true;
      internalValueResult.env = this._env;
    }
    if (this._template !== undefined) {
      hasAnyValues = true;
      internalValueResult.template = this._template;
    }
    if (this._value !== undefined) {
      hasAnyValues = true;
      internalValueResult.value = this._value;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: McpServerSecretEnv | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._env = undefined;
      this._template = undefined;
      this._value = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._env = value.env;
      this._template = value.template;
      this._value = value.value;
    }
  }

  // env - computed: false, optional: true, required: false
  private _env?: string; 
  public get env() {
    return this.getStringAttribute('env');
  }
  public set env(value: string) {
    this._env = value;
  }
  public resetEnv() {
    this._env = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get envInput() {
    return this._env;
  }

  // template - computed: false, optional: true, required: false
  private _template?: string; 
  public get template() {
    return this.getStringAttribute('template');
  }
  public set template(value: string) {
    this._template = value;
  }
  public resetTemplate() {
    this._template = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get templateInput() {
    return this._template;
  }

  // value - computed: false, optional: true, required: false
  private _value?: string; 
  public get value() {
    return this.getStringAttribute('value');
  }
  public set value(value: string) {
    this._value = value;
  }
  public resetValue() {
    this._value = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get valueInput() {
    return this._value;
  }
}

export class McpServerSecretEnvMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: McpServerSecretEnv } | cdktf.IResolvable

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  constructor(protected terraformResource: cdktf.IInterpolatingParent, protected terraformAttribute: string) {
    super(terraformResource, terraformAttribute)
  }

  /**
  * @param key the key of the item to return
  */
  public get(key: string): McpServerSecretEnvOutputReference {
    return new McpServerSecretEnvOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}

/**
* Represents a letta_mcp_server
*/
export class McpServer extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta_mcp_server";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a McpServer resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the McpServer to import
  * @param importFromId The id of the existing McpServer that should be imported.
  * @param provider? Optional instance of the provider where the McpServer to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta_mcp_server", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta_mcp_server Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options McpServerConfig
  */
  public constructor(scope: Construct, id: string, config: McpServerConfig) {
    super(scope, id, {
      terraformResourceType: 'letta_mcp_server',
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
    this._transport = config.transport;
    this._url = config.url;
    this._token.internalValue = config.token;
    this._authHeader = config.authHeader;
    this._headers = config.headers;
    this._secretHeaders.internalValue = config.secretHeaders;
    this._command = config.command;
    this._args = config.args;
    this._env = config.env;
    this._secretEnv.internalValue = config.secretEnv;
    this._expandEnv = config.expandEnv;
    this._secretsVersion = config.secretsVersion;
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

  // transport - computed: false, optional: false, required: true
  private _transport?: string; 
  public get transport() {
    return this.getStringAttribute('transport');
  }
  public set transport(value: string) {
    this._transport = value;
  }
  // Temporarily expose input value. Use with caution.
  public get transportInput() {
    return this._transport;
  }

  // url - computed: false, optional: true, required: false
  private _url?: string; 
  public get url() {
    return this.getStringAttribute('url');
  }
  public set url(value: string) {
    this._url = value;
  }
  public resetUrl() {
    this._url = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get urlInput() {
    return this._url;
  }

  // token - computed: false, optional: true, required: false
  private _token = new McpServerTokenOutputReference(this, "token");
  public get token() {
    return this._token;
  }
  public putToken(value: McpServerToken) {
    this._token.internalValue = value;
  }
  public resetToken() {
    this._token.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get tokenInput() {
    return this._token.internalValue;
  }

  // auth_header - computed: false, optional: true, required: false
  private _authHeader?: string; 
  public get authHeader() {
    return this.getStringAttribute('auth_header');
  }
  public set authHeader(value: string) {
    this._authHeader = value;
  }
  public resetAuthHeader() {
    this._authHeader = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get authHeaderInput() {
    return this._authHeader;
  }

  // headers - computed: false, optional: true, required: false
  private _headers?: { [key: string]: string }; 
  public get headers() {
    return this.getStringMapAttribute('headers');
  }
  public set headers(value: { [key: string]: string }) {
    this._headers = value;
  }
  public resetHeaders() {
    this._headers = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get headersInput() {
    return this._headers;
  }

  // secret_headers - computed: false, optional: true, required: false
  private _secretHeaders = new McpServerSecretHeadersMap(this, "secret_headers");
  public get secretHeaders() {
    return this._secretHeaders;
  }
  public putSecretHeaders(value: { [key: string]: McpServerSecretHeaders } | cdktf.IResolvable) {
    this._secretHeaders.internalValue = value;
  }
  public resetSecretHeaders() {
    this._secretHeaders.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get secretHeadersInput() {
    return this._secretHeaders.internalValue;
  }

  // command - computed: false, optional: true, required: false
  private _command?: string; 
  public get command() {
    return this.getStringAttribute('command');
  }
  public set command(value: string) {
    this._command = value;
  }
  public resetCommand() {
    this._command = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get commandInput() {
    return this._command;
  }

  // args - computed: false, optional: true, required: false
  private _args?: string[]; 
  public get args() {
    return this.getListAttribute('args');
  }
  public set args(value: string[]) {
    this._args = value;
  }
  public resetArgs() {
    this._args = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get argsInput() {
    return this._args;
  }

  // env - computed: false, optional: true, required: false
  private _env?: { [key: string]: string }; 
  public get env() {
    return this.getStringMapAttribute('env');
  }
  public set env(value: { [key: string]: string }) {
    this._env = value;
  }
  public resetEnv() {
    this._env = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get envInput() {
    return this._env;
  }

  // secret_env - computed: false, optional: true, required: false
  private _secretEnv = new McpServerSecretEnvMap(this, "secret_env");
  public get secretEnv() {
    return this._secretEnv;
  }
  public putSecretEnv(value: { [key: string]: McpServerSecretEnv } | cdktf.IResolvable) {
    this._secretEnv.internalValue = value;
  }
  public resetSecretEnv() {
    this._secretEnv.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get secretEnvInput() {
    return this._secretEnv.internalValue;
  }

  // expand_env - computed: false, optional: true, required: false
  private _expandEnv?: boolean | cdktf.IResolvable; 
  public get expandEnv() {
    return this.getBooleanAttribute('expand_env');
  }
  public set expandEnv(value: boolean | cdktf.IResolvable) {
    this._expandEnv = value;
  }
  public resetExpandEnv() {
    this._expandEnv = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get expandEnvInput() {
    return this._expandEnv;
  }

  // secrets_version - computed: false, optional: true, required: false
  private _secretsVersion?: string; 
  public get secretsVersion() {
    return this.getStringAttribute('secrets_version');
  }
  public set secretsVersion(value: string) {
    this._secretsVersion = value;
  }
  public resetSecretsVersion() {
    this._secretsVersion = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get secretsVersionInput() {
    return this._secretsVersion;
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
      transport: cdktf.stringToTerraform(this._transport),
      url: cdktf.stringToTerraform(this._url),
      token: mcpServerTokenToTerraform(this._token.internalValue),
      auth_header: cdktf.stringToTerraform(this._authHeader),
      headers: cdktf.hashMapper(cdktf.stringToTerraform)(this._headers),
      secret_headers: cdktf.hashMapper(mcpServerSecretHeadersToTerraform)(this._secretHeaders.internalValue),
      command: cdktf.stringToTerraform(this._command),
      args: cdktf.listMapper(cdktf.stringToTerraform, false)(this._args),
      env: cdktf.hashMapper(cdktf.stringToTerraform)(this._env),
      secret_env: cdktf.hashMapper(mcpServerSecretEnvToTerraform)(this._secretEnv.internalValue),
      expand_env: cdktf.booleanToTerraform(this._expandEnv),
      secrets_version: cdktf.stringToTerraform(this._secretsVersion),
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
      transport: {
        value: cdktf.stringToHclTerraform(this._transport),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      url: {
        value: cdktf.stringToHclTerraform(this._url),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      token: {
        value: mcpServerTokenToHclTerraform(this._token.internalValue),
        isBlock: true,
        type: "struct",
        storageClassType: "McpServerToken",
      },
      auth_header: {
        value: cdktf.stringToHclTerraform(this._authHeader),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      headers: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._headers),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      secret_headers: {
        value: cdktf.hashMapperHcl(mcpServerSecretHeadersToHclTerraform)(this._secretHeaders.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "McpServerSecretHeadersMap",
      },
      command: {
        value: cdktf.stringToHclTerraform(this._command),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      args: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._args),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      env: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._env),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      secret_env: {
        value: cdktf.hashMapperHcl(mcpServerSecretEnvToHclTerraform)(this._secretEnv.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "McpServerSecretEnvMap",
      },
      expand_env: {
        value: cdktf.booleanToHclTerraform(this._expandEnv),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      secrets_version: {
        value: cdktf.stringToHclTerraform(this._secretsVersion),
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
