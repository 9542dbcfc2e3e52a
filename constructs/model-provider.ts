import type { Construct } from "constructs";
import { FleetObject, type RemovableProps } from "./fleet-object";
import * as raw from "./generated";
import { defaultName } from "./private/addresses";
import { declare } from "./private/declare";
import { checkProps } from "./private/props";
import { StackWide } from "./private/stack-wide";
import { secretOf } from "./private/values";
import type { Secret } from "./secret";

export interface ModelProviderProps extends RemovableProps {
  /**
   * Its name, with which its models' handles start. On the runtime that is its kind.
   * @default - its construct ids below the stack, joined with `-`
   */
  readonly name?: string;
  /**
   * Its kind, such as `anthropic` or `openai-compatible`.
   * @default - the name
   */
  readonly type?: string;
  /**
   * Its key.
   * @default - none, as for a local model
   */
  readonly apiKey?: Secret;
  /**
   * For Bedrock: the access key's id.
   * @default - none
   */
  readonly accessKey?: Secret;
  /**
   * Its address.
   * @default - the usual one for its kind
   */
  readonly baseUrl?: string;
  /**
   * For Bedrock: the region.
   * @default - none
   */
  readonly region?: string;
  /**
   * For Bedrock on the runtime: an AWS profile, in place of keys.
   * @default - none
   */
  readonly profile?: string;
  /**
   * Change it to send the keys again, and to have the models listed anew.
   * @default - none
   */
  readonly secretsVersion?: string;
}

const PROPS = [
  "name",
  "type",
  "apiKey",
  "accessKey",
  "baseUrl",
  "region",
  "profile",
  "secretsVersion",
  "removalPolicy",
] as const;

/** A provider of models. The stack's agents that use its handles are deployed after it. */
export class ModelProvider extends FleetObject {
  public readonly name: string;

  public constructor(scope: Construct, id: string, props: ModelProviderProps = {}) {
    super(scope, id);
    checkProps(this, props, PROPS);
    const { name = defaultName(this), type, baseUrl } = props;
    this.name = name;
    const keys = {
      apiKey: secretOf(this, "apiKey", props.apiKey),
      accessKey: secretOf(this, "accessKey", props.accessKey),
    };
    declare(this, raw.modelProvider.ModelProvider, { ...props, name, ...keys }, { name });
    StackWide.of(this).addProvider({ name, type, base_url: baseUrl, reference: this.reference });
  }
}
