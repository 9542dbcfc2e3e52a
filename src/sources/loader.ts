// Turns the parts of a config that point elsewhere into texts, files and secrets. Each source is read once.

import { LettaformError } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import type { TreeSourceConfig } from "../schema/features";
import type { ContentConfig } from "../schema/shapes";
import { LIMITS, type SourceFile } from "../schema/values";
import type { Buckets } from "./buckets";
import { findDirectoryFiles, findLocalFiles, readLocalText } from "./local";
import { Secrets } from "./secrets";

export class Loader {
  public readonly secrets: Secrets;
  private readonly loaded = new Map<string, Promise<unknown>>();

  public constructor(
    private readonly root: string,
    private readonly env: Environment,
  ) {
    this.secrets = new Secrets(env);
  }

  public async text({ text, file, bucket, trim, prefix_file }: ContentConfig): Promise<string> {
    let body = text?.normalize("NFC") ?? "";
    if (file) body = await this.localText(file);
    if (bucket)
      body = await this.once(["text", bucket], async () => (await this.buckets()).readText(bucket.name, bucket.path));
    if (trim) body = unfenced(body.trim());
    return prefix_file ? `${(await this.localText(prefix_file)).trim()}\n\n${body}` : body;
  }

  public files({ glob, bucket, directory }: TreeSourceConfig): Promise<SourceFile[]> {
    if (directory) return this.once(["directory", directory], () => findDirectoryFiles(this.root, directory));
    return this.once(["files", glob, bucket], async () =>
      bucket ? (await this.buckets()).findFiles(bucket.name, bucket.path) : findLocalFiles(this.root, glob ?? ""),
    );
  }

  private localText(path: string): Promise<string> {
    return this.once(["text", path], async () => readLocalText(this.root, path));
  }

  private buckets(): Promise<Buckets> {
    return this.once([], async () => new (await import("./buckets")).Buckets(this.env));
  }

  private once<T>(source: readonly unknown[], load: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(source);
    if (!this.loaded.has(key)) this.loaded.set(key, load());
    return this.loaded.get(key) as Promise<T>;
  }
}

/** A folder is flat, so files from different places must not share a name. */
export function flattenFiles(matches: readonly SourceFile[]): SourceFile[] {
  const byName = new Map<string, SourceFile>();
  const clashes: string[] = [];
  for (const file of matches) {
    const other = byName.get(file.name) ?? file;
    if (other.origin !== file.origin)
      clashes.push(`${other.origin} and ${file.origin} would both be stored as ${file.name}.`);
    byName.set(file.name, other);
  }
  if (clashes.length > 0) throw new LettaformError(clashes.join("\n"), { hint: "Rename one, or use two folders." });
  if (byName.size > LIMITS.filesPerFolder)
    throw new LettaformError(`A folder holds at most ${LIMITS.filesPerFolder} files.`);
  return [...byName.values()];
}

function unfenced(text: string): string {
  return text.length >= 6 && text.startsWith("```") && text.endsWith("```") ? text.slice(3, -3).trim() : text;
}
