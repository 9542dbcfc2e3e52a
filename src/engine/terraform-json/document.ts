// The blocks of a synthesized stack, by address.
import { basename } from "node:path";
import { KINDS, type Kind, PROVIDER_NAME } from "../../schema/resources";
import { terraformType } from "../../schema/terraform";
import { isRecord } from "../../schema/values";

export type Body = Readonly<Record<string, unknown>>;

/** One stack's cdk.tf.json, parsed. */
export interface TerraformDocument {
  readonly name: string;
  /** The absolute folder that it was synthesized to. */
  readonly folder: string;
  readonly json: Body;
}

export interface Block {
  /** Such as `letta_agent.triage` or `data.letta_block.policy`. For ours, it is their key in the fleet too. */
  readonly address: string;
  readonly type: string;
  readonly isData: boolean;
  /** Absent for another provider's. */
  readonly kind?: Kind;
  /** The path of the construct that the user wrote. */
  readonly where: string;
  readonly body: Body;
}

export const REMOTE_STATE = "terraform_remote_state";
const KIND_BY_TYPE = new Map(KINDS.map((kind) => [terraformType(kind), kind]));

export function bodyOf(value: unknown): Body {
  return isRecord(value) ? value : {};
}

export function entriesOf(value: unknown): [string, Body][] {
  return Object.entries(bodyOf(value)).map(([name, body]) => [name, bodyOf(body)]);
}

export function providerBody(document: Pick<TerraformDocument, "json">): Body {
  return providerBodies(document)[0] ?? {};
}

/** There are several only where providers have aliases. */
export function providerBodies({ json }: Pick<TerraformDocument, "json">): Body[] {
  return [bodyOf(json.provider)[PROVIDER_NAME]].flat().map(bodyOf);
}

/** Its resources and data sources. */
export function blocksOf({ name: stack, json }: TerraformDocument): Map<string, Block> {
  const blocks = new Map<string, Block>();
  for (const isData of [false, true]) {
    for (const [type, byName] of entriesOf(isData ? json.data : json.resource)) {
      for (const [name, { "//": comment, ...body }] of entriesOf(byName)) {
        const address = `${isData ? "data." : ""}${type}.${name}`;
        const { path } = bodyOf(bodyOf(comment).metadata);
        const where = typeof path === "string" ? path.replace(/(?<=\/.+)\/Resource$/, "") : `${stack}/${address}`;
        blocks.set(address, { address, type, isData, kind: KIND_BY_TYPE.get(type), where, body });
      }
    }
  }
  return blocks;
}

/** The stack whose outputs a block reads, if it is one that cdktf made for a reference across stacks. */
export function producerOf({ address, type, body }: Block): string | undefined {
  if (type !== REMOTE_STATE || body.backend !== "local" || !address.includes(".cross-stack-reference-input-")) {
    return undefined;
  }
  return stackOfStateFile(bodyOf(body.config).path);
}

/** The stack that cdktf gives this state file to by default. */
export function stackOfStateFile(path: unknown): string | undefined {
  return typeof path === "string" ? /^terraform\.(.+)\.tfstate$/.exec(basename(path))?.[1] : undefined;
}

export function isCrossStackOutput(name: string): boolean {
  return name.startsWith("cross-stack-output-");
}
