import { afterAll, beforeAll, beforeEach } from "vitest";
import type { Session } from "../../src/sdk/session";
import { EMBEDDING, LETTA_URL, lettaClient, MODEL, unique } from "./letta";
import { Project } from "./project";
import { type RecordingProxy, startProxy } from "./proxy";

/** A corner of the shared REST server: agents with a tag of their own, a proxy in front, and a project that uses it. */
export function useCorner() {
  const letta = lettaClient();
  const tag = unique("corner");
  const corner = {
    letta,
    tag,
    proxy: undefined as unknown as RecordingProxy,
    project: undefined as unknown as Project,
    session: undefined as unknown as Session,
    warnings: [] as string[],
    name: (stem: string) => `${tag}-${stem}`,
    agent: (stem: string, settings: object = {}) =>
      letta.agents.create({ name: corner.name(stem), model: MODEL, embedding: EMBEDDING, tags: [tag], ...settings }),
    cli: (...args: string[]) => corner.project.cli(args),
    async json(...args: string[]) {
      const { code, stdout, stderr } = await corner.cli(...args, "-o", "json");
      if (code !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    },
  };
  beforeAll(async () => {
    corner.proxy = await startProxy(LETTA_URL);
    corner.project = new Project({}, { LETTA_BASE_URL: corner.proxy.url });
    corner.session = {
      env: corner.project.env,
      cwd: corner.project.dir,
      target: {},
      emit: (event) => event.type === "diagnostic" && corner.warnings.push(event.diagnostic.message),
    };
  });
  beforeEach(() => {
    corner.proxy.reset();
    corner.warnings.length = 0;
  });
  afterAll(async () => {
    corner.project?.remove();
    await corner.proxy?.stop();
    for await (const { id } of letta.agents.list({ tags: [tag], limit: 1000 })) await letta.agents.delete(id);
  });
  return corner;
}
