import { PROVIDER_NAME } from "../src/schema/resources";
import type {
  TerraformAttribute,
  TerraformAttributes,
  TerraformProviderSchema,
  TerraformSchema,
  TerraformType,
} from "../src/schema/terraform";

const INTRODUCTION = `# Resources

Every attribute of the \`${PROVIDER_NAME}\` provider, as HCL and the synthesized JSON spell it. The low-level classes under
\`raw\` take the same attributes in camel case. Most programs use the [constructs](constructs.md) instead.

\`npm run generate\` writes this page from \`src/schema/resources.ts\`.`;

export function referencePage(schema: TerraformProviderSchema): string {
  const sections = [
    INTRODUCTION,
    section(`provider "${PROVIDER_NAME}"`, schema.provider),
    ...Object.entries(schema.resource_schemas).map(([type, resource]) => section(`resource "${type}"`, resource)),
    ...Object.entries(schema.data_source_schemas).map(([type, source]) => section(`data "${type}"`, source)),
  ];
  return `${sections.join("\n\n")}\n`;
}

function section(title: string, { block }: TerraformSchema): string {
  const header = ["| Attribute | Type | | Description |", "|---|---|---|---|"];
  return [`## ${title}`, "", block.description, "", ...header, ...rows(block.attributes, "")].join("\n");
}

function rows(attributes: TerraformAttributes, prefix: string): string[] {
  return Object.entries(attributes).flatMap(([name, attribute]) => {
    const { type, nested_type: nested, description } = attribute;
    const shown = type
      ? typeName(type)
      : nested?.nesting_mode === "single"
        ? "object"
        : `${nested?.nesting_mode}(object)`;
    const row = `| \`${prefix}${name}\` | ${shown} | ${usage(attribute)} | ${description.replaceAll("|", "\\|")} |`;
    if (!nested) return [row];
    return [row, ...rows(nested.attributes, `${prefix}${name}${nested.nesting_mode === "single" ? "" : "[*]"}.`)];
  });
}

function typeName(type: TerraformType): string {
  return typeof type === "string" ? type : `${type[0]}(${typeName(type[1])})`;
}

function usage({ required, optional, write_only }: TerraformAttribute): string {
  if (write_only) return "write-only";
  return required ? "required" : optional ? "optional" : "read-only";
}
