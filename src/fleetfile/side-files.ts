// The files that go beside generated code or YAML.
import { existsSync, lstatSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { LettaformError } from "../schema/diagnostics";

/** A name from a server as one step of a path, on any system. */
export function safeName(name: string): string {
  const plain = [...name.replace(/[\p{C}/\\:*?"<>|]/gu, "_")].slice(0, 60).join("");
  return plain.replace(/^\.+|[. ]+$/g, "_").replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_") || "_";
}

export class SideFiles {
  /** By path, relative to the output folder. */
  public readonly contents = new Map<string, string | Uint8Array>();
  /** In lower case, since some file systems ignore it. */
  private readonly taken = new Set<string>();

  /** A path that nothing else has. Only `extension` is trusted. */
  public reserve(steps: readonly string[], extension = ""): string {
    const stem = steps.map(safeName).join("/");
    let path = stem + extension;
    for (let count = 2; this.taken.has(path.toLowerCase()); count++) path = `${stem}-${count}${extension}`;
    this.taken.add(path.toLowerCase());
    return path;
  }

  public add(steps: readonly string[], extension: string, content: string): string {
    const path = this.reserve(steps, extension);
    this.contents.set(path, content);
    return path;
  }
}

/** Writes all of the files, or none if one is in the way. Returns their paths. */
export function writeFiles(
  folder: string,
  contents: ReadonlyMap<string, string | Uint8Array>,
  overwrite = false,
): string[] {
  const paths = [...contents.keys()].map((path) => join(folder, path));
  const inTheWay = paths.filter((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats && !(overwrite && stats.isFile());
  });
  if (inTheWay.length > 0) {
    const others = inTheWay.length > 1 ? `, as do ${inTheWay.length - 1} more of the files to write` : "";
    throw new LettaformError(`${inTheWay[0]} exists${others}.`, {
      hint: overwrite ? "It is no plain file." : "Write elsewhere, or pass --force to replace what is there.",
    });
  }
  mkdirSync(folder, { recursive: true });
  for (const path of paths) {
    let parent = dirname(path);
    while (!existsSync(parent)) parent = dirname(parent);
    if (relative(realpathSync(folder), realpathSync(parent)).split(sep)[0] === "..") {
      throw new LettaformError(`${parent} is a link that leads out of ${folder}.`);
    }
  }
  for (const [path, content] of contents) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: overwrite ? "w" : "wx" });
  }
  return paths;
}
