// Files and globs in Supabase storage.
import { createClient, type SupabaseClient } from "@supabase/supabase-js";
import pLimit from "p-limit";
import picomatch from "picomatch";
import WebSocket from "ws";
import { LettaformError } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import { LIMITS, type SourceFile } from "../schema/values";
import { decodeText, describeFile, refuseOver } from "./text";

const PAGE_SIZE = 1000;

export class Buckets {
  private readonly storage: SupabaseClient["storage"];
  private readonly limit = pLimit(8);
  private readonly keyHint: string | undefined;

  public constructor(env: Environment) {
    const key = env.SUPABASE_SERVICE_ROLE_KEY || env.SUPABASE_ANON_KEY;
    if (!env.SUPABASE_URL || !key) {
      throw new LettaformError(
        "Reading a bucket needs SUPABASE_URL, and SUPABASE_SERVICE_ROLE_KEY or SUPABASE_ANON_KEY.",
      );
    }
    this.keyHint = env.SUPABASE_SERVICE_ROLE_KEY ? undefined : "A private bucket needs SUPABASE_SERVICE_ROLE_KEY.";
    this.storage = createClient(env.SUPABASE_URL, key, {
      auth: { persistSession: false, autoRefreshToken: false },
      // The client insists on a WebSocket class, and Node 20 has none.
      realtime: { transport: WebSocket as never },
    }).storage;
  }

  public async readText(bucket: string, path: string): Promise<string> {
    return decodeText(await this.download(bucket, path, LIMITS.textBytes), addressOf(bucket, path));
  }

  public async findFiles(bucket: string, pattern: string): Promise<SourceFile[]> {
    const { isGlob, base, glob } = picomatch.scan(pattern);
    const depth = glob.includes("**") ? Infinity : glob.split("/").length;
    const matches = picomatch(pattern);
    const paths = isGlob ? (await this.list(bucket, base, depth)).filter((path) => matches(path)) : [pattern];
    if (paths.length === 0) {
      throw new LettaformError(`No file matches ${addressOf(bucket, pattern)}.`, { hint: this.keyHint });
    }
    return Promise.all(
      paths
        .sort()
        .map((path) => describeFile(addressOf(bucket, path), () => this.download(bucket, path, LIMITS.fileBytes))),
    );
  }

  /** Storage lists one level at a time, and gives a folder no id. */
  private async list(bucket: string, folder: string, depth: number): Promise<string[]> {
    const paths: string[] = [];
    const folders: string[] = [];
    for (let offset = 0; ; ) {
      const options = { limit: PAGE_SIZE, offset, sortBy: { column: "name", order: "asc" } };
      const { data, error } = await this.limit(() => this.storage.from(bucket).list(folder, options));
      if (error) throw new LettaformError(`Cannot list ${addressOf(bucket, folder)}: ${error.message}.`);
      if (data.length === 0) break;
      for (const { id, name } of data) (id ? paths : folders).push(folder ? `${folder}/${name}` : name);
      offset += data.length;
      if (offset > LIMITS.filesPerFolder) {
        throw new LettaformError(
          `${addressOf(bucket, folder)} holds more than the limit of ${LIMITS.filesPerFolder} files.`,
        );
      }
    }
    const deeper = depth > 1 ? await Promise.all(folders.map((inner) => this.list(bucket, inner, depth - 1))) : [];
    return [...paths, ...deeper.flat()];
  }

  private async download(bucket: string, path: string, limit: number): Promise<Buffer> {
    // The client puts the path into a URL as it is.
    const escaped = path.split("/").map(encodeURIComponent).join("/");
    const { data, error } = await this.limit(async () => await this.storage.from(bucket).download(escaped));
    if (error)
      throw new LettaformError(`Cannot read ${addressOf(bucket, path)}: ${error.message}.`, { hint: this.keyHint });
    refuseOver(limit, data.size, addressOf(bucket, path));
    return Buffer.from(await data.arrayBuffer());
  }
}

function addressOf(bucket: string, path: string): string {
  return `supabase://${bucket}/${path}`;
}
