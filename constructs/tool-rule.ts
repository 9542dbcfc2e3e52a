import type * as raw from "./generated";

/** A rule on the order or number of an agent's tool calls. Tools go by name. */
export class ToolRule {
  /** The agent calls this tool first. */
  public static runFirst(toolName: string): ToolRule {
    return new ToolRule({ type: "run_first", toolName });
  }

  /** Calling this tool ends the turn. */
  public static exitLoop(toolName: string): ToolRule {
    return new ToolRule({ type: "exit_loop", toolName });
  }

  /** The turn goes on after this tool. */
  public static continueLoop(toolName: string): ToolRule {
    return new ToolRule({ type: "continue_loop", toolName });
  }

  /** The turn cannot end before this tool is called. */
  public static requiredBeforeExit(toolName: string): ToolRule {
    return new ToolRule({ type: "required_before_exit", toolName });
  }

  /** Each call waits for approval. */
  public static requiresApproval(toolName: string): ToolRule {
    return new ToolRule({ type: "requires_approval", toolName });
  }

  /** The tool is called at most this many times in a step. */
  public static maxCountPerStep(toolName: string, maxCountLimit: number): ToolRule {
    return new ToolRule({ type: "max_count_per_step", toolName, maxCountLimit });
  }

  /** One of `children` must follow this tool. */
  public static constrainChildTools(toolName: string, children: string[]): ToolRule {
    return new ToolRule({ type: "constrain_child_tools", toolName, children });
  }

  /** `children` may be called only after this tool. */
  public static parentLastTool(toolName: string, children: string[]): ToolRule {
    return new ToolRule({ type: "parent_last_tool", toolName, children });
  }

  /** This tool's output picks the next tool. */
  public static conditional(
    toolName: string,
    childOutputMapping: Record<string, string>,
    defaultChild?: string,
  ): ToolRule {
    return new ToolRule({ type: "conditional", toolName, childOutputMapping, defaultChild });
  }

  /** @internal */
  public readonly _rule: raw.agent.AgentToolRules;

  private constructor(rule: raw.agent.AgentToolRules) {
    this._rule = rule;
  }
}
