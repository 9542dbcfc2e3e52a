// Secrets, conversations, schedules, memory files and skills. Each scenario ends by removing what it made.
import { expect } from "vitest";
import type { FeatureServer, SecretServer } from "./feature-servers";
import type { Scenario, Step } from "./harness";
import { coded, differences, learned, losses, merged, said, text } from "./shorthand";

export const DESTROY: Step = { options: { destroy: true, force: true } };
export const SKILL = "---\nname: review\ndescription: Reviews a diff.\n---\nRead it twice.\n";

export const SECRETS: Scenario<SecretServer>[] = [
  {
    name: "a changed secret is sent, one set by hand stays, and none is shown",
    steps: ({ server, n, model }) => {
      const fleet = (secrets: object, more = {}) => ({
        "agent.a": { model, secrets, conversations: [{ summary: "Billing" }], ...more },
      });
      const [A, B, C] = [{ env: "FIRST" }, { env: "SECOND" }, { env: "THIRD" }];
      const holds = (secrets: object) => async () => expect(await server.secrets(n("a"))).toEqual(secrets);
      return [
        {
          env: { FIRST: "first-value", SECOND: "second-value", THIRD: "third-value" },
          fleet: fleet({ A, B, KEPT: B }),
          plan: (plan) => expect(JSON.stringify(plan)).not.toMatch(/first-value|second-value/),
          check: holds({ A: "first-value", B: "second-value", KEPT: "second-value" }),
        },
        {
          before: () => server.setSecret(n("a"), "C", "by-hand"),
          env: { FIRST: "rotated-value" },
          fleet: fleet({ A }, { preserve_secrets: ["KEPT"] }),
          changes: ["update agent a"],
          plan: (plan) => expect(JSON.stringify(plan)).not.toMatch(/-value|by-hand/),
          check: holds({ A: "rotated-value", C: "by-hand", KEPT: "second-value" }),
        },
        { fleet: fleet({ A, C }), refused: /already has a secret C/ },
        { env: { FIRST: undefined }, fleet: fleet({ A }), refused: /FIRST must be set/ },
        { fleet: fleet({ D: { ...A, preserve_existing: true } }), refused: /no value to keep/ },
        {
          fleet: fleet({ A: { ...A, preserve_existing: true } }, { conversations: [{ summary: "Refunds" }] }),
          check: async () => {
            await holds({ A: "rotated-value", C: "by-hand", KEPT: "second-value" })();
            expect(await server.conversations(n("a"))).toEqual(["Billing", "Refunds"]);
          },
        },
        DESTROY,
      ];
    },
  },
];

export const FEATURES: Scenario<FeatureServer>[] = [
  {
    name: "schedules follow the code, and the agent's own stay",
    steps: ({ server, n, model }) => {
      const daily = { cron: "0 9 1 1 *", message: text("Report.") };
      const once = { at: "2099-01-31T10:00:00+01:00", message: text("Renew.") };
      const past = { at: "2020-01-01T00:00:00Z", message: text("Late.") };
      const holds =
        (...schedules: string[]) =>
        async () =>
          expect(await server.schedules(n("a"))).toEqual(schedules);
      return [
        {
          fleet: { "agent.a": { model, schedules: { daily, once, past } } },
          plan: (plan) => expect(said(plan)).toMatch(/"past" has passed/),
          check: holds("0 9 1 1 *: Report.", "2099-01-31T09:00:00.000Z: Renew."),
        },
        {
          before: () => server.addSchedule(n("a"), "5 5 5 5 *", "Mine."),
          fleet: { "agent.a": { model, schedules: { daily: { ...daily, message: text("Report briefly.") } } } },
          changes: ["update agent a"],
          check: holds("0 9 1 1 *: Report briefly.", "5 5 5 5 *: Mine."),
        },
        {
          fleet: { "agent.a": { model, schedules: { daily: { ...daily, cron: "0 25 * * *" } } } },
          refused: /The hour must be/,
        },
        { fleet: { "agent.a": { model } }, check: holds("5 5 5 5 *: Mine.") },
        DESTROY,
      ];
    },
  },
  {
    name: "memory files and skills follow their owners, and only ours are removed",
    steps: ({ server, n, model }) => {
      const file = (path: string) => server.file(n("a"), path);
      const skills = { review: { files: [{ directory: "review" }] } };
      const agent = (memory_files: object, more = {}) => ({
        "agent.a": { model, memory: { persona: learned("Kind.") }, memory_files, ...more },
      });
      const rules = coded("Rules of {{TEAM}}: $& {{OTHER}}", { variables: { TEAM: "$1 & co" } });
      return [
        {
          files: { "review/SKILL.md": SKILL, "review/bin/run.sh": "true\n", "review/.env": "KEY=1" },
          fleet: agent(
            { "rules.txt": rules, "notes.txt": learned("None."), "faq.txt": merged("a\nb\nc\nd\n") },
            { skills },
          ),
          changes: ["create agent a"],
          check: async () => {
            expect(await file("rules.txt")).toBe("Rules of $1 & co: $& {{OTHER}}");
            expect(await file("skills/review/bin/run.sh")).toBe("true\n");
            expect(await file("skills/review/.env")).toBeUndefined();
          },
        },
        {
          before: async () => {
            await server.commit(n("a"), "notes.txt", "Learned.");
            await server.commit(n("a"), "faq.txt", "a\nb\nc\nd\nmine\n");
            await server.commit(n("a"), "skills/review/own.txt", "Mine.");
          },
          fleet: agent({ "notes.txt": learned("Other."), "faq.txt": merged("A\nb\nc\nd\n") }),
          plan: (plan) =>
            expect(differences(plan).map(({ field }) => field)).toContain("memory_files.skills/review/SKILL.md"),
          check: async () => {
            expect(await file("notes.txt")).toBe("Learned.");
            expect(await file("faq.txt")).toBe("A\nb\nc\nd\nmine\n");
            expect(await file("skills/review/own.txt")).toBe("Mine.");
            expect([await file("rules.txt"), await file("skills/review/SKILL.md")]).toEqual([undefined, undefined]);
          },
        },
        { fleet: agent({ "skills/review/own.txt": coded("Ours.") }), refused: /not managed by lettaform/ },
        { fleet: agent({ "../out.txt": coded("x") }), refused: /not a path inside the memory folder/ },
        { fleet: agent({}, { skills: { bin: { files: [{ directory: "review/bin" }] } } }), refused: /has no SKILL.md/ },
        { fleet: agent({}, { prune_paths: ["skills/review/own.txt"] }), refused: /Pruning .* --force/s },
        {
          fleet: agent({ "notes.txt": learned("Other.") }, { prune_paths: ["skills/review/own.txt"] }),
          options: { force: true },
          plan: (plan) => expect(losses(plan)).toHaveLength(1),
          check: async () =>
            expect([await file("skills/review/own.txt"), await file("faq.txt")]).toEqual([
              undefined,
              "A\nb\nc\nd\nmine\n",
            ]),
        },
        DESTROY,
      ];
    },
  },
];
