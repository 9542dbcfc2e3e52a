// What only Letta Cloud has, or does in a way of its own.
import { expect } from "vitest";
import { CLOUD_KEY } from "../support/cloud";
import { tinyPdf } from "../support/pdf";
import type { CloudServer } from "./feature-servers";
import { DESTROY } from "./features";
import type { Scenario } from "./harness";
import { coded, differences, learned, text } from "./shorthand";

export const CLOUD_ONLY: Scenario<CloudServer>[] = [
  {
    name: "a folder is a shared repository, within Cloud's limits",
    steps: ({ server, n, model }) => {
      const fleet = (glob: string, users = ["a"]) => ({
        "folder.docs": { files: [{ glob }], embedding: "openai/text-embedding-3-small" },
        ...Object.fromEntries(
          ["a", "b"].map((name) => [`agent.${name}`, { model, folders: users.includes(name) ? ["folder.docs"] : [] }]),
        ),
      });
      const holds = (name: string, files: object) => async () =>
        expect(await server.sharedFiles(n(name))).toEqual(files);
      let repository = "";
      return [
        {
          files: {
            "one.md": "One.",
            "two.md": "Two.",
            "scan.pdf": tinyPdf("Scan"),
            "big.txt": "x".repeat(10 * 2 ** 20 + 1),
          },
          fleet: fleet("*.md"),
          check: holds("a", { "one.md": "One.", "two.md": "Two." }),
        },
        { fleet: fleet("*.pdf"), refused: /scan.pdf is not UTF-8 text/ },
        { fleet: fleet("*.txt"), refused: /limit of 10 MiB/ },
        {
          before: async () => {
            const { repositories } = await server
              .letta()
              .get<{ repositories: { id: string; is_primary: boolean }[] }>(
                `/v1/agents/${await server.idOf(n("a"))}/repositories`,
              );
            repository = `/v1/repositories/${repositories.find(({ is_primary }) => !is_primary)?.id}`;
            await server.letta().post(`${repository}/files/content`, { body: { path: "one.md", content: "Edited." } });
          },
          fleet: fleet("one.md", ["b"]),
          plan: (plan) =>
            expect(differences(plan)).toContainEqual(expect.objectContaining({ field: "files", drift: true })),
          check: async () => void (await Promise.all([holds("a", {})(), holds("b", { "one.md": "One." })()])),
        },
        {
          ...DESTROY,
          check: () => expect(server.letta().get(`${repository}/files`)).rejects.toMatchObject({ status: 404 }),
        },
      ];
    },
  },
];

/** These reach into the stand-in. */
export const STAND_IN_ONLY: Scenario<CloudServer>[] = [
  {
    name: "a deploy is one commit, on top of what the agent pushed first, and blocks keep their labels",
    steps: ({ server, n, agent, model }) => {
      const { git } = server.standIn;
      const persona = learned("# Me\nKind.\n# Others\nBusy.\n");
      const copy = { owner: "agent", from_block: "persona", section: "Others" };
      const fleet = (version: string, memory = {}, more = {}) => ({
        "agent.a": {
          model,
          memory: { persona, ...memory },
          memory_files: { "a.md": coded(version), 'dir/"b" é.md': coded(version), "others.md": copy, ...more },
          memory_check: { message: "Are you there?" },
        },
      });
      let id = "";
      return [
        {
          fleet: fleet("1"),
          check: async () => {
            ({ id } = await agent("a"));
            expect([git.read(id, "others.md"), git.read(id, 'dir/"b" é.md')]).toEqual(["Busy.\n", "1"]);
          },
        },
        {
          before: async () => {
            git.beforePush = () => git.commit(id, { "own.md": "Mine." });
          },
          fleet: fleet("2", { human: learned("Ada.") }),
          check: async () => {
            const ours = "lettaform: deploy memory files";
            expect(git.log(id)).toEqual(["Learn", ours, "Learn", "Learn", ours]);
            expect([git.read(id, "own.md"), git.read(id, "a.md"), git.read(id, "system/human.md")]).toEqual([
              "Mine.",
              "2",
              "Ada.",
            ]);
            expect(server.proxy.requests.filter(({ path, query }) => `${path}${query}`.includes(CLOUD_KEY))).toEqual(
              [],
            );
          },
        },
        {
          before: async () => {
            git.beforePush = () => git.commit(id, { "new.md": "Mine too." });
          },
          fleet: fleet("2", { human: learned("Ada.") }, { "new.md": coded("Ours.") }),
          fails: /The agent has written new.md/,
          check: async () => expect(git.read(id, "new.md")).toBe("Mine too."),
        },
        {
          fleet: fleet("2", { user: learned("Ada.", { renamed_from: "human" }) }),
          check: async () => {
            const texts = ["new.md", "system/human.md", "system/user.md"].map((path) => git.read(id, path));
            expect(texts).toEqual(["Mine too.", undefined, "Ada."]);
          },
        },
        { fleet: fleet("2", {}, { "system/persona.md": coded("x") }), refused: /file of one of the agent's blocks/ },
        {
          fleet: {
            "agent.a": {
              name: n("a"),
              model,
              schedules: { s: { cron: "* * * * *", timezone: "Asia/Tokyo", message: text("x") } },
            },
          },
          refused: /UTC only/,
        },
        DESTROY,
      ];
    },
  },
  {
    name: "a masked secret is sent again when its version changes",
    steps: ({ server, agent, model }) => {
      const { standIn } = server;
      const fleet = (secrets_version?: string) => ({
        "agent.a": { model, secrets: { A: { env: "TOKEN" } }, secrets_version },
      });
      const holds = (value: string) => async () =>
        expect(standIn.vaults.get((await agent("a")).id)?.get("A")).toBe(value);
      return [
        {
          before: async () => void Object.assign(standIn, { masks: true }),
          env: { TOKEN: "one" },
          fleet: fleet(),
          check: holds("one"),
        },
        { env: { TOKEN: "two" }, changes: [], check: holds("one") },
        { fleet: fleet("2"), changes: ["update agent a"], check: holds("two") },
        { ...DESTROY, check: async () => void Object.assign(standIn, { masks: false }) },
      ];
    },
  },
];
