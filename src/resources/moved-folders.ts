// A folder that several agents declare inside themselves is filed under the first. It follows them when that changes.
import { agentOf, DEFAULT_STACK, type Desired, type Fleet, ofKind } from "../schema/fleet";
import type { LiveFolder } from "./live";
import type { WorldIndex } from "./world-index";

/** Gives such a folder the name that it is filed under as a former one, so that it keeps its id and uploads. */
export function followMovedFolders(fleet: Fleet, index: WorldIndex): Fleet {
  const namesOf = ({ name, formerNames }: Pick<Desired, "name" | "formerNames">): string[] => [name, ...formerNames];
  const unfiled = ofKind(fleet.resources, "folder").filter(
    (folder) => folder.spec.agent !== undefined && !index.firstMarked("folder", namesOf(folder)),
  );
  if (unfiled.length === 0 || index.ours.length === 0) return fleet;

  const declared = [...fleet.resources, ...(fleet.leftOut ?? [])];
  const taken = new Set(ofKind(declared, "folder").flatMap(namesOf));
  const agentNames = new Set(ofKind(declared, "agent").flatMap(namesOf));
  const isFree = (name: string): boolean => {
    const holder = agentOf(name);
    if (holder === undefined || taken.has(name)) return false;
    // In the default stack, an agent that is not in this file may be in another.
    return fleet.stack !== DEFAULT_STACK || agentNames.has(holder) || index.marked("agent", holder).length === 0;
  };
  const held = new Map<string, LiveFolder[]>();
  for (const agent of ofKind(fleet.resources, "agent")) {
    const folders = index.all("folder", index.firstMarked("agent", namesOf(agent))?.folders ?? []);
    for (const key of agent.spec.folders ?? []) held.set(key, [...new Set([...(held.get(key) ?? []), ...folders])]);
  }

  const moved = new Map<Desired, Desired>();
  for (const folder of unfiled) {
    const ownNames = [folder.spec.name, folder.spec.renamed_from];
    const former = (held.get(folder.key) ?? [])
      .flatMap(({ mark }) => (mark?.stack === fleet.stack ? mark.name : []))
      .find((name) => isFree(name) && ownNames.includes(name.split("/").at(-1)));
    if (former === undefined) continue;
    taken.add(former);
    moved.set(folder, { ...folder, formerNames: [...folder.formerNames, former] });
  }
  return { ...fleet, resources: fleet.resources.map((desired) => moved.get(desired) ?? desired) };
}
