import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { App, type TerraformStack } from "cdktf";
import { FleetStack } from "../../constructs";
import { beyondNative } from "../../src/engine/terraform-json/beyond-native";
import type { TerraformDocument } from "../../src/engine/terraform-json/document";
import { type EvaluatedStack, evaluateStack } from "../../src/engine/terraform-json/evaluate";
import type { Inputs } from "../../src/engine/terraform-json/scope";

export function newApp(): App {
  return new App({ outdir: mkdtempSync(join(process.env.LETTAFORM_TEST_TMP ?? tmpdir(), "out-")) });
}

export function newStack(app = newApp(), name = "fleet"): FleetStack {
  return new FleetStack(app, name);
}

/** The stack's JSON, without writing it. */
export function documentOf(stack: TerraformStack): TerraformDocument {
  stack.prepareStack();
  const name = stack.node.id;
  const json = JSON.parse(JSON.stringify(stack.toTerraform()));
  return { name, folder: join(App.of(stack).outdir, "stacks", name), json };
}

export function evaluated(stack: TerraformStack, inputs: Partial<Inputs> = {}): EvaluatedStack {
  const document = documentOf(stack);
  const unsupported = beyondNative(document);
  if (unsupported.length > 0) throw new Error(`Not native: ${JSON.stringify(unsupported)}`);
  return evaluateStack(document, { env: {}, ...inputs });
}

/** Each declaration's attributes, by its key. */
export function configsOf(stack: TerraformStack, inputs?: Partial<Inputs>) {
  return Object.fromEntries(evaluated(stack, inputs).fleet.declarations.map(({ key, config }) => [key, config]));
}

/** What the constructs refused, as "path: message". */
export function refusals(stack: TerraformStack): string[] {
  return stack.node
    .findAll()
    .flatMap(({ node }) =>
      node.metadata.filter(({ type }) => type === "@cdktf/error").map(({ data }) => `${node.path}: ${data}`),
    );
}

/** The source of an app, with `app` and the constructs in scope. */
export function program(body: string): string {
  return `import { App, Fn, TerraformOutput, TerraformVariable } from "cdktf";
import { Construct } from "constructs";
import { Agent, Archive, Content, FleetStack, McpServer, McpTransport, Owner } from "lettaform";
import { PythonTool, Secret, SharedBlock, SharedFolder, Tool } from "lettaform";
const app = new App();
${body}
app.synth();
`;
}
