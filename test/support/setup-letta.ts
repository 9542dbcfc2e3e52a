import { canInstall } from "./install";
import { startLetta } from "./letta-server";

// Several folders share this set-up. The first starts the server, and the rest find its URL.
export default async function setup(): Promise<(() => Promise<void>) | undefined> {
  if (process.env.LETTA_TEST_URL) return;
  if (!canInstall()) {
    console.warn("Skipping the tests that need Letta's REST server: install micromamba, or set LETTA_TEST_URL.");
    return;
  }
  const letta = await startLetta();
  process.env.LETTA_TEST_URL = letta.url;
  return letta.stop;
}
