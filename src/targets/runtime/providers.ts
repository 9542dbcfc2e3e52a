// Model providers on the runtime. It has one of each kind, under a fixed name. A mark is kept on an internal agent.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Removal, Write } from "../../resources/change";
import type { LiveModelProvider } from "../../resources/live";
import { type Mark, parseMark } from "../../resources/marks";
import { servesAny } from "../../resources/model-provider";
import { type Diagnostic, Reporter, suggest, throwOnErrors } from "../../schema/diagnostics";
import { type Desired, type Fleet, ofKind } from "../../schema/fleet";
import { SecretValue } from "../../schema/values";
import { INTERNAL_TAG } from "./agents";
import type { RuntimeClient } from "./client";
import type { Connection } from "./disk";
import type { RuntimeAgent, RuntimeProvider } from "./protocol";

const RECORD_TAG = `${INTERNAL_TAG}:model_provider`;
const LOCAL = { target: "local" } as const;
const FIELDS = {
  api_key: "apiKey",
  access_key: "accessKey",
  base_url: "baseUrl",
  region: "region",
  profile: "profile",
};

/** `agents` is the whole listing, internal ones included. */
export async function readProviders(
  connection: Connection,
  fleet: Pick<Fleet, "stack" | "resources">,
  agents: readonly RuntimeAgent[],
): Promise<LiveModelProvider[]> {
  const declared = ofKind(fleet.resources, "model_provider");
  const records = agents
    .filter(({ tags }) => tags.includes(RECORD_TAG))
    .map(({ id, description }) => ({ id, mark: parseMark("model_provider", description, id) }));
  const own = records.filter(({ mark }) => mark.stack === fleet.stack);
  const names = new Set([...declared.map(({ name }) => name), ...own.map(({ mark }) => mark.name)]);
  if (names.size === 0) return [];

  const [{ providers }, keys] = await Promise.all([
    connection.client.request("list_connect_providers", LOCAL),
    storedKeys(connection),
  ]);
  const diagnostics: Diagnostic[] = [];
  for (const desired of declared)
    checkProvider(desired, providers, connection, new Reporter(diagnostics, desired.origin));
  throwOnErrors(diagnostics);

  return [...names].flatMap((name): LiveModelProvider[] => {
    const record = [...own, ...records].find(({ mark }) => mark.name === name);
    const { id, base_url, region } = providers.find((each) => each.id === name)?.connected ?? {};
    if (!id && !record) return [];
    const key = keys.get(name);
    const live: LiveModelProvider = {
      kind: "model_provider",
      id: id ?? record?.id ?? "",
      name,
      mark: record?.mark,
      type: name,
      base_url,
      region,
      api_key: key === undefined ? undefined : new SecretValue(key),
      missing: !id,
      native: record?.id,
    };
    const users = agents.filter(({ model, tags }) => !tags.includes(INTERNAL_TAG) && servesAny(live, [model]));
    return [{ ...live, usedBy: users.map((agent) => agent.id) }];
  });
}

/** The protocol gives no key back, but an embedded runtime's store can be read. */
async function storedKeys({ embedded }: Connection): Promise<Map<string, string | undefined>> {
  const path = embedded && join(embedded.folders.backend, "providers", "auth.json");
  const text = path && (await readFile(path, "utf8").catch(() => undefined));
  const { providers = {} } = JSON.parse(text || "{}") as { providers?: Record<string, { auth?: { key?: string } }> };
  return new Map(Object.entries(providers).map(([name, { auth }]) => [name, auth?.key]));
}

function checkProvider(
  { spec }: Desired<"model_provider">,
  offered: readonly RuntimeProvider[],
  { client, embedded }: Connection,
  report: Reporter,
): void {
  const { name, type = name } = spec;
  const usable = offered.filter(({ is_oauth }) => !is_oauth);
  const provider = usable.find(({ id }) => id === name);
  const ids = usable.map(({ id }) => id);
  if (!provider || ![name, provider.provider_type].includes(type)) {
    const hint = ids.includes(type) ? `Name it "${type}".` : (suggest(name, ids) ?? `They are: ${ids.join(", ")}.`);
    report.error(["name"], "The runtime has one provider of each kind, under a fixed name.", hint);
    return;
  }
  if (embedded && name === "openai-compatible" && client.context.env.OPENAI_COMPATIBLE_BASE_URL) {
    report.error([], "OPENAI_COMPATIBLE_BASE_URL sets this provider too, at every start.", "Unset that variable.");
  }
  const fields = provider.fields ?? provider.auth_methods?.find(({ id }) => id === methodOf(spec))?.fields ?? [];
  for (const [attribute, key] of Object.entries(FIELDS) as [keyof typeof FIELDS, string][]) {
    const field = fields.find((each) => each.key === key);
    if (spec[attribute] !== undefined && !field) {
      const hint = attribute === "base_url" ? 'For another address, use the provider "openai-compatible".' : undefined;
      report.error([attribute], `On the runtime "${name}" takes no ${attribute}.`, hint);
    } else if (spec[attribute] === undefined && field && field.required !== false) {
      report.error([], `On the runtime "${name}" needs ${attribute}.`);
    }
  }
}

/** Only Bedrock has a choice. */
function methodOf({ name, profile }: Desired<"model_provider">["spec"]): string | undefined {
  if (name !== "amazon-bedrock") return undefined;
  return profile ? "profile" : "iam";
}

export async function writeProvider(
  client: RuntimeClient,
  { name, desired: { spec }, live, mark }: Write<"model_provider">,
): Promise<LiveModelProvider> {
  const record = await writeRecord(client, live?.native as string | undefined, { ...mark, unfinished: true });
  const given = Object.entries(FIELDS).map(([attribute, key]) => {
    const value = spec[attribute as keyof typeof FIELDS];
    return [key, value instanceof SecretValue ? value.reveal() : value];
  });
  // Connecting again keeps a setting that is no longer sent.
  if (live && !live.missing)
    await disconnectIf(client, name, live.base_url !== undefined && spec.base_url === undefined);
  const request = { ...LOCAL, provider_id: name, auth_method_id: methodOf(spec), fields: Object.fromEntries(given) };
  const { providers } = await client.request("connect_provider", request);
  await writeRecord(client, record, mark);
  const id = providers.find((each) => each.id === name)?.connected.id ?? record;
  return { kind: "model_provider", id, name, mark, type: name, base_url: spec.base_url, native: record };
}

export async function removeProvider(
  client: RuntimeClient,
  { action, live }: Removal<"model_provider">,
): Promise<void> {
  await disconnectIf(client, live.name, action === "delete" && !live.missing);
  await client.request("agent_delete", { agent_id: live.native });
}

async function disconnectIf(client: RuntimeClient, provider_id: string, needed: boolean): Promise<void> {
  if (needed) await client.request("disconnect_provider", { ...LOCAL, provider_id });
}

async function writeRecord(client: RuntimeClient, agent_id: string | undefined, mark: Mark): Promise<string> {
  const description = JSON.stringify(mark);
  if (agent_id) return (await client.request("agent_update", { agent_id, body: { description } })).agent.id;
  const body = { name: "lettaform record", description, tags: [INTERNAL_TAG, RECORD_TAG, "memfs:disabled"] };
  return (await client.request("agent_create", { body })).agent.id;
}
