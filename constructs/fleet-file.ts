import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Annotations } from "cdktf";
import { Construct } from "constructs";
import { type Diagnostic, describeDiagnostic, isError, suggest } from "../src/schema/diagnostics";
import type { Agent } from "./agent";
import type { IArchive } from "./archive";
import type { IFolder } from "./folder";
import * as lettaform from "./index";
import type { IMcpServer } from "./mcp-server";
import { checkProps } from "./private/props";
import type { IBlock } from "./shared-block";
import type { ICustomTool } from "./tool";

export interface FleetFileProps {
  /** The YAML file, relative to the folder of cdktf.json. */
  readonly path: string;
  /**
   * The folder that its paths are relative to, unless it has a `root_path`.
   * @default - the file's folder
   */
  readonly root?: string;
}

/** src/fleetfile/include.ts, bundled. A jsii package cannot depend on a YAML library. */
interface Translator {
  include(
    exports: object,
    scope: Construct,
    path: string,
    cwd: string,
    root?: string,
  ): { constructs: ReadonlyMap<string, unknown>; diagnostics: readonly Diagnostic[] };
}

function loadTranslator(): Translator {
  const load = createRequire(__filename);
  return load(join(dirname(load.resolve("lettaform/package.json")), "dist/fleet-file.cjs"));
}

/** A fleet in lettactl's YAML, as constructs. Each keeps the name that the file gives it. */
export class FleetFile extends Construct {
  private readonly made: ReadonlyMap<string, unknown>;

  public constructor(scope: Construct, id: string, props: FleetFileProps) {
    super(scope, id);
    checkProps(this, props, ["path", "root"]);
    if (typeof props.path !== "string") throw new Error(`${this.node.path}: path must name a YAML file.`);
    const { constructs, diagnostics } = loadTranslator().include(
      lettaform,
      this,
      props.path,
      process.cwd(),
      props.root,
    );
    // The rest of the app may well ask for what the file failed to declare.
    if (diagnostics.some(isError)) throw new Error(diagnostics.filter(isError).map(describeDiagnostic).join("\n"));
    for (const diagnostic of diagnostics) {
      Annotations.of(this)[diagnostic.severity === "warning" ? "addWarning" : "addInfo"](
        describeDiagnostic(diagnostic),
      );
    }
    this.made = constructs;
  }

  /** The agents that it declares, in order. */
  public get agents(): Agent[] {
    return this.namesOf("agent").map((name) => this.agent(name));
  }

  public agent(name: string): Agent {
    return this.find("agent", name) as Agent;
  }

  public sharedBlock(name: string): IBlock {
    return this.find("block", name) as IBlock;
  }

  /** One of its `shared_folders`. */
  public folder(name: string): IFolder {
    return this.find("folder", name) as IFolder;
  }

  /** One of its `shared_archives`. */
  public archive(name: string): IArchive {
    return this.find("archive", name) as IArchive;
  }

  /** A tool whose source it gives. */
  public tool(name: string): ICustomTool {
    return this.find("tool", name) as ICustomTool;
  }

  public mcpServer(name: string): IMcpServer {
    return this.find("mcp_server", name) as IMcpServer;
  }

  private namesOf(kind: string): string[] {
    return [...this.made.keys()].filter((key) => key.startsWith(`${kind}.`)).map((key) => key.slice(kind.length + 1));
  }

  private find(kind: string, name: string): unknown {
    const found = this.made.get(`${kind}.${name}`);
    if (found) return found;
    const hint = suggest(name, this.namesOf(kind)) ?? "";
    throw new Error(`${this.node.path}: The file has no ${kind.replace("_", " ")} "${name}". ${hint}`.trim());
  }
}
