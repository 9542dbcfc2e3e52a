// Rewrites a fleet as its canary: a stack of its own that looks as production would after the deploy. No I/O.
import { type Change, isWrite, type Write } from "../../resources/change";
import { labelOf } from "../../resources/checks";
import { withBlockCopies } from "../../resources/file-sources";
import { ARCHIVAL_TOOLS } from "../../resources/links";
import type { Live, LiveAgent, LiveArchive, LiveBlock } from "../../resources/live";
import type { Plan } from "../../resources/plan";
import { Findings } from "../../resources/scope";
import { type Diagnostic, Reporter } from "../../schema/diagnostics";
import { type Desired, type Fleet, identityOf, type Lookup, privateName } from "../../schema/fleet";
import type { Spec } from "../../schema/resources";
import type { PrivateBlockSpec } from "../../schema/shapes";

export interface Canary {
  readonly fleet: Fleet;
  /** What cannot be isolated, as errors. */
  readonly diagnostics: readonly Diagnostic[];
  /** By key, the production agents and archives that hold more than a declaration can carry over. */
  readonly originals: ReadonlyMap<string, LiveAgent | LiveArchive>;
}

const NO_PAST = { renamed_from: undefined, removal_policy: "destroy", local_id: undefined } as const;

/** A canary acts only when spoken to. It has nothing to prune, and production's model providers serve it. */
const PRODUCTION_ONLY: Partial<Spec<"agent">> = {
  first_message: undefined,
  schedules: undefined,
  conversations: undefined,
  prune_paths: undefined,
  model_providers: undefined,
};

/** `production` is the plan that deploying the fleet itself would have. */
export function canaryOf(production: Plan, stack: string, prefix: string): Canary {
  const rewrite = new Rewrite(production, stack, prefix);
  const { fleet } = production;
  for (const desired of fleet.resources) rewrite.addResource(desired);
  for (const lookup of fleet.lookups) rewrite.addLookup(lookup);
  const { resources, lookups, diagnostics, originals } = rewrite;
  return { fleet: { ...fleet, stack, resources, lookups, leftOut: undefined }, diagnostics, originals };
}

class Rewrite {
  public readonly resources: Desired[] = [];
  public readonly lookups: Lookup[] = [];
  public readonly diagnostics: Diagnostic[] = [];
  public readonly originals = new Map<string, LiveAgent | LiveArchive>();
  private readonly writes: ReadonlyMap<string, Change>;

  public constructor(
    private readonly production: Plan,
    private readonly stack: string,
    private readonly prefix: string,
  ) {
    this.writes = new Map(production.changes.filter(isWrite).map((change) => [identityOf(change), change]));
  }

  public addResource(desired: Desired): void {
    const live = this.liveAt(desired.key);
    const write = this.writes.get(identityOf(desired)) as Write | undefined;
    const { prefix } = this;
    switch (desired.kind) {
      case "agent":
        this.addAgent(desired, live as LiveAgent | undefined, write as Write<"agent"> | undefined);
        break;
      case "block": {
        const value = (write as Write<"block"> | undefined)?.work.fields.value;
        const seed = seeded(desired.spec, value, live as LiveBlock | undefined);
        this.copy(desired, { ...seed, label: labelOf(desired.spec) });
        break;
      }
      case "folder":
      case "archive": {
        const agent = desired.spec.agent && prefix + desired.spec.agent;
        const name = prefix + desired.spec.name;
        this.copy(desired, { agent, agent_renamed_from: undefined }, agent ? privateName(agent, name) : name);
        if (live?.kind === "archive") this.originals.set(desired.key, live);
        break;
      }
      case "tool": {
        const tool = live as Live<"tool"> | undefined;
        const oursAlone = !tool || (!tool.mark && tool.otherOwners.join() === this.stack);
        if (oursAlone)
          this.resources.push({ ...desired, frozen: false, spec: { ...desired.spec, removal_policy: undefined } });
        else if (!(write as Write<"tool"> | undefined)?.work.definitionChanged) this.borrow(desired, tool);
        else this.refuse(desired, "a tool's name is server-wide", "Rename the function for the trial");
        break;
      }
      case "mcp_server":
        if (live && !(write as Write<"mcp_server"> | undefined)?.work.connectionChanged) this.borrow(desired, live);
        else this.refuse(desired, "an MCP server's tools have server-wide names");
        break;
      default:
        if (write) this.refuse(desired, "agents outside the canary would see it");
    }
  }

  /** An agent can write to a block or archive that it only refers to, so its canary gets a copy. */
  public addLookup(lookup: Lookup): void {
    const live = this.liveAt(lookup.key);
    if (live?.kind !== "block" && live?.kind !== "archive") {
      this.lookups.push(lookup);
      return;
    }
    const name = `${live.name.replaceAll("/", "-")}-${live.id.slice(-6)}`;
    const base = { key: lookup.key, origin: lookup.origin, name, formerNames: [], dependsOn: [] };
    if (live.kind === "archive") this.addArchive(base, live);
    else this.copy({ ...base, kind: "block", spec: { ...asSpec(live), name, label: live.name } }, {});
  }

