// The scenarios that hold on every target.
import { expect } from "vitest";
import { pendingId } from "../../src/schema/values";
import type { Scenario } from "./harness";
import { coded, differences, learned, losses, merged, said, text } from "./shorthand";

const AWKWARD = "a ${x} $${y} %{if z} \"q\" 's' `t` \\n {{v}} 日本語 עברית 🙂\n\n---\nname: no\n  indented\t\n";

export const EVERYWHERE: Scenario[] = [
  {
    name: "an agent is created, edited in place and destroyed",
    steps: ({ server, n, agent, model }) => {
      const first = {
        model,
        description: "one",
        context_window: 32_000,
        temperature: 0.2,
        max_tokens: 999,
        tags: ["a", "b"],
        compaction: { prompt: "Sum up.", clip_chars: 500 },
      };
      let id = "";
      return [
        {
          fleet: { "agent.a": { ...first, system_prompt: text("Be brief.") } },
          changes: ["create agent a"],
          check: async () => {
            ({ id } = await agent("a"));
            expect(await agent("a")).toMatchObject({
              description: "one",
              contextWindow: 32_000,
              temperature: 0.2,
              maxTokens: 999,
              tags: ["a", "b"],
            });
          },
        },
        { changes: [] },
        {
          before: () => server.editAgent(n("a"), { addTag: "by-hand" }),
          fleet: {
            "agent.a": {
              ...first,
              model: server.models[1],
              description: undefined,
              tags: ["b", "c"],
              compaction: { prompt: "Sum up." },
              system_prompt: text("Be long."),
            },
          },
          changes: ["update agent a"],
          check: async () => {
            expect(await agent("a")).toMatchObject({
              id,
              model: server.models[1],
              description: "",
              contextWindow: 32_000,
              temperature: 0.2,
              maxTokens: 999,
            });
            expect((await agent("a")).tags).toEqual(["b", "by-hand", "c"]);
            const { prompt, compaction } = await agent("a");
            expect(prompt).toContain("Be long.");
            expect([compaction?.prompt, compaction?.clip_chars ?? 50_000]).toEqual(["Sum up.", 50_000]);
          },
        },
        {
          fleet: { "agent.a": { model: server.models[1] } },
          check: async () => expect(JSON.stringify(await agent("a"))).not.toMatch(/"Sum up\."|Be long\./),
        },
        { options: { destroy: true }, refused: /would lose what it has learned/ },
        {
          options: { destroy: true, force: true },
          changes: ["delete agent a"],
          check: async () => expect(await server.agent(n("a"))).toBeUndefined(),
        },
      ];
    },
  },
  {
    name: "what an agent learns survives a new seed, a removal and a rename",
    steps: ({ server, n, agent, model }) => {
      let id = "";
      const remembers = (name: string, label: string) => async () => {
        expect((await agent(name)).id).toBe(id);
        expect((await agent(name)).memory[label]).toMatch(/^Nothing yet\.\nLikes tea\./);
      };
      return [
        {
          fleet: { "agent.a": { model, memory: { notes: learned("Nothing yet.") } } },
          check: async () => ({ id } = await agent("a")),
        },
        { before: () => server.learn(n("a"), "notes", "Likes tea."), changes: [], check: remembers("a", "notes") },
        {
          fleet: { "agent.a": { model, description: "new", memory: { notes: learned("Another seed.") } } },
          plan: (plan) => expect(said(plan)).toMatch(/seed of the block "notes" has changed/),
          check: remembers("a", "notes"),
        },
        {
          fleet: { "agent.a": { model } },
          changes: ["update agent a"],
          check: async () => expect((await agent("a")).memory).toEqual({}),
        },
        { fleet: { "agent.b": { model, renamed_from: n("a") } }, changes: ["update agent b"] },
        { fleet: { "agent.b": { model, memory: { notes: learned("Nothing yet.") } } }, check: remembers("b", "notes") },
        {
          fleet: { "agent.b": { model, memory: { diary: learned("Nothing yet.", { renamed_from: "notes" }) } } },
          check: remembers("b", "diary"),
        },
      ];
    },
  },
  {
    name: "drift is told from an edit, and corrected",
    steps: ({ server, n, agent, model }) => [
      { fleet: { "agent.a": { model, description: "mine", memory: { rules: coded("No refunds.") } } } },
      {
        before: async () => {
          await server.learn(n("a"), "rules", "Except on Fridays.");
          await server.editAgent(n("a"), { description: "theirs" });
        },
        plan: (plan) => {
          expect(differences(plan).map(({ field, drift }) => [field, drift])).toEqual([
            ["description", true],
            ["memory.rules.content", true],
          ]);
          expect(losses(plan)).toHaveLength(1);
        },
        check: async () =>
          expect(await agent("a")).toMatchObject({ description: "mine", memory: { rules: "No refunds." } }),
      },
      {
        fleet: { "agent.a": { model, description: "mine", memory: { rules: coded("Some refunds.") } } },
        plan: (plan) => {
          expect(differences(plan)).toEqual([
            { field: "memory.rules.content", before: "No refunds.", after: "Some refunds." },
          ]);
          expect(losses(plan)).toEqual([]);
        },
      },
    ],
  },
  {
    name: "giving learned text to the code needs force",
    steps: ({ server, n, agent, model }) => {
      const taken = { "agent.a": { model, memory: { notes: coded("Seed.") } } };
      return [
        { fleet: { "agent.a": { model, memory: { notes: learned("Seed.") } } } },
        {
          before: () => server.learn(n("a"), "notes", "Learned."),
          fleet: taken,
          refused: /would overwrite text that an agent may have learned/,
        },
        {
          fleet: taken,
          options: { force: true },
          check: async () => expect((await agent("a")).memory).toEqual({ notes: "Seed." }),
        },
      ];
    },
  },
  {
    name: "a changed seed is merged into what the agent wrote",
    steps: ({ server, n, agent, model }) => {
      const seeded = (seed: string, more = {}) => ({ "agent.a": { model, memory: { notes: merged(seed, more) } } });
      const holds = (expected: string) => async () => expect((await agent("a")).memory.notes?.trimEnd()).toBe(expected);
      return [
        { fleet: seeded("Open at 9.\nClose at 5.") },
        { before: () => server.learn(n("a"), "notes", "Sam likes tea."), changes: [] },
        { fleet: seeded("Open at 8.\nClose at 6.", { limit: 25 }), refused: /over its limit of 25/ },
        { fleet: seeded("Open at 8.\nClose at 6."), check: holds("Open at 8.\nClose at 6.\nSam likes tea.") },
        { fleet: seeded("Close at 6."), check: holds("Close at 6.\nSam likes tea.") },
      ];
    },
  },
  {
    name: "a change reaches the model in a conversation that began before it",
    steps: ({ server, n, model }) => {
      const fleet = (prompt: string, own: string, shared: string) => ({
        "block.policy": coded(shared, { label: "policy" }),
        "agent.a": { model, system_prompt: text(prompt), memory: { own: coded(own) }, shared_blocks: ["block.policy"] },
      });
      let conversation = "";
      const sees = (fresh: string, stale: string) => async () => {
        for (const thread of [conversation, conversation, undefined]) {
          const prompt = await server.promptSeenBy(n("a"), thread);
          expect([prompt.includes(fresh), prompt.includes(stale)]).toEqual([true, false]);
        }
      };
      return [
        {
          fleet: fleet("PROMPT-1", "OWN-1", "SHARED-1"),
          check: async () => (conversation = await server.converse(n("a"))),
        },
        { fleet: fleet("PROMPT-2", "OWN-1", "SHARED-1"), check: sees("PROMPT-2", "PROMPT-1") },
        { fleet: fleet("PROMPT-2", "OWN-2", "SHARED-1"), check: sees("OWN-2", "OWN-1") },
        { fleet: fleet("PROMPT-2", "OWN-2", "SHARED-2"), check: sees("SHARED-2", "SHARED-1") },
      ];
    },
  },
  {
    name: "a label identifies nothing: each agent and each stack has its own",
    steps: ({ agent, model }) => {
      const shared = (value: string) => ({
        "block.persona": coded(value, { name: "persona" }),
        "agent.c": { model, shared_blocks: ["block.persona"] },
      });
      return [
        {
          fleet: {
            "agent.a": { model, memory: { persona: learned("A") } },
            "agent.b": { model, memory: { persona: learned("B") } },
          },
        },
        { stack: "other", fleet: shared("C") },
        {
          stack: "other",
          fleet: shared("D"),
          check: async () => {
            const texts = await Promise.all(["a", "b", "c"].map(async (name) => (await agent(name)).memory.persona));
            expect(texts).toEqual(["A", "B", "D"]);
          },
        },
        { changes: [] },
      ];
    },
  },
  {
    name: "a hand-made agent is left alone until it is adopted, with its id and text",
    nativeOnly: true,
    steps: ({ server, n, agent, model }) => {
      const fleet = (rules: object) => ({ "agent.a": { model, memory: { notes: learned("Seed."), rules } } });
      let id = "";
      return [
        {
          before: async () => {
            await server.makeAgent(n("a"), { notes: "Learned before.", rules: "Old rules.", extra: "Undeclared." });
            ({ id } = await agent("a"));
          },
          fleet: fleet(coded("Old rules.")),
          refused: /is not managed by lettaform.*--adopt/,
        },
        { fleet: fleet(coded("New rules.")), options: { adopt: true }, refused: /would overwrite text/ },
        {
          fleet: fleet(learned("New rules.")),
          options: { adopt: true },
          changes: ["adopt agent a"],
          check: async () => {
            const { id: same, memory } = await agent("a");
            expect(same).toBe(id);
            expect(
              Object.entries(memory)
                .map(([label, value]) => `${label}: ${value.trim()}`)
                .sort(),
            ).toEqual(["extra: Undeclared.", "notes: Learned before.", "rules: Old rules."]);
          },
        },
        {
          stack: "other",
          fleet: { "agent.a": { model } },
          options: { adopt: true },
          refused: /belongs to the stack "main_/,
        },
      ];
    },
  },
  {
    name: "a removal policy outlives the code",
    steps: ({ server, n, agent, model }) => [
      {
        fleet: {
          "agent.gone": { model, removal_policy: "destroy", memory: { notes: learned("x") } },
          "agent.free": { model, removal_policy: "retain", memory: { notes: learned("Kept.") } },
        },
      },
      {
        fleet: {},
        changes: ["delete agent gone", "release agent free"],
        check: async () => {
          expect(await server.agent(n("gone"))).toBeUndefined();
          expect((await agent("free")).memory).toEqual({ notes: "Kept." });
        },
      },
      { fleet: { "agent.free": { model } }, refused: /is not managed by lettaform/ },
    ],
  },
  {
    name: "a construct that moved stops the plan, even with force, until the rename is given",
    nativeOnly: true,
    steps: ({ n, agent, model }) => {
      let id = "";
      return [
        { fleet: { "agent.old": { model, local_id: "triage" } }, check: async () => ({ id } = await agent("old")) },
        {
          fleet: { "agent.new": { model, local_id: "triage" } },
          options: { force: true },
          refused: /renamedFrom: "old_/,
        },
        {
          fleet: { "agent.new": { model, local_id: "triage", renamed_from: n("old") } },
          changes: ["update agent new"],
          check: async () => expect((await agent("new")).id).toBe(id),
        },
      ];
    },
  },
  {
    name: "text arrives as typed, beside an id that is known only after the deploy",
    steps: ({ agent, model }) => [
      {
        files: { "rules.md": `\uFEFF${AWKWARD.replaceAll("\n", "\r\n")}` },
        fleet: {
          "agent.a": {
            model,
            memory: { inline: coded(AWKWARD), saved: { owner: "code", content: { file: "rules.md" } } },
          },
          "agent.b": { model, description: AWKWARD, system_prompt: text(`Ask $${pendingId("agent.a")} ${AWKWARD}`) },
        },
        check: async () => {
          expect((await agent("a")).memory).toEqual({ inline: AWKWARD, saved: AWKWARD });
          expect((await agent("b")).description).toBe(AWKWARD);
          expect((await agent("b")).prompt).toContain(`Ask $${(await agent("a")).id} ${AWKWARD}`);
        },
      },
    ],
  },
];
