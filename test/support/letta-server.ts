import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { startDaemon } from "./daemon";
import { freePort, type Running } from "./http";
import { install } from "./install";
import { startModel } from "./model";
import { CONDA_BIN, PYTHON, SERVERS } from "./paths";
import { startPostgres } from "./postgres";

/** Starts an empty Letta 0.16.8 with PostgreSQL and the scripted model, installing them if need be. */
export async function startLetta(): Promise<Running & { log: string }> {
  await install();
  const folder = mkdtempSync(join(tmpdir(), "lettaform-server-"));
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, ".letta"));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  const stops: (() => void | Promise<void>)[] = [removeFolder];
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0).reverse()) await stopOne();
  };

  try {
    const model = await startModel();
    stops.push(model.stop);
    const postgres = await startPostgres(folder);
    stops.push(postgres.stop);

    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const log = join(SERVERS, `letta-${port}.log`);
    stops.push(
      await startDaemon(PYTHON, [join(__dirname, "letta_server.py"), String(port)], {
        cwd: folder,
        env: environment(folder, postgres.url, model.url),
        log,
        stopSignal: "SIGKILL",
        isReady: async () => (await fetch(`${url}/v1/health/`)).ok,
      }),
    );
    return { url, log, stop };
  } catch (error) {
    await stop();
    throw error;
  } finally {
    // Added last, so that it runs after the servers' own exit handlers.
    process.once("exit", removeFolder);
  }
}

function environment(home: string, postgresUrl: string, modelUrl: string): NodeJS.ProcessEnv {
  // The model forwards nothing, so as a proxy it is a dead end for every request to the outside.
  const deadEnd = new URL(modelUrl).origin;
  return {
    HOME: home,
    PATH: [CONDA_BIN, process.env.PATH].join(delimiter),
    PYTHONUNBUFFERED: "1",
    PYTHONUTF8: "1",
    LETTA_PG_URI: postgresUrl,
    LETTA_DISABLE_SQLALCHEMY_POOLING: "false",
    MCP_DISABLE_STDIO: "false",
    OPENAI_API_KEY: "scripted",
    OPENAI_BASE_URL: modelUrl,
    LETTA_DISABLE_TRACING: "true",
    LETTA_TRACK_PROVIDER_TRACE: "false",
    DO_NOT_TRACK: "1",
    ORT_DISABLE_TELEMETRY: "1",
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    http_proxy: deadEnd,
    https_proxy: deadEnd,
    no_proxy: "127.0.0.1,localhost",
  };
}
