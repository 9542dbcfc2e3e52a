// The files by which Terraform finds the provider with no registry. They go in a `terraform.d` folder.
import { createHash } from "node:crypto";
import { PROVIDER_NAME, PROVIDER_SOURCE } from "./resources";
import { PROVIDER_VERSION } from "./terraform";

const NAME = `terraform-provider-${PROVIDER_NAME}_v${PROVIDER_VERSION}`;

/** Lock files hold the hash of this text. Never change it: whatever may change belongs in lettaform.sh. */
const LAUNCHER = `#!/bin/sh
for folder in ./terraform.d "$HOME/.terraform.d"; do
  if [ -f "$folder/lettaform.sh" ]; then exec sh "$folder/lettaform.sh"; fi
done
exec lettaform provider serve
`;

export interface Installation {
  /** The paths of Node and of dist/provider.mjs. */
  readonly node: string;
  readonly bundle: string;
  /** The folder whose `.lettaform` holds the embedded runtime. Default: where Terraform runs. */
  readonly project?: string;
}

/** Texts by path. They must be executable. */
export function launcherFiles({ node, bundle, project }: Installation): [path: string, text: string][] {
  const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
  const script = [
    "# Written by lettaform. It starts the provider from where lettaform is installed.",
    ...(project ? [`export LETTAFORM_PROJECT_DIR=${quoted(project)}`] : []),
    `node=${quoted(node)}`,
    `bundle=${quoted(bundle)}`,
    '[ -x "$node" ] || node=node',
    '[ -f "$bundle" ] || exec lettaform provider serve',
    'exec "$node" "$bundle"',
  ];
  return [
    [`plugins/${PROVIDER_SOURCE}/${PROVIDER_VERSION}/${platform}/${NAME}`, LAUNCHER],
    ["lettaform.sh", `${script.join("\n")}\n`],
  ];
}

/** The provider's entry in `.terraform.lock.hcl`. It is the same on every platform. */
export function lockEntry(): string {
  const listing = `${createHash("sha256").update(LAUNCHER).digest("hex")}  ${NAME}\n`;
  return `provider "${PROVIDER_SOURCE}" {
  version     = "${PROVIDER_VERSION}"
  constraints = "${PROVIDER_VERSION}"
  hashes = [
    "h1:${createHash("sha256").update(listing).digest("base64")}",
  ]
}
`;
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
