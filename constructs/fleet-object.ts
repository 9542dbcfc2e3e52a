import type { TerraformDataSource, TerraformResource } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { withoutStackTraces } from "./private/declare";

/** What happens to an object when it leaves the code. */
export enum RemovalPolicy {
  /** Delete it, with whatever it has learned. */
  DESTROY = "destroy",
  /** Leave it on the target, no longer ours. */
  RETAIN = "retain",
}

export interface RemovableProps {
  /**
   * What happens when it leaves the code. Deploy the policy before you remove the object.
   * @default - what holds learned memory is kept or stops the deploy; anything else is deleted
   */
  readonly removalPolicy?: RemovalPolicy;
}

export interface NamedProps extends RemovableProps {
  /**
   * Its name, which is its identity in the stack.
   * @default - its construct ids below the stack, joined with `-`
   */
  readonly name?: string;
  /**
   * Its former name. The object is renamed in place.
   * @default - not renamed
   */
  readonly renamedFrom?: string;
}

/** An object on the target, whether or not the stack owns it. */
export interface IFleetObject extends IConstruct {
  /** Its id on the target, as a token. */
  readonly id: string;
  /** What low-level resources in the same stack take to refer to it. */
  readonly reference: string;
}

/** A construct that stands for one object on the target. `node.defaultChild` is its low-level resource. */
export abstract class FleetObject extends Construct implements IFleetObject {
  private readonly tokens = new Map<string, string>();

  public get id(): string {
    return this.token("id");
  }

  public get reference(): string {
    return this.token("reference");
  }

  private token(attribute: string): string {
    const token =
      this.tokens.get(attribute) ??
      withoutStackTraces(() =>
        (this.node.defaultChild as TerraformResource | TerraformDataSource).getStringAttribute(attribute),
      );
    this.tokens.set(attribute, token);
    return token;
  }
}
