import { posix } from "node:path";
import type * as raw from "./generated";
import type { Owner } from "./memory";

export interface SkillOptions {
  /**
   * The name that agents know it by.
   * @default - the folder's name
   */
  readonly name?: string;
  /**
   * `AGENT` makes its files a seed, which each agent may improve.
   * @default Owner.CODE
   */
  readonly owner?: Owner;
}

/** Instructions and scripts that an agent loads when it needs them. Any number of agents can have one skill. */
export class Skill {
  /** A folder with a SKILL.md. Hidden files, links and build folders are left out. */
  public static fromDirectory(path: string, options: SkillOptions = {}): Skill {
    if (typeof path !== "string") throw new Error("Skill.fromDirectory takes the path of a folder with a SKILL.md.");
    return new Skill(options.name ?? posix.basename(path.replaceAll("\\", "/")), path, options);
  }

  private constructor(
    public readonly name: string,
    private readonly directory: string,
    /** @internal */
    public readonly _options: SkillOptions,
  ) {}

  /** @internal */
  public get _skill(): raw.agent.AgentSkills {
    return { files: [{ directory: this.directory }], owner: this._options.owner };
  }
}
