import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import type { Content } from "./content";
import type { RemovableProps } from "./fleet-object";
import * as raw from "./generated";
import { defaultName } from "./private/addresses";
import { declare } from "./private/declare";
import { checkProps } from "./private/props";
import { contentOf } from "./private/values";
import { CustomTool, type ICustomTool, Tool } from "./tool";

export interface PythonToolProps extends RemovableProps {
  /** The Python source. Its last function is the tool, gives it its name, and needs a docstring. */
  readonly source: Content;
  /**
   * What it does.
   * @default - from the docstring
   */
  readonly description?: string;
  /**
   * Packages that it needs, as `name` or `name==version`.
   * @default - none
   */
  readonly pipRequirements?: string[];
  /**
   * Ask before each call, on every agent.
   * @default false
   */
  readonly requiresApproval?: boolean | IResolvable;
  /**
   * The longest result, in characters.
   * @default - the server's
   */
  readonly returnCharLimit?: number;
}

/** A Python function that agents can call. */
export class PythonTool extends CustomTool {
  /** Refers to an existing tool without owning it. */
  public static fromName(scope: Construct, id: string, name: string): ICustomTool {
    return Tool.fromName(scope, id, name);
  }

  /** Refers to an existing tool without owning it. */
  public static fromId(scope: Construct, id: string, toolId: string): ICustomTool {
    return Tool.fromId(scope, id, toolId);
  }

  public constructor(scope: Construct, id: string, props: PythonToolProps) {
    super(scope, id);
    checkProps(this, props, [
      "source",
      "description",
      "pipRequirements",
      "requiresApproval",
      "returnCharLimit",
      "removalPolicy",
    ]);
    const source = contentOf(this, "source", props.source) as raw.tool.ToolSource;
    declare(this, raw.tool.Tool, { ...props, source }, { name: defaultName(this) });
  }
}
