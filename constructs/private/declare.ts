// How a construct makes its low-level resource.
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { assignAddress, Move } from "./addresses";
import { escapeAll } from "./escape";

/** What tells a resource from the others of its type. */
export interface Identity {
  readonly name?: string;
  readonly formerName?: string;
}

export function declare<Config, R extends TerraformResource>(
  scope: Construct,
  binding: new (scope: Construct, id: string, config: Config) => R,
  config: Config,
  { name, formerName }: Identity = {},
): R {
  const resource = withoutStackTraces(() => new binding(scope, "Resource", escapeAll(config)));
  assignAddress(resource, resource.terraformResourceType, name);
  if (formerName !== undefined) new Move(resource, formerName);
  return resource;
}

/** cdktf captures a stack trace for each token and nested attribute, which is most of the time that an app takes. */
export function withoutStackTraces<T>(make: () => T): T {
  const { captureStackTrace } = Error;
  Error.captureStackTrace = (): void => {};
  try {
    return make();
  } finally {
    Error.captureStackTrace = captureStackTrace;
  }
}
