// The program that Terraform launches as the provider. Its stdout carries the handshake and nothing else.
import { launchedHost } from "../provider/launched";
import { serveWithTls } from "../provider/server";

const PARENT_CHECK_MS = 250;
/** Lets the answer to Shutdown leave. */
const FAREWELL_MS = 5;
const LONGEST_CLOSE_MS = 5000;

const { env } = process;
if (!env.TF_PLUGIN_MAGIC_COOKIE || !env.PLUGIN_CLIENT_CERT) {
  process.stderr.write(
    "This is lettaform's Terraform provider. OpenTofu or Terraform starts it, with plugin TLS on.\n",
  );
  process.exit(1);
}

const host = launchedHost(
  // Terraform keeps a provider's stderr for TF_LOG.
  { env, cwd: process.cwd(), emit: (event) => env.TF_LOG && process.stderr.write(`${JSON.stringify(event)}\n`) },
  () => setTimeout(() => process.exit(), FAREWELL_MS),
);

// Terraform gets the interrupt too, and tells us when to stop.
process.on("SIGINT", () => undefined);
process.stderr.on("error", () => undefined);
const parent = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(watch);
  setTimeout(() => process.exit(1), LONGEST_CLOSE_MS);
  void host.shutDown();
}, PARENT_CHECK_MS);

void serveWithTls(host, env.PLUGIN_CLIENT_CERT).then((handshake) => {
  process.stdout.on("error", () => process.exit(1)).write(`${handshake}\n`);
});
