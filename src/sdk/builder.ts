// A fleet as data: what a YAML file would parse to.
import type { FleetYaml } from "../fleetfile/dialect";

/** What may also be written as one string. */
type Shorthand = "shared_blocks" | "shared_folders" | "shared_archives" | "tools" | "files" | "system_prompt";

type Written<T, Key = ""> = T extends "true" | "false"
  ? boolean
  : T extends readonly (infer Item)[]
    ? readonly Written<Item, Key>[] | (Key extends "tools" ? (Item extends string ? "all" : never) : never)
    : T extends object
      ? { readonly [K in keyof T]: Written<T[K], K> } | (Key extends Shorthand ? string : never)
      : T | (Key extends "embedding_config" | "model_settings" ? object : never);

type Entry<Section extends keyof FleetYaml> =
  NonNullable<FleetYaml[Section]> extends readonly (infer Item)[] ? Written<Item> : never;

export type AgentConfig = Entry<"agents">;
export type SharedBlockConfig = Entry<"shared_blocks">;
export type SharedFolderConfig = Entry<"shared_folders">;
export type McpServerConfig = Entry<"mcp_servers">;
export type FleetConfig = Written<Omit<FleetYaml, "shared_blocks" | "shared_folders" | "shared_archives">> & {
  readonly shared_blocks?: readonly SharedBlockConfig[];
  readonly shared_folders?: readonly SharedFolderConfig[];
  readonly shared_archives?: readonly Entry<"shared_archives">[];
};

/** It only gathers. The checks are those of a file, and run when the fleet is validated or deployed. */
export class FleetConfigBuilder {
  private fleet: FleetConfig = { agents: [] };

  public addAgent(agent: AgentConfig): this {
    return this.add("agents", agent);
  }

  public addSharedBlock(block: SharedBlockConfig): this {
    return this.add("shared_blocks", block);
  }

  public addSharedFolder(folder: SharedFolderConfig): this {
    return this.add("shared_folders", folder);
  }

  public addMcpServer(server: McpServerConfig): this {
    return this.add("mcp_servers", server);
  }

  /** What is added later does not change it. */
  public build(): FleetConfig {
    return this.fleet;
  }

  private add(section: "agents" | "shared_blocks" | "shared_folders" | "mcp_servers", entry: object): this {
    this.fleet = { ...this.fleet, [section]: [...(this.fleet[section] ?? []), structuredClone(entry)] };
    return this;
  }
}
