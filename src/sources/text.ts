// Bytes as people save them become the same text as a clean file would.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { LettaformError } from "../schema/diagnostics";
import { hashOf, type SourceFile } from "../schema/values";

function isText(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

export function decodeText(bytes: Uint8Array, origin: string): string {
  if (!isText(bytes)) throw new LettaformError(`${origin} is not UTF-8 text.`, { hint: "Save it as UTF-8." });
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

export function refuseOver(limit: number, size: number, origin: string): void {
  if (size > limit) throw new LettaformError(`${origin} is over the limit of ${limit / 2 ** 20} MiB.`);
}

/** `origin` ends in the file's name. `readBytes` is called again for the upload. */
export async function describeFile(origin: string, readBytes: () => Promise<Buffer>): Promise<SourceFile> {
  const name = posix.basename(origin).normalize("NFC");
  const readClean = async (): Promise<{ bytes: Buffer; text: boolean }> => {
    const bytes = await readBytes();
    // A PDF can be all ASCII, and its line ends count towards its offsets.
    const text = !/\.pdf$/i.test(name) && isText(bytes);
    return { bytes: text ? Buffer.from(decodeText(bytes, origin)) : bytes, text };
  };
  const { bytes, text } = await readClean();
  const hash = hashOf(bytes);
  const read = async (): Promise<Buffer> => {
    const again = (await readClean()).bytes;
    if (hashOf(again) !== hash) throw new LettaformError(`${origin} changed after it was planned.`);
    return again;
  };
  return { name, origin, hash, size: bytes.length, isText: text, read };
}
