// The certificate for one launch. Node can sign one but not write one, and a library for it would double our start-up.
import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";

const DAY_MS = 86_400_000;
const hex = (digits: string): Buffer => Buffer.from(digits, "hex");

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);

function timeAt(offsetMs: number): Buffer {
  return der(0x18, Buffer.from(new Date(Date.now() + offsetMs).toISOString().replace(/[-:T]|\.\d+/g, "")));
}

export function selfSigned(): { certificate: X509Certificate; key: string } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const localhost = Buffer.from("localhost");
  const ecdsaWithSha256 = sequence(hex("06082a8648ce3d040302"));
  const commonName = sequence(der(0x31, sequence(hex("0603550403"), der(0x0c, localhost))));
  const alternativeName = sequence(hex("0603551d11"), der(0x04, sequence(der(0x82, localhost))));
  const [version3, serial] = [hex("a003020102"), hex("020101")];
  const signed = sequence(
    version3,
    serial,
    ecdsaWithSha256,
    commonName,
    sequence(timeAt(-DAY_MS), timeAt(30 * DAY_MS)),
    commonName,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(alternativeName)),
  );
  const signature = der(0x03, hex("00"), sign("sha256", signed, privateKey));
  return {
    certificate: new X509Certificate(sequence(signed, ecdsaWithSha256, signature)),
    key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
  };
}
