import type { Construct } from "constructs";
import { FleetObject, type IFleetObject, type RemovableProps } from "./fleet-object";
import * as raw from "./generated";
import type { MemoryBlock } from "./memory";
import { defaultName } from "./private/addresses";
import { declare } from "./private/declare";
import { declareLookup } from "./private/lookup";
import { checkProps } from "./private/props";
import { BLOCK_PROPS, blockOf } from "./private/values";

export interface IBlock extends IFleetObject {
  /** The same as `id`. */
  readonly blockId: string;
}

export interface SharedBlockProps extends MemoryBlock, RemovableProps {
  /**
   * Its name, which is its identity in the stack.
   * @default - its construct ids below the stack, joined with `-`
   */
  readonly name?: string;
  /**
   * The label that agents see.
   * @default - its own construct id
   */
  readonly label?: string;
}

/** A memory block that several agents hold. */
export class SharedBlock extends FleetObject implements IBlock {
  /** Refers to an existing block by its label, without owning it. */
  public static fromName(scope: Construct, id: string, label: string): IBlock {
    return new ExistingBlock(scope, id, { name: label });
  }

  /** Refers to an existing block without owning it. */
  public static fromId(scope: Construct, id: string, blockId: string): IBlock {
    return new ExistingBlock(scope, id, { id: blockId });
  }

  public readonly name: string;
  public readonly label: string;

  public constructor(scope: Construct, id: string, props: SharedBlockProps) {
    super(scope, id);
    checkProps(this, props, [...BLOCK_PROPS, "name", "label", "removalPolicy"]);
    const { name = defaultName(this), label = id, removalPolicy } = props;
    this.name = name;
    this.label = label;
    const config = { ...blockOf(this, "", props), name, label, removalPolicy, localId: id };
    declare(this, raw.block.Block, config, { name, formerName: props.renamedFrom });
  }

  public get blockId(): string {
    return this.id;
  }
}

class ExistingBlock extends FleetObject implements IBlock {
  public constructor(scope: Construct, id: string, lookup: raw.dataLettaBlock.DataLettaBlockConfig) {
    super(scope, id);
    declareLookup(this, "block", lookup);
  }

  public get blockId(): string {
    return this.id;
  }
}
