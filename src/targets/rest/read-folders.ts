import type { Live } from "../../resources/live";
import { agentOf, ofKind } from "../../schema/fleet";
import { statusOf } from "./client";
import { type Block, type Folder, toFolder } from "./convert";
import { readFolderFiles } from "./folder-files";
import { readCloudFolders } from "./read-features";
import type { Reading } from "./reading";

export async function readFolders(
  reading: Reading,
  agents: Promise<void>,
  stackBlocks: Promise<Block[]>,
): Promise<void> {
  if (reading.client.isCloud) return agents.then(async () => readCloudFolders(reading, await stackBlocks));
  const needed =
    ofKind(reading.fleet.resources, "folder").length > 0 || reading.fleet.lookups.some(({ kind }) => kind === "folder");
  // Letta Cloud has retired its folder routes, which must not stop a fleet that has no folders.
  const folders = await reading.client
    .list<Folder>("/v1/folders/")
    .catch((error: unknown) => (statusOf(error) === 400 && !needed ? [] : Promise.reject(error)));
  for (const folder of reading.narrow(folders, toFolder)) reading.put(toFolder(folder));
  const declared = new Map(
    ofKind(reading.fleet.resources, "folder").flatMap((desired) =>
      [desired.name, ...desired.formerNames].map((name) => [name, desired] as const),
    ),
  );
  const client = reading.client.forMarked();
  const read = (wanted: (folder: Live<"folder">) => boolean): Promise<unknown> =>
    Promise.all(
      reading
        .all("folder")
        .filter(wanted)
        .map(async (folder) => {
          const desired =
            declared.get(folder.mark?.name ?? "") ??
            [...declared.values()].find(({ spec }) => spec.name === folder.name);
          reading.amend<"folder">(folder.id, {
            files: await readFolderFiles(client, folder, desired?.spec.files ?? []),
          });
        }),
    );
  const { stack, partial } = reading.fleet;
  const agentNames = new Set(
    ofKind(reading.fleet.resources, "agent").flatMap(({ name, formerNames }) => [name, ...formerNames]),
  );
  const isConcerned = ({ mark }: Live<"folder">): boolean =>
    mark?.stack === stack && (!partial || declared.has(mark.name) || agentNames.has(agentOf(mark.name) ?? ""));
  await Promise.all([
    read(isConcerned),
    agents.then(() => {
      const attached = new Set([
        ...reading.declaredAgents().flatMap(({ live }) => live.folders),
        ...reading.lookedUp("folder", "id"),
      ]);
      // These may be adopted, or be filed under an agent that the fleet no longer names.
      const mayBeTaken = ({ mark }: Live<"folder">): boolean =>
        mark?.stack === stack ? agentOf(mark.name) !== undefined : reading.options.adopt === true;
      return read((folder) => attached.has(folder.id) && !isConcerned(folder) && mayBeTaken(folder));
    }),
  ]);
}
