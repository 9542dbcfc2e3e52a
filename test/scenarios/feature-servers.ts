// Each target's secrets, schedules, conversations and memory files, seen from outside the product.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import Letta from "@letta-ai/letta-client";
import { afterAll, beforeAll } from "vitest";
import { CLOUD_KEY, CLOUD_PROJECT, type Cloud, startCloud } from "../support/cloud";
import { LETTA_URL } from "../support/letta";
import { type RecordingProxy, startProxy } from "../support/proxy";
import type { TestRuntime } from "../support/runtime";
import type { Server } from "./harness";
import { type RestServer, useRestServer } from "./rest-server";
import { runtimeServer } from "./runtime-server";

export interface SecretServer extends Server {
  secrets(name: string): Promise<Record<string, string>>;
  setSecret(name: string, key: string, value: string): Promise<unknown>;
  /** Their summaries, sorted. */
  conversations(name: string): Promise<string[]>;
}

export interface FeatureServer extends SecretServer {
  /** "when: message" for each, sorted. */
  schedules(name: string): Promise<string[]>;
  addSchedule(name: string, cron: string, message: string): Promise<unknown>;
  /** As last committed. */
  file(name: string, path: string): Promise<string | undefined>;
  /** The agent writes and commits a file. */
  commit(name: string, path: string, text: string): Promise<unknown>;
}

const idOn = (server: Pick<Server, "agent">) => async (name: string) =>
  (await server.agent(name))?.id ?? Promise.reject(new Error(`There is no agent ${name}.`));
const byKey = (rows: readonly { key: string; value: string }[] = []) =>
  Object.fromEntries(rows.map(({ key, value }) => [key, value]));
const summaries = (rows: readonly { summary?: string | null }[]) => rows.flatMap(({ summary }) => summary ?? []).sort();

export function withSecrets(rest: RestServer): RestServer & SecretServer {
  const idOf = idOn(rest);
  const secrets = async (name: string) =>
    byKey((await rest.letta.agents.retrieve(await idOf(name), { include: ["agent.secrets"] })).secrets);
  return Object.assign(rest, {
    secrets,
    setSecret: async (name: string, key: string, value: string) =>
      rest.letta.agents.update(await idOf(name), { secrets: { ...(await secrets(name)), [key]: value } }),
    conversations: async (name: string) =>
      summaries(await rest.letta.conversations.list({ agent_id: await idOf(name) })),
  });
}

export function runtimeFeatures(runtime: TestRuntime): FeatureServer {
  const server = runtimeServer(runtime);
  const idOf = idOn(server);
  return {
    ...server,
    secrets: async (name) =>
      byKey((await runtime.client.request("secret_list", { agent_id: await idOf(name) })).secrets),
    setSecret: async (name, key, value) =>
      runtime.client.request("secret_apply", { agent_id: await idOf(name), set: { [key]: value }, unset: [] }),
    conversations: async (name) =>
      summaries(
        (await runtime.client.request("conversation_list", { query: { agent_id: await idOf(name) } })).conversations,
      ),
    async schedules(name) {
      const { tasks } = await runtime.client.request("cron_list", { agent_id: await idOf(name) });
      return tasks.map(({ scheduled_for, cron, prompt }) => `${scheduled_for ?? cron}: ${prompt}`).sort();
    },
    addSchedule: async (name, cron, prompt) =>
      runtime.client.request("cron_add", {
        agent_id: await idOf(name),
        name: "own",
        description: "",
        cron,
        prompt,
        recurring: true,
      }),
    async file(name, path) {
      const cwd = join(runtime.context.cwd, ".lettaform/runtime/backend/memfs", await idOf(name), "memory");
      try {
        return execFileSync("git", ["show", `HEAD:${path}`], { cwd, encoding: "utf8", stdio: "pipe" });
      } catch {
        return undefined;
      }
    },
    commit: async (name, path, text) =>
      runtime.shell(
        await idOf(name),
        `mkdir -p '${dirname(path)}' && printf '%s' '${text}' > '${path}' && git add -A && git commit -qm Learn`,
      ),
  };
}

/** With these set, the scenarios that need no scripted model run on that account, and not on the stand-in. */
const { LETTAFORM_TEST_CLOUD_KEY, LETTAFORM_TEST_CLOUD_PROJECT_ID, LETTAFORM_TEST_CLOUD_MODEL } = process.env;
export const ON_ACCOUNT = Boolean(LETTAFORM_TEST_CLOUD_KEY);

export type CloudServer = ReturnType<typeof useCloud>;

