import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { BINDINGS, generatedFiles } from "../../scripts/generated-files";
import { providerSchema } from "../../src/schema/terraform";
import { ROOT } from "../support/paths";

test("the generated files are current; if not, run `npm run generate`", async () => {
  const files = await generatedFiles();
  const bindings = [...files.keys()].filter((path) => path.startsWith(BINDINGS));
  expect(globSync(`${BINDINGS}/**`, { cwd: ROOT }).sort()).toEqual(bindings.sort());
  const stale = [...files].filter(([path, text]) => readFileSync(join(ROOT, path), "utf8") !== text);
  expect(stale.map(([path]) => path)).toEqual([]);
});

test("a secret's value is write-only in resources, and sensitive in the provider", () => {
  const { resource_schemas, provider } = providerSchema();
  const { token, secret_env } = resource_schemas.letta_mcp_server.block.attributes;
  for (const secret of [token, secret_env]) {
    expect(secret.nested_type.attributes.value).toMatchObject({ write_only: true, sensitive: true });
  }
  expect(provider.block.attributes.api_key.nested_type.attributes.value).toMatchObject({
    write_only: false,
    sensitive: true,
  });
});