  private addAgent(desired: Desired<"agent">, live: LiveAgent | undefined, write: Write<"agent"> | undefined): void {
    const { key, name, origin } = desired;
    const { scope } = this.production;
    const { index } = scope;
    const spec = withBlockCopies(desired.spec, live, scope, new Findings(new Reporter([], origin)));
    const blockWrites = write?.work.writeBlocks ?? [];
    const memory = Object.entries(spec.memory ?? {}).map(([label, block]) => {
      const identity = privateName(name, label);
      const planned = blockWrites.find(({ mark }) => mark.name === identity);
      const held = planned?.live ?? index.firstMarked("block", [identity]);
      return [label, { ...block, ...seeded(block, planned?.fields.value, held), renamed_from: undefined }] as const;
    });
    const accounted = new Set([
      ...(write?.work.detach.blocks ?? []),
      ...blockWrites.map((each) => each.live?.id),
      ...(spec.shared_blocks ?? []).map((shared) => this.liveAt(shared)?.id),
    ]);
    const undeclared = index
      .all("block", live?.blocks ?? [])
      .filter((block) => !accounted.has(block.id) && !Object.hasOwn(spec.memory ?? {}, block.name))
      .filter((block) => !mirrorsFile(block, live));
    const files = Object.entries(spec.memory_files ?? {}).map(([path, file]) => {
      const planned = write?.work.files?.write.find((each) => each.path === path)?.content;
      const value = live?.files?.find((each) => each.path === path && !each.missing)?.text;
      if (file.content === undefined || typeof planned === "object") return [path, file] as const;
      return [path, { ...file, ...seeded(file, planned, { value }) }] as const;
    });

    // Letta gives an agent an archive at its first passage, whether or not the code has one.
    const stray = spec.archive || write?.work.detach.archive ? undefined : index.get("archive", live?.archive);
    const archive = stray ? `${key}/archive` : undefined;
    if (stray && archive) this.addArchive({ key: archive, origin, name, formerNames: [], dependsOn: [] }, stray);
    if (live) this.originals.set(key, live);
    this.copy(archive ? { ...desired, dependsOn: [...desired.dependsOn, archive] } : desired, {
      // Apps find their agents by tag, and must not find a canary.
      tags: spec.tags?.map((tag) => (tag === "git-memory-enabled" ? tag : this.prefix + tag)),
      memory: Object.fromEntries([...undeclared.map((block) => [block.name, asSpec(block)] as const), ...memory]),
      memory_files: spec.memory_files && Object.fromEntries(files),
      secrets: spec.secrets && withKeptSecrets(spec.secrets, live),
      ...PRODUCTION_ONLY,
      ...(archive && { archive, archival_tools: live?.tools.some((tool) => ARCHIVAL_TOOLS.includes(tool.name)) }),
    } satisfies Partial<Spec<"agent">>);
  }

  private addArchive(base: Omit<Desired, "kind" | "spec">, live: LiveArchive): void {
    const { description, embedding } = live;
    this.copy({ ...base, kind: "archive", spec: { name: base.name, description, embedding } }, {});
    this.originals.set(base.key, live);
  }

  private copy(
    desired: Desired<"agent" | "block" | "folder" | "archive">,
    changes: object,
    name = this.prefix + desired.name,
  ): void {
    const spec = { ...desired.spec, ...NO_PAST, name: this.prefix + desired.spec.name, ...changes };
    this.resources.push({ ...desired, name, formerNames: [], frozen: false, spec } as Desired);
  }

  /** Uses production's object as it is, without so much as a mark on it. */
  private borrow({ kind, key, origin }: Desired<"tool" | "mcp_server">, { id }: Live): void {
    this.lookups.push({ kind, key, origin, config: { id } });
  }

  private refuse({ kind, name, origin }: Desired, reason: string, remedy?: string): void {
    new Reporter(this.diagnostics, origin).error(
      [],
      `A canary cannot try this change to the ${kind.replace("_", " ")} "${name}" apart from production: ${reason}.`,
      remedy ? `${remedy}, or deploy it without --canary.` : "Deploy that change first, without --canary.",
    );
  }

  private liveAt(key: string): Live | undefined {
    return this.production.scope.bindings.get(key)?.live;
  }
}

/** The text that production will hold, where that is more than the declared one. */
function seeded(
  { owner, content }: Pick<PrivateBlockSpec, "owner" | "content">,
  planned: string | undefined,
  live: { readonly value?: string } | undefined,
): Pick<PrivateBlockSpec, "content"> {
  return { content: owner === "code" ? content : (planned ?? live?.value ?? content) };
}

/** A secret that loaded as empty stands for the value that the agent has. */
function withKeptSecrets(secrets: NonNullable<Spec<"agent">["secrets"]>, live?: LiveAgent): Spec<"agent">["secrets"] {
  return Object.fromEntries(
    Object.entries(secrets).map(([name, value]) => [
      name,
      value.reveal() ? value : (live?.secrets?.get(name) ?? value),
    ]),
  );
}

function asSpec({ value, description, limit, readOnly, mark }: LiveBlock): PrivateBlockSpec {
  return { owner: mark?.owner === "code" ? "code" : "agent", content: value, description, limit, read_only: readOnly };
}

/** On REST each Markdown file of a repository shows as a block too. A copy of that would be put in the prompt. */
function mirrorsFile({ name }: LiveBlock, agent: LiveAgent | undefined): boolean {
  if (!agent?.files || !agent.tags.includes("git-memory-enabled")) return false;
  return !name.startsWith("system/") || agent.files.some(({ path }) => path === `${name}.md`);
}
