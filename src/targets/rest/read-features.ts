// The parts of a reading that only some fleets need. A fleet that has none of them costs no request here.
import { declaredFiles } from "../../resources/agent-files";
import { unversioned } from "../../resources/claims";
import { type Diagnostic, Reporter, throwOnErrors } from "../../schema/diagnostics";
import { ofKind } from "../../schema/fleet";
import { readFeatures } from "../features";
import type { Block } from "./convert";
import { RestFeatures } from "./features";
import { stackTag } from "./marks";
import { declaredLabel, hasRepository, NO_GIT, readMemoryFiles, servesGit } from "./memory-files";
import type { Reading } from "./reading";
import { recordsAmong } from "./records";
import { readRepositories, readRepositoryFiles, repositoriesOf } from "./repositories";

/** For the secrets of more agents than this, one listing is cheaper. */
const FEW_AGENTS = 3;

export async function readAgentFeatures(reading: Reading): Promise<void> {
  const { client, fleet, options } = reading;
  const agents = reading.declaredAgents().filter(({ live }) => live.mark?.stack === fleet.stack || options.adopt);
  const withSecrets = agents.flatMap(({ live }) => (live.mark?.secrets ? live.id : []));
  const store =
    withSecrets.length > 0 && reading.cache.tally("secrets", withSecrets) > FEW_AGENTS && !client.isCloud
      ? await RestFeatures.withListing(client, stackTag(fleet.stack))
      : new RestFeatures(client);
  await refuseWithoutGit(reading);
  await Promise.all(
    agents.map(async ({ live, desired: { spec } }) => {
      const [features, files] = await Promise.all([
        readFeatures(store, live, spec),
        readMemoryFiles(client, live, spec),
      ]);
      reading.amend<"agent">(live.id, { ...features, files });
    }),
  );
}

async function refuseWithoutGit(reading: Reading): Promise<void> {
  const index = reading.index();
  const newcomers = ofKind(reading.fleet.resources, "agent").filter(
    ({ name, formerNames, spec }) =>
      declaredFiles(spec).length > 0 &&
      !hasRepository(index.firstMarked("agent", [name, ...formerNames]) ?? { tags: [] }),
  );
  if (newcomers.length === 0 || (await servesGit(reading.client))) return;
  const diagnostics: Diagnostic[] = [];
  for (const { origin } of newcomers) {
    new Reporter(diagnostics, origin).error(
      [],
      NO_GIT,
      "Give it a memfs service (LETTA_MEMFS_SERVICE_URL), or pass --best-effort to deploy the rest.",
    );
  }
  throwOnErrors(diagnostics);
}

/** Call it once blocks are read. */
export function restoreLabels(reading: Reading): void {
  const agents = reading
    .declaredAgents()
    .filter(({ live }) => hasRepository(live) || live.mark?.stack === reading.fleet.stack);
  if (!reading.all("block").some(({ name }) => name.startsWith("system/"))) return;
  const index = reading.index();
  for (const { live, desired } of agents) {
    const labels = desired.spec.memory ?? {};
    for (const block of index.all("block", live.blocks)) {
      const name = declaredLabel(block);
      if (block.mark || Object.hasOwn(labels, unversioned(name))) reading.amend<"block">(block.id, { name });
    }
  }
}

/** Cloud's stand-in for folders. */
export async function readCloudFolders(reading: Reading, stackBlocks: readonly Block[]): Promise<void> {
  const { client, fleet, options } = reading;
  const used = [...fleet.resources, ...fleet.lookups].some(({ kind }) => kind === "folder");
  const users = reading.all("agent").filter(({ mark }) => mark?.folders);
  if (!used && users.length === 0 && recordsAmong("folder", stackBlocks).length === 0) return;
  const [folders] = await Promise.all([
    readRepositories(client),
    ...reading
      .all("agent")
      .map(async ({ id }) => reading.amend<"agent">(id, { folders: await repositoriesOf(client, id) })),
  ]);
  const attached = new Set(options.adopt ? reading.declaredAgents().flatMap(({ live }) => live.folders) : []);
  await Promise.all(
    folders.map(async (folder) => {
      const isWanted = folder.mark?.stack === fleet.stack || attached.has(folder.id);
      reading.put(isWanted ? { ...folder, files: await readRepositoryFiles(client, folder) } : folder);
    }),
  );
}
