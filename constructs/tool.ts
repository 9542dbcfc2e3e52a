import type { Construct } from "constructs";
import { FleetObject, type IFleetObject } from "./fleet-object";
import type * as raw from "./generated";
import { declareLookup, referenceTo } from "./private/lookup";
import { checkProps } from "./private/props";

/** One or more tools that an agent can be given. */
export interface ITool {
  /** The entry for the `tools` of the agent at `scope`. */
  bind(scope: Construct): raw.agent.AgentTools;
}

/** A tool that is an object of its own on the target. */
export interface ICustomTool extends ITool, IFleetObject {
  /** The same as `id`. */
  readonly toolId: string;
}

export interface ToolOptions {
  /**
   * Ask before each call by the agents that are given this entry.
   * @default false
   */
  readonly requiresApproval?: boolean;
}

export interface BuiltinToolOptions extends ToolOptions {
  /**
   * Give it only to a new agent, and only if the server has it.
   * @default false
   */
  readonly ifAvailable?: boolean;
}

/** Tools that exist already. */
export class Tool {
  /** A tool that the server comes with, such as `web_search`. */
  public static builtin(name: string, options: BuiltinToolOptions = {}): ITool {
    return new BuiltinTool(name, options);
  }

  /** The same tool, but the agents that are given it ask before each call. */
  public static withApproval(tool: ITool): ITool {
    return new ApprovedTool(tool);
  }

  /** Refers to an existing tool without owning it. */
  public static fromName(scope: Construct, id: string, name: string): ICustomTool {
    return new ExistingTool(scope, id, { name });
  }

  /** Refers to an existing tool without owning it. */
  public static fromId(scope: Construct, id: string, toolId: string): ICustomTool {
    return new ExistingTool(scope, id, { id: toolId });
  }

  private constructor() {}
}

/** What owned and existing tools have in common. */
export abstract class CustomTool extends FleetObject implements ICustomTool {
  public get toolId(): string {
    return this.id;
  }

  public bind(scope: Construct): raw.agent.AgentTools {
    return { tool: referenceTo(scope, "tool", this) };
  }
}

class ExistingTool extends CustomTool {
  public constructor(scope: Construct, id: string, lookup: raw.dataLettaTool.DataLettaToolConfig) {
    super(scope, id);
    declareLookup(this, "tool", lookup);
  }
}

class BuiltinTool implements ITool {
  public constructor(
    private readonly name: string,
    private readonly options: BuiltinToolOptions,
  ) {}

  public bind(scope: Construct): raw.agent.AgentTools {
    checkProps(scope, this.options, ["requiresApproval", "ifAvailable"], `tools.${this.name}`);
    return { ...this.options, builtin: this.name };
  }
}

class ApprovedTool implements ITool {
  public constructor(private readonly tool: ITool) {}

  public bind(scope: Construct): raw.agent.AgentTools {
    return { ...this.tool.bind(scope), requiresApproval: true };
  }
}
