// A model provider has no room for a mark, so its record is written before it is created and deleted after it.
import type { Removal, Write } from "../../resources/change";
import type { LiveModelProvider } from "../../resources/live";
import { servesAny } from "../../resources/model-provider";
import { LettaformError } from "../../schema/diagnostics";
import { type Fleet, ofKind } from "../../schema/fleet";
import { SecretValue } from "../../schema/values";
import { type RestClient, statusOf } from "./client";
import { type AgentState, type Block, isMasked, toAgent } from "./convert";
import { recordTag } from "./marks";
import { listAgents } from "./read-agents";
import { blocksTagged, deleteBlock, recordsAmong, writeRecord } from "./records";

const PATH = "/v1/providers/";
/** The server insists on a key, which a local model does not need. */
const NO_KEY = "not-needed";

interface Provider {
  readonly id: string;
  readonly name: string;
  readonly provider_type: string;
  readonly base_url?: string | null;
  readonly region?: string | null;
  readonly api_key_enc?: string | null;
  readonly access_key_enc?: string | null;
}

export async function readProviders(
  client: RestClient,
  fleet: Pick<Fleet, "partial" | "resources" | "leftOut">,
  stackBlocks: readonly Block[],
): Promise<LiveModelProvider[]> {
  const own = recordsAmong("model_provider", stackBlocks);
  const declared = new Set(
    [...fleet.resources, ...(fleet.leftOut ?? [])].flatMap(({ kind, name }) => (kind === "model_provider" ? name : [])),
  );
  const gone = new Set(own.map(({ mark }) => mark.name).filter((name) => !fleet.partial && !declared.has(name)));
  const names = new Set([
    ...ofKind(fleet.resources, "model_provider").map(({ name }) => name),
    ...own.map(({ mark }) => mark.name),
  ]);
  if (names.size === 0) return [];
  const providers = (await client.list<Provider>(PATH)).filter(({ name }) => names.has(name));
  const foreign = providers.some(({ name }) => !own.some(({ mark }) => mark.name === name));
  const [others, agents] = await Promise.all([
    foreign ? blocksTagged(client, recordTag("model_provider")) : [],
    gone.size > 0 ? listAgents(client, { include: ["agent.tags"] }) : [],
  ]);
  const records = [...own, ...recordsAmong("model_provider", others)];
  return [...names].flatMap((name): LiveModelProvider[] => {
    const record = records.find(({ mark }) => mark.name === name);
    const provider = providers.find((each) => each.name === name);
    const marked = { mark: record?.mark, native: record?.id };
    if (!provider)
      return record ? [{ kind: "model_provider", id: record.id, name, type: "", missing: true, ...marked }] : [];
    const live = { ...toProvider(provider), ...marked };
    const uses = (agent: AgentState): boolean =>
      agent.llm_config.provider_name === name ||
      servesAny({ ...live, base_url: undefined }, [toAgent(agent).settings.embedding]);
    return [{ ...live, usedBy: agents.filter(uses).map(({ id }) => id) }];
  });
}

function toProvider(provider: Provider): LiveModelProvider {
  // A server with an encryption key gives the cipher text, which is long, plain base64.
  const key = (value: string | null | undefined): SecretValue | undefined =>
    value == null || isMasked(value) || /^[A-Za-z0-9+/]{60,}={0,2}$/.test(value) ? undefined : new SecretValue(value);
  return {
    kind: "model_provider",
    id: provider.id,
    name: provider.name,
    type: provider.provider_type,
    base_url: provider.base_url ?? undefined,
    region: provider.region ?? undefined,
    api_key: key(provider.api_key_enc),
    access_key: key(provider.access_key_enc),
  };
}

export async function writeProvider(
  client: RestClient,
  { name, desired: { spec }, live: found, mark }: Write<"model_provider">,
): Promise<LiveModelProvider> {
  const { type = name, base_url, region, api_key, access_key } = spec;
  const body = { base_url, region, api_key: api_key?.reveal() ?? NO_KEY, access_key: access_key?.reveal() };
  const live = found?.missing ? undefined : found;
  // An update can neither change the type nor clear a setting.
  const clears = (["base_url", "region"] as const).some((field) => live?.mark?.settings[field] && !spec[field]);
  const stays =
    live?.type === type && !clears && (access_key || !live.mark?.keys.includes("access_key")) ? live : undefined;
  if (live && !stays) await client.sendUnlessMissing((letta) => letta.delete(PATH + live.id));
  const record = await writeRecord(client, "model_provider", found?.native as string | undefined, {
    ...mark,
    unfinished: true,
  });

  let provider: Provider;
  if (stays) {
    await client.send((letta) => letta.patch(PATH + stays.id, { body }));
    provider = await client.send((letta) => letta.patch<Provider>(`${PATH}${stays.id}/refresh`));
  } else {
    const landed = async (): Promise<Provider | undefined> =>
      (await client.list<Provider>(PATH)).find((each) => each.name === name);
    provider = await client
      .create((letta) => letta.post<Provider>(PATH, { body: { ...body, name, provider_type: type } }), landed)
      .catch(async (error: unknown) => {
        // Refused outright, perhaps because someone has just taken the name: the record must not claim theirs.
        if ((statusOf(error) ?? 500) < 500) await deleteBlock(client, record);
        throw error;
      });
  }
  client.forgetModels();
  // The server takes a provider that it cannot reach, and says nothing.
  if ((await client.page("/v1/models/", { provider_name: name, provider_category: "byok" })).length === 0) {
    throw new LettaformError("The server could list none of its models.", { hint: "Check its key and its address." });
  }
  await writeRecord(client, "model_provider", record, mark);
  return { ...toProvider(provider), mark, native: record };
}

export async function removeProvider(client: RestClient, { action, live }: Removal<"model_provider">): Promise<void> {
  if (action === "delete" && !live.missing) await client.sendUnlessMissing((letta) => letta.delete(PATH + live.id));
  await deleteBlock(client, live.native as string);
}