export function useCloud() {
  const direct = ON_ACCOUNT ? undefined : useRestServer();
  const [apiKey, projectID] = ON_ACCOUNT
    ? [LETTAFORM_TEST_CLOUD_KEY, LETTAFORM_TEST_CLOUD_PROJECT_ID]
    : [CLOUD_KEY, CLOUD_PROJECT];
  const url = () => server.standIn?.url ?? "https://api.letta.com";
  const letta = () => new Letta({ baseURL: url(), apiKey, projectID, timeout: 180_000 });
  const idOf = async (name: string) =>
    (await letta().agents.list({ name })).items[0]?.id ?? Promise.reject(new Error(`There is no agent ${name}.`));

  const inClone = async <T>(
    name: string,
    work: (folder: string, git: (...args: string[]) => Promise<unknown>) => Promise<T>,
  ) => {
    const cwd = mkdtempSync(join(process.env.LETTAFORM_TEST_TMP ?? tmpdir(), "clone-"));
    const headers = [`Authorization: Basic ${btoa(`letta:${apiKey}`)}`, `X-Project-Id: ${projectID ?? ""}`];
    const settings = headers.flatMap((header, at) => [
      [`GIT_CONFIG_KEY_${at}`, "http.extraHeader"],
      [`GIT_CONFIG_VALUE_${at}`, header],
    ]);
    const env = { PATH: process.env.PATH, GIT_CONFIG_COUNT: "2", ...Object.fromEntries(settings) };
    const git = (...args: string[]) => promisify(execFile)("git", args, { cwd, env });
    try {
      await git("clone", "-q", `${url()}/v1/git/${await idOf(name)}/state.git`, ".");
      return await work(cwd, git);
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  };

  const features: Omit<FeatureServer, keyof Server> = {
    secrets: async (name) => byKey(await letta().get(`/v1/agents/${await idOf(name)}/secrets`)),
    setSecret: async (name, key, value) =>
      letta().put(`/v1/agents/${await idOf(name)}/vault/${key}`, { body: { value } }),
    conversations: async (name) => summaries(await letta().conversations.list({ agent_id: await idOf(name) })),
    async schedules(name) {
      const id = await idOf(name);
      const found: string[] = [];
      for (let after: string | undefined, more = true; more; ) {
        const page = await letta().agents.schedule.list(id, { after });
        for (const { schedule, message } of page.scheduled_messages) {
          const when =
            "cron_expression" in schedule ? schedule.cron_expression : new Date(schedule.scheduled_at).toISOString();
          found.push(`${when}: ${message.messages[0]?.content}`);
        }
        [after, more] = [page.scheduled_messages.at(-1)?.id, page.has_next_page];
      }
      return found.sort();
    },
    addSchedule: async (name, cron_expression, content) =>
      letta().agents.schedule.create(await idOf(name), {
        schedule: { type: "recurring", cron_expression },
        messages: [{ role: "user", content }],
      }),
    file: (name, path) =>
      inClone(name, async (folder) =>
        existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : undefined,
      ),
    commit: (name, path, text) =>
      inClone(name, async (folder, git) => {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
        await git("add", "-A");
        await git("-c", "user.name=agent", "-c", "user.email=agent@localhost", "commit", "-qm", "Learn");
        await git("push", "-q");
      }),
  };
  const server = {
    ...(direct as Server),
    ...features,
    kind: "rest" as const,
    models: direct?.models ?? ([LETTAFORM_TEST_CLOUD_MODEL, LETTAFORM_TEST_CLOUD_MODEL] as [string, string]),
    standIn: undefined as unknown as Cloud,
    proxy: undefined as unknown as RecordingProxy,
    letta,
    idOf,
    env: (): Record<string, string> => ({
      LETTA_BASE_URL: server.proxy?.url ?? url(),
      LETTA_API_KEY: apiKey ?? "",
      LETTA_PROJECT_ID: projectID ?? "",
      LETTAFORM_CLOUD: "true",
    }),
    // Git fetches with a POST.
    writes:
      direct && ((): number => server.proxy.writes().filter(({ path }) => !path.endsWith("git-upload-pack")).length),
    /** The texts of the shared repositories that an agent has, by file name. */
    async sharedFiles(name: string) {
      type Row = { id: string; path: string; is_primary: boolean };
      const { repositories } = await letta().get<{ repositories: Row[] }>(
        `/v1/agents/${await idOf(name)}/repositories`,
      );
      const texts: Record<string, string> = {};
      for (const { id } of repositories.filter(({ is_primary }) => !is_primary)) {
        for (const { path } of (await letta().get<{ files: Row[] }>(`/v1/repositories/${id}/files`)).files) {
          texts[path] = (
            await letta().get<{ content: string }>(`/v1/repositories/${id}/files/content`, { query: { path } })
          ).content;
        }
      }
      return texts;
    },
  };
  if (!direct) return server;
  beforeAll(async () => {
    server.standIn = await startCloud(LETTA_URL);
    server.proxy = await startProxy(server.standIn.url);
    server.proxy.intercept = ({ path }, index) =>
      index % 40 === 39 && !path.startsWith("/v1/git/") ? { status: 429, headers: { "retry-after": "0" } } : undefined;
  });
  afterAll(() => Promise.all([server.proxy?.stop(), server.standIn?.stop()]));
  return server;
}
