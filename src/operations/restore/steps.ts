// What putting memory back does to one thing, as data, and the rules that decide it.
import { hashOf, REDACTED } from "../../schema/values";
import type { Censor } from "../../targets/backups/censor";
import { bytesOf, type HeldBlock, type HeldFile, isPristine } from "../../targets/backups/holdings";

export interface RestoreStep {
  /** `leave` is what cannot or must not be put back. */
  readonly action: "create" | "overwrite" | "remove" | "attach" | "add" | "leave" | "fail";
  readonly kind: "agent" | "block" | "file" | "archive" | "conversation" | "transcript";
  readonly name: string;
  /** The agent that it belongs to. */
  readonly agent?: string;
  readonly note?: string;
  /** A block's texts, without secrets. */
  readonly before?: string;
  readonly after?: string;
}

export function isWriting({ action }: RestoreStep): boolean {
  return action !== "leave" && action !== "fail";
}

type Item = HeldBlock | HeldFile;

/** Undefined when there is nothing to do or say. */
export type Verdict<T> = { readonly put: T; readonly note?: string } | { readonly leave: string } | undefined;

export interface Case<T> {
  readonly saved: T;
  readonly live: T | undefined;
  /** The same for this saved item and this agent in every run. */
  readonly key: string;
  /** Its agent has just been made again, with no memory. */
  readonly recreated: boolean;
}

export interface Policy {
  /** The target is not the one that was read, so the two share no objects. */
  readonly moving: boolean;
  decide<T extends Item>(what: Case<T>): Verdict<T>;
  /** Told once the target holds the item. */
  arrived(key: string, saved: Item): void;
}

export function fingerprint(item: Item, censor: Censor): string {
  return item.missing ? "missing" : hashOf(censor.bytes(bytesOf(item)));
}

/** The backup wins. */
export function restoring(censor: Censor): Policy {
  return {
    moving: false,
    arrived: () => {},
    decide({ saved, live, recreated }) {
      if (saved.missing || (live && fingerprint(live, censor) === fingerprint(saved, censor))) return undefined;
      const fromCode = saved.mark?.owner === "code";
      // Nothing in it was learned, and the code may have moved on.
      if (fromCode && isPristine(saved) && !recreated && !live?.missing) return undefined;
      const notes = [
        fromCode && !isPristine(saved) && "the code owns it, so the next deploy overwrites it",
        bytesOf(saved).includes(REDACTED) && `a secret that was cut from it reads ${REDACTED}`,
      ];
      // With its old seed, so that the next deploy merges, or asks, again.
      const { owner, hash } = saved.mark ?? {};
      const put = live ? over(live, saved, live.mark && owner && hash ? { owner, hash } : undefined) : saved;
      return { put, note: notes.filter(Boolean).join("; ") || undefined };
    },
  };
}

/** What agents have learned on the new target wins. `carried` holds, by key, what earlier runs wrote there. */
export function moving(censor: Censor, carried: Map<string, string>): Policy {
  return {
    moving: true,
    arrived: (key, saved) => carried.set(key, fingerprint(saved, censor)),
    decide({ saved, live, key }) {
      const earlier = carried.get(key);
      const text = fingerprint(saved, censor);
      if (earlier === text || (earlier === undefined && isPristine(saved))) return undefined;
      if (!live) {
        if (saved.missing) return undefined;
        if (earlier !== undefined) return { leave: "the agent has deleted it there since the last migration" };
        // What the code declares has been deployed, so this is the agent's own.
        return { put: saved.mark?.kept ? saved : { ...saved, mark: undefined, seed: undefined } };
      }
      const held = fingerprint(live, censor);
      if (held === text) {
        carried.set(key, text);
        return undefined;
      }
      if (live.mark?.owner === "code") return { leave: "the code owns its text" };
      if (held !== earlier && !isPristine(live)) return { leave: "an agent has written something else in it there" };
      // A seed that changed since the old target's last deploy is still to be merged.
      const hash = live.mark?.owner === "merge" && saved.seed !== undefined ? saved.mark?.hash : undefined;
      return { put: over(live, saved, hash ? { hash } : undefined) };
    },
  };
}

/** The live item with the saved text, and with its seed if the mark changes too. */
function over<T extends Item>(live: T, saved: T, mark: Partial<NonNullable<Item["mark"]>> | undefined): T {
  const text =
    "bytes" in saved
      ? { bytes: saved.bytes, stock: saved.stock, executable: saved.executable }
      : { value: saved.value, committed: saved.committed, ...(saved.header !== undefined && { header: saved.header }) };
  return {
    ...live,
    ...text,
    missing: saved.missing,
    ...(mark && { mark: { ...live.mark, ...mark }, seed: saved.seed }),
  };
}
