// Which of the stack's existing agents a plan changes, directly or through something that they use.
import { type Change, isWrite } from "../../resources/change";
import type { LiveAgent } from "../../resources/live";
import type { Plan } from "../../resources/plan";
import { ofKind } from "../../schema/fleet";

export interface Reached {
  /** As it was before the deploy. */
  readonly live: LiveAgent;
  /** As the deploy leaves it. */
  readonly name: string;
  readonly tags: readonly string[];
  readonly deleted: boolean;
  /** A turn in progress could notice. */
  readonly disruptive: boolean;
  readonly changes: readonly Change[];
}

/** Fields that only concern lettaform. */
const BOOKKEEPING = /^(first_message|(memory\..+\.)?(mark|removal_policy|owner))$/;
const UNSEEN_IN_A_TURN = ["name", "description", "tags"];

export function agentsReached({ changes, scope, fleet, undecided }: Plan): Reached[] {
  const own = new Map(ofKind(changes, "agent").map((change) => [change.live?.id, change]));
  const shared = new Map(changes.flatMap((change) => alteredIds(change).map((id) => [id, change] as const)));
  const declared = new Set(fleet.resources.map(({ key }) => scope.bindings.get(key)?.live?.id));
  return ofKind(scope.index.world.objects, "agent").flatMap((live): Reached[] => {
    const change = own.get(live.id);
    if (live.mark?.stack !== fleet.stack && !declared.has(live.id) && !change) return [];
    if (change && !isWrite(change)) {
      const { name, tags } = live;
      return change.action === "delete"
        ? [{ live, name, tags, deleted: true, disruptive: true, changes: [change] }]
        : [];
    }
    const used = [...live.blocks, ...live.folders, ...live.tools.map(({ id }) => id)];
    const through = [...new Set(used.flatMap((id) => shared.get(id) ?? []))];
    const open = [live.id, ...used].flatMap((id) => undecided?.get(id) ?? []);
    const fields = [...alteredFields(change), ...open.filter((field) => !BOOKKEEPING.test(field))];
    if (through.length + fields.length === 0) return [];
    return [
      {
        live,
        name: change?.work.settings.name ?? live.name,
        tags: change?.work.tags ?? live.tags,
        deleted: false,
        disruptive: through.length > 0 || fields.some((field) => !UNSEEN_IN_A_TURN.includes(field)),
        changes: change ? [change, ...through] : through,
      },
    ];
  });
}

function alteredFields(change: Change | undefined): string[] {
  return (change?.differences ?? [])
    .filter(({ field, note }) => !BOOKKEEPING.test(field) && !note?.startsWith("adopted"))
    .map(({ field }) => field);
}

/** The ids by which agents hold a shared object, if the change alters what they get from it. */
function alteredIds(change: Change): string[] {
  if (!isWrite(change) || !change.live) return [];
  switch (change.kind) {
    case "block":
      return Object.values(change.work.fields).some((value) => value !== undefined) ? [change.live.id] : [];
    case "folder":
      return change.work.upload.length + change.work.remove.length > 0 ? [change.live.id] : [];
    case "tool":
      return change.work.definitionChanged ? [change.live.id] : [];
    case "mcp_server":
      return change.work.connectionChanged ? change.live.tools.map(({ id }) => id) : [];
    default:
      return [];
  }
}

export function listNames(agents: readonly { readonly name: string }[], most = 10): string {
  const names = agents.map(({ name }) => name).sort();
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
