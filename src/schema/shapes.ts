// The shapes that several resources share.
import {
  bool,
  type ConfigOf,
  loadedFiles,
  loadedSecret,
  loadedText,
  number,
  object,
  oneOf,
  optional,
  required,
  type Shape,
  type SpecOf,
  type TextCheck,
  text,
} from "./attributes";
import { LIMITS } from "./values";

export function named(pattern: RegExp, allowed: string): TextCheck {
  return (name) => {
    if (name.length > LIMITS.nameLength) return `The name is longer than ${LIMITS.nameLength} characters.`;
    return pattern.test(name) ? undefined : `${JSON.stringify(name)} is not a valid name: use ${allowed}.`;
  };
}

/** The server answers 500 to any other agent name. */
export const checkAgentName: TextCheck = named(/^[\p{L}\p{N}_ '-]+$/u, "letters, digits, spaces, _, - and '");
export const checkName: TextCheck = named(/^[^\p{Cc}/]*[^\p{Cc}\s/][^\p{Cc}/]*$/u, "visible characters other than /");
export const checkLabel: TextCheck = named(
  /^[\p{L}\p{M}\p{N}_][\p{L}\p{M}\p{N}_ ./-]*$/u,
  "letters, digits, _, -, . and /",
);
export const checkVariableName: TextCheck = named(/^[A-Za-z_][A-Za-z0-9_]*$/, "letters, digits and _");

/** A path inside an agent's memory folder, and outside what git keeps there. */
export function checkMemoryPath(path: string): string | undefined {
  const parts = path.split("/");
  const isPlain = (part: string): boolean => !["", ".", "..", ".git"].includes(part.toLowerCase());
  if (path.length <= 1000 && parts.every(isPlain) && !/^(:|\.\.)|[\p{Cc}\\]/u.test(path)) return undefined;
  return `${JSON.stringify(path.slice(0, 200))} is not a path inside the memory folder: use names joined with /.`;
}

/** Tags that start with this hold marks. */
export const MARK_PREFIX = "lettaform:";

export function checkTag(tag: string): string | undefined {
  if (tag.startsWith(MARK_PREFIX)) return `Tags that start with "${MARK_PREFIX}" are reserved.`;
  if (tag === "role:subagent") return 'The tag "role:subagent" is reserved: Letta hides such agents.';
  return named(/^[^\p{Cc},]+$/u, "at least one character, and no commas")(tag);
}

export function checkNotBlank(value: string): string | undefined {
  return value.trim() === "" ? "It must not be blank." : undefined;
}

export function toRegExp(pattern: string): RegExp {
  return pattern.startsWith("(?i)") ? new RegExp(pattern.slice(4), "i") : new RegExp(pattern);
}

export function checkPattern(pattern: string): string | undefined {
  try {
    toRegExp(pattern);
    return checkNotBlank(pattern);
  } catch (error) {
    return `${(error as Error).message}.`;
  }
}

export const nonBlank: Shape<string> = text({ check: checkNotBlank });
export const jsonObject: Shape<string> = text({ json: true });

export function referenceTo(kind: string): Shape<string> {
  return text({ refersTo: kind });
}

const bucketPath = object({
  name: required(nonBlank, "The Supabase bucket."),
  path: required(nonBlank, "The path in the bucket."),
});

export const content = loadedText(
  object(
    {
      text: optional(text(), "The text itself."),
      file: optional(nonBlank, "A UTF-8 file, relative to the provider's root."),
      bucket: optional(bucketPath, "A UTF-8 file in Supabase storage."),
      trim: optional(bool, "Cut white space, and a fence of three backticks, from both ends. Default: false."),
      prefix_file: optional(nonBlank, "A file whose trimmed text goes first, followed by an empty line."),
    },
    ["text", "file", "bucket"],
  ),
);

export const fileSources = {
  glob: optional(nonBlank, "A path or glob, relative to the provider's root."),
  bucket: optional(bucketPath, "A path or glob in Supabase storage."),
};

export const files = loadedFiles(object(fileSources, ["glob", "bucket"]));

export const secretSources = {
  env: optional(text({ check: checkVariableName }), "The environment variable that holds the value."),
  template: optional(text(), "Text in which each `${NAME}` stands for an environment variable."),
  value: optional(text({ writeOnly: true }), "The value, from a variable or another resource."),
};

export const secret = loadedSecret(object(secretSources, ["env", "template", "value"]));

export const removalPolicy = oneOf("destroy", "retain");

export const blockAttributes = {
  owner: required(oneOf("agent", "code", "merge"), "Who may change the text after the first deploy."),
  content: optional(content, "The text, or its seed. Default: empty."),
  description: optional(text(), "Tells the agent what the block is for."),
  limit: optional(number({ integer: true, min: 1 }), "The most characters that it may hold. Default: 100,000."),
  read_only: optional(bool, "Stop the agent's memory tools from editing it. Default: false."),
};

export const privateBlock = object({
  ...blockAttributes,
  renamed_from: optional(text({ check: checkLabel }), "The block's former label; it is relabelled in place."),
});

export type ContentConfig = ConfigOf<typeof content>;
export type FileSourceConfig = ConfigOf<typeof files>[number];
export type SecretConfig = ConfigOf<typeof secret>;
export type PrivateBlockSpec = SpecOf<typeof privateBlock>;
export type BlockOwner = PrivateBlockSpec["owner"];
export type RemovalPolicyName = ConfigOf<typeof removalPolicy>;
