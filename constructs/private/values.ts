// Turns the value classes into attributes.
import type { Construct } from "constructs";
import type { Content } from "../content";
import type * as raw from "../generated";
import type { MemoryBlock } from "../memory";
import type { Secret } from "../secret";
import { hasMember, refuse } from "./props";

export const NAMED_PROPS = ["name", "renamedFrom", "removalPolicy"] as const;
export const STORE_PROPS = ["description", "embedding", "embeddingConfig", "renamedFrom", "removalPolicy"] as const;
export const FOLDER_PROPS = [...STORE_PROPS, "files", "bucketFiles"] as const;
export const BLOCK_PROPS = ["owner", "content", "description", "limit", "readOnly", "renamedFrom"] as const;

export function contentOf(scope: Construct, prop: string, content?: Content): raw.block.BlockContent | undefined {
  if (content === undefined || hasMember(content, "_content")) return content?._content;
  return refuse(scope, `${prop} takes Content.fromText("...") or Content.fromFile("path").`) ?? { text: "" };
}

export function secretOf(scope: Construct, prop: string, secret?: Secret): raw.agent.AgentSecrets | undefined {
  if (secret === undefined || hasMember(secret, "_secret")) return secret?._secret(scope);
  return refuse(scope, `${prop} takes a Secret, such as Secret.fromEnv("NAME"). A literal would be synthesized.`);
}

export function secretsOf(
  scope: Construct,
  prop: string,
  secrets?: Readonly<Record<string, Secret>>,
): Record<string, raw.agent.AgentSecrets> | undefined {
  if (secrets === undefined) return undefined;
  if (typeof secrets !== "object") return refuse(scope, `${prop} takes an object of Secrets.`);
  return Object.fromEntries(
    Object.entries(secrets).flatMap(([name, secret]) => {
      const source = secretOf(scope, `${prop}.${name}`, secret);
      return source ? [[name, source]] : [];
    }),
  );
}

export function blockOf(scope: Construct, prefix: string, block: MemoryBlock): raw.agent.AgentMemory {
  const { owner, description, limit, readOnly, renamedFrom } = block;
  const content = contentOf(scope, `${prefix}content`, block.content);
  return { owner, content, description, limit, readOnly, renamedFrom };
}
