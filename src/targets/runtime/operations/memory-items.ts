// An agent's memory files as blocks (those at the root), folders and files (the rest).

import { glob } from "tinyglobby";
import { privateName } from "../../../schema/fleet";
import { characterCount } from "../../../schema/values";
import type { Entry } from "../../memory-files";
import {
  type BlockItem,
  type FileItem,
  type FolderItem,
  namedId,
  type Ownership,
  ownershipOf,
} from "../../operating/items";
import { FILE_LIMIT, INDEX_FILE, parseBlock } from "../block-file";
import type { Connection } from "../disk";
import { AgentMemory } from "../memory";
import type { RuntimeAgent } from "../protocol";
import { type BlockEntry, EMPTY_MANIFEST, type Manifest, manifestOf, markOf } from "../tags";

export class MemoryView {
  public readonly memory: AgentMemory;
  public readonly manifest: Manifest;
  public readonly ownership: Ownership;
  private listing?: Promise<string[]>;

  public constructor(
    connection: Connection,
    public readonly agent: RuntimeAgent,
  ) {
    this.memory = new AgentMemory(connection, agent.id);
    this.ownership = ownershipOf(() => markOf(agent));
    try {
      this.manifest = manifestOf(agent);
    } catch {
      // A deploy reports the damage; the files can still be shown.
      this.manifest = EMPTY_MANIFEST;
    }
  }

  /** A remote runtime lists only Markdown, so there the other files are known only if we deployed them. */
  public paths(): Promise<string[]> {
    const { memory, manifest } = this;
    const remotely = async (): Promise<string[]> => {
      const others = manifest.files.map(({ path }) => path).filter((path) => !path.endsWith(".md"));
      return [...new Set([...(await memory.list()), ...others])];
    };
    this.listing ??= memory.folder ? glob("**", { cwd: memory.folder, followSymbolicLinks: false }) : remotely();
    return this.listing;
  }

  public async blocks(): Promise<BlockItem[]> {
    const { blocks, files } = this.manifest;
    const entries = new Map([...files, ...blocks].map((entry) => [entry.path, entry]));
    const paths = new Set([...blocks.map(({ path }) => path), ...(await this.paths()).filter(isBlockPath)]);
    return Promise.all(Array.from(paths, (path) => this.block(path, entries.get(path))));
  }

  /** Deployed files below the root that the agent may write. */
  public async seededFiles(): Promise<BlockItem[]> {
    const entries = this.manifest.files.filter(({ path, seed }) => seed !== undefined && !isBlockPath(path));
    return Promise.all(entries.map((entry) => this.block(entry.path, entry)));
  }

  public async files(): Promise<FileItem[]> {
    const deployed = new Set(this.manifest.files.map(({ path }) => path));
    const blocks = new Set(this.manifest.blocks.map(({ path }) => path));
    return (await this.paths()).sort().flatMap((path) => {
      const [folder = "", ...rest] = path.split("/");
      const name = rest.join("/");
      if (name === "" || name === INDEX_FILE || blocks.has(path)) return [];
      const stack = deployed.has(path) ? this.ownership.stack : undefined;
      return [{ id: `${this.agent.id}:${path}`, name, stack, agents: [namedId(this.agent)], folders: [folder] }];
    });
  }

  public async folders(): Promise<FolderItem[]> {
    const all = await this.files();
    return [...new Set(all.flatMap(({ folders }) => folders))].map((name) => {
      const files = all.filter(({ folders }) => folders.includes(name));
      return {
        id: `${this.agent.id}:${name}`,
        name,
        stack: files.find(({ stack }) => stack)?.stack,
        agents: [namedId(this.agent)],
        files: files.map((file) => file.name),
      };
    });
  }

  private async block(path: string, entry: Entry | BlockEntry | undefined): Promise<BlockItem> {
    const { stack, declaredAs = "" } = this.ownership;
    const label = entry && "label" in entry ? entry.label : undefined;
    const name = label ?? (isBlockPath(path) ? path.slice(0, -".md".length) : path);
    const file = await this.memory.readText(path);
    // The seed of a declared file is all of it; a block's is the text below the frontmatter.
    const { value, description } =
      entry && !label ? { value: file ?? "", description: "" } : parseBlock(name, file ?? "");
    return {
      id: `${this.agent.id}:${path}`,
      name,
      ...(entry && { stack, declaredAs: privateName(declaredAs, name), kept: entry.kept }),
      description,
      agents: [namedId(this.agent)],
      owner: entry?.owner,
      characters: characterCount(value),
      limit: FILE_LIMIT,
      value,
      // What a deployed agent made itself is all learned.
      seed: entry ? (entry.owner === "code" || entry.pending ? undefined : entry.seed) : stack && "",
      missing: file === undefined || undefined,
    };
  }
}

export function isBlockPath(path: string): boolean {
  return path.endsWith(".md") && !path.includes("/") && path !== INDEX_FILE;
}
