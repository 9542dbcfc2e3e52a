// generated from terraform resource schema

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

// Configuration

export interface AgentConfig extends cdktf.TerraformMetaArguments {
  /**
  * Its name, unique among its kind in the stack.
  */
  readonly name: string;
  /**
  * What it is for.
  */
  readonly description?: string;
  /**
  * The model's handle, such as `openai/gpt-4.1`.
  */
  readonly model: string;
  /**
  * The context window, in tokens.
  */
  readonly contextWindow?: number;
  /**
  * The longest reply, in tokens.
  */
  readonly maxTokens?: number;
  /**
  * The sampling temperature.
  */
  readonly temperature?: number;
  /**
  * Turn the model's reasoning on or off, where the model allows.
  */
  readonly reasoning?: boolean | cdktf.IResolvable;
  /**
  * The embedding model's handle.
  */
  readonly embedding?: string;
  /**
  * A raw embedding configuration as JSON, used in place of `embedding`.
  */
  readonly embeddingConfig?: string;
  /**
  * The system prompt. Default: the target's own.
  */
  readonly systemPrompt?: AgentSystemPrompt;
  /**
  * On the runtime, keep its instructions on using memory. Default: true.
  */
  readonly memoryInstructions?: boolean | cdktf.IResolvable;
  /**
  * Its tags. Those that others add are kept.
  */
  readonly tags?: string[];
  /**
  * Its private blocks, by label.
  */
  readonly memory?: { [key: string]: AgentMemory } | cdktf.IResolvable;
  /**
  * Files in its memory, by path.
  */
  readonly memoryFiles?: { [key: string]: AgentMemoryFiles } | cdktf.IResolvable;
  /**
  * Its skills, by name.
  */
  readonly skills?: { [key: string]: AgentSkills } | cdktf.IResolvable;
  /**
  * Files to delete from its memory, whoever made them.
  */
  readonly prunePaths?: string[];
  /**
  * What must hold after its memory files change.
  */
  readonly memoryCheck?: AgentMemoryCheck;
  /**
  * Its secrets, by name. Those that others set are kept.
  */
  readonly secrets?: { [key: string]: AgentSecrets } | cdktf.IResolvable;
  /**
  * Secrets that stay when they leave the code.
  */
  readonly preserveSecrets?: string[];
  /**
  * Change it to send the secrets again to a server that masks them.
  */
  readonly secretsVersion?: string;
  /**
  * Messages that it is sent at set times, by name.
  */
  readonly schedules?: { [key: string]: AgentSchedules } | cdktf.IResolvable;
  /**
  * Conversations to create. None is ever deleted.
  */
  readonly conversations?: AgentConversations[] | cdktf.IResolvable;
  /**
  * The `reference` of the providers of its models.
  */
  readonly modelProviders?: string[];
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
  readonly tools?: AgentTools[] | cdktf.IResolvable;
  /**
  * Its archive's `reference`. It brings the archival tools.
  */
  readonly archive?: string;
  /**
  * With an archive, give it the tools to write and search that. Default: true.
  */
  readonly archivalTools?: boolean | cdktf.IResolvable;
  /**
  * Rules on the order and number of tool calls.
  */
  readonly toolRules?: AgentToolRules[] | cdktf.IResolvable;
  /**
  * Give it the server's memory and search tools. Default: true.
  */
  readonly baseTools?: boolean | cdktf.IResolvable;
  /**
  * Add the rules by which a turn goes on after those tools.
  */
  readonly baseToolRules?: boolean | cdktf.IResolvable;
  /**
  * How its history is summarized.
  */
  readonly compaction?: AgentCompaction;
  /**
  * A message sent once, after creation.
  */
  readonly firstMessage?: string;
  /**
  * What its canary must answer before `--promote` goes on.
  */
  readonly checks?: AgentChecks[] | cdktf.IResolvable;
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
export interface AgentSystemPromptBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function agentSystemPromptBucketToTerraform(struct?: AgentSystemPromptBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function agentSystemPromptBucketToHclTerraform(struct?: AgentSystemPromptBucket | cdktf.IResolvable): any {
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

export class AgentSystemPromptBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentSystemPromptBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentSystemPromptBucket | cdktf.IResolvable | undefined) {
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
export interface AgentSystemPrompt {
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
  readonly bucket?: AgentSystemPromptBucket;
  /**
  * Cut white space, and a fence of three backticks, from both ends. Default: false.
  */
  readonly trim?: boolean | cdktf.IResolvable;
  /**
  * A file whose trimmed text goes first, followed by an empty line.
  */
  readonly prefixFile?: string;
}

export function agentSystemPromptToTerraform(struct?: AgentSystemPrompt | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    text: cdktf.stringToTerraform(struct!.text),
    file: cdktf.stringToTerraform(struct!.file),
    bucket: agentSystemPromptBucketToTerraform(struct!.bucket),
    trim: cdktf.booleanToTerraform(struct!.trim),
    prefix_file: cdktf.stringToTerraform(struct!.prefixFile),
  }
}


export function agentSystemPromptToHclTerraform(struct?: AgentSystemPrompt | cdktf.IResolvable): any {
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
      value: agentSystemPromptBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentSystemPromptBucket",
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

export class AgentSystemPromptOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentSystemPrompt | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentSystemPrompt | cdktf.IResolvable | undefined) {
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
  private _bucket = new AgentSystemPromptBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: AgentSystemPromptBucket) {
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
export interface AgentMemoryContentBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function agentMemoryContentBucketToTerraform(struct?: AgentMemoryContentBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function agentMemoryContentBucketToHclTerraform(struct?: AgentMemoryContentBucket | cdktf.IResolvable): any {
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

export class AgentMemoryContentBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentMemoryContentBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentMemoryContentBucket | cdktf.IResolvable | undefined) {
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
export interface AgentMemoryContent {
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
  readonly bucket?: AgentMemoryContentBucket;
  /**
  * Cut white space, and a fence of three backticks, from both ends. Default: false.
  */
  readonly trim?: boolean | cdktf.IResolvable;
  /**
  * A file whose trimmed text goes first, followed by an empty line.
  */
  readonly prefixFile?: string;
}

export function agentMemoryContentToTerraform(struct?: AgentMemoryContent | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    text: cdktf.stringToTerraform(struct!.text),
    file: cdktf.stringToTerraform(struct!.file),
    bucket: agentMemoryContentBucketToTerraform(struct!.bucket),
    trim: cdktf.booleanToTerraform(struct!.trim),
    prefix_file: cdktf.stringToTerraform(struct!.prefixFile),
  }
}


export function agentMemoryContentToHclTerraform(struct?: AgentMemoryContent | cdktf.IResolvable): any {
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
      value: agentMemoryContentBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentMemoryContentBucket",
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

export class AgentMemoryContentOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentMemoryContent | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentMemoryContent | cdktf.IResolvable | undefined) {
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
  private _bucket = new AgentMemoryContentBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: AgentMemoryContentBucket) {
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
export interface AgentMemory {
  /**
  * Who may change the text after the first deploy.
  */
  readonly owner: string;
  /**
  * The text, or its seed. Default: empty.
  */
  readonly content?: AgentMemoryContent;
  /**
  * Tells the agent what the block is for.
  */
  readonly description?: string;
  /**
  * The most characters that it may hold. Default: 100,000.
  */
  readonly limit?: number;
  /**
  * Stop the agent's memory tools from editing it. Default: false.
  */
  readonly readOnly?: boolean | cdktf.IResolvable;
  /**
  * The block's former label; it is relabelled in place.
  */
  readonly renamedFrom?: string;
}

export function agentMemoryToTerraform(struct?: AgentMemory | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    owner: cdktf.stringToTerraform(struct!.owner),
    content: agentMemoryContentToTerraform(struct!.content),
    description: cdktf.stringToTerraform(struct!.description),
    limit: cdktf.numberToTerraform(struct!.limit),
    read_only: cdktf.booleanToTerraform(struct!.readOnly),
    renamed_from: cdktf.stringToTerraform(struct!.renamedFrom),
  }
}


export function agentMemoryToHclTerraform(struct?: AgentMemory | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    owner: {
      value: cdktf.stringToHclTerraform(struct!.owner),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    content: {
      value: agentMemoryContentToHclTerraform(struct!.content),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentMemoryContent",
    },
    description: {
      value: cdktf.stringToHclTerraform(struct!.description),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    limit: {
      value: cdktf.numberToHclTerraform(struct!.limit),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    read_only: {
      value: cdktf.booleanToHclTerraform(struct!.readOnly),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    renamed_from: {
      value: cdktf.stringToHclTerraform(struct!.renamedFrom),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentMemoryOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentMemory | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._owner !== undefined) {
      hasAnyValues = true;
      internalValueResult.owner = this._owner;
    }
    if (this._content?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.content = this._content?.internalValue;
    }
    if (this._description !== undefined) {
      hasAnyValues = true;
      internalValueResult.description = this._description;
    }
    if (this._limit !== undefined) {
      hasAnyValues = true;
      internalValueResult.limit = this._limit;
    }
    if (this._readOnly !== undefined) {
      hasAnyValues = true;
      internalValueResult.readOnly = this._readOnly;
    }
    if (this._renamedFrom !== undefined) {
      hasAnyValues = true;
      internalValueResult.renamedFrom = this._renamedFrom;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentMemory | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._owner = undefined;
      this._content.internalValue = undefined;
      this._description = undefined;
      this._limit = undefined;
      this._readOnly = undefined;
      this._renamedFrom = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._owner = value.owner;
      this._content.internalValue = value.content;
      this._description = value.description;
      this._limit = value.limit;
      this._readOnly = value.readOnly;
      this._renamedFrom = value.renamedFrom;
    }
  }

  // owner - computed: false, optional: false, required: true
  private _owner?: string; 
  public get owner() {
    return this.getStringAttribute('owner');
  }
  public set owner(value: string) {
    this._owner = value;
  }
  // Temporarily expose input value. Use with caution.
  public get ownerInput() {
    return this._owner;
  }

  // content - computed: false, optional: true, required: false
  private _content = new AgentMemoryContentOutputReference(this, "content");
  public get content() {
    return this._content;
  }
  public putContent(value: AgentMemoryContent) {
    this._content.internalValue = value;
  }
  public resetContent() {
    this._content.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get contentInput() {
    return this._content.internalValue;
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

  // limit - computed: false, optional: true, required: false
  private _limit?: number; 
  public get limit() {
    return this.getNumberAttribute('limit');
  }
  public set limit(value: number) {
    this._limit = value;
  }
  public resetLimit() {
    this._limit = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get limitInput() {
    return this._limit;
  }

  // read_only - computed: false, optional: true, required: false
  private _readOnly?: boolean | cdktf.IResolvable; 
  public get readOnly() {
    return this.getBooleanAttribute('read_only');
  }
  public set readOnly(value: boolean | cdktf.IResolvable) {
    this._readOnly = value;
  }
  public resetReadOnly() {
    this._readOnly = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get readOnlyInput() {
    return this._readOnly;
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
}

export class AgentMemoryMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: AgentMemory } | cdktf.IResolvable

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
  public get(key: string): AgentMemoryOutputReference {
    return new AgentMemoryOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}
export interface AgentMemoryFilesContentBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function agentMemoryFilesContentBucketToTerraform(struct?: AgentMemoryFilesContentBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function agentMemoryFilesContentBucketToHclTerraform(struct?: AgentMemoryFilesContentBucket | cdktf.IResolvable): any {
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

export class AgentMemoryFilesContentBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentMemoryFilesContentBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentMemoryFilesContentBucket | cdktf.IResolvable | undefined) {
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
export interface AgentMemoryFilesContent {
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
  readonly bucket?: AgentMemoryFilesContentBucket;
  /**
  * Cut white space, and a fence of three backticks, from both ends. Default: false.
  */
  readonly trim?: boolean | cdktf.IResolvable;
  /**
  * A file whose trimmed text goes first, followed by an empty line.
  */
  readonly prefixFile?: string;
}

export function agentMemoryFilesContentToTerraform(struct?: AgentMemoryFilesContent | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    text: cdktf.stringToTerraform(struct!.text),
    file: cdktf.stringToTerraform(struct!.file),
    bucket: agentMemoryFilesContentBucketToTerraform(struct!.bucket),
    trim: cdktf.booleanToTerraform(struct!.trim),
    prefix_file: cdktf.stringToTerraform(struct!.prefixFile),
  }
}


export function agentMemoryFilesContentToHclTerraform(struct?: AgentMemoryFilesContent | cdktf.IResolvable): any {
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
      value: agentMemoryFilesContentBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentMemoryFilesContentBucket",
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

export class AgentMemoryFilesContentOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentMemoryFilesContent | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentMemoryFilesContent | cdktf.IResolvable | undefined) {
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
  private _bucket = new AgentMemoryFilesContentBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: AgentMemoryFilesContentBucket) {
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
export interface AgentMemoryFilesFilesBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function agentMemoryFilesFilesBucketToTerraform(struct?: AgentMemoryFilesFilesBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function agentMemoryFilesFilesBucketToHclTerraform(struct?: AgentMemoryFilesFilesBucket | cdktf.IResolvable): any {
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

export class AgentMemoryFilesFilesBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentMemoryFilesFilesBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentMemoryFilesFilesBucket | cdktf.IResolvable | undefined) {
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
export interface AgentMemoryFilesFiles {
  /**
  * A path or glob, relative to the provider's root.
  */
  readonly glob?: string;
  /**
  * A path or glob in Supabase storage.
  */
  readonly bucket?: AgentMemoryFilesFilesBucket;
  /**
  * A folder, relative to the provider's root. Its files keep their paths below it.
  */
  readonly directory?: string;
}

export function agentMemoryFilesFilesToTerraform(struct?: AgentMemoryFilesFiles | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    glob: cdktf.stringToTerraform(struct!.glob),
    bucket: agentMemoryFilesFilesBucketToTerraform(struct!.bucket),
    directory: cdktf.stringToTerraform(struct!.directory),
  }
}


export function agentMemoryFilesFilesToHclTerraform(struct?: AgentMemoryFilesFiles | cdktf.IResolvable): any {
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
      value: agentMemoryFilesFilesBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentMemoryFilesFilesBucket",
    },
    directory: {
      value: cdktf.stringToHclTerraform(struct!.directory),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentMemoryFilesFilesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentMemoryFilesFiles | cdktf.IResolvable | undefined {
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
    if (this._directory !== undefined) {
      hasAnyValues = true;
      internalValueResult.directory = this._directory;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentMemoryFilesFiles | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._glob = undefined;
      this._bucket.internalValue = undefined;
      this._directory = undefined;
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
      this._directory = value.directory;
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
  private _bucket = new AgentMemoryFilesFilesBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: AgentMemoryFilesFilesBucket) {
    this._bucket.internalValue = value;
  }
  public resetBucket() {
    this._bucket.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get bucketInput() {
    return this._bucket.internalValue;
  }

  // directory - computed: false, optional: true, required: false
  private _directory?: string; 
  public get directory() {
    return this.getStringAttribute('directory');
  }
  public set directory(value: string) {
    this._directory = value;
  }
  public resetDirectory() {
    this._directory = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get directoryInput() {
    return this._directory;
  }
}

export class AgentMemoryFilesFilesList extends cdktf.ComplexList {
  public internalValue? : AgentMemoryFilesFiles[] | cdktf.IResolvable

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
  public get(index: number): AgentMemoryFilesFilesOutputReference {
    return new AgentMemoryFilesFilesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface AgentMemoryFiles {
  /**
  * Who may change the text after the first deploy.
  */
  readonly owner: string;
  /**
  * The file's text, or its seed.
  */
  readonly content?: AgentMemoryFilesContent;
  /**
  * Texts that replace each `{{NAME}}` in `content`.
  */
  readonly variables?: { [key: string]: string };
  /**
  * Makes the path a folder that holds these files.
  */
  readonly files?: AgentMemoryFilesFiles[] | cdktf.IResolvable;
  /**
  * Seeds the file, once, with the live text of this block.
  */
  readonly fromBlock?: string;
  /**
  * Takes only the part of that block under this Markdown heading.
  */
  readonly section?: string;
}

export function agentMemoryFilesToTerraform(struct?: AgentMemoryFiles | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    owner: cdktf.stringToTerraform(struct!.owner),
    content: agentMemoryFilesContentToTerraform(struct!.content),
    variables: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.variables),
    files: cdktf.listMapper(agentMemoryFilesFilesToTerraform, false)(struct!.files),
    from_block: cdktf.stringToTerraform(struct!.fromBlock),
    section: cdktf.stringToTerraform(struct!.section),
  }
}


export function agentMemoryFilesToHclTerraform(struct?: AgentMemoryFiles | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    owner: {
      value: cdktf.stringToHclTerraform(struct!.owner),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    content: {
      value: agentMemoryFilesContentToHclTerraform(struct!.content),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentMemoryFilesContent",
    },
    variables: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.variables),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
    files: {
      value: cdktf.listMapperHcl(agentMemoryFilesFilesToHclTerraform, false)(struct!.files),
      isBlock: true,
      type: "list",
      storageClassType: "AgentMemoryFilesFilesList",
    },
    from_block: {
      value: cdktf.stringToHclTerraform(struct!.fromBlock),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    section: {
      value: cdktf.stringToHclTerraform(struct!.section),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentMemoryFilesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentMemoryFiles | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._owner !== undefined) {
      hasAnyValues = true;
      internalValueResult.owner = this._owner;
    }
    if (this._content?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.content = this._content?.internalValue;
    }
    if (this._variables !== undefined) {
      hasAnyValues = true;
      internalValueResult.variables = this._variables;
    }
    if (this._files?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.files = this._files?.internalValue;
    }
    if (this._fromBlock !== undefined) {
      hasAnyValues = true;
      internalValueResult.fromBlock = this._fromBlock;
    }
    if (this._section !== undefined) {
      hasAnyValues = true;
      internalValueResult.section = this._section;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentMemoryFiles | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._owner = undefined;
      this._content.internalValue = undefined;
      this._variables = undefined;
      this._files.internalValue = undefined;
      this._fromBlock = undefined;
      this._section = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._owner = value.owner;
      this._content.internalValue = value.content;
      this._variables = value.variables;
      this._files.internalValue = value.files;
      this._fromBlock = value.fromBlock;
      this._section = value.section;
    }
  }

  // owner - computed: false, optional: false, required: true
  private _owner?: string; 
  public get owner() {
    return this.getStringAttribute('owner');
  }
  public set owner(value: string) {
    this._owner = value;
  }
  // Temporarily expose input value. Use with caution.
  public get ownerInput() {
    return this._owner;
  }

  // content - computed: false, optional: true, required: false
  private _content = new AgentMemoryFilesContentOutputReference(this, "content");
  public get content() {
    return this._content;
  }
  public putContent(value: AgentMemoryFilesContent) {
    this._content.internalValue = value;
  }
  public resetContent() {
    this._content.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get contentInput() {
    return this._content.internalValue;
  }

  // variables - computed: false, optional: true, required: false
  private _variables?: { [key: string]: string }; 
  public get variables() {
    return this.getStringMapAttribute('variables');
  }
  public set variables(value: { [key: string]: string }) {
    this._variables = value;
  }
  public resetVariables() {
    this._variables = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get variablesInput() {
    return this._variables;
  }

  // files - computed: false, optional: true, required: false
  private _files = new AgentMemoryFilesFilesList(this, "files", false);
  public get files() {
    return this._files;
  }
  public putFiles(value: AgentMemoryFilesFiles[] | cdktf.IResolvable) {
    this._files.internalValue = value;
  }
  public resetFiles() {
    this._files.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get filesInput() {
    return this._files.internalValue;
  }

  // from_block - computed: false, optional: true, required: false
  private _fromBlock?: string; 
  public get fromBlock() {
    return this.getStringAttribute('from_block');
  }
  public set fromBlock(value: string) {
    this._fromBlock = value;
  }
  public resetFromBlock() {
    this._fromBlock = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get fromBlockInput() {
    return this._fromBlock;
  }

  // section - computed: false, optional: true, required: false
  private _section?: string; 
  public get section() {
    return this.getStringAttribute('section');
  }
  public set section(value: string) {
    this._section = value;
  }
  public resetSection() {
    this._section = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get sectionInput() {
    return this._section;
  }
}

export class AgentMemoryFilesMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: AgentMemoryFiles } | cdktf.IResolvable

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
  public get(key: string): AgentMemoryFilesOutputReference {
    return new AgentMemoryFilesOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}
export interface AgentSkillsFilesBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function agentSkillsFilesBucketToTerraform(struct?: AgentSkillsFilesBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function agentSkillsFilesBucketToHclTerraform(struct?: AgentSkillsFilesBucket | cdktf.IResolvable): any {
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

export class AgentSkillsFilesBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentSkillsFilesBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentSkillsFilesBucket | cdktf.IResolvable | undefined) {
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
export interface AgentSkillsFiles {
  /**
  * A path or glob, relative to the provider's root.
  */
  readonly glob?: string;
  /**
  * A path or glob in Supabase storage.
  */
  readonly bucket?: AgentSkillsFilesBucket;
  /**
  * A folder, relative to the provider's root. Its files keep their paths below it.
  */
  readonly directory?: string;
}

export function agentSkillsFilesToTerraform(struct?: AgentSkillsFiles | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    glob: cdktf.stringToTerraform(struct!.glob),
    bucket: agentSkillsFilesBucketToTerraform(struct!.bucket),
    directory: cdktf.stringToTerraform(struct!.directory),
  }
}


export function agentSkillsFilesToHclTerraform(struct?: AgentSkillsFiles | cdktf.IResolvable): any {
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
      value: agentSkillsFilesBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentSkillsFilesBucket",
    },
    directory: {
      value: cdktf.stringToHclTerraform(struct!.directory),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentSkillsFilesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentSkillsFiles | cdktf.IResolvable | undefined {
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
    if (this._directory !== undefined) {
      hasAnyValues = true;
      internalValueResult.directory = this._directory;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentSkillsFiles | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._glob = undefined;
      this._bucket.internalValue = undefined;
      this._directory = undefined;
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
      this._directory = value.directory;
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
  private _bucket = new AgentSkillsFilesBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: AgentSkillsFilesBucket) {
    this._bucket.internalValue = value;
  }
  public resetBucket() {
    this._bucket.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get bucketInput() {
    return this._bucket.internalValue;
  }

  // directory - computed: false, optional: true, required: false
  private _directory?: string; 
  public get directory() {
    return this.getStringAttribute('directory');
  }
  public set directory(value: string) {
    this._directory = value;
  }
  public resetDirectory() {
    this._directory = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get directoryInput() {
    return this._directory;
  }
}

export class AgentSkillsFilesList extends cdktf.ComplexList {
  public internalValue? : AgentSkillsFiles[] | cdktf.IResolvable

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
  public get(index: number): AgentSkillsFilesOutputReference {
    return new AgentSkillsFilesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface AgentSkills {
  /**
  * Its files, with a SKILL.md.
  */
  readonly files: AgentSkillsFiles[] | cdktf.IResolvable;
  /**
  * `agent` lets the agent improve it. Default: `code`.
  */
  readonly owner?: string;
}

export function agentSkillsToTerraform(struct?: AgentSkills | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    files: cdktf.listMapper(agentSkillsFilesToTerraform, false)(struct!.files),
    owner: cdktf.stringToTerraform(struct!.owner),
  }
}


export function agentSkillsToHclTerraform(struct?: AgentSkills | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    files: {
      value: cdktf.listMapperHcl(agentSkillsFilesToHclTerraform, false)(struct!.files),
      isBlock: true,
      type: "list",
      storageClassType: "AgentSkillsFilesList",
    },
    owner: {
      value: cdktf.stringToHclTerraform(struct!.owner),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentSkillsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentSkills | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._files?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.files = this._files?.internalValue;
    }
    if (this._owner !== undefined) {
      hasAnyValues = true;
      internalValueResult.owner = this._owner;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentSkills | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._files.internalValue = undefined;
      this._owner = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._files.internalValue = value.files;
      this._owner = value.owner;
    }
  }

  // files - computed: false, optional: false, required: true
  private _files = new AgentSkillsFilesList(this, "files", false);
  public get files() {
    return this._files;
  }
  public putFiles(value: AgentSkillsFiles[] | cdktf.IResolvable) {
    this._files.internalValue = value;
  }
  // Temporarily expose input value. Use with caution.
  public get filesInput() {
    return this._files.internalValue;
  }

  // owner - computed: false, optional: true, required: false
  private _owner?: string; 
  public get owner() {
    return this.getStringAttribute('owner');
  }
  public set owner(value: string) {
    this._owner = value;
  }
  public resetOwner() {
    this._owner = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get ownerInput() {
    return this._owner;
  }
}

export class AgentSkillsMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: AgentSkills } | cdktf.IResolvable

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
  public get(key: string): AgentSkillsOutputReference {
    return new AgentSkillsOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}
export interface AgentMemoryCheck {
  /**
  * A message that the agent must answer.
  */
  readonly message?: string;
  /**
  * On REST, the agent's context must hold no core memory.
  */
  readonly coreMemoryEmpty?: boolean | cdktf.IResolvable;
}

export function agentMemoryCheckToTerraform(struct?: AgentMemoryCheck | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    message: cdktf.stringToTerraform(struct!.message),
    core_memory_empty: cdktf.booleanToTerraform(struct!.coreMemoryEmpty),
  }
}


export function agentMemoryCheckToHclTerraform(struct?: AgentMemoryCheck | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    message: {
      value: cdktf.stringToHclTerraform(struct!.message),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    core_memory_empty: {
      value: cdktf.booleanToHclTerraform(struct!.coreMemoryEmpty),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentMemoryCheckOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentMemoryCheck | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._message !== undefined) {
      hasAnyValues = true;
      internalValueResult.message = this._message;
    }
    if (this._coreMemoryEmpty !== undefined) {
      hasAnyValues = true;
      internalValueResult.coreMemoryEmpty = this._coreMemoryEmpty;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentMemoryCheck | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._message = undefined;
      this._coreMemoryEmpty = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._message = value.message;
      this._coreMemoryEmpty = value.coreMemoryEmpty;
    }
  }

  // message - computed: false, optional: true, required: false
  private _message?: string; 
  public get message() {
    return this.getStringAttribute('message');
  }
  public set message(value: string) {
    this._message = value;
  }
  public resetMessage() {
    this._message = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get messageInput() {
    return this._message;
  }

  // core_memory_empty - computed: false, optional: true, required: false
  private _coreMemoryEmpty?: boolean | cdktf.IResolvable; 
  public get coreMemoryEmpty() {
    return this.getBooleanAttribute('core_memory_empty');
  }
  public set coreMemoryEmpty(value: boolean | cdktf.IResolvable) {
    this._coreMemoryEmpty = value;
  }
  public resetCoreMemoryEmpty() {
    this._coreMemoryEmpty = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get coreMemoryEmptyInput() {
    return this._coreMemoryEmpty;
  }
}
export interface AgentSecrets {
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
  /**
  * When `env` is not set, keep the value that the agent has. Default: false.
  */
  readonly preserveExisting?: boolean | cdktf.IResolvable;
}

export function agentSecretsToTerraform(struct?: AgentSecrets | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    env: cdktf.stringToTerraform(struct!.env),
    template: cdktf.stringToTerraform(struct!.template),
    value: cdktf.stringToTerraform(struct!.value),
    preserve_existing: cdktf.booleanToTerraform(struct!.preserveExisting),
  }
}


export function agentSecretsToHclTerraform(struct?: AgentSecrets | cdktf.IResolvable): any {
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
    preserve_existing: {
      value: cdktf.booleanToHclTerraform(struct!.preserveExisting),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentSecretsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentSecrets | cdktf.IResolvable | undefined {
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
    if (this._preserveExisting !== undefined) {
      hasAnyValues = true;
      internalValueResult.preserveExisting = this._preserveExisting;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentSecrets | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._env = undefined;
      this._template = undefined;
      this._value = undefined;
      this._preserveExisting = undefined;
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
      this._preserveExisting = value.preserveExisting;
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

  // preserve_existing - computed: false, optional: true, required: false
  private _preserveExisting?: boolean | cdktf.IResolvable; 
  public get preserveExisting() {
    return this.getBooleanAttribute('preserve_existing');
  }
  public set preserveExisting(value: boolean | cdktf.IResolvable) {
    this._preserveExisting = value;
  }
  public resetPreserveExisting() {
    this._preserveExisting = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get preserveExistingInput() {
    return this._preserveExisting;
  }
}

export class AgentSecretsMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: AgentSecrets } | cdktf.IResolvable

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
  public get(key: string): AgentSecretsOutputReference {
    return new AgentSecretsOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}
export interface AgentSchedulesMessageBucket {
  /**
  * The Supabase bucket.
  */
  readonly name: string;
  /**
  * The path in the bucket.
  */
  readonly path: string;
}

export function agentSchedulesMessageBucketToTerraform(struct?: AgentSchedulesMessageBucket | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    path: cdktf.stringToTerraform(struct!.path),
  }
}


export function agentSchedulesMessageBucketToHclTerraform(struct?: AgentSchedulesMessageBucket | cdktf.IResolvable): any {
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

export class AgentSchedulesMessageBucketOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentSchedulesMessageBucket | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentSchedulesMessageBucket | cdktf.IResolvable | undefined) {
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
export interface AgentSchedulesMessage {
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
  readonly bucket?: AgentSchedulesMessageBucket;
  /**
  * Cut white space, and a fence of three backticks, from both ends. Default: false.
  */
  readonly trim?: boolean | cdktf.IResolvable;
  /**
  * A file whose trimmed text goes first, followed by an empty line.
  */
  readonly prefixFile?: string;
}

export function agentSchedulesMessageToTerraform(struct?: AgentSchedulesMessage | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    text: cdktf.stringToTerraform(struct!.text),
    file: cdktf.stringToTerraform(struct!.file),
    bucket: agentSchedulesMessageBucketToTerraform(struct!.bucket),
    trim: cdktf.booleanToTerraform(struct!.trim),
    prefix_file: cdktf.stringToTerraform(struct!.prefixFile),
  }
}


export function agentSchedulesMessageToHclTerraform(struct?: AgentSchedulesMessage | cdktf.IResolvable): any {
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
      value: agentSchedulesMessageBucketToHclTerraform(struct!.bucket),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentSchedulesMessageBucket",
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

export class AgentSchedulesMessageOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentSchedulesMessage | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentSchedulesMessage | cdktf.IResolvable | undefined) {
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
  private _bucket = new AgentSchedulesMessageBucketOutputReference(this, "bucket");
  public get bucket() {
    return this._bucket;
  }
  public putBucket(value: AgentSchedulesMessageBucket) {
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
export interface AgentSchedules {
  /**
  * What the agent is sent.
  */
  readonly message: AgentSchedulesMessage;
  /**
  * When it repeats: minute, hour, day, month and weekday.
  */
  readonly cron?: string;
  /**
  * The time zone of `cron`. Default: UTC.
  */
  readonly timezone?: string;
  /**
  * When it is sent, once, such as `2030-01-31T09:00:00Z`.
  */
  readonly at?: string;
  /**
  * On the runtime, let its turns use tools without approval. Default: false.
  */
  readonly unrestricted?: boolean | cdktf.IResolvable;
}

export function agentSchedulesToTerraform(struct?: AgentSchedules | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    message: agentSchedulesMessageToTerraform(struct!.message),
    cron: cdktf.stringToTerraform(struct!.cron),
    timezone: cdktf.stringToTerraform(struct!.timezone),
    at: cdktf.stringToTerraform(struct!.at),
    unrestricted: cdktf.booleanToTerraform(struct!.unrestricted),
  }
}


export function agentSchedulesToHclTerraform(struct?: AgentSchedules | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    message: {
      value: agentSchedulesMessageToHclTerraform(struct!.message),
      isBlock: true,
      type: "struct",
      storageClassType: "AgentSchedulesMessage",
    },
    cron: {
      value: cdktf.stringToHclTerraform(struct!.cron),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    timezone: {
      value: cdktf.stringToHclTerraform(struct!.timezone),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    at: {
      value: cdktf.stringToHclTerraform(struct!.at),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    unrestricted: {
      value: cdktf.booleanToHclTerraform(struct!.unrestricted),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentSchedulesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentSchedules | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._message?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.message = this._message?.internalValue;
    }
    if (this._cron !== undefined) {
      hasAnyValues = true;
      internalValueResult.cron = this._cron;
    }
    if (this._timezone !== undefined) {
      hasAnyValues = true;
      internalValueResult.timezone = this._timezone;
    }
    if (this._at !== undefined) {
      hasAnyValues = true;
      internalValueResult.at = this._at;
    }
    if (this._unrestricted !== undefined) {
      hasAnyValues = true;
      internalValueResult.unrestricted = this._unrestricted;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentSchedules | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._message.internalValue = undefined;
      this._cron = undefined;
      this._timezone = undefined;
      this._at = undefined;
      this._unrestricted = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._message.internalValue = value.message;
      this._cron = value.cron;
      this._timezone = value.timezone;
      this._at = value.at;
      this._unrestricted = value.unrestricted;
    }
  }

  // message - computed: false, optional: false, required: true
  private _message = new AgentSchedulesMessageOutputReference(this, "message");
  public get message() {
    return this._message;
  }
  public putMessage(value: AgentSchedulesMessage) {
    this._message.internalValue = value;
  }
  // Temporarily expose input value. Use with caution.
  public get messageInput() {
    return this._message.internalValue;
  }

  // cron - computed: false, optional: true, required: false
  private _cron?: string; 
  public get cron() {
    return this.getStringAttribute('cron');
  }
  public set cron(value: string) {
    this._cron = value;
  }
  public resetCron() {
    this._cron = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get cronInput() {
    return this._cron;
  }

  // timezone - computed: false, optional: true, required: false
  private _timezone?: string; 
  public get timezone() {
    return this.getStringAttribute('timezone');
  }
  public set timezone(value: string) {
    this._timezone = value;
  }
  public resetTimezone() {
    this._timezone = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get timezoneInput() {
    return this._timezone;
  }

  // at - computed: false, optional: true, required: false
  private _at?: string; 
  public get at() {
    return this.getStringAttribute('at');
  }
  public set at(value: string) {
    this._at = value;
  }
  public resetAt() {
    this._at = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get atInput() {
    return this._at;
  }

  // unrestricted - computed: false, optional: true, required: false
  private _unrestricted?: boolean | cdktf.IResolvable; 
  public get unrestricted() {
    return this.getBooleanAttribute('unrestricted');
  }
  public set unrestricted(value: boolean | cdktf.IResolvable) {
    this._unrestricted = value;
  }
  public resetUnrestricted() {
    this._unrestricted = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get unrestrictedInput() {
    return this._unrestricted;
  }
}

export class AgentSchedulesMap extends cdktf.ComplexMap {
  public internalValue? : { [key: string]: AgentSchedules } | cdktf.IResolvable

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
  public get(key: string): AgentSchedulesOutputReference {
    return new AgentSchedulesOutputReference(this.terraformResource, this.terraformAttribute, key);
  }
}
export interface AgentConversations {
  /**
  * Its summary, by which it is found.
  */
  readonly summary: string;
  /**
  * Labels of the blocks of which it gets its own copy, at creation.
  */
  readonly isolatedBlocks?: string[];
}

export function agentConversationsToTerraform(struct?: AgentConversations | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    summary: cdktf.stringToTerraform(struct!.summary),
    isolated_blocks: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.isolatedBlocks),
  }
}


export function agentConversationsToHclTerraform(struct?: AgentConversations | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    summary: {
      value: cdktf.stringToHclTerraform(struct!.summary),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    isolated_blocks: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.isolatedBlocks),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentConversationsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentConversations | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._summary !== undefined) {
      hasAnyValues = true;
      internalValueResult.summary = this._summary;
    }
    if (this._isolatedBlocks !== undefined) {
      hasAnyValues = true;
      internalValueResult.isolatedBlocks = this._isolatedBlocks;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentConversations | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._summary = undefined;
      this._isolatedBlocks = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._summary = value.summary;
      this._isolatedBlocks = value.isolatedBlocks;
    }
  }

  // summary - computed: false, optional: false, required: true
  private _summary?: string; 
  public get summary() {
    return this.getStringAttribute('summary');
  }
  public set summary(value: string) {
    this._summary = value;
  }
  // Temporarily expose input value. Use with caution.
  public get summaryInput() {
    return this._summary;
  }

  // isolated_blocks - computed: false, optional: true, required: false
  private _isolatedBlocks?: string[]; 
  public get isolatedBlocks() {
    return this.getListAttribute('isolated_blocks');
  }
  public set isolatedBlocks(value: string[]) {
    this._isolatedBlocks = value;
  }
  public resetIsolatedBlocks() {
    this._isolatedBlocks = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get isolatedBlocksInput() {
    return this._isolatedBlocks;
  }
}

export class AgentConversationsList extends cdktf.ComplexList {
  public internalValue? : AgentConversations[] | cdktf.IResolvable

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
  public get(index: number): AgentConversationsOutputReference {
    return new AgentConversationsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface AgentTools {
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

export function agentToolsToTerraform(struct?: AgentTools | cdktf.IResolvable): any {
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


export function agentToolsToHclTerraform(struct?: AgentTools | cdktf.IResolvable): any {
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

export class AgentToolsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentTools | cdktf.IResolvable | undefined {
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

  public set internalValue(value: AgentTools | cdktf.IResolvable | undefined) {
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

export class AgentToolsList extends cdktf.ComplexList {
  public internalValue? : AgentTools[] | cdktf.IResolvable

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
  public get(index: number): AgentToolsOutputReference {
    return new AgentToolsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface AgentToolRules {
  /**
  * The kind of rule.
  */
  readonly type: string;
  /**
  * The tool that it governs.
  */
  readonly toolName: string;
  /**
  * For `constrain_child_tools` and `parent_last_tool`: the tools that follow.
  */
  readonly children?: string[];
  /**
  * For `max_count_per_step`: the most calls.
  */
  readonly maxCountLimit?: number;
  /**
  * For `conditional`: the next tool, by this tool's output.
  */
  readonly childOutputMapping?: { [key: string]: string };
  /**
  * For `conditional`: the next tool for any other output.
  */
  readonly defaultChild?: string;
}

export function agentToolRulesToTerraform(struct?: AgentToolRules | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    type: cdktf.stringToTerraform(struct!.type),
    tool_name: cdktf.stringToTerraform(struct!.toolName),
    children: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.children),
    max_count_limit: cdktf.numberToTerraform(struct!.maxCountLimit),
    child_output_mapping: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.childOutputMapping),
    default_child: cdktf.stringToTerraform(struct!.defaultChild),
  }
}


export function agentToolRulesToHclTerraform(struct?: AgentToolRules | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    type: {
      value: cdktf.stringToHclTerraform(struct!.type),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    tool_name: {
      value: cdktf.stringToHclTerraform(struct!.toolName),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    children: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.children),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    max_count_limit: {
      value: cdktf.numberToHclTerraform(struct!.maxCountLimit),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    child_output_mapping: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.childOutputMapping),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
    default_child: {
      value: cdktf.stringToHclTerraform(struct!.defaultChild),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentToolRulesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentToolRules | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._type !== undefined) {
      hasAnyValues = true;
      internalValueResult.type = this._type;
    }
    if (this._toolName !== undefined) {
      hasAnyValues = true;
      internalValueResult.toolName = this._toolName;
    }
    if (this._children !== undefined) {
      hasAnyValues = true;
      internalValueResult.children = this._children;
    }
    if (this._maxCountLimit !== undefined) {
      hasAnyValues = true;
      internalValueResult.maxCountLimit = this._maxCountLimit;
    }
    if (this._childOutputMapping !== undefined) {
      hasAnyValues = true;
      internalValueResult.childOutputMapping = this._childOutputMapping;
    }
    if (this._defaultChild !== undefined) {
      hasAnyValues = true;
      internalValueResult.defaultChild = this._defaultChild;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentToolRules | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._type = undefined;
      this._toolName = undefined;
      this._children = undefined;
      this._maxCountLimit = undefined;
      this._childOutputMapping = undefined;
      this._defaultChild = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._type = value.type;
      this._toolName = value.toolName;
      this._children = value.children;
      this._maxCountLimit = value.maxCountLimit;
      this._childOutputMapping = value.childOutputMapping;
      this._defaultChild = value.defaultChild;
    }
  }

  // type - computed: false, optional: false, required: true
  private _type?: string; 
  public get type() {
    return this.getStringAttribute('type');
  }
  public set type(value: string) {
    this._type = value;
  }
  // Temporarily expose input value. Use with caution.
  public get typeInput() {
    return this._type;
  }

  // tool_name - computed: false, optional: false, required: true
  private _toolName?: string; 
  public get toolName() {
    return this.getStringAttribute('tool_name');
  }
  public set toolName(value: string) {
    this._toolName = value;
  }
  // Temporarily expose input value. Use with caution.
  public get toolNameInput() {
    return this._toolName;
  }

  // children - computed: false, optional: true, required: false
  private _children?: string[]; 
  public get children() {
    return this.getListAttribute('children');
  }
  public set children(value: string[]) {
    this._children = value;
  }
  public resetChildren() {
    this._children = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get childrenInput() {
    return this._children;
  }

  // max_count_limit - computed: false, optional: true, required: false
  private _maxCountLimit?: number; 
  public get maxCountLimit() {
    return this.getNumberAttribute('max_count_limit');
  }
  public set maxCountLimit(value: number) {
    this._maxCountLimit = value;
  }
  public resetMaxCountLimit() {
    this._maxCountLimit = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get maxCountLimitInput() {
    return this._maxCountLimit;
  }

  // child_output_mapping - computed: false, optional: true, required: false
  private _childOutputMapping?: { [key: string]: string }; 
  public get childOutputMapping() {
    return this.getStringMapAttribute('child_output_mapping');
  }
  public set childOutputMapping(value: { [key: string]: string }) {
    this._childOutputMapping = value;
  }
  public resetChildOutputMapping() {
    this._childOutputMapping = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get childOutputMappingInput() {
    return this._childOutputMapping;
  }

  // default_child - computed: false, optional: true, required: false
  private _defaultChild?: string; 
  public get defaultChild() {
    return this.getStringAttribute('default_child');
  }
  public set defaultChild(value: string) {
    this._defaultChild = value;
  }
  public resetDefaultChild() {
    this._defaultChild = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get defaultChildInput() {
    return this._defaultChild;
  }
}

export class AgentToolRulesList extends cdktf.ComplexList {
  public internalValue? : AgentToolRules[] | cdktf.IResolvable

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
  public get(index: number): AgentToolRulesOutputReference {
    return new AgentToolRulesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface AgentCompaction {
  /**
  * What is summarized.
  */
  readonly mode?: string;
  /**
  * The summarizing model's handle.
  */
  readonly model?: string;
  /**
  * The summarizer's prompt.
  */
  readonly prompt?: string;
  /**
  * Add an acknowledgement after the prompt.
  */
  readonly promptAcknowledgement?: boolean | cdktf.IResolvable;
  /**
  * The longest summary, in characters.
  */
  readonly clipChars?: number;
  /**
  * The share of the window, from 0 to 1.
  */
  readonly slidingWindowPercentage?: number;
  /**
  * The summarizing model's settings, as JSON.
  */
  readonly modelSettings?: string;
}

export function agentCompactionToTerraform(struct?: AgentCompaction | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    mode: cdktf.stringToTerraform(struct!.mode),
    model: cdktf.stringToTerraform(struct!.model),
    prompt: cdktf.stringToTerraform(struct!.prompt),
    prompt_acknowledgement: cdktf.booleanToTerraform(struct!.promptAcknowledgement),
    clip_chars: cdktf.numberToTerraform(struct!.clipChars),
    sliding_window_percentage: cdktf.numberToTerraform(struct!.slidingWindowPercentage),
    model_settings: cdktf.stringToTerraform(struct!.modelSettings),
  }
}


export function agentCompactionToHclTerraform(struct?: AgentCompaction | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    mode: {
      value: cdktf.stringToHclTerraform(struct!.mode),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    model: {
      value: cdktf.stringToHclTerraform(struct!.model),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    prompt: {
      value: cdktf.stringToHclTerraform(struct!.prompt),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    prompt_acknowledgement: {
      value: cdktf.booleanToHclTerraform(struct!.promptAcknowledgement),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    clip_chars: {
      value: cdktf.numberToHclTerraform(struct!.clipChars),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    sliding_window_percentage: {
      value: cdktf.numberToHclTerraform(struct!.slidingWindowPercentage),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    model_settings: {
      value: cdktf.stringToHclTerraform(struct!.modelSettings),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentCompactionOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): AgentCompaction | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._mode !== undefined) {
      hasAnyValues = true;
      internalValueResult.mode = this._mode;
    }
    if (this._model !== undefined) {
      hasAnyValues = true;
      internalValueResult.model = this._model;
    }
    if (this._prompt !== undefined) {
      hasAnyValues = true;
      internalValueResult.prompt = this._prompt;
    }
    if (this._promptAcknowledgement !== undefined) {
      hasAnyValues = true;
      internalValueResult.promptAcknowledgement = this._promptAcknowledgement;
    }
    if (this._clipChars !== undefined) {
      hasAnyValues = true;
      internalValueResult.clipChars = this._clipChars;
    }
    if (this._slidingWindowPercentage !== undefined) {
      hasAnyValues = true;
      internalValueResult.slidingWindowPercentage = this._slidingWindowPercentage;
    }
    if (this._modelSettings !== undefined) {
      hasAnyValues = true;
      internalValueResult.modelSettings = this._modelSettings;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentCompaction | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._mode = undefined;
      this._model = undefined;
      this._prompt = undefined;
      this._promptAcknowledgement = undefined;
      this._clipChars = undefined;
      this._slidingWindowPercentage = undefined;
      this._modelSettings = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._mode = value.mode;
      this._model = value.model;
      this._prompt = value.prompt;
      this._promptAcknowledgement = value.promptAcknowledgement;
      this._clipChars = value.clipChars;
      this._slidingWindowPercentage = value.slidingWindowPercentage;
      this._modelSettings = value.modelSettings;
    }
  }

  // mode - computed: false, optional: true, required: false
  private _mode?: string; 
  public get mode() {
    return this.getStringAttribute('mode');
  }
  public set mode(value: string) {
    this._mode = value;
  }
  public resetMode() {
    this._mode = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get modeInput() {
    return this._mode;
  }

  // model - computed: false, optional: true, required: false
  private _model?: string; 
  public get model() {
    return this.getStringAttribute('model');
  }
  public set model(value: string) {
    this._model = value;
  }
  public resetModel() {
    this._model = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get modelInput() {
    return this._model;
  }

  // prompt - computed: false, optional: true, required: false
  private _prompt?: string; 
  public get prompt() {
    return this.getStringAttribute('prompt');
  }
  public set prompt(value: string) {
    this._prompt = value;
  }
  public resetPrompt() {
    this._prompt = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get promptInput() {
    return this._prompt;
  }

  // prompt_acknowledgement - computed: false, optional: true, required: false
  private _promptAcknowledgement?: boolean | cdktf.IResolvable; 
  public get promptAcknowledgement() {
    return this.getBooleanAttribute('prompt_acknowledgement');
  }
  public set promptAcknowledgement(value: boolean | cdktf.IResolvable) {
    this._promptAcknowledgement = value;
  }
  public resetPromptAcknowledgement() {
    this._promptAcknowledgement = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get promptAcknowledgementInput() {
    return this._promptAcknowledgement;
  }

  // clip_chars - computed: false, optional: true, required: false
  private _clipChars?: number; 
  public get clipChars() {
    return this.getNumberAttribute('clip_chars');
  }
  public set clipChars(value: number) {
    this._clipChars = value;
  }
  public resetClipChars() {
    this._clipChars = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get clipCharsInput() {
    return this._clipChars;
  }

  // sliding_window_percentage - computed: false, optional: true, required: false
  private _slidingWindowPercentage?: number; 
  public get slidingWindowPercentage() {
    return this.getNumberAttribute('sliding_window_percentage');
  }
  public set slidingWindowPercentage(value: number) {
    this._slidingWindowPercentage = value;
  }
  public resetSlidingWindowPercentage() {
    this._slidingWindowPercentage = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get slidingWindowPercentageInput() {
    return this._slidingWindowPercentage;
  }

  // model_settings - computed: false, optional: true, required: false
  private _modelSettings?: string; 
  public get modelSettings() {
    return this.getStringAttribute('model_settings');
  }
  public set modelSettings(value: string) {
    this._modelSettings = value;
  }
  public resetModelSettings() {
    this._modelSettings = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get modelSettingsInput() {
    return this._modelSettings;
  }
}
export interface AgentChecks {
  /**
  * The message to send, in a new conversation.
  */
  readonly message: string;
  /**
  * A regular expression that the reply must match. A leading `(?i)` ignores case.
  */
  readonly pattern: string;
}

export function agentChecksToTerraform(struct?: AgentChecks | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    message: cdktf.stringToTerraform(struct!.message),
    pattern: cdktf.stringToTerraform(struct!.pattern),
  }
}


export function agentChecksToHclTerraform(struct?: AgentChecks | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    message: {
      value: cdktf.stringToHclTerraform(struct!.message),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    pattern: {
      value: cdktf.stringToHclTerraform(struct!.pattern),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  // remove undefined attributes
  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class AgentChecksOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): AgentChecks | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._message !== undefined) {
      hasAnyValues = true;
      internalValueResult.message = this._message;
    }
    if (this._pattern !== undefined) {
      hasAnyValues = true;
      internalValueResult.pattern = this._pattern;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: AgentChecks | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._message = undefined;
      this._pattern = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._message = value.message;
      this._pattern = value.pattern;
    }
  }

  // message - computed: false, optional: false, required: true
  private _message?: string; 
  public get message() {
    return this.getStringAttribute('message');
  }
  public set message(value: string) {
    this._message = value;
  }
  // Temporarily expose input value. Use with caution.
  public get messageInput() {
    return this._message;
  }

  // pattern - computed: false, optional: false, required: true
  private _pattern?: string; 
  public get pattern() {
    return this.getStringAttribute('pattern');
  }
  public set pattern(value: string) {
    this._pattern = value;
  }
  // Temporarily expose input value. Use with caution.
  public get patternInput() {
    return this._pattern;
  }
}

export class AgentChecksList extends cdktf.ComplexList {
  public internalValue? : AgentChecks[] | cdktf.IResolvable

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
  public get(index: number): AgentChecksOutputReference {
    return new AgentChecksOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a letta_agent
*/
export class Agent extends cdktf.TerraformResource {

  // =================
  // STATIC PROPERTIES
  // =================
  public static readonly tfResourceType = "letta_agent";

  // ==============
  // STATIC Methods
  // ==============
  /**
  * Generates CDKTF code for importing a Agent resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the Agent to import
  * @param importFromId The id of the existing Agent that should be imported.
  * @param provider? Optional instance of the provider where the Agent to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "letta_agent", importId: importFromId, provider });
      }

  // ===========
  // INITIALIZER
  // ===========

  /**
  * Create a new letta_agent Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options AgentConfig
  */
  public constructor(scope: Construct, id: string, config: AgentConfig) {
    super(scope, id, {
      terraformResourceType: 'letta_agent',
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
    this._model = config.model;
    this._contextWindow = config.contextWindow;
    this._maxTokens = config.maxTokens;
    this._temperature = config.temperature;
    this._reasoning = config.reasoning;
    this._embedding = config.embedding;
    this._embeddingConfig = config.embeddingConfig;
    this._systemPrompt.internalValue = config.systemPrompt;
    this._memoryInstructions = config.memoryInstructions;
    this._tags = config.tags;
    this._memory.internalValue = config.memory;
    this._memoryFiles.internalValue = config.memoryFiles;
    this._skills.internalValue = config.skills;
    this._prunePaths = config.prunePaths;
    this._memoryCheck.internalValue = config.memoryCheck;
    this._secrets.internalValue = config.secrets;
    this._preserveSecrets = config.preserveSecrets;
    this._secretsVersion = config.secretsVersion;
    this._schedules.internalValue = config.schedules;
    this._conversations.internalValue = config.conversations;
    this._modelProviders = config.modelProviders;
    this._sharedBlocks = config.sharedBlocks;
    this._folders = config.folders;
    this._tools.internalValue = config.tools;
    this._archive = config.archive;
    this._archivalTools = config.archivalTools;
    this._toolRules.internalValue = config.toolRules;
    this._baseTools = config.baseTools;
    this._baseToolRules = config.baseToolRules;
    this._compaction.internalValue = config.compaction;
    this._firstMessage = config.firstMessage;
    this._checks.internalValue = config.checks;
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

  // model - computed: false, optional: false, required: true
  private _model?: string; 
  public get model() {
    return this.getStringAttribute('model');
  }
  public set model(value: string) {
    this._model = value;
  }
  // Temporarily expose input value. Use with caution.
  public get modelInput() {
    return this._model;
  }

  // context_window - computed: false, optional: true, required: false
  private _contextWindow?: number; 
  public get contextWindow() {
    return this.getNumberAttribute('context_window');
  }
  public set contextWindow(value: number) {
    this._contextWindow = value;
  }
  public resetContextWindow() {
    this._contextWindow = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get contextWindowInput() {
    return this._contextWindow;
  }

  // max_tokens - computed: false, optional: true, required: false
  private _maxTokens?: number; 
  public get maxTokens() {
    return this.getNumberAttribute('max_tokens');
  }
  public set maxTokens(value: number) {
    this._maxTokens = value;
  }
  public resetMaxTokens() {
    this._maxTokens = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get maxTokensInput() {
    return this._maxTokens;
  }

  // temperature - computed: false, optional: true, required: false
  private _temperature?: number; 
  public get temperature() {
    return this.getNumberAttribute('temperature');
  }
  public set temperature(value: number) {
    this._temperature = value;
  }
  public resetTemperature() {
    this._temperature = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get temperatureInput() {
    return this._temperature;
  }

  // reasoning - computed: false, optional: true, required: false
  private _reasoning?: boolean | cdktf.IResolvable; 
  public get reasoning() {
    return this.getBooleanAttribute('reasoning');
  }
  public set reasoning(value: boolean | cdktf.IResolvable) {
    this._reasoning = value;
  }
  public resetReasoning() {
    this._reasoning = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get reasoningInput() {
    return this._reasoning;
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

  // system_prompt - computed: false, optional: true, required: false
  private _systemPrompt = new AgentSystemPromptOutputReference(this, "system_prompt");
  public get systemPrompt() {
    return this._systemPrompt;
  }
  public putSystemPrompt(value: AgentSystemPrompt) {
    this._systemPrompt.internalValue = value;
  }
  public resetSystemPrompt() {
    this._systemPrompt.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get systemPromptInput() {
    return this._systemPrompt.internalValue;
  }

  // memory_instructions - computed: false, optional: true, required: false
  private _memoryInstructions?: boolean | cdktf.IResolvable; 
  public get memoryInstructions() {
    return this.getBooleanAttribute('memory_instructions');
  }
  public set memoryInstructions(value: boolean | cdktf.IResolvable) {
    this._memoryInstructions = value;
  }
  public resetMemoryInstructions() {
    this._memoryInstructions = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get memoryInstructionsInput() {
    return this._memoryInstructions;
  }

  // tags - computed: false, optional: true, required: false
  private _tags?: string[]; 
  public get tags() {
    return this.getListAttribute('tags');
  }
  public set tags(value: string[]) {
    this._tags = value;
  }
  public resetTags() {
    this._tags = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get tagsInput() {
    return this._tags;
  }

  // memory - computed: false, optional: true, required: false
  private _memory = new AgentMemoryMap(this, "memory");
  public get memory() {
    return this._memory;
  }
  public putMemory(value: { [key: string]: AgentMemory } | cdktf.IResolvable) {
    this._memory.internalValue = value;
  }
  public resetMemory() {
    this._memory.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get memoryInput() {
    return this._memory.internalValue;
  }

  // memory_files - computed: false, optional: true, required: false
  private _memoryFiles = new AgentMemoryFilesMap(this, "memory_files");
  public get memoryFiles() {
    return this._memoryFiles;
  }
  public putMemoryFiles(value: { [key: string]: AgentMemoryFiles } | cdktf.IResolvable) {
    this._memoryFiles.internalValue = value;
  }
  public resetMemoryFiles() {
    this._memoryFiles.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get memoryFilesInput() {
    return this._memoryFiles.internalValue;
  }

  // skills - computed: false, optional: true, required: false
  private _skills = new AgentSkillsMap(this, "skills");
  public get skills() {
    return this._skills;
  }
  public putSkills(value: { [key: string]: AgentSkills } | cdktf.IResolvable) {
    this._skills.internalValue = value;
  }
  public resetSkills() {
    this._skills.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get skillsInput() {
    return this._skills.internalValue;
  }

  // prune_paths - computed: false, optional: true, required: false
  private _prunePaths?: string[]; 
  public get prunePaths() {
    return this.getListAttribute('prune_paths');
  }
  public set prunePaths(value: string[]) {
    this._prunePaths = value;
  }
  public resetPrunePaths() {
    this._prunePaths = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get prunePathsInput() {
    return this._prunePaths;
  }

  // memory_check - computed: false, optional: true, required: false
  private _memoryCheck = new AgentMemoryCheckOutputReference(this, "memory_check");
  public get memoryCheck() {
    return this._memoryCheck;
  }
  public putMemoryCheck(value: AgentMemoryCheck) {
    this._memoryCheck.internalValue = value;
  }
  public resetMemoryCheck() {
    this._memoryCheck.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get memoryCheckInput() {
    return this._memoryCheck.internalValue;
  }

  // secrets - computed: false, optional: true, required: false
  private _secrets = new AgentSecretsMap(this, "secrets");
  public get secrets() {
    return this._secrets;
  }
  public putSecrets(value: { [key: string]: AgentSecrets } | cdktf.IResolvable) {
    this._secrets.internalValue = value;
  }
  public resetSecrets() {
    this._secrets.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get secretsInput() {
    return this._secrets.internalValue;
  }

  // preserve_secrets - computed: false, optional: true, required: false
  private _preserveSecrets?: string[]; 
  public get preserveSecrets() {
    return this.getListAttribute('preserve_secrets');
  }
  public set preserveSecrets(value: string[]) {
    this._preserveSecrets = value;
  }
  public resetPreserveSecrets() {
    this._preserveSecrets = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get preserveSecretsInput() {
    return this._preserveSecrets;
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

  // schedules - computed: false, optional: true, required: false
  private _schedules = new AgentSchedulesMap(this, "schedules");
  public get schedules() {
    return this._schedules;
  }
  public putSchedules(value: { [key: string]: AgentSchedules } | cdktf.IResolvable) {
    this._schedules.internalValue = value;
  }
  public resetSchedules() {
    this._schedules.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get schedulesInput() {
    return this._schedules.internalValue;
  }

  // conversations - computed: false, optional: true, required: false
  private _conversations = new AgentConversationsList(this, "conversations", false);
  public get conversations() {
    return this._conversations;
  }
  public putConversations(value: AgentConversations[] | cdktf.IResolvable) {
    this._conversations.internalValue = value;
  }
  public resetConversations() {
    this._conversations.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get conversationsInput() {
    return this._conversations.internalValue;
  }

  // model_providers - computed: false, optional: true, required: false
  private _modelProviders?: string[]; 
  public get modelProviders() {
    return this.getListAttribute('model_providers');
  }
  public set modelProviders(value: string[]) {
    this._modelProviders = value;
  }
  public resetModelProviders() {
    this._modelProviders = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get modelProvidersInput() {
    return this._modelProviders;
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
  private _tools = new AgentToolsList(this, "tools", false);
  public get tools() {
    return this._tools;
  }
  public putTools(value: AgentTools[] | cdktf.IResolvable) {
    this._tools.internalValue = value;
  }
  public resetTools() {
    this._tools.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get toolsInput() {
    return this._tools.internalValue;
  }

  // archive - computed: false, optional: true, required: false
  private _archive?: string; 
  public get archive() {
    return this.getStringAttribute('archive');
  }
  public set archive(value: string) {
    this._archive = value;
  }
  public resetArchive() {
    this._archive = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get archiveInput() {
    return this._archive;
  }

  // archival_tools - computed: false, optional: true, required: false
  private _archivalTools?: boolean | cdktf.IResolvable; 
  public get archivalTools() {
    return this.getBooleanAttribute('archival_tools');
  }
  public set archivalTools(value: boolean | cdktf.IResolvable) {
    this._archivalTools = value;
  }
  public resetArchivalTools() {
    this._archivalTools = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get archivalToolsInput() {
    return this._archivalTools;
  }

  // tool_rules - computed: false, optional: true, required: false
  private _toolRules = new AgentToolRulesList(this, "tool_rules", false);
  public get toolRules() {
    return this._toolRules;
  }
  public putToolRules(value: AgentToolRules[] | cdktf.IResolvable) {
    this._toolRules.internalValue = value;
  }
  public resetToolRules() {
    this._toolRules.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get toolRulesInput() {
    return this._toolRules.internalValue;
  }

  // base_tools - computed: false, optional: true, required: false
  private _baseTools?: boolean | cdktf.IResolvable; 
  public get baseTools() {
    return this.getBooleanAttribute('base_tools');
  }
  public set baseTools(value: boolean | cdktf.IResolvable) {
    this._baseTools = value;
  }
  public resetBaseTools() {
    this._baseTools = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get baseToolsInput() {
    return this._baseTools;
  }

  // base_tool_rules - computed: false, optional: true, required: false
  private _baseToolRules?: boolean | cdktf.IResolvable; 
  public get baseToolRules() {
    return this.getBooleanAttribute('base_tool_rules');
  }
  public set baseToolRules(value: boolean | cdktf.IResolvable) {
    this._baseToolRules = value;
  }
  public resetBaseToolRules() {
    this._baseToolRules = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get baseToolRulesInput() {
    return this._baseToolRules;
  }

  // compaction - computed: false, optional: true, required: false
  private _compaction = new AgentCompactionOutputReference(this, "compaction");
  public get compaction() {
    return this._compaction;
  }
  public putCompaction(value: AgentCompaction) {
    this._compaction.internalValue = value;
  }
  public resetCompaction() {
    this._compaction.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get compactionInput() {
    return this._compaction.internalValue;
  }

  // first_message - computed: false, optional: true, required: false
  private _firstMessage?: string; 
  public get firstMessage() {
    return this.getStringAttribute('first_message');
  }
  public set firstMessage(value: string) {
    this._firstMessage = value;
  }
  public resetFirstMessage() {
    this._firstMessage = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get firstMessageInput() {
    return this._firstMessage;
  }

  // checks - computed: false, optional: true, required: false
  private _checks = new AgentChecksList(this, "checks", false);
  public get checks() {
    return this._checks;
  }
  public putChecks(value: AgentChecks[] | cdktf.IResolvable) {
    this._checks.internalValue = value;
  }
  public resetChecks() {
    this._checks.internalValue = undefined;
  }
  // Temporarily expose input value. Use with caution.
  public get checksInput() {
    return this._checks.internalValue;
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
      model: cdktf.stringToTerraform(this._model),
      context_window: cdktf.numberToTerraform(this._contextWindow),
      max_tokens: cdktf.numberToTerraform(this._maxTokens),
      temperature: cdktf.numberToTerraform(this._temperature),
      reasoning: cdktf.booleanToTerraform(this._reasoning),
      embedding: cdktf.stringToTerraform(this._embedding),
      embedding_config: cdktf.stringToTerraform(this._embeddingConfig),
      system_prompt: agentSystemPromptToTerraform(this._systemPrompt.internalValue),
      memory_instructions: cdktf.booleanToTerraform(this._memoryInstructions),
      tags: cdktf.listMapper(cdktf.stringToTerraform, false)(this._tags),
      memory: cdktf.hashMapper(agentMemoryToTerraform)(this._memory.internalValue),
      memory_files: cdktf.hashMapper(agentMemoryFilesToTerraform)(this._memoryFiles.internalValue),
      skills: cdktf.hashMapper(agentSkillsToTerraform)(this._skills.internalValue),
      prune_paths: cdktf.listMapper(cdktf.stringToTerraform, false)(this._prunePaths),
      memory_check: agentMemoryCheckToTerraform(this._memoryCheck.internalValue),
      secrets: cdktf.hashMapper(agentSecretsToTerraform)(this._secrets.internalValue),
      preserve_secrets: cdktf.listMapper(cdktf.stringToTerraform, false)(this._preserveSecrets),
      secrets_version: cdktf.stringToTerraform(this._secretsVersion),
      schedules: cdktf.hashMapper(agentSchedulesToTerraform)(this._schedules.internalValue),
      conversations: cdktf.listMapper(agentConversationsToTerraform, false)(this._conversations.internalValue),
      model_providers: cdktf.listMapper(cdktf.stringToTerraform, false)(this._modelProviders),
      shared_blocks: cdktf.listMapper(cdktf.stringToTerraform, false)(this._sharedBlocks),
      folders: cdktf.listMapper(cdktf.stringToTerraform, false)(this._folders),
      tools: cdktf.listMapper(agentToolsToTerraform, false)(this._tools.internalValue),
      archive: cdktf.stringToTerraform(this._archive),
      archival_tools: cdktf.booleanToTerraform(this._archivalTools),
      tool_rules: cdktf.listMapper(agentToolRulesToTerraform, false)(this._toolRules.internalValue),
      base_tools: cdktf.booleanToTerraform(this._baseTools),
      base_tool_rules: cdktf.booleanToTerraform(this._baseToolRules),
      compaction: agentCompactionToTerraform(this._compaction.internalValue),
      first_message: cdktf.stringToTerraform(this._firstMessage),
      checks: cdktf.listMapper(agentChecksToTerraform, false)(this._checks.internalValue),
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
      model: {
        value: cdktf.stringToHclTerraform(this._model),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      context_window: {
        value: cdktf.numberToHclTerraform(this._contextWindow),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
      max_tokens: {
        value: cdktf.numberToHclTerraform(this._maxTokens),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
      temperature: {
        value: cdktf.numberToHclTerraform(this._temperature),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
      reasoning: {
        value: cdktf.booleanToHclTerraform(this._reasoning),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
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
      system_prompt: {
        value: agentSystemPromptToHclTerraform(this._systemPrompt.internalValue),
        isBlock: true,
        type: "struct",
        storageClassType: "AgentSystemPrompt",
      },
      memory_instructions: {
        value: cdktf.booleanToHclTerraform(this._memoryInstructions),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      tags: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._tags),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      memory: {
        value: cdktf.hashMapperHcl(agentMemoryToHclTerraform)(this._memory.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "AgentMemoryMap",
      },
      memory_files: {
        value: cdktf.hashMapperHcl(agentMemoryFilesToHclTerraform)(this._memoryFiles.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "AgentMemoryFilesMap",
      },
      skills: {
        value: cdktf.hashMapperHcl(agentSkillsToHclTerraform)(this._skills.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "AgentSkillsMap",
      },
      prune_paths: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._prunePaths),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      memory_check: {
        value: agentMemoryCheckToHclTerraform(this._memoryCheck.internalValue),
        isBlock: true,
        type: "struct",
        storageClassType: "AgentMemoryCheck",
      },
      secrets: {
        value: cdktf.hashMapperHcl(agentSecretsToHclTerraform)(this._secrets.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "AgentSecretsMap",
      },
      preserve_secrets: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._preserveSecrets),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      secrets_version: {
        value: cdktf.stringToHclTerraform(this._secretsVersion),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      schedules: {
        value: cdktf.hashMapperHcl(agentSchedulesToHclTerraform)(this._schedules.internalValue),
        isBlock: true,
        type: "map",
        storageClassType: "AgentSchedulesMap",
      },
      conversations: {
        value: cdktf.listMapperHcl(agentConversationsToHclTerraform, false)(this._conversations.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "AgentConversationsList",
      },
      model_providers: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._modelProviders),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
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
        value: cdktf.listMapperHcl(agentToolsToHclTerraform, false)(this._tools.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "AgentToolsList",
      },
      archive: {
        value: cdktf.stringToHclTerraform(this._archive),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      archival_tools: {
        value: cdktf.booleanToHclTerraform(this._archivalTools),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      tool_rules: {
        value: cdktf.listMapperHcl(agentToolRulesToHclTerraform, false)(this._toolRules.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "AgentToolRulesList",
      },
      base_tools: {
        value: cdktf.booleanToHclTerraform(this._baseTools),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      base_tool_rules: {
        value: cdktf.booleanToHclTerraform(this._baseToolRules),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      compaction: {
        value: agentCompactionToHclTerraform(this._compaction.internalValue),
        isBlock: true,
        type: "struct",
        storageClassType: "AgentCompaction",
      },
      first_message: {
        value: cdktf.stringToHclTerraform(this._firstMessage),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      checks: {
        value: cdktf.listMapperHcl(agentChecksToHclTerraform, false)(this._checks.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "AgentChecksList",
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
