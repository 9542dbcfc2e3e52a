// An agent's schedules. Cloud can neither name nor edit one, so a schedule is known by what it says and replaced whole.
import type { ScheduleSpec } from "../schema/features";
import type { Spec } from "../schema/resources";
import { canonicalJson, hashOf } from "../schema/values";
import type { LiveAgent } from "./live";
import type { Findings } from "./scope";

export interface LiveSchedule extends ScheduleSpec {
  readonly id: string;
  /** The name that we gave it, where the target keeps that. */
  readonly name?: string;
}

export interface SchedulesWork {
  readonly add: readonly (readonly [name: string, schedule: ScheduleSpec])[];
  /** Ids. */
  readonly remove: readonly string[];
}

export function planSchedules(
  spec: Spec<"agent">,
  agent: LiveAgent | undefined,
  findings: Findings,
): { work: SchedulesWork; marked?: Record<string, string> } {
  const deployed = new Map(Object.entries(agent?.mark?.schedules ?? {}));
  const held = ownSchedules(agent);
  const marked = new Map<string, string>();
  const add: [string, ScheduleSpec][] = [];
  const staying = new Set<LiveSchedule>();
  for (const [name, schedule] of Object.entries(spec.schedules ?? {})) {
    const hash = scheduleHash(schedule);
    const live = held.get(name);
    const drift = deployed.get(name) === hash;
    if (live && scheduleHash(live) === hash) {
      staying.add(live);
    } else if (schedule.at === undefined || Date.parse(schedule.at) > Date.now()) {
      add.push([name, schedule]);
      findings.compare(`schedules.${name}`, live && timing(live), timing(schedule), { drift });
      findings.compare(`schedules.${name}.message`, live?.message, schedule.message, { drift });
    } else if (!drift) {
      findings.report.warning(["schedules", name], `The time of the schedule "${name}" has passed, so it is left out.`);
      continue;
    }
    marked.set(name, hash);
  }
  const going = [...held].filter(([, live]) => !staying.has(live));
  for (const [name, live] of going) {
    if (!add.some(([added]) => added === name)) findings.compare(`schedules.${name}`, timing(live), undefined);
  }
  const work = { add, remove: going.map(([, { id }]) => id) };
  return { work, marked: marked.size > 0 ? Object.fromEntries(marked) : undefined };
}

/** The live schedules that the agent's mark lists, by name. */
export function ownSchedules(agent: LiveAgent | undefined): Map<string, LiveSchedule> {
  const unclaimed = new Set(agent?.schedules);
  const found = new Map<string, LiveSchedule>();
  for (const [name, hash] of Object.entries(agent?.mark?.schedules ?? {})) {
    const live = [...unclaimed].find((each) => (each.name ? each.name === name : scheduleHash(each) === hash));
    if (live && unclaimed.delete(live)) found.set(name, live);
  }
  return found;
}

export function scheduleHash(schedule: ScheduleSpec): string {
  return hashOf(canonicalJson([timing(schedule), schedule.message])).slice(0, 10);
}

function timing({ cron = "", at, timezone = "UTC", unrestricted }: ScheduleSpec): string {
  const when = at ? `once, at ${new Date(Date.parse(at) || 0).toISOString()}` : `${tidyCron(cron)} (${timezone})`;
  return unrestricted ? `${when}, unrestricted` : when;
}

export function tidyCron(cron: string): string {
  return cron.trim().replace(/\s+/g, " ");
}
