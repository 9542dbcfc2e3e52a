// One configured provider: its target, and what Terraform has shown it so far.
import { resolve } from "node:path";
import type { Change, PlanOptions, Removal, Write } from "../resources/change";
import type { Live } from "../resources/live";
import type { AttributePath, Diagnostic } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { DEFAULT_STACK, type Declaration, type Desired, type Lookup } from "../schema/fleet";
import type { ProviderConfig } from "../schema/resources";
import { declaredTarget } from "../sources/secrets";
import { chooseTarget, openTarget, type TargetChoice } from "../targets/choose";
import type { Target } from "../targets/target";
import { SharedReading } from "./shared-reading";

export interface RunSettings {
  readonly context: RunContext;
  /** Where Terraform runs. */
  readonly folder: string;
  readonly flags: TargetChoice;
  readonly options: PlanOptions;
}

/** One resource as it was last planned. */
export interface Examined {
  readonly declaration: Declaration;
  /** Undefined when it could not be loaded. */
  readonly desired?: Desired;
  /** Undefined while it is not known. */
  readonly reference?: string;
  readonly id?: string;
  /** Some value in it is not known yet. */
  readonly unsure: boolean;
  readonly guessed: readonly AttributePath[];
  readonly hasPrior: boolean;
  /** It is another object than the one in the state. */
  readonly replaces?: boolean;
  readonly live?: Live;
  readonly write?: Write;
  readonly diagnostics: readonly Diagnostic[];
  readonly redact: (text: string) => string;
}

/** What lasts for one walk of Terraform's over the stack. */
export class Pass {
  /** In the order of asking. A tool may be there more than once. */
  public readonly examined: Examined[] = [];
  public readonly byKey = new Map<string, Examined>();
  public readonly lookups = new Map<string, Lookup>();
  /** What has been written, by key. */
  public readonly written = new Map<string, Live>();
  public readonly applied: Change[] = [];
  /** What the plan removes, by id. */
  public readonly leaving = new Map<string, Removal>();
  /** The latest change to an attachment, by its agent's key. */
  public readonly turns = new Map<string, Promise<unknown>>();
  public readonly said = new Set<string>();

  public constructor(
    public readonly reading: SharedReading,
    /** The ids of the objects that the approved plan adopts, by key. */
    public readonly adoptions = new Map<string, string>(),
  ) {}
}

export class Run {
  public pass: Pass;
  /** What each key was declared as, in this pass or the one before. */
  public readonly declared = new Map<string, Desired>();
  /**
   * Set when lettaform runs Terraform. It sees the whole stack, so it reports what stops a plan, and removes what has
   * left the code once the agents have let go of it.
   */
  public supervision?: "planning" | "applying";
  public onChange?: (write: Write, state: "started" | "done" | "failed") => void;

  private constructor(
    public readonly target: Target,
    /** The target that its attributes name. */
    public readonly choice: TargetChoice,
    public readonly stack: string,
    public readonly root: string,
    public readonly context: RunContext,
    public readonly options: PlanOptions,
  ) {
    this.pass = new Pass(this.newReading());
  }

  public static async open(config: ProviderConfig, { context, folder, flags, options }: RunSettings): Promise<Run> {
    const declared = declaredTarget(config, context.env);
    const address = chooseTarget(flags, context, { declared });
    const { stack = DEFAULT_STACK, root = "." } = config;
    const target = await openTarget(address, context);
    return new Run(target, declared, stack, resolve(folder, root), context, { ...options, driver: "terraform" });
  }

  public newReading(): SharedReading {
    return new SharedReading(this.target, this.stack, this.options);
  }
}
