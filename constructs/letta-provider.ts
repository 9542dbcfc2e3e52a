import { realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { App, type IResolvable, Manifest, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import * as raw from "./generated";
import { addressProblems, claimStackId } from "./private/addresses";
import { escapeAll } from "./private/escape";
import { installAtSynthesis } from "./private/launcher";
import { checkProps } from "./private/props";
import { StackWide } from "./private/stack-wide";
import { secretOf, secretsOf } from "./private/values";
import type { Secret } from "./secret";

export interface LettaProviderProps {
  /**
   * An `http(s)` URL for REST, or a `ws(s)` URL for the runtime.
   * @default - `LETTA_BASE_URL`, then the current named remote, then the embedded runtime
   */
  readonly baseUrl?: string;
  /**
   * The key or bearer token.
   * @default - `LETTA_API_KEY`
   */
  readonly apiKey?: Secret;
  /**
   * A named remote, in place of `baseUrl`.
   * @default - none
   */
  readonly remote?: string;
  /**
   * Use the embedded runtime, in place of `baseUrl`.
   * @default false
   */
  readonly local?: boolean | IResolvable;
  /**
   * The Letta Cloud project's id.
   * @default - `LETTA_PROJECT_ID`
   */
  readonly projectId?: string;
  /**
   * The Letta Cloud project's slug.
   * @default - `LETTA_PROJECT`
   */
  readonly project?: string;
  /**
   * The name that marks the stack's objects as its own. Set it to the old id when you change the stack's id.
   * @default - the stack's id
   */
  readonly stackName?: string;
  /**
   * The folder that the stack's paths and globs are relative to.
   * @default - the app's working folder, which holds cdktf.json
   */
  readonly root?: string;
  /**
   * Secrets for every agent of the stack, by name. An agent's own wins.
   * @default - none
   */
  readonly secrets?: Record<string, Secret>;
}

/** Lets a stack hold Letta resources, and says where they go. */
export class LettaProvider extends raw.provider.LettaProvider {
  public constructor(scope: Construct, id: string, props: LettaProviderProps = {}) {
    const stack = TerraformStack.of(scope);
    claimStackId(stack);
    const { baseUrl, remote, local, projectId, project, stackName = stack.node.id } = props;
    const apiKey = secretOf(scope, "apiKey", props.apiKey);
    const root = pathFromOutput(stack, props.root ?? ".");
    super(scope, id, escapeAll({ baseUrl, apiKey, remote, local, projectId, project, stack: stackName, root }));
    checkProps(this, props, [
      "baseUrl",
      "apiKey",
      "remote",
      "local",
      "projectId",
      "project",
      "stackName",
      "root",
      "secrets",
    ]);
    StackWide.of(this).addSecrets(secretsOf(this, "secrets", props.secrets));
    this.node.addValidation({ validate: () => addressProblems(stack) });
    installAtSynthesis(this, stack);
  }
}

/** From the stack's output folder, where Terraform runs. It is relative so that a checkout can move. */
function pathFromOutput(stack: TerraformStack, root: string): string {
  const folder = join(realpathSync(App.of(stack).outdir), Manifest.stacksFolder, stack.node.id);
  return relative(folder, root).replaceAll(sep, "/") || ".";
}
