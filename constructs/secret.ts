import { DefaultTokenResolver, StringConcat, type TerraformVariable, Token, Tokenization } from "cdktf";
import type { Construct } from "constructs";
import type * as raw from "./generated";
import { hasMember, refuse } from "./private/props";

const USE_ENV = 'Put the value in the environment, and use Secret.fromEnv("NAME").';

export interface SecretEnvOptions {
  /**
   * For an agent's secret: when the variable is not set, keep the value that the agent has.
   * @default false
   */
  readonly preserveExisting?: boolean;
}

/** Says where a secret value is. The value itself is never synthesized. */
export class Secret {
  /** An environment variable, read when the stack is planned. */
  public static fromEnv(name: string, options: SecretEnvOptions = {}): Secret {
    return new Secret({ env: name, preserveExisting: options.preserveExisting });
  }

  /** Text in which each `${NAME}` stands for an environment variable, such as `"Bearer ${TOKEN}"`. */
  public static fromTemplate(template: string): Secret {
    if (!/\$\{[A-Za-z_]\w*\}/.test(template)) throw new Error(`The secret's template names no variable. ${USE_ENV}`);
    return new Secret({ template });
  }

  /** A variable. It is made sensitive and ephemeral, so that saved plans do not hold it. */
  public static fromVariable(variable: TerraformVariable): Secret {
    if (!hasMember(variable, "stringValue"))
      throw new Error(`Secret.fromVariable takes a TerraformVariable. ${USE_ENV}`);
    if (variable.default !== undefined) {
      throw new Error(`${variable.node.path}: A secret variable must have no default, as that would be synthesized.`);
    }
    variable.addOverride("sensitive", true);
    variable.addOverride("ephemeral", true);
    return new Secret({ value: variable.stringValue }, true);
  }

  /** An attribute of another resource, such as a generated password. */
  public static fromAttribute(token: string): Secret {
    if (typeof token !== "string" || !Token.isUnresolved(token)) {
      throw new Error(`A secret cannot be a literal, as that would be synthesized. ${USE_ENV}`);
    }
    return new Secret({ value: token });
  }

  private constructor(
    private readonly source: raw.agent.AgentSecrets,
    private readonly isVariable = false,
  ) {}

  /** @internal */
  public _secret(scope: Construct): raw.agent.AgentSecrets | undefined {
    const { value } = this.source;
    if (value === undefined || this.isVariable) return this.source;
    const resolver = new DefaultTokenResolver(new StringConcat());
    const expression = String(Tokenization.resolve(value, { scope, resolver }));
    if (/(?<![\w.-])var\./.test(expression)) return refuse(scope, "For a variable's value, use Secret.fromVariable().");
    const isAttribute = /\$\{.*\w\.[\w*]/s.test(expression) && !expression.includes("${local.");
    return isAttribute ? this.source : refuse(scope, `The secret is not a resource's attribute. ${USE_ENV}`);
  }
}
